package redact

import "bytes"

// An UnfinishedKey follows a private key through a log that is read in parts, as its writer adds them.
// It is the number of bytes in which the rest of the key may still come, and zero outside a key.
type UnfinishedKey int

// Hide overwrites with asterisks what may be the rest of the key in the log's next part.
// The part keeps its length, so this is safe in any format or wrapper.
func (k *UnfinishedKey) Hide(part []byte) {
	rest, _, ended := bytes.Cut(part[:min(len(part), int(*k))], []byte("-----END"))
	if *k -= UnfinishedKey(len(rest)); ended {
		*k = 0
	}
	for i := 0; i < len(rest); i++ {
		if rest[i] == '\\' { // an escape is no part of the key
			i++
			if startsWith(rest[min(i, len(rest)):], "u") {
				i += 4
			}
			continue
		}
		word := rest[i : i+base64Byte.span(rest[i:])]
		value := word[bytes.LastIndexByte(bytes.TrimRight(word, "="), '=')+1:] // as in MESSAGE=...
		if isKeyLine(value) {
			copy(value, bytes.Repeat([]byte{'*'}, len(value)))
		}
		i += max(0, len(word)-1)
	}
}

// isKeyLine is more lenient than isRandom with a whole line, which by chance may have few capitals.
func isKeyLine(word []byte) bool {
	return len(word) >= 12 && isRandom(word) || len(word) >= 60 && 8*upper.count(word) >= len(word)
}

// Note looks for a key that begins near the end of a part, and does not end in it.
func (k *UnfinishedKey) Note(part []byte) {
	if _, body := (&finder{text: part}).lastBegin(); body >= 0 && !bytes.Contains(part[body:], []byte("-----END")) {
		*k = MaxBlock
	}
}
