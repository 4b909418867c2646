// Package redact takes secrets out of log text.
//
// A secret is known by the name it is given (password=x), by its own shape (a
// PEM block, a Fernet token), or by its place in a URL or a command. forms.yaml
// lists them. One pass of the prefilter finds where any may be; nothing else is looked at.
//
// The result has the same lines as the text, each with its log prefix, and JSON
// and Go quoting stay valid. Redacting it again can only mask more, and does so
// only where a mask has changed how the malformed text around it reads.
package redact

import (
	"bytes"
	"cmp"
	"slices"
	"sync"
)

// Mask stands in place of a secret.
const Mask = "[redacted]"

// Version rises with each release that masks more. A store masks again what it was given under a lower one. Raise
// incident.LogicVersion with it, so that the lines which a store's events quote are taken from the records again.
const Version = 2

// Bytes returns text itself when it holds no secret, and otherwise a redacted
// copy in *scratch, which is valid until scratch is used again. text may hold
// many lines, and must not overlap *scratch.
func Bytes(scratch *[]byte, text []byte) []byte {
	f := newFinder(text)
	defer f.release()
	f.find()
	if len(f.spans) == 0 {
		return text
	}
	slices.SortFunc(f.spans, func(a, b span) int { return cmp.Or(a.start-b.start, b.end-a.end) })
	out, done := slices.Grow((*scratch)[:0], len(text)), 0
	for i, s := range f.spans {
		if i == 0 || s.start > done {
			out = append(out, text[done:s.start]...)
			out = append(append(append(out, s.quote...), Mask...), s.quote...)
		}
		done = max(done, s.end)
	}
	out = append(out, text[done:]...)
	*scratch = out
	return out
}

// String returns text without its secrets.
func String(text string) string {
	var scratch []byte
	if Bytes(&scratch, []byte(text)); scratch == nil {
		return text
	}
	return string(scratch)
}

// Finds reports whether the lines text[from:to] hold a secret, or name one that stands elsewhere in text.
func Finds(text []byte, from, to int) bool {
	f := newFinder(text)
	defer f.release()
	f.findBetween(from, min(to+1, len(text))) // a name may end its line
	return len(f.spans) > 0
}

// A span is a secret within one line.
type span struct {
	start, end int
	quote      []byte // goes round the mask, where a bare one would not be JSON
}

func (s span) covers(at int) bool { return s.start <= at && at < s.end }

// A finder collects the secrets of one text.
type finder struct {
	text  []byte
	spans []span
	*scanner
	// encodings counts how often text has been decoded.
	encodings int
	// These were looked at last, and are not again: runs of encoded text, a Secret, and each place's hint.
	percents, escapes, object span
	searched                  map[*place]int
}

// finders spares an allocation for each record that is searched.
var finders = sync.Pool{New: func() any { return new(finder) }}

func newFinder(text []byte) *finder {
	f := finders.Get().(*finder)
	f.scanner, f.text = sharedScanner(), text
	return f
}

func (f *finder) release() {
	*f = finder{}
	finders.Put(f)
}

func (f *finder) find() {
	f.cutBase64()
	f.findBetween(0, len(f.text))
}

// findBetween finds the secrets whose name, shape or hint stands in f.text[from:to].
func (f *finder) findBetween(from, to int) {
	f.literals.Walk(f.text[from:to], func(i, at int) int {
		// Passing over what is already masked keeps the work linear, and user data runs to many kilobytes.
		at += from
		if t := &f.triggers[i]; !f.lastSpan().covers(at) && f.has(at, t.literal) {
			t.inspect(f, at, at+len(t.literal))
		}
		if last := f.lastSpan(); last.covers(at) {
			return last.end - from
		}
		return 0
	})
	// These forms have no literal that is long enough, but a byte that is rare in logs.
	f.each('@', from, to, f.userinfo)
	f.each('Q', from, to, f.cephKey)
}

func (f *finder) lastSpan() span {
	if len(f.spans) == 0 {
		return span{}
	}
	return f.spans[len(f.spans)-1]
}

// each calls inspect with each offset of a byte in f.text[from:to], but need not within what is masked.
func (f *finder) each(c byte, from, to int, inspect func(at int)) {
	masked := f.spans
	for at := from; at < to; at++ {
		n := bytes.IndexByte(f.text[at:to], c)
		if n < 0 {
			return
		}
		for at += n; len(masked) > 0 && masked[0].end <= at; {
			masked = masked[1:]
		}
		if len(masked) > 0 && masked[0].end-masked[0].start >= longValue && masked[0].covers(at) {
			at = masked[0].end - 1
		} else {
			inspect(at)
		}
	}
}

// mask marks text[start:end], which holds no line break, as a secret.
func (f *finder) mask(start, end int) {
	if start < end && !isMasked(f.text[start:end]) {
		f.spans = append(f.spans, span{start: start, end: end})
	}
}

// isMasked reports whether this or another program has hidden the value already.
func isMasked(v []byte) bool {
	struckOut := len(bytes.TrimLeft(v, "*")) == 0 || len(v) >= 3 && len(bytes.TrimLeft(v, "xX.")) == 0
	return string(v) == Mask || struckOut ||
		oneOf(v, "<redacted>", "redacted", "<hidden>", "<masked>", "<sanitized>", "[masked]", "[hidden]")
}
