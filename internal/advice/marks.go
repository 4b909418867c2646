package advice

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Place says where a step is taken.
type Place string

// The places.
const (
	Client     Place = "client"
	Controller Place = "controller"
	Compute    Place = "compute"
	Node       Place = "node"
	// origin is wherever the finding was logged.
	origin Place = "origin"
)

// marks is what a step says of itself in the parentheses that it begins with, such as (operator, if create).
type marks struct {
	operator, reads, destroys, resumes bool
	where                              Place
	// conditions must all hold. Each is a fact, !fact, or several of those with | between them.
	conditions []string
}

// add takes in marks with commas between them, and reports whether it knows them all.
func (m *marks) add(list string) bool {
	for mark := range strings.SplitSeq(list, ",") {
		switch mark = strings.TrimSpace(mark); mark {
		case "operator":
			m.operator = true
		case "reads":
			m.reads = true
		case "destroys":
			m.destroys = true
		case "resumes":
			m.resumes = true
		case string(Client), string(Controller), string(Compute), string(Node), string(origin):
			m.where = cmp.Or(m.where, Place(mark))
		default:
			conditions, ok := strings.CutPrefix(mark, "if ")
			if !ok || !knownFacts(conditions) {
				return false
			}
			m.conditions = append(m.conditions, strings.Fields(conditions)...)
		}
	}
	return true
}

func knownFacts(conditions string) bool {
	for _, word := range strings.FieldsFunc(conditions, func(c rune) bool { return strings.ContainsRune(" |!", c) }) {
		if _, known := commands().Facts[word]; !known && !slices.Contains(Deployments(), word) {
			return false
		}
	}
	return true
}

// cutMarks parts a step's marks from its text. Parentheses that hold anything else belong to the text.
func cutMarks(template string) (marks, string) {
	var m marks
	if list, text, ok := strings.Cut(template, ") "); ok && strings.HasPrefix(list, "(") && m.add(list[1:]) {
		return m, text
	}
	return marks{}, template
}

// Conditions words the conditions of a template, such as "if magnum or capi" and "unless stuck".
func Conditions(template string) (worded []string) {
	m, _ := cutMarks(template)
	for _, condition := range m.conditions {
		if fact, negated := strings.CutPrefix(condition, "!"); negated && !strings.Contains(fact, "|") {
			worded = append(worded, "unless "+fact)
		} else {
			worded = append(worded, "if "+strings.NewReplacer("|", " or ", "!", "not ").Replace(condition))
		}
	}
	return worded
}

// Review returns what is wrong with the marks and lookups of a template, and the names of the values that it uses.
func Review(template string) (doubts, names []string) {
	_, text := cutMarks(template)
	if list, _, ok := strings.Cut(text, ") "); ok && strings.HasPrefix(list, "(") {
		doubts = append(doubts, list+") is not a list of known marks, so it is printed as it stands")
	}
	names = placeholders(text)
	for _, l := range lookups(text) {
		if l.isQuota() {
			names = append(names, l.name)
		} else if _, known := deployments().Services[l.name]; !known {
			doubts = append(doubts, fmt.Sprintf("%s names no known service, so it is printed as it stands", l.text))
		}
	}
	return doubts, names
}

// Unwritten reports whether a template still holds the TODO of a draft.
func Unwritten(template string) bool { return strings.Contains(template, "TODO") }
