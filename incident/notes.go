package incident

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/loglens/loglens/incident/internal/event"
)

// Errors that name no subject are kept by kind. These limits keep an error storm from filling the memory:
// past them the oldest can no longer be tied to an incident, but are still counted and searchable.
const (
	maxNotesOfKind = 2048
	maxKinds       = 8192
)

type kindKey struct {
	place *place
	sort  uint64
	flags event.Flags
}

// noteKind is all the like errors of one place.
type noteKind struct {
	*sighting
	// notes holds those that have an ID or name to be found by.
	notes map[noteKey]*note
}

type noteKey struct {
	ids  event.ID
	name string
}

// note is an error that may be evidence for an incident that it shares an ID or name with.
type note struct {
	*sighting
	kind          *noteKind
	keys          []event.ID
	request, id   event.ID
	name, action  string
	resource      string
	user, project string
}

func (n *note) isLink() bool { return n.action == event.Link }

func (c *Correlator) addNote(l *log, e *event.Event) {
	key := kindKey{l.place, e.Clue.Sort, e.Flags}
	k := c.kinds[key]
	if k == nil {
		if len(c.kinds) >= 2*maxKinds {
			c.kinds = newest(c.kinds, maxKinds, func(k *noteKind) *sighting { return k.sighting })
		}
		k = &noteKind{sighting: newSighting(l, e)}
		c.kinds[key] = k
	} else {
		k.repeat(l, e)
	}
	if len(e.Keys) == 0 && e.Name == "" {
		return
	}
	id := noteKey{name: e.Name}
	for _, key := range e.Keys {
		for i := range key {
			id.ids[i] = id.ids[i]*31 + key[i]
		}
	}
	n := k.notes[id]
	if n == nil {
		if k.notes == nil {
			k.notes = map[noteKey]*note{}
		} else if len(k.notes) >= 2*maxNotesOfKind {
			k.trim()
		}
		id.name = strings.Clone(e.Name)
		n = &note{sighting: newSighting(l, e), kind: k, name: id.name}
		k.notes[id] = n
	} else if !n.repeat(l, e) {
		return
	}
	n.keys, n.request, n.id = slices.Clone(e.Keys), e.Request, e.ID
	n.action, n.resource, n.user, n.project = strings.Clone(e.Action), strings.Clone(e.Resource), strings.Clone(e.User), strings.Clone(e.Project)
}

func (k *noteKind) trim() {
	k.notes = newest(k.notes, maxNotesOfKind, func(n *note) *sighting { return n.sighting })
}

// newest returns the n entries of m that were seen last.
func newest[K comparable, V any](m map[K]V, n int, sighted func(V) *sighting) map[K]V {
	if len(m) <= n {
		return m
	}
	type entry struct {
		key K
		*sighting
	}
	entries := make([]entry, 0, len(m))
	for key, value := range m {
		entries = append(entries, entry{key, sighted(value)})
	}
	slices.SortFunc(entries, func(a, b entry) int {
		if a.last != b.last {
			return cmp.Compare(b.last, a.last)
		}
		return compareSightings(b.sighting, a.sighting)
	})
	kept := make(map[K]V, n)
	for _, e := range entries[:n] {
		kept[e.key] = m[e.key]
	}
	return kept
}

// noteIndex finds notes while one report is made.
type noteIndex struct {
	kinds  []*noteKind
	all    []*note
	byID   map[event.ID][]*note
	byName map[string][]*note
	// byHost finds kinds by their host's short name, and by the root stack that it names.
	byHost map[string][]*noteKind
	// used counts the lines of each kind that belong to an incident or to a step that was retried.
	used  map[*noteKind]int
	taken map[*note]bool
}

func (c *Correlator) noteIndex() *noteIndex {
	x := &noteIndex{
		byID: map[event.ID][]*note{}, byName: map[string][]*note{}, byHost: map[string][]*noteKind{},
		used: map[*noteKind]int{}, taken: map[*note]bool{},
	}
	c.kinds = newest(c.kinds, maxKinds, func(k *noteKind) *sighting { return k.sighting })
	x.kinds = slices.SortedFunc(maps.Values(c.kinds), func(a, b *noteKind) int { return compareSightings(a.sighting, b.sighting) })
	for _, k := range x.kinds {
		k.trim()
		x.all = slices.AppendSeq(x.all, maps.Values(k.notes))
		if host, _, _ := strings.Cut(k.log.Host, "."); host != "" {
			host = cmp.Or(rootOfHost(host), host)
			x.byHost[host] = append(x.byHost[host], k)
		}
	}
	slices.SortFunc(x.all, func(a, b *note) int { return compareSightings(a.sighting, b.sighting) })
	for _, n := range x.all {
		for _, key := range n.keys {
			x.byID[key] = append(x.byID[key], n)
		}
		if n.name != "" {
			x.byName[bareName(n.name)] = append(x.byName[bareName(n.name)], n)
		}
	}
	return x
}

func (x *noteIndex) take(n *note) {
	if !x.taken[n] {
		x.taken[n] = true
		x.used[n.kind] += n.count
	}
}

// maxOtherErrors is how many kinds of error a report lists.
const maxOtherErrors = 100

// otherErrors groups the errors that belong to no incident, the most frequent first.
func (a *analysis) otherErrors() []OtherError {
	type group struct {
		service string
		sort    uint64
	}
	errs, at := []OtherError{}, map[group]int{}
	for _, k := range a.notes.kinds {
		count := k.count - a.notes.used[k]
		if count <= 0 || !k.flags.Has(event.Erroneous) || a.pastes[k.log.Paste] {
			continue
		}
		example := k.sighting
		if a.notes.used[k] > 0 {
			var free []*sighting
			for _, n := range k.notes {
				if !a.notes.taken[n] {
					free = append(free, n.sighting)
				}
			}
			if len(free) > 0 {
				example = slices.MinFunc(free, compareSightings)
			}
		}
		i, known := at[group{k.log.Service, k.Sort}]
		if !known {
			i, at[group{k.log.Service, k.Sort}] = len(errs), len(errs)
			errs = append(errs, OtherError{Service: k.log.Service, Title: a.title(&candidate{sighting: example}, nil)})
		}
		if last := timeOf(k.last); last != nil && (errs[i].Last == nil || last.After(*errs[i].Last)) {
			errs[i].Last = last
		}
		if errs[i].Count += count; len(errs[i].Evidence) < 3 {
			errs[i].Evidence = append(errs[i].Evidence, example.evidence())
		}
	}
	slices.SortStableFunc(errs, func(a, b OtherError) int { return cmp.Compare(b.Count, a.Count) })
	return errs[:min(len(errs), maxOtherErrors)]
}
