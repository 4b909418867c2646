package cli

import (
	"fmt"
	"io"

	"github.com/loglens/loglens/internal/present/report"
)

// statusLine shows on a terminal how many requests are done, and the last of them.
type statusLine struct {
	to      io.Writer
	columns int
	done    int
}

func (a *App) newStatusLine() *statusLine {
	if columns, _, ok := terminal(a.Err); ok && a.Getenv("TERM") != "dumb" {
		return &statusLine{to: a.Err, columns: columns}
	}
	return &statusLine{to: io.Discard}
}

func (s *statusLine) show(request string) {
	s.done++
	fmt.Fprintf(s.to, "\r\x1b[K%.*s", max(s.columns-1, 20), report.Safe(fmt.Sprintf("%d  %s", s.done, request)))
}

func (s *statusLine) clear() { fmt.Fprint(s.to, "\r\x1b[K") }
