package embedded

import (
	"context"
	"encoding/binary"
	"errors"
	"io/fs"
	"slices"

	"github.com/loglens/loglens/index/internal/backend"
	"github.com/loglens/loglens/internal/varint"
)

// maxChanges is how many changes ride in the manifest before they are folded into a new state file.
const maxChanges = 128

// The kinds of change.
const (
	setPosition = iota
	dropPosition
	setClaim
)

// change is a position set or dropped, or a claim: then Log is its key, and Offset its time in Unix microseconds.
type change struct {
	kind int
	backend.Position
}

func claim(key string, made int64) change {
	return change{setClaim, backend.Position{Log: key, Offset: made}}
}

func appendChanges(dst []byte, changes []change) []byte {
	dst = varint.AppendInt(dst, len(changes))
	for _, c := range changes {
		dst = varint.AppendBytes(varint.AppendBytes(varint.AppendInt(dst, c.kind), c.Log), c.Generation)
		dst = varint.AppendBytes(binary.AppendVarint(binary.AppendVarint(dst, c.Start), c.Offset), c.State)
	}
	return dst
}

func readChanges(r *varint.Reader[[]byte]) (changes []change) {
	for range r.Count() {
		c := change{kind: r.Below(setClaim + 1)}
		c.Log, c.Generation, c.Start, c.Offset = r.Text(), r.Text(), r.Signed(), r.Signed()
		c.State = append(c.State, r.Bytes()...)
		changes = append(changes, c)
	}
	return changes
}

// withChange appends a change to a list, without the one that it supersedes if the list is short enough to search.
func withChange(changes []change, c change) []change {
	if len(changes) <= maxChanges {
		changes = slices.DeleteFunc(changes, func(old change) bool {
			return old.Log == c.Log && old.Generation == c.Generation && (old.kind == setClaim) == (c.kind == setClaim)
		})
	}
	return append(changes, c)
}

// state holds the committed positions and claims.
type state struct {
	positions map[string][]backend.Position
	claims    map[string]int64
}

func newState() *state {
	return &state{positions: map[string][]backend.Position{}, claims: map[string]int64{}}
}

func (st *state) apply(changes []change) {
	for _, c := range changes {
		if c.kind == setClaim {
			st.claims[c.Log] = c.Offset
		} else if positions := c.applyTo(st.positions[c.Log]); len(positions) > 0 {
			st.positions[c.Log] = positions
		} else {
			delete(st.positions, c.Log)
		}
	}
}

// applyTo returns a copy of a log's positions with the change made.
func (c change) applyTo(positions []backend.Position) []backend.Position {
	positions = backend.Without(positions, c.Generation)
	if c.kind == setPosition {
		positions = append(positions, c.Position)
	}
	return positions
}

func (st *state) encode() []byte {
	changes := make([]change, 0, len(st.positions)+len(st.claims))
	for _, positions := range st.positions {
		for _, p := range positions {
			changes = append(changes, change{setPosition, p})
		}
	}
	for key, made := range st.claims {
		changes = append(changes, claim(key, made))
	}
	// A hundred thousand logs make tens of megabytes, which should be allocated once.
	const overhead = 24
	size := overhead
	for _, c := range changes {
		size += len(c.Log) + len(c.Generation) + len(c.State) + overhead
	}
	return twice(appendChanges(make([]byte, 0, 2*size), changes))
}

// readState returns the state of a manifest. With an error it has only what the manifest itself holds.
func (s *Store) readState(m *manifest) (*state, error) {
	st := newState()
	defer st.apply(m.changes)
	if m.state == 0 {
		return st, nil
	}
	name := numbered(m.state, stateSuffix)
	data, err := s.readFile(name)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return st, err
	}
	r := varint.NewReader(eitherCopy(data))
	changes := readChanges(&r)
	if r.Err() != nil {
		return st, s.unusable(name)
	}
	st.apply(changes)
	return st, nil
}

// committedState returns the state for a reader, trying again if the writer replaces it meanwhile.
func (s *Store) committedState() (*state, error) {
	var tried uint64
	for {
		m, err := s.readManifest()
		if err != nil {
			return nil, err
		}
		st, err := s.readState(m)
		if err == nil || m.state == tried {
			return st, err
		}
		tried = m.state
	}
}

// Positions implements backend.Backend.
func (s *Store) Positions(_ context.Context, log string) ([]backend.Position, error) {
	if !s.writable {
		st, err := s.committedState()
		if err != nil {
			return nil, err
		}
		return st.positions[log], nil
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if err := s.load(); err != nil {
		return nil, err
	}
	positions := s.w.state.positions[log]
	for _, c := range s.w.pending[log] {
		positions = c.applyTo(positions)
	}
	return positions, nil
}

// DropPosition implements backend.Backend.
func (s *Store) DropPosition(log, generation string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	// If the store cannot be loaded, the Commit that would make this durable says so.
	if s.load() == nil {
		s.w.pend(change{dropPosition, backend.Position{Log: log, Generation: generation}})
	}
}

// Claim implements backend.Backend.
func (s *Store) Claim(_ context.Context, key string) (won bool, err error) {
	err = s.changeAside(func(w *writer) error {
		if _, taken := w.state.claims[key]; taken && !s.unsure[key] {
			return nil
		}
		s.unsure[key] = true
		if err := w.publish(w.committed.clone(), claim(key, s.now().UnixMicro())); err != nil {
			return err
		}
		delete(s.unsure, key)
		won = true
		return nil
	})
	return won, err
}
