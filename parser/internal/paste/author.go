package paste

import (
	"slices"
	"strings"
)

// Setting is what is known of some lines from outside them.
type Setting struct {
	// Formatted reports whether a line is in a log format.
	Formatted func(string) bool
	// Log is set if the file's name says that a program wrote it.
	Log bool
	// After and Before are set where the lines follow client output, and where they lead up to it.
	After, Before bool
}

// denseBlock is the length from which a block of output is taken to have no remarks inside it.
const denseBlock = 12

// isDense reports whether a block is that long. The pieces of a flattened line count once: it has lost the blank lines
// that set remarks apart.
func isDense(block []Line) bool {
	return min(len(block), block[len(block)-1].Last-block[0].First+1) >= denseBlock
}

// attribute marks as prose each line that reads as language, unless something shows that a program printed it: the
// line itself, a fence, the command above it, or output on both sides. What prose quotes becomes a line of its own.
func attribute(lines []Line, setting Setting) []Line {
	shown := showing(lines, setting)
	out := make([]Line, 0, len(lines))
	for from := 0; from < len(lines); {
		to := len(lines)
		if !setting.Log {
			to = blockEnd(lines, from)
		}
		above, commanded := from == 0 && setting.After, false
		last := to
		for (to < len(lines) || !setting.Before) && last > from && !shown(last-1) {
			last--
		}
		for i := from; i < to; i++ {
			l := lines[i]
			between, dense := above && i < last, setting.Log || isDense(lines[from:to])
			answers := i > from && runs(lines[i-1]) && !asks(l.Text)
			printed := answers || between && dense || (between || commanded) && !IsProse(l.Text)
			if l.Kind != Output || l.Blank() || printed || shown(i) || !isWordy(l.Text) && !isHeadline(l.Text) {
				out = append(out, l)
			} else {
				out = appendProse(out, l)
			}
			above, commanded = above || shown(i), !l.Blank() && (commanded || runs(l))
		}
		from = to
	}
	return out
}

// showing returns the test of whether line i is marked as a program's, or shows it. It judges a line once at most.
func showing(lines []Line, setting Setting) func(i int) bool {
	judged, shown := make([]bool, len(lines)), make([]bool, len(lines))
	return func(i int) bool {
		n := i
		for n > 0 && !judged[n] && Indent(lines[n].Text) > 0 {
			n-- // an indented line may go on with the one above
		}
		for ; n <= i; n++ {
			l := &lines[n]
			if !judged[n] && !l.Blank() {
				shown[n] = l.Fenced || l.Host != "" || l.Kind == Command || l.Kind == Ignored ||
					isIndented(lines, shown, n) || showsProgram(l.Text) || setting.Formatted(l.Text)
			}
			judged[n] = true
		}
		return shown[i]
	}
}

// runs reports whether a line is a command, typed or traced, whose output may follow.
func runs(l Line) bool { return l.Kind == Command || HasPrefix(l.Text, "+ ", "++ ") }

func isHeadline(s string) bool { return HasPrefix(s, "# ", "## ", "### ", "#### ") }

// isIndented reports whether line i is set off as code is, or goes on with output that is.
func isIndented(lines []Line, shown []bool, i int) bool {
	s := lines[i].Text
	if i > 0 && shown[i-1] && Indent(s) > 0 {
		return !asks(s)
	}
	if Indent(s) < 4 && s[0] != '\t' {
		return false
	}
	// People indent lists too, so a few words alone are not enough.
	words, _ := countWords(s)
	setOff := i > 0 && HasSuffix(lines[i-1].Text, ":") || (i == 0 || lines[i-1].Blank()) && words > 5
	return setOff && !HasPrefix(trimLeft(s), "- ", "* ") && !IsProse(s)
}

// appendProse appends a person's line, cut round the messages and commands that it quotes.
func appendProse(out []Line, l Line) []Line {
	l.Kind = Prose
	for range 8 {
		from, to := quotation(l.Text)
		if to == 0 {
			break
		}
		said, quoted := l.Slice(0, from), l.Slice(from, to)
		if quoted.Kind = Quoted; isBareCommand(trim(quoted.Text)) {
			quoted.Kind = Command
		} else if from <= 1 || to == len(l.Text) && showsProgram(quoted.Text) {
			quoted.Kind = Output // nothing was said about it
		}
		if strings.Contains(quoted.Text, `\"`) && to < len(l.Text) {
			quoted.Text = Unescape(quoted.Text)
		}
		out, l = append(out, slices.DeleteFunc([]Line{said, quoted}, isPunctuation)...), l.Slice(to, len(l.Text))
		l.Text = strings.TrimLeft(l.Text, "\"'`»」")
	}
	if isPunctuation(l) && len(out) > 0 && out[len(out)-1].Last >= l.Last {
		return out
	}
	return append(out, l)
}

func isPunctuation(l Line) bool { return strings.Trim(l.Text, "\"'`«»「」.,;:!() ") == "" }
