package pipeline

import (
	"bytes"
	"io"
	"strings"
	"testing"
	"testing/iotest"
)

type cutAt struct {
	line int
	text string
}

func cutAll(t testing.TB, text io.Reader) ([]cutAt, cursor) {
	at := newCursor()
	c := chunker{text: text, cursor: &at, maxRecord: 1 << 20}
	var chunks []cutAt
	for part, ok := c.next(); ok; part, ok = c.next() {
		chunks = append(chunks, cutAt{part.line, string(part.b)})
		part.release()
	}
	held, err := c.close()
	if must(t, err); len(held) > 0 {
		t.Fatalf("%d bytes are left", len(held))
	}
	return chunks, at
}

func TestChunksCoverTheText(t *testing.T) {
	f := func(name, text string) {
		t.Helper()
		chunks, at := cutAll(t, iotest.HalfReader(strings.NewReader(text)))
		var joined strings.Builder
		for _, c := range chunks {
			if want := strings.Count(joined.String(), "\n") + 1; c.line != want || len(c.text) > 2<<20 {
				t.Fatalf("%s: %d bytes at line %d, want line %d", name, len(c.text), c.line, want)
			}
			joined.WriteString(c.text)
		}
		if joined.String() != text || at.offset != int64(len(text)) {
			t.Errorf("%s: the chunks are not the text", name)
		}
	}
	f("empty", "")
	f("no final newline", "a\nb")
	f("records", numbered(0, 20000))
	f("no boundary", strings.Repeat("+ sleep 5\n", 300_000))
	f("endless traceback", osloLine(0, "ERROR", "x")+strings.Repeat("  File \"a.py\", line 1, in f\n", 100_000))
}

func TestLongLineIsCutWithoutBeingHeld(t *testing.T) {
	for _, filler := range []string{"x", "\x00"} {
		text := numbered(0, 2) + strings.Repeat(filler, 20<<20) + numbered(2, 4)
		chunks, at := cutAll(t, strings.NewReader(text))
		kept, last := 0, chunks[len(chunks)-1]
		for _, c := range chunks {
			kept += len(c.text)
		}
		if kept > 2<<20 || at.offset != int64(len(text)) || last.line+strings.Count(last.text, "\n") != 5 {
			t.Errorf("%q: kept %d bytes, offset %d, last chunk at line %d", filler, kept, at.offset, last.line)
		}
		if want := map[string]string{"x": numbered(3, 4), "\x00": numbered(2, 4)}[filler]; !strings.HasSuffix(last.text, want) {
			t.Errorf("%q: the lines after it are lost", filler)
		}
	}
}

func TestIdentify(t *testing.T) {
	var known []*cursor
	for _, text := range []string{numbered(0, 10), numbered(0, 3) + numbered(50, 60)} {
		_, at := cutAll(t, strings.NewReader(text))
		known = append(known, &at)
	}
	f := func(text string, continues, partOf int, rest string) {
		t.Helper()
		for _, r := range []resumed{resumeStream(strings.NewReader(text), known), resumeFile(strings.NewReader(text), int64(len(text)), known)} {
			got, err := io.ReadAll(r.rest)
			if must(t, err); r.continues != continues || r.partOf != partOf || string(got) != rest {
				t.Errorf("got %+v with %d bytes left, want %d, %d and %d", r.identity, len(got), continues, partOf, len(rest))
			}
		}
	}
	f(numbered(0, 10), 0, -1, "")
	f(numbered(0, 12), 0, -1, numbered(10, 12))
	f(numbered(0, 3)+numbered(50, 61), 1, -1, numbered(60, 61))
	f(numbered(0, 9), -1, 0, numbered(0, 9))
	f(numbered(0, 9)+numbered(70, 80), -1, -1, numbered(0, 9)+numbered(70, 80))
	f(numbered(1, 2), -1, -1, numbered(1, 2))
}

func BenchmarkChunker(b *testing.B) {
	text := []byte(numbered(0, 100_000))
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		at := newCursor()
		c := chunker{text: bytes.NewReader(text), cursor: &at, maxRecord: 1 << 20}
		for part, ok := c.next(); ok; part, ok = c.next() {
			part.release()
		}
	}
}
