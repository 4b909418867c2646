package source

import (
	"bytes"
	"compress/bzip2"
	"io"
	"math"
	"slices"

	"github.com/klauspost/compress/zstd"
	"github.com/mikelolasagasti/xz"

	"github.com/loglens/loglens/parser"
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
	kindForeign  // an archive of a kind that is not read
	kindJournal  // systemd's own binary form
	kindDocument // a word processor's or a spreadsheet's
)

var magics = map[kind][]string{
	kindGzip: {"\x1f\x8b"},
	kindXZ:   {"\xfd7zXZ\x00"},
	kindZstd: {"\x28\xb5\x2f\xfd", "\x50\x2a\x4d\x18"}, // the second is the skippable frame that pzstd begins with
	kindZip:  {"PK\x03\x04", "PK\x05\x06"},
	kindEncrypted: {
		"-----BEGIN PGP MESSAGE-----", "age-encryption.org/", "-----BEGIN AGE ENCRYPTED FILE-----", "Salted__",
	},
	kindForeign:  {"7z\xbc\xaf\x27\x1c", "Rar!\x1a\x07", "\x04\x22\x4d\x18"}, // the last is lz4
	kindJournal:  {"LPKSHHRH"},
	kindDocument: {`{\rtf1`},
}

// documentParts are the names that the zip of an Office or OpenDocument file begins with, at offset 30.
var documentParts = []string{"[Content_Types].xml", "_rels/", "docProps/", "word/", "xl/", "mimetypeapplication/"}

func sniff(head []byte) kind {
	if len(head) > 30 && hasPrefix(head, "PK\x03\x04") && hasPrefix(head[30:], documentParts...) {
		return kindDocument
	}
	for k, prefixes := range magics {
		if hasPrefix(head, prefixes...) {
			return k
		}
	}
	switch {
	case len(head) >= 10 && hasPrefix(head, "BZh") && hasPrefix(head[4:], "1AY&SY", "\x17rE8P\x90"):
		return kindBzip2
	case len(head) >= 265 && hasPrefix(head[257:], "ustar\x00", "ustar  \x00"):
		return kindTar
	case isPGP(head):
		return kindEncrypted
	}
	return kindOther
}

// hasPrefix reports whether text begins with any of the prefixes.
func hasPrefix[T string | []byte](text T, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(p string) bool { return string(text[:min(len(text), len(p))]) == p })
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

// isEncoded reports whether parser.Decode changes a text. One that it leaves alone can be read straight from its file.
func isEncoded(head []byte) bool {
	sample := head[:min(len(head), 64)]
	decoded, _ := io.ReadAll(parser.Decode(bytes.NewReader(sample))) // the sample cannot fail to be read
	return !bytes.Equal(decoded, sample)
}

// spoiled says what has happened to an archive on its way, given the head that is now text, or returns "".
func spoiled(name string, head []byte) string {
	head = head[:min(len(head), 4<<10)]
	_, isArchive := archiveStem(name)
	switch {
	case hasPrefix(head, "PK\x03\x04") || hasPrefix(head, "\x1f") && bytes.IndexByte(head[:min(len(head), 6)], 8) > 0:
		return "an archive that was saved as text, as PowerShell's > does; copy it again with scp"
	case bytes.Contains(head, []byte("\n\x1f\x8b\x08")):
		return "text, such as a login script prints, comes before its gzip data; remove those lines"
	case isArchive && hasPrefix(bytes.ToLower(bytes.TrimSpace(head)), "<!doctype html", "<html"):
		return "a web page, not an archive; download it again"
	}
	return ""
}

// isBinary reports whether over a twentieth of the first bytes are control characters that no terminal log has.
// A run of NULs counts once, because copytruncate and crashes leave them in logs.
func isBinary(head []byte) bool {
	if hasPrefix(head, "\x7fELF", "%PDF-", "\x89PNG") {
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
		return newGzipReader(r)
	case kindXZ:
		z, err := xz.NewReader(r, uint32(min(limits.MaxDecoderMemory, math.MaxUint32)))
		return io.NopCloser(z), err
	case kindZstd:
		window := uint64(min(max(limits.MaxDecoderMemory, zstd.MinWindowSize), 1<<40))
		z, err := zstd.NewReader(r, zstd.WithDecoderConcurrency(1),
			zstd.WithDecoderMaxWindow(window), zstd.WithDecoderMaxMemory(window))
		if err != nil {
			return nil, err
		}
		return z.IOReadCloser(), nil
	default:
		return io.NopCloser(bzip2.NewReader(r)), nil
	}
}
