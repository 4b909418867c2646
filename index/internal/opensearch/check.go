package opensearch

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/loglens/loglens/index/internal/block"
	"github.com/loglens/loglens/internal/read/osclient"
	"github.com/loglens/loglens/parser"
)

// Check implements backend.Backend.
func (s *Store) Check(ctx context.Context) (problems []string, err error) {
	damaged, err := s.survey(ctx, false)
	for _, id := range damaged {
		problems = append(problems, fmt.Sprintf("document %s of %s is damaged", id, s.batchIndex(id)))
	}
	return problems, err
}

// Rebuild implements backend.Backend. It indexes every sound block again, and deletes the damaged documents.
func (s *Store) Rebuild(ctx context.Context) (losses []string, err error) {
	damaged, err := s.survey(ctx, true)
	if err != nil {
		return nil, err
	}
	for ids := range slices.Chunk(damaged, s.pageSize) {
		if err := s.deleteAll(ctx, s.dayIndex("*"), object{"ids": object{"values": ids}}); err != nil {
			return losses, err
		}
		for _, id := range ids {
			losses = append(losses, fmt.Sprintf("document %s of %s was damaged, and is dropped", id, s.batchIndex(id)))
		}
	}
	return losses, nil
}

// survey reads every committed block with its events, and returns the IDs of the damaged documents.
func (s *Store) survey(ctx context.Context, reindex bool) ([]string, error) {
	head, err := s.head(ctx)
	if err != nil {
		return nil, err
	}
	damaged, reader := map[string]bool{}, block.NewReader()
	v := &view{Store: s, head: head, onDamage: func(id string) { damaged[id] = true }}
	err = v.eachRun(ctx, func(batches []string, blocks map[string][]*stored) error {
		var items []osclient.Item
		for _, batch := range batches {
			for _, b := range blocks[batch] {
				if v.expand(reader, b, func(int, *parser.Record) {}) && reindex {
					item, err := s.encodeAnew(reader, b)
					if err != nil {
						return err
					}
					items = append(items, item)
				}
			}
		}
		if err := s.client.Bulk(ctx, items); err != nil {
			return err
		}
		return v.events(ctx, batches, func(int, []byte) error { return nil })
	})
	return slices.Sorted(maps.Keys(damaged)), err
}

// encodeAnew encodes the block that a reader has open, and redacts it again if it is stale.
func (s *Store) encodeAnew(reader *block.Reader, b *stored) (osclient.Item, error) {
	if block.Stale(b.body) {
		safe, err := block.Remask(reader, b.Stream)
		if err != nil {
			return nil, err
		}
		b = &stored{safe.Meta, b.id, b.start, safe.Body}
	}
	return s.encodeBlock(reader, b)
}
