package incident

import (
	"encoding/binary"
	"slices"
	"strings"

	"github.com/loglens/loglens/incident/internal/event"
)

// markStore holds the marks of every stack. Nearly all stacks are healthy and are never looked at again,
// so their marks are packed into some twenty bytes each, with logs and words as numbers.
type markStore struct {
	byName map[string]*history
	logs   []*log
	// labels lack their resource, which repeats less than the rest.
	labels       []label
	labelNumbers map[label]int
}

// history is what has been said about one stack name.
type history struct {
	packed   []byte
	troubles *[]mark
	// request and stack are the first IDs seen, which packed leaves out.
	request, stack event.ID
	// last is the time of the last mark, and closed says that it is a Complete.
	last   int64
	closed bool
	// begun is set by any Begin, and unfinished counts them less the Completes.
	begun      bool
	unfinished int32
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

// mergeWindow is how far back a mark looks for its like.
const mergeWindow = 64

func newMarkStore() *markStore {
	return &markStore{byName: map[string]*history{}, labelNumbers: map[label]int{}}
}

// settled reports whether every operation on the stack began and completed, with no trouble on the way.
func (h *history) settled() bool {
	return h.begun && h.closed && h.unfinished == 0 && h.troubles == nil && !h.pasted
}

func (s *markStore) add(l *log, e *event.Event) {
	m := mark{
		at: e.Time, log: l, request: e.Request, stack: e.ID, line: int32(e.Line), pid: int32(e.PID), kind: e.Kind,
		implied: e.Flags.Has(event.Repeats), label: label{e.Action, e.Class, e.Resource, e.User, e.Project},
	}
	if e.Kind == event.Begin || e.Kind == event.Activity || e.Kind == event.Complete {
		s.put(e.Name, &m)
		return
	}
	m.label = s.labels[s.labelNumber(m.label)]
	m.label.resource = strings.Clone(e.Resource)
	if h := s.byName[e.Name]; h != nil && h.troubles != nil && !e.Request.IsZero() {
		// Of like errors the first is kept, with a count and the IDs of all.
		all := *h.troubles
		for i := len(all) - 1; i >= max(0, len(all)-mergeWindow); i-- {
			like := &all[i]
			if like.kind != m.kind || like.request != m.request || like.stack != m.stack || like.trouble.Sort != e.Clue.Sort ||
				like.label.resource != e.Resource || like.label.action != e.Action {
				continue
			}
			if m.trouble = like.trouble; m.trouble.repeat(l, e) {
				*like = m
			}
			m.trouble.addTarget(e.Target)
			return
		}
	}
	m.trouble = &trouble{sighting: newSighting(l, e)}
	m.trouble.addTarget(e.Target)
	s.put(e.Name, &m)
}

// put stores m. Unless it has trouble, nothing of it is kept but copies.
func (s *markStore) put(name string, m *mark) {
	h := s.byName[name]
	if h == nil {
		h = &history{request: m.request, packed: make([]byte, 0, 96)}
		s.byName[strings.Clone(name)] = h
	}
	if h.stack.IsZero() {
		h.stack = m.stack
	}
	if m.trouble != nil {
		if h.troubles == nil {
			h.troubles = new([]mark)
		}
		*h.troubles = append(*h.troubles, *m)
		return
	}
	h.count(m)
	if m.log.number == 0 {
		s.logs = append(s.logs, m.log)
		m.log.number = len(s.logs)
	}
	start := len(h.packed)
	b := binary.LittleEndian.AppendUint64(append(h.packed, byte(m.kind)), uint64(m.at))
	if m.implied {
		b[start] |= packedImplied
	}
	if m.request != h.request {
		b[start] |= packedOwnRequest
		b = append(b, m.request[:]...)
	}
	if m.stack.IsZero() {
		b[start] |= packedNoStack
	} else if m.stack != h.stack {
		b[start] |= packedOwnStack
		b = append(b, m.stack[:]...)
	}
	for _, n := range [...]int{m.log.number, s.labelNumber(m.label), int(m.line), int(m.pid), len(m.label.resource)} {
		b = binary.AppendUvarint(b, uint64(n))
	}
	b = append(b, m.label.resource...)
	h.packed = b
}

// count keeps what settled needs.
func (h *history) count(m *mark) {
	h.pasted = h.pasted || m.log.Paste != ""
	if m.at >= h.last {
		h.last, h.closed = m.at, m.kind == event.Complete || m.at == h.last && h.closed
	}
	switch action := m.label.action; {
	case action != "CREATE" && action != "UPDATE" && action != "DELETE" || m.implied:
	case m.kind == event.Begin:
		h.begun = true
		h.unfinished++
	case m.kind == event.Complete:
		h.unfinished--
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
	h := s.byName[name]
	if h == nil {
		return nil
	}
	var troubles []mark
	if h.troubles != nil {
		troubles = *h.troubles
	}
	marks := append(make([]mark, 0, len(troubles)+len(h.packed)/20), troubles...)
	for b := h.packed; len(b) > 0; {
		bits := b[0]
		m := mark{kind: event.Kind(bits & packedKind), implied: bits&packedImplied != 0, at: int64(binary.LittleEndian.Uint64(b[1:])), request: h.request}
		if b = b[9:]; bits&packedOwnRequest != 0 {
			b = b[copy(m.request[:], b):]
		}
		if bits&packedOwnStack != 0 {
			b = b[copy(m.stack[:], b):]
		} else if bits&packedNoStack == 0 {
			m.stack = h.stack
		}
		var numbers [5]int
		for i := range numbers {
			n, size := binary.Uvarint(b)
			numbers[i], b = int(n), b[size:]
		}
		m.log, m.label, m.line, m.pid = s.logs[numbers[0]-1], s.labels[numbers[1]], int32(numbers[2]), int32(numbers[3])
		m.label.resource, b = string(b[:numbers[4]]), b[numbers[4]:]
		marks = append(marks, m)
	}
	slices.SortFunc(marks, compareMarks)
	return lastActivities(marks)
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
		if stem[dash] == '-' && s.byName[stem[:dash]] != nil {
			return s.family(stem[:dash])
		}
	}
	if root, _ := guessRoot(name); root != name {
		return s.family(root)
	}
	return name
}
