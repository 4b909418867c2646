// Package pipeline carries logs from their sources through the parser to a report, and to a store.
//
// Producers read and decompress, a file each, and cut the text into chunks of whole records. Workers parse the chunks,
// so that one file uses every core. A sink takes each log's results in order.
package pipeline

import (
	"cmp"
	"context"
	"errors"
	"io"
	"runtime"
	"sync/atomic"
	"time"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/internal/read/flog"
	"github.com/loglens/loglens/internal/read/source"
	"github.com/loglens/loglens/parser"
	"github.com/loglens/loglens/signatures"
)

// ErrNothingRead is returned, together with a report whose Inputs give the causes, when no log at all could be read.
var ErrNothingRead = errors.New("nothing could be read")

// Options say how logs are read. Only DB must be set.
type Options struct {
	DB *signatures.DB
	// Jobs is how many chunks are parsed, and how many files read, at once. Zero means one for each core.
	Jobs int
	// Zone applies to times that carry none. Nil means the archive's own record, or else the local zone.
	Zone *time.Location
	// Host is for the logs whose place names no host.
	Host string
	// Base, if set, is a directory that holds all the paths. It is left out of file names, and names no host.
	Base string
	// Exclude has patterns for what is left out below the paths: see source.Options.
	Exclude []string
	// Since and Until let rotated files outside the period go unread. No record of a file that is read is dropped.
	Since, Until time.Time
	// Paste forces every argument to be a paste, or none. Nil means that Diagnose goes by size, and Ingest sees none.
	Paste *bool
	// FindPastes makes Ingest go by size too: for uploads, and for a store that stands in for Diagnose.
	FindPastes bool
	// Format overrides detection unless it is empty.
	Format     parser.Format
	Limits     source.Limits
	StuckAfter time.Duration
	// Deployment is that of incident.Options.
	Deployment string
	// End is the moment at which a report looks at final logs. Zero means the end of each.
	End time.Time
	// Stdin is what "-" reads. Nil means os.Stdin.
	Stdin io.Reader
	// Central, if set, is read by Diagnose and Ingest after the paths.
	Central *flog.Source
	// Progress is called from one goroutine with the bytes read from disk. total is 0 if a pipe makes it unknown.
	Progress func(done, total int64)

	// FromEnd makes a Reader's first Read pass over what is already in the logs that the store does not know.
	FromEnd bool
	// Now is a Reader's clock. Nil means time.Now.
	Now func() time.Time
}

// reporting returns the options for a report on final logs.
func (o *Options) reporting() incident.Options {
	return incident.Options{StuckAfter: o.StuckAfter, End: o.End, Deployment: o.Deployment}
}

func (o *Options) jobs() int {
	return cmp.Or(max(o.Jobs, 0), runtime.GOMAXPROCS(0))
}

// listing is the files of one run.
type listing struct {
	entries  []*source.Entry
	opener   *opener
	progress progress
	// repeatsAHost is set if there are two sosreports of one host.
	repeatsAHost bool
}

// list finds the files at paths. siblings adds the rotated files beside those that are named.
func list(ctx context.Context, paths []string, o *Options, siblings, findPastes bool) (l *listing, err error) {
	l = &listing{progress: progress{report: o.Progress}}
	l.entries, err = source.List(ctx, paths, source.Options{
		Limits: o.Limits, Zone: o.Zone, Host: o.Host, Base: o.Base, Stdin: o.Stdin,
		Exclude: o.Exclude, Siblings: siblings, Consumed: &l.progress.done,
	})
	if err != nil {
		return nil, err
	}
	l.repeatsAHost = repeatsAHost(l.entries)
	l.opener = newOpener(ctx, l.entries, o, findPastes)
	l.progress.done.Store(0)
	for _, e := range l.entries {
		if e.Pipe() {
			l.progress.total = 0
			break
		} else if e.Info != nil {
			l.progress.total += e.Info.Size()
		}
	}
	return l, nil
}

// progress feeds Options.Progress.
type progress struct {
	report func(done, total int64)
	done   atomic.Int64
	total  int64
}

func (p *progress) show() {
	if p.report == nil {
		return
	}
	done := p.done.Load()
	if p.total > 0 {
		done = min(done, p.total)
	}
	p.report(done, p.total)
}

func (p *progress) finish() {
	if p.total > 0 {
		p.done.Store(p.total)
	}
	p.show()
}
