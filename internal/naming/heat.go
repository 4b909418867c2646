// Package naming knows how Heat, Magnum and Cluster API derive one name from another.
//
// The shape of a name is a last resort: it never overrides an ID or a project.
package naming

import (
	"iter"
	"slices"
	"strings"
)

// shortIDLength is the length of the random end of a nested stack's name, and of a Magnum cluster's stack.
const shortIDLength = 12

// isShortID reports whether s can be such an end. Heat draws it from a-z and 2-7, but people who disguise
// their logs use any digit.
func isShortID(s string) bool {
	for i := range len(s) {
		if c := s[i]; (c < 'a' || c > 'z') && (c < '0' || c > '9') {
			return false
		}
	}
	return len(s) == shortIDLength
}

func isNumber(s string) bool { return s != "" && strings.Trim(s, "0123456789") == "" }

var nameBytes = func() (table [256]bool) {
	for _, c := range []byte("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_.*") {
		table[c] = true
	}
	return table
}()

// IsName reports whether s can be the name of a stack or of a Kubernetes object.
func IsName(s string) bool {
	for i := range len(s) {
		if !nameBytes[s[i]] {
			return false
		}
	}
	return s != "" && len(s) <= 256
}

// CutShortID returns name without its "-<short ID>", and whether it had one.
func CutShortID(name string) (string, bool) {
	dash := len(name) - shortIDLength - 1
	if dash < 1 || name[dash] != '-' || !isShortID(name[dash+1:]) {
		return name, false
	}
	return name[:dash], true
}

// cutResource splits "<parent>-<resource>-<short ID>", taking the resource's name to have no dash.
func cutResource(name string) (parent, resource string, ok bool) {
	stem, ok := CutShortID(name)
	dash := strings.LastIndexByte(stem, '-')
	if !ok || dash < 1 {
		return "", "", false
	}
	return stem[:dash], stem[dash+1:], true
}

// Root strips from a name the endings that can only be a nested stack's, and returns the path that they spell.
func Root(name string) (root string, path []string) {
	for {
		parent, resource, ok := cutResource(name)
		if !ok || !surelyResource(parent, resource) {
			return name, path
		}
		name, path = parent, slices.Insert(path, 0, resource)
	}
}

// surelyResource reports whether a word is a resource's name rather than the end of a name that a person chose.
func surelyResource(parent, word string) bool {
	// A group member's parent is a nested stack itself, which tells it from a cluster named "k8s-01".
	_, parentHasID := CutShortID(parent)
	return strings.Contains(word, "_") || parentHasID && (isNumber(word) || slices.Contains(magnumChildren, word))
}

// Parents yields every name that a stack of this name could be nested under, the shortest first.
func Parents(name string) iter.Seq[string] {
	return func(yield func(string) bool) {
		stem, nested := CutShortID(name)
		for dash := 1; nested && dash < len(stem); dash++ {
			if stem[dash] == '-' && !yield(stem[:dash]) {
				return
			}
		}
	}
}

// MayBeBelow reports whether name has the shape of a stack or server below parent.
// Another user's "team-a" has children that look like those of "team".
func MayBeBelow(name, parent string) bool {
	stem, nested := CutShortID(name)
	return nested && len(stem) > len(parent)+1 && strings.HasPrefix(stem, parent+"-")
}

// IsBelow reports whether name goes on from parent as no name does that a person chose, or is one of its nodes.
func IsBelow(name, parent string) bool {
	rest, ok := strings.CutPrefix(name, parent+"-")
	if !ok {
		return false
	}
	if stack, isNode := cutNode(name); isNode && stack == parent {
		return true
	}
	resource, rest, _ := strings.Cut(rest, "-")
	id, _, _ := strings.Cut(rest, "-")
	return isShortID(id) && (isNumber(resource) || surelyResource(parent, resource))
}

// ResourceIn returns a nested stack's place within parent: one name, or several joined by "/" if there are
// stacks between the two.
func ResourceIn(parent, child string) string {
	if root, path := Root(child); len(path) > 1 && strings.HasPrefix(parent, root) {
		_, above := Root(parent)
		if len(above) < len(path) && strings.HasPrefix(child, parent+"-"+path[len(above)]) {
			return strings.Join(path[len(above):], "/")
		}
	}
	stem, _ := CutShortID(child)
	if resource, ok := strings.CutPrefix(stem, parent+"-"); ok {
		return resource
	}
	return stem[strings.LastIndexByte(stem, '-')+1:]
}

// StackOfConfig returns the stack in a software config's name, "<stack>-<resource>-<short ID>", or "".
func StackOfConfig(name string) string {
	stack, _, _ := cutResource(name)
	return stack
}

// ResourcePath turns the "resources.a.resources[0].resources.b" in the first line of a reason into "a/0/b".
func ResourcePath(reason string) string {
	reason, _, _ = strings.Cut(reason, "\n")
	var path []string
	for clause := range strings.SplitSeq(reason, ": ") {
		clause, _, _ = strings.Cut(strings.TrimSpace(clause), "<") // a nested template's URL
		isPath := strings.HasPrefix(clause, "resources.") || strings.HasPrefix(clause, "resources[")
		if !isPath || strings.Contains(clause, " ") {
			continue
		}
		for step := range strings.SplitSeq(clause[len("resources"):], ".resources") {
			step, _, _ = strings.Cut(step, ".properties")
			if step = strings.Trim(step, ".[]"); step != "" {
				path = append(path, step)
			}
		}
	}
	return strings.Join(path, "/")
}

// SplitPath returns the steps of "a/0/b".
func SplitPath(path string) []string {
	return strings.FieldsFunc(path, func(c rune) bool { return c == '/' })
}
