package web

import (
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/loglens/loglens/internal/present/report"
	"github.com/loglens/loglens/internal/present/web/uploads"
	"github.com/loglens/loglens/internal/run/pipeline"
)

func TestUploadAnswersAsDiagnoseDoes(t *testing.T) {
	s := start(t)
	f := func(incidents int, files ...string) {
		t.Helper()
		got := s.upload(files...)
		t.Chdir(t.TempDir())
		var paths []string
		for n := 0; n < len(files); n += 2 {
			name := files[n]
			if name == "" {
				name = "paste.txt"
			}
			top, _, _ := strings.Cut(name, "/")
			paths = append(paths, top)
			if err := os.MkdirAll(filepath.Dir(name), 0o700); err != nil || os.WriteFile(name, []byte(files[n+1]), 0o600) != nil {
				t.Fatal("cannot write", name)
			}
		}
		want, err := pipeline.Diagnose(t.Context(), paths, s.config.Pipeline)
		if err != nil {
			t.Fatal(err)
		}
		var text strings.Builder
		if err := report.JSON(&text, want, false); err != nil {
			t.Fatal(err)
		}
		wanted := decode[outcome](s, answer{body: `{"result":` + text.String() + `}`})
		if got.State != uploads.Done || len(got.Result.Incidents) != incidents || !reflect.DeepEqual(got.Result, wanted.Result) {
			t.Errorf("%s: got %+v\n%+v\nwant %d incidents in %+v", files[0], got.Upload, got.Result, incidents, wanted.Result)
		}
		s.expect("GET /api/v1/search?upload="+got.ID, 200, `"text"`, "!"+s.config.Uploads)
	}
	archive, engine, api := read(t, sosreport), read(t, samples+"/kolla/heat/heat-engine.log"), read(t, samples+"/kolla/heat/heat-api.log")
	agent := read(t, samples+"/node/cedar-olfrtjncrutz-master-0/heat-container-agent.log")
	f(3, filepath.Base(sosreport), archive)
	f(4, "heat-engine.log", engine, "heat-api.log", api, "cedar-olfrtjncrutz-master-0/heat-container-agent.log", agent)
	f(1, "", "Quota exceeded for cores: Requested 8, but already used 18 of 20 cores")
	f(1, "ticket.txt", "2026-03-02 09:14:01.000 7 ERROR nova.conductor.manager [-] No valid host was found.\n")
}

func TestTwentyAtOnce(t *testing.T) {
	s := start(t)
	var all sync.WaitGroup
	for n := range 20 {
		all.Go(func() {
			name := fmt.Sprintf("customer%dx", n)
			got := s.upload("heat-engine.log", failedStack(name, "acme", "broken"))
			if got.Result == nil || len(got.Result.Incidents) != 1 || got.Result.Incidents[0].Subject.Name != name {
				t.Errorf("%s got %+v", name, got)
			}
			s.expect("GET /api/v1/search?q=customer*&upload="+got.ID, 200, `"total":2,`, name)
		})
	}
	all.Wait()
	s.expect("GET /api/v1/search", 200, `"total":0,`, `"records":[]`)
	s.expect("GET /api/v1/uploads?limit=1", 200, `"total":20`)
	s.expect("GET /metrics", 200, `loglens_uploads{state="done"} 20`, `loglens_http_requests_total{code="202"} 20`)
}

