package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/loglens/loglens/index"
	"github.com/loglens/loglens/internal/present/report"
	"github.com/loglens/loglens/internal/run/pipeline"
)

func (a *App) storeCommand() *cobra.Command {
	return parent("store", "Check or repair the store",
		&cobra.Command{
			Use:     "check",
			Short:   "Verify every checksum in the store, and name what is damaged",
			Long:    "Read the whole store and name each damaged part. The exit code is 3 if there is one.",
			Example: "  loglens store check --store /var/lib/loglens",
			Args:    cobra.NoArgs,
			RunE:    func(cmd *cobra.Command, _ []string) error { return a.checkStore(cmd.Context()) },
		},
		&cobra.Command{
			Use:   "rebuild",
			Short: "Make the store's indexes again from its records",
			Long: `Make the store's indexes again from its records, and drop what is damaged beyond repair.
Secrets that an older release did not know are taken off the disk.`,
			Example:     "  loglens store rebuild --store /var/lib/loglens",
			Args:        cobra.NoArgs,
			Annotations: map[string]string{graceful: "true"},
			RunE:        func(cmd *cobra.Command, _ []string) error { return a.rebuildStore(cmd.Context()) },
		},
	)
}

func (a *App) checkStore(ctx context.Context) error {
	store, err := a.openStore(ctx, false)
	if err != nil {
		return err
	}
	defer store.Close()
	problems, err := store.Check(ctx)
	if err != nil {
		return err
	}
	if len(problems) == 0 {
		return a.say("The store " + store.Location() + " is sound.")
	}
	err = a.say(append(problems, "The store "+store.Location()+" has "+report.Count(len(problems), "damaged part")+
		". The rest still answers. To repair it: loglens store rebuild"+a.storeFlag(store))...)
	return cmp.Or(err, error(exitStatus(exitPartial)))
}

func (a *App) rebuildStore(ctx context.Context) (err error) {
	// Opening to write would make a store out of a mistyped path.
	store, err := a.openStore(ctx, false)
	if err == nil {
		err = store.Close()
	}
	if errors.Is(err, index.ErrNoStore) {
		return err
	}
	options, err := a.pipelineOptions(&inputFlags{})
	if err != nil {
		return err
	}
	if store, err = a.openStore(ctx, true); err != nil {
		return err
	}
	defer func() { err = cmp.Or(err, store.Close()) }()
	losses, err := pipeline.Rebuild(ctx, store, options)
	if err != nil {
		return err
	}
	if len(losses) == 0 {
		return a.say("The store " + store.Location() + " is rebuilt, and nothing was lost.")
	}
	lost := report.Count(len(losses), "part")
	err = a.say(append(losses, "The store "+store.Location()+" is rebuilt, without "+lost+" beyond repair.")...)
	return cmp.Or(err, error(exitStatus(exitPartial)))
}

// say writes lines to standard output, made safe for a terminal.
func (a *App) say(lines ...string) error {
	for _, line := range lines {
		if _, err := fmt.Fprintln(a.Out, report.Safe(line)); err != nil {
			return err
		}
	}
	return nil
}
