package report

import (
	_ "embed"
	"net/netip"
	"regexp"
	"slices"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"
)

//go:embed identifying.yaml
var identifyingYAML string

// identifying returns identifying.yaml, which says what each list is for.
var identifying = sync.OnceValue(func() (lists struct {
	Finders []struct {
		Hint, Accept string
		Pattern      *regexp.Regexp
	}
	Common, Public, Domains, Files []string
}) {
	text := strings.ReplaceAll(identifyingYAML, ">NAME", `>[\w\pL][\w\pL.-]*[\w\pL]`)
	if err := yaml.Unmarshal([]byte(text), &lists); err != nil {
		panic(err)
	}
	return lists
})

// accepts holds the tests that a finder may name.
var accepts = map[string]func(string) bool{
	"address": privateAddress, "host": privateHost, "numbered-host": looksLikeHost, "domain": siteDomain,
}

func privateAddress(s string) bool {
	a, err := netip.ParseAddr(s)
	everywhere := a.IsLoopback() || a.IsUnspecified() || s == "169.254.169.254" || strings.HasPrefix(s, "255.")
	return err == nil && !everywhere
}

// privateHost reports whether a host name may be the site's own, rather than a public project's.
func privateHost(name string) bool {
	if _, err := netip.ParseAddr(name); err == nil {
		return privateAddress(name)
	}
	name = "." + strings.ToLower(name)
	return !slices.ContainsFunc(identifying().Public, func(d string) bool { return strings.HasSuffix(name, "."+d) })
}

// looksLikeHost tells a host name from the word that happens to follow "host" in a sentence.
func looksLikeHost(word string) bool {
	const uuidLength = 36
	uuid := len(word) == uuidLength && strings.Count(word, "-") == 4
	numbered := strings.ContainsAny(word, "0123456789") && strings.Trim(word, "0123456789.-_") != ""
	return numbered && !uuid && privateHost(word)
}

// siteDomain tells a domain name, or a mail address in one, from a Python module, a file name or a version.
func siteDomain(name string) bool {
	name = name[strings.IndexByte(name, '@')+1:]
	last := strings.ToLower(name[strings.LastIndexByte(name, '.')+1:])
	lists := identifying()
	country := len(last) == 2 && !strings.ContainsAny(last, "0123456789_-") && !slices.Contains(lists.Files, last)
	return (country || slices.Contains(lists.Domains, last)) && privateHost(name)
}
