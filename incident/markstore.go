package incident

import (
	"cmp"
	"hash/maphash"
	"slices"
	"strings"

	"github.com/loglens/loglens/incident/internal/event"
)

// markStore holds the marks of every stack. Nearly all stacks are healthy and are never looked at again,
// so their marks are packed into some twenty bytes each, with logs and words as numbers.
type markStore struct {
	// byHash leads from the hash of a name, or the next free number after it, to its history.
	byHash    map[uint64]int32
	seed      maphash.Seed
	histories table[history]
	troubles  table[packedTrouble]
	// names and words end up in reports, which should not hold on to steps.
	names, words, steps arena

	logs []*log
	// labels lack their resource, which repeats less than the rest.
	labels       []label
	labelNumbers map[label]int
	scratch      []byte
}

// history is what has been said about one stack name.
type history struct {
	// step is its latest healthy mark and trouble its latest other one, or 0. Each leads to the one before.
	name, step address
	trouble    int32
	// request and stack are the first IDs seen, which its steps leave out.
	request, stack event.ID
	// last is the time of the last mark, and closed says that it is a Complete.
	last   int64
	closed bool
	// These are sums of a hash of the action: over its Begins, its implied Begins and its Completes. Equal sums mean
	// that the marks pair up, in whatever order they came. Requests are left out: a stack often completes under another.
	announced, started, completed uint32
	// pasted is set if it comes from a small input, where a success matters too.
	pasted bool
}

// These bits share a packed mark's first byte with its kind.
const (
	packedImplied = 0x10 << iota
	packedOwnRequest
	packedOwnStack
	packedNoStack
	packedKind = 0x0f
)

func newMarkStore() *markStore {
	return &markStore{byHash: map[uint64]int32{}, seed: maphash.MakeSeed(), labelNumbers: map[label]int{}}
}

// settled reports whether every operation on the stack began and completed, with no trouble on the way.
func (h *history) settled() bool {
	// An operation is announced and then starts, but a log may lack the announcements.
	begun := cmp.Or(h.announced, h.started)
	return begun != 0 && begun == h.completed && h.closed && h.trouble == 0 && !h.pasted
}

// find returns the history of a name, or else nil and the key for it in byHash.
func (s *markStore) find(name string) (*history, uint64) {
	for key := maphash.String(s.seed, name); ; key++ {
		n, taken := s.byHash[key]
		if !taken {
			return nil, key
		}
		if h := s.histories.row(n); s.names.get(h.name) == name {
			return h, key
		}
	}
}

func (s *markStore) has(name string) bool {
	h, _ := s.find(name)
	return h != nil
}

// all yields each name with its history, in the order of their first events.
func (s *markStore) all(yield func(string, *history) bool) {
	for n := range s.histories.count {
		if h := s.histories.row(n + 1); !yield(s.names.get(h.name), h) {
			return
		}
	}
}

// enter returns the history that m belongs in.
func (s *markStore) enter(name string, m *mark) *history {
	h, key := s.find(name)
	if h == nil {
		s.scratch = append(s.scratch[:0], name...)
		n := s.histories.add(history{name: s.names.put(s.scratch), request: m.request})
		s.byHash[key], h = n, s.histories.row(n)
	}
	if h.stack.IsZero() {
		h.stack = m.stack
	}
	return h
}

func (s *markStore) add(l *log, e *event.Event) {
	m := mark{
		at: e.Time, log: l, request: e.Request, stack: e.ID, line: int32(e.Line), pid: int32(e.PID), kind: e.Kind,
		implied: e.Flags.Has(event.Repeats), label: label{e.Action, e.Class, e.Resource, e.User, e.Project},
	}
	if e.Kind == event.Begin || e.Kind == event.Activity || e.Kind == event.Complete {
		s.put(e.Name, &m)
	} else {
		s.addTrouble(&m, e)
	}
}

