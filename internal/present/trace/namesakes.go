package trace

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/loglens/loglens/index"
)

// Namesake is one of the stacks that have had a name, in one project or in several.
type Namesake struct {
	// Hint tells Among which it is: its UUID, or else a request of its own.
	Hint, User, Project string
	First               *time.Time
	// Traced says that the subject takes it in.
	Traced bool

	id       string
	requests set
}

// rootUse is a record that names a root stack under a request.
type rootUse struct {
	id, request, user, project string
	time                       *time.Time
	creates                    bool
}

func newRootUse(r *index.Record, m mention) rootUse {
	creates := strings.Contains(r.Text, "Creating stack ")
	return rootUse{m.id, bareRequest(r.RequestID), r.User, r.Project, r.Time, creates}
}

// sortOut gives each request that names a stack to one of the stacks of that name: to a new one if it creates one,
// or else to that with its UUID, or else to the newest that its project could own. uses are in the order of time.
func sortOut(uses []rootUse) (all []*Namesake) {
	creates, ids := set{}, map[string]string{}
	for _, n := range uses {
		creates[n.request], ids[n.request] = creates[n.request] || n.creates, cmp.Or(ids[n.request], n.id)
	}
	agree := func(a, b string) bool { return a == b || a == "" || b == "" }
	owner := map[string]*Namesake{}
	for _, n := range uses {
		if owner[n.request] != nil {
			continue
		}
		id, best := ids[n.request], 0
		var own *Namesake
		for _, s := range all {
			fit := 0
			switch {
			case id != "" && id == s.id:
				fit = 3
			case creates[n.request] || !agree(id, s.id) || !agree(n.project, s.Project):
			case n.user == s.User:
				fit = 2
			default:
				fit = 1
			}
			if fit > 0 && fit >= best {
				own, best = s, fit
			}
		}
		if own == nil {
			own = &Namesake{User: n.user, Project: n.project, First: n.time, Hint: "req-" + n.request, requests: set{}}
			all = append(all, own)
		}
		own.id = cmp.Or(own.id, id)
		own.Hint, own.requests[n.request], owner[n.request] = cmp.Or(own.id, own.Hint), true, own
	}
	return all
}

// choose settles which of its namesakes the subject is, by its UUID or its requests. With neither, it is all of them.
func (s *Subject) choose(namesakes []*Namesake) {
	s.Namesakes = namesakes
	for _, n := range namesakes {
		n.Traced = n.id != "" && n.id == s.rootID
		for request := range s.requests {
			n.Traced = n.Traced || n.requests[request] && (n.id == "" || s.rootID == "")
		}
	}
	traced := slices.ContainsFunc(namesakes, func(n *Namesake) bool { return n.Traced })
	for _, n := range namesakes {
		switch {
		case n.Traced:
			s.rootID = cmp.Or(s.rootID, n.id)
		case traced:
			maps.Copy(s.foreign, n.requests)
		default:
			n.Traced = s.rootID == ""
		}
	}
}

// Hint returns what tells the stack that a text names from its namesakes: its UUID there, or else the text's request.
func Hint(text, name, request string) string {
	for _, m := range stacksIn(text) {
		if m.id != "" && strings.EqualFold(m.name, name) {
			return m.id
		}
	}
	if isUUID(name[max(len(name)-36, 0):]) {
		return ""
	}
	return request
}

func bareRequest(id string) string { return strings.TrimPrefix(id, "req-") }
