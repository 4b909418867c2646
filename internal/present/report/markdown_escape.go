package report

import "strings"

// markdownText makes untrusted text inert within a line of Markdown, a table cell included.
// A word that a renderer would turn into a link, a mention or an emoji becomes a code span.
func markdownText(s string) string {
	var b strings.Builder
	for n, word := range strings.Fields(Safe(s)) {
		if n > 0 {
			b.WriteByte(' ')
		}
		lower := strings.ToLower(word)
		if strings.Contains(word, "://") || strings.Contains(lower, "www.") || strings.ContainsAny(word, "@#") {
			// A bar ends a table cell even inside a code span, so it stays outside.
			for k, part := range strings.Split(word, "|") {
				if k > 0 {
					b.WriteString(`\|`)
				}
				b.WriteString(markdownCode(part))
			}
			continue
		}
		for i := range len(word) {
			opensBlock := n == 0 && (i == 0 && strings.IndexByte("-+=", word[i]) >= 0 ||
				i > 0 && strings.IndexByte(".)", word[i]) >= 0 && strings.Trim(word[:i], "0123456789") == "")
			if opensBlock || strings.IndexByte("\\`*_[]<>&|~$", word[i]) >= 0 {
				b.WriteByte('\\')
			}
			b.WriteByte(word[i])
		}
	}
	return b.String()
}

// markdownSentence is markdownText for advice, whose spans in backticks are commands.
func markdownSentence(s string) string {
	parts := strings.Split(s, "`")
	if len(parts)%2 == 0 {
		return markdownText(s)
	}
	var b strings.Builder
	for n, part := range parts {
		if n%2 == 1 {
			if strings.HasSuffix(b.String(), "`") {
				b.WriteByte(' ')
			}
			b.WriteString(markdownCode(part))
			continue
		}
		text := markdownText(part)
		if n > 0 && (strings.HasPrefix(part, " ") || strings.HasPrefix(text, "`")) {
			b.WriteByte(' ')
		}
		b.WriteString(text)
		if n < len(parts)-1 && text != "" && strings.HasSuffix(part, " ") {
			b.WriteByte(' ')
		}
	}
	return b.String()
}

// markdownCode puts text in a code span that nothing in it can close.
func markdownCode(s string) string {
	if s = Safe(s); s == "" {
		return ""
	}
	if !strings.Contains(s, "`") {
		return "`" + s + "`"
	}
	ticks := longerFence(s, 1)
	return ticks + " " + s + " " + ticks
}

// markdownBlock puts lines in a fenced block that nothing in them can close.
func markdownBlock(language string, lines []string) string {
	var body strings.Builder
	for _, line := range lines {
		body.WriteString(Safe(line) + "\n")
	}
	fence := longerFence(body.String(), 3)
	return fence + language + "\n" + body.String() + fence
}

// longerFence returns a run of backticks longer than any in s.
func longerFence(s string, least int) string {
	run := 0
	for i := range len(s) {
		if run++; s[i] != '`' {
			run = 0
		}
		least = max(least, run+1)
	}
	return strings.Repeat("`", least)
}
