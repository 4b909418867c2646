package testkit

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"io"
	"slices"
	"strings"
	"time"
)

// Tar returns an archive of names and contents, given in turn. A content of "-> target" makes a symbolic link.
func Tar(members ...string) string {
	var b bytes.Buffer
	w := tar.NewWriter(&b)
	for m := range slices.Chunk(members, 2) {
		if target, ok := strings.CutPrefix(m[1], "-> "); ok {
			_ = w.WriteHeader(&tar.Header{Name: m[0], Typeflag: tar.TypeSymlink, Linkname: target})
			continue
		}
		_ = w.WriteHeader(&tar.Header{Name: m[0], Size: int64(len(m[1])), Mode: 0o644, ModTime: time.Now()})
		_, _ = io.WriteString(w, m[1])
	}
	_ = w.Close()
	return b.String()
}

// Gzip returns text compressed.
func Gzip(text string) string {
	var b bytes.Buffer
	w := gzip.NewWriter(&b)
	_, _ = io.WriteString(w, text)
	_ = w.Close()
	return b.String()
}
