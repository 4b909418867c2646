// Package index is the store: it keeps records, events, read positions and the last report, and searches them.
//
// One goroutine appends batches and commits them; any number, in this process or others, may read meanwhile, and each
// read sees whole commits. Everything that a Store is given must already be redacted.
package index

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/loglens/loglens/index/internal/backend"
	"github.com/loglens/loglens/index/internal/embedded"
	"github.com/loglens/loglens/index/internal/finder"
	"github.com/loglens/loglens/index/internal/opensearch"
	"github.com/loglens/loglens/internal/read/osclient"
)

// Errors to test for with errors.Is.
var (
	// ErrNoStore is for reading a store that is not there.
	ErrNoStore = backend.ErrNoStore
	// ErrLocked is for a second writer to a directory.
	ErrLocked = backend.ErrLocked
	// ErrDamaged comes with the results from the sound part of a store. The error names the damaged files.
	ErrDamaged = backend.ErrDamaged
	// ErrUnavailable is for a server that is down or too busy. Waiting may cure it.
	ErrUnavailable = osclient.ErrUnavailable
)

// Options says how to open a store.
type Options struct {
	// Write makes the store if it is not there, and allows changes. Decide does not need it.
	Write bool
	// Access is for a store on OpenSearch.
	Access Access
}

// Access is what an OpenSearch server may ask of a client, and how the server is verified.
type Access struct {
	// User and Password are for basic authentication. Those in the URL come first.
	User, Password string
	// CAFile holds the PEM certificates to trust in place of the system's.
	CAFile string
	// CertFile and KeyFile hold the client's PEM certificate and key. With no KeyFile, CertFile has both.
	CertFile, KeyFile string
	// Insecure accepts any certificate.
	Insecure bool
}

// Store holds logs and what was derived from them. It is safe for concurrent use.
type Store struct {
	backend  backend.Backend
	writable bool
	report   savedReport
	finder   *finder.Finder
}

// Open opens the store in a directory, or the one that many writers share at https://HOST:PORT/PREFIX on OpenSearch.
func Open(ctx context.Context, location string, options Options) (*Store, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if location == "" {
		return nil, errors.New("the store's location is empty")
	}
	var b backend.Backend
	var err error
	if strings.Contains(location, "://") {
		b, err = opensearch.Open(ctx, location, options.Write, osclient.Access(options.Access))
	} else {
		b, err = embedded.Open(location, embedded.Options{Write: options.Write})
	}
	if err != nil {
		return nil, err
	}
	return newStore(b, options.Write), nil
}

// OpenMemory returns an empty, writable store that keeps its files in memory.
func OpenMemory() *Store { return newStore(embedded.OpenMemory(), true) }

func newStore(b backend.Backend, writable bool) *Store {
	return &Store{backend: b, writable: writable, finder: finder.New(b.CacheDir())}
}

// Location names the store in messages.
func (s *Store) Location() string { return s.backend.Location() }

// Writable reports whether the store was opened for writing.
func (s *Store) Writable() bool { return s.writable }

// Close releases the store. What was appended and not committed is dropped.
func (s *Store) Close() error { return errors.Join(s.finder.Close(), s.backend.Close()) }

// mayWrite returns why nothing may be changed now, or nil.
func (s *Store) mayWrite(ctx context.Context) error {
	if !s.writable {
		return fmt.Errorf("the store %s is open for reading only", s.Location())
	}
	return ctx.Err()
}

// Claim returns true to exactly one caller for each key, also across restarts, until Trim expires the claim.
// It is durable at once, and commits nothing else.
func (s *Store) Claim(ctx context.Context, key string) (bool, error) {
	if err := s.mayWrite(ctx); err != nil {
		return false, err
	}
	return s.backend.Claim(ctx, key)
}

// Trim commits, and then drops the records, events and claims from before a time, and the oldest of the rest until the
// store takes at most maxBytes. A zero value sets no such limit. Records up to a day older than that may stay a
// while. Positions stay, so that nothing is read again. Trim also merges small segments.
func (s *Store) Trim(ctx context.Context, before time.Time, maxBytes int64) error {
	if err := s.mayWrite(ctx); err != nil {
		return err
	}
	return s.backend.Trim(ctx, before, maxBytes)
}

// Size returns the bytes that the store takes.
func (s *Store) Size(ctx context.Context) (int64, error) { return s.backend.Size(ctx) }

// Check reads the whole store, and returns a sentence for each damaged part. A sound store has none.
func (s *Store) Check(ctx context.Context) (problems []string, err error) {
	if problems, err = s.backend.Check(ctx); err != nil {
		return nil, err
	}
	if _, err := s.Decisions(ctx); errors.Is(err, ErrDamaged) {
		problems = append(problems, fmt.Sprintf("the triage of %s is damaged", s.Location()))
	}
	sound, err := s.reportIsSound(ctx)
	if err == nil && !sound {
		problems = append(problems, fmt.Sprintf("the saved report of %s is damaged", s.Location()))
	}
	return problems, err
}

// Rebuild makes the indexes anew from the records, and drops what is damaged beyond repair, with a sentence for each
// such loss. After a loss the saved report has a zero Stamp, so that it gets derived again.
func (s *Store) Rebuild(ctx context.Context) (losses []string, err error) {
	if err := s.mayWrite(ctx); err != nil {
		return nil, err
	}
	if losses, err = s.backend.Rebuild(ctx); err != nil {
		return losses, err
	}
	sound, err := s.reportIsSound(ctx)
	if err != nil {
		return losses, err
	}
	if !sound || len(losses) > 0 {
		report, _, err := s.Report(ctx)
		if err != nil {
			return losses, err
		}
		if err := s.SaveReport(ctx, report, Stamp{}); err != nil {
			return losses, err
		}
	}
	lost, err := s.rebuildDecisions(ctx)
	return append(losses, lost...), errors.Join(err, s.finder.Forget())
}
