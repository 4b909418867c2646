package reason

import (
	_ "embed"
	"slices"
	"strings"
	"sync"
	"unsafe"

	"github.com/loglens/loglens/internal/data"
	"github.com/loglens/loglens/internal/text/prefilter"
	"github.com/loglens/loglens/internal/text/stringsutil"
)

//go:embed wording.yaml
var wordingFile []byte

var wording = data.Load[struct {
	Class, Wrapper, Label, Warning                        data.Phrases
	Empty, Vague, Unreached, Waiting, Cancelled, Leftover data.Phrases

	WrapperClass  data.Phrases `yaml:"wrapper_class"`
	WrapperVerb   data.Phrases `yaml:"wrapper_verb"`
	QuotedWarning data.Phrases `yaml:"quoted_warning"`
	GivingUp      data.Phrases `yaml:"giving_up"`

	Failing, States, Harmless, Trailers []string

	BodyKeys     []string `yaml:"body_keys"`
	BeforeStatus []string `yaml:"before_status"`
}](wordingFile)

func lowered(line string) string { return stringsutil.LowerASCII(line[:min(len(line), maxLine)]) }

// Failing reports whether a line with no level of its own reads like an error.
func Failing(line string) bool {
	line = line[:min(len(line), maxLine)]
	failing, harmless := findFailure(line)
	if harmless {
		lower := lowered(line)
		for _, phrase := range wording().Harmless {
			lower = strings.ReplaceAll(lower, phrase, "")
		}
		failing, _ = findFailure(lower)
	}
	if failing {
		return true
	}
	class, rest, ok := strings.Cut(line, ": ")
	wrapsResource := strings.HasPrefix(rest, "resources.") || strings.HasPrefix(rest, "resources[")
	return ok && (strings.Contains(class, ".") || wrapsResource) && IsClass(class)
}

var failureWords = sync.OnceValue(func() *prefilter.Set {
	return prefilter.New(slices.Concat(wording().Harmless, wording().Failing, wording().States))
})

// findFailure reports whether line has a phrase of failure, and whether it has a harmless one.
func findFailure(line string) (failing, harmless bool) {
	failureWords().Scan(unsafe.Slice(unsafe.StringData(line), len(line)), func(i, _ int) bool {
		isHarmless := i < len(wording().Harmless)
		failing, harmless = failing || !isHarmless, harmless || isHarmless
		return true
	})
	return failing, harmless
}

// states reports whether a lower-case clause says what is wrong.
func states(clause string) bool { return stringsutil.ContainsAny(clause, wording().States...) }

// Waiting reports whether a line says that something has yet to happen, which tells where work stands but not why.
func Waiting(line string) bool { return wording().Waiting.Match(lowered(line)) }

// Cancelled reports whether a line says that work was given up.
func Cancelled(line string) bool { return wording().Cancelled.Match(strings.TrimRight(line, " .")) }

// Leftover reports whether a line is a command's complaint that its work was done already.
// That matters only if the script stops there.
func Leftover(line string) bool { return wording().Leftover.Match(line) }

// IsTrace reports whether text begins with a command as a shell traces it.
func IsTrace(text string) bool {
	return strings.HasPrefix(strings.TrimLeft(text, "+"), " ") && text[0] == '+'
}

// GoesOn reports whether text begins with a traced command other than those by which a script gives up.
func GoesOn(text string) bool {
	return IsTrace(text) && !wording().GivingUp.Match(strings.TrimLeft(text, "+")[1:])
}

// IsWarning reports whether a line calls itself a warning.
func IsWarning(line string) bool {
	return wording().QuotedWarning.Match(line) || wording().Warning.Match(strings.TrimLeft(line, ` "`))
}

// IsClass reports whether s is the name of an exception class, with or without its module.
func IsClass(s string) bool {
	dot := strings.LastIndexByte(s, '.')
	name := s[dot+1:]
	if len(name) < 5 || strings.HasPrefix(s, "resources") || strings.Contains(s, "Properties") {
		return false
	}
	for i := range len(s) {
		if c := s[i] | 0x20; (c < 'a' || c > 'z') && !isDigit(s[i]) && s[i] != '.' && s[i] != '_' {
			return false
		}
	}
	if name[0] < 'A' || name[0] > 'Z' {
		return dot > 0 && (strings.HasSuffix(name, "error") || strings.HasSuffix(name, "timeout"))
	}
	return dot > 0 && stringsutil.ContainsAny(s[:dot], "exc", "error", "_") || wording().Class.Match(name)
}

// isLabel reports whether a lower-case clause is only a severity.
func isLabel(clause string) bool { return wording().Label.Match(strings.Trim(clause, " []*")) }

// isWrapper reports whether a lower-case clause only introduces the one after it.
func isWrapper(clause string) bool {
	verb, object, _ := strings.Cut(clause, " ")
	return isLabel(clause) || wording().Wrapper.Match(clause) || object != "" && wording().WrapperVerb.Match(verb)
}

// isIdentifier reports whether lower-case text is only a UUID, whole or in pieces.
func isIdentifier(text string) bool {
	return len(text) >= 8 && strings.Trim(text, "0123456789abcdef- .") == ""
}

// isVague reports whether a lower-case reason only says that something failed, ran out of time or was given up.
func isVague(text string) bool {
	text = strings.Trim(text, ` ."'()[]\`)
	w, last := wording(), text
	if i := strings.LastIndex(text, ": "); i >= 0 {
		last = strings.Trim(text[i+2:], ` ."'`)
	}
	if w.Empty.Match(last) {
		return last != "not found" || last == text
	}
	return !w.Unreached.Match(text) && (w.Waiting.Match(text) || w.Vague.Match(text))
}
