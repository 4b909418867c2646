package parser

import (
	"reflect"
	"slices"
	"strings"
	"testing"
)

const (
	keyBegin = "-----BEGIN RSA PRIVATE KEY-----"
	infoAt   = osloAt + "INFO a.b [-] "
)

// The key has no END line, which would mask the lines before it.
func TestNoCutInsideAKey(t *testing.T) {
	markers := []string{keyBegin, strings.Replace(keyBegin, "BEGIN", "BE\x00GIN", 1)}
	for _, part := range []string{"BEGIN", "PRIV", "KEY"} { // as grep colours it
		markers = append(markers, strings.Replace(keyBegin, part, "\x1b[01;31m\x1b[K"+part+"\x1b[m\x1b[K", 1))
	}
	for _, w := range wrappings() {
		for n, marker := range markers {
			for _, header := range []string{infoAt, osloAt + "DEBUG a.b [-] "} {
				text := wrapAll(w, []string{header + marker, infoAt + keyLine, infoAt + keyLine, infoAt + keyLine})
				checkContract(t, testOrigin(), text)
				isNUL := n == 1 // which JSON keeps, as an escape
				if !isNUL && slices.ContainsFunc(parseAll(testOrigin(), text), func(r Record) bool { return contains(r.Message, keyLine) }) {
					t.Fatalf("%s: the key shows in %q", w.name, text)
				}
			}
		}
	}
}

func TestOpenSecretFindsTheStartOfALongKey(t *testing.T) {
	for _, w := range wrappings() {
		before := wrapAll(w, slices.Repeat([]string{infoAt + "other\ntext"}, 10))
		key := wrapAll(w, append([]string{infoAt + keyBegin}, slices.Repeat([]string{infoAt + keyLine}, 50)...))
		if at := OpenSecret([]byte(before + key)); at != len(before) {
			t.Errorf("%s: the key begins at %d, not %d", w.name, len(before), at)
		}
		closed := before + key + wrapAll(w, []string{infoAt + "-----END RSA PRIVATE KEY-----"})
		if at := OpenSecret([]byte(closed)); at != -1 {
			t.Errorf("%s: a finished key is open from %d", w.name, at)
		}
		cut, _ := parseInChunks(testOrigin(), closed, func() int { return len(closed) / 5 })
		if whole := parseAll(testOrigin(), closed); !reflect.DeepEqual(cut, whole) {
			t.Errorf("%s:\n%s", w.name, firstDifference(cut, whole))
		}
	}
}

func TestOpenSecretInAHalfWrittenBinaryField(t *testing.T) {
	for padding := range 256 { // so that the field's length begins with every byte
		entry := journalExport(strings.Repeat("x", padding) + " " + keyBegin + "\n" + keyLine + "\n" + keyLine)
		written := entry[:strings.LastIndex(entry, keyLine)]
		if at := OpenSecret([]byte(written)); at < 0 || at > strings.Index(written, keyBegin) {
			t.Errorf("OpenSecret(%q) = %d", written, at)
		}
	}
}
