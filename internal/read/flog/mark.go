package flog

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"sort"
)

// Marks says which documents have been read. Its names and values are the package's own.
type Marks map[string][]byte

// mark is the documents of one shard that have been read, as spans of the numbers that the shard gives them on arrival.
// Unlike a time, that is not misled by a host whose clock is behind or whose Fluentd delivers late.
type mark struct {
	// name is the index, the shard and, once a document has been read, its ID.
	name string
	// spans are inclusive, in order, and do not touch.
	spans [][2]int64
}

func loadMark(name string, state []byte) (*mark, error) {
	m := &mark{name: name}
	if err := json.Unmarshal(state, &m.spans); err != nil {
		return nil, fmt.Errorf("the store's read position for %s is damaged: %w", name, err)
	}
	return m, nil
}

func (m *mark) state() []byte {
	data, _ := json.Marshal(m.spans) // numbers always encode
	return data
}

// find returns the index of the first span that ends at n or later.
func (m *mark) find(n int64) int {
	return sort.Search(len(m.spans), func(i int) bool { return m.spans[i][1] >= n })
}

func (m *mark) has(n int64) bool {
	i := m.find(n)
	return i < len(m.spans) && m.spans[i][0] <= n
}

// add enters a document that the mark lacks.
func (m *mark) add(n int64, id string) {
	if len(m.spans) == 0 {
		m.name += id
	}
	from, to, span := m.find(n), m.find(n), [2]int64{n, n}
	if from > 0 && m.spans[from-1][1] == n-1 {
		from--
		span[0] = m.spans[from][0]
	}
	if to < len(m.spans) && m.spans[to][0] == n+1 {
		span[1] = m.spans[to][1]
		to++
	}
	m.spans = slices.Replace(m.spans, from, to, span)
}

// longest returns up to n spans, for the server to leave out.
func (m *mark) longest(n int) [][2]int64 {
	spans := slices.Clone(m.spans)
	slices.SortFunc(spans, func(a, b [2]int64) int { return cmp.Compare(b[1]-b[0], a[1]-a[0]) })
	return spans[:min(n, len(spans))]
}
