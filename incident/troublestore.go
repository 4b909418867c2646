package incident

import "github.com/loglens/loglens/incident/internal/event"

// packedTrouble is a mark that has trouble, as a markStore keeps it.
type packedTrouble struct {
	at, last       int64
	count          int
	sort           uint64
	request, stack event.ID
	// words holds its resource, the texts of its clue and its leads. targets is zero if it has none.
	words, targets address
	// previous is the stack's trouble before this one, or 0.
	previous                     int32
	log, label, line, pid, focus int32
	flags                        event.Flags
	kind                         event.Kind
	grade                        event.Grade
}

// mergeWindow is how far back a trouble looks for its like.
const mergeWindow = 64

// addTrouble stores m with the line that e quotes. Of like errors the first is kept, with a count and the IDs of all.
func (s *markStore) addTrouble(m *mark, e *event.Event) {
	seen := sighting{Clue: *e.Clue, log: m.log, line: e.Line, at: e.Time, last: e.Time, count: 1, flags: e.Flags, leads: e.Leads}
	h := s.enter(e.Name, m)
	t := s.findLike(h, m, seen.Sort)
	if t == nil {
		s.addTarget(s.putTrouble(h, m, &seen), e.Target)
		return
	}
	seen.count, seen.last = t.count+1, max(t.last, e.Time)
	if e.Time <= t.at && compareSightings(&seen, s.unpackTrouble(t).trouble.sighting) < 0 {
		s.packTrouble(t, m, &seen)
	}
	t.count, t.last = seen.count, seen.last
	s.addTarget(t, e.Target)
}

func (s *markStore) findLike(h *history, m *mark, sort uint64) *packedTrouble {
	for n, left := h.trouble, mergeWindow; n != 0 && left > 0 && !m.request.IsZero(); left-- {
		t := s.troubles.row(n)
		if t.sort == sort && t.kind == m.kind && t.request == m.request && t.stack == m.stack && s.labels[t.label].action == m.label.action {
			if words := packedReader(s.words.get(t.words)); words.text() == m.label.resource {
				return t
			}
		}
		n = t.previous
	}
	return nil
}

func (s *markStore) putTrouble(h *history, m *mark, seen *sighting) *packedTrouble {
	h.trouble = s.troubles.add(packedTrouble{previous: h.trouble})
	t := s.troubles.row(h.trouble)
	s.packTrouble(t, m, seen)
	return t
}

// packTrouble sets all of t but its targets and its place among the stack's troubles.
func (s *markStore) packTrouble(t *packedTrouble, m *mark, seen *sighting) {
	b := s.scratch[:0]
	for _, text := range [...]string{m.label.resource, seen.Signature, seen.Summary, seen.Category, seen.Text} {
		b = packText(b, text)
	}
	b = packNumber(b, len(seen.Values))
	for _, value := range seen.Values {
		b = packText(b, value)
	}
	for _, lead := range seen.leads {
		b = append(packText(b, lead.What), lead.ID[:]...)
	}
	s.scratch = b
	*t = packedTrouble{
		at: m.at, last: seen.last, count: seen.count, sort: seen.Sort, request: m.request, stack: m.stack,
		words: s.words.put(b), targets: t.targets, previous: t.previous,
		log: int32(s.logNumber(m.log)), label: int32(s.labelNumber(m.label)), line: m.line, pid: m.pid, focus: int32(seen.Focus),
		flags: seen.flags, kind: m.kind, grade: seen.Grade,
	}
}

func (s *markStore) unpackTrouble(t *packedTrouble) mark {
	both := &struct { // one allocation
		trouble
		seen sighting
	}{seen: sighting{log: s.logs[t.log-1], line: int(t.line), at: t.at, last: t.last, count: t.count, flags: t.flags}}
	seen, words := &both.seen, packedReader(s.words.get(t.words))
	both.sighting, both.targets = seen, s.targets(t, nil)
	m := mark{
		at: t.at, log: seen.log, request: t.request, stack: t.stack, label: s.labels[t.label], trouble: &both.trouble,
		line: t.line, pid: t.pid, kind: t.kind,
	}
	m.label.resource = words.text()
	seen.Clue = event.Clue{Grade: t.grade, Focus: int(t.focus), Sort: t.sort}
	seen.Signature, seen.Summary, seen.Category, seen.Text = words.text(), words.text(), words.text(), words.text()
	seen.Values = make([]string, words.number())
	for i := range seen.Values {
		seen.Values[i] = words.text()
	}
	for words != "" {
		seen.leads = append(seen.leads, event.Lead{What: words.text(), ID: words.id()})
	}
	return m
}

const maxTargets = 8

// targets appends those of t to ids.
func (s *markStore) targets(t *packedTrouble, ids []event.ID) []event.ID {
	if t.targets == 0 {
		return ids
	}
	for packed := packedReader(s.words.get(t.targets)); packed != ""; {
		ids = append(ids, packed.id())
	}
	return ids
}

func (s *markStore) addTarget(t *packedTrouble, id event.ID) {
	if id.IsZero() {
		return
	}
	b := s.scratch[:0]
	for _, id := range addLowest(s.targets(t, make([]event.ID, 0, maxTargets+1)), id, maxTargets, event.ID.Compare) {
		b = append(b, id[:]...)
	}
	if s.scratch = b; t.targets == 0 || s.words.get(t.targets) != string(b) {
		t.targets = s.words.put(b)
	}
}
