package block

import (
	"bytes"

	"github.com/loglens/loglens/internal/text/redact"
	"github.com/loglens/loglens/internal/varint"
	"github.com/loglens/loglens/parser"
)

// Stale reports whether a block's body was written by a release that knew fewer forms of secret than this one.
func Stale(body []byte) bool {
	parts := varint.NewReader(body)
	for range 3 {
		parts.Bytes()
	}
	return parts.Len() == 0 || parts.Int() < redact.Version
}

// Remask returns the block that a Reader has open, made anew from its records as the Reader gives them.
func Remask(r *Reader, stream uint64) (*Block, error) {
	b := NewBuilder()
	if err := r.Records(func(i int, record *parser.Record) { b.add(record, r.Rows[i].Moment) }); err != nil {
		return nil, err
	}
	return b.Finish(stream)[0], nil
}

// remasker redacts the records of a stale block. It redacts the block's text as a whole, since one record may be what
// marks the next as secret.
type remasker struct {
	scratch []byte
	// rest is the redacted text of the records to come. It has the lines of the stored text.
	rest []byte
}

func (m *remasker) start(text []byte) { m.rest = redact.Bytes(&m.scratch, text) }

func (m *remasker) next(r *parser.Record) {
	end := 0
	for range bytes.Count(r.Text, []byte{'\n'}) + 1 {
		end += bytes.IndexByte(m.rest[end:], '\n') + 1
	}
	stored, safe := r.Text, m.rest[:max(0, end-1)]
	r.Text, m.rest = safe, m.rest[end:]
	unchanged, message := bytes.Equal(stored, safe), r.Message
	r.Message = remaskPart(r.Message, stored, safe)
	for i := range r.Fields {
		r.Fields[i].Value = remaskPart(r.Fields[i].Value, stored, safe)
	}
	if unchanged && !bytes.Equal(message, r.Message) { // quoting hides the secret in the text
		r.Text = r.Message
	}
}

// remaskPart returns a record's message or field without the secrets that turned its text from stored into safe.
func remaskPart(part, stored, safe []byte) []byte {
	at := offsetIn(stored, part)
	if at >= 0 {
		before, after := stored[:at], stored[at+len(part):]
		if rest, ok := bytes.CutPrefix(safe, before); ok && bytes.HasSuffix(rest, after) {
			return rest[:len(rest)-len(after)]
		}
	}
	var scratch []byte
	if own := redact.Bytes(&scratch, part); scratch != nil || at < 0 || bytes.Contains(safe, part) {
		return own
	}
	return []byte(redact.Mask)
}
