package report

import (
	"io"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/loglens/loglens/index"
)

// Hits writes search hits as text. Each line is "file:line:text" as from grep, with dashes for context.
// Where the width is known, a file's name is a heading instead and a very long line is cut round its hit.
type Hits struct {
	page    *page
	query   *index.Query
	context bool
	// printed holds the last record printed from each file, so that overlapping context is printed once.
	printed map[string]*index.Record
	// after is context that waits for the next hit, which may be one of its records.
	after []index.Record
	last  string
}

// NewHits returns a writer for the hits of query. With context, a line of dashes separates runs that do not touch.
func NewHits(w io.Writer, query *index.Query, context bool, o Options) *Hits {
	return &Hits{page: newPage(w, o), query: query, context: context, printed: map[string]*index.Record{}}
}

// Add writes one hit with its context.
func (h *Hits) Add(hit index.Hit) error {
	for n := range h.after {
		if r := &h.after[n]; r.File != hit.File || r.Line < hit.Line {
			h.record(r, false)
		}
	}
	for n := range hit.Before {
		r := &hit.Before[n]
		if last := h.printed[r.File]; last == nil || r.Line > last.Line || hit.Line <= last.Line {
			h.record(r, false)
		}
	}
	h.record(&hit.Record, true)
	h.after = hit.After
	_, err := h.page.Write(nil)
	return err
}

// Close writes what is still held.
func (h *Hits) Close() error {
	for n := range h.after {
		h.record(&h.after[n], false)
	}
	return h.page.Flush()
}

func (h *Hits) record(r *index.Record, hit bool) {
	p := h.page
	apart := h.last != "" && p.Width <= 0 // where the width is known, a heading parts two files
	if last := h.printed[r.File]; last != nil && h.last == r.File {
		apart = r.Line != last.Line+strings.Count(last.Text, "\n")+1
	}
	if h.context && apart {
		p.line(p.paint(faint, "--"))
	}
	mark, prefix := "-", ""
	if hit {
		mark = ":"
	}
	if p.Width <= 0 {
		prefix = p.paint(cyan, Safe(r.File)) + mark
	} else if r.File != h.last {
		if h.last != "" {
			p.line()
		}
		p.line(p.paint(cyan, cutPath(Safe(r.File), p.room(0))))
	}
	h.last, h.printed[r.File] = r.File, r
	for n, line := range strings.Split(r.Text, "\n") {
		p.line(prefix, p.paint(faint, strconv.Itoa(r.Line+n)+mark), h.highlight(strings.TrimSuffix(line, "\r"), hit))
	}
}

// highlight returns a line made safe, with the query's terms marked.
func (h *Hits) highlight(line string, hit bool) string {
	const rows = 8
	p := h.page
	limit := p.room(0) * rows
	long := limit > 0 && len(line) > limit
	var spans [][2]int
	if hit && h.query != nil && (p.Color || long) {
		spans = h.query.Highlights(line)
	}
	from, to := 0, len(line)
	if long {
		if len(spans) > 0 && spans[0][1] > limit {
			from = max(spans[0][0]-limit/2, 0)
		}
		to = min(from+limit, len(line))
		for from > 0 && !utf8.RuneStart(line[from]) {
			from--
		}
		for to < len(line) && !utf8.RuneStart(line[to]) {
			to++
		}
	}
	var b strings.Builder
	if from > 0 {
		b.WriteString(ellipsis)
	}
	for _, span := range spans {
		if span[0] >= from && span[1] <= to {
			b.WriteString(Safe(line[from:span[0]]) + p.paint(red, Safe(line[span[0]:span[1]])))
			from = span[1]
		}
	}
	b.WriteString(Safe(line[from:to]))
	if to < len(line) {
		b.WriteString(ellipsis)
	}
	return b.String()
}
