package clioutput

import (
	"strings"
	"unicode/utf8"

	"github.com/loglens/loglens/parser/internal/paste"
)

// row is one line of a table with bars.
type row struct {
	cells []string
	line  int
}

// readBox reads a table of the OpenStack clients, with or without its rules and heading.
func (r *reader) readBox(i int) int {
	var rows []row
	end, rules := i, 0
	for n := i; n < len(r.lines); n++ {
		s := strings.TrimSpace(r.lines[n].Text)
		if paste.IsBorder(s) {
			// A rule after the heading's is the last.
			if end, rules = n+1, rules+1; len(rows) > 1 || rules == 3 {
				break
			}
			continue
		}
		if strings.HasPrefix(s, "|") && len(s) > 1 {
			w := row{strings.Split(strings.TrimSuffix(s[1:], "|"), "|"), n}
			// Rows that were picked from a list may be followed by some picked from one object.
			if len(rows) > 0 && len(w.cells) == 2 && strings.Contains(w.cell(0), "status") && !isFieldTable(rows) {
				break
			}
			rows, end = append(rows, w), n+1
		} else if s != "" && !paste.IsSnip(s) {
			break
		}
	}
	before := len(r.objects)
	if len(rows) > 0 && isFieldTable(rows) {
		if r.readOpenStack(r.fieldEntry(rows, i, end), true) {
			return end
		}
	} else if len(rows) > 0 {
		r.readList(rows)
	}
	if rules == 0 && len(r.objects) == before {
		return end
	}
	found := r.objects[before:]
	for n := i; n < end; n++ {
		if len(found) > 0 && found[0].From == n {
			n, found = found[0].To-1, found[1:]
		} else if !r.lines[n].Blank() {
			r.addPlain(n)
		}
	}
	return end
}

func (w row) cell(i int) string {
	if i < 0 || i >= len(w.cells) {
		return ""
	}
	return strings.TrimSpace(w.cells[i])
}

// isFieldTable reports whether the rows are the fields of one object, as "show" prints them.
func isFieldTable(rows []row) bool {
	first := rows[0]
	if first.cell(1) == "Value" || isReason(normal(first.cell(0))) {
		return true
	}
	key := first.cell(0)
	isListed := paste.IsStackStatus(first.cell(1)) && !strings.HasSuffix(key, "status")
	return len(first.cells) == 2 && !paste.IsUUID(key) && !isListed && strings.ToLower(key) == key
}

// fieldEntry returns the object that a table of fields describes.
func (r *reader) fieldEntry(rows []row, from, to int) *entry {
	root := &entry{from: from, to: to}
	width := 0
	for i, w := range rows {
		if len(w.cells) > 2 {
			rows[i].cells = []string{w.cells[0], strings.Join(w.cells[1:], "|")}
			if len(w.cells) > 4 && rows[i].cell(0) != "" && !isReason(normal(w.cell(0))) {
				// Rows that ran together may hold a reason.
				root.kids = append(root.kids, &entry{key: "details", value: []paste.Line{r.lines[w.line]}})
			}
		}
		width = max(width, utf8.RuneCountInString(rows[i].cell(1)))
	}
	for i := 0; i < len(rows); {
		n := i + 1
		for n < len(rows) && rows[n].cell(0) == "" {
			n++
		}
		e := &entry{label: rows[i].cell(0), from: rows[i].line, to: rows[n-1].line + 1}
		e.value = r.column(rows[i:n], 1, width)
		if e.key = normal(e.label); e.key == "" {
			// The rest of a cell whose beginning was not pasted.
			e.key = "details"
		}
		root.kids, i = append(root.kids, e), n
	}
	return root
}

// column returns the lines of one cell that spans the rows. The clients wrap a cell at width, at spaces and hyphens,
// and inside a word that is longer than that.
func (r *reader) column(rows []row, i, width int) []paste.Line {
	var t text
	previous := ""
	for _, w := range rows {
		l := r.lines[w.line]
		l.Text = w.cell(i)
		word, _ := paste.Word(l.Text)
		used, last := utf8.RuneCountInString(previous), len(previous)-strings.LastIndexByte(previous, ' ')-1
		fitted, splitWord := used+1+len(word) <= width, used == width && last+len(word) > width
		switch {
		case l.Text == "":
		case previous == "", fitted && (word[0] < 'a' || word[0] > 'z' || used < width/2),
			strings.HasPrefix(l.Text, "Neutron server returns"):
			t.start(l)
		case paste.BreaksAtHyphen(previous), splitWord && !paste.HasSuffix(previous, ":", ","):
			t.extend("", l)
		default:
			t.extend(" ", l)
		}
		previous = l.Text
	}
	return t.done()
}

