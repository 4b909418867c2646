package segment

import (
	"bytes"
	"cmp"
	"errors"
	"slices"

	"github.com/loglens/loglens/index/internal/token"
)

// Check reads and expands the whole segment. It returns the damage to its records and events, which is a loss, and
// that to its directory and filters, which a rewrite mends.
func (r *Reader) Check() (data, index error) {
	fresh, data := r.MakeFilters()
	data = cmp.Or(data, r.Events(0, func(Events) error { return nil }))
	if r.Info.Directory == 0 {
		return data, nil
	}
	if _, err := r.directory(); err != nil {
		return data, err
	}
	stored, index := r.Filters()
	same := func(a, b token.Bloom) bool { return bytes.Equal(a, b) }
	if data == nil && index == nil && !slices.EqualFunc(stored, fresh, same) {
		index = r.damaged(errors.New("a token filter does not match its block"))
	}
	return data, index
}
