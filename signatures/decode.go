package signatures

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// decodeFile decodes YAML lists of rules. linesBefore is added to line numbers.
// A rule with a bad field is returned without that field, beside its problem.
func decodeFile(file string, data []byte, linesBefore int) (rules []*rule, problems []Problem) {
	decoder := yaml.NewDecoder(bytes.NewReader(data))
	for {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			return rules, problems
		} else if err != nil {
			return rules, append(problems, invalidYAML(file, data, err))
		}
		if len(document.Content) == 0 || document.Content[0].Tag == "!!null" {
			continue
		}
		entries := document.Content // a lone rule needs no list round it
		if entries[0].Kind == yaml.SequenceNode {
			entries = entries[0].Content
		}
		for _, entry := range entries {
			line := entry.Line + linesBefore
			if entry.Kind != yaml.MappingNode {
				const message = "want a list of rules, each starting with `- id: NAME`"
				problems = append(problems, Problem{File: file, Line: line, Message: message})
				continue
			}
			s, found := decodeEntry(entry)
			r := &rule{id: s.ID, role: s.Role, pattern: s.Match, file: file, line: line, decoded: s}
			for _, p := range found {
				if p.File, p.Line, p.Rule = file, p.Line+linesBefore, s.ID; p.Warning {
					r.doubts = append(r.doubts, p)
				} else {
					problems = append(problems, p)
				}
			}
			rules = append(rules, r)
		}
	}
}

// mishaps are what editors, mail and web pages do to a file, and that YAML's own messages do not name.
var mishaps = []struct{ pattern, remedy string }{
	{"\uFFFD", "is not UTF-8; save the file as UTF-8"},
	{"^```", "is a Markdown fence; remove it"},
	{"^[ -]*(?:\\w+:)? *\u00A0", "has no-break spaces; make them plain ones"},
	{`^[ -]*(?:\w+: )?\[?[‘“]`, "has curly quotes; make them straight ones"},
	{`^[ -]*match: "[^"]*\\[^\\"]`, "has a backslash in double quotes; use single ones"},
}

// invalidYAML words the decoder's error, with the first line that is likely to have caused it.
func invalidYAML(file string, data []byte, err error) Problem {
	p := Problem{File: file, Message: "not valid YAML: " + strings.TrimPrefix(err.Error(), "yaml: ")}
	if bytes.IndexByte(data, 0) >= 0 { // UTF-16, which the decoder reads and these patterns do not
		return p
	}
	for _, m := range mishaps {
		if at := regexp.MustCompile("(?m)" + m.pattern).FindIndex(data); at != nil {
			p.Message += fmt.Sprintf(" (line %d %s)", 1+bytes.Count(data[:at[0]], []byte{'\n'}), m.remedy)
			break
		}
	}
	return p
}

func decodeEntry(entry *yaml.Node) (*Signature, []Problem) {
	s := &Signature{Check: []string{}, Fix: []string{}, Explains: []string{}}
	return s, decodeFields(entry, "", map[string]any{
		"id": &s.ID, "role": (*string)(&s.Role), "category": &s.Category, "match": &s.Match,
		"title": &s.Title, "why": &s.Why, "check": &s.Check, "fix": &s.Fix, "likely": &s.Likely,
		"explains": &s.Explains, "component": &s.Component, "generic": &s.Generic, "persistent": &s.Persistent,
		"upstream": &s.Upstream,
		"examples": map[string]any{"match": &s.Examples.Match, "no_match": &s.Examples.NoMatch},
	})
}

// decodeFields decodes a mapping key by key, so that each problem names its field.
func decodeFields(mapping *yaml.Node, prefix string, fields map[string]any) (problems []Problem) {
	seen := map[string]bool{}
	for i := 0; i+1 < len(mapping.Content); i += 2 {
		key, value := mapping.Content[i], mapping.Content[i+1]
		field, message := prefix+key.Value, ""
		switch target := fields[key.Value].(type) {
		case nil:
			message = "unknown key; the keys are " + strings.Join(slices.Sorted(maps.Keys(fields)), ", ")
		case map[string]any:
			if value.Kind == yaml.MappingNode {
				problems = append(problems, decodeFields(value, key.Value+".", target)...)
			} else {
				message = "want the keys " + strings.Join(slices.Sorted(maps.Keys(target)), " and ")
			}
		default:
			for _, text := range append([]*yaml.Node{value}, value.Content...) {
				if text.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0 { // it ends in a newline, which no line has
					text.Value = strings.TrimRight(text.Value, "\n")
				} else if losesItsEnd(field, text) {
					doubt := "YAML drops `" + text.LineComment + "` as a comment; to keep it, quote the whole text"
					problems = append(problems, Problem{Line: text.Line, Field: field, Message: doubt, Warning: true})
				}
			}
			message = decodeValue(value, target)
		}
		if seen[key.Value] {
			message = "given twice"
		}
		seen[key.Value] = true
		if message != "" {
			problems = append(problems, Problem{Line: key.Line, Field: field, Message: message})
		}
	}
	return problems
}

// losesItsEnd reports whether a comment follows an unquoted text, and reads like a part of it.
func losesItsEnd(field string, text *yaml.Node) bool {
	comment := text.LineComment
	return text.Kind == yaml.ScalarNode && text.Style == 0 && comment != "" &&
		(!strings.HasPrefix(comment, "# ") || field == "check" && strings.HasPrefix(comment, "# on "))
}

// decodeValue fills target, or says what is wrong with the value.
func decodeValue(value *yaml.Node, target any) string {
	list, isList := target.(*[]string)
	if value.Tag == "!!null" {
		return ""
	}
	if isList && value.Kind == yaml.ScalarNode && value.Tag == "!!str" {
		*list = []string{value.Value}
		return ""
	}
	if value.Decode(target) == nil {
		return ""
	}
	if _, isBool := target.(*bool); isBool {
		return "want true or false"
	}
	const hint = "; put single quotes round text that holds `: ` or starts with a bracket or brace"
	if isList {
		return "want a list of texts" + hint
	}
	return "want text" + hint
}
