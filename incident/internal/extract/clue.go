package extract

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/cespare/xxhash/v2"

	"github.com/loglens/loglens/incident/internal/event"
)

// clue turns a verdict into its stored form.
func (x *Extractor) clue(v *verdict) *event.Clue {
	c := &event.Clue{Grade: v.grade}
	focus := v.reason.Start
	if s := v.match.Signature; s != nil && v.grade != event.Reason {
		c.Signature, c.Sort = s.ID, xxhash.Sum64String(s.ID)
		names := make([]string, 0, 8)
		for name := range v.match.Values {
			names = append(names, name)
		}
		slices.Sort(names)
		c.Values = make([]string, 0, 2*len(names))
		for _, name := range names {
			c.Values = append(c.Values, name, cut(v.match.Values[name], maxSummary))
		}
		focus = 0
		if i := strings.LastIndex(v.line[:v.match.Start], ": "); i >= 0 {
			focus = i + len(": ")
		}
		if v.match.Start-focus > maxText/4 {
			focus = v.match.Start
		}
	} else {
		summary := v.line[v.reason.Start:v.reason.End]
		c.Category = v.reason.Category
		if v.grade != event.Reason {
			summary, focus, c.Category = strings.TrimSpace(v.line), 0, ""
		}
		c.Summary = cut(summary, maxSummary)
		c.Sort = sortOf(c.Summary)
	}
	text, start := x.physical(v)
	c.Text, c.Focus = around(text, start+focus)
	return c
}

// physical returns the line of the log that holds v.line, and where in it that begins.
// If the log has it in another form, quoted or wrapped, v.line itself is what a reader can use.
func (x *Extractor) physical(v *verdict) (string, int) {
	text := view(x.record.Text)
	for range x.record.LineAt(v.offset) - x.record.Line {
		_, text, _ = strings.Cut(text, "\n")
	}
	text = strings.TrimRight(firstLine(text), "\r")
	if strings.HasSuffix(text, v.line) { // the usual case, and far quicker than a search
		return text, len(text) - len(v.line)
	}
	if i := strings.LastIndex(text, v.line); i >= 0 {
		return text, i
	}
	return v.line, 0
}

// around cuts text to maxText bytes that hold as much as can be of what follows focus.
func around(text string, focus int) (string, int) {
	start := max(0, min(focus-maxText/8, len(text)-maxText))
	for start < focus && !utf8.RuneStart(text[start]) {
		start++
	}
	text = cut(text[start:], maxText)
	return text, min(focus-start, len(text))
}

func cut(s string, n int) string {
	if len(s) <= n {
		return s
	}
	for n > 0 && !utf8.RuneStart(s[n]) {
		n--
	}
	return s[:n]
}

// sortOf hashes the first words of s that hold no digit, path or quotation: those are what two lines of one kind share.
func sortOf(s string) uint64 {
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
