package report

import (
	"net/netip"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/loglens/loglens/internal/text/stringsutil"
)

// pseudonyms finds the names that identify a site and gives each a stand-in such as host-1.
type pseudonyms struct {
	standIn map[string]string // by name in lower case
	// lengths holds, for the first token of each name, the lengths of the names that begin with it, longest first.
	lengths  map[string][]int
	count    map[string]int
	searched map[string]bool
	finders  []finder
}

// finder learns names from free text. Each named group of its pattern holds a name of that kind.
type finder struct {
	// hint is a text that every match holds, or empty.
	hint    string
	pattern *regexp.Regexp
	accept  func(string) bool
}

func newPseudonyms() *pseudonyms {
	const name = `[\w\pL][\w\pL.-]*[\w\pL]`
	find := func(hint, pattern string, accept func(string) bool) finder {
		return finder{hint, regexp.MustCompile(pattern), accept}
	}
	return &pseudonyms{
		standIn: map[string]string{}, lengths: map[string][]int{}, count: map[string]int{}, searched: map[string]bool{},
		finders: []finder{
			find("req-", `req-[0-9a-f-]{36} (?P<user>[^\s\]]+) (?P<project>[^\s\]]+)(?: [^\s\]]+ (?P<domain>[^\s\]]+) (?P<domain>[^\s\]]+))?(?: [^\s\]]+)?\]`, nil),
			find(".", `(?:^|[^\w.]|[a-z]_)(?P<ip>\d{1,3}(?:\.\d{1,3}){3})\b`, privateAddress),
			find(":", `(?i)\b(?P<mac>[0-9a-f]{2}(?::[0-9a-f]{2}){5})(?:$|[^\w:])`, nil),
			find(":", `(?i)(?:^|[^\w:])(?P<ip>[0-9a-f]{1,4}:[0-9a-f:]*:[0-9a-f]{0,4})(?:$|\W)`, privateAddress),
			find("-", `\b(?P<host>(?:ip|host)(?:-\d{1,3}){4})\b`, nil),
			find("@", `(?P<email>[\w.+-]+@[\w-]+(?:\.[\w-]+)+)`, func(s string) bool { return siteDomain(s[strings.IndexByte(s, '@')+1:]) }),
			find("://", `://(?:[^/\s@]*@)?(?P<host>[A-Za-z][\w.-]*\w)`, privateHost),
			find(".", `(?i)\b(?P<host>[a-z0-9][\w-]*(?:\.[a-z0-9][\w-]*)+)`, siteDomain),
			find("", `(?i)(?:\b|_)(?:host|hostname|hypervisor|nodename)\\?["']?\s*[=:]\s*u?\\?["'](?P<host>`+name+`)`, privateHost),
			find("", `(?i)\b(?:host|hostname|hypervisor|node|lookup|server on)[ :=]+["'(]?(?P<host>`+name+`)`, looksLikeHost),
			find("", `(?i)\b(?:on|to|from) (?P<host>[a-z][\w.-]*\w):\d{2,5}\b`, privateHost),
			find("@", `\brabbit@(?P<host>`+name+`)`, privateHost),
			find("", `(?i)\buser(?:_?name|_id)?\\?["']?(?:\s*[=:]\s*u?\\?["']|=| ["'])(?P<user>`+name+`)`, nil),
			find("", `(?i)\b(?:project|tenant)(?:_?name|_?id)?\\?["']?(?:\s*[=:]\s*u?\\?["']|=| ["'])(?P<project>`+name+`)`, nil),
			find("/home/", `/home/(?P<user>`+name+`)`, nil),
			// Keystone's IDs, of projects and users alike, are the ones written without dashes.
			find("", `(?:\b|_)(?P<id>[0-9a-f]{32})\b`, nil),
		},
	}
}

// learn gives a name its stand-in, unless every cloud has that name.
func (p *pseudonyms) learn(kind, name string) {
	name = strings.TrimFunc(stringsutil.LowerASCII(name), separates)
	if name == "" || p.standIn[name] != "" || commonName(name) {
		return
	}
	short, _, qualified := strings.Cut(name, ".")
	if _, err := netip.ParseAddr(name); err == nil {
		kind = "ip"
	}
	// A host's short and full names are one host. Services' names, as in nova.example.com, identify nobody alone.
	sameHost := kind == "host" && qualified && looksLikeHost(short)
	if sameHost {
		p.learn(kind, short)
	}
	if sameHost && p.standIn[short] != "" {
		p.standIn[name] = p.standIn[short]
	} else {
		p.count[kind]++
		p.standIn[name] = kind + "-" + strconv.Itoa(p.count[kind])
	}
	first := name[:tokenEnd(name, 0)]
	if !slices.Contains(p.lengths[first], len(name)) {
		p.lengths[first] = append(p.lengths[first], len(name))
		slices.SortFunc(p.lengths[first], func(a, b int) int { return b - a })
	}
}

// discover learns the names that text shows by their shape or their place.
func (p *pseudonyms) discover(text string) {
	if len(text) < 4 || p.searched[text] {
		return
	}
	p.searched[text] = true
	for _, f := range p.finders {
		if !strings.Contains(text, f.hint) {
			continue
		}
		for _, match := range f.pattern.FindAllStringSubmatch(text, -1) {
			for n, kind := range f.pattern.SubexpNames() {
				if kind != "" && (f.accept == nil || f.accept(match[n])) {
					p.learn(kind, match[n])
				}
			}
		}
	}
}

// replace puts a stand-in for each learnt name that has a token boundary at both ends.
func (p *pseudonyms) replace(text string) string {
	lower := stringsutil.LowerASCII(text)
	var b strings.Builder
	copied := 0
	for i := 0; i < len(text); {
		end := tokenEnd(lower, i)
		for _, n := range p.lengths[lower[i:end]] {
			if i+n > len(text) || tokenEnd(lower, i+n) > i+n {
				continue
			}
			if standIn := p.standIn[lower[i:i+n]]; standIn != "" {
				b.WriteString(text[copied:i] + standIn)
				copied, end = i+n, i+n
				break
			}
		}
		i = max(end, i+1)
	}
	if copied == 0 {
		return text
	}
	return b.String() + text[copied:]
}

// tokenEnd returns the end of the run of letters and digits that begins at i.
func tokenEnd(s string, i int) int {
	if n := strings.IndexFunc(s[i:], separates); n >= 0 {
		return i + n
	}
	return len(s)
}

func separates(r rune) bool {
	return !unicode.IsLetter(r) && !unicode.IsDigit(r)
}
