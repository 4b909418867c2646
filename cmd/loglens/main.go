// Command loglens says why a Heat stack, Magnum cluster or CAPO machine failed, and makes the logs searchable.
package main

import (
	"os"

	"github.com/loglens/loglens/internal/cli"
)

// A release sets these with -ldflags "-X main.version=... -X main.commit=...".
var version, commit string

func main() {
	os.Exit(cli.Main(version, commit))
}
