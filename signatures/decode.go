package signatures

import (
	"bytes"
	"errors"
	"io"
	"maps"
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
			message := "not valid YAML: " + strings.TrimPrefix(err.Error(), "yaml: ")
			return rules, append(problems, Problem{File: file, Message: message})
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
			for _, p := range found {
				p.File, p.Line, p.Rule = file, p.Line+linesBefore, s.ID
				problems = append(problems, p)
			}
			rules = append(rules, &rule{id: s.ID, role: s.Role, pattern: s.Match, file: file, line: line, decoded: s})
		}
	}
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
		message := ""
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
			message = decodeValue(value, target)
		}
		if seen[key.Value] {
			message = "given twice"
		}
		seen[key.Value] = true
		if message != "" {
			problems = append(problems, Problem{Line: key.Line, Field: prefix + key.Value, Message: message})
		}
	}
	return problems
}

// decodeValue fills target, or says what is wrong with the value.
func decodeValue(value *yaml.Node, target any) string {
	list, isList := target.(*[]string)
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
