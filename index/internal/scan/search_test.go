package scan_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/loglens/loglens/index/internal/backend"
	"github.com/loglens/loglens/index/internal/block"
	"github.com/loglens/loglens/index/internal/embedded"
	"github.com/loglens/loglens/index/internal/query"
	"github.com/loglens/loglens/parser"
)

// TestMergeInLittleMemory has logs that overlap wholly, so that the merge needs many passes.
func TestMergeInLittleMemory(t *testing.T) {
	s, builder, rng := embedded.OpenMemory(), block.NewBuilder(), rand.New(rand.NewPCG(5, 6))
	var want []string
	for log := range 40 {
		origin := &parser.Origin{File: fmt.Sprintf("%02d", log)}
		for line := range 10 {
			at := 10 + rng.Int64N(30)
			want = append(want, fmt.Sprint(at, " ", origin.File, " ", line))
			builder.Add(&parser.Record{Origin: origin, Line: line, Time: time.Unix(at, 0), Text: []byte(want[len(want)-1])})
		}
		if err := s.Append(t.Context(), &backend.Batch{Blocks: builder.Finish(uint64(log))}); err != nil {
			t.Fatal(err)
		}
	}
	if err := s.Commit(t.Context()); err != nil {
		t.Fatal(err)
	}
	slices.Sort(want)
	s.MaxPending = 8000
	for _, newest := range []bool{false, true} {
		for _, page := range []backend.Page{{}, {Limit: 3}, {Offset: 150, Limit: 100}, {Offset: 390}} {
			var got []string
			page.Newest = newest
			err := s.Search(t.Context(), query.NewFilter(nil), page, func(h *backend.Hit) error {
				got = append(got, h.Text)
				return nil
			})
			part := want[page.Offset:]
			if page.Limit > 0 {
				part = part[:page.Limit]
			}
			if err != nil || !slices.Equal(got, part) {
				t.Fatalf("%+v: %v\n got %q\nwant %q", page, err, got, part)
			}
		}
		slices.Reverse(want)
	}
}
