package report

import (
	"cmp"
	"encoding/hex"
	"html"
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
	lengths map[string][]int
	kinds   map[string][]string // by name: a user and a project often share one
	count   map[string]int
	// places holds, for each text searched, where in its readable form the finders see a name.
	places map[string][]slot
}

// slot is where a name of some kind begins.
type slot struct {
	kind string
	at   int
}

func newPseudonyms() *pseudonyms {
	return &pseudonyms{
		standIn: map[string]string{}, lengths: map[string][]int{}, kinds: map[string][]string{},
		count: map[string]int{}, places: map[string][]slot{},
	}
}

// learn gives a name its stand-in, unless every cloud has that name.
func (p *pseudonyms) learn(kind, name string) {
	name = strings.TrimFunc(stringsutil.LowerASCII(name), func(r rune) bool { return separates(r) && r != ':' })
	if !slices.Contains(p.kinds[name], kind) {
		p.kinds[name] = append(p.kinds[name], kind)
	}
	if strings.Trim(name, ":") == "" || p.standIn[name] != "" || slices.Contains(identifying().Common, name) {
		return
	}
	if _, err := netip.ParseAddr(name); err == nil {
		kind = "ip"
	}
	if same := shortName(kind, name); same != name && !slices.Contains(identifying().Common, same) {
		p.learn(kind, same)
		p.standIn[name] = p.standIn[same]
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

// shortName returns the usual form of an address or a host that has several.
func shortName(kind, name string) string {
	switch short, _, _ := strings.Cut(name, "."); {
	case kind == "ip":
		return dotted(name)
	case kind == "mac":
		return strings.ReplaceAll(name, "-", ":")
	case kind == "host" && looksLikeHost(short): // a service's name, as in nova.example.com, identifies nobody alone
		return short
	}
	return name
}

// discover learns the names that text shows by their shape or their place.
func (p *pseudonyms) discover(text string) {
	if _, searched := p.places[text]; searched || len(text) < 4 {
		return
	}
	plain, _ := readable(text)
	lower, places := stringsutil.LowerASCII(plain), []slot(nil)
	for _, f := range identifying().Finders {
		if len(f.Hints) > 0 && !stringsutil.ContainsAny(lower, f.Hints...) {
			continue
		}
		for _, match := range f.compiled.FindAllStringSubmatchIndex(plain, -1) {
			for n, kind := range f.compiled.SubexpNames() {
				start, end := match[2*n], match[2*n+1]
				if kind == "" || start < 0 {
					continue
				}
				accepted := f.Accept == "" || accepts[f.Accept](lower[start:end])
				if accepted && !f.Shows {
					p.learn(kind, lower[start:end])
				}
				if accepted || f.Accept == "unusual" { // another line may show that the word is a name
					places = append(places, slot{kind, start})
				}
			}
		}
	}
	p.places[text] = places
}

// replace puts a stand-in for each learnt name that has a token boundary at both ends.
// A name that is also a plain word, such as stack, is replaced only in the place of a name.
func (p *pseudonyms) replace(text string) string {
	plain, offsets := readable(text)
	lower := stringsutil.LowerASCII(plain)
	var b strings.Builder
	copied := 0
	for i := 0; i < len(lower); {
		end := tokenEnd(lower, i)
		for _, n := range p.lengths[lower[i:end]] {
			name := lower[i:min(i+n, len(lower))]
			if len(name) < n || p.standIn[name] == "" || tokenEnd(lower, i+n) > i+n ||
				plainWords()[name] && !p.inPlace(name, text, i) {
				continue
			}
			b.WriteString(text[copied:offsets[i]] + p.standIn[name])
			copied, end = offsets[i+n], i+n
			break
		}
		i = max(end, i+1)
	}
	return b.String() + text[copied:]
}

// inPlace reports whether a finder sees a name at an offset of a text, of a kind that this name has been.
func (p *pseudonyms) inPlace(name, text string, at int) bool {
	return slices.ContainsFunc(p.kinds[name], func(kind string) bool {
		return slices.Contains(p.places[text], slot{kind, at})
	})
}

// replaceName is replace for a field that holds nothing but a name.
func (p *pseudonyms) replaceName(name string) string {
	return cmp.Or(p.standIn[stringsutil.LowerASCII(name)], p.replace(name))
}

var escape = regexp.MustCompile(`(?i:%(?:25)*|\\+x|\\+u00)([0-7][0-9A-Fa-f])|\\+[nrt]|#01[125]|&#?\w{2,4};`)

// readable returns text with its escapes undone, and for each byte of that, and its end, the offset in text.
func readable(text string) (string, []int) {
	plain, offsets, done := make([]byte, 0, len(text)), make([]int, 0, len(text)+1), 0
	keep := func(end int) {
		for ; done < end; done++ {
			plain, offsets = append(plain, text[done]), append(offsets, done)
		}
	}
	if strings.ContainsAny(text, `%\#&`) {
		for _, m := range escape.FindAllStringSubmatchIndex(text, -1) {
			c := []byte{'\n'}
			if m[2] >= 0 {
				c, _ = hex.DecodeString(text[m[2]:m[3]]) // the pattern allows only digits
			} else if text[m[0]] == '&' {
				c = []byte(html.UnescapeString(text[m[0]:m[1]]))
			}
			if keep(m[0]); len(c) == 1 {
				plain, offsets, done = append(plain, c[0]), append(offsets, done), m[1]
			}
		}
	}
	keep(len(text))
	return string(plain), append(offsets, len(text))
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
