package signatures

import (
	"embed"
	"io/fs"
	"strings"
)

//go:embed db/*.yaml
var builtinFiles embed.FS

// builtinRules lists the embedded rules without decoding them.
func builtinRules() (rules []*rule, err error) {
	err = fs.WalkDir(builtinFiles, "db", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := builtinFiles.ReadFile(name)
		rules = skim(rules, name, string(data))
		return err
	})
	return rules, err
}

// skim appends the entries of a built-in file, reading only their id, role and
// match lines. It relies on the layout of those files, and a test holds it equal
// to a full decode.
func skim(rules []*rule, file, text string) []*rule {
	var r *rule
	start, at, number := 0, 0, 0
	for line := range strings.Lines(text) {
		number++
		if id, ok := strings.CutPrefix(line, "- id: "); ok {
			r, start = &rule{id: strings.TrimSpace(id), file: file, line: number}, at
			rules = append(rules, r)
		}
		at += len(line)
		if r == nil {
			continue
		}
		r.source = text[start:at]
		if role, ok := strings.CutPrefix(line, "  role: "); ok {
			r.role = Role(strings.TrimSpace(role))
		} else if pattern, ok := strings.CutPrefix(line, "  match: '"); ok {
			r.pattern = strings.ReplaceAll(strings.TrimSuffix(pattern, "'\n"), "''", "'")
		}
	}
	return rules
}
