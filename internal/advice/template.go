package advice

import (
	"iter"
	"strings"
	"unicode"
)

// Text fills in a title or sentence, as signatures.Text describes.
func Text(template string, value func(name string) string) string {
	parts := strings.Split(resolveOptional(expand(template, "", value), value), "`")
	for i, part := range parts {
		if i%2 == 1 {
			parts[i] = fillCommand(part, value)
		} else {
			parts[i] = fill(part, func(name, _ string) string { return printable(value(name)) })
		}
	}
	return strings.Join(parts, "`")
}

// Command fills in a shell command, as signatures.Command describes.
func Command(template string, value func(name string) string) string {
	if _, command := cutMarks(template); command != template {
		marks, _, _ := strings.Cut(template[1:], ")")
		template = command + "  # " + marks
	}
	return fillCommand(resolveOptional(expand(template, "", value), value), value)
}

func fillCommand(template string, value func(string) string) string {
	return fill(template, func(name, before string) string {
		v := printable(value(name))
		switch {
		case strings.HasPrefix(v, "-"):
			return ""
		case strings.IndexFunc(v, needsQuotes) < 0:
			return v
		case !quotable(before):
			return ""
		}
		return quote(v)
	})
}

func quote(word string) string { return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'" }

func needsQuotes(c rune) bool {
	return !isWordRune(c) && !strings.ContainsRune("-./:@%+=,", c)
}

func isWordRune(c rune) bool {
	return c == '_' || c <= unicode.MaxASCII && (unicode.IsLetter(c) || unicode.IsDigit(c))
}

// quotable reports whether single quotes protect a value that follows this much of a command.
func quotable(before string) bool {
	return endsUnquoted(before) && !strings.Contains(before, "ssh ") && !strings.Contains(before, "sh -c ")
}

// endsUnquoted reports whether the start of a command ends outside any quotes and comment.
func endsUnquoted(before string) bool {
	var quote byte
	for i := 0; i < len(before); i++ {
		switch c := before[i]; {
		case c == '\\' && quote != '\'':
			if i++; i == len(before) {
				return false
			}
		case c == quote:
			quote = 0
		case quote == 0 && (c == '\'' || c == '"'):
			quote = c
		case quote == 0 && c == '#':
			return false
		}
	}
	return quote == 0
}

// printable keeps a value on its line and out of the backticks that mark commands.
func printable(v string) string {
	return strings.TrimSpace(strings.Map(func(c rune) rune {
		switch {
		case c == '`':
			return '\''
		case !unicode.IsPrint(c):
			return ' '
		}
		return c
	}, v))
}

// fill replaces each placeholder. value is also given the template up to it.
func fill(template string, value func(name, before string) string) string {
	var b strings.Builder
	done := 0
	for at, name := range placeholdersAt(template) {
		v := value(name, template[:at])
		if v == "" {
			v = strings.ToUpper(name)
		}
		b.WriteString(template[done:at])
		b.WriteString(v)
		done = at + len(name) + 2
	}
	if done == 0 {
		return template
	}
	b.WriteString(template[done:])
	return b.String()
}

// placeholderAt returns the name of the placeholder that starts with the brace at an offset, if
// one does. The shell's ${x}, curl's %{x}, Go's {{x}} and JSONPath's {end} are none.
func placeholderAt(template string, at int) string {
	if at > 0 && strings.IndexByte("$%{", template[at-1]) >= 0 {
		return ""
	}
	rest := template[at+1:]
	n := len(rest) - len(strings.TrimLeftFunc(rest, isWordRune))
	if n == 0 || n == len(rest) || rest[n] != '}' || rest[0] <= '9' ||
		rest[:n] == "end" && strings.Contains(template[:at], "{range") {
		return ""
	}
	return rest[:n]
}

// placeholdersAt yields the offset and name of each placeholder.
func placeholdersAt(template string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for at := 0; ; at++ {
			n := strings.IndexByte(template[at:], '{')
			if at += n; n < 0 {
				return
			}
			if name := placeholderAt(template, at); name != "" && !yield(at, name) {
				return
			}
		}
	}
}

func placeholders(template string) (names []string) {
	for _, name := range placeholdersAt(template) {
		names = append(names, name)
	}
	return names
}

// resolveOptional keeps or drops each [[part]]. One with no placeholder, such as [[:space:]], is plain text.
func resolveOptional(template string, value func(string) string) string {
	before, rest, _ := strings.Cut(template, "[[")
	part, after, closed := strings.Cut(rest, "]]")
	if !closed {
		return template
	}
	names := placeholders(part)
	if len(names) == 0 {
		part = "[[" + part + "]]"
	}
	for _, name := range names {
		if value(name) == "" {
			part = ""
		}
	}
	return before + part + resolveOptional(after, value)
}
