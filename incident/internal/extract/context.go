package extract

import "strings"

// passed reports whether a line shows that a node's earlier waits and retries have ended well.
func passed(line string) bool {
	return strings.HasPrefix(line, "Finished running ") || line == "+ '[' ok = ok ']'" || line == "Complete!" ||
		strings.Contains(line, "Cloud-init v. ") && strings.Contains(line, " finished at ") && containsAny(line, "DataSourceOpenStack", "DataSourceConfigDrive", "DataSourceEc2")
}

// disowned reports whether a person names an error only to say that it is not theirs, or to guess at it.
func disowned(prose string) bool {
	return containsAny(strings.ToLower(prose), "any more", "anymore", "no longer get", "no longer see", "already checked", "ruled out", "could it be", "might it be",
		"do not get", "don't get", "do not see", "don't see", "not seeing", "used to get", "i fixed", "i solved", "i have fixed", "got past", "got rid of")
}
