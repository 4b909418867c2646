package redact

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// A place is a pattern that says where a secret stands, as in the arguments of a command.
type place struct {
	At, Needs     []string
	Pattern, Each string

	once          sync.Once
	pattern, each *regexp.Regexp
}

// A place is looked for this far on each side of its hint.
const placeBefore, placeAfter = 256, 1024

var macros = strings.NewReplacer(
	"<password>", `(?P<password>)`, "<login>", `(?P<login>)`, "<file>", `(?P<file>)`,
	"<q>", `(?:\\*["'])?`,
	"<sep>", `(?:\\*["'], ?u?|[ \t]+|=)`,
	"<args>", `(?:[ "'\\][^|;&\n]*?)??[ "']`,
	"<odd>", `[\w!@#$%^&*+=]*(?:[g-z]\d|\d[g-z]|\w[!#$%^&*]\w)[\w!@#$%^&*+=]*`,
	"<end>", `[ \t]*(?:[\r\n]|$|\\+[rn]|\\*["'](?:\W|$))`,
	"<arg>", `(?:\\*"[^"\n]*"|'[^'\n]*'|[^\s"']+)(?:, ?u?| +)`,
)

func (p *place) compile() {
	p.pattern = regexp.MustCompile("(?i)" + macros.Replace(p.Pattern))
	if p.Each != "" {
		p.each = regexp.MustCompile("(?i)" + macros.Replace(p.Each))
	}
}

func (p *place) inspect(f *finder, start, _ int) {
	line := f.restOfLine(start, placeAfter)
	goesOn := func(needed string) bool { return bytes.Contains(line, []byte(needed)) }
	if len(p.Needs) > 0 && !slices.ContainsFunc(p.Needs, goesOn) {
		return
	}
	// Passing over a hint that the last search took in keeps the work linear.
	if last, ok := f.searched[p]; ok && last <= start && start < last+placeAfter/4 {
		return
	}
	if f.searched == nil {
		f.searched = map[*place]int{}
	}
	f.searched[p] = start
	p.once.Do(p.compile)
	f.matches(p.pattern, p.each, max(0, start-placeBefore), min(len(f.text), start+placeAfter))
}

// matches masks what the groups of a pattern mark in text[from:to], or what those of each mark in its matches.
func (f *finder) matches(pattern, each *regexp.Regexp, from, to int) {
	for _, match := range pattern.FindAllSubmatchIndex(f.text[from:to], -1) {
		if each != nil {
			f.matches(each, nil, from+match[0], from+match[1])
		}
		for n, group := range pattern.SubexpNames() {
			switch at := from + match[2*n]; group {
			case "password":
				f.argument(at)
			case "login":
				f.login(at)
			case "file":
				f.encodedFile(at)
			case "secret":
				f.mask(at, from+match[2*n+1])
			}
		}
	}
}

// argument masks the shell word at an offset.
func (f *finder) argument(at int) {
	if !f.endsLine(at) {
		f.value(pair{kind: password, start: at}, at)
	}
}

// login masks what follows "user:" in the shell word at an offset.
func (f *finder) login(at int) {
	start := f.quoteAt(at)
	user, _, found := bytes.Cut(f.ahead(start, 128), []byte(":"))
	if !found || bytes.ContainsAny(user, " \t\r\n\"'\\") || len(user) > 0 && digit.all(user) { // uid:gid
		return
	}
	secret := start + len(user) + 1
	if start == at {
		f.bareValue(pair{kind: password, start: at}, secret)
	} else if end := f.closingQuote(start, start-1-at); end >= secret && !isPlaceholder(f.text[secret:end]) {
		f.mask(secret, end)
	}
}
