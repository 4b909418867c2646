package report

import (
	"net/netip"
	"regexp"
	"slices"
	"strconv"
	"strings"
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
	const name = `[\w][\w.-]*\w`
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
	name = strings.TrimFunc(lowerASCII(name), func(r rune) bool { return r < 0x80 && !tokenByte(byte(r)) && r != ':' })
	if name == "" || !tokenByte(name[0]) || p.standIn[name] != "" || commonName(name) {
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
	lower := lowerASCII(text)
	var b strings.Builder
	copied := 0
	for i := 0; i < len(text); {
		end := tokenEnd(lower, i)
		for _, n := range p.lengths[lower[i:end]] {
			if i+n > len(text) || i+n < len(text) && tokenByte(lower[i+n]) {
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

// tokenByte reports whether c can be part of a word. Of the bytes above ASCII, those of "…" and its kin cannot begin one.
func tokenByte(c byte) bool {
	return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9' || c >= 0xc3 && c != 0xe2
}

func tokenEnd(s string, i int) int {
	for i < len(s) && tokenByte(s[i]) {
		i++
	}
	return i
}

// lowerASCII lowers the case of s and keeps its length.
func lowerASCII(s string) string {
	b := []byte(s)
	for i, c := range b {
		if 'A' <= c && c <= 'Z' {
			b[i] = c + 'a' - 'A'
		}
	}
	return string(b)
}

// commonName reports whether a name is one that every cloud has, and that advice uses as a plain word.
func commonName(name string) bool {
	switch name {
	case "admin", "default", "none", "null", "root", "core", "service", "services", "localhost", "controller",
		"heat", "magnum", "nova", "neutron", "cinder", "glance", "octavia", "keystone", "barbican", "placement", "kubernetes":
		return true
	}
	return false
}

func privateAddress(s string) bool {
	a, err := netip.ParseAddr(s)
	return err == nil && !a.IsLoopback() && !a.IsUnspecified() && s != "169.254.169.254" && !strings.HasPrefix(s, "255.")
}

// privateHost reports whether a host name may be the site's own, rather than a public project's.
func privateHost(name string) bool {
	if _, err := netip.ParseAddr(name); err == nil {
		return privateAddress(name)
	}
	name = "." + strings.ToLower(name)
	return !slices.ContainsFunc([]string{".k8s.io", ".x-k8s.io", ".kubernetes.io", ".openshift.io", ".openstack.org", ".opendev.org",
		".docker.io", ".quay.io", ".gcr.io", ".ghcr.io", ".etcd.io", ".github.com", ".golang.org", ".sqlalche.me"},
		func(public string) bool { return strings.HasSuffix(name, public) })
}

// looksLikeHost tells a host name from the word that happens to follow "host" in a sentence.
func looksLikeHost(word string) bool {
	const uuidLength = 36
	uuid := len(word) == uuidLength && strings.Count(word, "-") == 4
	return !uuid && strings.ContainsAny(word, "0123456789") && strings.Trim(word, "0123456789.-_") != "" && privateHost(word)
}

// siteDomain tells a domain name from a Python module, a file name or a version.
func siteDomain(name string) bool {
	last := strings.ToLower(name[strings.LastIndexByte(name, '.')+1:])
	switch last {
	case "com", "net", "org", "edu", "gov", "mil", "biz", "cloud", "local", "localdomain", "internal", "intra", "corp", "lan", "lab",
		"example", "invalid", "novalocal", "openstacklocal":
		return privateHost(name)
	case "py", "go", "sh", "db", "gz", "xz", "so", "md", "js", "id", "ip", "os", "rb", "pp", "rc", "ok", "ks":
		return false
	}
	return len(last) == 2 && !strings.ContainsAny(last, "0123456789_-") && privateHost(name)
}
