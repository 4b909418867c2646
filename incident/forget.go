package incident

import (
	"maps"
	"slices"
	"time"

	"github.com/loglens/loglens/incident/internal/event"
)

// Forget drops the operations and errors whose last event is older than before, so that memory stays flat while logs grow.
// An operation goes whole or not at all.
func (c *Correlator) Forget(before time.Time) {
	limit := before.UnixNano()
	old := func(at int64) bool { return at != 0 && at < limit }
	needed := c.forgetStacks(old)
	c.requests = without(c.requests, func(id event.ID, r apiRequest) bool { return r.at < limit && !needed[id] })
	c.calls = without(c.calls, func(name string, all []*nodeCalls) bool {
		return !c.stacks.has(name) && !slices.ContainsFunc(all, func(n *nodeCalls) bool { return max(n.lastPoll, n.signal) >= limit })
	})
	c.objects = without(c.objects, func(_ objectKey, o *object) bool { return old(o.last) })
	for _, o := range c.objects {
		o.faults = slices.DeleteFunc(o.faults, func(l *objectLine) bool { return old(l.last) && o.over(l) })
	}
	c.kinds = without(c.kinds, func(_ kindKey, k *noteKind) bool {
		k.notes = without(k.notes, func(_ noteKey, n *note) bool { return old(n.last) })
		return old(k.last)
	})
	c.forgetNodes(old)
	for _, p := range c.places {
		p.starts = slices.DeleteFunc(p.starts, func(s *sighting) bool { return old(s.at) })
		maps.DeleteFunc(p.workers, func(_ int, last int64) bool { return old(last) })
		if old(p.first) && p.last >= limit {
			p.first = limit
		}
	}
	c.logs = without(c.logs, func(_ event.Source, l *log) bool { return old(l.place.last) })
	c.places = without(c.places, func(_ placeKey, p *place) bool { return old(p.last) })
}

// forgetStacks returns the request IDs of the operations that it keeps.
func (c *Correlator) forgetStacks(old func(int64) bool) map[event.ID]bool {
	var names []string
	for name := range c.stacks.all {
		names = append(names, name)
	}
	f := c.forest(names)
	for _, l := range c.stacks.logs {
		l.number = 0
	}
	c.stacks = newMarkStore()
	requests := map[event.ID]bool{}
	for root := range f.roots {
		var last int64
		root.walk(0, func(r *run, _ int) { last = max(last, r.last) })
		if old(last) {
			continue
		}
		root.walk(0, func(r *run, _ int) {
			for _, m := range r.marks {
				c.stacks.put(r.name, m)
				requests[m.request] = true
			}
		})
	}
	return requests
}

// forgetNodes drops the journals that have gone quiet or whose stack is forgotten, and the script logs of forgotten stacks.
func (c *Correlator) forgetNodes(old func(int64) bool) {
	c.nodeLogs = without(c.nodeLogs, func(_ nodeLogKey, n *nodeLog) bool {
		if n.script {
			return !c.stacks.has(n.stack())
		}
		return !slices.ContainsFunc(n.lines(), func(l *nodeLine) bool { return !old(l.at) })
	})
}

// without returns a new map that lacks the entries to drop: deleting from the old one would never shrink it.
func without[K comparable, V any](m map[K]V, drop func(K, V) bool) map[K]V {
	kept := map[K]V{}
	for key, value := range m {
		if !drop(key, value) {
			kept[key] = value
		}
	}
	return kept
}
