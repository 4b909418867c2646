package pipeline

import (
	"bytes"
	"context"
	"errors"
	"io"

	"github.com/loglens/loglens/internal/read/source"
)

// pasteSize is the amount of text from which an argument is no paste. A Log's Head shows whether it reaches it.
const pasteSize = source.HeadSize

// opener walks entries with the options applied to each log's Origin.
type opener struct {
	opts *Options
	// find is set if pastes are known by their size. small has the answer for the arguments that are directories.
	find  bool
	small map[string]bool
}

func newOpener(ctx context.Context, entries []*source.Entry, opts *Options, find bool) *opener {
	o := &opener{opts: opts, find: find && opts.Paste == nil, small: map[string]bool{}}
	if !o.find {
		return o
	}
	errLarge := errors.New("large")
	sizes := map[string]int{}
	for _, e := range entries {
		if e.Named() || sizes[e.Arg] >= pasteSize {
			continue
		}
		_ = e.Walk(ctx, func(log *source.Log) error { // whatever goes wrong is reported by the walk that reads it
			if sizes[e.Arg] += len(log.Head); sizes[e.Arg] >= pasteSize {
				return errLarge
			}
			return nil
		})
		o.small[e.Arg] = sizes[e.Arg] < pasteSize
	}
	return o
}

// walk passes the logs that walk gives on to visit. An argument that can be read only once waits in memory until its
// size is known.
func (o *opener) walk(e *source.Entry, walk func(func(*source.Log) error) error, visit func(*source.Log) error) error {
	forced := o.opts.Paste != nil && *o.opts.Paste
	pass := func(log *source.Log, paste bool) error {
		log.Origin.Format, log.Origin.ForcePaste = o.opts.Format, forced
		if paste {
			log.Origin.Paste = e.Arg
		}
		return visit(log)
	}
	if !o.find || !e.Named() {
		return walk(func(log *source.Log) error { return pass(log, forced || o.small[e.Arg]) })
	}
	var waiting []*source.Log
	size := 0
	release := func() error {
		for len(waiting) > 0 {
			log := waiting[0]
			waiting = waiting[1:]
			if err := pass(log, size < pasteSize); err != nil {
				return err
			}
		}
		return nil
	}
	err := walk(func(log *source.Log) error {
		if size += len(log.Head); size < pasteSize && !log.Member {
			return pass(log, true)
		}
		if size < pasteSize {
			detach(log)
		}
		if waiting = append(waiting, log); size < pasteSize {
			return nil
		}
		return release()
	})
	if err != nil {
		return err
	}
	return release()
}

// detach makes a log that is no longer than its Head outlive the walk.
func detach(log *source.Log) {
	if log.Text == nil {
		return
	}
	text, err := io.ReadAll(log.Text)
	log.Head, log.Text = text, bytes.NewReader(text)
	if err != nil {
		log.Text = io.MultiReader(log.Text, failedReader{err})
	}
}

type failedReader struct{ err error }

func (f failedReader) Read([]byte) (int, error) { return 0, f.err }
