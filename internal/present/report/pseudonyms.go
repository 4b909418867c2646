package report

import (
	"net/netip"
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
}

func newPseudonyms() *pseudonyms {
	return &pseudonyms{map[string]string{}, map[string][]int{}, map[string]int{}, map[string]bool{}}
}

// learn gives a name its stand-in, unless every cloud has that name.
func (p *pseudonyms) learn(kind, name string) {
	name = strings.TrimFunc(stringsutil.LowerASCII(name), separates)
	if name == "" || p.standIn[name] != "" || slices.Contains(identifying().Common, name) {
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
	for _, f := range identifying().Finders {
		if !strings.Contains(text, f.Hint) {
			continue
		}
		for _, match := range f.Pattern.FindAllStringSubmatch(text, -1) {
			for n, kind := range f.Pattern.SubexpNames() {
				if kind != "" && (f.Accept == "" || accepts[f.Accept](match[n])) {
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
