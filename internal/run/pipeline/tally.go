package pipeline

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/parser"
)

// tally counts the records of a log, or of a part of one. It is saved with a read position.
type tally struct {
	Lines   int           `json:"lines,omitempty"`
	Records int           `json:"records,omitempty"`
	Timed   int           `json:"timed,omitempty"`
	First   time.Time     `json:"first,omitzero"`
	Last    time.Time     `json:"last,omitzero"`
	Formats []formatCount `json:"formats,omitempty"`
	// Host and Service are those of the first record that has one.
	Host    string `json:"host,omitempty"`
	Service string `json:"service,omitempty"`
	// Core is set if Heat, Magnum, a node's agent or a machine controller wrote any of it.
	Core bool `json:"core,omitempty"`
	// Shortened is set if the end of a line was passed over.
	Shortened bool `json:"shortened,omitempty"`

	lastService string
	// parsing is set for the counts of a job.
	parsing *parsing
}

// parsing lets the worker of a log's next chunk learn how far the time has come, without waiting for the sink.
type parsing struct {
	done chan struct{}
	// latest is a Unix time. It is the chunk's own once done is closed, and later the whole log's.
	latest atomic.Int64
}

// latest returns the last time so far, once the chunk is parsed.
func (c *tally) latest() time.Time {
	if c.parsing == nil {
		return c.Last
	}
	<-c.parsing.done
	return time.Unix(c.parsing.latest.Load(), 0)
}

type formatCount struct {
	Format parser.Format `json:"format"`
	Lines  int           `json:"lines"`
}

func (c *tally) count(r *parser.Record) {
	c.Lines += r.Lines
	if c.Records++; r.PassedOver() {
		c.Records += r.Lines - 1
	}
	if !r.Time.IsZero() {
		c.Timed += r.Lines
		c.cover(r.Time)
	}
	c.countFormat(r.Format, r.Lines)
	if c.Host == "" {
		c.Host = r.Host
	}
	if r.Format == parser.CLI && bytes.HasPrefix(r.Logger, []byte("api-")) {
		// The objects in a bundle of inspect have no service, so that every signature applies to them.
		c.Service = "openstack-apis"
	}
	if r.Service != c.lastService {
		c.lastService, c.Service = r.Service, cmp.Or(c.Service, r.Service)
		c.Core = c.Core || isCore(r.Service) || isCore(r.Origin.Pod)
	}
}

var corePrefixes = []string{"heat", "magnum", "os-collect-config", "capo", "machine-controller", "machine-api"}

func isCore(name string) bool {
	return slices.ContainsFunc(corePrefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}

func (c *tally) cover(t time.Time) {
	switch {
	case c.First.IsZero():
		c.First, c.Last = t, t
	case t.After(c.Last):
		c.Last = t
	case t.Before(c.First):
		c.First = t
	}
}

func (c *tally) countFormat(f parser.Format, lines int) {
	for i := range c.Formats {
		if c.Formats[i].Format == f {
			c.Formats[i].Lines += lines
			return
		}
	}
	c.Formats = append(c.Formats, formatCount{f, lines})
}

// follow adds the counts of the text that came before.
func (c *tally) follow(before *tally) {
	c.Lines, c.Records, c.Timed = c.Lines+before.Lines, c.Records+before.Records, c.Timed+before.Timed
	if !before.First.IsZero() {
		c.cover(before.First)
		c.cover(before.Last)
	}
	for _, f := range before.Formats {
		c.countFormat(f.Format, f.Lines)
	}
	c.Host, c.Service, c.Core = cmp.Or(before.Host, c.Host), cmp.Or(before.Service, c.Service), c.Core || before.Core
	c.Shortened = c.Shortened || before.Shortened
}

// ShortenedNote is the Note of an Input of which the end of a line was passed over.
const ShortenedNote = "a line is longer than --max-record, and its end was not read"

// fill puts the counts into an Input. Its format is the one that has most lines.
func (c *tally) fill(in *incident.Input, journal bool) {
	in.Lines, in.Records, in.Timed, in.Host = c.Lines, c.Records, c.Timed, cmp.Or(in.Host, c.Host)
	if !journal { // a journal has many
		in.Service = cmp.Or(in.Service, c.Service)
	}
	if c.Shortened {
		in.Note = ShortenedNote
	}
	if first, last := c.First, c.Last; !first.IsZero() {
		in.First, in.Last = &first, &last
	}
	if len(c.Formats) > 0 {
		in.Format = string(slices.MaxFunc(c.Formats, func(a, b formatCount) int {
			return cmp.Or(cmp.Compare(a.Lines, b.Lines), cmp.Compare(b.Format, a.Format))
		}).Format)
	}
}
