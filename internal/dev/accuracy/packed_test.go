package accuracy

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/index"
	"github.com/loglens/loglens/internal/dev/testkit"
	"github.com/loglens/loglens/internal/run/pipeline"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// findings describes each incident, without the directory or archive that its files lie in.
func findings(r *incident.Report) (all []string) {
	for _, i := range r.Incidents {
		s := fmt.Sprintln(i.ID, i.Subject, i.Status, i.Verdict, i.Finding.Signature, i.Finding.Title)
		for _, e := range i.Finding.Evidence {
			s += fmt.Sprintln(filepath.Base(strings.ReplaceAll(e.File, "!", "/")), e.Line, e.Time, e.Text)
		}
		all = append(all, s)
	}
	return all
}

func TestPackedCasesGiveTheSameFindings(t *testing.T) {
	all, db := testkit.Cases(t), builtin(t)
	testkit.Tool(t, "xz")
	for _, c := range all {
		var tarred, zipped bytes.Buffer
		tw, zw := tar.NewWriter(&tarred), zip.NewWriter(&zipped)
		must(t, tw.AddFS(os.DirFS(c.Input)))
		must(t, tw.Close())
		must(t, zw.AddFS(os.DirFS(c.Input)))
		must(t, zw.Close())
		xz := exec.CommandContext(t.Context(), "xz", "-0")
		xz.Stdin = &tarred
		packed, err := xz.Output()
		must(t, err)

		want := findings(diagnose(t, db, c.Input))
		for name, data := range map[string][]byte{"input.tar.xz": packed, "input.zip": zipped.Bytes()} {
			file := filepath.Join(t.TempDir(), name)
			must(t, os.WriteFile(file, data, 0o600))
			if got := findings(diagnose(t, db, file)); !slices.Equal(got, want) {
				t.Errorf("%s as %s:\n got %s\nwant %s", c.Input, name, got, want)
			}
		}
	}
}

func TestNoSecretIsStored(t *testing.T) {
	all, db := testkit.Cases(t), builtin(t)
	everything, err := index.ParseQuery("")
	must(t, err)
	for _, c := range slices.DeleteFunc(all, func(c testkit.Case) bool { return len(c.Secrets) == 0 }) {
		store := index.OpenMemory()
		report, err := pipeline.Ingest(t.Context(), store, []string{c.Input}, pipeline.Options{DB: db})
		must(t, err)
		var shown strings.Builder
		out := json.NewEncoder(&shown)
		out.SetEscapeHTML(false)
		must(t, out.Encode(report))
		must(t, out.Encode(diagnose(t, db, c.Input)))
		must(t, store.Search(t.Context(), index.Search{Query: everything}, func(h index.Hit) error { return out.Encode(h) }))
		_, err = store.Events(t.Context(), "", func(events incident.Events) error {
			_, err := shown.Write(events)
			return err
		})
		must(t, err)
		for _, secret := range c.Secrets {
			if strings.Contains(shown.String(), secret) {
				t.Errorf("%s: %.4s... is stored or shown", c.Input, secret)
			}
		}
	}
}
