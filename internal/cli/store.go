package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/index"
	"github.com/loglens/loglens/internal/run/pipeline"
	"github.com/loglens/loglens/internal/run/triage"
	"github.com/loglens/loglens/signatures"
)

// storeLocation returns --store, or else the user's own data directory.
func (a *App) storeLocation() (string, error) {
	if location := cmp.Or(a.common.store, a.dataDir("loglens")); location != "" {
		return location, nil
	}
	return "", usagef("neither XDG_DATA_HOME nor HOME is set, so give --store")
}

func (a *App) dataDir(name string) string { return a.userDir("XDG_DATA_HOME", ".local/share", name) }

// userDir returns name within the directory of an XDG variable, or else within its default under $HOME, or else "".
func (a *App) userDir(variable, underHome, name string) string {
	if dir := a.Getenv(variable); filepath.IsAbs(dir) {
		return filepath.Join(dir, name)
	}
	if home := a.Getenv("HOME"); home != "" {
		return filepath.Join(home, underHome, name)
	}
	return ""
}

// openStore opens the store that the flags name. It is the only place that does. The caller closes the store.
func (a *App) openStore(ctx context.Context, write bool) (*index.Store, error) {
	location, err := a.storeLocation()
	if err != nil {
		return nil, err
	}
	options := index.Options{Write: write}
	if a.sharedStore() {
		if options.Access, err = a.serverAccess(); err != nil {
			return nil, err
		}
	}
	store, err := index.Open(ctx, location, options)
	if errors.Is(err, index.ErrNoStore) {
		return nil, fmt.Errorf("%w\nName another with --store; under sudo the default store is root's", err)
	}
	return store, err
}

// sourceFlags let a command that asks the store work straight on files instead.
type sourceFlags struct {
	from  []string
	input inputFlags
}

func (s *sourceFlags) register(cmd *cobra.Command) {
	pathsFlag(cmd.Flags(), &s.from, "from", "read this `PATH` in place of the store; may be repeated")
	s.input.register(cmd)
	s.input.registerPaste(cmd)
	s.input.registerNow(cmd)
}

// records is the store that a command asks: the user's, or one in memory with the files of --from.
type records struct {
	*index.Store
	options pipeline.Options
	// where ends a sentence: "in the store /x".
	where string
	// report has all the incidents, once they are known. partial says that some input could not be read.
	report  *incident.Report
	partial bool
}

// openRecords opens the store, or reads the files of --from. The caller closes the result.
func (a *App) openRecords(ctx context.Context, s *sourceFlags) (*records, error) {
	options, err := a.pipelineOptions(&s.input)
	if err != nil {
		return nil, err
	}
	if len(s.from) == 0 {
		store, err := a.openStore(ctx, false)
		if err != nil {
			return nil, err
		}
		return &records{Store: store, options: options, where: "in the store " + store.Location()}, nil
	}
	options.FindPastes = true
	r := &records{Store: index.OpenMemory(), options: options, where: "in these logs"}
	r.report, r.partial, err = a.read(s.from, options, func(options pipeline.Options) (*incident.Report, error) {
		return pipeline.Ingest(ctx, r.Store, s.from, options)
	})
	if err != nil {
		_ = r.Close() // it is in memory
		return nil, err
	}
	return r, nil
}

// openFiltered is openRecords for a command that asks about incidents. It also loads the report, which is derived
// afresh if the signatures have changed, and resolves the filters.
func (a *App) openFiltered(ctx context.Context, s *sourceFlags, f *filterFlags) (*records, incident.Filter, error) {
	filter, err := a.filter(f)
	if err != nil {
		return nil, filter, err
	}
	r, err := a.openRecords(ctx, s)
	if err != nil || r.report != nil {
		return r, filter, err
	}
	if r.report, err = pipeline.Load(ctx, r.Store, r.options); r.report != nil {
		err = a.tolerate(r, err)
	}
	if err == nil {
		var decisions triage.Decisions
		decisions, err = triage.Load(ctx, r.Store, a.Now())
		r.report, err = decisions.Apply(r.report), a.tolerate(r, err)
	}
	a.warnOfTimeouts(r.options.DB)
	if err != nil {
		_ = r.Close() // nothing was written to it
	}
	return r, filter, err
}

// tolerate turns damage to a part of the store into one warning, since the rest has answered.
func (a *App) tolerate(r *records, err error) error {
	if !errors.Is(err, index.ErrDamaged) {
		return err
	}
	if !r.partial {
		a.warn("%v", err)
	}
	r.partial = true
	return nil
}

// status is how a command ends once it has answered from r.
func (r *records) status() error {
	if r.partial {
		return exitStatus(exitPartial)
	}
	return nil
}

// storeFlag is the --store that a suggested command needs to reach the same store.
func (a *App) storeFlag(store *index.Store) string {
	if a.common.store == "" || a.common.store == a.Getenv("LOGLENS_STORE") {
		return ""
	}
	return signatures.Command(" --store {store}", func(string) string { return store.Location() })
}
