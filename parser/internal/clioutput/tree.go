package clioutput

import (
	"strings"

	"github.com/loglens/loglens/parser/internal/paste"
)

// readTree reads YAML or the output of describe, whole or in part.
func (r *reader) readTree(i int) int {
	if i < r.noTree {
		return i
	}
	if _, _, ok := cutKey(strings.TrimPrefix(strings.TrimSpace(r.lines[i].Text), "- ")); !ok {
		return i
	}
	root := parseTree(r.lines, i)
	if r.readEntry(root) {
		return root.to
	}
	r.noTree = root.to
	return i
}

// cutKey splits "key: value". A key is one word, or a few with capitals, as describe prints them.
func cutKey(s string) (label, value string, ok bool) {
	n, spaced := 0, false
	for ; n < len(s) && n < 199 && !notInKey[s[n]]; n++ {
		if s[n] == ':' && (n+1 == len(s) || s[n+1] == ' ' || s[n+1] == '\t' && n < 59) {
			label, value = s[:n], strings.TrimSpace(s[n+1:])
			break
		}
		spaced = spaced || s[n] == ' '
	}
	if label = strings.TrimRight(label, " "); label == "" {
		return "", "", false
	}
	if spaced && strings.Contains(label, " ") {
		words, mixedCase := 0, paste.HasPrefix(label, "Non-terminated", "Allocated", "Resource ", "Stack ")
		for word := range strings.FieldsSeq(label) {
			if words++; words > 6 || word[0] >= 'a' && word[0] <= 'z' && !mixedCase {
				return "", "", false
			}
		}
	}
	return label, value, true
}

var notInKey = [256]bool{
	'"': true, '\'': true, '{': true, '}': true, '[': true, ']': true, '(': true, ')': true, '=': true, ',': true,
	'*': true, '|': true, '<': true,
}

// isComplaint reports whether a label begins an error message of its own, and is no key.
func isComplaint(label string) bool {
	return label == "error" ||
		paste.HasSuffix(label, "Error", "Exception", "Failure", "ERROR", "WARNING", "Warning", "failed")
}

// isPath reports whether a line names a resource in "stack failures list".
func isPath(label, value string) bool { return value == "" && strings.Contains(label, ".") }

// level is an entry that later lines may belong to.
type level struct {
	*entry
	indent int
}

// endsAt reports whether a line at indent stands outside l. A list may stand at the indentation of its key.
func (l level) endsAt(indent int, item bool) bool {
	return l.indent > indent || l.indent == indent && (!item || l.key == "" || len(l.value) > 0)
}

// parseTree reads keys, items and values from line i on. The root's end is the first line that is none of them.
func parseTree(lines []paste.Line, i int) *entry {
	root := &entry{from: i, to: i}
	open := []level{{root, -1}}
	margin, typed := paste.Indent(lines[i].Text), false
	for ; i < len(lines) && lines[i].Kind == paste.Output; i++ {
		indent := paste.Indent(lines[i].Text)
		s := strings.TrimSpace(lines[i].Text[indent:])
		if s == "" || paste.IsSnip(s) {
			continue
		}
		s, item := strings.CutPrefix(s, "- ")
		label, value, ok := cutKey(s)
		afterBlank := i > root.from && lines[i-1].Blank()
		stray := !ok && (!item || afterBlank) || label == "Events"
		outside := indent <= margin && (afterBlank || isComplaint(label) || paste.StartsRecord(s))
		opens := indent == 0 && !item && (label == "Name" || label == "apiVersion")
		nextObject := opens && root.kid(normal(label)) != nil || isPath(label, value) && indent == margin && typed
		if stray || outside || nextObject {
			break
		}
		for open[len(open)-1].endsAt(indent, item) {
			open = open[:len(open)-1]
		}
		push := func(label string) *entry {
			e := &entry{key: normal(label), label: label, from: i}
			parent := open[len(open)-1]
			if parent.kids = append(parent.kids, e); len(open) < maxDepth {
				open = append(open, level{e, indent})
			}
			return e
		}
		e := root
		if item {
			e = push("")
			indent += 2
		}
		if ok {
			e = push(label)
		} else {
			value, indent = s, indent-2
		}
		e.value, i = readValue(lines, i, e.key, value, indent)
		e.value = unquote(e.value)
		e.to, typed = i+1, typed || e.key == "resourcetype" && indent == margin
		for _, l := range open {
			l.to = i + 1
		}
	}
	return root
}

