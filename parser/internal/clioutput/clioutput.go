// Package clioutput finds what openstack, heat, kubectl, oc and clusterctl printed among the lines of a paste.
//
// People cut and squeeze such output, so nothing here needs a header, a closing bracket or exact columns.
package clioutput

import (
	"slices"
	"strings"

	"github.com/loglens/loglens/parser/internal/paste"
)

// The kinds of Object.
const (
	stack         = "stack"
	stackResource = "stack-resource"
	stackEvent    = "stack-event"
	deployment    = "deployment"
	coeCluster    = "coe-cluster"
	cluster       = "cluster"
	machine       = "machine"
	node          = "node"
	pod           = "pod"
	event         = "event"
	other         = "other"
)

// Field is one fact about an Object.
type Field struct{ Key, Value string }

// Object is one row, object or condition.
type Object struct {
	Kind   string
	Fields []Field
	// Time is as printed, or empty.
	Time string
	// From and To are the indexes of its first line and of the line after its last. A condition lies inside its object.
	From, To int
	// Message has at least one line.
	Message []paste.Line
}

// Get returns the value of a field, or "".
func (o *Object) Get(key string) string {
	for _, f := range o.Fields {
		if f.Key == key {
			return f.Value
		}
	}
	return ""
}

// set adds a field, unless the value says nothing or the field is there already.
func (o *Object) set(key, value string) {
	if !isEmpty(value) && o.Get(key) == "" {
		o.Fields = append(slices.Grow(o.Fields, max(1, 4-len(o.Fields))), Field{key, value})
	}
}

func isEmpty(value string) bool {
	switch value {
	case "", "None", "null", "<none>", "<nil>", "-", "{}", "[]", `""`, "''":
		return true
	}
	return false
}

// reader holds the lines and what has been found in them.
type reader struct {
	lines   []paste.Line
	objects []Object
	// asked is what the last command asked about; a described object replaces it, for the events below that.
	asked subject
	// unnamed is the first object since the last command that may still learn its stack from a later one.
	unnamed int
	// Lines before these have been tried in vain as a tree and as JSON.
	noTree, noJSON int
}

// Read returns the objects in lines, ordered by their first line.
func Read(lines []paste.Line) []Object {
	r := reader{lines: lines}
	for i := 0; i < len(lines); {
		i = max(r.read(i), i+1)
	}
	slices.SortStableFunc(r.objects, func(a, b Object) int { return a.From - b.From })
	return r.objects
}

// read reads whatever begins at line i, and returns the line after it, or i.
func (r *reader) read(i int) int {
	s := strings.TrimSpace(r.lines[i].Text)
	switch {
	case r.lines[i].Kind == paste.Command:
		if typed := paste.Typed(s); typed != "" {
			r.asked, r.unnamed = parseCommand(typed), len(r.objects)
		}
		return i
	case s == "":
		return i
	case paste.IsBorder(s) || strings.HasPrefix(s, "| ") || s[0] == '|' && strings.Count(s, "|") > 2:
		return r.readBox(i)
	case r.readStackEvent(i, s):
		return i + 1
	case paste.IsHeading(s) && strings.Contains(s, "LAST"), s == "Events:", strings.HasPrefix(s, "----  "),
		paste.HasPrefix(s, "Type ", "Events: Type ") && strings.HasSuffix(s, " Message"):
		r.addPlain(i)
		return i + 1
	case paste.IsHeading(s):
		return r.readKubeTable(i)
	}
	if end := r.readKubeEvent(i); end > i || r.lines[i].StartsRecord(s) {
		return end
	}
	for _, read := range [...]func(int) int{r.readJSON, r.readTree, r.readOutline, r.readBareRow} {
		if end := read(i); end > i {
			return end
		}
	}
	return i
}

// add keeps o. With no reason text, its message is the row.
func (r *reader) add(o Object, row paste.Line) {
	if len(o.Message) == 0 {
		// Compact JSON has all its objects on one line, which must not be copied for each.
		if n := len(r.objects); n > 0 && r.objects[n-1].From == o.From && len(row.Text) > 400 {
			row.Text = strings.ToValidUTF8(row.Text[:400], "")
		}
		row.Text = strings.TrimSpace(row.Text)
		o.Message = []paste.Line{row}
	}
	r.objects = append(r.objects, o)
}

// addPlain keeps line i, a rule, heading or row that says nothing of its own.
func (r *reader) addPlain(i int) { r.add(Object{Kind: other, From: i, To: i + 1}, r.lines[i]) }

// tail returns the end of line l that equals rest but for trailing space.
func tail(l paste.Line, rest string) paste.Line {
	end := len(strings.TrimRight(l.Text, " \t"))
	return l.Slice(max(0, end-len(rest)), end)
}

// appendText appends the lines of l, whose text may hold newlines, except the blank ones.
func appendText(out []paste.Line, l paste.Line) []paste.Line {
	return append(out, slices.DeleteFunc(l.Split(), paste.Line.Blank)...)
}

// text gathers lines from pieces, in linear time.
type text struct {
	lines []paste.Line
	last  []byte
}

// start begins a new line with l.
func (t *text) start(l paste.Line) {
	t.lines = append(t.done(), l)
}

// extend adds l to the last line, after glue.
func (t *text) extend(glue string, l paste.Line) {
	if len(t.lines) == 0 {
		t.start(l)
		return
	}
	end := &t.lines[len(t.lines)-1]
	if len(t.last) == 0 {
		t.last = append(t.last, end.Text...)
	}
	t.last, end.Last = append(append(t.last, glue...), l.Text...), l.Last
}

// done returns the lines so far.
func (t *text) done() []paste.Line {
	if len(t.last) > 0 {
		t.lines[len(t.lines)-1].Text, t.last = string(t.last), t.last[:0]
	}
	return t.lines
}
