package cli

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/klauspost/compress/gzip"
	"github.com/spf13/cobra"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/internal/present/report"
	"github.com/loglens/loglens/internal/read/inspect"
	"github.com/loglens/loglens/internal/read/inspect/bundle"
	"github.com/loglens/loglens/internal/read/inspect/node"
	"github.com/loglens/loglens/internal/run/atomicfile"
	"github.com/loglens/loglens/internal/text/redact"
)

type inspectOptions struct {
	inspect.Options
	useSSH  bool
	ssh     node.SSH
	with    []string
	save    string
	timeout time.Duration
	input   inputFlags
	output  reportFlags
}

func (a *App) inspectCommand() *cobra.Command {
	o := inspectOptions{timeout: 5 * time.Minute}
	cmd := &cobra.Command{
		Use:   "inspect [WHAT]",
		Short: "Ask the cloud why a cluster or stack failed, with no log at hand",
		Long: `Fetch what OpenStack, a Cluster API management cluster and the nodes know of a
failure, and diagnose it. A project member's credentials are enough, taken as
the openstack client and kubectl take them. Nothing there is changed.

WHAT is the name or ID of a Magnum cluster, a root stack, a Cluster or one of its
Machines. With none, all that has failed or is stuck is taken.`,
		Example: `  . openrc && loglens inspect my-cluster
  loglens inspect my-cluster --os-cloud prod --ssh --save my-cluster.tar.gz
  loglens inspect my-cluster --kubeconfig management.yaml -n tenants
  loglens inspect --all-projects --with /var/log/kolla`,
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				return nil
			}
			return needs("a name, or no argument", true)(cmd, args)
		},
		RunE: runs(a.inspect, &o),
	}
	flags := cmd.Flags()
	flags.StringVar(&o.Cloud, "os-cloud", "", "the `NAME` of a cloud in clouds.yaml (default $OS_CLOUD)")
	flags.BoolVar(&o.AllProjects, "all-projects", false, "look in every project, which needs the admin role")
	flags.StringVar(&o.Kube.Kubeconfig, "kubeconfig", "", "the management cluster's `FILE` (default $KUBECONFIG)")
	flags.StringVar(&o.Kube.Context, "context", "", "the `NAME` of a context in the kubeconfig")
	flags.StringVarP(&o.Kube.Namespace, "namespace", "n", "", "look for Clusters only in this `NAMESPACE`")
	flags.BoolVar(&o.useSSH, "ssh", false, "also fetch the logs of the nodes that are waited for, with your own ssh")
	flags.StringVar(&o.ssh.User, "ssh-user", "", "log in to nodes as `USER` (default core under Magnum's Heat driver)")
	flags.StringArrayVar(&o.ssh.Options, "ssh-option", nil, "pass `KEY=VALUE` to ssh with -o; may be repeated")
	pathsFlag(flags, &o.with, "with", "also read the logs at `PATH`; may be repeated")
	flags.StringVar(&o.save, "save", "", "write what was fetched, redacted, to `FILE.tar.gz`, which diagnose reads")
	flags.Var(duration(&o.timeout, "5m"), "timeout", "stop fetching after this `DURATION`, and diagnose what has come")
	o.input.register(cmd)
	o.output.register(cmd)
	return cmd
}

// check refuses what would fail only after the cloud has been asked.
func (o *inspectOptions) check() error {
	switch {
	case slices.Contains(o.with, "-"):
		return usagef("--with takes a file or a directory, not standard input")
	case o.save == "-":
		return usagef("--save takes a file's name")
	case !o.useSSH && (o.ssh.User != "" || len(o.ssh.Options) > 0):
		return usagef("--ssh-user and --ssh-option need --ssh")
	}
	return nil
}

