package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/internal/run/pipeline"
)

type diagnoseOptions struct {
	what    string
	input   inputFlags
	filters filterFlags
	output  reportFlags
}

func (a *App) diagnoseCommand() *cobra.Command {
	var o diagnoseOptions
	cmd := &cobra.Command{
		Use:   "diagnose PATH...",
		Short: "Read logs and say what failed and why, storing nothing",
		Long: `Read logs and print each failed or stuck operation with its cause, proof and fix.
A PATH is a file, a directory, an archive such as a sosreport or must-gather, or
- for standard input. Nothing is written to disk.

` + whatHelp,
		Example: `  loglens diagnose /var/log/kolla
  loglens diagnose /var/log/kolla --for my-cluster --since 2h
  loglens diagnose sosreport-ctl1.tar.xz --format markdown --anonymize
  loglens diagnose --opensearch https://kolla.example.org:9200 --since 2h
  kubectl logs -n capo-system deploy/capo-controller-manager | loglens diagnose -`,
		Args: a.needsLogs(&o.input),
		RunE: runs(a.diagnose, &o),
	}
	cmd.Flags().StringVar(&o.what, "for", "", "print only the incident of `WHAT`, in full")
	o.input.register(cmd)
	o.input.registerPaste(cmd)
	o.input.registerCentral(cmd)
	o.input.registerNow(cmd)
	o.filters.register(cmd)
	o.output.register(cmd)
	return cmd
}

func (a *App) diagnose(ctx context.Context, o *diagnoseOptions, paths []string) error {
	ans, err := a.diagnosis(ctx, paths, &o.input, &o.filters)
	if err != nil {
		return err
	}
	ans.style.More = "Add --for NAME to see one incident in full."
	return a.printFor(ans, o.what, &o.output)
}

// diagnosis reads files, with no store, into a filtered answer.
func (a *App) diagnosis(ctx context.Context, paths []string, input *inputFlags, filters *filterFlags) (*answer, error) {
	filter, err := a.filter(filters)
	if err != nil {
		return nil, err
	}
	options, err := a.pipelineOptions(input)
	if err != nil {
		return nil, err
	}
	options.Since, options.Until = filter.Since, filter.Until
	diagnose := func(options pipeline.Options) (*incident.Report, error) {
		return pipeline.Diagnose(ctx, paths, options)
	}
	r, partial, err := a.read(paths, options, a.withCentral(input, filter, diagnose))
	if err != nil {
		return nil, err
	}
	ans := a.newAnswer(r, filter)
	ans.partial = partial
	return ans, nil
}
