package web_test

import (
	"context"
	"io"
	"time"

	"github.com/loglens/loglens/internal/cli"
	"github.com/loglens/loglens/internal/present/web"
)

// The command line imports this package, so only a test outside it can hand that in.
func init() {
	web.Command = func(ctx context.Context, token string, stderr io.Writer, args ...string) int {
		environment := map[string]string{"LOGLENS_TOKEN": token, "LOGLENS_TZ": "UTC"}
		getenv := func(name string) string { return environment[name] }
		app := &cli.App{Out: io.Discard, Err: stderr, Getenv: getenv, Now: time.Now}
		return app.Run(ctx, args, func() {})
	}
}
