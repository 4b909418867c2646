package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"path"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/loglens/loglens/index"
	"github.com/loglens/loglens/internal/present/httpd"
	"github.com/loglens/loglens/internal/present/web"
	"github.com/loglens/loglens/internal/present/web/uploads"
)

type serveOptions struct {
	listen       httpd.Config
	uploads      string
	externalURL  string
	limits       uploads.Limits
	queryTimeout time.Duration
	input        inputFlags
}

func (a *App) serveCommand() *cobra.Command {
	o := serveOptions{listen: httpd.Config{Addr: "127.0.0.1:8427"}, queryTimeout: 10 * time.Second}
	o.limits = uploads.Limits{Size: 4 << 30, Disk: 20 << 30, Queue: 64, Analyses: 2}
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Serve web pages, uploads and the HTTP API",
		Long: `Serve a site that diagnoses uploaded logs, and shows and searches them and the
store. It needs no network, and reads the store while 'follow' writes to it.

An address that other machines can reach needs a token in LOGLENS_TOKEN.`,
		Example: `  loglens serve
  LOGLENS_TOKEN=$(cat token) loglens serve --listen :8427 --tls-cert cert.pem --tls-key key.pem
  curl -F file=@sosreport-ctl1.tar.xz http://127.0.0.1:8427/api/v1/uploads`,
		Annotations: map[string]string{graceful: "true"},
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) > 0 {
				return usagef("serve takes no arguments: upload logs on its page, or store them with 'loglens ingest'")
			}
			return nil
		},
		RunE: runs(a.serve, &o),
	}
	flags := cmd.Flags()
	listenFlags(flags, &o.listen, "listen on this `ADDR`")
	flags.StringVar(&o.externalURL, "external-url", "",
		"the `URL` at which a reverse proxy shows the site; its path prefixes every link")
	flags.StringVar(&o.uploads, "uploads", "", "keep uploads in this `DIR` (default: the store's name with -uploads)")
	flags.Var(size(&o.limits.Size), "max-upload", "refuse an upload larger than this `SIZE`")
	flags.Var(size(&o.limits.Disk), "max-disk", "all uploads together may take this `SIZE`")
	flags.Var(whole(&o.limits.Queue, 1), "max-queue", "refuse an upload while `N` are arriving, waiting or being read")
	flags.Var(whole(&o.limits.Analyses, 1), "analyses", "read `N` uploads at once")
	flags.Var(duration(&o.queryTimeout, "10s"), "query-timeout", "end a search after this `DURATION`")
	o.input.register(cmd)
	o.input.registerPaste(cmd)
	return cmd
}

func (a *App) serve(ctx context.Context, o *serveOptions, _ []string) error {
	options, err := a.pipelineOptions(&o.input)
	if err != nil {
		return err
	}
	location, err := a.storeLocation()
	if err != nil {
		return err
	}
	external, err := url.Parse(o.externalURL)
	if o.externalURL != "" && (err != nil || external.Host == "" || !strings.HasPrefix(external.Scheme, "http")) {
		return usagef("--external-url wants an address such as https://ops.example.org/loglens")
	}
	o.listen.Token = a.Getenv(httpd.TokenVariable)
	listener, err := httpd.Listen(o.listen)
	if err != nil {
		return err
	}
	config := web.Config{
		OpenStore: func(ctx context.Context) (*index.Store, error) { return a.openStore(ctx, false) },
		StoreName: location, Limits: o.limits, QueryTimeout: o.queryTimeout, Pipeline: options,
		Zone: a.common.shownZone(), Token: o.listen.Token, Warn: a.warn,
		Prefix:     strings.TrimSuffix(path.Clean("/"+external.EscapedPath()), "/"),
		ParseUntil: func(text string) (time.Time, error) { return parseUntil(text, a.Now(), a.common.shownZone()) },
		ParseTime: func(text string, end bool) (time.Time, error) {
			return parseMoment(text, a.Now(), a.common.shownZone(), end)
		},
	}
	if a.sharedStore() {
		config.StoreName = "OpenSearch" // the URL may hold a password
	}
	var site *web.Server
	for _, config.Uploads = range a.uploadDirs(o.uploads, location) {
		if site, err = web.New(config); !errors.Is(err, fs.ErrPermission) && !errors.Is(err, syscall.EROFS) {
			break
		}
	}
	if site == nil {
		_ = listener.Close() // nothing was served
		err = cmp.Or(err, errors.New("HOME is not set"))
		return fmt.Errorf("cannot keep uploads; name a directory with --uploads: %w", err)
	}
	if listener.InClear() {
		a.warn("the token and the logs cross the network unencrypted: give --tls-cert and --tls-key")
	}
	a.warn("serving %s (uploads are kept in %s)", listener.URL(), config.Uploads)
	return errors.Join(listener.Serve(ctx, site), site.Close())
}

// uploadDirs returns the places to try for uploads: the one asked for,
// or else beside the store and then in the user's data directory.
func (a *App) uploadDirs(asked, store string) (dirs []string) {
	if asked != "" {
		return []string{asked}
	}
	if dir, err := filepath.Abs(store); err == nil && !a.sharedStore() {
		dirs = append(dirs, dir+"-uploads")
	}
	if dir := a.dataDir("loglens-uploads"); dir != "" {
		dirs = append(dirs, dir)
	}
	return dirs
}
