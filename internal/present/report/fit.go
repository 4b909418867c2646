package report

import (
	"strings"

	"github.com/rivo/uniseg"
)

const ellipsis = "…"

// width is the number of terminal columns that s takes.
func width(s string) int {
	if plain(s) {
		return len(s)
	}
	return uniseg.StringWidth(s)
}

// splitAt splits s after at most n columns, but takes one character at least.
func splitAt(s string, n int) (head, tail string) {
	used, state := 0, -1
	for tail = s; tail != ""; {
		_, rest, w, next := uniseg.FirstGraphemeClusterInString(tail, state)
		if used += w; used > n && len(tail) < len(s) {
			break
		}
		tail, state = rest, next
	}
	return s[:len(s)-len(tail)], tail
}

// cut shortens s to n columns. An n of zero is no limit.
func cut(s string, n int) string {
	if n <= 0 || width(s) <= n {
		return s
	}
	head, _ := splitAt(s, n-1)
	return head + ellipsis
}

// cutPath shortens a path to n columns from the left, by whole directories while it can.
func cutPath(path string, n int) string {
	if n <= 0 || width(path) <= n {
		return path
	}
	for width(path)+1 > n {
		i := strings.IndexAny(path[1:], "/!")
		if i < 0 {
			if path = strings.TrimLeft(path, "/!"); width(path) <= n {
				return path
			}
			head, _ := splitAt(path, (n-1)/2)
			_, tail := splitAt(path, width(path)-(n-2)/2)
			return head + ellipsis + tail
		}
		path = path[i+1:]
	}
	return ellipsis + path
}

func pad(s string, n int) string {
	return s + strings.Repeat(" ", max(n-width(s), 0))
}

// wrap breaks s at spaces into lines of n columns. An n of zero is no limit.
// With commands set, a span in backticks is never broken, so that it can be copied.
func wrap(s string, n int, commands bool) []string {
	if n <= 0 || width(s) <= n {
		return []string{s}
	}
	var lines []string
	line := ""
	for _, word := range words(s, commands) {
		if line != "" && width(line)+1+width(word) <= n {
			line += " " + word
			continue
		}
		if line != "" {
			lines = append(lines, line)
		}
		for width(word) > n && (!commands || !strings.Contains(word, "`")) {
			var head string
			head, word = splitAt(word, n)
			lines = append(lines, head)
		}
		line = word
	}
	if line != "" || lines == nil {
		lines = append(lines, line)
	}
	return lines
}

func words(s string, commands bool) []string {
	commands = commands && strings.Count(s, "`")%2 == 0
	var list []string
	start, quoted := 0, false
	for i := 0; i <= len(s); i++ {
		switch {
		case i == len(s) || s[i] == ' ' && !quoted:
			if i > start {
				list = append(list, s[start:i])
			}
			start = i + 1
		case s[i] == '`' && commands:
			quoted = !quoted
		}
	}
	return list
}
