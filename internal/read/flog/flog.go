// Package flog reads Kolla's central logs, the flog-* indices that Fluentd fills, and turns their documents back into
// the lines that the services wrote. It only searches.
package flog

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/loglens/loglens/internal/read/osclient"
)

type object = osclient.Object

// indexName matches the names and patterns that need no quoting in a URL.
var indexName = regexp.MustCompile(`^[a-z0-9][a-z0-9_.*-]*$`)

// Source is the central logs of one cloud, for one period.
type Source struct {
	client  *osclient.Client
	pattern string
	// period is the query for since to until.
	period       object
	since, until time.Time
	// pageSize is the most documents that one search asks for, and roundSize the text after which a round ends.
	pageSize, roundSize int
}

// Open returns the source at a URL. Its last segment, if it has one, is the indices' prefix in place of "flog", or a
// pattern. A zero time is no bound. Nothing is sent yet. The caller closes the source.
func Open(location string, access osclient.Access, since, until time.Time) (*Source, error) {
	client, pattern, err := osclient.New(location, access)
	if err != nil {
		return nil, err
	}
	if pattern = cmp.Or(pattern, "flog"); !strings.Contains(pattern, "*") {
		pattern += "-*"
	}
	if !indexName.MatchString(pattern) {
		err := fmt.Errorf("%s: the URL must end in the port, or in a prefix of indices such as /flog", client.Address())
		return nil, errors.Join(err, client.Close())
	}
	bounds := object{"gte": 0, "format": "epoch_millis"}
	if !since.IsZero() {
		bounds["gte"] = max(since.UnixMilli(), 0)
	}
	if !until.IsZero() {
		bounds["lte"] = max(until.UnixMilli(), 0)
	}
	return &Source{
		client: client, pattern: pattern, period: osclient.Range("@timestamp", bounds), since: since, until: until,
		pageSize: 2000, roundSize: 16 << 20,
	}, nil
}

// Name is the URL of the indices, without credentials.
func (s *Source) Name() string { return s.client.Address() + "/" + s.pattern }

// Close releases the connections.
func (s *Source) Close() error { return s.client.Close() }

// Read calls fn with the documents of the period that marks does not cover, a round at a time: index after index, and
// within one by time. zone applies where a document does not tell its own. After an error of the server's, what had
// been read is still given.
func (s *Source) Read(ctx context.Context, marks Marks, zone *time.Location, fn func(*Round) error) error {
	var listing struct{ Indices []string }
	err := s.client.Do(ctx, http.MethodGet, "/"+s.pattern+"/_field_caps?fields=@timestamp", nil, &listing)
	if err != nil && !osclient.HasStatus(err, http.StatusNotFound) {
		return err
	}
	if len(listing.Indices) == 0 {
		if closed, _ := s.closedIndices(ctx); len(closed) > 0 { // Gaps names them
			return nil
		}
		return errors.New("there is no such index: is Kolla's enable_central_logging on, " +
			"and is this its opensearch_log_index_prefix?")
	}
	slices.Sort(listing.Indices)
	prefix, _, _ := strings.Cut(s.pattern, "*")
	r := newRounds(strings.TrimRight(prefix, "-."), cmp.Or(zone, time.Local), fn)
	for _, index := range listing.Indices {
		// An index that retention has just deleted is no fault.
		if err = s.readIndex(ctx, index, marks, r); err != nil && !osclient.HasStatus(err, http.StatusNotFound) {
			break
		}
		err = nil
	}
	if r.failed != nil || ctx.Err() != nil {
		return cmp.Or(r.failed, ctx.Err())
	}
	return cmp.Or(r.flush(), err)
}

// readIndex merges an index's shards by time.
func (s *Source) readIndex(ctx context.Context, index string, marks Marks, r *rounds) error {
	anyInPeriod := object{"query": osclient.All(s.period), "size": 0, "track_total_hits": 1}
	probe, err := osclient.Search[struct{}](ctx, s.client, index, anyInPeriod)
	if err != nil || probe.Hits.Total.Value == 0 {
		return err
	}
	shards := make([]*shard, probe.Shards.Total)
	for i := range shards {
		if shards[i], err = s.openShard(ctx, index, i, marks); err != nil {
			return err
		}
	}
	for last := int64(0); ; {
		var first *shard
		for _, one := range shards {
			if err := one.fill(ctx); err != nil {
				return err
			}
			if len(one.page) > 0 && (first == nil || one.page[0].before(&first.page[0])) {
				first = one
			}
		}
		if first == nil {
			return nil
		}
		// The documents of one traceback have one time, and stay in one round.
		d := &first.page[0]
		if r.size >= s.roundSize && d.millis != last || r.size >= 4*s.roundSize {
			if err := r.flush(); err != nil {
				return err
			}
		}
		r.add(d, first.mark)
		last, first.page = d.millis, first.page[1:]
	}
}
