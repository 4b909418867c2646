package segment

import (
	"sync"

	"github.com/loglens/loglens/index/internal/block"
	"github.com/loglens/loglens/index/internal/token"
	"github.com/loglens/loglens/internal/varint"
)

// Tokens implements scan.Part. It reads a slice of the filters when a probe first falls in it. A segment whose filters
// are missing or damaged is only slower to search, so that is left for Check to name.
func (r *Reader) Tokens() (mayHold func(block int, probe uint64) bool, blocks int) {
	if r.Info.Directory == 0 {
		return nil, 0
	}
	payload, err := r.frame(directoryFrame, extent{r.Info.Directory, r.Info.Size - r.Info.Directory}, new([]byte))
	head := varint.NewReader(payload)
	places, blocks := readHead(&head)
	if err != nil || head.Err() != nil || len(places) != token.Slices {
		return nil, 0
	}
	var loaded [token.Slices]func() ([]token.Slice, error)
	for i, at := range places {
		loaded[i] = sync.OnceValues(func() ([]token.Slice, error) { return r.filterSlice(at, blocks) })
	}
	return func(block int, probe uint64) bool {
		slice, _ := loaded[token.SliceOf(probe)]()
		return block >= len(slice) || slice[block].MayHold(probe)
	}, blocks
}

// filterSlice returns one slice of each block's filter.
func (r *Reader) filterSlice(at extent, blocks int) (dst []token.Slice, err error) {
	payload, err := r.frame(filtersFrame, at, new([]byte))
	if err != nil {
		return nil, err
	}
	p := varint.NewReader(payload)
	for range blocks {
		dst = append(dst, p.Bytes())
	}
	if p.Err() != nil || p.Len() > 0 {
		return nil, r.damaged(varint.ErrCorrupt)
	}
	return dst, nil
}

// Filters returns each block's whole filter, or nil if the segment has none.
func (r *Reader) Filters() ([]token.Bloom, error) {
	c, damage := r.Contents()
	if len(c.filters) != token.Slices || damage != nil {
		return nil, damage
	}
	filters := make([]token.Bloom, len(c.blocks))
	for _, at := range c.filters {
		slices, err := r.filterSlice(at, len(filters))
		if err != nil {
			return nil, err
		}
		for b, slice := range slices {
			filters[b] = append(filters[b], slice...)
		}
	}
	return filters, nil
}

// MakeFilters expands every block and makes its filter anew. A damaged block gets an empty one, and the error says so.
func (r *Reader) MakeFilters() ([]token.Bloom, error) {
	blocks, damage := r.Blocks()
	filters := make([]token.Bloom, len(blocks))
	reader, set := block.NewReader(), new(token.Set)
	var buf []byte
	for i := range blocks {
		if err := r.OpenBlock(i, reader, &buf); err != nil {
			damage = err
		} else if filters[i], err = reader.Tokens(set); err != nil {
			damage = r.damaged(err)
		}
	}
	return filters, damage
}
