package uploads

import (
	"errors"
	"mime/multipart"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/loglens/loglens/internal/run/pipeline"
)

func open(t *testing.T, dir string) *Directory {
	t.Helper()
	s, err := Open(dir, Limits{Size: 1 << 20, Disk: 1 << 20, Queue: 4, Analyses: 1}, pipeline.Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { s.Close() })
	return s
}

// queued returns a shelf with one upload that will never get its turn.
func queued(t *testing.T) (*Directory, Upload) {
	t.Helper()
	s := open(t, t.TempDir())
	s.turns <- struct{}{}
	body := "--b\r\nContent-Disposition: form-data; name=\"file\"; filename=\"a.log\"\r\n\r\npassword=hunter2\r\n--b--\r\n"
	u, err := s.Receive(multipart.NewReader(strings.NewReader(body), "b"), -1)
	if err != nil {
		t.Fatal(err)
	}
	if info, err := os.Stat(s.path(u.ID, originalDir, "a.log")); err != nil || info.Mode().Perm() != 0o600 {
		t.Fatalf("the original: %v, %v", info, err)
	}
	return s, u
}

func wantInterrupted(t *testing.T, s *Directory, id string) {
	t.Helper()
	if u, err := s.Get(id); err != nil || u.State != Failed || u.Error != interrupted || u.Name != "a.log" {
		t.Errorf("got %+v, %v", u, err)
	}
	if left, _ := filepath.Glob(s.path(id, "*")); len(left) != 1 || filepath.Base(left[0]) != recordFile {
		t.Errorf("left: %q", left)
	}
}

func TestKillFailsAPendingUpload(t *testing.T) {
	s, u := queued(t)
	killed := filepath.Join(t.TempDir(), "copy")
	if err := os.CopyFS(killed, os.DirFS(s.dir)); err != nil {
		t.Fatal(err)
	}
	wantInterrupted(t, open(t, killed), u.ID)
}

func TestCloseFailsAPendingUpload(t *testing.T) {
	s, u := queued(t)
	if _, err := Open(s.dir, s.limits, s.options); !errors.Is(err, ErrInUse) {
		t.Errorf("a second server got %v", err)
	}
	if err := s.Close(); err != nil {
		t.Fatal(err)
	}
	wantInterrupted(t, s, u.ID)
	wantInterrupted(t, open(t, s.dir), u.ID)
}

func TestDeleteStopsAPendingUpload(t *testing.T) {
	s, u := queued(t)
	if err := s.Delete(u.ID, func() {}); err != nil {
		t.Fatal(err)
	}
	list, disk := s.List()
	if _, err := os.Stat(s.path(u.ID)); err == nil || len(list) > 0 || disk != 0 {
		t.Errorf("left: %v, %d bytes, %v", list, disk, err)
	}
}

func TestNames(t *testing.T) {
	f := func(sent, want, arguments string) {
		t.Helper()
		var n names
		var got []string
		for name := range strings.SplitSeq(sent, " ") {
			got = append(got, n.add(name))
		}
		if strings.Join(got, " ") != want || strings.Join(n.arguments, " ") != arguments {
			t.Errorf("%q: got %q from %q", sent, got, n.arguments)
		}
	}
	f("a.log b.log", "a.log b.log", "a.log b.log")
	f("a.log a.log A.LOG", "a.log 2/a.log 3/A.LOG", "a.log 2/a.log 3/A.LOG")
	f("ctl1/heat/a.log ctl1/nova/b.log", "ctl1/heat/a.log ctl1/nova/b.log", "ctl1")
	f(`../../a /b/./c C:\d`, "a b/c C:/d", "a b C:")
	f("a a/b 2", "a 2/a/b 3/2", "a 2/a 3/2")
	f(".. a\x00\n\u202eb", "file a___b", "file a___b")
}

func FuzzNames(f *testing.F) {
	f.Add("a.log", "a.log/../..", `..\a.log`)
	f.Add("2", "2", strings.Repeat("é", 300))
	f.Fuzz(func(t *testing.T, a, b, c string) {
		var n names
		var given []string
		for _, sent := range []string{a, b, c} {
			name := n.add(sent)
			clashes := slices.ContainsFunc(given, func(other string) bool {
				return strings.HasPrefix(name+"/", other+"/") || strings.HasPrefix(other+"/", name+"/")
			})
			if !filepath.IsLocal(name) || filepath.Clean(name) != name || name == "." || clashes {
				t.Fatalf("%q became %q after %q", sent, name, given)
			}
			given = append(given, name)
		}
	})
}
