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
	"github.com/loglens/loglens/internal/run/pipeline"
)

// weighEvery is how often a growing store is held to the disk limit.
const weighEvery = 500 * time.Millisecond

// analyse waits for a turn, and reads an upload's files into its store.
func (s *Shelf) analyse(ctx context.Context, e *entry, arguments []string) error {
	select {
	case s.turns <- struct{}{}:
		defer func() { <-s.turns }()
	case <-ctx.Done():
		return context.Cause(ctx)
	}
	s.change(e, func(u *Upload) { u.State = Running })

	options := s.options
	options.FindPastes, options.Base = true, s.path(e.ID, originalDir)
	weighed := time.Now()
	options.Progress = func(done, total int64) {
		s.change(e, func(u *Upload) { u.Progress = int(min(100*done/max(total, 1), 99)) })
		if time.Since(weighed) >= weighEvery {
			if err := s.charge(e, diskUse(s.path(e.ID))); err != nil {
				e.cancel(err)
			}
			weighed = time.Now()
		}
	}
	paths := make([]string, len(arguments))
	for n, argument := range arguments {
		paths[n] = filepath.Join(options.Base, filepath.FromSlash(argument))
	}
	store, err := index.Open(ctx, s.path(e.ID, storeDir), index.Options{Write: true})
	if err != nil {
		return cmp.Or(context.Cause(ctx), err)
	}
	report, err := pipeline.Ingest(ctx, store, paths, options)
	if errors.Is(err, pipeline.ErrNothingRead) {
		err = whyNothing(report)
	}
	if err = cmp.Or(context.Cause(ctx), err, store.Close()); err != nil {
		return err
	}
	s.change(e, func(u *Upload) {
		u.Incidents = len(report.Incidents)
		for n := range report.Incidents {
			if report.Incidents[n].Unresolved() {
				u.Unresolved++
			}
		}
	})
	return nil
}

// whyNothing names the first few files of an upload that gave no log, each with its reason.
func whyNothing(report *incident.Report) error {
	var reasons []string
	for _, in := range report.Inputs {
		if why := cmp.Or(in.Problem, in.Note); why != "" && len(reasons) < 5 {
			reasons = append(reasons, in.File+": "+why)
		}
	}
	return fmt.Errorf("%w: %s", pipeline.ErrNothingRead, cmp.Or(strings.Join(reasons, "; "), "it holds no log"))
}

// settle ends an upload. Its original is gone before anyone can see that it has ended.
func (s *Shelf) settle(e *entry, failure error) {
	defer e.cancel(nil)
	failure = cmp.Or(failure, os.RemoveAll(s.path(e.ID, originalDir)), s.charge(e, diskUse(s.path(e.ID))))
	var ended Upload
	s.change(e, func(u *Upload) { ended = *u })
	if failure == nil {
		ended.State, ended.Progress = Done, 100
		failure = s.save(ended)
	}
	if failure != nil {
		ended.State, ended.Incidents, ended.Unresolved = Failed, 0, 0
		ended.Error = strings.ReplaceAll(whenFull(failure).Error(), s.path(e.ID)+string(filepath.Separator), "")
		// Should either fail, the record on disk still says pending, and the next Open does both again.
		if os.RemoveAll(s.path(e.ID, storeDir)) == nil {
			_ = s.save(ended)
		}
		_ = s.charge(e, diskUse(s.path(e.ID))) // it has failed already
	}
	s.change(e, func(u *Upload) {
		u.State, u.Error, u.Progress, u.Incidents, u.Unresolved = ended.State, ended.Error, ended.Progress, ended.Incidents, ended.Unresolved
	})
}
