package opensearch

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/loglens/loglens/index/internal/block"
	"github.com/loglens/loglens/internal/read/osclient"
	"github.com/loglens/loglens/parser"
)

// Events implements backend.Backend. A cursor is the store's name, a commit's number, and how many of its batches are
// still to come, so that a read that fails in the middle of a commit goes on without doubling any.
func (s *Store) Events(ctx context.Context, after string, fn func([]byte) error) (cursor string, err error) {
	cursor = after
	err = s.read(ctx, func(v *view) error {
		number, left, err := v.parseCursor(after)
		if err != nil {
			return err
		}
		return s.walk(ctx, number-int64(min(left, 1)), v.head, "batches", func(page []entry) error {
			var batches, cursors []string
			for _, e := range page {
				if e.Number == number {
					e.Batches = e.Batches[max(len(e.Batches)-left, 0):]
				}
				for i, batch := range e.Batches {
					batches, cursors = append(batches, batch), append(cursors, v.cursor(e.Number, len(e.Batches)-i-1))
				}
			}
			err := v.events(ctx, batches, func(i int, events []byte) error {
				if len(events) > 0 {
					if err := fn(events); err != nil {
						return err
					}
				}
				cursor = cursors[i]
				return nil
			})
			if err == nil && len(page) > 0 {
				cursor = v.cursor(page[len(page)-1].Number, 0)
			}
			return err
		})
	})
	return cursor, err
}

func (v *view) cursor(number int64, left int) string {
	return fmt.Sprintf("%s.%d.%d", v.head.Store, number, left)
}

func (v *view) parseCursor(cursor string) (number int64, left int, err error) {
	if cursor == "" {
		return 0, 0, nil
	}
	if parts := strings.Split(cursor, "."); len(parts) == 3 {
		number, numberErr := strconv.ParseUint(parts[1], 10, 63)
		left, leftErr := strconv.ParseUint(parts[2], 10, 31)
		if parts[0] != v.head.Store {
			return 0, 0, v.replaced()
		} else if numberErr == nil && leftErr == nil {
			return int64(number), int(left), nil
		}
	}
	return 0, 0, fmt.Errorf("%q is not a cursor of this store", cursor)
}

// events calls fn for each batch. One that is trimmed or damaged has no events.
func (v *view) events(ctx context.Context, batches []string, fn func(i int, events []byte) error) error {
	for done := 0; done < len(batches); {
		var refs []osclient.Ref
		for _, batch := range batches[done:min(done+groupBlocks, len(batches))] {
			refs = append(refs, osclient.Ref{Index: v.batchIndex(batch), ID: batch})
		}
		documents, err := osclient.Get[eventsDocument](ctx, v.client, refs)
		if err != nil {
			return err
		}
		for _, document := range documents {
			var events []byte
			if document != nil {
				if events, err = unpack(document.Events); err != nil {
					v.note(batches[done], err)
				}
			}
			if err := fn(done, events); err != nil {
				return err
			}
			done++
		}
	}
	return nil
}

// Replay implements backend.Backend. A run is a batch, and its new events are written over the old where they stand in
// the journal: were they new, other writers, who are past them, would count them twice.
func (s *Store) Replay(ctx context.Context, replace bool, fn func(*parser.Record), end func() []byte) error {
	if replace {
		if err := s.Commit(ctx); err != nil {
			return err
		}
	}
	return s.read(ctx, func(v *view) error {
		reader := block.NewReader()
		return v.eachRun(ctx, func(batches []string, blocks map[string][]*stored) error {
			fresh := make([][]byte, len(batches))
			for i, batch := range batches {
				for _, b := range blocks[batch] {
					v.expand(reader, b, func(_ int, r *parser.Record) { fn(r) })
				}
				fresh[i] = end()
			}
			if !replace {
				return nil
			}
			var items []osclient.Item
			// A view of its own, since damaged events are mended here.
			if err := (&view{Store: s}).events(ctx, batches, func(i int, old []byte) error {
				if len(old) > 0 && bytes.Equal(old, fresh[i]) {
					return nil
				}
				item, err := s.encodeEvents(batches[i], fresh[i])
				items = append(items, item)
				return err
			}); err != nil {
				return err
			}
			return s.client.Bulk(ctx, items)
		})
	})
}

// eachRun calls fn with a few batches at a time, in the order of the journal, and their blocks, fetched.
// It leaves out the batches that have no blocks.
func (v *view) eachRun(ctx context.Context, fn func(batches []string, blocks map[string][]*stored) error) error {
	return v.walk(ctx, 0, v.head, "batches", func(page []entry) error {
		var all []string
		for _, e := range page {
			all = append(all, e.Batches...)
		}
		for batches := range slices.Chunk(all, groupBlocks) {
			blocks := map[string][]*stored{}
			p := &pager{view: v, query: osclient.Terms("batch", batches), field: "start", size: v.pageSize}
			if err := p.each(ctx, func(page []*stored) error {
				for _, b := range page {
					blocks[batchOf(b.id)] = append(blocks[batchOf(b.id)], b)
				}
				return v.fetch(ctx, page)
			}); err != nil {
				return err
			}
			batches = slices.DeleteFunc(batches, func(batch string) bool { return blocks[batch] == nil })
			if err := fn(batches, blocks); err != nil {
				return err
			}
		}
		return nil
	})
}
