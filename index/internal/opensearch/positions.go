package opensearch

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/loglens/loglens/index/internal/backend"
	"github.com/loglens/loglens/internal/read/osclient"
)

// Positions implements backend.Backend.
func (s *Store) Positions(ctx context.Context, name string) (positions []backend.Position, err error) {
	err = s.write(func(tx *transaction) error {
		if log := tx.logs[digest(name)]; log != nil && log.moved && !log.changed {
			delete(tx.logs, digest(name))
		}
		log, err := s.log(ctx, tx, name)
		if err != nil {
			return err
		}
		positions = slices.Clone(log.positions)
		for i := range positions {
			positions[i].Log = name // JSON mends a name that is not UTF-8
		}
		return nil
	})
	return positions, err
}

// DropPosition implements backend.Backend.
func (s *Store) DropPosition(log, generation string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.tx.drops = append(s.tx.drops, [2]string{log, generation})
}

func (s *Store) applyDrops(ctx context.Context, tx *transaction) error {
	drops := tx.drops
	tx.drops = nil
	for _, drop := range drops {
		log, err := s.log(ctx, tx, drop[0])
		if err != nil {
			return err
		}
		log.positions, log.changed = backend.Without(log.positions, drop[1]), true
	}
	return nil
}

// log returns the state of a log. One that is new to the transaction has the positions of the last entry that names it.
func (s *Store) log(ctx context.Context, tx *transaction, name string) (*logState, error) {
	if err := s.applyDrops(ctx, tx); err != nil {
		return nil, err
	}
	key := digest(name)
	if log := tx.logs[key]; log != nil {
		return log, nil
	}
	// With the head up to date, Trim cannot have removed the last entry before it in favour of a later one.
	if err := s.catchUp(ctx, tx); err != nil {
		return nil, err
	}
	query := osclient.All(osclient.Term("logs", key), numbers(0, tx.head.Number))
	hits, err := s.entries(ctx, query, "desc", 1, "positions")
	if err != nil {
		return nil, err
	}
	var positions map[string][]backend.Position
	if len(hits) > 0 {
		data, err := unpack(hits[0].Positions)
		if err == nil {
			err = json.Unmarshal(data, &positions)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: the read positions of commit %d are damaged: %w",
				s.Location(), hits[0].Number, err)
		}
	}
	if tx.logs == nil {
		tx.logs = map[string]*logState{}
	}
	tx.logs[key] = &logState{positions: positions[key]}
	return tx.logs[key], nil
}
