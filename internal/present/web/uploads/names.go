package uploads

import (
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/loglens/loglens/internal/text/redact"
)

const (
	maxNameBytes = 200
	maxFolders   = 16
)

// names gives each file of an upload a safe path of its own, as close as can be to the name that it was sent with.
type names struct {
	// arguments holds the files and folders at the top, as someone would name them to diagnose.
	arguments []string
	// isFolder has every path given out, in lower case since a file system may ignore case.
	isFolder map[string]bool
	copies   int
}

// add returns a relative, slash-separated path. A name that is taken goes into a numbered folder.
func (n *names) add(sent string) string {
	if n.isFolder == nil {
		n.isFolder = map[string]bool{}
	}
	parts := cleanPath(sent)
	argument, name := parts[0], path.Join(parts...)
	for plain := name; n.taken(name); {
		n.copies++
		folder := strconv.Itoa(n.copies + 1)
		argument, name = path.Join(folder, parts[0]), path.Join(folder, plain)
	}
	if !slices.Contains(n.arguments, argument) {
		n.arguments = append(n.arguments, argument)
	}
	n.isFolder[strings.ToLower(name)] = false
	for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
		n.isFolder[strings.ToLower(dir)] = true
	}
	return name
}

// taken reports whether a path exists, or lies below a file.
func (n *names) taken(name string) bool {
	name = strings.ToLower(name)
	if _, exists := n.isFolder[name]; exists {
		return true
	}
	for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
		if folder, exists := n.isFolder[dir]; exists && !folder {
			return true
		}
	}
	return false
}

// cleanPath splits a name into at least one part, none of which leads upwards or holds a control character.
func cleanPath(sent string) (parts []string) {
	sent = strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
			return '_'
		}
		return r
	}, redact.String(sent))
	for part := range strings.FieldsFuncSeq(sent, func(r rune) bool { return r == '/' || r == '\\' }) {
		if part != "." && part != ".." {
			parts = append(parts, strings.ToValidUTF8(part[max(len(part)-maxNameBytes, 0):], "_"))
		}
	}
	if len(parts) == 0 {
		return []string{"file"}
	}
	return parts[max(len(parts)-maxFolders, 0):]
}
