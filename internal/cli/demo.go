package cli

import (
	"bytes"
	"context"
	_ "embed" // the sample

	"github.com/spf13/cobra"
)

// demoLog is part of a real heat-engine log, recorded with a quota too small for one of its two stacks.
//
//go:embed demo.log
var demoLog []byte

type demoOptions struct {
	what   string
	output reportFlags
}

func (a *App) demoCommand() *cobra.Command {
	var o demoOptions
	cmd := &cobra.Command{
		Use:   "demo",
		Short: "Diagnose a small built-in sample",
		Example: `  loglens demo
  loglens demo --for rowan`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return a.demo(cmd.Context(), &o) },
	}
	cmd.Flags().StringVar(&o.what, "for", "", "print only the incident of `WHAT`, in full")
	o.output.register(cmd)
	return cmd
}

func (a *App) demo(ctx context.Context, o *demoOptions) error {
	a.In = bytes.NewReader(demoLog)
	ans, err := a.diagnosis(ctx, []string{"-"}, &inputFlags{paste: new(false)}, &filterFlags{})
	if err != nil {
		return err
	}
	ans.style.More = "That was a built-in sample. Try --for NAME on it, then your own logs: `loglens diagnose /var/log/kolla`"
	if o.what != "" {
		if err := a.focus(ans, o.what, "in the sample"); err != nil {
			return err
		}
	}
	return a.print(ans, &o.output)
}
