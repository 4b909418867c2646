package report

import (
	"cmp"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/loglens/loglens/index"
	"github.com/loglens/loglens/signatures"
)

// foldWindow is how many rows back a repeat is looked for: enough for one turn of a retry loop.
const foldWindow = 40

// Trace writes one subject's records as a story: a short row for each, with repeats and noise folded away.
type Trace struct {
	page   *page
	db     *signatures.DB
	recent []*traceRow
	day    string

	records, repeats, noise int
}

// traceRow is a record and the repeats folded into it.
type traceRow struct {
	record index.Record
	key    string
	role   signatures.Role
	// text is the record's line that matters most.
	text  string
	count int
	last  *time.Time
}

// NewTrace returns a writer that takes from db which lines are noise and which are causes.
func NewTrace(w io.Writer, db *signatures.DB, o Options) *Trace {
	return &Trace{page: newPage(w, o), db: db}
}

// Add takes the next record in time.
func (t *Trace) Add(r *index.Record) error {
	t.records++
	message := cmp.Or(r.Message, r.Text)
	key := r.Host + " " + r.Service + " " + repeatKey(message)
	if r.Service == "heat-engine" {
		key += r.RequestID // a second operation repeats the first one's lines
	}
	if at := slices.IndexFunc(t.recent, func(row *traceRow) bool { return row.key == key }); at >= 0 {
		t.repeats++
		t.recent[at].count++
		t.recent[at].last = r.Time
		return nil
	}
	row := &traceRow{record: *r, key: key, count: 1}
	row.text, row.role = t.essence(r.Service, message)
	if row.role == signatures.Noise || r.Level == "debug" && row.role != signatures.Cause {
		t.noise++
		return nil
	}
	if t.recent = append(t.recent, row); len(t.recent) > foldWindow {
		t.write(t.recent[0])
		t.recent = t.recent[1:]
	}
	_, err := t.page.Write(nil)
	return err
}

// essence picks a message's last line that is a cause, or else its first; of a traceback, the last.
func (t *Trace) essence(service, message string) (string, signatures.Role) {
	lines := strings.Split(strings.TrimSpace(message), "\n")
	chosen := 0
	if strings.Contains(message, "Traceback (most recent call last)") {
		chosen = len(lines) - 1
	}
	var role signatures.Role
	for n, line := range lines {
		if n != chosen && !t.db.MayMatch([]byte(line)) {
			continue
		}
		m, ok := t.db.Match(service, line)
		if ok && (m.Signature.Role == signatures.Cause || n == chosen && role == "") {
			chosen, role = n, m.Signature.Role
		}
	}
	text := strings.TrimSpace(lines[chosen])
	if len(lines) > 1 {
		text += " (+" + Count(len(lines)-1, "line") + ")"
	}
	return text, role
}

// repeatKey returns a message without its times, durations, counts and request IDs.
func repeatKey(message string) string {
	return strings.Join(slices.DeleteFunc(strings.Fields(message), func(word string) bool {
		return strings.Trim(word, "0123456789.,:-+TZms[]()") == "" || strings.Contains(word, "req-")
	}), " ")
}

func (t *Trace) write(row *traceRow) {
	p, r := t.page, &row.record
	if date := p.date(r.Time); date != t.day && date != "" {
		t.day = date
		p.line(p.paint(bold, date+p.in(*r.Time).Format(" MST")))
	}
	mark, color := " ", normal
	switch {
	case row.role == signatures.Cause:
		mark, color = ">", red
	case row.role == signatures.Symptom || r.Level == "error" || r.Level == "critical":
		mark, color = "!", yellow
	}
	text := row.text
	if row.count > 1 {
		text = "[" + join(" until ", number(row.count)+"x", p.clock(row.last)) + "] " + text
	}
	const indent, hostRoom, placeRoom = 11, 12, 34
	host, at := Safe(r.Host), Safe(place(BaseName(r.File), r.Line))
	if p.Width > 0 {
		// Nodes' names differ at their end.
		if host, _, _ = strings.Cut(host, "."); width(host) > hostRoom {
			_, host = splitAt(host, width(host)-hostRoom+1)
			host = ellipsis + host
		}
		at = cutPath(at, placeRoom)
	}
	at = join(" ", host, at)
	lines := wrap(at+" "+Safe(text), p.room(indent), false)
	if limit := 3; len(lines) > limit && row.role != signatures.Cause {
		lines = append(lines[:limit-1], cut(lines[limit-1]+" "+lines[limit], p.room(indent)))
	}
	first, ok := strings.CutPrefix(lines[0], at)
	if !ok {
		at = ""
	}
	p.line(pad(p.clock(r.Time), 8), " ", p.paint(color, mark), " ", p.paint(faint, at), p.paint(color, first))
	for _, line := range lines[1:] {
		p.line(strings.Repeat(" ", indent), p.paint(color, line))
	}
}

// Close writes the rows still held, and says how much was folded.
func (t *Trace) Close() error {
	for _, row := range t.recent {
		t.write(row)
	}
	if t.records > 0 {
		total := Count(t.records, "record") + "."
		if t.repeats+t.noise > 0 {
			total += " Folded: " + Count(t.repeats, "repeat") + ", and " + number(t.noise) +
				" of noise or debug. --all prints every record as logged."
		}
		t.page.note(total)
	}
	return t.page.Flush()
}
