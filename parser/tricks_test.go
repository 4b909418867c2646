package parser

import (
	"bytes"
	"strings"
	"testing"
)

// BenchmarkShortcuts runs each of the parser's shortcuts beside the plain way of doing the same.
func BenchmarkShortcuts(b *testing.B) {
	whole, klog := []byte(benchmarkSamples()[0].text), []byte(benchmarkSamples()[2].text)
	debug := []byte(strings.Repeat(osloDebug+"Acquired a lock f /x.py:1\n", 1000))
	line, _ := cutLine(whole)
	p, discard, name := New(&Origin{Service: "heat-engine"}), func(*Record) {}, []byte("heat-engine")
	nothing := func(*Record) bool { return false }
	pairs, _ := cutLine(klog)
	_, pairs, _ = bytes.Cut(pairs, []byte(`Machine"`))
	readPairs := func(plain bool) {
		p.rec.Fields = p.rec.Fields[:0]
		s, said := pairScanner{parser: p, text: pairs, rest: pairs}, statement{}
		if plain {
			s.addPlainPairs(&said)
		}
		for key, v, ok := s.next(); ok; key, v, ok = s.next() {
			p.addPair(&said, key, v, false)
		}
	}
	var s stamp
	s.cutISO(line)
	for _, c := range []struct {
		name          string
		with, without func()
	}{
		{"pick", func() { p.Pick(whole, 1, nothing, discard) }, func() { p.Pick(whole, 1, nil, discard) }},
		{"pick-klog", func() { p.Pick(klog, 1, nothing, discard) }, func() { p.Pick(klog, 1, nil, discard) }},
		{"fold", func() { p.Pick(debug, 1, nothing, discard) }, func() { p.Skim(debug, 1, discard) }},
		{"plain-pairs", func() { readPairs(true) }, func() { readPairs(false) }},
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
