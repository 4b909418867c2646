package cli

import (
	"cmp"
	"context"
	"fmt"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"
)

// Command returns the whole command tree.
func (a *App) Command() *cobra.Command {
	root := &cobra.Command{
		Use:   "loglens",
		Short: "Say why a Heat stack, Magnum cluster or CAPO machine failed",
		Long: `loglens reads the logs of Heat, Magnum, the node agent and CAPO, and says what
failed, why, which lines prove it, and what to do next.

Every flag can be set by a variable: --store by LOGLENS_STORE, --max-record by
LOGLENS_MAX_RECORD, and so on. The flag wins.

Exit codes: 0 done; 1 with --exit-code, an incident is unresolved; 2 wrong usage,
or nothing could be read; 3 some input could not be read.`,
		Example: `  loglens demo
  sudo loglens diagnose /var/log/kolla --since 2h
  loglens diagnose sosreport-ctl1.tar.xz --for my-cluster`,
		Version:       a.version(),
		SilenceErrors: true,
		SilenceUsage:  true,
		PersistentPreRunE: func(cmd *cobra.Command, _ []string) error {
			err := a.applyEnvironment(cmd.Flags())
			a.common.limitCores()
			if a.pace != nil {
				a.pace(cmd.Name())
			}
			return err
		},
	}
	root.SetIn(a.In)
	root.SetOut(a.Out)
	root.SetErr(a.Err)
	root.SetVersionTemplate("loglens {{.Version}}\n")
	root.SetFlagErrorFunc(flagError)
	wrapped := fmt.Sprint(".FlagUsagesWrapped ", a.columns())
	root.SetUsageTemplate(strings.ReplaceAll(root.UsageTemplate(), ".FlagUsages", wrapped))
	a.common.register(root)

	root.AddCommand(
		a.diagnoseCommand(),
		a.inspectCommand(),
		a.ingestCommand(),
		a.incidentsCommand(),
		a.explainCommand(),
		a.traceCommand(),
		a.timelineCommand(),
		a.searchCommand(),
		a.ackCommand(),
		a.muteCommand(),
		a.closeCommand(),
		a.reopenCommand(),
		a.serveCommand(),
		a.followCommand(),
		a.signaturesCommand(),
		a.storeCommand(),
		a.demoCommand(),
	)
	return root
}

// version gives the version and commit that the linker set, or else those that the Go tool recorded.
func (a *App) version() string {
	version, commit := a.Version, a.Commit
	if info, ok := debug.ReadBuildInfo(); ok {
		version = cmp.Or(version, strings.Trim(info.Main.Version, "()"))
		for _, setting := range info.Settings {
			if setting.Key == "vcs.revision" {
				commit = cmp.Or(commit, setting.Value[:min(len(setting.Value), 12)])
			}
		}
	}
	return fmt.Sprintf("%s (commit %s)", cmp.Or(version, "devel"), cmp.Or(commit, "unknown"))
}

// runs makes a command's RunE from the method that does its work, and the options that its flags are bound to.
func runs[T any](run func(context.Context, *T, []string) error, options *T) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error { return run(cmd.Context(), options, args) }
}

// needs checks that a command has at least one argument, or with single exactly one, and says what is wanted.
func needs(what string, single bool) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		switch {
		case len(args) == 0 || args[0] == "":
			return usagef("%s needs %s", cmd.Name(), what)
		case single && len(args) > 1:
			return usagef("%s takes one argument, and got %d", cmd.Name(), len(args))
		}
		return nil
	}
}

// parent returns a command that only holds others. Cobra would answer a mistyped one with help and exit code 0.
func parent(name, short string, children ...*cobra.Command) *cobra.Command {
	cmd := &cobra.Command{Use: name, Short: short, RunE: func(cmd *cobra.Command, args []string) error {
		if len(args) > 0 {
			return usagef("unknown command %q for %q", args[0], cmd.CommandPath())
		}
		return cmd.Help()
	}}
	cmd.AddCommand(children...)
	return cmd
}
