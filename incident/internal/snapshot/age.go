package snapshot

import (
	"cmp"
	"regexp"
	"strings"
	"sync"
	"time"

	"github.com/loglens/loglens/incident/internal/event"
	"github.com/loglens/loglens/incident/internal/evidence"
	"github.com/loglens/loglens/incident/internal/extract"
)

// isYoung reports whether the time is known, and shows that the rows began to wait only a short while before.
func (w *drafter) isYoung(e *excerpt, rows []*row) bool {
	now, since := w.Present(), int64(0)
	for _, r := range rows {
		since = max(since, r.At)
	}
	if now == 0 {
		now = e.printedAt(since)
	}
	return since != 0 && now >= since && now-since < w.StuckAfter
}

// printedAt returns the latest time that the date command or a prompt gives, or zero.
func (e *excerpt) printedAt(since int64) (now int64) {
	for _, l := range e.lines {
		if l.voice == telling {
			now = max(now, l.At, promptTime(l.name, since))
		}
	}
	return now
}

var promptClock = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(\d{4}-\d\d-\d\d)?[ T]?(\d\d:\d\d)(:\d\d)?`)
})

// clock keeps the time in a prompt. Where a space follows it, the parser has made it a line of its own.
func (x reader) clock() {
	prompt := strings.Trim(x.Message, "[]() ")
	if x.Field("command") != "" {
		prompt, _, _ = strings.Cut(extract.View(x.Record.Text), extract.FirstLine(x.Message))
	} else if len(prompt) > len(time.DateTime) || strings.Trim(prompt, "0123456789-:T ") != "" {
		return
	}
	if clock := promptClock().FindString(prompt); clock != "" {
		x.Emit(&event.Event{Kind: event.Excerpt, Action: telling, Name: clock}, &extract.Judgement{})
	}
}

// promptTime returns the time of a prompt's clock, or zero. It has no zone, so it is taken for UTC, as the clients'
// times are. Without a date it is the first such time from since on.
func promptTime(clock string, since int64) int64 {
	m := promptClock().FindStringSubmatch(clock)
	if m == nil || since == 0 {
		return 0
	}
	day, seconds := cmp.Or(m[1], evidence.Time(since).Format(time.DateOnly)), cmp.Or(m[3], ":59")
	at, err := time.Parse(time.DateTime, day+" "+m[2]+seconds)
	if err != nil {
		return 0
	}
	if m[1] == "" && at.UnixNano() < since {
		at = at.AddDate(0, 0, 1)
	}
	return at.UnixNano()
}
