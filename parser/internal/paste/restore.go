package paste

import (
	"regexp"
	"strings"
	"sync"
)

var spacedZap = sync.OnceValue(func() *regexp.Regexp {
	const when = `(\d{2,4}(-\d\d-\d\dT[\d:.]+(?:Z|[+-][\d:]+))|\d\.\d+e\+09)`
	return regexp.MustCompile(`^ *` + when + ` +([A-Z]{4,5}) +(.+?) +(\{".*)$`)
})

// restoreTabs gives zap's console form back the tabs that a terminal showed as spaces.
func (d *document) restoreTabs() {
	for i, l := range d.lines {
		if !isDigit(l.lead) || !Contains(l.Text, `{"`) || Contains(l.Text, "\t") {
			continue
		}
		m := spacedZap().FindStringSubmatch(l.Text)
		if m == nil || !isLevel(m[3]) {
			continue
		}
		when, message := m[1], m[4]
		if digits := len(when) - len(m[2]); m[2] != "" {
			when = "20"[:4-digits] + when // a selection that began too late
		}
		if logger, rest, named := strings.Cut(message, "  "); named {
			message = logger + "\t" + trimLeft(rest)
		}
		d.set(i, strings.Join([]string{when, m[3], message, m[5]}, "\t"))
	}
}

// rejoinEvents mends a stack's event that the client's own last words, on another stream, have landed in.
func (d *document) rejoinEvents() {
	for i, l := range d.lines {
		if !HasSuffix(l.Text, " failed.") || familyAt(l.Text) != stackEvent || !Contains(l.Text, "Heat Stack ") {
			continue
		}
		at := strings.LastIndex(l.Text, "Heat Stack ")
		intruder, n := l.Text[at:], i+1
		for n < len(d.lines) && d.lines[n].Text == intruder {
			n++
		}
		d.set(i, l.Text[:at])
		if n < len(d.lines) && d.lines[n].family == none && !HasPrefix(d.lines[n].Text, " Stack ") {
			d.set(i, l.Text[:at]+d.lines[n].Text)
			d.set(n, "")
		}
	}
}
