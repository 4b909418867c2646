package paste

import (
	"iter"
	"strings"
)

const (
	// longRun is a number of lines that nobody writes or picks without a break.
	longRun = 100
	// runEdge is how many lines at the end of such a run may belong with what touches it.
	runEdge = 8
)

// Passages cuts text round each long run of plain lines, as a job prints them. It yields each part, and whether it
// needs Repair, whose guesses are so kept from depending on the surroundings.
func Passages(text string) iter.Seq2[string, bool] {
	return func(yield func(string, bool) bool) {
		done, offset := 0, 0
		var run []int // where each line of the run starts
		touched := false
		end := func(touches bool) bool {
			run = append(run, offset)
			starts := run
			if run = run[:0]; len(starts) <= longRun {
				return true
			}
			if touched {
				starts = starts[runEdge:]
			}
			if touches {
				starts = starts[:len(starts)-runEdge]
			}
			before, from, to := text[done:starts[0]], starts[0], starts[len(starts)-1]
			done = to
			return (before == "" || yield(before, true)) && yield(text[from:to], false)
		}
		for line := range strings.Lines(text) {
			s := strings.TrimRight(line[jobMargin(line):], " \r\n")
			switch {
			case isPlainLine(s):
				run = append(run, offset)
			case !end(s != ""):
				return
			default:
				touched = s != ""
			}
			offset += len(line)
		}
		if end(false) && done < len(text) {
			yield(text[done:], true)
		}
	}
}

// isPlainLine reports whether s is neither a record, nor part of something larger, nor damaged.
func isPlainLine(s string) bool {
	if s == "" || !isLetter(s[0]) && s[0] != '[' || HasSuffix(s, "=", ">", "{", ":") || Contains(s, "&", `\n`, "   ") {
		return false
	}
	return !HasPrefix(s, "ERROR", "Error", "Stack ", "fatal: ") && !StartsRecord(s) && !IsForeign(s) && !IsDumped(s)
}

// IsForeign reports whether a line shows that its text is not just a program's log: it is a client's or Ansible's, a
// typed command, or a record that mail, a browser or a CI system has marked.
func IsForeign(s string) bool {
	switch c := c0(s); {
	case c == '>':
		return StartsRecord(strings.TrimLeft(s, "> "))
	case c == '<' || c == '&':
		return HasPrefix(s, "<div", "<br", "<pre", "<PRE", "<span", "&gt; ")
	case isDigit(c) || c == '[':
		return jobMargin(s) > 0 || familyAt(s) == stackEvent || c == '[' && startsPrompt(s)
	case c == 0:
		return false
	}
	return IsBorder(s) || HasPrefix(s, "```", "TASK [", "fatal: [") || startsPrompt(s)
}

// IsDumped reports whether a line begins a table or an object of Kubernetes, which a program may also log.
func IsDumped(s string) bool {
	return IsHeading(s) || HasPrefix(s, "apiVersion: ", "- apiVersion: ", "Name:  ", "Cluster/")
}

// jobMargin returns the length of the time that a CI system has put before s, or 0: Zuul's "time | host | ",
// TripleO's "time | ", GitHub's time of seven decimals, and Jenkins's "[time] ".
func jobMargin(s string) int {
	if len(s) < 20 || s[4] != '-' && s[5] != '-' {
		return 0
	}
	var n int
	if s[10] != ' ' {
		n = Shape(s, "9999-99-99T99:99:99.9999999Z") + Shape(s, "[9999-99-99T99:99:99.999Z]")
	} else if end := Shape(s[19:], " |") + Shape(s[19:], ".# |"); end > 0 && Shape(s, "9999-99-99 99:99:99") > 0 {
		n = 19 + end
		if host, _ := Word(head(s[n:], 80)); IsName(host) && !IsUUID(host) && HasPrefix(s[n:], " "+host+" |") {
			n += len(host) + len("  |")
		}
	}
	if n == 0 {
		return 0
	}
	return len(s) - len(strings.TrimPrefix(s[n:], " "))
}

// OpensOutput is the Opening of a command, a task or an object, and the best.
const OpensOutput = 4

// Opening says how well a chunk could begin with the line s, which next follows: not at all if 0.
func Opening(s, next string, afterBlank bool) int {
	s, next = s[jobMargin(s):], trimLeft(next[jobMargin(next):])
	item := trim(s) == "{" && Indent(s) <= 12 && HasPrefix(next, `"apiVersion":`, `"kind":`, `"api_object":`)
	quoted := strings.TrimLeft(s, "> ")
	switch {
	case item, IsDumped(s), HasPrefix(s, "TASK ["), s != "" && startsPrompt(s):
		return OpensOutput
	case Indent(s) > 0 || s == "" || HasPrefix(s, "...", "}"):
		return 0
	case familyAt(quoted) != none, HasPrefix(s, "<div"):
		return 3
	case afterBlank:
		return 2
	}
	return 1
}
