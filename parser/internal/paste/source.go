package paste

import (
	"strings"

	"github.com/loglens/loglens/internal/text/redact"
)

// markSource marks the Heat templates and configuration files among lines, and reports whether there were any.
// Their comments, descriptions and scripts speak of errors that have not happened.
func markSource(lines []Line) (found bool) {
	for i := 0; i < len(lines); i++ {
		var belongs func(string) bool
		switch s := trim(lines[i].Text); {
		case lines[i].Kind != Output:
			continue
		case HasPrefix(s, "heat_template_version:", "parameter_defaults:", "resource_registry:"):
			margin := Indent(lines[i].Text)
			belongs = func(text string) bool { return inTemplate(text, margin) }
		case isSection(s) && i+1 < len(lines) && inSettings(lines[i+1].Text):
			belongs = inSettings
		default:
			continue
		}
		lines[i].Kind, found = Source, true
		for ; i+1 < len(lines) && lines[i+1].Kind == Output && (lines[i+1].Blank() || belongs(lines[i+1].Text)); i++ {
			lines[i+1].Kind = Source
		}
	}
	return found
}

func inTemplate(text string, margin int) bool {
	s := trimLeft(text)
	if Indent(text) > margin {
		return !StartsRecord(s) && !HasPrefix(s, "ERROR", "| ", "+--")
	}
	return HasPrefix(s, "description:", "parameters:", "parameter_groups:", "parameter_defaults:", "resource_registry:",
		"resources:", "outputs:", "conditions:", "#")
}

func inSettings(text string) bool {
	s := trim(text)
	key, _, isOption := strings.Cut(s, "=")
	isOption = isOption && isName(trim(key)) && !HasPrefix(key, "time", "level", "err", "msg")
	return HasPrefix(s, "#") || isSection(s) || isOption
}

func isSection(s string) bool {
	bracketed := len(s) > 2 && s[0] == '[' && s[len(s)-1] == ']'
	return s == "[DEFAULT]" || bracketed && s != redact.Mask && isName(s[1:len(s)-1])
}

// isName reports whether s could name an option or a section.
func isName(s string) bool {
	return s != "" && isLower(s[0]) && strings.Trim(s, "abcdefghijklmnopqrstuvwxyz0123456789_") == ""
}
