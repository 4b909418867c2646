package parser

import "bytes"

// readContext reads "[global ID] ID user project domains...". Devstack, which logs no PID, has "project user".
func (r *Record) readContext(context []byte, devstack bool) {
	id, rest := cutWord(context)
	domains := 3
	if hasPrefix(rest, "req-") || (hasPrefix(context, "None None ") && bytes.Count(rest, []byte{' '}) != 1) {
		r.GlobalRequestID = unlessEmpty(id)
		id, rest = cutWord(rest)
		domains = 4
	}
	r.RequestID = unlessEmpty(id)

	spaces := bytes.Count(rest, []byte{' '})
	user, project := cutWord(rest)
	project, _ = cutWord(project)
	if spaces == 1 && devstack {
		user, project = project, user
	} else if spaces > domains+1 && len(user) != 32 {
		user, project = splitSpacedNames(rest, domains)
	}
	r.User, r.Project = unlessEmpty(user), unlessEmpty(project)
}

// splitSpacedNames finds the user and project in an identity with more words than fields.
// A dash or an ID shows where one ends; failing that, the user is taken to be one word.
func splitSpacedNames(identity []byte, domains int) (user, project []byte) {
	for range domains {
		identity = identity[:bytes.LastIndexByte(identity, ' ')]
	}
	for hasSuffix(identity, " - -") {
		identity = identity[:len(identity)-2]
	}
	last := bytes.LastIndexByte(identity, ' ')
	user, project = cutWord(identity)
	word := identity[last+1:]
	isProject := string(word) == "-" || (len(word) == 32 && isHex(word))
	if last > 0 && string(user) != "-" && isProject {
		return identity[:last], word
	}
	return user, bytes.TrimSuffix(project, []byte(" -"))
}

func unlessEmpty(b []byte) []byte {
	if len(b) == 0 || string(b) == "-" || string(b) == "None" {
		return nil
	}
	return b
}
