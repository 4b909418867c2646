package cli

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/index"
	"github.com/loglens/loglens/internal/present/httpd"
	"github.com/loglens/loglens/internal/present/report"
	"github.com/loglens/loglens/internal/present/webhook"
	"github.com/loglens/loglens/internal/run/follow"
	"github.com/loglens/loglens/signatures"
)

type followOptions struct {
	follow.Options
	input                 inputFlags
	format, webhookFormat string
	externalURL           string
	webhooks              []string
	fromEnd               bool
	listen                httpd.Config
}

func (a *App) followCommand() *cobra.Command {
	o := followOptions{Options: follow.Options{Retain: 30 * day, MaxSize: 2 << 30}, webhookFormat: webhook.Auto}
	cmd := &cobra.Command{
		Use:   "follow PATH...",
		Short: "Follow live logs, store them, and report each failure as it happens",
		Long: `Read what is in the logs, then follow them through rotation, with new files and
directories. An incident is printed and posted once, and again when its status or
finding changes. What is already in the logs at the first start is only stored.

The other commands work on the store meanwhile. SIGHUP reloads --signatures.
With LOGLENS_TOKEN set, /metrics needs it as a bearer token.`,
		Example: `  loglens follow /var/log/kolla --store /var/lib/loglens
  loglens follow /var/log/kolla/heat --from-end --format json
  LOGLENS_WEBHOOK=alertmanager=http://127.0.0.1:9093 loglens follow /var/log/kolla --listen 127.0.0.1:8428`,
		Args:        needs("a file or directory", false),
		Annotations: map[string]string{graceful: "true"},
		RunE: func(cmd *cobra.Command, args []string) error {
			if o.Paths = args; a.sharedStore() && !cmd.Flags().Changed("max-size") {
				o.MaxSize = 0 // a size that suits one controller would wipe a whole cloud's store
			}
			return a.follow(cmd.Context(), &o)
		},
	}
	o.input.register(cmd)
	formatFlag(cmd, &o.format, "text", "json")
	flags := cmd.Flags()
	flags.BoolVar(&o.fromEnd, "from-end", false, "skip what is already in the logs that the store does not know")
	// A typed flag would put a mistyped URL, secret and all, into the error.
	flags.StringArrayVar(&o.webhooks, "webhook", nil,
		"post incidents to this `[FORMAT=]URL`; may be repeated, or separated by spaces")
	flags.Var(choice(&o.webhookFormat, webhook.Formats()...), "webhook-format",
		"the `FORMAT` of webhooks that name none: "+alternatives(webhook.Formats()))
	flags.StringVar(&o.externalURL, "external-url", "",
		"link each alert to its page on the site that serve has at this `URL`")
	flags.StringVar(&o.StateDir, "state", "",
		"keep the webhook queue in this `DIR` (default: in the store, or for a URL under $XDG_STATE_HOME)")
	flags.Var(duration(&o.Retain, "30d"), "retain", "drop records and incidents older than this `DURATION`")
	flags.Var(size(&o.MaxSize), "max-size",
		"drop the oldest records when the store outgrows this `SIZE`; a URL store has no default")
	listenFlags(flags, &o.listen, "serve /healthz and /metrics at this `ADDR`, such as 127.0.0.1:8428")
	return cmd
}

func (a *App) follow(ctx context.Context, o *followOptions) (err error) {
	hangups := make(chan os.Signal, 1)
	signal.Notify(hangups, syscall.SIGHUP)
	defer signal.Stop(hangups)
	if err := a.prepareFollow(o); err != nil {
		return err
	}
	defer a.printAlerts(o)()
	store, err := a.awaitStore(ctx)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, store.Close()) }()
	f, err := follow.New(store, o.Options)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, f.Close()) }()

	group, ctx := errgroup.WithContext(ctx)
	if o.listen.Addr != "" {
		o.listen.Token = a.Getenv(httpd.TokenVariable)
		server, err := httpd.Listen(o.listen)
		if err != nil {
			return err
		}
		a.warn("listening on %s", server.URL())
		if server.InClear() {
			a.warn("the token crosses the network unencrypted: give --tls-cert and --tls-key")
		}
		group.Go(func() error { return server.Serve(ctx, httpd.Guard{Token: o.listen.Token}.Wrap(f.Handler())) })
	}
	reload := make(chan *signatures.DB)
	group.Go(func() error {
		a.reloadSignatures(ctx, hangups, reload)
		return nil
	})
	f.Run(ctx, reload)
	return group.Wait()
}