// put stores a copy of m.
func (s *markStore) put(name string, m *mark) {
	h := s.enter(name, m)
	if m.trouble != nil {
		t := s.putTrouble(h, m, m.trouble.sighting)
		for _, id := range m.trouble.targets {
			s.addTarget(t, id)
		}
		return
	}
	h.count(m, s.seed)
	b := s.scratch[:0]
	b = append(b, byte(m.kind))
	if m.implied {
		b[0] |= packedImplied
	}
	if m.request != h.request {
		b[0] |= packedOwnRequest
		b = append(b, m.request[:]...)
	}
	if m.stack.IsZero() {
		b[0] |= packedNoStack
	} else if m.stack != h.stack {
		b[0] |= packedOwnStack
		b = append(b, m.stack[:]...)
	}
	for _, n := range [...]int{int(h.step), int(m.at), s.logNumber(m.log), s.labelNumber(m.label), int(m.line), int(m.pid)} {
		b = packNumber(b, n)
	}
	b = append(b, m.label.resource...)
	s.scratch, h.step = b, s.steps.put(b)
}

// unpackStep returns the mark at an address, and the address of the one before.
func (s *markStore) unpackStep(h *history, at address) (mark, address) {
	r := packedReader(s.steps.get(at))
	bits := r.take(1)[0]
	m := mark{kind: event.Kind(bits & packedKind), implied: bits&packedImplied != 0, request: h.request}
	if bits&packedOwnRequest != 0 {
		m.request = r.id()
	}
	if bits&packedOwnStack != 0 {
		m.stack = r.id()
	} else if bits&packedNoStack == 0 {
		m.stack = h.stack
	}
	previous := address(r.number())
	m.at, m.log, m.label, m.line, m.pid = int64(r.number()), s.logs[r.number()-1], s.labels[r.number()], int32(r.number()), int32(r.number())
	m.label.resource = strings.Clone(string(r))
	return m, previous
}

func (s *markStore) logNumber(l *log) int {
	if l.number == 0 {
		s.logs = append(s.logs, l)
		l.number = len(s.logs)
	}
	return l.number
}

// count keeps what settled needs.
func (h *history) count(m *mark, seed maphash.Seed) {
	h.pasted = h.pasted || m.log.Paste != ""
	if m.at >= h.last {
		h.last, h.closed = m.at, m.kind == event.Complete || m.at == h.last && h.closed
	}
	if m.kind != event.Begin && m.kind != event.Complete {
		return
	}
	action := m.label.action
	hash := uint32(maphash.String(seed, action)) | 1
	switch {
	case m.kind == event.Begin && m.implied:
		h.started += hash
	case action != "CREATE" && action != "UPDATE" && action != "DELETE":
	case m.kind == event.Begin:
		h.announced += hash
	default:
		h.completed += hash
	}
}

func (s *markStore) labelNumber(l label) int {
	l.resource = ""
	n, known := s.labelNumbers[l]
	if !known {
		l = label{action: strings.Clone(l.action), class: strings.Clone(l.class), user: strings.Clone(l.user), project: strings.Clone(l.project)}
		n, s.labels = len(s.labels), append(s.labels, l)
		s.labelNumbers[l] = n
	}
	return n
}

// marks returns the marks of a name in time order.
func (s *markStore) marks(name string) []mark {
	h, _ := s.find(name)
	if h == nil {
		return nil
	}
	marks := make([]mark, 0, 16)
	for at := h.step; at != 0; {
		var m mark
		m, at = s.unpackStep(h, at)
		marks = append(marks, m)
	}
	for n := h.trouble; n != 0; n = s.troubles.row(n).previous {
		marks = append(marks, s.unpackTrouble(s.troubles.row(n)))
	}
	slices.Reverse(marks) // nearly sorted
	slices.SortFunc(marks, compareMarks)
	return slices.Clone(lastActivities(marks))
}

// lastActivities drops each Activity that a later one makes needless, as the extractor does within a batch.
func lastActivities(marks []mark) []mark {
	type key struct {
		request, stack event.ID
		server         bool
	}
	later, n := map[key]bool{}, len(marks)
	for _, m := range slices.Backward(marks) {
		if k := (key{m.request, m.stack, event.IsServer(m.label.class)}); m.kind == event.Activity && !m.stack.IsZero() {
			if later[k] {
				continue
			}
			later[k] = true
		}
		n--
		marks[n] = m
	}
	return marks[n:]
}

// family returns the shortest name that a stack could be nested under, or else its own.
func (s *markStore) family(name string) string {
	stem, nested := cutShortID(name)
	if !nested {
		return name
	}
	for dash := 1; dash < len(stem); dash++ {
		if stem[dash] == '-' && s.has(stem[:dash]) {
			return s.family(stem[:dash])
		}
	}
	if root, _ := guessRoot(name); root != name {
		return s.family(root)
	}
	return name
}
