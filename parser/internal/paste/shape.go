package paste

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// The tests here know what programs print, which is the same whatever language its reader writes.

// showsProgram reports whether the line s, taken alone, shows that a program printed it.
func showsProgram(s string) bool {
	s = trim(s)
	switch {
	case s == "":
		return false
	case StartsRecord(s) || hasPairs(s) && introduction(s) == 0 || isVerbatim(s):
		return true
	case asks(s) && !HasPrefix(s, "ERROR"):
		return false
	}
	return opensMessage(s) || introduction(s) == 0 && hasMarks(s)
}

// isVerbatim reports whether s begins as only a traceback, a shell's trace, a table, kubectl or Ansible does.
func isVerbatim(s string) bool {
	refusedManifest := HasPrefix(s, "The ") && Contains(head(s, 200), `" is invalid: `)
	return refusedManifest || IsHeading(s) || HasPrefix(s,
		"Traceback (", `File "`, "goroutine ", "+ ", "++ ", "+++ ", "| ", "+--",
		"Neutron server returns", "[SQL:", "(Background on", "During handling of", "The above exception", "TASK [",
		"PLAY [", "PLAY RECAP", "Heat Stack ", "Error from server", "░", "├", "└")
}

// opensMessage reports whether s begins as an error does: with a level, a class, a status, a program's name, or the
// first link of a chain of errors.
func opensMessage(s string) bool {
	first, rest := Word(s)
	label, labelled := strings.CutSuffix(first, ":")
	second, _ := Word(rest)
	switch {
	case isLevel(strings.Trim(label, "[]")):
		words, plain := countWords(rest)
		return labelled || !isLower(c0(rest)) || Contains(rest, ": ") || plain < words || opensFailure(rest)
	case IsStackStatus(label) && (labelled || !isLower(c0(rest))):
		return true
	case labelled && rest != "":
		complains := isLower(first[0]) && (Contains(rest, ": ") || opensFailure(rest) || !isWordy(rest))
		return complains || isErrorLabel(label)
	case first == "Stack" && IsStackStatus(lastWord(s)):
		return true
	case first == "Resource" || first == "Stack":
		return len(second) > 4 && isCapitals(second)
	}
	// Many a report's title begins so too, but it neither goes on to a reason nor names the thing exactly.
	return opensFailure(s) && !HasSuffix(s, ":") && strings.Count(s, "`") < 2 &&
		(Contains(s, ": ", "/", `"`, " '", "[") || slices.ContainsFunc(strings.Fields(head(s, 300)), IsUUID))
}

// isErrorLabel reports whether a word before a colon is one that a program would put there.
func isErrorLabel(label string) bool {
	switch strings.ToLower(label) {
	case "error", "err", "fatal", "panic", "warning", "notice", "exception", "message", "reason", "stderr", "stdout",
		"usage", "forbidden", "conflict", "unauthorized", "timeout":
		return true
	}
	humps := IsCamel(label) && strings.ToLower(label[1:]) != label[1:]
	return humps || strings.ContainsAny(label, "._/[") && !HasPrefix(label, "*", "_", "(") && !HasSuffix(label, ".")
}

func opensFailure(s string) bool {
	s = strings.ToLower(head(s, 40))
	first, rest := Word(s)
	if doing, _ := Word(rest); first == "failed" || first == "error" || first == "failure" || first == "timeout" {
		return HasSuffix(doing, "ing", "ing:") ||
			HasPrefix(rest, "to ", "at ", "while ", "during ", "execution ", "detected ")
	}
	return HasPrefix(s, "unable to ", "cannot ", "could not ", "couldn't ", "can't ", "invalid ", "unexpected ",
		"no such ", "timed out ")
}

// hasMarks reports whether s holds what a person would not type, or is a short "what failed: why".
func hasMarks(s string) bool {
	lead, why, _ := strings.Cut(s, ": ")
	short := why != "" && strings.Count(lead, " ") < 3 && HasSuffix(lead, " failed", " Failed", " error", " Error")
	return short || !HasSuffix(s, ":") && Contains(s, "(HTTP ", "(Request-ID", "[Errno ", `="`, `{"`, `{'`, `{u'`,
		": resources.", ": resources[", `due to "`, `\"`, `\n`, `": `, ": Error: ", "Warning: ")
}

// introduction returns the length of the words that lead up to a message, as in "I get this: ERROR: ...", or 0.
func introduction(s string) int {
	for from := 0; ; {
		i := strings.Index(head(s[from:], 600), ": ")
		if i < 0 {
			return 0
		}
		from += i + 1
		lead, rest := s[:from], trimLeft(s[from:])
		if from > 600 || opensMessage(lead+" x") || hasMarks(lead+" x") && !asks(lead) {
			return 0
		}
		words, plain := countWords(lead)
		sentence := plain >= 3 && plain*3 >= words*2 || asks(lead) || isUnspaced(lead)
		if sentence && (StartsRecord(rest) || isVerbatim(rest) || opensMessage(rest) || asks(lead) && hasMarks(rest)) {
			return from
		}
	}
}

// quotation returns the extent of the first message that the sentence s quotes, or two zeros.
func quotation(s string) (from, to int) {
	if n := introduction(s); n > 0 {
		return n + Indent(s[n:]), messageEnd(s, n)
	}
	for i := 0; i < len(s); i++ {
		if i > 0 && isAlnum(s[i-1]) || isLower(s[i]) || isDigit(s[i]) {
			continue
		}
		if end := quoteEnd(head(s, i+2000), i); end > 0 {
			_, width := utf8.DecodeRuneInString(s[i:])
			from = i + width
			inner := s[from:end]
			if strings.Count(inner, " ") >= 2 && !asks(inner) || isBareCommand(inner) {
				return from, end
			}
			i = end
		} else if i > 0 && isUpper(s[i]) && startsError(head(s[i:], 100)) {
			return i, messageEnd(s, i)
		}
	}
	return 0, 0
}

// startsError reports whether s, from the middle of a sentence, can only be the start of an error.
func startsError(s string) bool {
	word, rest := Word(s)
	labelled := word == "ERROR:" || len(word) > 7 && HasSuffix(word, "Error:", "Exception:", "_FAILED:")
	return labelled && rest != "" || word == "Resource" && opensMessage(s) || HasPrefix(s, "Error from server")
}

// quoteEnd returns the offset of the mark that closes a quotation which opens at s[i], or 0.
func quoteEnd(s string, i int) int {
	for _, marks := range [...][2]string{{`"`, `"`}, {"`", "`"}, {"'", "'"}, {"«", "»"}, {"「", "」"}} {
		if !HasPrefix(s[i:], marks[0]) {
			continue
		}
		from := i + len(marks[0])
		end := strings.Index(s[from:], marks[1])
		if i == 0 && HasSuffix(s, marks[1]) || strings.HasSuffix(s[:from+max(end, 0)], `\`) {
			end = strings.LastIndex(s[from:], marks[1]) // it has quotations of its own
		}
		if end > 0 && !isLetter(c0(s[from+end+len(marks[1]):])) {
			return from + end
		}
	}
	return 0
}
