package parser_test

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/loglens/loglens/internal/dev/testkit"
	"github.com/loglens/loglens/parser"
)

// sameAsParse fails unless both ways of parsing give the same records.
func sameAsParse(t *testing.T, origin *parser.Origin, text string) {
	t.Helper()
	var want, got []string
	into := func(list *[]string) func(*parser.Record) {
		return func(r *parser.Record) {
			*list = append(*list, fmt.Sprintf("%d+%d %s %v %v %q %q %q %v", r.Line, r.Lines, r.Format, r.Time, r.Level, r.Fields, r.Message, r.Text, r.LineMap))
		}
	}
	parser.New(origin).Parse([]byte(text), 1, into(&want))
	parser.New(origin).ParseDocument([]byte(text), into(&got))
	if len(got) != len(want) {
		t.Errorf("%s: got %d records, want %d", origin.File, len(got), len(want))
	}
	for i := range min(len(got), len(want)) {
		if got[i] != want[i] {
			t.Errorf("%s:\n got %.600s\nwant %.600s", origin.File, got[i], want[i])
			return
		}
	}
}

func TestParseDocumentLeavesRecordedLogs(t *testing.T) {
	cases := testkit.CasesDir(t)
	files := 0
	err := filepath.WalkDir(filepath.Join(cases, "recorded"), func(path string, d fs.DirEntry, err error) error {
		if err != nil || d.IsDir() || !strings.HasSuffix(path, ".log") && !strings.HasSuffix(path, ".txt") {
			return err
		}
		text, err := os.ReadFile(path)
		origin := &parser.Origin{File: path}
		if strings.Contains(path, "heat-config-script") {
			origin.Service = "heat-config-script"
		}
		files++
		sameAsParse(t, origin, string(text))
		if parser.IsDocument(text) {
			t.Errorf("%s is taken for CLI output", path)
		}
		return err
	})
	if err != nil || files == 0 {
		t.Fatalf("read %d files: %v", files, err)
	}
}
