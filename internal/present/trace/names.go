package trace

import (
	"regexp"
	"strings"
	"sync"
)

const (
	uuid      = `[0-9a-f]{8}-[0-9a-f]{4}-[0-9a-f]{4}-[0-9a-f]{4}-[0-9a-f]{12}`
	stackName = `([A-Za-z][\w.-]*)`
)

func pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

var (
	uuidPattern = pattern(uuid)
	// stackPattern has the ways in which Heat names a stack. Its groups are resource ID, name and ID, in that order.
	stackPattern = pattern(`(?m)(?:\[(` + uuid + `)\] )?(?:Stack "|ing stack |Stack [A-Z]+ [A-Z_]+ \(|/stacks/)` +
		stackName + `(?:(?:" \[|/)(` + uuid + `))?`)
)

// mention is a stack as one record names it, with its UUID and that of one of its resources where the record has them.
type mention struct {
	name, id, resourceID string
}

func stacksIn(text string) []mention {
	if !strings.Contains(text, "tack") {
		return nil
	}
	var mentions []mention
	for _, match := range stackPattern().FindAllStringSubmatch(text, -1) {
		if !isUUID(match[2]) {
			mentions = append(mentions, mention{strings.ToLower(strings.TrimRight(match[2], ".")), match[3], match[1]})
		}
	}
	return mentions
}

func uuidsIn(text string) []string {
	return uuidPattern().FindAllString(text, -1)
}

func isUUID(s string) bool {
	return len(s) == 36 && uuidPattern().MatchString(s)
}

// wordsFrom returns the whole words of text that begin with prefix. A name's dashes and dots are part of its word.
func wordsFrom(text, prefix string) []string {
	var words []string
	for at := 0; prefix != ""; {
		i := strings.Index(text[at:], prefix)
		if i < 0 {
			break
		}
		start := at + i
		at = wordEnd(text, start+len(prefix))
		if start == 0 || !wordByte(text[start-1]) {
			words = append(words, strings.TrimRight(text[start:at], "."))
		}
	}
	return words
}

func wordEnd(text string, i int) int {
	for i < len(text) && wordByte(text[i]) {
		i++
	}
	return i
}

func wordByte(c byte) bool {
	return 'a' <= c && c <= 'z' || '0' <= c && c <= '9' || c == '-' || c == '_' || c == '.'
}
