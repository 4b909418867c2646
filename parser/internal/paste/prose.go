package paste

import (
	"strings"

	"github.com/loglens/loglens/internal/text/redact"
)

// opensProse reports whether s begins as only a person's sentence does.
func opensProse(s string) bool {
	return HasPrefix(s, "I ", "I'm ", "I've ", "I'd ", "It's ", "It seems", "It looks", "We ", "We're ", "We've ",
		"My ", "Our ", "Hi ", "Hi,", "Hello", "Thanks", "Thank you", "Regards", "Best regards", "Cheers", "Any idea",
		"Any help", "Any suggestion", "Anyone ", "Can anyone", "Can someone", "Can you", "Could you", "Could someone",
		"Does anyone", "Has anyone", "How ", "What ", "Why ", "Is there", "Is this", "Here is", "Here's", "Here are",
		"When I", "And ", "But ", "So ", "However", "Looks like", "Please help", "Expected results", "Actual results",
		"Additional info")
}

// weight says how strongly a word, in lower case, suggests a person: 2 is enough by itself.
func weight(word string) int {
	switch word {
	case "i", "i'm", "i've", "i'd", "i'll", "im", "we're", "we've", "anyone", "anybody", "someone", "somebody",
		"thanks", "thank", "hi", "hello", "hey", "regards", "cheers", "yeah", "guys", "folks", "maybe", "ideas", "idea",
		"appreciated", "appreciate", "wrote", "btw", "fyi", "hmm":
		return 2
	case "my", "me", "we", "our", "it's", "its", "that's", "here", "seems", "seem", "looks", "tried", "think", "guess",
		"see", "saw", "seeing", "getting", "following", "below", "above", "shows", "says", "also", "however", "but",
		"so", "just", "still", "really", "probably", "usually", "sure", "what", "why", "how", "issue", "problem", "bug",
		"logs", "works", "fine", "stuck", "help", "oh", "yes", "ok", "like", "about", "did", "would", "don't", "didn't",
		"isn't", "there", "this", "these", "happens", "fails", "gets", "means", "something", "anything":
		return 1
	}
	return 0
}

// IsProse reports whether a person, and not a program, is likely to have written s.
func IsProse(s string) bool {
	s = trim(s)
	if s == "" || !isLetter(s[0]) && s[0] != '@' && s[0] != '(' {
		return false
	}
	first, _ := Word(s)
	labelled := isLevel(strings.TrimSuffix(first, ":")) ||
		HasSuffix(first, "Error:", "Exception:", "Failure:", "eason:", "essage:")
	if standsAlone(s) || labelled || StartsRecord(s) || HasPrefix(s, "Resource ", "failed to", "Failed to",
		"Unexpected ", "Unable to", "Cannot ", "Could not", "Invalid ") {
		return false
	}
	score, words, plain := 0, 0, 0
	var lower [12]byte
	for word := range strings.FieldsSeq(head(s, 400)) {
		words++
		word = strings.TrimRight(strings.TrimPrefix(word, "("), ".,:;!?)")
		n := 0
		for n < len(word) && (isLetter(word[n]) || word[n] == '\'') {
			n++
		}
		if n < len(word) {
			continue
		}
		if plain++; n <= len(lower) {
			for i := range n {
				lower[i] = word[i] | 0x20
			}
			score += 2 * weight(string(lower[:n]))
		}
	}
	if HasSuffix(s, "?") || HasSuffix(s, ":") && words > 1 {
		score += 2
	}
	if opensProse(s) {
		score += 4
	}
	// Programs use the weak words too, so a long line needs more of them.
	enough := (score >= 6 || score >= 4 && words <= 12) && (words > 1 || HasSuffix(s, ","))
	return plain*2 >= words && (enough || opensProse(s))
}

