package extract

import (
	"strings"

	"github.com/cespare/xxhash/v2"
)

const (
	memoSlots = 1024
	// memoLine is the longest line that is remembered.
	memoLine = 1024
)

// memo remembers what was found for the lines that a log repeats word for word, as it does warnings and tracebacks.
// K is all else that the answer depends on. The zero memo is ready.
type memo[K comparable, V any] struct {
	// hashes holds the hash of each slot's last line. A line is copied only when it comes again.
	hashes  [memoSlots]uint64
	answers [memoSlots]*answer[K, V]
}

type answer[K comparable, V any] struct {
	line  string
	key   K
	value V
}

// get returns find(line). The line that find is given may be a copy, so that its answer can hold parts of it.
func (m *memo[K, V]) get(key K, line string, find func(line string) V) V {
	if len(line) > memoLine {
		return find(line)
	}
	hash := xxhash.Sum64String(line)
	slot := hash % memoSlots
	if a := m.answers[slot]; a != nil && a.line == line && a.key == key {
		return a.value
	}
	if m.hashes[slot] != hash {
		m.hashes[slot] = hash
		return find(line)
	}
	line = strings.Clone(line)
	m.answers[slot] = &answer[K, V]{line, key, find(line)}
	return m.answers[slot].value
}
