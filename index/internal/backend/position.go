package backend

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/cespare/xxhash/v2"
)

// Stream returns the block.Meta.Stream of the position's generation.
func (p *Position) Stream() uint64 { return xxhash.Sum64String(p.Log + "\x00" + p.Generation) }

// Without returns a copy of one log's positions that lacks a generation.
func Without(positions []Position, generation string) []Position {
	return slices.DeleteFunc(slices.Clone(positions), func(p Position) bool { return p.Generation == generation })
}

// FormatSequence returns the cursor of a backend that numbers its events from 1.
func FormatSequence(n uint64) string {
	if n == 0 {
		return ""
	}
	return strconv.FormatUint(n, 10)
}

// ParseSequence reads what FormatSequence returned.
func ParseSequence(cursor string) (uint64, error) {
	if cursor == "" {
		return 0, nil
	}
	n, err := strconv.ParseUint(cursor, 10, 64)
	if err != nil {
		return 0, fmt.Errorf("%q is not a cursor of this store", cursor)
	}
	return n, nil
}
