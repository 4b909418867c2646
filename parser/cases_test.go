package parser

import (
	"compress/gzip"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/loglens/loglens/internal/dev/testkit"
)

// eachRealLog calls check with every log below a directory that is named relative to LOGLENS_CASES.
func eachRealLog(t *testing.T, dir string, check func(name, text string)) {
	t.Helper()
	cases := testkit.CasesDir(t)
	err := filepath.WalkDir(filepath.Join(cases, dir), func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		text, err := os.ReadFile(name)
		if err == nil && strings.HasSuffix(name, ".gz") {
			var r io.Reader
			if r, err = gzip.NewReader(strings.NewReader(string(text))); err == nil {
				text, err = io.ReadAll(r)
			}
		}
		check(name, string(text))
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestRealLinesGetATime(t *testing.T) {
	eachRealLog(t, "../logs/quiet", func(name, text string) {
		lines, timed := 0, 0
		New(nil).Parse([]byte(text), 1, func(r *Record) {
			if lines += r.Lines; !r.Time.IsZero() {
				timed += r.Lines
			}
		})
		if timed*100 < lines*99 {
			t.Errorf("%s: %d of %d lines have a time", name, timed, lines)
		}
	})
}

func TestRecordedLogsCanBeCut(t *testing.T) {
	eachRealLog(t, "recorded", func(name, text string) {
		whole := parseAll(testOrigin(), text)
		if cut, _ := parseInChunks(testOrigin(), text, func() int { return 1500 }); !reflect.DeepEqual(cut, whole) {
			t.Errorf("%s:\n%.2000s", name, firstDifference(cut, whole))
		}
	})
}
