package segment

import (
	"github.com/loglens/loglens/index/internal/block"
	"github.com/loglens/loglens/index/internal/scan"
	"github.com/loglens/loglens/index/internal/token"
	"github.com/loglens/loglens/internal/varint"
)

// Tokens implements scan.Part. It reads a slice of the filters when a probe first falls in it. A segment whose filters
// are missing or damaged is only slower to search, so that is left for Check to name.
func (r *Reader) Tokens(scratch *scan.Scratch) (mayHold func(block int, probe uint64) bool, blocks int) {
	if r.Info.Directory == 0 {
		return nil, 0
	}
	payload, err := r.frame(directoryFrame, extent{r.Info.Directory, r.Info.Size - r.Info.Directory}, &scratch.Bytes)
	head := varint.NewReader(payload)
	places, blocks := readHead(&head)
	if err != nil || head.Err() != nil || len(places) != token.Slices {
		return nil, 0
	}
	var tried, loaded [token.Slices]bool
	return func(block int, probe uint64) bool {
		i := token.SliceOf(probe)
		room := &scratch.Filters[i]
		if !tried[i] {
			var err error
			room.Slices, err = r.filterSlice(room.Slices[:0], places[i], blocks, &room.Bytes)
			tried[i], loaded[i] = true, err == nil
		}
		return !loaded[i] || block >= blocks || room.Slices[block].MayHold(probe)
	}, blocks
}

// filterSlice appends one slice of each block's filter to dst. They are in *buf.
func (r *Reader) filterSlice(dst []token.Slice, at extent, blocks int, buf *[]byte) ([]token.Slice, error) {
	payload, err := r.frame(filtersFrame, at, buf)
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
	var buf []byte
	for i, at := range c.filters {
		slices, err := r.filterSlice(nil, at, len(filters), &buf)
		if err != nil {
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
