package cli

import (
	"archive/tar"
	"bytes"
	"context"
	"embed"
	"errors"
	"io/fs"
	"strings"

	"github.com/spf13/cobra"

	"github.com/loglens/loglens/internal/present/report"
)

// demoLogs are parts of real Heat logs with other names and IDs, recorded with a quota too small for one of two stacks.
//
//go:embed demo
var demoLogs embed.FS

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
  loglens demo --for webshop`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return a.demo(cmd.Context(), &o) },
	}
	cmd.Flags().StringVar(&o.what, "for", "", "print only the incident of `WHAT`, in full")
	o.output.register(cmd)
	return cmd
}

func (a *App) demo(ctx context.Context, o *demoOptions) error {
	// The sample goes in as an archive on standard input, so that nothing is written to disk.
	logs, err := fs.Sub(demoLogs, "demo")
	if err != nil {
		return err
	}
	var archive bytes.Buffer
	w := tar.NewWriter(&archive)
	if err := errors.Join(w.AddFS(logs), w.Close()); err != nil {
		return err
	}
	a.In = &archive
	ans, err := a.diagnosis(ctx, []string{"-"}, &inputFlags{paste: new(false)}, &filterFlags{})
	if err != nil {
		return err
	}
	ans.report = report.RenameFiles(ans.report, func(file string) string { return strings.TrimPrefix(file, "-!") })
	ans.style.More = "That was a built-in sample. Try --for NAME on it, then your own logs: `loglens diagnose /var/log/kolla`"
	if o.what != "" {
		if err := a.focus(ans, o.what, "in the sample"); err != nil {
			return err
		}
	}
	return a.print(ans, &o.output)
}
