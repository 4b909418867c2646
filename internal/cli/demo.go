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

func (a *App) demoCommand() *cobra.Command {
	o := diagnoseOptions{input: inputFlags{paste: new(false)}}
	cmd := &cobra.Command{
		Use:   "demo",
		Short: "Diagnose a small built-in sample",
		Example: `  loglens demo
  loglens demo --for webshop`,
		Args: cobra.NoArgs,
		RunE: runs(a.demo, &o),
	}
	cmd.Flags().StringVar(&o.what, "for", "", "print only the incident of `WHAT`, in full")
	o.output.register(cmd)
	return cmd
}

func (a *App) demo(ctx context.Context, o *diagnoseOptions, _ []string) error {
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
	ans, err := a.diagnosis(ctx, []string{"-"}, &o.input, &o.filters)
	if err != nil {
		return err
	}
	ans.report = report.RenameFiles(ans.report, func(file string) string { return strings.TrimPrefix(file, "-!") })
	ans.where = "in the sample"
	ans.style.More = "That was a built-in sample. Try --for NAME on it, then your own logs: " +
		"`loglens diagnose /var/log/kolla`"
	return a.printFor(ans, o.what, &o.output)
}
