package view

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/loglens/loglens/index"
	"github.com/loglens/loglens/internal/present/report"
	"github.com/loglens/loglens/internal/present/trace"
)

const (
	// maxText is how many bytes of a record a list shows, and maxLine how many of a line the log shows.
	maxText = 6000
	maxLine = 20_000
	// longLine is the length from which a line may not fit on a phone's screen.
	longLine = 600
)

var colourCodes = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("\x1b\\[[0-9;]*m") })

// span is a run of a log's text that is alike in being a hit or not, and in where it links to.
type span struct {
	Text, Href string
	Hit        bool
	// Fold marks a link that stands for lines left out, and Anchor the place at which the page opens.
	Fold, Anchor bool
}

// Record is a stored record ready to be drawn.
type Record struct {
	index.Record
	Href  string
	Spans []span
	// Evidence marks a record that proves a finding.
	Evidence bool
}

// Hit is a record that matched, between its neighbours.
type Hit struct {
	Record
	Before, After []Record
}

// NewRecord marks what query matches in text, which is the record's own or its message.
// Of many lines, such as a traceback's, it keeps the first, the last and some that match.
func NewRecord(r index.Record, text string, query *index.Query, links *Links) Record {
	shown := Record{Record: r, Href: links.Line(r.File, r.Line, r.Time)}
	lines := strings.Split(strings.TrimRight(text, " \t\r\n"), "\n")
	kept, link := keptLines(lines, query), traceLink(&r, links)
	for from := 0; from < len(lines); {
		to := from + 1
		for to < len(lines) && kept[to] == kept[from] {
			to++
		}
		if from > 0 {
			shown.Spans = append(shown.Spans, span{Text: "\n"})
		}
		if kept[from] {
			run := strings.Join(lines[from:to], "\n")
			shown.Spans = append(shown.Spans, spans(run, maxText, query.Highlights, link)...)
		} else {
			href := links.Line(r.File, min(r.Line+from, r.Line+r.Lines-1), r.Time)
			shown.Spans = append(shown.Spans, span{Text: report.Count(to-from, "more line"), Href: href, Fold: true})
		}
		from = to
	}
	return shown
}

func keptLines(lines []string, query *index.Query) []bool {
	const few, last = 6, 3
	kept, hits := make([]bool, len(lines)), 0
	for n, line := range lines {
		kept[n] = len(lines) <= few || n == 0 || n >= len(lines)-last
		if !kept[n] && hits < few && len(query.Highlights(line)) > 0 {
			kept[n], hits = true, hits+1
		}
	}
	return kept
}

// NewHit prepares a hit and its context.
func NewHit(h index.Hit, query *index.Query, links *Links) Hit {
	around := func(records []index.Record) (shown []Record) {
		for _, r := range records {
			shown = append(shown, NewRecord(r, r.Text, nil, links))
		}
		return shown
	}
	return Hit{NewRecord(h.Record, h.Text, query, links), around(h.Before), around(h.After)}
}

// traceLink returns a function that gives the address of the trace of a name in a record.
func traceLink(r *index.Record, links *Links) func(string) string {
	return func(name string) string { return links.TraceWithin(name, trace.Hint(r.Text, name, r.RequestID)) }
}

// spans cuts text where a hit or a link begins or ends. Of a long text it keeps limit bytes round the first hit.
func spans(text string, limit int, find func(string) [][2]int, link func(string) string) (out []span) {
	if strings.Contains(text, "\x1b") {
		text = colourCodes().ReplaceAllString(text, "")
	}
	text = strings.TrimRight(text, "\r\n")
	hits := find(text)
	if len(text) > limit {
		start := 0
		if len(hits) > 0 && hits[0][1] > limit {
			start = max(hits[0][0]-limit/2, 0)
		}
		end := min(start+limit, len(text))
		text = ellipsis(start > 0) + strings.ToValidUTF8(text[start:end], "") + ellipsis(end < len(text))
		hits = find(text)
	}
	names := trace.Traceable(text)
	cuts := []int{0, len(text)}
	for _, r := range slices.Concat(hits, names) {
		cuts = append(cuts, r[0], r[1])
	}
	slices.Sort(cuts)
	cuts = slices.Compact(cuts)
	for n, start := range cuts[:len(cuts)-1] {
		covers := func(r [2]int) bool { return r[0] <= start && start < r[1] }
		s := span{Text: text[start:cuts[n+1]], Hit: slices.ContainsFunc(hits, covers)}
		if i := slices.IndexFunc(names, covers); i >= 0 {
			s.Href = link(text[names[i][0]:names[i][1]])
		}
		out = append(out, s)
	}
	return out
}

func ellipsis(cut bool) string {
	if cut {
		return " … "
	}
	return ""
}

// Line is one physical line of a log.
type Line struct {
	Number int
	Level  string
	Spans  []span
	// Here marks the line that was asked for.
	Here bool
	// Long says that it fills the screen, so that the page opens at its marked part rather than its beginning.
	Long bool
}

// Lines splits records into their lines, up to reach on each side of the one that is wanted.
// Where a record was cut or repaired and lacks that line, its last stands in. In that line, proof is marked.
func Lines(records []index.Record, wanted, reach int, proof string, links *Links) (lines []Line) {
	for _, r := range records {
		texts := strings.Split(strings.TrimRight(r.Text, "\n"), "\n")
		here := -1
		if r.Line <= wanted && wanted < r.Line+max(r.Lines, 1) {
			here = min(wanted-r.Line, len(texts)-1)
		}
		for n, text := range texts {
			line := Line{Number: r.Line + n, Level: r.Level, Here: n == here}
			find := func(string) [][2]int { return nil }
			if line.Here {
				find = func(text string) [][2]int { return locate(text, proof) }
			} else if line.Number < wanted-reach || line.Number > wanted+reach {
				continue
			}
			line.Spans = spans(text, maxLine, find, traceLink(&r, links))
			first := slices.IndexFunc(line.Spans, func(s span) bool { return s.Hit })
			if line.Long = first >= 0 && len(text) > longLine; line.Long {
				line.Spans[first].Anchor = true
			}
			lines = append(lines, line)
		}
	}
	return lines
}

// locate returns where part first stands in text. Any run of white space matches any other.
func locate(text, part string) [][2]int {
	words := strings.Fields(strings.ToValidUTF8(part[:min(len(part), maxText)], ""))
	for n, word := range words {
		words[n] = regexp.QuoteMeta(word)
	}
	pattern, err := regexp.Compile(strings.Join(words, `[\s\pZ]+`))
	if err != nil || len(words) == 0 {
		return nil
	}
	if at := pattern.FindStringIndex(text); at != nil {
		return [][2]int{{at[0], at[1]}}
	}
	return nil
}
