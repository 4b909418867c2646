package signatures

import (
	"bytes"
	"encoding/binary"
	"strings"
	"unicode"

	"github.com/loglens/loglens/internal/text/stringsutil"
)

// ellipsis stands in normal text for words that were left out. It fills a pattern's place for a name.
const ellipsis = "…"

// A repair is what copying and saving do to text, and what stood there before. A space stands for any white space.
type repair struct{ damage, normal string }

var repairs = []repair{
	{"[...]", ellipsis}, {"(...)", ellipsis}, {"[…]", ellipsis}, {"...", ellipsis},
	{"‘", "'"}, {"’", "'"}, {"“", `"`}, {"”", `"`}, {"„", `"`}, {"‑", "-"},
	{"\u200b", ""}, {"\u00ad", ""}, {"\ufeff", ""}, // a word processor's invisible breaks
	{`\ `, " "}, {"│", " "}, // the folds of a quoted YAML string, and the sides of a terminal's frame
}

// damaged reports whether normalise might change text, apart from its indentation. It is asked about every line of a
// log, so it reads eight bytes at a time.
func damaged(text []byte) bool {
	var found uint64
	for text = bytes.TrimLeft(text, " \t"); len(text) > 8; text = text[8:] {
		found |= damageIn(binary.LittleEndian.Uint64(text), binary.LittleEndian.Uint64(text[1:]))
	}
	var last [9]byte
	copy(last[:], text)
	return found|damageIn(binary.LittleEndian.Uint64(last[:]), binary.LittleEndian.Uint64(last[1:])) != 0
}

// damageIn is not 0 if eight bytes, with those that follow each, hold two spaces, two dots, a backslash and a space,
// a tab, or anything beyond ASCII.
func damageIn(this, next uint64) uint64 {
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	space := next ^ ' '*ones
	a, b, c, d := this^' '*ones|space, (this^'.'*ones)|(next^'.'*ones), this^'\\'*ones|space, this^'\t'*ones
	return ((a-ones)&^a | (b-ones)&^b | (c-ones)&^c | (d-ones)&^d | this) & highs
}

// seeksDamage reports whether a pattern spells out something that normalise takes away.
func seeksDamage(pattern string) bool {
	return damaged([]byte(pattern)) ||
		stringsutil.ContainsAny(pattern, "^ ", `\s{`, `\s\s`, ` {`, `\t`, `\.\.`, `\.{`, `\u`)
}

// A normal is a text with its damage undone.
type normal struct {
	text string
	// shifts has an entry for each place from which the text lies at another distance from the original.
	shifts []shift
}

type shift struct {
	at, original int
	dropped      bool // the damage before it left nothing
}

// normalise makes each run of white space one space, straightens quotes, and drops an ellipsis that stands for no word.
func normalise(text string) normal {
	var n normal
	out, copied := make([]byte, 0, len(text)), 0
	for at := 0; at < len(text); at++ {
		if c := text[at]; !mayBeginDamage[c] || c == ' ' && isLoneSpace(text, at) {
			continue
		}
		length, replacement := repairAt(text[at:])
		if length == 0 {
			continue
		}
		out = append(out, text[copied:at]...)
		afterSpace := len(out) > 0 && out[len(out)-1] == ' '
		betweenWords := afterSpace && strings.TrimSpace(text[at+length:]) != ""
		if replacement == " " && afterSpace || replacement == ellipsis && !betweenWords {
			replacement = ""
		}
		out, copied = append(out, replacement...), at+length
		n.shifts, at = append(n.shifts, shift{len(out), copied, replacement == ""}), copied-1
	}
	n.text = string(append(out, text[copied:]...))
	return n
}

var mayBeginDamage = func() (table [256]bool) {
	for c := range table {
		table[c] = c >= 0xc2 || strings.IndexByte(" \t.[(\\", byte(c)) >= 0
	}
	return table
}()

// isLoneSpace reports whether a space stands between two words, as nearly all do.
func isLoneSpace(text string, at int) bool {
	return at > 0 && at+1 < len(text) && isWordByte(text[at-1]) && text[at+1] > ' '
}

// repairAt returns the length of the damage that text starts with, or 0, and what takes its place.
func repairAt(text string) (length int, replacement string) {
	blank := func(c rune) bool { return c != '\n' && unicode.IsSpace(c) }
	if rest := strings.TrimLeftFunc(text, blank); len(rest) < len(text) {
		return len(text) - len(rest), " "
	}
	if strings.HasPrefix(text, ellipsis) {
		return len(ellipsis), ellipsis
	}
	for _, r := range repairs {
		if text[0] == r.damage[0] && strings.HasPrefix(text, r.damage) {
			return len(r.damage), r.normal
		}
	}
	return 0, ""
}

// original returns the part of the original text that a part of the normal text comes from.
func (n normal) original(start, end int) (from, to int) {
	from, to = start, end
	for _, s := range n.shifts {
		if s.at <= start {
			from = s.original + start - s.at
		}
		if s.at < end || s.at == end && !s.dropped {
			to = s.original + end - s.at
		}
	}
	return from, max(from, to)
}
