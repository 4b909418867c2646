// Package cli is the loglens command line.
//
// Each command is a file with an options struct, a constructor that binds flags to it, and a method that runs it.
// A new command is listed in root.go, and reaches the store through App.openStore.
package cli

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/loglens/loglens/internal/present/report"
)

// App is all that a command knows of the world outside it. It runs one command.
type App struct {
	In       io.Reader
	Out, Err io.Writer
	Getenv   func(string) string
	Now      func() time.Time
	// Version and Commit are taken from the build's own record where they are empty.
	Version, Commit string

	common commonFlags
	// pace is set where the App has the process to itself.
	pace func(command string)
	// paging is held while a pager has the terminal.
	paging sync.Mutex
	// warning is held while a line goes to standard error.
	warning sync.Mutex
}

// Main runs the process's command line and returns its exit code.
func Main(version, commit string) int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	// A shell keeps the carriage returns of an openrc or a token's file that was saved on Windows.
	getenv := func(name string) string { return strings.TrimSuffix(os.Getenv(name), "\r") }
	app := &App{In: os.Stdin, Out: os.Stdout, Err: os.Stderr, Getenv: getenv, Now: time.Now}
	app.Version, app.Commit, app.pace = version, commit, paceCollector
	return app.Run(ctx, os.Args[1:], stop)
}

// graceful is the annotation of a command that is left to end by itself after a signal. A second signal still kills it.
const graceful = "graceful"

// Run runs one command line and returns its exit code. When ctx ends it calls interrupted, and gives
// the command a moment to end: one that is blocked reading a terminal or a pipe is then abandoned.
func (a *App) Run(ctx context.Context, args []string, interrupted func()) int {
	root := a.Command()
	if len(args) > 0 && strings.HasPrefix(args[0], cobra.ShellCompRequestCmd) {
		completeWords(root)
	}
	command, _, _ := root.Find(args)
	root.SetArgs(protectNegations(command, args))
	waits := command != nil && command.Annotations[graceful] != ""

	done := make(chan int, 1)
	go func() {
		ran, err := root.ExecuteContextC(ctx)
		done <- a.exitCode(ctx, ran, err)
	}()
	select {
	case code := <-done:
		return code
	case <-ctx.Done():
	}
	// Ctrl-C in a pager is the pager's business.
	a.paging.Lock()
	interrupted()
	a.paging.Unlock()
	if waits {
		return <-done
	}
	select {
	case code := <-done:
		return code
	case <-time.After(300 * time.Millisecond):
		return exitInterrupted
	}
}

// warn writes one line to standard error, made safe for a terminal.
func (a *App) warn(format string, args ...any) {
	a.warning.Lock()
	defer a.warning.Unlock()
	fmt.Fprintln(a.Err, "loglens:", report.Safe(fmt.Sprintf(format, args...)))
}