// awaitStore opens the store for writing, and waits for a server that is down, as it may be when a controller boots.
func (a *App) awaitStore(ctx context.Context) (*index.Store, error) {
	for first := true; ; first = false {
		store, err := a.openStore(ctx, true)
		if !errors.Is(err, index.ErrUnavailable) {
			return store, err
		}
		if first {
			a.warn("%v; waiting for it", err)
		}
		select {
		case <-time.After(5 * time.Second):
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

// prepareFollow checks the flags, and completes o.Options from them.
func (a *App) prepareFollow(o *followOptions) (err error) {
	for n, text := range strings.Fields(strings.Join(o.webhooks, " ")) {
		receiver, err := webhook.ParseReceiver(text, o.webhookFormat)
		if err != nil {
			return usagef("--webhook number %d: %w", n+1, err)
		}
		o.Receivers = append(o.Receivers, receiver)
	}
	if o.externalURL != "" {
		if o.Site, err = webhook.ParseSite(o.externalURL); err != nil {
			return usagef("invalid --external-url: %w", err)
		}
	}
	location, err := a.storeLocation()
	if err != nil {
		return err
	}
	if o.StateDir = cmp.Or(o.StateDir, a.stateDir(location, o.Paths)); o.StateDir == "" {
		return usagef("neither XDG_STATE_HOME nor HOME is set, so give --state")
	}
	if err := checkFollowed(o.Paths, o.StateDir); err != nil {
		return err
	}
	if o.Reading, err = a.pipelineOptions(&o.input); err != nil {
		return err
	}
	// Each job has buffers of its own, and a controller's cores are its services'.
	o.Reading.Jobs = cmp.Or(o.Reading.Jobs, min(2, runtime.GOMAXPROCS(0)))
	o.Reading.FromEnd, o.Reading.Now, o.Reading.Host = o.fromEnd, a.Now, a.writer()
	return nil
}

// printAlerts gives a follower its Print and Say, which never wait long for a reader. Call done after it has ended.
func (a *App) printAlerts(o *followOptions) (done func()) {
	out, errs, plainErr := follow.NewOutput(a.Out), follow.NewOutput(a.Err), a.Err
	a.Err, o.Say, o.Unprinted = errs, a.warn, out.Unwritten
	o.Print = func(i *incident.Incident) {
		var alert bytes.Buffer
		var err error
		if o.format == "json" {
			err = report.JSONValue(&alert, i, false)
		} else {
			err = report.Alert(&alert, i, a.style())
		}
		if err == nil {
			_, err = out.Write(alert.Bytes())
		}
		if err != nil {
			a.warn("incident %s could not be printed: %v", i.ID, err)
		}
	}
	if o.format != "json" {
		o.PrintAlike = func(i *incident.Incident) {
			fmt.Fprintf(out, "Likewise %s (%s)\n\n", report.Safe(report.Who(i)), i.ID)
		}
	}
	return func() {
		if out.Close(); out.Unwritten() > 0 {
			a.warn("%s of alerts were never read: see `loglens incidents`", report.Size(out.Unwritten()))
		}
		errs.Close()
		a.Err = plainErr
	}
}

// stateDir returns the default of --state for a store, or "" if there is none.
func (a *App) stateDir(location string, paths []string) string {
	if !a.sharedStore() {
		return filepath.Join(location, "follow")
	}
	return a.userDir("XDG_STATE_HOME", ".local/state", filepath.Join("loglens", followerName(location, paths)))
}

// checkFollowed refuses what cannot be followed. A path that is not there yet is waited for, unless its directory is
// missing too, which is more likely a typing mistake.
func checkFollowed(paths []string, state string) error {
	if slices.Contains(paths, "-") {
		return usagef("follow needs files or directories; for standard input use diagnose or ingest")
	}
	for _, path := range paths {
		info, err := os.Stat(path)
		if err != nil {
			if _, noParent := os.Stat(filepath.Dir(filepath.Clean(path))); noParent != nil {
				return err
			}
			continue
		}
		if !info.IsDir() && !info.Mode().IsRegular() {
			return fmt.Errorf("%s is neither a file nor a directory, so it cannot be followed", path)
		}
		dir, _ := filepath.Abs(state) // without a working directory, no relative path is inside another
		for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
			if above, err := os.Stat(dir); err == nil && os.SameFile(info, above) {
				return usagef("%s is inside %s, so loglens would follow its own files; "+
					"put --store and --state elsewhere", state, path)
			}
		}
	}
	return nil
}

// reloadSignatures loads the signatures at each hangup, and passes on those that are sound.
func (a *App) reloadSignatures(ctx context.Context, hangups <-chan os.Signal, reload chan<- *signatures.DB) {
	for {
		select {
		case <-hangups:
		case <-ctx.Done():
			return
		}
		db, err := a.loadSignatures()
		if err != nil {
			for line := range strings.Lines(err.Error()) {
				a.warn("%s", strings.TrimSpace(line))
			}
			a.warn("the old signatures stay in force")
			continue
		}
		select {
		case reload <- db:
		case <-ctx.Done():
		}
	}
}
