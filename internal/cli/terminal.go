package cli

import (
	"os"
	"strconv"

	"golang.org/x/term"

	"github.com/loglens/loglens/internal/present/report"
)

// terminal returns the size of a stream that is a terminal.
func terminal(stream any) (columns, rows int, ok bool) {
	file, ok := stream.(*os.File)
	if !ok || !term.IsTerminal(int(file.Fd())) {
		return 0, 0, false
	}
	columns, rows, err := term.GetSize(int(file.Fd()))
	if err != nil || columns <= 0 || rows <= 0 {
		return 80, 24, true
	}
	return columns, rows, true
}

func isTerminal(stream any) bool {
	_, _, ok := terminal(stream)
	return ok
}

// screen is terminal for one that can also show colour and redraw a line.
func (a *App) screen(stream any) (columns, rows int, ok bool) {
	columns, rows, ok = terminal(stream)
	return columns, rows, ok && a.Getenv("TERM") != "dumb"
}

// columns is the width that output must fit: the terminal's, or else $COLUMNS, or else zero for any.
func (a *App) columns() int {
	if columns, _, ok := terminal(a.Out); ok {
		return columns
	}
	columns, _ := strconv.Atoi(a.Getenv("COLUMNS"))
	return max(columns, 0)
}

// style says how text should look on standard output.
func (a *App) style() report.Options {
	_, _, tty := a.screen(a.Out)
	auto := tty && a.Getenv("NO_COLOR") == ""
	return report.Options{
		Width: a.columns(),
		Color: a.common.color == "always" || a.common.color == "auto" && auto,
		Zone:  a.common.shownZone(),
	}
}

// printJSON writes a value to standard output, indented for a terminal.
func (a *App) printJSON(value any) error { return report.JSONValue(a.Out, value, isTerminal(a.Out)) }
