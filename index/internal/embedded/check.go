package embedded

import (
	"context"
	"errors"
	"io/fs"
	"math/rand/v2"

	"github.com/loglens/loglens/index/internal/block"
	"github.com/loglens/loglens/index/internal/segment"
)

// Check implements backend.Backend.
func (s *Store) Check(ctx context.Context) (problems []string, err error) {
	v, err := s.openView(ctx, uncached)
	if errors.Is(err, errUnusable) {
		return []string{s.path(manifestFile) + " is damaged or missing"}, nil
	} else if err != nil {
		return nil, err
	}
	defer v.close()
	if _, err := s.committedState(); errors.Is(err, errUnusable) {
		problems = append(problems, s.path(numbered(v.manifest.state, stateSuffix))+" is damaged or missing")
	} else if err != nil {
		return nil, err
	}
	for _, name := range []string{manifestFile, numbered(v.manifest.state, stateSuffix)} {
		if data, err := s.readFile(name); err == nil && eitherCopy(data) != nil && !bothCopies(data) {
			problems = append(problems, s.path(name)+" is damaged in one of its two copies; a rebuild loses nothing")
		}
	}
	for i, r := range v.readers {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		v.readers[i] = nil
		if data, index := r.Check(); data != nil {
			problems = append(problems, data.Error())
		} else if index != nil {
			problems = append(problems, index.Error()+"; only its index is, so a rebuild loses nothing")
		}
	}
	return problems, nil
}

// Rebuild implements backend.Backend. A sound segment with no stale block is left as it is.
func (s *Store) Rebuild(ctx context.Context) (losses []string, err error) {
	if losses, err = s.recoverManifest(); err != nil {
		return nil, err
	}
	guessed := len(losses) > 0
	err = s.changeAside(func(w *writer) error {
		if err := w.commit(); err != nil {
			return err
		}
		// The segments of a guessed manifest are known by name and size alone until they are rewritten.
		for i := len(w.segments) - 1; i >= 0; i-- {
			loss, err := w.mend(ctx, i, guessed)
			if err != nil {
				return err
			}
			losses = append(losses, loss...)
		}
		return w.publishState()
	})
	return losses, err
}

// mend rewrites segment i if it is damaged or stale or force is set, and says what that lost.
func (w *writer) mend(ctx context.Context, i int, force bool) (losses []string, err error) {
	v := w.openSegments(w.segments[i:i+1], nil)
	defer v.close()
	if err := errors.Join(v.err, ctx.Err()); err != nil {
		return nil, err
	}
	data, index := v.readers[0].Check()
	if data == nil && index == nil && !force && !isStale(v.readers[0]) {
		return nil, nil
	}
	if data != nil {
		w.sequence++
		losses = append(losses, data.Error()+"; the records and events that could not be read were dropped")
	}
	r := newRewrite()
	r.salvage = true
	return losses, w.replace(ctx, i, i+1, r)
}

// isStale reports whether a sound segment has a block that may hold secrets which this release would mask.
func isStale(in *segment.Reader) bool {
	blocks, _ := in.Blocks()
	var buf []byte
	for i := range blocks {
		if body, err := in.Body(i, &buf); err != nil || block.Stale(body) {
			return true
		}
	}
	return false
}

// recoverManifest starts the writer even if the manifest or the state cannot be read, and says what that loses.
func (s *Store) recoverManifest() (losses []string, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if err := s.load(); !errors.Is(err, errUnusable) {
		return nil, err
	}
	lost := manifestFile
	m, err := s.readManifest()
	if err == nil {
		lost = numbered(m.state, stateSuffix)
	} else if m, err = s.guessManifest(); err != nil {
		return nil, err
	}
	st, _ := s.readState(m) // keeps what can be read
	s.startWriter(m, st)
	if err := s.w.writeState(m); err != nil {
		s.w = nil
		return nil, s.failed(err)
	}
	const risk = "logs that are read again may be stored twice"
	return []string{s.path(lost) + " was lost, and with it read positions and alert claims: " + risk}, nil
}

// guessManifest lists the files that are there.
func (s *Store) guessManifest() (*manifest, error) {
	m := &manifest{identity: rand.Uint64() | 1}
	states, err := s.fileIDs(stateSuffix)
	if err != nil {
		return nil, err
	}
	if len(states) > 0 {
		m.state = states[len(states)-1]
	}
	m.lastFile = m.state
	ids, err := s.fileIDs(segmentSuffix)
	if err != nil {
		return nil, err
	}
	for _, id := range ids {
		stat, err := fs.Stat(s.fs, s.segmentPath(id))
		if err != nil {
			return nil, err
		}
		info := segment.UnknownInfo(id, stat.Size(), stat.ModTime().UnixMicro())
		v := s.openSegments([]segment.Info{info}, nil)
		_ = v.readers[0].Events(0, func(e segment.Events) error { // mend names the damage
			info.Sequence = max(info.Sequence, e.Sequence)
			return nil
		})
		v.close()
		m.segments = append(m.segments, info)
		m.lastFile, m.sequence = max(m.lastFile, id), max(m.sequence, info.Sequence)
	}
	return m, nil
}
