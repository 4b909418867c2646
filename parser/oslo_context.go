package parser

import "bytes"

const requestIDLength = len("req-00000000-0000-0000-0000-000000000000")

// readContext reads "[global ID] ID user project domains...". Devstack, which logs no PID, has "project user".
func (r *Record) readContext(context []byte, devstack bool) {
	id, rest := cutID(context)
	domains := 3
	if hasPrefix(rest, "req-") || (hasPrefix(context, "None None ") && bytes.Count(rest, []byte{' '}) != 1) {
		r.GlobalRequestID = unlessEmpty(id)
		id, rest = cutID(rest)
		domains = 4
	}
	r.RequestID = unlessEmpty(id)

	var user, project []byte
	spaces, first, second := 0, len(rest), len(rest)
	if len(rest) > 32 {
		spaces = bytes.Count(rest, []byte{' '})
		user, project = cutWord(rest)
		project, _ = cutWord(project)
	} else {
		// A loop beats three calls on so few bytes.
		for i := len(rest) - 1; i >= 0; i-- {
			if rest[i] == ' ' {
				spaces, first, second = spaces+1, i, first
			}
		}
		user, project = rest[:first], rest[min(first+1, second):second]
	}
	if spaces == 1 && devstack {
		user, project = project, user
	} else if spaces > domains+1 && len(user) != 32 {
		user, project = splitSpacedNames(rest, domains)
	}
	r.User, r.Project = unlessEmpty(user), unlessEmpty(project)
}

func cutID(b []byte) (id, rest []byte) {
	if hasPrefix(b, "None ") {
		return nil, b[len("None "):]
	}
	if len(b) > requestIDLength && b[requestIDLength] == ' ' && b[27] == '-' && b[12] == '-' {
		return b[:requestIDLength:requestIDLength], b[requestIDLength+1:]
	}
	return cutWord(b)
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
	if word := identity[last+1:]; last > 0 && string(user) != "-" && (string(word) == "-" || (len(word) == 32 && isHex(word))) {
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
