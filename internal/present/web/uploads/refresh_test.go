package uploads

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/loglens/loglens/index"
	"github.com/loglens/loglens/internal/run/pipeline"
	"github.com/loglens/loglens/signatures"
)

func TestUploadOfAnOlderReleaseIsDerivedAgain(t *testing.T) {
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	dir, id := t.TempDir(), strings.Repeat("a", 26)
	check(os.CopyFS(filepath.Join(dir, id, storeDir), os.DirFS("../../../../testdata/store-format-1")))
	check(os.WriteFile(filepath.Join(dir, id, recordFile), []byte(`{"state":"done","incidents":99}`), 0o600))
	db, err := signatures.Load()
	check(err)
	d, err := Open(dir, Limits{Size: 1 << 30, Disk: 1 << 30, Queue: 1, Analyses: 1}, pipeline.Options{DB: db})
	check(err)
	defer d.Close()
	<-d.entries[id].settled
	u, err := d.Get(id)
	check(err)
	store, err := index.Open(t.Context(), d.Store(u), index.Options{})
	check(err)
	defer store.Close()
	report, stamp, err := store.Report(t.Context())
	if check(err); pipeline.Outdated(stamp, db) || u.Incidents == 0 || u.Incidents != len(report.Incidents) {
		t.Errorf("%+v, with %d incidents saved at %+v", u, len(report.Incidents), stamp)
	}
}
