package redact

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/loglens/loglens/internal/dev/testkit"
)

// Each case under LOGLENS_CASES lists the secrets of its input, and the decisive text that must stay.
func TestCases(t *testing.T) {
	for _, c := range testkit.Cases(t) {
		for _, input := range filesUnder(t, c.Input) {
			text := string(read(t, input))
			got := String(text)
			for _, secret := range c.Secrets {
				if strings.Contains(got, secret) {
					t.Errorf("%s: %.4s... is still there", input, secret)
				}
			}
			for _, incident := range c.Expect {
				for _, evidence := range incident.Evidence {
					if strings.Contains(text, evidence) && !strings.Contains(got, evidence) {
						t.Errorf("%s: %q is gone", input, evidence)
					}
				}
			}
			if String(got) != got || strings.Count(got, "\n") != strings.Count(text, "\n") {
				t.Errorf("%s: the lines changed, or a second pass changes more", input)
			}
		}
	}
}

func filesUnder(t *testing.T, root string) (files []string) {
	t.Helper()
	err := filepath.WalkDir(root+"/", func(path string, d fs.DirEntry, err error) error {
		if err == nil && d.Type().IsRegular() {
			files = append(files, path)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func read(t *testing.T, file string) []byte {
	t.Helper()
	data, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	return data
}
