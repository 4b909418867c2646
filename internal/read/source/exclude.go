package source

import (
	"path"
	"slices"
	"strings"
)

// excludes reports whether one of the patterns matches the last parts of a slash-separated path.
// One that begins with a slash must match all of them.
func (o *Options) excludes(file string) bool {
	return slices.ContainsFunc(o.Exclude, func(pattern string) bool {
		pattern = path.Clean(pattern)
		parts := strings.Split(file, "/")
		last := parts[max(len(parts)-strings.Count(pattern, "/")-1, 0):]
		match, _ := path.Match(pattern, strings.Join(last, "/")) // a malformed pattern matches nothing
		return match
	})
}

// excludesMember reports whether an archive's member, or a directory that it lies in, is excluded.
func (o *Options) excludesMember(name string) bool {
	for name = path.Clean("/" + name); len(o.Exclude) > 0 && name != "/"; name = path.Dir(name) {
		if o.excludes(name) {
			return true
		}
	}
	return false
}
