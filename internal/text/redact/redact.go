// Package redact takes secrets out of log text.
//
// A secret is known by the name it is given (password=x), by its own shape (a
// PEM block, a Fernet token), or by its place in a URL or a command. One pass of
// the prefilter finds where any of these may be; nothing else is looked at.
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

	"github.com/loglens/loglens/internal/text/prefilter"
)

// Mask stands in place of a secret.
const Mask = "[redacted]"

// Bytes returns text itself when it holds no secret, and otherwise a redacted
// copy in *scratch, which is valid until scratch is used again. text may hold
// many lines, and must not overlap *scratch.
func Bytes(scratch *[]byte, text []byte) []byte {
	f := finder{scanner: sharedScanner()}
	f.find(text)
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

// A span is a secret within one line.
type span struct {
	start, end int
	quote      []byte // goes round the mask, where a bare one would not be JSON
}

// A finder collects the secrets of one text.
type finder struct {
	text  []byte
	spans []span
	scanner
	// encodings counts how often text has been percent-decoded, and decoded is the run of it that was looked at last.
	encodings int
	decoded   span
}

// A trigger is a literal, and what to do where it stands.
type trigger struct {
	literal string
	inspect func(f *finder, start, end int)
}

// A scanner finds the triggers' literals.
type scanner struct {
	triggers []trigger
	literals *prefilter.Set
}

var sharedScanner = sync.OnceValue(func() scanner {
	all := slices.Concat(nameTriggers(), shapeTriggers(), commandTriggers(), []trigger{{"private key", (*finder).pem}})
	literals := make([]string, len(all))
	for i, t := range all {
		literals[i] = t.literal
	}
	return scanner{all, prefilter.New(literals)}
})

func (f *finder) find(text []byte) {
	f.text = text
	f.cutBase64()
	f.literals.Scan(text, func(i, at int) bool {
		// Passing over what is already masked keeps the work linear.
		if n := len(f.spans); n == 0 || at < f.spans[n-1].start || at >= f.spans[n-1].end {
			f.triggers[i].inspect(f, at, at+len(f.triggers[i].literal))
		}
		return true
	})
	for at := 0; ; at++ {
		n := bytes.IndexByte(text[at:], '@')
		if n < 0 {
			return
		}
		at += n
		f.userinfo(at)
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
