package paste

import "strings"

// boxRows returns the ends of the rules and rows of the table that s begins with.
func boxRows(s string) []int {
	var ends []int
	columns := 0
	for i := 0; i < len(s) && (s[i] == '|' || HasPrefix(s[i:], "+---")); i += Indent(s[i:]) {
		if s[i] == '+' {
			n := len(s[i:]) - len(strings.TrimLeft(s[i:], "+-"))
			columns = strings.Count(s[i:i+n], "+") - 1
			i += n
		} else {
			i += rowEnd(s[i:], columns, i > 0)
		}
		ends = append(ends, i)
	}
	return ends
}

// rowEnd returns the length of the row that s begins with. With no number of columns, it splits only tables of
// fields; inner says that one such row came before.
func rowEnd(s string, columns int, inner bool) int {
	bars := 0
	for i := 1; i < len(s); i++ {
		if s[i] != '|' {
			continue
		}
		bars++
		next := s[i+1:]
		if HasPrefix(next, " +---") || columns > 0 && bars >= columns && HasPrefix(next, " |") {
			return i + 1
		}
		if columns <= 0 && bars == 2 && HasPrefix(next, " | ") {
			key, after := Word(head(next[3:], 80))
			own, _ := Word(head(s[1:], 80))
			goesOn := own == "|" && inner
			nextField := HasPrefix(after, "|") && isField(key) && (isField(own) || goesOn)
			if nextField || key == "|" && (goesOn || HasSuffix(own, "reason", "faults", "fault")) {
				return i + 1
			}
		}
	}
	return len(s)
}

func isField(word string) bool {
	return word != "" && strings.Trim(word, "abcdefghijklmnopqrstuvwxyz_") == ""
}

// headingEnd returns the length of the heading of kubectl's that s begins with, or 0.
func headingEnd(s string) int {
	if !HasPrefix(s, "NAME ", "NAMESPACE ") {
		return 0
	}
	rest, n := s, 0
	for ; n < 20; n++ {
		word, after := Word(rest)
		if !isCapitals(word) {
			break
		}
		rest = after
	}
	if n < 3 {
		return 0
	}
	return len(s) - len(rest)
}

// kubeRows returns the ends of the heading and the rows of a table of kubectl's. A row has had its age when the next
// begins.
func kubeRows(s string) []int {
	start := headingEnd(s)
	s = s[:start+pieceEnd(s[start:], true)]
	ends := []int{start}
	if start == len(s) {
		return ends
	}
	_, tail, _ := strings.Cut(s[:start], " AGE")
	first, _ := Word(s[start:])
	wide, namespaced := len(strings.Fields(tail)) > 1, HasPrefix(s, "NAMESPACE")
	aged := false
	for rest := s[start:]; rest != ""; {
		word, after := Word(rest)
		named := IsName(word) && isLower(word[0]) && Shape(word, "v#.") == 0 && word != "ago"
		likeFirst := namespaced && word == first || !namespaced && HasPrefix(word, head(first, 4))
		if aged && (named && (!wide || likeFirst) || opensProse(rest) || opensQuestion(rest)) {
			ends, aged = append(ends, len(s)-len(rest)), false
		}
		aged, rest = aged || IsAge(word), after
	}
	return append(ends, len(s))
}
