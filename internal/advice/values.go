package advice

import (
	"iter"
	"maps"
	"slices"
	"strings"
)

// incidentValues are known from an incident's subject and course, rather than from the words of its evidence.
const incidentValues = "stack stack_id resource resource_id resource_stack project cluster cluster_id nodegroup " +
	"machine namespace node host subject user"

// Names returns the placeholders that every template may use, sorted.
func Names() []string {
	return slices.Sorted(slices.Values(slices.AppendSeq(strings.Fields(incidentValues), maps.Keys(commands().Values))))
}

// Find returns the first value of that name that lines of evidence hold, or "".
func Find(name string, lines iter.Seq[string]) string {
	patterns := valuePatterns()[name]
	if patterns == nil {
		return ""
	}
	for line := range lines {
		for _, pattern := range patterns() {
			if groups := pattern.FindStringSubmatch(line); groups != nil {
				const httpsPort = "443" // of an endpoint that names none
				if len(groups) == 3 && groups[2] == "" {
					groups[2] = httpsPort
				}
				return strings.Join(groups[1:], ":")
			}
		}
	}
	return ""
}
