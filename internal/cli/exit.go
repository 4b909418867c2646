package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/loglens/loglens/internal/present/report"
)

const (
	exitUnresolved  = 1
	exitFailed      = 2
	exitPartial     = 3
	exitInterrupted = 130
)

// exitStatus ends a command that has said all there is to say with that exit code.
type exitStatus int

func (e exitStatus) Error() string { return fmt.Sprintf("exit status %d", int(e)) }

// usageError is a mistake in the command line. It is printed with a pointer to the command's help.
type usageError struct{ error }

func usagef(format string, args ...any) error {
	return usageError{fmt.Errorf(format, args...)}
}

// exitCode prints a command's error, if it needs printing, and returns the exit code.
func (a *App) exitCode(ctx context.Context, cmd *cobra.Command, err error) int {
	var status exitStatus
	switch {
	case err == nil, errors.Is(err, syscall.EPIPE):
		return 0
	case ctx.Err() != nil:
		return exitInterrupted
	case errors.As(err, &status):
		return int(status)
	}
	first, rest, _ := strings.Cut(strings.TrimSpace(err.Error()), "\n")
	a.warn("%s", first)
	for line := range strings.Lines(rest) {
		fmt.Fprintln(a.Err, report.Safe(strings.TrimSuffix(line, "\n")))
	}
	if errors.As(err, &usageError{}) {
		fmt.Fprintf(a.Err, "See '%s --help'.\n", cmd.CommandPath())
	}
	return exitFailed
}
