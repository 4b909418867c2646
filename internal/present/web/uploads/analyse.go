package uploads

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/index"
	"github.com/loglens/loglens/internal/present/report"
	"github.com/loglens/loglens/internal/run/pipeline"
)

// weighEvery is how often a growing store is held to the disk limit.
const weighEvery = 500 * time.Millisecond

// analyse waits for a turn, and reads an upload's files into its store.
func (d *Directory) analyse(ctx context.Context, e *entry, arguments []string) error {
	select {
	case d.turns <- struct{}{}:
		defer func() { <-d.turns }()
	case <-ctx.Done():
		return context.Cause(ctx)
	}
	d.change(e, func(u *Upload) { u.State = Running })

	options := d.options
	options.FindPastes, options.Base = true, d.path(e.ID, originalDir)
	weighed := time.Now()
	options.Progress = func(done, total int64) {
		d.change(e, func(u *Upload) { u.Progress = int(min(100*done/max(total, 1), 99)) })
		if time.Since(weighed) >= weighEvery {
			if err := d.charge(e, diskUse(d.path(e.ID))); err != nil {
				e.cancel(err)
			}
			weighed = time.Now()
		}
	}
	paths := make([]string, len(arguments))
	for n, argument := range arguments {
		paths[n] = filepath.Join(options.Base, filepath.FromSlash(argument))
	}
	store, err := index.Open(ctx, d.path(e.ID, storeDir), index.Options{Write: true})
	if err != nil {
		return cmp.Or(context.Cause(ctx), err)
	}
	found, err := pipeline.Ingest(ctx, store, paths, options)
	if errors.Is(err, pipeline.ErrNothingRead) {
		err = whyNothing(found)
	}
	if err = cmp.Or(context.Cause(ctx), err, store.Close()); err != nil {
		return err
	}
	d.change(e, func(u *Upload) {
		u.Problems = report.Unreadable(found.Inputs)
		u.count(found)
	})
	return nil
}

// whyNothing names the first few files of an upload that gave no log, each with its reason.
func whyNothing(r *incident.Report) error {
	var reasons []string
	for _, in := range r.Inputs {
		if why := cmp.Or(in.Problem, in.Note); why != "" && len(reasons) < 5 {
			reasons = append(reasons, in.File+": "+why)
		}
	}
	return fmt.Errorf("%w: %s", pipeline.ErrNothingRead, cmp.Or(strings.Join(reasons, "; "), "it holds no log"))
}

// settle ends an upload. Its original is gone before anyone can see that it has ended.
func (d *Directory) settle(e *entry, failure error) {
	defer e.cancel(nil)
	failure = cmp.Or(failure, os.RemoveAll(d.path(e.ID, originalDir)), d.charge(e, diskUse(d.path(e.ID))))
	var ended Upload
	d.change(e, func(u *Upload) { ended = *u })
	if failure == nil {
		ended.State, ended.Progress = Done, 100
		failure = d.save(ended)
	}
	if failure != nil {
		ended.State, ended.Incidents, ended.Unresolved = Failed, 0, 0
		ended.Error = strings.ReplaceAll(whenFull(failure).Error(), d.path(e.ID)+string(filepath.Separator), "")
		// Should either fail, the record on disk still says pending, and the next Open does both again.
		if os.RemoveAll(d.path(e.ID, storeDir)) == nil {
			_ = d.save(ended)
		}
		_ = d.charge(e, diskUse(d.path(e.ID))) // it has failed already
	}
	d.change(e, func(u *Upload) {
		u.State, u.Error, u.Progress = ended.State, ended.Error, ended.Progress
		u.Incidents, u.Unresolved = ended.Incidents, ended.Unresolved
	})
}
