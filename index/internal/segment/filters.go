package segment

import (
	"github.com/loglens/loglens/index/internal/block"
	"github.com/loglens/loglens/index/internal/token"
	"github.com/loglens/loglens/index/internal/wire"
)

// Tokens implements scan.Part. It reads a slice of the filters when a probe first falls in it. A segment whose filters
// are missing or damaged is only slower to search, so that is left for Check to name.
func (r *Reader) Tokens(buf *[]byte) func(block int, probe uint64) bool {
	var loaded [token.Slices][]token.Slice
	var tried [token.Slices]bool
	spare := (*buf)[:0]
	return func(block int, probe uint64) bool {
		i := token.SliceOf(probe)
		if !tried[i] {
			tried[i] = true
			loaded[i], _ = r.filterSlice(i, &spare)
			if cap(spare) > cap(*buf) {
				*buf = make([]byte, 0, 4*cap(spare)) // room for the next segment's
			}
			spare = spare[len(spare):]
		}
		return loaded[i] == nil || loaded[i][block].MayHold(probe)
	}
}

// filterSlice returns slice i of each block's filter, in *buf, or nil if the segment has none.
func (r *Reader) filterSlice(i int, buf *[]byte) ([]token.Slice, error) {
	c, damage := r.Contents()
	if len(c.filters) != token.Slices || damage != nil {
		return nil, damage
	}
	payload, err := r.frame(filtersFrame, c.filters[i], buf)
	if err != nil {
		return nil, err
	}
	p := wire.NewReader(payload)
	slices := make([]token.Slice, len(c.blocks))
	for b := range slices {
		slices[b] = p.Bytes()
	}
	if p.Err() != nil || p.Len() > 0 {
		return nil, r.damaged(wire.ErrCorrupt)
	}
	return slices, nil
}

// Filters returns each block's whole filter, or nil if the segment has none.
func (r *Reader) Filters() ([]token.Bloom, error) {
	blocks, _ := r.Blocks()
	filters := make([]token.Bloom, len(blocks))
	var buf []byte
	for i := range token.Slices {
		slices, err := r.filterSlice(i, &buf)
		if slices == nil {
			return nil, err
		}
		for b, slice := range slices {
			if i == 0 {
				filters[b] = make(token.Bloom, 0, len(slice)*token.Slices)
			}
			filters[b] = append(filters[b], slice...)
		}
	}
	return filters, nil
}

// MakeFilters expands every block and makes its filter anew. A damaged block gets an empty one, and the error says so.
func (r *Reader) MakeFilters() ([]token.Bloom, error) {
	blocks, damage := r.Blocks()
	filters := make([]token.Bloom, len(blocks))
	reader, set := block.NewReader(r.codec), new(token.Set)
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
