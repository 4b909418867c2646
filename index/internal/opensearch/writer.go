package opensearch

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/loglens/loglens/index/internal/backend"
	"github.com/loglens/loglens/internal/read/osclient"
)

// transaction is what a writer knows of the journal, and what it will commit next. The zero value knows nothing.
type transaction struct {
	// head is the last entry that logs takes account of.
	head mark
	// logs is by digest of the name.
	logs map[string]*logState
	// drops has the log and generation of each position to forget.
	drops [][2]string

	batches    []string
	unsent     []osclient.Item
	unsentSize int
	floor      int64
}

// logState is one log that this writer reads.
type logState struct {
	positions []backend.Position
	// changed is set if the next commit has new positions for the log, and moved if another writer has committed some.
	changed, moved bool
}

// write runs fn on the transaction, and drops all that is not committed if it fails. Whether a commit whose answer was
// lost took place then shows in the journal.
func (s *Store) write(fn func(*transaction) error) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	err := fn(&s.tx)
	if err != nil {
		s.tx = transaction{}
	}
	return err
}

// Append implements backend.Backend. It sends documents once they fill a request; none is seen before the commit.
func (s *Store) Append(ctx context.Context, b *backend.Batch) error {
	return s.write(func(tx *transaction) error {
		if at := b.Position; at.Log != "" {
			log, err := s.log(ctx, tx, at.Log)
			if err != nil {
				return err
			}
			log.positions, log.changed = append(backend.Without(log.positions, at.Generation), at), true
		}
		if len(b.Blocks)+len(b.Events) == 0 {
			return nil
		}
		id, items, err := s.encodeBatch(b)
		if err != nil {
			return err
		}
		tx.batches, tx.unsent = append(tx.batches, id), append(tx.unsent, items...)
		for _, item := range items {
			tx.unsentSize += len(item)
		}
		if tx.unsentSize < osclient.MaxBulk*3/4 {
			return nil
		}
		return s.send(ctx, tx)
	})
}

func (s *Store) send(ctx context.Context, tx *transaction) error {
	items := tx.unsent
	tx.unsent, tx.unsentSize = nil, 0
	return s.client.Bulk(ctx, items)
}

// Commit implements backend.Backend. It fails if another writer has meanwhile stored a part of one of the same logs.
func (s *Store) Commit(ctx context.Context) error {
	return s.write(func(tx *transaction) error { return s.commit(ctx, tx) })
}

func (s *Store) commit(ctx context.Context, tx *transaction) error {
	e, err := s.nextEntry(ctx, tx)
	if err != nil || len(e.Batches)+len(e.Logs) == 0 && tx.floor == 0 {
		return err
	}
	if err := s.send(ctx, tx); err != nil {
		return err
	}
	for {
		if err := s.catchUp(ctx, tx); err != nil {
			return err
		}
		for _, log := range tx.logs {
			if log.changed && log.moved {
				return fmt.Errorf("another process has written the same log to %s meanwhile; "+
					"if it is on another machine, give each its own --writer", s.Location())
			}
		}
		e.mark = tx.head
		e.Number, e.Floor = e.Number+1, max(e.Floor, tx.floor)
		won, err := s.appendEntry(ctx, e)
		if err == nil && won {
			break
		}
		if err == nil {
			err = s.refreshJournal(ctx)
		}
		if err != nil {
			return err
		}
	}
	for _, log := range tx.logs {
		log.changed = false
	}
	*tx = transaction{head: e.mark, logs: tx.logs}
	return nil
}

// nextEntry returns the entry that commits the transaction, without its number.
func (s *Store) nextEntry(ctx context.Context, tx *transaction) (*entry, error) {
	if err := s.applyDrops(ctx, tx); err != nil {
		return nil, err
	}
	e, positions := &entry{Batches: tx.batches}, map[string][]backend.Position{}
	if len(tx.batches) > 0 {
		e.LastDay = dayOf(slices.Max(tx.batches))
	}
	for key, log := range tx.logs {
		if log.changed {
			e.Logs, positions[key] = append(e.Logs, key), log.positions
		}
	}
	data, err := json.Marshal(positions)
	e.Positions = pack(data)
	return e, err
}

// catchUp moves the transaction to the journal's end, and notes the logs that others have written to.
func (s *Store) catchUp(ctx context.Context, tx *transaction) error {
	head, err := s.head(ctx)
	switch {
	case err != nil:
		return err
	case tx.head.Number == 0:
		tx.head = head
		return nil
	case head.Store != tx.head.Store:
		return s.replaced()
	case head.Number <= tx.head.Number:
		return nil
	}
	err = s.walk(ctx, tx.head.Number, head, "logs", func(page []entry) error {
		for _, e := range page {
			for _, key := range e.Logs {
				if log := tx.logs[key]; log != nil {
					log.moved = true
				}
			}
		}
		return nil
	})
	tx.head = head
	return err
}

func (s *Store) replaced() error {
	return fmt.Errorf("the store %s was deleted and made anew: start again", s.Location())
}
