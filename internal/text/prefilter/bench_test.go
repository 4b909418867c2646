package prefilter

import (
	"bytes"
	"fmt"
	"os"
	"strings"
	"testing"
)

// benchInput reads the files that LOGLENS_BENCH_PHRASES and LOGLENS_BENCH_LOG name, where set.
func benchInput(b *testing.B) (literals []string, text []byte) {
	read := func(variable string, otherwise []byte) []byte {
		if os.Getenv(variable) == "" {
			return otherwise
		}
		data, err := os.ReadFile(os.Getenv(variable))
		if err != nil {
			b.Fatal(err)
		}
		return data[:min(len(data), 1<<20)]
	}
	var phrases []byte
	for i := range 250 {
		phrases = fmt.Appendf(phrases, "%.*s %d\n", 5+i%30, "Unable to find the resource with that name", i)
	}
	const line = "2026-03-02 09:14:02.118 21 INFO heat.engine.resource " +
		"[req-5c1e0b9a-7c1d-4e2f-9a3b-0123456789ab bob demo - - - -] creating Server \"web\" Stack \"birch\"\n"
	literals = strings.Split(string(read("LOGLENS_BENCH_PHRASES", phrases)), "\n")
	return literals, read("LOGLENS_BENCH_LOG", bytes.Repeat([]byte(line), 4000))
}

func BenchmarkScan(b *testing.B) {
	literals, text := benchInput(b)
	set := New(literals)
	for name, parts := range map[string][][]byte{"chunk": {text}, "lines": bytes.Split(text, []byte("\n"))} {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				for _, part := range parts {
					set.Scan(part, func(int, int) bool { return true })
				}
			}
		})
	}
}

// BenchmarkCommonText shows what is gained by not sampling a literal at its everyday words.
func BenchmarkCommonText(b *testing.B) {
	literals, text := benchInput(b)
	defer func(kept []byte) { commonText = kept }(commonText)
	for name, common := range map[string][]byte{"with": commonText, "without": nil} {
		commonText = common
		set := New(literals)
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				set.Scan(text, func(int, int) bool { return true })
			}
		})
	}
}

func BenchmarkSparse(b *testing.B) {
	_, text := benchInput(b)
	for _, name := range []string{"with", "without"} {
		set := New([]string{"password", "secret", "private key"})
		if name == "without" {
			set.tiers[0].sparse = nil
		}
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				set.Scan(text, func(int, int) bool { return true })
			}
		})
	}
}

func BenchmarkNew(b *testing.B) {
	literals, _ := benchInput(b)
	for b.Loop() {
		New(literals)
	}
}
