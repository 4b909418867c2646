package signatures

import (
	"slices"
	"strings"
)

// needs is the plain text that every match of a pattern holds: a tree of all-of
// and any-of nodes over literals, laid out with each node before its children.
type needs []need

type need struct {
	text string // a literal, as the pattern spells it; empty for other nodes
	any  bool   // one child is enough
	led  bool   // every match starts with the first child
	size int32  // of the subtree, this node included
	// strength is the length of the shortest of the node's keys, and 0 if it has none.
	// An everyday word counts as no more than goodLiteral.
	strength int32
}

// literal returns the text without its escapes.
func (n need) literal() string {
	if !strings.Contains(n.text, `\`) {
		return n.text
	}
	b := make([]byte, 0, len(n.text))
	for i := 0; i < len(n.text); i++ {
		if n.text[i] == '\\' {
			i++
		}
		b = append(b, n.text[i])
	}
	return string(b)
}

// appendKeys appends the keys: the longest literals of which every match holds
// at least one. The tree's strength must not be 0.
func (n needs) appendKeys(keys []string) []string {
	if n[0].text != "" {
		return append(keys, n[0].literal())
	}
	for children := n[1:n[0].size]; len(children) > 0; children = children[children[0].size:] {
		if n[0].any {
			keys = children.appendKeys(keys)
		} else if children[0].strength == n[0].strength {
			return children.appendKeys(keys)
		}
	}
	return keys
}

// earliest returns an offset of text before which no match can start, or -1 if
// text lacks the literals, whose escapes must be gone.
func (n needs) earliest(text string) int {
	if n[0].text != "" {
		return strings.Index(text, n[0].text)
	}
	first := -1
	for children := n[1:n[0].size]; len(children) > 0; children = children[children[0].size:] {
		switch at := children.earliest(text); {
		case at < 0 && !n[0].any:
			return -1
		case first < 0 || n[0].any && at >= 0 && at < first:
			first = at
		}
	}
	if n[0].any || n[0].led {
		return first
	}
	return 0
}

// everydayWords stand in most healthy lines, which makes them poor keys.
var everydayWords = strings.Fields("resource stack server instance volume network request cluster machine " +
	"creating running complete")

func isEveryday(literal string) bool {
	word := strings.TrimSpace(literal)
	return slices.ContainsFunc(everydayWords, func(w string) bool { return strings.EqualFold(w, word) })
}
