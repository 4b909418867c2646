package embedded

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"time"

	"github.com/gofrs/flock"

	"github.com/loglens/loglens/index/internal/backend"
	"github.com/loglens/loglens/internal/varint"
)

// Document implements backend.Backend. It is a file of two copies.
func (s *Store) Document(_ context.Context, name string) ([]byte, error) {
	file, err := s.readFile(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	data := eitherCopy(file)
	if err == nil && data == nil {
		err = &backend.DamageError{Part: s.path(name), Cause: varint.ErrCorrupt}
	}
	return data, err
}

// Amend implements backend.Backend. Processes take turns by a lock on the format file, which every store has and
// none replaces, so the writer's own lock does not hold them up.
func (s *Store) Amend(ctx context.Context, name string, amend backend.Amendment) error {
	s.amending.Lock()
	defer s.amending.Unlock()
	if s.onDisk {
		ctx, cancel := context.WithTimeout(ctx, 30*time.Second)
		defer cancel()
		turn := flock.New(s.path(formatFile), flock.SetFlag(os.O_RDONLY))
		if _, err := turn.TryLockContext(ctx, 10*time.Millisecond); err != nil {
			return s.failed(err)
		}
		defer turn.Close()
	}
	data, err := amend(s.Document(ctx, name))
	if err != nil {
		return err
	}
	_ = s.fs.Remove(s.path(name + draftSuffix)) // another user's, if one was killed here
	return s.failed(s.replaceFile(name, twice(data)))
}
