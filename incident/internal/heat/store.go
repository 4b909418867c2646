package heat

import (
	"cmp"
	"hash/maphash"
	"slices"

	"github.com/loglens/loglens/incident/internal/event"
	"github.com/loglens/loglens/incident/internal/evidence"
	"github.com/loglens/loglens/incident/internal/extract"
	"github.com/loglens/loglens/internal/naming"
)

// store holds the steps of every stack. Nearly all stacks are healthy and are never looked at again,
// so their steps are packed: see BenchmarkHealthySteps.
type store struct {
	// byHash leads from the hash of a name, or the next free number after it, to its history.
	byHash    map[uint64]int32
	seed      maphash.Seed
	histories table[history]
	// names has an arena of its own, since reports hold on to them.
	names    arena
	packed   packer
	failures map[*history][]*step
}

// history is what has been said about one stack name.
type history struct {
	// step is its latest healthy step, or 0. Each leads to the one before.
	name, step address
	// request and stack are the first IDs seen, which its packed steps leave out.
	request, stack event.ID
	// last is the time of the last healthy step, and closed says that it is a Complete.
	last   int64
	closed bool
	// notable is set if something failed, or if it comes from an excerpt, where a success matters too.
	notable bool
	// These are sums of a hash of the action: over its Begins, its implied Begins and its Completes. Equal sums mean
	// that the steps pair up, in whatever order they came. A stack often completes under another request.
	announced, started, completed uint32
}

func newStore() *store {
	return &store{byHash: map[uint64]int32{}, seed: maphash.MakeSeed(), failures: map[*history][]*step{}}
}

// settled reports whether every operation on the stack began and completed, with no failure on the way.
func (h *history) settled() bool {
	// An operation is announced and then starts, but a log may lack the announcements.
	begun := cmp.Or(h.announced, h.started)
	return begun != 0 && begun == h.completed && h.closed && !h.notable
}

// count keeps what settled needs.
func (h *history) count(s *step, seed maphash.Seed) {
	h.notable = h.notable || s.log.Paste != ""
	if s.at >= h.last && s.kind != identified {
		h.last, h.closed = s.at, s.kind == event.Complete || s.at == h.last && h.closed
	}
	if s.kind != event.Begin && s.kind != event.Complete {
		return
	}
	hash := uint32(maphash.String(seed, s.action)) | 1
	switch {
	case s.implied:
		h.started += hash
	case s.action != "CREATE" && s.action != "UPDATE" && s.action != "DELETE":
	case s.kind == event.Begin:
		h.announced += hash
	default:
		h.completed += hash
	}
}

// find returns the history of a name, or else nil and the key for it in byHash.
func (st *store) find(name string) (*history, uint64) {
	for key := maphash.String(st.seed, name); ; key++ {
		n, taken := st.byHash[key]
		if !taken {
			return nil, key
		}
		if h := st.histories.row(n); st.name(h) == name {
			return h, key
		}
	}
}

func (st *store) name(h *history) string { return extract.View(st.names.get(h.name)) }

func (st *store) has(name string) bool {
	h, _ := st.find(name)
	return h != nil
}

// allNames yields the names in the order of their first events.
func (st *store) allNames(yield func(string) bool) {
	for h := range st.histories.all {
		if !yield(st.name(h)) {
			return
		}
	}
}

// enter returns the history that s belongs in.
func (st *store) enter(name string, s *step) *history {
	h, key := st.find(name)
	if h == nil {
		n := st.histories.add(history{name: st.names.put([]byte(name)), request: s.request})
		st.byHash[key], h = n, st.histories.row(n)
	}
	if h.stack.IsZero() {
		h.stack = s.stack
	}
	return h
}

// put stores a copy of s.
func (st *store) put(name string, s *step) {
	h := st.enter(name, s)
	if s.failure != nil {
		h.notable, st.failures[h] = true, append(st.failures[h], new(*s))
		return
	}
	h.count(s, st.seed)
	st.packed.pack(h, s)
}

func (st *store) add(log *evidence.Log, e *event.Event) {
	s := step{
		at: e.Time, log: log, request: e.Request, stack: e.ID, number: int32(e.Line), pid: int32(e.PID), kind: e.Kind,
		implied: e.Flags.Has(event.Repeats), label: label{e.Action, e.Class, e.Resource, e.User, e.Project},
	}
	switch e.Kind {
	case event.Begin, event.Activity, event.Complete, identified, cancelled, rolledBack:
		st.put(e.Name, &s)
	default:
		if e.Quote != nil {
			st.addFailure(s, e)
		}
	}
}

const (
	// mergeWindow is how far back a failure looks for its like.
	mergeWindow = 64
	maxTargets  = 8
)

// addFailure stores s with the line that e quotes. Of like errors the first is kept, with a count and the IDs of all.
func (st *store) addFailure(s step, e *event.Event) {
	known := st.failures[st.enter(e.Name, &s)]
	known = known[max(0, len(known)-mergeWindow):]
	var before *failure
	if last := len(known) - 1; last >= 0 && known[last].label == s.label { // in a storm, most of it is the same
		s.label, before = known[last].label, known[last].failure
	} else {
		evidence.Own(&s.action, &s.class, &s.resource, &s.user, &s.project)
	}
	i := slices.IndexFunc(known, func(k *step) bool {
		return k.failure.Shape == e.Quote.Shape && k.kind == s.kind && k.request == s.request && k.stack == s.stack &&
			k.action == s.action && k.resource == s.resource && !s.request.IsZero()
	})
	if i < 0 {
		s.failure = newFailure(before, s.log, e)
		st.put(e.Name, &s)
	} else if s.failure = known[i].failure; s.failure.Repeat(s.log, e) {
		*known[i], s.failure.patch = s, ""
	}
	if !e.Target.IsZero() {
		s.failure.targets = evidence.AddLowest(s.failure.targets, e.Target, maxTargets, event.ID.Compare)
	}
}

// steps returns the steps of a name in time order. The caller must not change them.
func (st *store) steps(name string) []*step {
	h, _ := st.find(name)
	if h == nil {
		return nil
	}
	all := st.packed.unpack(make([]step, 0, 32), h) // on the stack, for most
	slices.SortFunc(all, func(a, b step) int { return compareSteps(&a, &b) })
	healthy := append([]step(nil), lastActivities(all)...)
	steps := make([]*step, len(healthy), len(healthy)+len(st.failures[h]))
	for i := range healthy {
		steps[i] = &healthy[i]
	}
	steps = append(steps, st.failures[h]...)
	slices.SortFunc(steps, compareSteps)
	return steps
}

// lastActivities drops each Activity that a later one makes needless, as the reader does within a batch.
func lastActivities(steps []step) []step {
	later, n := map[extract.LatestKey]bool{}, len(steps)
	for _, s := range slices.Backward(steps) {
		if s.kind == event.Activity && !s.stack.IsZero() {
			key := extract.LatestKey{Request: s.request, ID: s.stack, Server: event.IsServer(s.class)}
			if later[key] {
				continue
			}
			later[key] = true
		}
		n--
		steps[n] = s
	}
	return steps[n:]
}

// family returns the shortest name that a stack could be nested under, or else its own.
func (st *store) family(name string) string {
	for parent := range naming.Parents(name) {
		if st.has(parent) {
			return st.family(parent)
		}
	}
	if root, _ := naming.Root(name); root != name {
		return st.family(root)
	}
	return name
}
