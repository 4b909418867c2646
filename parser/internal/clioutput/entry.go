package clioutput

import (
	"strings"

	"github.com/loglens/loglens/parser/internal/paste"
)

// maxDepth bounds the nesting of entries. Anything deeper is read as if it stood at this depth.
const maxDepth = 40

// entry is a key and its value in a table, YAML, JSON or the output of describe. An item of a list has no key.
type entry struct {
	// key is as normal returns it, and label as printed.
	key, label string
	value      []paste.Line
	kids       []*entry
	// from and to are the indexes of its first line and of the line after its last.
	from, to int
}

// normal returns a key in lower case without its spaces and underscores, so that all formats spell it alike.
func normal(label string) string {
	key := make([]byte, 0, 64)
	for _, c := range []byte(label) {
		if c >= 'A' && c <= 'Z' {
			c += 'a' - 'A'
		}
		if c != ' ' && c != '_' {
			key = append(key, c)
		}
	}
	if string(key) == label {
		return label
	}
	return string(key)
}

// kid returns the first entry under e with one of the keys, or nil. e may be nil.
func (e *entry) kid(keys ...string) *entry {
	if e == nil {
		return nil
	}
	for _, key := range keys {
		for _, k := range e.kids {
			if k.key == key {
				return k
			}
		}
	}
	return nil
}

// get returns the first line of the first value that one of the keys has under e, or "".
func (e *entry) get(keys ...string) string {
	for _, key := range keys {
		if k := e.kid(key); k != nil && len(k.value) > 0 && !isEmpty(k.value[0].Text) {
			return strings.TrimSpace(k.value[0].Text)
		}
	}
	return ""
}

// isReason reports whether a key's value says why something failed, or is a script's output.
func isReason(key string) bool {
	switch key {
	case "fault", "faults", "outputvalues", "deploystdout", "deploystderr", "deploystatuscode", "outputerror", "error",
		"details":
		return true
	}
	return paste.HasSuffix(key, "statusreason", "message")
}

// appendReasons appends the text of every reason under e.
func appendReasons(out []paste.Line, e *entry) []paste.Line {
	unhealthy := e.get("healthstatus") == "UNHEALTHY"
	for _, k := range e.kids {
		switch {
		case k.key == "healthstatusreason" && !unhealthy:
		case k.key == "parameters", k.key == "inputvalues", k.key == "conditions", k.key == "spec", k.key == "metadata":
		case isReason(k.key):
			out = appendValues(out, k)
		default:
			out = appendReasons(out, k)
		}
	}
	return out
}

// appendValues appends the text of e and of all under it. A value that is a Python or JSON dictionary gives its own
// values.
func appendValues(out []paste.Line, e *entry) []paste.Line {
	switch {
	case e.key == "created", e.key == "code", len(e.value) == 1 && isEmpty(e.value[0].Text):
		return out
	case len(e.value) > 0 && paste.HasPrefix(e.value[0].Text, "{") && isNesting(e.key):
		var joined text
		for _, l := range e.value {
			joined.extend(" ", l)
		}
		if inner, _ := parseJSON(joined.done(), 0); len(inner.kids) > 0 {
			return appendValues(out, inner)
		}
	}
	for _, l := range e.value {
		if e.key == "deploystatuscode" {
			l.Text = e.label + ": " + l.Text
		}
		out = appendText(out, l)
	}
	for _, k := range e.kids {
		out = appendValues(out, k)
	}
	return out
}

// readEntry adds the objects that e describes, and reports whether there were any.
func (r *reader) readEntry(e *entry) bool {
	if items := e.kid("items"); items != nil {
		e = items
	} else if !isList(e) && (!isWhole(e) && r.readOpenStack(e, false) || r.readKubeObject(e)) {
		return true
	}
	// A list, or the resources of "stack failures list".
	found := false
	for _, k := range e.kids {
		if k.key == "" || k.kid("resourcetype", "statusreason") != nil {
			found = r.readEntry(k) || found
		}
	}
	return found
}
