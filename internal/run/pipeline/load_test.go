package pipeline

import (
	"path/filepath"
	"testing"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/index"
	"github.com/loglens/loglens/internal/read/osclient/ostest"
	"github.com/loglens/loglens/parser"
)

func TestUpgradeRefreshesStoredAnswers(t *testing.T) {
	for name, locate := range map[string]func(*testing.T) string{
		"directory":  func(t *testing.T) string { return filepath.Join(t.TempDir(), "store") },
		"OpenSearch": func(t *testing.T) string { return ostest.Server(t) + "/" + ostest.Prefix(t) },
	} {
		t.Run(name, func(t *testing.T) {
			ctx, opts, location := t.Context(), options(t), locate(t)
			open := func(write bool) *index.Store {
				s, err := index.Open(ctx, location, index.Options{Write: write})
				must(t, err)
				t.Cleanup(func() { must(t, s.Close()) })
				return s
			}
			// The older release had the same signatures, and made nothing of these lines.
			writer := open(true)
			ingest(t, writer, failure("birch"), "-")
			must(t, writer.Replay(ctx, func(*parser.Record) {}, func() incident.Events { return nil }))
			old := Stamp(opts.DB, "")
			old.Logic, old.Follower = old.Logic-1, "{}"
			must(t, writer.SaveReport(ctx, &incident.Report{}, old))

			for _, s := range []*index.Store{open(false), writer} {
				report, err := Load(ctx, s, opts)
				if must(t, err); len(report.Incidents) != 1 {
					t.Errorf("writable %v: %d incidents", s.Writable(), len(report.Incidents))
				}
			}
			saved, stamp, err := open(false).Report(ctx)
			if must(t, err); Outdated(stamp, opts.DB) || len(saved.Incidents) != 1 {
				t.Errorf("%d incidents are saved, with %+v", len(saved.Incidents), stamp)
			}
		})
	}
}
