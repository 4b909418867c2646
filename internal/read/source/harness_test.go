package source

import (
	"archive/zip"
	"bytes"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/klauspost/compress/zstd"
	"github.com/ulikunitz/xz"

	"github.com/loglens/loglens/internal/dev/testkit"
)

const line = "2026-03-02 06:00:00.000 7 INFO heat.engine.service [-] hello\n"

var tarred, gzipped = testkit.Tar, testkit.Gzip

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// The packers take names and contents in turn. A content that begins with "-> " is a link's target.

func zipped(method uint16, members ...string) string {
	var b bytes.Buffer
	z := zip.NewWriter(&b)
	for m := range slices.Chunk(members, 2) {
		var w io.Writer
		content, link := strings.CutPrefix(m[1], "-> ")
		if n := uint64(len(content)); link {
			w, _ = z.CreateRaw(&zip.FileHeader{Name: m[0], CRC32: crc32.ChecksumIEEE([]byte(content)), CompressedSize64: n, UncompressedSize64: n})
		} else {
			w, _ = z.CreateHeader(&zip.FileHeader{Name: m[0], Method: method, Modified: time.Now()})
		}
		_, _ = io.WriteString(w, content)
	}
	_ = z.Close()
	return b.String()
}

func unpacked(t testing.TB, members ...string) string {
	dir := t.TempDir()
	for m := range slices.Chunk(members, 2) {
		file := filepath.Join(dir, m[0])
		must(t, os.MkdirAll(filepath.Dir(file), 0o755))
		if target, ok := strings.CutPrefix(m[1], "-> "); ok {
			must(t, os.Symlink(target, file))
		} else {
			must(t, os.WriteFile(file, []byte(m[1]), 0o644))
		}
	}
	return dir
}

func compressed[W io.WriteCloser](text string, open func(io.Writer) (W, error)) string {
	var b bytes.Buffer
	w, _ := open(&b)
	_, _ = io.WriteString(w, text)
	_ = w.Close()
	return b.String()
}

func xzipped(text string) string {
	return compressed(text, xz.WriterConfig{DictCap: 1 << 20}.NewWriter)
}

func zstded(text string) string {
	return compressed(text, func(w io.Writer) (*zstd.Encoder, error) { return zstd.NewWriter(w) })
}

// found is a Log with its text read. An error in reading it becomes its Problem.
type found struct {
	Log
	text string
}

func walkAll(t testing.TB, opts Options, paths ...string) []found {
	t.Helper()
	entries, err := List(t.Context(), paths, opts)
	must(t, err)
	var logs []found
	for _, e := range entries {
		must(t, e.Walk(t.Context(), func(log *Log) error {
			f := found{Log: *log}
			if log.Text != nil {
				text, err := io.ReadAll(log.Text)
				f.text, f.Problem = string(text), err
			}
			logs = append(logs, f)
			return nil
		}))
	}
	return logs
}

func walkStdin(t testing.TB, limits Limits, data string) []found {
	t.Helper()
	return walkAll(t, Options{Stdin: strings.NewReader(data), Limits: limits}, "-")
}

// eachForm calls fn with the logs of the same files as a tree, a .tar.xz and a .zip, sorted by file.
func eachForm(t *testing.T, members []string, fn func(form string, logs []found)) {
	packed := unpacked(t, "x.tar.xz", xzipped(tarred(members...)), "x.zip", zipped(zip.Deflate, members...))
	for _, form := range []string{unpacked(t, members...), packed + "/x.tar.xz", packed + "/x.zip"} {
		logs := walkAll(t, Options{}, form)
		slices.SortFunc(logs, func(a, b found) int { return strings.Compare(a.Origin.File, b.Origin.File) })
		fn(filepath.Base(form), logs)
	}
}
