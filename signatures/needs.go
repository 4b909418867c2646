package signatures

import "strings"

// needs is the plain text that every match of a pattern holds: a tree of all-of
// and any-of nodes over literals, laid out with each node before its children.
type needs []need

type need struct {
	text string // a literal, as the pattern spells it; empty for other nodes
	any  bool   // one child is enough
	size int32  // of the subtree, this node included
	// strength is the length of the shortest of the node's keys, and 0 if it has none.
	strength int32
}

// literal returns the text without its escapes.
func (n need) literal() string {
	if len(n.text) == int(n.strength) || n.text == "" {
		return n.text
	}
	b := make([]byte, 0, n.strength)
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

// metBy reports whether text holds the literals, whose escapes must be gone.
func (n needs) metBy(text string) bool {
	if n[0].text != "" {
		return strings.Contains(text, n[0].text)
	}
	for children := n[1:n[0].size]; len(children) > 0; children = children[children[0].size:] {
		if children.metBy(text) == n[0].any {
			return n[0].any
		}
	}
	return !n[0].any
}
