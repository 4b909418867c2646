package trace

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/index"
	"github.com/loglens/loglens/internal/naming"
)

// Subject is all that one stack, cluster, machine or request goes by. Names and IDs are in lower case.
type Subject struct {
	// Namesakes lists the stacks that have had its name, the oldest first.
	Namesakes []*Namesake

	name, namespace, service string
	// rootID tells a stack from others of the same name, where it is known.
	rootID string
	// names holds its nested stacks, and ids the UUIDs of those and of their resources.
	names, ids set
	// requests holds its request IDs, and foreign those of other stacks with its name, both without "req-".
	requests, foreign set
	evidence          []incident.Evidence
}

type set = map[string]bool

func newSubject(name string) *Subject {
	s := &Subject{name: strings.ToLower(name), names: set{}, ids: set{}, requests: set{}, foreign: set{}}
	if namespace, name, ok := strings.Cut(s.name, "/"); ok {
		s.namespace, s.name = namespace, name
	}
	return s
}

// Name returns the subject's name, in lower case.
func (s *Subject) Name() string { return s.name }

// addRequest takes OpenStack's IDs only: each line of a reconcile names its object anyway.
func (s *Subject) addRequest(id string) {
	if id, ok := strings.CutPrefix(id, "req-"); ok && isUUID(id) {
		s.requests[id] = true
	}
}

// use is one stack named under one request.
type use struct {
	mention
	request string
}

// widen learns the subject's nested stacks, requests and UUIDs from the records that hold its name,
// and reports whether any of them names the subject itself.
func (s *Subject) widen(ctx context.Context, store *index.Store) (found bool, err error) {
	alphanumeric := func(r rune) bool { return !strings.ContainsRune("-_.", r) && wordByte(byte(r)) }
	if !strings.ContainsFunc(s.name, alphanumeric) {
		return false, nil
	}
	seen := map[use]bool{}
	var rootUses []rootUse
	err = survey(ctx, store, index.AnyOf(s.name), func(hit *index.Hit) {
		if !found {
			text := strings.ToLower(hit.Text)
			found = strings.Contains(text, s.namespace) && slices.Contains(wordsFrom(text, s.name), s.name)
		}
		request := hit.RequestID
		if strings.Contains(hit.Text, "GET /") {
			request = "" // a poll: there may be thousands, and its lines name the stack
		}
		for _, m := range stacksIn(hit.Text) {
			if strings.HasPrefix(m.name, s.name) {
				if m.name == s.name && request != "" {
					rootUses = append(rootUses, newRootUse(&hit.Record, m))
				}
				seen[use{m, request}] = true
			}
		}
	})
	s.choose(sortOut(rootUses))

	// Shorter names come first, so a parent is settled before its children.
	uses := slices.SortedFunc(maps.Keys(seen), func(a, b use) int { return len(a.name) - len(b.name) })
	foreignNames := map[string]bool{}
	for _, at := range uses {
		request := bareRequest(at.request)
		if s.namesake(at.mention) && request != "" {
			s.foreign[request] = true
		}
		if at.name != s.name && s.foreign[request] && !s.names[at.name] {
			foreignNames[at.name] = true
		}
	}
	for _, at := range uses {
		request := bareRequest(at.request)
		switch {
		case s.namesake(at.mention) || s.foreign[request]:
		case foreignNames[at.name]:
			s.foreign[request] = request != ""
		case s.owns(at.name) || s.requests[request] && naming.MayBeBelow(at.name, s.name):
			s.names[at.name] = true
			s.addRequest(at.request)
			for _, id := range []string{at.id, at.resourceID} {
				if id != "" {
					s.ids[id] = true
				}
			}
		}
	}
	for name := range foreignNames {
		s.names[name] = false
	}
	return found, err
}

// follow learns what a request set going in other services, from a record that holds its ID:
// the requests that they made of it or answered it with, and the resources that it worked on.
func (s *Subject) follow(r *index.Record) {
	s.addRequest(r.RequestID)
	for _, id := range uuidsIn(r.Text) {
		if strings.Contains(r.Text, "req-"+id) {
			s.requests[id] = true
		}
	}
	for _, m := range stacksIn(r.Text) {
		if m.resourceID != "" {
			s.ids[m.resourceID] = true
		}
	}
}

// namesake reports whether a stack has the subject's name and another UUID.
func (s *Subject) namesake(m mention) bool {
	return m.name == s.name && s.rootID != "" && m.id != "" && m.id != s.rootID
}

// owns reports whether a whole word names the subject, one of its nested stacks or one of its servers.
func (s *Subject) owns(word string) bool {
	if s.name == "" {
		return false
	}
	if own, known := s.names[word]; known || word == s.name {
		return own || word == s.name
	}
	for end := len(word) - 1; end > len(s.name); end-- {
		if own, known := s.names[word[:end]]; known && word[end] == '-' {
			return own
		}
	}
	return naming.IsBelow(word, s.name)
}

// holds reports whether a record is the subject's.
func (s *Subject) holds(r *index.Record) bool {
	last := r.Line + strings.Count(r.Text, "\n")
	within := func(e incident.Evidence) bool { return e.File == r.File && r.Line <= e.Line && e.Line <= last }
	if slices.ContainsFunc(s.evidence, within) {
		return true
	}
	if s.foreign[bareRequest(r.RequestID)] {
		return false
	}
	if s.service != "" && r.Service == s.service || s.owns(strings.ToLower(r.Host)) {
		return true
	}
	text := strings.ToLower(r.Text)
	ids := uuidsIn(text)
	if slices.ContainsFunc(ids, func(id string) bool { return s.ids[id] }) {
		return true
	}
	stacks := stacksIn(r.Text)
	if slices.ContainsFunc(stacks, func(m mention) bool { return m.name == s.name && s.rootID != "" && m.id != "" }) {
		return false // another stack of the same name
	}
	if strings.Contains(text, s.namespace) && slices.ContainsFunc(wordsFrom(text, s.name), s.owns) {
		return true
	}
	// A periodic task logs many stacks under one request ID.
	return len(stacks) == 0 && slices.ContainsFunc(ids, func(id string) bool { return s.requests[id] })
}
