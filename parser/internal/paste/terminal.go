package paste

import (
	_ "embed"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"
)

// The widths between which a terminal is believed.
const (
	narrowest = 60
	widest    = 330
)

// joinTerminalRows rejoins lines that a terminal broke at its right edge, in the middle of a word if need be.
func (d *document) joinTerminalRows() {
	widths := make([]int, len(d.lines))
	for i, l := range d.lines {
		s := trimRight(l.Text)
		if widths[i] = len(s); l.has(wide) {
			widths[i] = utf8.RuneCountInString(s)
		}
	}
	// One terminal is the likeliest, and the whole text tells more of it than one block does.
	common := terminalWidth(d.lines, widths)
	out := d.lines[:0]
	for from := 0; from < len(d.lines); {
		to, edge := blockEnd(d.lines, from), common
		if edge == 0 && to-from < len(d.lines) {
			edge = terminalWidth(d.lines[from:to], widths[from:to])
		}
		out = appendRows(out, d.lines[from:to], widths[from:to], edge)
		from = to
	}
	d.replace(out)
}

func appendRows(out, block []Line, widths []int, edge int) []Line {
	if edge == 0 {
		return append(out, block...)
	}
	for i := 0; i < len(block); i++ {
		l := block[i]
		var b strings.Builder
		// A row may be one short, where the terminal dropped a space at its end.
		isFull := func(width int) bool { return width == edge || width == edge-1 }
		for ; i+1 < len(block) && isFull(widths[i]) && spills(block[i].Text, &block[i+1]); i++ {
			b.WriteString(trimRight(block[i].Text))
			b.WriteString(" "[:edge-widths[i]])
		}
		if l.Last = block[i].Last; b.Len() > 0 {
			l.set(b.String() + block[i].Text)
		}
		out = append(out, l)
	}
	return out
}

// spills reports whether next can be the rest of the full row before it.
func spills(row string, next *Line) bool {
	row, t := trim(row), trimLeft(next.Text)
	nextRow := HasPrefix(t, "|", "+--") && HasSuffix(row, "|", "-+")
	// The rows of a table are as long as each other, and begin alike or have columns.
	beginsAlike := len(t) > 20 && t[0] != '-' && HasPrefix(row, t[:8])
	if t == "" || next.family != none || nextRow || beginsAlike || HasPrefix(t, "-----END", "-- ") {
		return false
	}
	columns := !strings.Contains(row, "|") && hasColumns(row) && hasColumns(t)
	return !columns && !opensProse(t) && (t[0] == '-' || !standsAlone(t)) && (!next.has(prompt) || promptEnd(t) == 0)
}

// hasColumns reports whether s has three cells or more, set apart by runs of spaces.
func hasColumns(s string) bool {
	_, rest, _ := strings.Cut(trim(s), "  ")
	return strings.Contains(trimLeft(rest), "  ")
}

// terminalWidth returns the width at which the block's rows were broken, or 0. A mailer also fills lines to one
// width, but never breaks a word.
func terminalWidth(block []Line, widths []int) int {
	edge := 0
	for i, w := range widths {
		if w > edge && (i+1 < len(block) && i > 0 || !IsProse(block[i].Text)) {
			edge = w
		}
	}
	if edge < narrowest || edge > widest {
		return 0
	}
	full, ended, short, broken, whole := 0, 0, 0, 0, 0
	for i := range len(block) - 1 {
		row, next := trimRight(block[i].Text), block[i+1].Text
		switch {
		case widths[i] < edge-12 || widths[i] > edge || !strings.Contains(row, " ") && !IsBorder(row) && full == 0:
		case !spills(row, &block[i+1]):
			if widths[i] == edge {
				ended++
			}
		case widths[i] < edge-1:
			short++
		case widths[i] == edge-1:
			if HasSuffix(block[i].Text, " ") && edge >= 80 {
				full++
			}
		default:
			full++
			switch seam(row, next) {
			case inWord:
				broken++
			case likelyInWord:
				// Mail is narrower than this, and without a header the next row may be a line of its own.
				if edge >= 80 && (full > 1 || familyOf(row) != none || !isLetter(next[0])) {
					broken++
				}
			case betweenWords:
				whole++
			}
		}
	}
	switch {
	case full == 0 || ended > full || short > full:
	case broken > 0 && broken >= whole, full >= 2 && whole < full && short == 0 && ended == 0 && edge >= 80,
		full >= 3 && short == 0 && edge >= 80 && !repeats(block, widths, edge):
		return edge
	}
	return 0
}

// repeats reports whether all the full rows end alike, as the same message does when it is logged again.
func repeats(block []Line, widths []int, edge int) bool {
	last := byte(0)
	for i, l := range block {
		if s := trimRight(l.Text); widths[i] == edge {
			if last != 0 && s[len(s)-1] != last {
				return false
			}
			last = s[len(s)-1]
		}
	}
	return true
}

// What a break between two rows fell on.
const (
	unknownSeam = iota
	inWord
	likelyInWord
	betweenWords
)

// seam judges the break between row and next by the letters on both sides of it.
func seam(row, next string) int {
	i, j := len(row), 0
	for i > 0 && isLetter(row[i-1]) {
		i--
	}
	for j < len(next) && isLower(next[j]) {
		j++
	}
	left, right := row[i:], next[:j]
	for k := len(left) - 1; k > 0; k-- {
		if isUpper(left[k]) && isLower(left[k-1]) {
			left = left[k:]
			break
		}
	}
	left = strings.ToLower(left)
	joined, touching := left+right, left != "" && right != ""
	punctuated := HasSuffix(row, ".", ":", ",", ")", "]", "'", `"`, ">", "}") && c0(next) != '/'
	switch {
	case HasSuffix(row, "--", "-+") && HasPrefix(next, "-", "+"), splitsUUID(row, next),
		touching && len(right) == 1 && right != "a" && c0(next[1:]) == ' ',
		touching && (isCommonWord(joined) || len(joined) > 5 && isCommonWord(stem(joined))):
		return inWord
	case punctuated, isCommonWord(left) && (right == "" || isCommonWord(right)), Indent(next) > 1:
		return betweenWords
	case touching && !isCommonWord(left) && !isCommonWord(right), HasPrefix(next, ", ", ": ", ". ", ")", `\"`),
		BreaksAtHyphen(row):
		return likelyInWord
	}
	return unknownSeam
}

// splitsUUID reports whether a UUID begins in row and ends in next, elsewhere than at a hyphen, where a mailer may
// break too.
func splitsUUID(row, next string) bool {
	const length = 36
	left := row[max(0, len(row)-length+1):]
	s := left + head(next, length-1)
	for i := 0; i < len(left) && i+length <= len(s); i++ {
		if s[i+8] == '-' && IsUUID(s[i:i+length]) {
			return !HasSuffix(row, "-")
		}
	}
	return false
}

// IsUUID reports whether s is a UUID in lower case.
func IsUUID(s string) bool {
	return len(s) == 36 && Shape(s, "xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx") > 0
}

// stem returns word without the ending of a plural or a participle.
func stem(word string) string {
	for _, ending := range [...]string{"ing", "ed", "s"} {
		if rest, ok := strings.CutSuffix(word, ending); ok {
			return rest
		}
	}
	return word
}

// isCommonWord reports whether word is frequent in the messages of OpenStack and Kubernetes.
func isCommonWord(word string) bool {
	_, found := slices.BinarySearch(commonWordList(), word)
	return found
}

var commonWordList = sync.OnceValue(func() []string { return slices.Sorted(strings.FieldsSeq(commonWords)) })

//go:embed common_words.txt
var commonWords string
