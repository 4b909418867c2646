package cli

import (
	"cmp"
	"time"

	"github.com/spf13/cobra"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/internal/read/flog"
	"github.com/loglens/loglens/internal/read/osclient"
	"github.com/loglens/loglens/internal/run/pipeline"
)

// centralLead is how long before --since the central logs are read from. It is more than Heat's timeout of an hour, so
// that a stack that timed out within the period comes with its beginning.
const centralLead = 90 * time.Minute

func (in *inputFlags) registerCentral(cmd *cobra.Command) {
	cmd.Flags().StringVar(&in.central, "opensearch", "", "read Kolla's central logs (flog-*) at this `URL`, for the period of --since and --until")
}

// needsLogs checks that a command has a path or central logs to read. It runs before the variables are applied to flags.
func (a *App) needsLogs(in *inputFlags) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 && cmp.Or(in.central, a.Getenv("LOGLENS_OPENSEARCH")) != "" {
			return nil
		}
		return needs("a file, directory or archive, or - for standard input", false)(cmd, args)
	}
}

// withCentral runs a pass with the central logs of --opensearch among its inputs, if that is given.
func (a *App) withCentral(in *inputFlags, period incident.Filter, options pipeline.Options, pass func(pipeline.Options) (*incident.Report, error)) (*incident.Report, error) {
	if in.central == "" {
		return pass(options)
	}
	access, err := a.serverAccess()
	if err != nil {
		return nil, err
	}
	if !period.Since.IsZero() {
		period.Since = period.Since.Add(-centralLead)
	}
	if options.Central, err = flog.Open(in.central, osclient.Access(access), period.Since, period.Until); err != nil {
		return nil, err
	}
	defer options.Central.Close()
	return pass(options)
}
