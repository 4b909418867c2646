// Package opensearch is the backend that many writers share, on an OpenSearch cluster.
//
// A store is three kinds of index:
//
//   - PREFIX-records-DAY has a document for each compressed block of records, found by its tokens, and one for each
//     batch's events. Their IDs come from their content, so writing one twice changes nothing.
//   - PREFIX-journal has an entry for each commit, numbered from 1. A writer commits by creating the next number, which
//     only one can do. An entry lists the batches that it makes visible and the read positions after them, so
//     documents that a crashed writer left behind are never seen, and a cursor is a number that no clock affects.
//   - PREFIX-state has the saved report, the claims, the triage and the followers' heartbeat.
package opensearch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"sync"

	"github.com/loglens/loglens/index/internal/backend"
	"github.com/loglens/loglens/internal/read/osclient"
)

type object = osclient.Object

// Store implements backend.Backend.
type Store struct {
	client *osclient.Client
	prefix string
	// pageSize is the most documents that one search asks for, and keptEntries how many of the journal's newest entries
	// are never trimmed: a writer that has just read the journal's end must find the next number taken if it ever was.
	pageSize    int
	keptEntries int64

	mu sync.Mutex
	tx transaction

	// unsure has the claims whose answer was lost, with the mark that this Store put on them.
	unsure sync.Map
}

// Open opens the store at a URL whose last segment is the prefix of its indices.
func Open(ctx context.Context, location string, write bool, access osclient.Access) (*Store, error) {
	client, prefix, err := osclient.New(location, access)
	if err != nil {
		return nil, err
	}
	s := &Store{client: client, prefix: cmp.Or(prefix, "loglens"), pageSize: 1000, keptEntries: 10_000}
	if err = s.checkPrefix(); err == nil {
		_, err = s.head(ctx)
	}
	if errors.Is(err, backend.ErrNoStore) && write {
		err = s.create(ctx)
	}
	if err != nil {
		return nil, errors.Join(err, client.Close())
	}
	return s, nil
}

// checkPrefix refuses a prefix that is no plain name, or whose indices another store's pattern or Kolla's would match.
func (s *Store) checkPrefix() error {
	if !regexp.MustCompile(`^[a-z0-9][a-z0-9_.-]{0,99}$`).MatchString(s.prefix) {
		return fmt.Errorf("%s: a store's prefix has only lower-case letters, digits, '-', '_' and '.'", s.Location())
	}
	if name := s.prefix + "-"; strings.Contains(name, "-records-") || strings.HasPrefix(name, "flog-") {
		return fmt.Errorf(`%s: a store's prefix cannot hold "-records" or be Kolla's "flog", which --opensearch reads`,
			s.Location())
	}
	return nil
}

// create makes the store. Several writers may do so at once.
func (s *Store) create(ctx context.Context) error {
	for name, template := range s.templates() {
		if err := s.client.Do(ctx, http.MethodPut, "/_index_template/"+name, template, nil); err != nil {
			return err
		}
	}
	for _, index := range []string{s.stateIndex(), s.journalIndex()} {
		err := s.client.Do(ctx, http.MethodPut, "/"+index, nil, nil)
		refusal, refused := errors.AsType[*osclient.Refusal](err)
		if exists := refused && refusal.Type == "resource_already_exists_exception"; err != nil && !exists {
			return err
		}
	}
	first := &entry{mark: mark{Format: formatVersion, Store: nonce(), Number: 1}, Nonce: nonce()}
	if _, err := s.createOnce(ctx, s.journalIndex(), "1", first); err != nil {
		return err
	}
	return s.refreshJournal(ctx)
}

func (s *Store) journalIndex() string           { return s.prefix + "-journal" }
func (s *Store) stateIndex() string             { return s.prefix + "-state" }
func (s *Store) dayIndex(day string) string     { return s.prefix + "-records-" + day }
func (s *Store) batchIndex(batch string) string { return s.dayIndex(dayOf(batch)) }

// CacheDir implements backend.Backend. Nothing is written to the local disk.
func (s *Store) CacheDir() string { return "" }

// Location implements backend.Backend. It has no credentials.
func (s *Store) Location() string { return s.client.Address() + "/" + s.prefix }

// Close implements backend.Backend.
func (s *Store) Close() error { return s.client.Close() }
