package clioutput

import (
	"cmp"
	"slices"
	"strings"

	"github.com/loglens/loglens/parser/internal/paste"
)

// findConditions adds the conditions under e. describe does not mark where one ends, but then a key comes again.
func (r *reader) findConditions(e *entry, found *[]Object) {
	group := &entry{}
	flush := func() {
		kind, state := group.get("type"), group.get("status")
		said := group.kid("message") != nil
		if isTruth(state) && (kind != "" || said) || said && group.get("severity") != "" {
			o := Object{From: group.kids[0].from, To: group.kids[len(group.kids)-1].to}
			o.Time, o.Message = group.get("lasttransitiontime"), appendReasons(nil, group)
			if kind == "" {
				kind = "Ready"
			}
			// Only a false condition has a severity.
			o.set("status", kind+"="+cmp.Or(state, "False"))
			o.set("reason", group.get("reason"))
			o.set("severity", group.get("severity"))
			if len(o.Message) == 0 {
				k := group.kid("reason", "status")
				if o.Message = slices.Clone(k.value); len(r.lines[k.from].Text) < 200 {
					o.Message[0].Text = strings.TrimSpace(r.lines[k.from].Text)
				}
			}
			*found = append(*found, o)
		}
		group.kids = nil
	}
	for _, k := range e.kids {
		switch k.key {
		case "type", "status", "reason", "message", "severity", "lasttransitiontime", "lastprobetime",
			"lastheartbeattime", "lastupdatetime":
			if len(k.kids) == 0 || k.key == "message" {
				if group.kid(k.key) != nil {
					flush()
				}
				if len(k.value) > 0 {
					group.kids = append(group.kids, k)
				}
				continue
			}
		case "conditions":
			r.readConditionRows(k, found)
		}
		r.findConditions(k, found)
	}
	flush()
}

func isTruth(word string) bool { return word == "True" || word == "False" || word == "Unknown" }

// readConditionRows reads the table that describe prints for the conditions of a node or a pod.
func (r *reader) readConditionRows(e *entry, found *[]Object) {
	for i := e.from + 1; i < e.to && len(e.value) > 0; i++ {
		row := strings.TrimSpace(r.lines[i].Text)
		kind, rest := paste.Word(row)
		state, rest := paste.Word(rest)
		if !isTruth(state) {
			continue
		}
		// Each of a node's two times is six words, from "Mon," on.
		for len(rest) > 4 && rest[3] == ',' {
			for range 6 {
				_, rest = paste.Word(rest)
			}
		}
		reason, message := paste.Word(rest)
		if message == "" {
			message = row
		}
		o := Object{From: i, To: i + 1, Message: []paste.Line{tail(r.lines[i], message)}}
		o.set("status", kind+"="+state)
		o.set("reason", reason)
		*found = append(*found, o)
	}
}
