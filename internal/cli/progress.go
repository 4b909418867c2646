package cli

import (
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"

	"github.com/loglens/loglens/internal/present/report"
)

// progressAfter is how long a read goes on before it earns a bar.
const progressAfter = 700 * time.Millisecond

// progress draws a bar on a terminal once a read has proved long. It is safe for concurrent use.
type progress struct {
	now     func() time.Time
	started time.Time

	mu  sync.Mutex
	to  io.Writer // nil where nothing is to be drawn
	bar *progressbar.ProgressBar
}

func (a *App) newProgress() *progress {
	p := &progress{now: a.Now, started: a.Now()}
	if _, _, ok := a.screen(a.Err); ok {
		p.to = a.Err
	}
	return p
}

// update shows that done bytes are read. A total of zero or less is unknown.
// The bar is a courtesy, so a failure to draw it is ignored.
func (p *progress) update(done, total int64) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.to == nil || p.now().Sub(p.started) < progressAfter {
		return
	}
	if total <= 0 {
		total = -1
	}
	if p.bar == nil {
		p.bar = progressbar.NewOptions64(total,
			progressbar.OptionSetWriter(p.to), progressbar.OptionSetDescription("Reading"),
			progressbar.OptionSetWidth(20), progressbar.OptionShowBytes(true), progressbar.OptionShowCount(),
			progressbar.OptionSetSpinnerChangeInterval(0), progressbar.OptionThrottle(100*time.Millisecond),
			progressbar.OptionClearOnFinish())
	}
	if total > 0 {
		if total != p.bar.GetMax64() {
			p.bar.ChangeMax64(total)
		}
		done = min(done, total)
	}
	_ = p.bar.Set64(done)
}

// clear takes the bar off the screen for good.
func (p *progress) clear() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.bar != nil {
		_ = p.bar.Clear()
	}
	p.to = nil
}

// statusLine shows on a terminal how many requests are done, and the last of them.
type statusLine struct {
	to      io.Writer
	columns int
	done    int
}

func (a *App) newStatusLine() *statusLine {
	if columns, _, ok := a.screen(a.Err); ok {
		return &statusLine{to: a.Err, columns: columns}
	}
	return &statusLine{to: io.Discard}
}

func (s *statusLine) show(request string) {
	s.done++
	fmt.Fprintf(s.to, "\r\x1b[K%.*s", max(s.columns-1, 20), report.Safe(fmt.Sprintf("%d  %s", s.done, request)))
}

func (s *statusLine) clear() { fmt.Fprint(s.to, "\r\x1b[K") }
