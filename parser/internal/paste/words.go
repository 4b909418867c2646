package paste

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// The tests here know language by its form, so they hold for any language.

// isPlainWord reports whether word is only letters, but for the punctuation of a sentence.
func isPlainWord(word string) bool {
	if !isAlnum(c0(word)) {
		word = strings.TrimLeft(word, "(¿¡«*_@")
	}
	if word != "" && !isAlnum(word[len(word)-1]) {
		word = strings.TrimRight(word, ".,:;!?)»*_…")
	}
	for i, r := range word {
		joins := i > 0 && (r == '\'' || r == '-' && strings.Count(word, "-") == 1)
		if !unicode.IsLetter(r) && !joins && (r < utf8.RuneSelf || unicode.IsSymbol(r)) {
			return false
		}
	}
	return word != ""
}

// countWords counts the words at the start of s, and how many of them are plain.
func countWords(s string) (words, plain int) {
	for word := range strings.FieldsSeq(head(s, 400)) {
		if words++; isPlainWord(word) {
			plain++
		}
	}
	return words, plain
}

// plainRun returns how many plain words s begins with.
func plainRun(s string) (n int) {
	for word := range strings.FieldsSeq(head(s, 200)) {
		if !isPlainWord(word) {
			break
		}
		n++
	}
	return n
}

// isWordy reports whether s reads as language rather than as data.
func isWordy(s string) bool {
	words, plain := countWords(s)
	return plain >= 4 || plain > 0 && plain*2 >= words || isUnspaced(s)
}

// isUnspaced reports whether s is in a script that puts no spaces between words.
func isUnspaced(s string) bool {
	return strings.ContainsFunc(head(s, 100), func(r rune) bool {
		return r >= 0x0e00 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai)
	})
}

// asks reports whether s is a question or speaks of its writer, as programs do not.
func asks(s string) bool {
	return HasSuffix(s, "?", "？", "؟") || HasPrefix(s, "I ", "I'") ||
		Contains(s, "I") && Contains(head(s, 200), " I ", " I'")
}

// startsSentence reports whether s begins with a capital, or with a letter of a script that has none.
func startsSentence(s string) bool {
	r, _ := utf8.DecodeRuneInString(s)
	return unicode.IsLetter(r) && !unicode.IsLower(r) || r == '¿' || r == '¡' || r == '@'
}

// opensProse reports whether s begins as a sentence does, and as the rest of a wrapped message seldom would.
func opensProse(s string) bool {
	if !startsSentence(s) {
		return false
	}
	run := plainRun(s)
	whole := HasSuffix(s, "?", "!", ",") || run > 2 && HasSuffix(s, ":", ".")
	if whole {
		words, _ := countWords(s)
		whole = run == words
	}
	long := run >= 7 && !strings.ContainsAny(s, `"={\`)
	return (whole || long || HasPrefix(s, "I ", "I'") || isUnspaced(s)) && !showsProgram(s)
}

// opensQuestion reports whether s, the end of a flattened line, is surely a person's.
func opensQuestion(s string) bool {
	question := len(s) < 200 && HasSuffix(s, "?") && plainRun(s) == len(strings.Fields(s))
	return question && startsSentence(s) || HasPrefix(s, "I ", "I'")
}

// IsProse reports whether s is by itself plainly a person's sentence.
func IsProse(s string) bool {
	s = trim(s)
	ended := HasSuffix(s, ".", "!", ":", "。", "：") && !HasSuffix(s, "...") && strings.Count(s, " ") > 1
	return opensProse(s) || (asks(s) || ended && startsSentence(s)) && isWordy(s) && !showsProgram(s)
}
