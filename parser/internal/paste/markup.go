package paste

import (
	"strings"
	"unicode/utf8"
)

// decodeCharacters classifies each line, restores the characters that editors and browsers replace, and drops colours.
func (d *document) decodeCharacters() {
	for i := range d.lines {
		l := &d.lines[i]
		if l.set(l.Text); !l.has(encoded | wide) {
			continue
		}
		if s := StripColour(toUTF8(l.Text)); s != l.Text {
			l.set(s)
		}
		// Twice, for archives that encode a mail's own entities again.
		for range 2 {
			if strings.Contains(l.Text, "&") && (d.damaged || !Contains(l.Text, "</", "<br")) {
				d.set(i, decodeEntities(l.Text))
			}
		}
		if !l.has(wide) {
			continue
		}
		d.set(i, strings.Map(plain, l.Text))
		// GNU tools quote so themselves, so in a long log these alone are no sign of damage.
		if Contains(l.Text, "‘", "’") {
			l.set(strings.ReplaceAll(strings.ReplaceAll(l.Text, "‘", "'"), "’", "'"))
			d.damaged = d.damaged || len(d.lines) < 30
		}
	}
}

func plain(r rune) rune {
	switch r {
	case '\u00a0', '\u2002', '\u2003', '\u2007', '\u2009', '\u202f':
		return ' '
	case '“', '”', '„', '″':
		return '"'
	case '\u2010', '\u2011':
		return '-'
	case '\u200b', '\u200c', '\u2060', '\ufeff', '\u00ad':
		return -1
	}
	return r
}

// toUTF8 reads bytes that are not UTF-8 as Latin-1, and drops NULs.
func toUTF8(s string) string {
	if s = strings.ReplaceAll(s, "\x00", ""); utf8.ValidString(s) {
		return s
	}
	var b strings.Builder
	for i, r := range s {
		if r == utf8.RuneError && !strings.HasPrefix(s[i:], "\ufffd") {
			r = rune(s[i])
		}
		b.WriteRune(r)
	}
	return b.String()
}

// StripColour removes colour codes, however their escape byte was written or lost.
func StripColour(s string) string {
	var b strings.Builder
	from := 0
	for i := 0; ; {
		n := strings.IndexByte(s[i:], '[')
		if n < 0 {
			break
		}
		start := i + n
		for i = start + 1; i < len(s) && (isDigit(s[i]) || s[i] == ';'); {
			i++
		}
		if i == len(s) || s[i] != 'm' {
			continue
		}
		before := s[from:start]
		for _, escape := range [...]string{"\x1b", "^[", "#033", "ESC", `\u001b`, `\x1b`, `\033`, `\e`, "\ufffd", "␛"} {
			before = strings.TrimSuffix(before, escape)
		}
		if len(before) == start-from && (i == start+1 || HasPrefix(s[i:], "m]")) {
			continue
		}
		b.WriteString(before)
		from = i + 1
	}
	if from == 0 {
		return s
	}
	return b.String() + s[from:]
}

// stripMarkup removes what Markdown, Jira and Slack put in and around a line.
func (d *document) stripMarkup() {
	fenced := false
	for i := range d.lines {
		l := &d.lines[i]
		s := trimRight(l.Text)
		if len(s) < len(l.Text) {
			l.set(s)
		}
		if l.Fenced = fenced; !l.has(markup) {
			continue
		}
		if Contains(s, "<http", "<mailto:") {
			s = stripLinks(s)
		}
		if strings.Contains(s, "](http") {
			s = stripMarkdownLinks(s)
		}
		if strings.Contains(s, "**") {
			s = stripBold(s)
		}
		bare := stripCode(s)
		d.set(i, bare)
		l.Fenced = fenced || bare != s && strings.Count(trim(bare), " ") > 1
		if isFence(trimLeft(s)) || strings.Count(s, "```") == 1 {
			fenced = !fenced
		}
	}
}

// isFence reports whether s only opens or closes a block of code in Markdown, Jira or a forum.
func isFence(s string) bool {
	markdown := HasPrefix(s, "```", "~~~") && len(s) < 20 && !Contains(trimLeft(s[3:]), " ", "```")
	jira := HasPrefix(s, "{code", "{noformat") && strings.IndexByte(s, '}') == len(s)-1
	return markdown && !HasPrefix(s, "~~~~", "~~~^") || jira || s == "[code]" || s == "[/code]"
}

// stripCode removes fences, and the backticks round a whole line.
func stripCode(s string) string {
	t := trimLeft(s)
	if t == "" {
		return s
	}
	if isFence(t) {
		return ""
	}
	switch t {
	case "<details>", "</details>", "<pre>", "</pre>":
		return ""
	}
	inner := strings.Trim(t, "`")
	spansLine := !strings.Contains(inner, "`") && (t[0] == '`' || !strings.Contains(inner, "'"))
	if len(inner) < len(t) && (HasPrefix(t, "```") || HasSuffix(t, "```") || spansLine) {
		return inner
	}
	return s
}

// stripBold removes pairs of "**", and restores the underscores of Python's special names. Longer runs are masks.
func stripBold(s string) string {
	if strings.Contains(s, "***") {
		return s
	}
	var b strings.Builder
	for {
		before, rest, _ := strings.Cut(s, "**")
		inner, after, found := strings.Cut(rest, "**")
		isArgument := HasPrefix(inner, "kw", "param", "arg") || HasSuffix(before, "(", ", ") && isLower(c0(inner))
		if !found || inner == "" || isArgument {
			return b.String() + s
		}
		switch inner {
		case "main", "init", "call", "exit", "enter", "getattr", "getitem":
			inner = "__" + inner + "__"
		}
		b.WriteString(before + inner)
		s = after
	}
}

// stripLinks turns Slack's <url|text> into text and <url> into url, and drops the <url> that mailers put after a link.
func stripLinks(s string) string {
	var b strings.Builder
	for {
		before, rest, found := strings.Cut(s, "<")
		b.WriteString(before)
		if !found {
			return b.String()
		}
		end := strings.IndexAny(rest, "<> ")
		if !HasPrefix(rest, "http://", "https://", "mailto:") || end < 0 || rest[end] != '>' {
			b.WriteByte('<')
			s = rest
			continue
		}
		url, text, labelled := strings.Cut(rest[:end], "|")
		bare := strings.Trim(url[strings.IndexByte(url, ':')+1:], "/")
		if labelled {
			b.WriteString(text)
		} else if !strings.HasSuffix(strings.TrimRight(before, " /"), bare) {
			b.WriteString(url)
		}
		s = rest[end+1:]
	}
}

// stripMarkdownLinks turns [text](url) into text.
func stripMarkdownLinks(s string) string {
	var b strings.Builder
	for {
		before, rest, found := strings.Cut(s, "](http")
		open, end := strings.LastIndexByte(before, '['), strings.IndexByte(rest, ')')
		if !found || open < 0 || end < 0 {
			return b.String() + s
		}
		b.WriteString(before[:open] + before[open+1:])
		s = rest[end+1:]
	}
}
