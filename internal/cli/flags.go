package cli

import (
	"cmp"
	"fmt"
	"runtime"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/loglens/loglens/internal/present/httpd"
	"github.com/loglens/loglens/signatures"
)

// commonFlags are the flags of every command.
type commonFlags struct {
	store      string
	signatures []string
	zone       *time.Location
	jobs       int
	color      string
	noPager    bool
	server     serverFlags
}

func (c *commonFlags) register(root *cobra.Command) {
	c.color = "auto"
	colors := []string{"auto", "always", "never"}
	flags := root.PersistentFlags()
	flags.StringVar(&c.store, "store", "", "the store, a `DIR|URL` (default $XDG_DATA_HOME/loglens)")
	pathsFlag(flags, &c.signatures, "signatures", "a `DIR` of your own signatures; may be repeated")
	flags.Var(&value[*time.Location]{target: &c.zone, parse: parseZone}, "tz",
		"the `ZONE` of times that carry none, and of the times shown (default: the archive's own, or local)")
	flags.Var(whole(&c.jobs, 0), "jobs", "use at most `N` cores (default all)")
	flags.Var(choice(&c.color, colors...), "color", "`WHEN` to use colour: "+alternatives(colors))
	flags.BoolVar(&c.noPager, "no-pager", false, "never send output through $PAGER")
	c.server.register(root)
}

// shownZone is the zone in which times are shown, and in which --since and --until are read.
func (c *commonFlags) shownZone() *time.Location {
	return cmp.Or(c.zone, time.Local)
}

// limitCores makes --jobs hold for the whole process, the collector and the report's encoding included.
func (c *commonFlags) limitCores() {
	if c.jobs > 0 && c.jobs < runtime.GOMAXPROCS(0) {
		runtime.GOMAXPROCS(c.jobs)
	}
}

// formatFlag adds --format, whose default is the first of formats.
func formatFlag(cmd *cobra.Command, format *string, formats ...string) {
	*format = formats[0]
	cmd.Flags().Var(choice(format, formats...), "format", "the output's `FORMAT`: "+alternatives(formats))
}

// listenFlags adds --listen, whose default is what c holds, and the flags for HTTPS.
func listenFlags(flags *pflag.FlagSet, c *httpd.Config, usage string) {
	flags.StringVar(&c.Addr, "listen", c.Addr, usage)
	flags.StringVar(&c.CertFile, "tls-cert", "", "serve HTTPS with the certificate in this PEM `FILE`")
	flags.StringVar(&c.KeyFile, "tls-key", "", "the PEM `FILE` with that certificate's key")
}

// loadSignatures returns the built-in signatures with the user's own.
func (a *App) loadSignatures() (*signatures.DB, error) {
	a.warnOfEmpty(a.common.signatures)
	db, err := signatures.Load(a.common.signatures...)
	if err != nil {
		return nil, fmt.Errorf("signatures: %w", err)
	}
	return db, nil
}

// warnOfEmpty names each of the directories that holds no signature file.
func (a *App) warnOfEmpty(dirs []string) {
	for _, dir := range dirs {
		if files, err := signatures.Files(dir); err == nil && len(files) == 0 {
			a.warn("found no signature of your own in %s: only the .yaml and .yml files directly in it are read", dir)
		}
	}
}

// warnOfTimeouts names each pattern that was too slow, since lines that it should have matched may have been missed.
func (a *App) warnOfTimeouts(db *signatures.DB) {
	for _, id := range db.TimedOut() {
		a.warn("the pattern of signature %s timed out, so lines that it matches may have been missed", id)
	}
}