// Sort takes repaired lines that are not CLI output. It rejoins wrapped paragraphs and bare messages, marks prose and
// source, and removes the indentation of records. It reports whether it changed anything.
func Sort(lines []Line) (sorted []Line, changed bool) {
	sorted = make([]Line, 0, len(lines))
	changed = markSource(lines)
	for from := 0; from < len(lines); {
		block := lines[from:blockEnd(lines, from)]
		from += len(block)
		width, headers := wrapWidth(block)
		if width > widestWrap || width < 50 || headers*2 > len(block) {
			width = 0
		}
		margin := 0
		for i := 0; i < len(block); {
			n := paragraphLength(block[i:], width)
			l := merge(block[i : i+n])
			if i += n; n > 1 {
				l.Text = redact.String(l.Text)
			}
			s := trimLeft(l.Text)
			if StartsRecord(s) || HasPrefix(s, "Traceback (", "panic: ", "goroutine ") || i == n && HasPrefix(s, "+ ") {
				margin = Indent(l.Text)
			}
			cut := min(margin, Indent(l.Text))
			l.Text = l.Text[cut:]
			sorted = appendSorted(sorted, l)
			changed = changed || n > 1 || cut > 0
		}
	}
	for _, l := range sorted {
		changed = changed || l.Kind != Output
	}
	return sorted, changed
}

// appendSorted appends l with its kind. In "I get this: message", the message becomes a line of its own.
func appendSorted(out []Line, l Line) []Line {
	if l.Kind != Output || l.Blank() {
		return append(out, l)
	}
	if n := strings.Index(l.Text, ": ") + 1; n > 0 && IsProse(l.Text[:n]) {
		if rest := trimLeft(l.Text[n:]); strings.Count(rest, " ") >= 2 && !IsProse(rest) {
			said := l.Slice(0, n)
			said.Kind = Prose
			return append(out, said, l.Slice(len(l.Text)-len(rest), len(l.Text)))
		}
	}
	if IsProse(l.Text) {
		l.Kind = Prose
	}
	return append(out, l)
}

// paragraphLength returns how many lines were one before they were wrapped at width.
func paragraphLength(lines []Line, width int) int {
	first := trimLeft(lines[0].Text)
	if n := max(foldedLength(lines), frameLength(lines)); n > 1 {
		return n
	}
	neverWrapped := StartsRecord(first) || HasPrefix(first, "Traceback (", `File "`, "goroutine ", "/", "-----")
	if width == 0 || lines[0].Kind != Output || neverWrapped {
		return 1
	}
	n := 1
	for ; n < len(lines) && lines[n].Kind == Output; n++ {
		line, next := lines[n-1].Text, trimLeft(lines[n].Text)
		word, _ := Word(next)
		if HasPrefix(first, "+ ", "++ ") && !commandGoesOn(lines[:n], next) {
			break
		}
		hadRoom := len(line)+1+len(word) <= width-width/8 || len(line) < 20 && len(word) < 40
		begins := standsAlone(next) && !chains(line, next) || StartsRecord(next) || IsSnip(next)
		listed := hasColumns(next) || Contains(head(next, 30), ":  ") || isPair(next) && isPair(first) ||
			HasPrefix(next, head(first, 8))
		if hadRoom || begins || listed || !Contains(first, " ") || HasSuffix(line, "=<", "{", "}") {
			break
		}
		// Only a sentence that plainly goes on is believed at a great width, or after a step back to the left.
		goesOn := (isLower(next[0]) || isDigit(next[0])) && !HasSuffix(word, ":")
		if (width > 130 || Indent(lines[n].Text) < Indent(line)) && !goesOn ||
			Indent(line) > 0 && HasSuffix(line, `",`) && next[0] == '"' {
			break
		}
		// A sentence's end is a line's end too, unless a person goes on, or an error does.
		if HasSuffix(line, ":") && IsProse(line) || opensProse(next) && !IsProse(first) ||
			HasSuffix(line, ".", "?", "!") && IsProse(first) != IsProse(next) {
			break
		}
	}
	return n
}

// commandGoesOn reports whether next is more of a traced command. Anything else after a command is what it printed.
func commandGoesOn(command []Line, next string) bool {
	quotes := 0
	for _, l := range command[:min(len(command), 20)] {
		quotes += strings.Count(l.Text, "'")
	}
	return quotes%2 == 1 || HasPrefix(next, "-", "'", "http://", "https://")
}

// foldedLength returns how many lines YAML has folded a lone message over.
func foldedLength(lines []Line) int {
	key, value := Word(strings.TrimPrefix(trimLeft(lines[0].Text), "- "))
	n := 1
	if HasSuffix(key, "essage:", "eason:") && len(value) > 2 {
		for n < len(lines) && Indent(lines[n].Text) > strings.Index(lines[0].Text, key) {
			n++
		}
	}
	return n
}
