package incident

import (
	"encoding/binary"
	"unsafe"
)

// The tables of stacks hold most of a correlator's memory. They are built from the two types here and have no
// pointers, so that the garbage collector need not look into them however long the logs are.

const (
	arenaBits = 16
	arenaPage = 1 << arenaBits
	tablePage = 256
)

// arena keeps byte strings that never change.
type arena struct{ pages [][]byte }

// address is where a string stands in an arena. None is zero.
type address uint64

func (a *arena) put(b []byte) address {
	size, last := binary.MaxVarintLen64+len(b), len(a.pages)-1
	if last < 0 || len(a.pages[last])+size > arenaPage {
		a.pages, last = append(a.pages, make([]byte, 0, max(size, arenaPage))), last+1
	}
	page := a.pages[last]
	a.pages[last] = append(binary.AppendUvarint(page, uint64(len(b))), b...)
	return address(len(a.pages)<<arenaBits | len(page))
}

// get returns a string that shares the arena's memory.
func (a *arena) get(at address) string {
	page := a.pages[at>>arenaBits-1][at%arenaPage:]
	r := packedReader(unsafe.String(unsafe.SliceData(page), len(page)))
	return r.text()
}

// table is a list that grows without moving its rows. They are numbered from 1.
type table[T any] struct {
	pages []*[tablePage]T
	count int32
}

func (t *table[T]) add(row T) int32 {
	if t.count%tablePage == 0 {
		t.pages = append(t.pages, new([tablePage]T))
	}
	t.count++
	*t.row(t.count) = row
	return t.count
}

func (t *table[T]) row(n int32) *T { return &t.pages[(n-1)/tablePage][(n-1)%tablePage] }

func packNumber(b []byte, n int) []byte { return binary.AppendUvarint(b, uint64(n)) }

func packText(b []byte, s string) []byte { return append(packNumber(b, len(s)), s...) }

// packedReader takes apart what this process has packed, and so checks nothing.
type packedReader string

func (r *packedReader) take(n int) string {
	s := (*r)[:n]
	*r = (*r)[n:]
	return string(s)
}

func (r *packedReader) number() int {
	n := 0
	for shift := 0; ; shift += 7 {
		c := r.take(1)[0]
		if n |= int(c&0x7f) << shift; c < 0x80 {
			return n
		}
	}
}

func (r *packedReader) text() string { return r.take(r.number()) }

func (r *packedReader) id() (id [16]byte) {
	copy(id[:], r.take(len(id)))
	return id
}
