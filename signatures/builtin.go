package signatures

import (
	"embed"
	"fmt"
	"strings"
	"unsafe"
)

//go:embed db/*.yaml
var builtinFiles embed.FS

// builtinRules lists the embedded rules without decoding them.
func builtinRules() ([]*rule, error) {
	files, err := builtinFiles.ReadDir("db")
	if err != nil {
		return nil, fmt.Errorf("built-in signatures: %w", err)
	}
	var rules []*rule
	for _, f := range files {
		name := "db/" + f.Name()
		data, err := builtinFiles.ReadFile(name)
		if err != nil {
			return nil, fmt.Errorf("built-in signatures: %w", err)
		}
		// data is a private copy that nothing writes to.
		rules = skim(rules, name, unsafe.String(unsafe.SliceData(data), len(data)))
	}
	return rules, nil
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
			r, start = &rule{id: firstWord(id), file: file, line: number}, at
			rules = append(rules, r)
		}
		at += len(line)
		if r == nil {
			continue
		}
		r.source = text[start:at]
		if role, ok := strings.CutPrefix(line, "  role: "); ok {
			r.role = Role(firstWord(role))
		} else if pattern, ok := strings.CutPrefix(line, "  match: '"); ok {
			r.pattern = singleQuoted(pattern)
		}
	}
	return rules
}

func firstWord(s string) string {
	word, _, _ := strings.Cut(strings.TrimSpace(s), " ")
	return word
}

// singleQuoted reads a YAML scalar from after its opening quote.
func singleQuoted(s string) string {
	for at := 0; ; at += 2 {
		n := strings.IndexByte(s[at:], '\'')
		if n < 0 {
			return ""
		}
		if at += n; !strings.HasPrefix(s[at:], "''") {
			return strings.ReplaceAll(s[:at], "''", "'")
		}
	}
}
