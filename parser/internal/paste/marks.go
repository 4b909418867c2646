package paste

import "strings"

// marks says which steps of the repair could have work in a line. A step passes over the lines that lack its mark.
type marks uint8

const (
	opening marks = 1 << iota // a header, a table or a prompt, at which a flattened line is cut
	prompt                    // the sign that ends a prompt
	encoded                   // an entity, a colour code or NUL
	markup                    // a link, bold text or a fence
	escaped                   // lines within a string, or a list of them
	barred                    // a table's bar
	wide                      // a byte that is not ASCII
)

// signs has the patterns of each mark but the last. In a pattern '9' is a digit, "<abc>" one of those bytes, and any
// other byte itself. They may have 63 places in all.
var signs = [...][]string{
	{
		"9999-99-", "[<9 \t>", `me="`, "<IWEF>999", "<JFMASOND><aepuco><nbrylgptvc><\t >", "<WN><ao>r<nm>", "NAME",
		"+--", "s: T", "<$#@\xe2>", "sh-",
	},
	{"<$#%\xe2>", ">"},
	{"<&\x00>", "[<9;m>"},
	{"<<`>", "](", "**", "~~", "{<cn>", "e]"},
	{`\`, `["`},
	{"|"},
}

// sieve finds all the signs in one pass, by the shift-and method: each place in a pattern has a bit.
var sieve = func() (v struct {
	fits   [256]uint64
	ends   [len(signs) + 1]uint64
	starts uint64
}) {
	for c := 0x80; c < len(v.fits); c++ {
		v.fits[c], v.ends[len(signs)], v.starts = 1, 1, 1
	}
	bit := uint64(1)
	for mark, patterns := range signs {
		for _, p := range patterns {
			for v.starts |= bit << 1; p != ""; {
				class, rest := p[:1], p[1:]
				if bit <<= 1; class == "<" {
					class, rest, _ = strings.Cut(rest, ">")
				}
				for _, c := range []byte(strings.Replace(class, "9", "0123456789", 1)) {
					v.fits[c] |= bit
				}
				p = rest
			}
			v.ends[mark] |= bit
		}
	}
	return v
}()

func marksOf(s string) (found marks) {
	var state, seen uint64
	for i := range len(s) {
		state = (state<<1 | sieve.starts) & sieve.fits[s[i]]
		seen |= state
	}
	for mark, ends := range &sieve.ends {
		if seen&ends != 0 {
			found |= 1 << mark
		}
	}
	return found
}

// set gives l a text, and classifies that.
func (l *Line) set(text string) {
	s := trimLeft(text)
	l.Text, l.lead, l.marks, l.family = text, c0(s), marksOf(s), familyOf(s)
}

func (l *Line) has(m marks) bool { return l.marks&m != 0 }
