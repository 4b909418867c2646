package parser

import (
	"bytes"
	"slices"
	"strconv"
	"time"
	"unicode/utf8"

	"github.com/loglens/loglens/internal/text/redact"
)

// flush completes the open record, if there is one, and emits it. It returns false instead if the record is wanted, and
// the chunk has to be redacted first.
func (p *Parser) flush() bool {
	o, r := &p.open, &p.rec
	if !o.active {
		return true
	}
	o.active = false
	r.Text = p.shown[o.start:o.end:o.end]
	if o.joined {
		r.Message = bytes.TrimRight(r.Message, "\n")
	}
	if o.shape == Klog {
		p.finishKlog()
	}
	switch {
	case p.unwanted():
		p.passOver()
		return true
	case p.unredacted && p.searchFindsSecret():
		return false
	case o.shape == Oslo:
		p.finishOslo()
	}
	if o.unescaped {
		p.redactUnescaped()
	}
	if len(r.Text) > p.limit || len(r.Message) > p.limit {
		p.cutRecord()
	}
	if r.LineMap != nil {
		r.LineMap = tidyLineMap(r.LineMap, 1+countNewlines(r.Message))
	}
	p.emit(r)
	return true
}

// tidyLineMap returns the first n entries of a line map, or nil if they say nothing.
func tidyLineMap(lineMap []int, n int) []int {
	lineMap = lineMap[:min(n, len(lineMap))]
	for i, distance := range lineMap {
		if distance != i {
			return lineMap
		}
	}
	return nil
}

// distance returns how far from the record's first physical line a line of its message stands.
func (r *Record) distance(messageLine int) int {
	if len(r.LineMap) == 0 {
		return messageLine
	}
	return r.LineMap[min(messageLine, len(r.LineMap)-1)]
}

// redactUnescaped looks for secrets that quoting hid from the first pass.
// If it finds one, the log's own text is not safe, and Text is written afresh from the message and fields.
func (p *Parser) redactUnescaped() {
	r := &p.rec
	if bytes.Equal(redact.Bytes(&p.secret, p.values), p.values) {
		return
	}
	found := p.redactValue(&r.Message)
	for i := range r.Fields {
		found = p.redactValue(&r.Fields[i].Value) || found
	}
	if !found {
		return
	}
	var text []byte
	if !r.Time.IsZero() {
		text = append(r.Time.AppendFormat(text, time.RFC3339Nano), ' ')
	}
	text = strconv.AppendQuote(text, string(r.Message))
	for _, f := range append(slices.Clip(r.Fields), Field{[]byte("request_id"), r.RequestID}) {
		if len(f.Value) > 0 {
			text = strconv.AppendQuote(append(append(append(text, ' '), f.Key...), '='), string(f.Value))
		}
	}
	r.Text = text
}

func (p *Parser) redactValue(value *[]byte) (changed bool) {
	safe := redact.Bytes(&p.secret, *value)
	if bytes.Equal(safe, *value) {
		return false
	}
	*value = slices.Clone(safe)
	return true
}

// cutRecord shortens a record to the limit. It keeps the end as well as the start: a traceback's cause is there.
func (p *Parser) cutRecord() {
	r := &p.rec
	if len(r.Text) > p.limit {
		p.cutText, _, _ = appendCut(p.cutText[:0], r.Text, p.limit)
		r.Text = p.cutText
	}
	if whole := r.Message; len(whole) > p.limit {
		var from, to int
		p.cutMessage, from, to = appendCut(p.cutMessage[:0], whole, p.limit)
		kept, dropped := countNewlines(whole[:from]), countNewlines(whole[from:to])
		p.cutMap = p.cutMap[:0]
		for i := range 1 + countNewlines(p.cutMessage) {
			if i > kept {
				i += dropped
			}
			p.cutMap = append(p.cutMap, r.distance(i))
		}
		r.Message, r.LineMap = p.cutMessage, p.cutMap
	}
	room := p.limit
	for i := range r.Fields {
		f := &r.Fields[i]
		if len(f.Value) > p.limit/2 {
			f.Value, _, _ = appendCut(nil, f.Value, p.limit/2)
		}
		if room -= len(f.Key) + len(f.Value); room < -p.limit {
			r.Fields = r.Fields[:i]
			break
		}
	}
}

// appendCut appends b with b[from:to] replaced by a mark, so that it takes at most limit bytes if the mark fits.
func appendCut(dst, b []byte, limit int) (out []byte, from, to int) {
	const markRoom = len(" [... 9999999999 bytes cut ...]")
	half := max(limit-markRoom, 0) / 2
	from, to = half, len(b)-half
	for from > 0 && !utf8.RuneStart(b[from]) {
		from--
	}
	for to < len(b) && !utf8.RuneStart(b[to]) {
		to++
	}
	// The end starts on a line of its own where one is near, so that each line has one place in the log.
	if i := bytes.IndexByte(b[to:], '\n'); i >= 0 && i < half/2 {
		to += i
	}
	dst = append(append(dst, b[:from]...), " [... "...)
	dst = append(strconv.AppendInt(dst, int64(to-from), 10), " bytes cut ...]"...)
	return append(dst, b[to:]...), from, to
}
