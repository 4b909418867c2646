// Package memory is the backend that keeps compressed blocks in memory, for work straight on files.
package memory

import (
	"bytes"
	"context"
	"math"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/loglens/loglens/index/internal/backend"
	"github.com/loglens/loglens/index/internal/block"
	"github.com/loglens/loglens/index/internal/scan"
	"github.com/loglens/loglens/index/internal/wire"
	"github.com/loglens/loglens/parser"
)

// Store implements backend.Backend.
type Store struct {
	scan.Engine

	mu sync.Mutex
	// parts is replaced or appended to, never changed, so that a copy of the slice is a view.
	parts, pending []*part
	sequence       uint64
	positions      map[string][]backend.Position
	claims         map[string]time.Time
	report         []byte
	reportVersion  string
	reports        int
}

// New returns an empty store.
func New(codec *wire.Codec) *Store {
	s := &Store{positions: map[string][]backend.Position{}, claims: map[string]time.Time{}}
	s.Engine = scan.Engine{Codec: codec, View: func(context.Context) ([]scan.Part, func(), error) {
		var parts []scan.Part
		for _, p := range s.view() {
			parts = append(parts, p)
		}
		return parts, func() {}, nil
	}}
	return s
}

func (s *Store) view() []*part {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.parts
}

// Append implements backend.Backend.
func (s *Store) Append(_ context.Context, b *backend.Batch) error {
	p := &part{blocks: b.Blocks, events: [][]byte{s.Codec.Compress(nil, b.Events)}, oldest: math.MaxInt64, newest: block.NoTime}
	for _, one := range b.Blocks {
		p.metas = append(p.metas, one.Meta)
		p.oldest, p.newest = min(p.oldest, one.Oldest), max(p.newest, one.Newest)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(b.Blocks)+len(b.Events) > 0 {
		s.sequence++
		p.sequence = s.sequence
		s.pending = append(s.pending, p)
	}
	if at := b.Position; at.Log != "" {
		s.positions[at.Log] = append(backend.Without(s.positions[at.Log], at.Generation), at)
	}
	return nil
}

// Commit implements backend.Backend.
func (s *Store) Commit(context.Context) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.parts, s.pending = append(s.parts, s.pending...), nil
	return nil
}

// Positions implements backend.Backend.
func (s *Store) Positions(_ context.Context, log string) ([]backend.Position, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.positions[log]), nil
}

// DropPosition implements backend.Backend.
func (s *Store) DropPosition(log, generation string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.positions[log] = backend.Without(s.positions[log], generation)
}

// Events implements backend.Backend.
func (s *Store) Events(ctx context.Context, after string, fn func([]byte) error) (string, error) {
	last, err := backend.ParseSequence(after)
	if err != nil {
		return after, err
	}
	for _, p := range s.view() {
		if p.sequence <= last {
			continue
		}
		for _, packed := range p.events {
			events, err := s.Codec.Expand(nil, packed)
			if err == nil {
				err = ctx.Err()
			}
			if err == nil && len(events) > 0 {
				err = fn(events)
			}
			if err != nil {
				return backend.FormatSequence(last), err
			}
		}
		last = p.sequence
	}
	return backend.FormatSequence(last), nil
}

// Replay implements backend.Backend.
func (s *Store) Replay(ctx context.Context, _ bool, fn func(*parser.Record), end func() []byte) error {
	if err := s.Commit(ctx); err != nil {
		return err
	}
	var damage backend.Damage
	replaced := map[*part][][]byte{}
	for _, p := range s.view() {
		replaced[p] = nil
		if err := scan.Replay(ctx, s.Codec, p, &damage, func(r *parser.Record, _ int64) { fn(r) }, func() error {
			replaced[p] = append(replaced[p], s.Codec.Compress(nil, end()))
			return nil
		}); err != nil {
			return err
		}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.parts = slices.Clone(s.parts)
	for i, p := range s.parts {
		s.sequence++
		s.parts[i] = new(*p)
		s.parts[i].sequence = s.sequence
		if events, ok := replaced[p]; ok {
			s.parts[i].events = events
		}
	}
	return damage.Err()
}

// SaveReport implements backend.Backend.
func (s *Store) SaveReport(_ context.Context, data []byte, _ string) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.reports++
	s.report, s.reportVersion = bytes.Clone(data), strconv.Itoa(s.reports)
	return nil
}

// Report implements backend.Backend.
func (s *Store) Report(context.Context, string) ([]byte, string, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.report, s.reportVersion, nil
}

// Claim implements backend.Backend.
func (s *Store) Claim(_ context.Context, key string) (bool, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if _, taken := s.claims[key]; taken {
		return false, nil
	}
	s.claims[key] = time.Now()
	return true, nil
}

// Trim implements backend.Backend.
func (s *Store) Trim(ctx context.Context, before time.Time, maxBytes int64) error {
	if err := s.Commit(ctx); err != nil {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	for key, made := range s.claims {
		if made.Before(before) {
			delete(s.claims, key)
		}
	}
	s.parts = slices.DeleteFunc(slices.Clone(s.parts), func(p *part) bool {
		return p.newest != block.NoTime && p.newest < before.UnixMicro()
	})
	for size := s.size(); maxBytes > 0 && size > maxBytes && len(s.parts) > 0; s.parts = s.parts[1:] {
		size -= s.parts[0].size()
	}
	return nil
}

// Size implements backend.Backend.
func (s *Store) Size(context.Context) (int64, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.size(), nil
}

func (s *Store) size() int64 {
	size := int64(len(s.report))
	for _, p := range s.parts {
		size += p.size()
	}
	return size
}

// Check implements backend.Backend. Memory takes no damage.
func (s *Store) Check(context.Context) ([]string, error) { return nil, nil }

// Rebuild implements backend.Backend. Memory takes no damage.
func (s *Store) Rebuild(context.Context) ([]string, error) { return nil, nil }

// CacheDir implements backend.Backend. Nothing is written to disk.
func (s *Store) CacheDir() string { return "" }

// Location implements backend.Backend.
func (s *Store) Location() string { return "memory" }

// Close implements backend.Backend.
func (s *Store) Close() error { return nil }

// part is one batch, as a scan.Part.
type part struct {
	blocks         []*block.Block
	metas          []block.Meta
	oldest, newest int64
	sequence       uint64
	// events are compressed.
	events [][]byte
}

func (p *part) Name() string                          { return "memory" }
func (p *part) Span() (oldest, newest int64)          { return p.oldest, p.newest }
func (p *part) Blocks() ([]block.Meta, error)         { return p.metas, nil }
func (p *part) Body(i int, _ *[]byte) ([]byte, error) { return p.blocks[i].Body, nil }

func (p *part) Tokens(*scan.Scratch) (func(int, uint64) bool, int) {
	return func(i int, probe uint64) bool { return p.blocks[i].Tokens.MayHold(probe) }, len(p.blocks)
}

func (p *part) size() (n int64) {
	for _, events := range p.events {
		n += int64(len(events))
	}
	for _, b := range p.blocks {
		n += int64(len(b.Body) + len(b.Tokens))
	}
	return n
}
