package trace

import (
	"slices"
	"strings"
)

// Traceable returns the byte ranges of the stack names and request IDs in text, in order and without overlap.
func Traceable(text string) (spans [][2]int) {
	if strings.Contains(text, "tack") {
		for _, match := range stackPattern().FindAllStringSubmatchIndex(text, -1) {
			if name := strings.TrimRight(text[match[4]:match[5]], "."); !isUUID(name) {
				spans = append(spans, [2]int{match[4], match[4] + len(name)})
			}
		}
	}
	const prefix, length = "req-", 40
	for at := 0; ; at += len(prefix) {
		i := strings.Index(text[at:], prefix)
		if i < 0 || at+i+length > len(text) {
			break
		}
		at += i
		inName := slices.ContainsFunc(spans, func(s [2]int) bool { return s[0] < at+length && at < s[1] })
		if !inName && isUUID(text[at+len(prefix):at+length]) {
			spans = append(spans, [2]int{at, at + length})
		}
	}
	slices.SortFunc(spans, func(a, b [2]int) int { return a[0] - b[0] })
	return spans
}
