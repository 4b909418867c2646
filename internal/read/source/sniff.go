package source

import (
	"bytes"
	"compress/bzip2"
	"io"
	"math"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"github.com/mikelolasagasti/xz"
)

// kind is what a file's first bytes say it is.
type kind int

const (
	kindOther kind = iota
	kindGzip
	kindXZ
	kindZstd
	kindBzip2
	kindTar
	kindZip
	kindEncrypted
	kindForeign // an archive of a kind that is not read
	kindJournal // systemd's own binary form
)

var magics = []struct {
	prefix string
	kind   kind
}{
	{"\x1f\x8b", kindGzip},
	{"\xfd7zXZ\x00", kindXZ},
	{"\x28\xb5\x2f\xfd", kindZstd},
	{"\x50\x2a\x4d\x18", kindZstd}, // the skippable frame that pzstd begins with
	{"PK\x03\x04", kindZip},
	{"PK\x05\x06", kindZip},
	{"-----BEGIN PGP MESSAGE-----", kindEncrypted},
	{"age-encryption.org/", kindEncrypted},
	{"-----BEGIN AGE ENCRYPTED FILE-----", kindEncrypted},
	{"Salted__", kindEncrypted},
	{"7z\xbc\xaf\x27\x1c", kindForeign},
	{"Rar!\x1a\x07", kindForeign},
	{"\x04\x22\x4d\x18", kindForeign}, // lz4
	{"LPKSHHRH", kindJournal},
}

func sniff(head []byte) kind {
	for _, m := range magics {
		if hasPrefix(head, m.prefix) {
			return m.kind
		}
	}
	switch {
	case len(head) >= 10 && hasPrefix(head, "BZh") && (hasPrefix(head[4:], "1AY&SY") || hasPrefix(head[4:], "\x17rE8P\x90")):
		return kindBzip2
	case len(head) >= 265 && (hasPrefix(head[257:], "ustar\x00") || hasPrefix(head[257:], "ustar  \x00")):
		return kindTar
	case isPGP(head):
		return kindEncrypted
	}
	return kindOther
}

func hasPrefix(b []byte, prefix string) bool {
	return len(b) >= len(prefix) && string(b[:len(prefix)]) == prefix
}

// isPGP recognises the session-key packet, and its version, that an OpenPGP message begins with.
func isPGP(b []byte) bool {
	if len(b) < 4 {
		return false
	}
	switch b[0] {
	case 0x8c, 0xc3: // to a passphrase
		return b[2] >= 4 && b[2] <= 6
	case 0x84: // to a public key
		return b[2] == 3
	case 0x85:
		return b[3] == 3
	case 0xc1:
		return b[2] == 3 || b[3] == 3
	}
	return false
}

// needsDecoding reports whether text begins with a byte-order mark or looks like UTF-16.
func needsDecoding(b []byte) bool {
	return hasPrefix(b, "\xef\xbb\xbf") || hasPrefix(b, "\xff\xfe") || hasPrefix(b, "\xfe\xff") ||
		len(b) >= 4 && (b[0] == 0) != (b[1] == 0) && (b[0] == 0) == (b[2] == 0) && (b[1] == 0) == (b[3] == 0)
}

// isBinary reports whether over a twentieth of the first bytes are control characters that no terminal log has.
// A run of NULs counts once, because copytruncate and crashes leave them in logs.
func isBinary(head []byte) bool {
	if hasPrefix(head, "\x7fELF") || hasPrefix(head, "%PDF-") || hasPrefix(head, "\x89PNG") {
		return true
	}
	head = bytes.TrimLeft(head, "\x00")
	odd, seen := 0, 0
	for i := 0; i < len(head) && seen < 1024; i++ {
		c := head[i]
		if c == 0 && head[i-1] == 0 {
			continue
		}
		seen++
		if c < '\a' || c > '\r' && c < ' ' && c != 0x1b {
			odd++
		}
	}
	return odd > 1 && odd*20 > seen
}

// decompress opens one layer of compression. The caller closes the result.
func decompress(k kind, r io.Reader, limits Limits) (io.ReadCloser, error) {
	switch k {
	case kindGzip:
		return gzip.NewReader(r)
	case kindXZ:
		z, err := xz.NewReader(r, uint32(min(limits.MaxDecoderMemory, math.MaxUint32)))
		return io.NopCloser(z), err
	case kindZstd:
		window := uint64(min(max(limits.MaxDecoderMemory, zstd.MinWindowSize), 1<<40))
		z, err := zstd.NewReader(r, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(window), zstd.WithDecoderMaxMemory(window))
		if err != nil {
			return nil, err
		}
		return z.IOReadCloser(), nil
	default:
		return io.NopCloser(bzip2.NewReader(r)), nil
	}
}
