package index

import (
	"bytes"
	"context"
	"errors"
	"sync"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/index/internal/backend"
	"github.com/loglens/loglens/index/internal/block"
	"github.com/loglens/loglens/parser"
)

// Position says how far one generation of one log has been read.
type Position struct {
	// Log is the host, directory and name without the rotation suffix. A position with no Log is not kept.
	// Generation is the caller's ID for one generation of it.
	Log, Generation string
	// Start and Offset delimit the batch's bytes.
	Start, Offset int64
	// State is the caller's own.
	State []byte
}

// Cursor marks a place in the store's events. The empty one is their start.
type Cursor string

// Batch is one chunk of one log on its way into a store. One goroutine fills it; several batches may be filled at once.
type Batch struct {
	builder *block.Builder
	sealed  *backend.Batch
}

// builders keeps their buffers from one batch to the next.
var builders = sync.Pool{New: func() any { return block.NewBuilder() }}

// NewBatch returns an empty batch.
func (s *Store) NewBatch() *Batch { return new(Batch) }

// Add copies the log's next record. It must not be called after Seal.
func (b *Batch) Add(r *parser.Record) {
	if b.builder == nil {
		b.builder = builders.Get().(*block.Builder)
	}
	b.builder.Add(r)
}

// Seal compresses and indexes the records. The events must not change afterwards. A batch may have no records.
// Sealing a batch again replaces its events and position, at no cost.
func (b *Batch) Seal(events incident.Events, position Position) {
	if b.sealed == nil {
		b.sealed = new(backend.Batch)
	}
	position.State = bytes.Clone(position.State)
	b.sealed.Events, b.sealed.Position = events, backend.Position(position)
	stream := b.sealed.Position.Stream()
	if b.builder != nil {
		b.sealed.Blocks = b.builder.Finish(stream)
		builders.Put(b.builder)
		b.builder = nil
	}
	for _, one := range b.sealed.Blocks {
		one.Stream = stream
		if position.Log == "" {
			one.Stream = (&backend.Position{Log: one.File, Generation: position.Generation}).Stream()
		}
	}
}

// Append adds a sealed batch to the next commit. The batches of one log must come in order.
//
// If Append or Commit fails, as on a full disk, all that is not committed is dropped and the Store stays usable: ask
// Positions where to go on from.
func (s *Store) Append(ctx context.Context, b *Batch) error {
	if err := s.mayWrite(ctx); err != nil {
		return err
	}
	if b.sealed == nil {
		return errors.New("a batch must be sealed before it is appended")
	}
	return s.backend.Append(ctx, b.sealed)
}

// Commit makes the records, events and positions appended so far durable and visible, together.
func (s *Store) Commit(ctx context.Context) error {
	if err := s.mayWrite(ctx); err != nil {
		return err
	}
	return s.backend.Commit(ctx)
}

// Positions returns the latest position of each generation of a log, the last appended last.
// It includes those that this Store has appended and not yet committed.
func (s *Store) Positions(ctx context.Context, log string) ([]Position, error) {
	stored, err := s.backend.Positions(ctx, log)
	var positions []Position
	for _, p := range stored {
		p.State = bytes.Clone(p.State)
		positions = append(positions, Position(p))
	}
	return positions, err
}

// DropPosition forgets a generation with the next commit. Its records stay.
func (s *Store) DropPosition(log, generation string) {
	if s.writable {
		s.backend.DropPosition(log, generation)
	}
}

// Events calls fn with the events of each batch committed after a cursor, and returns the cursor to go on from.
// fn may keep them. Events that Replay put in the place of others count as new, except on OpenSearch.
func (s *Store) Events(ctx context.Context, after Cursor, fn func(incident.Events) error) (Cursor, error) {
	cursor, err := s.backend.Events(ctx, string(after), func(events []byte) error { return fn(events) })
	return Cursor(cursor), err
}

// Replay calls fn with every stored record as the parser gave it, and endOfBatch after each run of consecutive records
// of one log. The runs need not be the batches that were appended. A writable store first commits, and keeps what
// endOfBatch returns in place of its events. Neither function may change the store.
func (s *Store) Replay(ctx context.Context, fn func(*parser.Record), endOfBatch func() incident.Events) error {
	return s.backend.Replay(ctx, s.writable, fn, func() []byte { return endOfBatch() })
}
