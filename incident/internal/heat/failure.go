package heat

import (
	"slices"

	"github.com/loglens/loglens/incident/internal/event"
	"github.com/loglens/loglens/incident/internal/evidence"
	"github.com/loglens/loglens/internal/varint"
)

// failure is the line of a step that went wrong. Quote it only through cited.
//
// A storm repeats one message under ever new times and request IDs. Such a failure shares all its words with an earlier
// one, its Text too, and keeps the bytes in which its own differs: see BenchmarkWide.
type failure struct {
	evidence.Line
	// patch holds pairs of an offset in Text and the bytes that belong there.
	patch string
	// targets holds the resource's physical IDs: Heat makes a new one on each attempt.
	targets []event.ID
}

// newFailure returns the failure of an event. before, which may be nil, is the last one of the same stack.
func newFailure(before *failure, log *evidence.Log, e *event.Event) *failure {
	if before == nil || len(e.Refs) > 0 || !saysTheSame(&before.Quote, e.Quote) {
		return &failure{Line: *evidence.NewLine(log, e)}
	}
	line := evidence.Line{Quote: before.Quote, Log: log, Number: e.Line, At: e.Time, Last: e.Time, Count: 1}
	line.Flags = e.Flags
	return &failure{Line: line, patch: differences(before.Text, e.Quote.Text)}
}

// saysTheSame reports whether two quotes differ only in what precedes their telling part.
func saysTheSame(a, b *event.Quote) bool {
	return a.Shape == b.Shape && a.Grade == b.Grade && a.Signature == b.Signature && a.Category == b.Category &&
		a.Summary == b.Summary && slices.Equal(a.Values, b.Values) &&
		a.Focus == b.Focus && len(a.Text) == len(b.Text) && a.Text[a.Focus:] == b.Text[b.Focus:]
}

// differences returns the patch that makes one text into another of the same length.
func differences(from, to string) string {
	const word = 8
	patch := make([]byte, 0, 128)
	for at := 0; at < len(to); at++ {
		if from[at] != to[at] {
			end := min(at+word, len(to))
			patch, at = varint.AppendBytes(varint.AppendInt(patch, at), to[at:end]), end-1
		}
	}
	return string(patch)
}

// cited returns the line with its own text.
func (f *failure) cited() *evidence.Line {
	if f.patch == "" {
		return &f.Line
	}
	line, text := f.Line, []byte(f.Text)
	for patch := varint.NewReader(f.patch); patch.Len() > 0; {
		at := patch.Int()
		copy(text[at:], patch.Bytes())
	}
	line.Text = string(text)
	return &line
}
