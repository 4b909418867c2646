package heat

import (
	"slices"

	"github.com/loglens/loglens/incident/internal/event"
	"github.com/loglens/loglens/incident/internal/evidence"
	"github.com/loglens/loglens/internal/varint"
)

// packer keeps healthy steps in some twenty bytes each, with their logs and words as numbers.
type packer struct {
	arena
	logs numbered[*evidence.Log]
	// labels lack their resource, which repeats less than the rest.
	labels  numbered[label]
	scratch []byte
}

// numbered gives each distinct value a small number.
type numbered[T comparable] struct {
	values  []T
	numbers map[T]int
}

func (n *numbered[T]) add(value T) int {
	if n.numbers == nil {
		n.numbers = map[T]int{}
	}
	n.numbers[value], n.values = len(n.values), append(n.values, value)
	return len(n.values) - 1
}

// These bits are a packed step's first byte.
const (
	packedImplied = 1 << iota
	packedOwnRequest
	packedOwnStack
	packedNoStack
)

// pack makes s the latest step of h.
func (p *packer) pack(h *history, s *step) {
	b := p.scratch[:0]
	b = append(b, 0, byte(s.kind))
	if s.implied {
		b[0] |= packedImplied
	}
	if s.request != h.request {
		b[0] |= packedOwnRequest
		b = append(b, s.request[:]...)
	}
	if s.stack.IsZero() {
		b[0] |= packedNoStack
	} else if s.stack != h.stack {
		b[0] |= packedOwnStack
		b = append(b, s.stack[:]...)
	}
	log, label := p.logNumber(s.log), p.labelNumber(s.label)
	for _, n := range [...]int{int(h.step), int(s.at), log, label, int(s.number), int(s.pid)} {
		b = varint.AppendInt(b, n)
	}
	b = append(b, s.resource...)
	p.scratch, h.step = b, p.put(b)
}

func (p *packer) logNumber(log *evidence.Log) int {
	if n, known := p.logs.numbers[log]; known {
		return n
	}
	return p.logs.add(log)
}

func (p *packer) labelNumber(l label) int {
	l.resource = ""
	if n, known := p.labels.numbers[l]; known {
		return n
	}
	evidence.Own(&l.action, &l.class, &l.user, &l.project)
	return p.labels.add(l)
}

// unpack appends the packed steps of h to steps, in the order in which they came.
func (p *packer) unpack(steps []step, h *history) []step {
	for at := h.step; at != 0; {
		r := varint.NewReader(p.get(at))
		bits := r.Take(1)[0]
		s := step{kind: event.Kind(r.Take(1)[0]), implied: bits&packedImplied != 0, request: h.request}
		if bits&packedOwnRequest != 0 {
			s.request = event.ID(r.Take(len(s.request)))
		}
		if bits&packedOwnStack != 0 {
			s.stack = event.ID(r.Take(len(s.stack)))
		} else if bits&packedNoStack == 0 {
			s.stack = h.stack
		}
		at, s.at = address(r.Uint()), int64(r.Uint())
		s.log, s.label = p.logs.values[r.Uint()], p.labels.values[r.Uint()]
		s.number, s.pid, s.resource = int32(r.Uint()), int32(r.Uint()), string(r.Take(r.Len()))
		steps = append(steps, s)
	}
	slices.Reverse(steps)
	return steps
}
