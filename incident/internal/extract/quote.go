package extract

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/cespare/xxhash/v2"

	"github.com/loglens/loglens/incident/internal/event"
)

// Quote turns a judgement into its stored form, which is valid until the next call.
func (x *Extractor) Quote(v *Judgement) *event.Quote {
	c := &x.quote
	*c = event.Quote{Grade: v.Grade, Values: c.Values[:0]}
	focus := v.Reason.Start
	if s := v.Match.Signature; s != nil && v.Grade != event.Reason {
		c.Signature, c.Shape = s.ID, xxhash.Sum64String(s.ID)
		names := make([]string, 0, 8)
		for name := range v.Match.Values {
			names = append(names, name)
		}
		slices.Sort(names)
		for _, name := range names {
			c.Values = append(c.Values, name, Cut(v.Match.Values[name], maxSummary))
		}
		if focus = clauseStart(v.Line[:v.Match.Start]); v.Match.Start-focus > maxText/4 {
			focus = v.Match.Start
		}
	} else {
		summary := v.Line[v.Reason.Start:v.Reason.End]
		c.Category = v.Reason.Category
		if v.Grade != event.Reason {
			summary, focus, c.Category = strings.TrimSpace(v.Line), 0, ""
		}
		if strings.HasPrefix(summary, "|") {
			summary, _ = withoutBorders(summary, 0)
		}
		c.Summary = Cut(summary, maxSummary)
		c.Shape = shapeOf(c.Summary)
	}
	text, start := x.physical(v)
	c.Text, c.Focus = around(text, start+statementStart(v.Line, focus))
	if strings.HasPrefix(c.Text, "|") {
		c.Text, c.Focus = withoutBorders(c.Text, c.Focus)
	}
	if frame := ownFrame(x.Message[min(v.Offset, len(x.Message)):]); frame != "" {
		c.Text = Cut(c.Text, max(c.Focus, maxText-len(frame))) + frame
		c.Focus = min(c.Focus, len(c.Text))
	}
	return c
}

// physical returns the line of the log that holds v.Line, and where in it that begins.
// If the log has it in another form, quoted or wrapped, v.Line itself is what a reader can use.
func (x *Extractor) physical(v *Judgement) (string, int) {
	text := View(x.Record.Text)
	for range x.Record.LineAt(v.Offset) - x.Record.Line {
		_, text, _ = strings.Cut(text, "\n")
	}
	text = strings.TrimRight(FirstLine(text), "\r")
	if strings.HasSuffix(text, v.Line) { // the usual case, and far quicker than a search
		return text, len(text) - len(v.Line)
	}
	i := strings.Index(text, v.Line) // which unlike LastIndex is vectorised
	if i < 0 {
		return v.Line, 0
	}
	if strings.Contains(text[i+1:], v.Line) {
		i = strings.LastIndex(text, v.Line)
	}
	return text, i
}

// around cuts text to maxText bytes that hold as much as can be of what follows focus.
func around(text string, focus int) (string, int) {
	start := max(0, min(focus-maxText/8, len(text)-maxText))
	for start < focus && !utf8.RuneStart(text[start]) {
		start++
	}
	text = Cut(text[start:], maxText)
	return text, min(focus-start, len(text))
}

// shapeOf hashes the first words of s that hold no digit, path or quotation: two lines of one kind share those.
func shapeOf(s string) uint64 {
	var digest xxhash.Digest
	digest.Reset()
	words := 0
	for word := range strings.FieldsSeq(s) {
		if !strings.ContainsAny(word, `0123456789/"'=[{`) {
			_, _ = digest.WriteString(word)
			if words++; words == 12 {
				break
			}
		}
	}
	return digest.Sum64()
}
