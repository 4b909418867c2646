package accuracy

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/internal/dev/testkit"
	"github.com/loglens/loglens/parser"
)

// Each file is read under its own name and under none, since a name decides which analysers want its records.
func TestPickingChangesNoEventOfTheCases(t *testing.T) {
	x := incident.NewExtractor(builtin(t))
	events := func(text []byte, service string, wants func(*parser.Record) bool) incident.Events {
		parser.New(&parser.Origin{Service: service}).Pick(bytes.Clone(text), 1, wants, x.Add)
		return x.Flush()
	}
	for _, c := range testkit.Cases(t) {
		must(t, filepath.WalkDir(c.Input, func(name string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			text, err := os.ReadFile(name)
			own, _, _ := strings.Cut(entry.Name(), ".")
			for _, service := range []string{own, ""} {
				if !bytes.Equal(events(text, service, x.Wants), events(text, service, nil)) {
					t.Errorf("%s, as the log of %q, gives other events if only the wanted records are read", name, service)
				}
			}
			return err
		}))
	}
}
