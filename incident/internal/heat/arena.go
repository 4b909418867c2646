package heat

import (
	"encoding/binary"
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

// get returns bytes that share the arena's memory.
func (a *arena) get(at address) []byte {
	rest := a.pages[at>>arenaBits-1][at%arenaPage:]
	size, n := binary.Uvarint(rest)
	return rest[n:][:size]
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

// all yields the rows in order.
func (t *table[T]) all(yield func(*T) bool) {
	for n := range t.count {
		if !yield(t.row(n + 1)) {
			return
		}
	}
}
