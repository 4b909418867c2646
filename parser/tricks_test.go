package parser

import (
	"strings"
	"testing"
)

// BenchmarkShortcuts runs each of the parser's shortcuts beside the plain way of doing the same.
func BenchmarkShortcuts(b *testing.B) {
	text := benchmarkSamples()[0].text
	whole, chunk := []byte(text), []byte(text)
	line, _ := cutLine(whole)
	p, discard, name := New(nil), func(*Record) {}, []byte("heat-engine")
	var s stamp
	s.cutISO(line)
	for _, c := range []struct {
		name          string
		with, without func()
	}{
		{
			"skim",
			func() { p.Skim(append(chunk[:0], text...), 1, discard) },
			func() { p.Parse(append(chunk[:0], text...), 1, discard) },
		},
		{"plain-start", func() { startsPlainly(line) }, func() { mayBeEncoded(line) }},
		{
			"plain-end",
			func() { newCutter(whole).endsPlainly(len(whole)) },
			func() { newCutter(whole).openDecoded(len(whole)) },
		},
		{"rare-byte", func() { containsAround(line, " P", 1) }, func() { contains(line, " P") }},
		{"clock", func() { p.clock.time(&s) }, func() { p.clock.quarterStart(&s) }},
		{"names", func() { p.rec.Host = p.names.intern(name) }, func() { p.rec.Host = strings.ToValidUTF8(string(name), "") }},
	} {
		for way, run := range map[string]func(){"with": c.with, "without": c.without} {
			b.Run(c.name+"/"+way, func(b *testing.B) {
				for b.Loop() {
					run()
				}
			})
		}
	}
}
