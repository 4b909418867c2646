package pipeline

import (
	"bytes"
	"context"
	"slices"
	"time"

	"github.com/cespare/xxhash/v2"

	"github.com/loglens/loglens/index"
	"github.com/loglens/loglens/internal/read/source"
)

// sos keeps only the end of a large log, so two reports of one host have texts that overlap and yet begin differently.
// Those are compared line by line.

// newTailOverlap returns the overlap for one log in several reports.
func newTailOverlap() *overlap { return &overlap{key: stampedKey} }

// stampedKey hashes a line that has a time of day near its start. Any other may well stand twice in one log.
func stampedKey(line []byte) (uint64, bool) {
	head := line[:min(len(line), 80)]
	for i := 2; i+5 < len(head); i++ {
		if head[i] == ':' && head[i+3] == ':' {
			return xxhash.Sum64(bytes.TrimRight(line, " \r\n")), true
		}
	}
	return 0, false
}

// inSosreport reports whether a log is one that another report of its host may have a part of.
func inSosreport(log *source.Log) bool { return log.Bundle != nil && !log.Bundle.MustGather }

// repeatsAHost reports whether two of the sosreports among entries, packed or not, are of one host.
func repeatsAHost(entries []*source.Entry) bool {
	reports := map[string]string{}
	for _, e := range entries {
		host, report := e.Sosreport()
		if other, ok := reports[host]; ok && other != report {
			return true
		} else if host != "" {
			reports[host] = report
		}
	}
	return false
}

// compareTails makes a feed that begins a generation leave out the lines that other reports of its host have given,
// in this run or an earlier one. The caller holds l.mu.
func (v *visit) compareTails(l *logState, log *source.Log, g *generation, feed *feed) {
	if !inSosreport(log) {
		return
	}
	if l.tails == nil {
		earlier := slices.DeleteFunc(slices.Clone(l.generations), func(other *generation) bool {
			return other.touched.Equal(v.now) // what this pass has read is not stored yet
		})
		if !v.repeatsAHost && (len(earlier) == 0 || g.id != "") {
			return
		}
		l.tails = newTailOverlap()
		for _, other := range earlier {
			v.recall(v.engine.ctx, l.tails, log, other.tally)
		}
	}
	feed.tails = l.tails
}

// recall shows an overlap the stored lines of a log, of the period that counts covers.
func (r *Reader) recall(ctx context.Context, o *overlap, log *source.Log, counts *tally) {
	if counts.First.IsZero() {
		return
	}
	search := index.Search{Host: log.Origin.Host, Since: counts.First, Until: counts.Last.Add(time.Second)}
	if !log.Journal && counts.Service != "" {
		search.Query, _ = index.ParseQuery("service:" + counts.Service) // without it, more is looked through
	}
	search.Newest, search.Limit = true, overlapLines
	// Lines that cannot be recalled are stored again, which loses nothing.
	_ = r.store.Search(ctx, search, func(h index.Hit) error {
		o.mark("stored at "+counts.First.String(), []byte(h.Text))
		return nil
	})
}
