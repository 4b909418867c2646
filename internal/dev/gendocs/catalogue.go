package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/loglens/loglens/signatures"
)

// catalogue returns one page with a row for each signature: the causes by category, then symptoms, then noise.
func catalogue(all []*signatures.Signature) string {
	rows := map[string]string{}
	for _, s := range all {
		section := string(s.Role)
		if s.Role == signatures.Cause {
			section = s.Category
		}
		title := signatures.Text(s.Title, func(string) string { return "" })
		rows[section] += fmt.Sprintf("| `%s` | %s |\n", s.ID, cell(title))
	}
	sections := slices.Concat(signatures.Categories(), []string{string(signatures.Symptom), string(signatures.Noise)})

	var contents []string
	var tables strings.Builder
	for _, section := range sections {
		if count := strings.Count(rows[section], "\n"); count > 0 {
			contents = append(contents, fmt.Sprintf("[%s](#%[1]s) (%d)", section, count))
			fmt.Fprintf(&tables, "\n## %s\n\n| Signature | Says |\n|---|---|\n%s", section, rows[section])
		}
	}
	return fmt.Sprintf(`# Signature catalogue

The %d built-in signatures: causes by category, then symptoms and noise.
A word in capitals may stand for a value from the log.
`+"`loglens signatures show ID`"+` prints one with its pattern, advice and source.
To add your own, see [signatures](signatures.md).

%s
%s`, len(all), strings.Join(contents, ", "), &tables)
}