func TestUploadLifetime(t *testing.T) {
	s := start(t)
	const secret = "Xk29fjq0PzLm"
	good := s.upload("heat-engine.log", failedStack("elm", "acme", "cannot reach rabbit://heat:"+secret+"@mq:5672/"))
	bad := s.upload("cut.tar.xz", read(t, sosreport)[:40])
	if bad.State != uploads.Failed || !strings.Contains(bad.Error, "cut.tar.xz") || strings.Contains(bad.Error, s.config.Uploads) {
		t.Errorf("a bad archive gave %+v", bad)
	}
	for path, content := range s.kept() {
		if info, _ := os.Stat(path); strings.Contains(content, secret) || strings.Contains(path, "original") || info.Mode()&0o077 != 0 {
			t.Errorf("%s is unredacted or not private", path)
		}
	}
	s.stop()

	dir := s.config.Uploads
	s = start(t, func(c *Config) { c.Uploads = dir })
	s.expect("GET /api/v1/uploads/"+good.ID, 200, `"state":"done"`, `"elm"`, "!"+secret)
	s.expect("GET /api/v1/search?upload="+good.ID, 200, "[redacted]", "!"+secret)
	s.expect("GET /api/v1/incidents?q=elmm&upload="+good.ID, 200, `"total": 1`)
	s.expect("GET /api/v1/incidents?upload="+bad.ID, 409, "failed")
	s.expect("GET /uploads/"+bad.ID, 200, "This upload failed", "cut.tar.xz")
	s.expect("GET /", 200, "heat-engine.log", "1 unresolved", "not read")
	s.expect("DELETE /api/v1/uploads/"+good.ID, 204)
	s.expect("POST /uploads/"+bad.ID+"/delete", 303)
	s.expect("DELETE /api/v1/uploads/"+good.ID, 404)
	s.expect("GET /api/v1/uploads/"+good.ID, 404)
	s.expect("GET /api/v1/search?upload="+good.ID, 404)
	if left := s.kept(); len(left) > 0 {
		t.Errorf("%d files are left", len(left))
	}
}

func TestUploadLimits(t *testing.T) {
	f := func(change func(*Config), body io.Reader, header string, status int, why string) {
		t.Helper()
		s := start(t, change)
		s.check(why, s.ask("POST /api/v1/uploads", body, header), status, why)
		s.expect("GET /api/v1/uploads", 200, `"total":0`)
		if left := s.kept(); len(left) > 0 {
			t.Errorf("%s: %d files are left", why, len(left))
		}
	}
	text := strings.Repeat("a line\n", 3000)
	usual, small, full := func(*Config) {}, func(c *Config) { c.Limits.Size = 10_000 }, func(c *Config) { c.Limits.Disk = 10_000 }
	f(small, form("a.log", text), formHeader, 413, "--max-upload")
	f(small, io.MultiReader(form("a.log", text)), formHeader, 413, "--max-upload") // of unknown length
	f(full, form("a.log", text), formHeader, 413, "--max-disk")
	f(full, io.MultiReader(form("a.log", text)), formHeader, 413, "--max-disk")
	f(usual, strings.NewReader(text), "Content-Type: text/plain", 400, "multipart/form-data")
	f(usual, form("", ""), formHeader, 400, "no file")
	f(usual, io.LimitReader(form("a.log", text), 9000), formHeader, 400, "did not arrive whole")
}

// stalled begins an upload that sends nothing more until its writer is closed.
func (s *site) stalled() (io.Closer, <-chan answer) {
	r, w := io.Pipe()
	answered := make(chan answer, 1)
	go func() {
		answered <- s.ask("POST /api/v1/uploads", io.MultiReader(io.LimitReader(form("a.log", strings.Repeat("a line\n", 3000)), 9000), r), formHeader)
	}()
	return w, answered
}

func TestFullQueue(t *testing.T) {
	s := start(t, func(c *Config) { c.Limits.Queue = 1 })
	first, answered := s.stalled()
	for !strings.Contains(s.ask("GET /api/v1/uploads", nil).body, "queued") {
		time.Sleep(time.Millisecond)
	}
	got := s.check("second", s.ask("POST /api/v1/uploads", form("b.log", "text"), formHeader), http.StatusTooManyRequests, "--max-queue")
	if got.header.Get("Retry-After") == "" {
		t.Error("no Retry-After")
	}
	first.Close()
	s.check("first", <-answered, 400)
	if third := s.upload("c.log", "text"); third.State != uploads.Done {
		t.Errorf("the place was not freed: %+v", third)
	}
}

func TestSlowClient(t *testing.T) {
	s := start(t)
	s.uploadTimeout = 50 * time.Millisecond
	client, answered := s.stalled()
	defer client.Close()
	s.check("stalled", <-answered, 400, "the client sent under")
}
