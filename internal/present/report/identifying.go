package report

import (
	_ "embed"
	"net/netip"
	"regexp"
	"slices"
	"strings"
	"sync"

	"golang.org/x/net/publicsuffix"

	"github.com/loglens/loglens/internal/data"
	"github.com/loglens/loglens/signatures"
)

//go:embed identifying.yaml
var identifyingYAML []byte

// identifyingLists is identifying.yaml, which says what each list is for.
type identifyingLists struct {
	Finders                        []*finder
	Common, Public, Domains, Files []string
	Words                          string
}

// finder finds names in free text.
type finder struct {
	Hints           []string
	Accept, Pattern string
	Shows           bool
	compiled        *regexp.Regexp
}

var identifying = sync.OnceValue(func() *identifyingLists {
	lists := data.Load[identifyingLists](identifyingYAML)()
	macros := strings.NewReplacer(
		"<name>", `[\w\pL][\w\pL.-]*[\w\pL]`,
		"<is>", `\\*["']?\s*[=:]\s*u?\\*["']`,
		"<verb>", `(?:is|was|has|does|did|could|cannot|not|already|failed)\b`)
	for _, f := range lists.Finders {
		f.compiled = regexp.MustCompile("(?i)" + macros.Replace(f.Pattern))
	}
	return lists
})

// plainWords holds the words that a report itself uses, in lower case.
var plainWords = sync.OnceValue(func() map[string]bool {
	db, err := signatures.Load()
	if err != nil {
		panic(err) // the built-in signatures are tested
	}
	texts := append([]string{identifying().Words}, identifying().Common...)
	for _, s := range db.All() {
		texts = append(append(texts, s.Title, s.Why), slices.Concat(s.Check, s.Fix, s.Likely)...)
		texts = append(texts, capturedWords(s.Match)...)
	}
	words := map[string]bool{}
	for word := range strings.FieldsFuncSeq(strings.ToLower(strings.Join(texts, " ")), separates) {
		words[word] = true
	}
	return words
})

// patternToken finds, in a signature's pattern, an escape, a class, a count, a group's start or end, or a word.
var patternToken = regexp.MustCompile(`\\.|\[(?:\\.|[^\]\\])*\]|\{[\d,]+\}|\(\?<\w+>|\(\?[a-z-]+:|[()]|[A-Za-z]+`)

// capturedWords returns the words that a pattern spells out in its named groups, as in (?<what>cores|ram).
// They reach a title through its placeholders, so they are the report's own as much as the title's other words.
func capturedWords(pattern string) []string {
	var words []string
	depth := 0 // of groups, from the outermost named one
	for _, token := range patternToken.FindAllString(pattern, -1) {
		switch {
		case strings.HasPrefix(token, "(?<"), depth > 0 && token[0] == '(':
			depth++
		case depth > 0 && token == ")":
			depth--
		case depth > 0 && !separates(rune(token[0])):
			words = append(words, token)
		}
	}
	return words
}

// accepts holds the tests that a finder may name. Each gets a name in lower case.
var accepts = map[string]func(string) bool{
	"address": privateAddress, "host": privateHost, "host-shaped": hostShaped, "unusual": unusual,
	"domain": siteDomain, "mail": siteMail,
}

// dotted returns an IPv4 address with dots, where a name has it with hyphens or underscores.
var dotted = strings.NewReplacer("-", ".", "_", ".").Replace

func privateAddress(s string) bool {
	a, err := netip.ParseAddr(dotted(s))
	everywhere := a.IsLoopback() || a.IsUnspecified() || s == "169.254.169.254" || strings.HasPrefix(s, "255.")
	return err == nil && !everywhere
}

// privateHost reports whether a host name may be the site's own, rather than a public project's.
func privateHost(name string) bool {
	if _, err := netip.ParseAddr(name); err == nil {
		return privateAddress(name)
	}
	name = "." + name
	return !slices.ContainsFunc(identifying().Public, func(d string) bool { return strings.HasSuffix(name, "."+d) })
}

// looksLikeHost tells a host name from the word that happens to follow "host" in a sentence.
func looksLikeHost(word string) bool {
	const uuidLength = 36
	uuid := len(word) == uuidLength && strings.Count(word, "-") == 4
	numbered := strings.ContainsAny(word, "0123456789") && strings.Trim(word, "0123456789.-_") != ""
	return numbered && !uuid && privateHost(word)
}

// hostShaped is looksLikeHost, but also takes a name of several parts that has no number.
func hostShaped(name string) bool {
	return looksLikeHost(name) || strings.Contains(name, "-") && unusual(name)
}

// unusual reports whether a name is more than a number, an ID or ordinary words.
func unusual(name string) bool {
	ordinary := func(word string) bool {
		inflected := len(word) > 6 && (strings.HasSuffix(word, "ed") || strings.HasSuffix(word, "ing"))
		return inflected || plainWords()[word] || plainWords()[strings.TrimSuffix(word, "s")]
	}
	if strings.ContainsAny(name, "0123456789") {
		return looksLikeHost(name)
	}
	return privateHost(name) && len(slices.DeleteFunc(strings.FieldsFunc(name, separates), ordinary)) > 0
}

// siteDomain tells a domain name from a Python module, a file name or a version.
func siteDomain(name string) bool {
	labels, lists := strings.Split(name, "."), identifying()
	owner, ending := labels[len(labels)-2], labels[len(labels)-1]
	_, public := publicsuffix.PublicSuffix("a." + ending)
	likeCode := len(ending) > 2 && (plainWords()[owner] || strings.Contains(name, "_"))
	known := slices.Contains(lists.Domains, ending) || public && !likeCode && !slices.Contains(lists.Files, ending)
	return known && privateHost(name)
}

// siteMail tells a mail address from a systemd unit or a version of a module.
func siteMail(address string) bool {
	_, domain, _ := strings.Cut(address, "@")
	ending := domain[strings.LastIndexByte(domain, '.')+1:]
	_, public := publicsuffix.PublicSuffix("a." + ending)
	return siteDomain(domain) || public && privateHost(domain) && !slices.Contains(identifying().Files, ending)
}