// readValue returns the value that begins on line i, unfolded and unquoted, and its last line.
func readValue(lines []paste.Line, i int, key, first string, indent int) ([]paste.Line, int) {
	var t text
	literal, quote := first == "|" || first == "|-" || first == "|+" || first == "|2", byte(0)
	block := literal || first == ">" || first == ">-"
	if first != "" && !block {
		t.start(tail(lines[i], first))
		if first[0] == '"' || first[0] == '\'' {
			quote = first[0]
		}
	}
	previous, unclosed := first, quote != 0 && !closes(first[1:], quote)
	for n := i + 1; n < len(lines) && lines[n].Kind == paste.Output; n++ {
		own := paste.Indent(lines[n].Text)
		s := strings.TrimSpace(lines[n].Text[own:])
		if s == "" {
			continue
		}
		deeper, outdented, adjacent := own > indent, own < indent && len(t.lines) > 0, n == i+1
		if !deeper && !literal && !isReason(key) {
			break
		}
		label, _, isKey := cutKey(strings.TrimPrefix(s, "- "))
		if literal && adjacent && outdented && !isKey && isFolded(lines[i].Text, s) {
			// A mailer has wrapped a line of the block, and left the rest at its own margin.
			t.extend(" ", tail(lines[n], s))
			i, previous = n, s
			continue
		}
		nested := isKey && (isNesting(key) || previous == "" && !isComplaint(label) && !isReason(key))
		ownKey := func() bool { return isKey && (isKnownKey(label) || !isReason(key) && paste.IsCamel(label)) }
		afterBlock := block && paste.Indent(lines[i].Text) > indent
		switch {
		case first == "" && (nested || paste.HasPrefix(s, "- ")):
			return t.done(), i
		case deeper && (block || unclosed || (adjacent || first == "") && !ownKey()):
		case !adjacent, afterBlock, !isReason(key), ownKey(), paste.IsProse(s), paste.IsBorder(s), paste.IsHeading(s),
			!block && (isKey && !isComplaint(label) && !unclosed || paste.StartsRecord(s)),
			block && isKey && strings.HasSuffix(s, ":"):
			return t.done(), i
		}
		switch l := tail(lines[n], s); {
		case literal || !adjacent || first == "" || paste.HasPrefix(s, "* ") || key == "taints":
			t.start(l)
		case quote == '"' && strings.HasSuffix(previous, `\`):
			t.extend("\n", l)
		default:
			t.extend(" ", l)
		}
		i, previous, unclosed = n, s, unclosed && !closes(s, quote)
		if quote != 0 && !unclosed && closes(s, quote) {
			break
		}
	}
	return t.done(), i
}

// isFolded reports whether a mailer could have broken next off line.
func isFolded(line, next string) bool {
	word, _ := paste.Word(next)
	full := len(line) <= 100 && len(line)+1+len(word) > 64
	return full && !paste.StartsRecord(next) && !paste.IsProse(next) && !paste.IsBorder(next) &&
		!paste.HasPrefix(next, "Heat Stack ", "Stack ")
}

func closes(s string, quote byte) bool {
	return s != "" && s[len(s)-1] == quote && (quote == '\'' || !strings.HasSuffix(s, `\"`))
}

// unquote removes YAML's quoting from a value.
func unquote(value []paste.Line) []paste.Line {
	if len(value) == 0 || !paste.HasPrefix(value[0].Text, `"`, `'`) {
		return value
	}
	quote, last := value[0].Text[0], &value[len(value)-1]
	if len(value) == 1 && quote == '"' && paste.StringEnd(last.Text) < len(last.Text)-1 {
		return value
	}
	value[0].Text = value[0].Text[1:]
	last.Text = strings.TrimSuffix(last.Text, string(quote))
	for i := range value {
		if s := value[i].Text; quote == '"' {
			value[i].Text = paste.Unescape(strings.ReplaceAll(s, "\\\n", ""))
		} else {
			value[i].Text = strings.ReplaceAll(s, "''", "'")
		}
	}
	return value
}

// isNesting reports whether a reason's key has keys of its own under it.
func isNesting(key string) bool { return key == "fault" || key == "faults" || key == "outputvalues" }

// isKnownKey reports whether a label follows a reason in some output, so that it is never a part of that reason.
func isKnownKey(label string) bool {
	switch key := normal(label); key {
	case "reason", "status", "type", "severity", "phase", "ready", "lasttransitiontime", "lastupdated",
		"observedgeneration", "events", "errorreason", "failurereason", "deploystdout", "deploystderr",
		"deploystatuscode", "resourcetype", "physicalresourceid", "statusreason", "exitcode":
		return true
	}
	return false
}
