// Package trace finds every stored record of one subject, failed or healthy: those of its nested stacks
// and nodes, and those that other services logged under its request IDs and UUIDs.
package trace

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/index"
	"github.com/loglens/loglens/internal/naming"
)

// AmbiguousError says that a prefix begins the names of several stacks.
type AmbiguousError struct {
	What  string
	Names []string
}

func (e *AmbiguousError) Error() string {
	const limit = 10
	first := strings.Join(e.Names[:min(len(e.Names), limit)], "\n  ")
	message := fmt.Sprintf("%q could mean %d stacks:\n  %s", e.What, len(e.Names), first)
	if len(e.Names) > limit {
		message += fmt.Sprintf("\n  and %d more", len(e.Names)-limit)
	}
	return message
}

// OfIncident returns the subject of an incident, widened by what the store knows of it.
func OfIncident(ctx context.Context, store *index.Store, i *incident.Incident) (*Subject, error) {
	s := newSubject(i.Subject.Name)
	switch i.Subject.Kind {
	case "stack":
		s.rootID = i.Subject.ID
	case "service":
		s.name, s.service = "", i.Subject.Name
	}
	for _, id := range slices.Concat([]string{i.Subject.ID}, i.Aliases) {
		if isUUID(id) {
			s.ids[id] = true
		}
	}
	for _, stack := range i.Stacks {
		s.names[strings.ToLower(stack.Name)] = true
	}
	for _, id := range i.RequestIDs {
		s.addRequest(id)
	}
	s.evidence = slices.Clone(i.Finding.Evidence)
	for _, link := range i.Chain {
		s.evidence = append(s.evidence, link.Evidence)
	}
	_, err := s.widen(ctx, store)
	return s, err
}

// Exactly returns the subject that has this very name, UUID or request ID, or nil if no record names it.
func Exactly(ctx context.Context, store *index.Store, what string) (*Subject, error) {
	what = strings.ToLower(what)
	id := strings.TrimPrefix(what, "req-")
	if !isUUID(id) {
		return Among(ctx, store, what, "")
	}

	s, found := newSubject(""), false
	s.ids[id] = true
	err := survey(ctx, store, index.AnyOf(id), func(hit *index.Hit) {
		if found = true; strings.Contains(hit.Text, "req-"+id) {
			s.follow(&hit.Record)
		}
		for _, m := range stacksIn(hit.Text) {
			if m.id == id {
				s.name, s.rootID = m.name, id
			}
		}
	})
	if !found || err != nil {
		return nil, err
	}
	_, err = s.widen(ctx, store)
	return s, err
}

// Among returns the subject that has this very name, or nil if no record names it. Where several stacks have had the
// name, hint chooses among them: it is a UUID or a request's ID.
func Among(ctx context.Context, store *index.Store, name, hint string) (*Subject, error) {
	s := newSubject(name)
	if isUUID(hint) {
		s.rootID = hint
	}
	s.addRequest(hint)
	if found, err := s.widen(ctx, store); !found || err != nil {
		return nil, err
	}
	return s, nil
}

// Covers reports whether an incident is one of the subject's own, rather than a namesake's.
func (s *Subject) Covers(i *incident.Incident) bool {
	if s.rootID != "" && i.Subject.ID != "" && i.Subject.Kind == "stack" {
		return s.rootID == i.Subject.ID
	}
	return !slices.ContainsFunc(i.RequestIDs, func(id string) bool { return s.foreign[bareRequest(id)] })
}

// Beginning returns the one root stack whose name or UUID begins with prefix, or nil if there is none.
// With several, the error is an AmbiguousError.
func Beginning(ctx context.Context, store *index.Store, prefix string) (*Subject, error) {
	prefix = strings.ToLower(prefix)
	if prefix == "" || wordEnd(prefix, 0) < len(prefix) {
		return nil, nil
	}
	query, err := index.ParseQuery(strings.Trim(prefix, "-_.") + "*")
	if err != nil {
		return nil, err
	}
	names := map[string]bool{}
	err = survey(ctx, store, query, func(hit *index.Hit) {
		for _, m := range stacksIn(hit.Text) {
			if strings.HasPrefix(m.name, prefix) {
				names[m.name] = true
			} else if strings.HasPrefix(m.id, prefix) {
				names[m.id] = true
			}
		}
	})
	if err != nil {
		return nil, err
	}
	var roots []string
	for _, name := range slices.Sorted(maps.Keys(names)) {
		if !slices.ContainsFunc(roots, func(root string) bool { return naming.MayBeBelow(name, root) }) {
			roots = append(roots, name)
		}
	}
	switch len(roots) {
	case 0:
		return nil, nil
	case 1:
		return Exactly(ctx, store, roots[0])
	}
	return nil, &AmbiguousError{prefix, roots}
}

// Records calls fn with each of the subject's records, merged by time. search gives the filters; its query is ignored.
// inputs are the store's logs, of which those from the subject's own nodes belong to it whole.
func (s *Subject) Records(ctx context.Context, store *index.Store, inputs []incident.Input, search index.Search,
	fn func(*index.Record) error) error {
	var terms []string
	add := func(field, text string) {
		if text != "" && !strings.ContainsAny(text, `"\`) {
			terms = append(terms, field+`"`+text+`"`)
		}
	}
	add("", s.name)
	add("service:", s.service)
	for id := range s.ids {
		add("", id)
	}
	for id := range s.requests {
		add("", id)
	}
	for _, e := range s.evidence {
		add("", uuidPattern().FindString(e.Text))
	}
	for _, in := range inputs {
		if s.owns(strings.ToLower(in.Host)) {
			add("host:", in.Host)
		}
	}
	// A paste's evidence may have no term at all, and a huge stack more than a query takes: then all is scanned.
	const maxTerms = 1000
	search.Query = nil
	if len(terms) > 0 && len(terms) <= maxTerms {
		slices.Sort(terms)
		query, err := index.ParseQuery(strings.Join(slices.Compact(terms), " OR "))
		if err != nil {
			return err
		}
		search.Query = query
	}
	return store.Search(ctx, search, func(hit index.Hit) error {
		if !s.holds(&hit.Record) {
			return nil
		}
		return fn(&hit.Record)
	})
}

// survey shows fn each hit of a query. It passes over damage to the store, which Records reports.
func survey(ctx context.Context, store *index.Store, query *index.Query, fn func(*index.Hit)) error {
	err := store.Search(ctx, index.Search{Query: query}, func(hit index.Hit) error {
		fn(&hit)
		return nil
	})
	if errors.Is(err, index.ErrDamaged) {
		return nil
	}
	return err
}

// HasStack reports whether the store knows a stack, or a Magnum cluster's stack, by this very name.
func HasStack(ctx context.Context, store *index.Store, name string) (found bool, err error) {
	name = strings.ToLower(name)
	if name == "" || wordEnd(name, 0) < len(name) || strings.Trim(name, "-_.") == "" {
		return false, nil
	}
	err = survey(ctx, store, index.AnyOf(name), func(hit *index.Hit) {
		found = found || slices.ContainsFunc(stacksIn(hit.Text), func(m mention) bool {
			cluster, _ := naming.CutShortID(m.name)
			return m.name == name || cluster == name
		})
	})
	return found, err
}
