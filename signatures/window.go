package signatures

import "unsafe"

// A window finds out where in a text a rule can match. It keeps the latest part that it was
// asked about, so that a line full of literals costs no more than one with a few.
type window struct {
	text   string
	latest try
	lower  []byte // the latest part, in lower case
}

// around returns a try on the part that reaches at least margin bytes to each side of an offset, and whether that
// part holds all the plain text that the rule requires. Parts are aligned, so that nearby literals share one.
func (w *window) around(r *rule, at, margin int) (try, bool) {
	at -= at % reach
	t := try{rule: r, start: max(0, at-margin), end: min(len(w.text), at+reach+margin)}
	if t.start != w.latest.start || t.end != w.latest.end {
		w.lower = append(w.lower[:0], w.text[t.start:t.end]...)
		for i, c := range w.lower {
			if c-'A' <= 'Z'-'A' {
				w.lower[i] += 'a' - 'A'
			}
		}
	} else if r == w.latest.rule {
		return w.latest, w.latest.skip >= 0
	}
	t.skip = r.required().earliest(unsafe.String(unsafe.SliceData(w.lower), len(w.lower)))
	w.latest = t
	return t, t.skip >= 0
}