// readList reads a table with a row for each object.
func (r *reader) readList(rows []row) {
	var keys []string
	if isBoxHeading(rows[0]) {
		for i := range rows[0].cells {
			keys = append(keys, normal(rows[0].cell(i)))
		}
		rows = rows[1:]
	}
	var widths []int
	for _, w := range rows {
		for i := range w.cells {
			if i == len(widths) {
				widths = append(widths, 0)
			}
			widths[i] = max(widths[i], utf8.RuneCountInString(w.cell(i)))
		}
	}
	for i := 0; i < len(rows); {
		n := i + 1
		for n < len(rows) && n < i+200 && goesOn(rows[i], rows[n]) {
			n++
		}
		e := &entry{from: rows[i].line, to: rows[n-1].line + 1}
		for c := range rows[i].cells[:min(len(rows[i].cells), 30)] {
			e.kids = append(e.kids, &entry{from: e.from, to: e.to, value: r.column(rows[i:n], c, widths[c])})
		}
		if len(keys) >= len(e.kids) {
			for c, k := range e.kids {
				k.key = keys[c]
			}
		} else {
			guessKeys(e.kids)
		}
		r.readOpenStack(e, false)
		i = n
	}
}

func isBoxHeading(w row) bool {
	for i := range w.cells {
		switch normal(w.cell(i)) {
		case "id", "uuid", "name", "resourcename", "stackname", "status":
			return true
		}
	}
	return false
}

// goesOn reports whether next holds the rest of the cells of first.
func goesOn(first, next row) bool {
	if next.cell(0) == "" {
		return true
	}
	for i := range first.cells {
		if action, _, ok := strings.Cut(first.cell(i), "_"); ok && paste.IsStackStatus(action+"_FAILED") {
			rest := next.cell(i)
			return len(next.cells) == len(first.cells) && (rest == "" || paste.IsStackStatus(first.cell(i)+rest))
		}
	}
	return false
}

func isResourceType(s string) bool {
	return !strings.Contains(s, " ") && (strings.Contains(s, "::") || paste.HasSuffix(s, ".yaml", ".yml", ".template"))
}

// guessKeys names the cells of a row whose heading is missing, by their shapes and the clients' order of columns.
func guessKeys(cells []*entry) {
	values := make([]string, len(cells))
	status, typed, dated := -1, false, false
	for i, c := range cells {
		if len(c.value) > 0 {
			values[i] = c.value[0].Text
		}
		switch v := values[i]; {
		case status < 0 && paste.IsStackStatus(v):
			status = i
		case paste.Shape(v, "9999-99-99") > 0:
			c.key, dated = "updatedtime", true
		case i > 0 && status < 0 && isResourceType(v):
			c.key, typed = "resourcetype", true
		}
	}
	if status < 1 {
		return
	}
	name := func(keys ...string) {
		for i, key := range keys[:min(len(keys), status)] {
			if cells[i].key == "" {
				cells[i].key = key
			}
		}
	}
	last := len(cells) - 1
	switch {
	case paste.IsUUID(values[0]) && !dated && status > 2:
		name("uuid", "name")
		cells[status].key, cells[status-1].key = "status", "mastercount"
		return
	case paste.IsUUID(values[0]):
		name("id", "stackname")
		cells[status].key = "stackstatus"
		return
	case !typed && status == 3 && strings.Contains(values[2], " "):
		name("resourcename", "id", "resourcestatusreason")
		if status < last {
			cells[status+1].key = "eventtime"
		}
	default:
		name("resourcename", "physicalresourceid")
	}
	if cells[status].key = "resourcestatus"; last > status && cells[last].key == "" {
		if cells[last].key = "stackname"; strings.Contains(values[last], " ") {
			cells[last].key = "resourcestatusreason"
		}
	}
}