func (a *App) inspect(ctx context.Context, o *inspectOptions, args []string) error {
	if len(args) > 0 {
		o.What = args[0]
	}
	if err := o.check(); err != nil {
		return err
	}
	var archive bytes.Buffer
	subjects, err := a.gather(ctx, o, &archive)
	if err != nil {
		return err
	}
	// A bundle that cannot be saved is still diagnosed.
	prefix, unsaved := "", error(nil)
	if o.save != "" {
		if unsaved = saveBundle(o.save, archive.Bytes()); unsaved == nil {
			prefix = o.save + "!"
			a.warn("saved %s", o.save)
		}
	}
	// It goes in as an archive on standard input, so that nothing is written to disk unasked.
	a.In = &archive
	ans, err := a.diagnosis(ctx, append([]string{"-"}, o.with...), &o.input, &filterFlags{})
	if err != nil {
		return err
	}
	fetched := map[string]bool{}
	ans.report = report.RenameFiles(ans.report, func(file string) string {
		if member, ok := strings.CutPrefix(file, "-!"); ok {
			file = prefix + member
			fetched[file] = true
		}
		return file
	})
	ans.style.More = "Run `loglens inspect NAME` to see one in full."
	if o.What != "" {
		narrowTo(ans, subjects, fetched)
	}
	err = a.printInspection(ans, o, subjects)
	return cmp.Or(unsaved, err)
}

// gather fetches a bundle into archive.
func (a *App) gather(ctx context.Context, o *inspectOptions, archive *bytes.Buffer) ([]bundle.Subject, error) {
	limited, cancel := context.WithTimeout(ctx, o.timeout)
	defer cancel()
	line := a.newStatusLine()
	defer line.clear()
	if o.Getenv = a.Getenv; o.useSSH {
		o.SSH = &o.ssh
	}
	o.Asking = func(description string) {
		line.clear()
		a.warn("asking %s", redact.String(description))
	}
	b := &bundle.Bundle{Now: a.Now, Progress: line.show}
	subjects, err := inspect.Gather(limited, &o.Options, b)
	switch {
	case errors.Is(err, inspect.ErrNoCredentials):
		return nil, usageError{err}
	case err != nil && limited.Err() != nil:
		return nil, fmt.Errorf("there was no answer within --timeout %s", o.timeout)
	case err != nil:
		return nil, errors.New(redact.String(err.Error()))
	}
	return subjects, cmp.Or(ctx.Err(), b.Tar(archive))
}

func saveBundle(file string, archive []byte) error {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, err := w.Write(archive)
	if err = cmp.Or(err, w.Close(), atomicfile.Write(file, packed.Bytes())); err != nil {
		return fmt.Errorf("the bundle was not saved as %s: %w", file, err)
	}
	return nil
}

// narrowTo cuts an answer down to what the bundle tells of, since the logs given with it may tell of anything.
func narrowTo(ans *answer, subjects []bundle.Subject, fetched map[string]bool) {
	var own []string
	for _, s := range subjects {
		own = append(append(own, s.ID), s.Aliases...)
	}
	isOwn := func(s incident.Subject) bool { return slices.Contains(own, s.ID) || slices.Contains(own, s.Name) }
	r := *ans.report
	r.Incidents = slices.DeleteFunc(slices.Clone(r.Incidents), func(i incident.Incident) bool {
		cited := slices.ContainsFunc(i.Finding.Evidence, func(e incident.Evidence) bool { return fetched[e.File] })
		return !cited && !isOwn(i.Subject)
	})
	r.Open = slices.DeleteFunc(slices.Clone(r.Open), func(op incident.Open) bool { return !isOwn(op.Subject) })
	ans.report, ans.style.More, ans.full = &r, "", len(r.Incidents) == 1
}

// printInspection prints the answer, or for people the one sentence that all is well.
func (a *App) printInspection(ans *answer, o *inspectOptions, subjects []bundle.Subject) error {
	r := ans.report
	troubled := slices.ContainsFunc(r.Incidents, unresolved) || o.What != "" && !subjects[0].Well
	if o.output.format != "text" || troubled || len(r.Open) > 0 || ans.partial {
		return a.print(ans, &o.output)
	}
	verdict := "Nothing has failed or is stuck"
	if o.What != "" {
		s := subjects[0]
		verdict = fmt.Sprintf("The %s %s is healthy: it is %s, and nothing failed or is stuck", s.Kind, s.Name, s.State)
	}
	if len(r.Missing) > 0 {
		verdict += ", as far as could be seen"
	}
	lines := []string{verdict + "."}
	for _, m := range r.Missing {
		lines = append(lines, "Not seen: "+m.What)
	}
	return a.say(lines...)
}
