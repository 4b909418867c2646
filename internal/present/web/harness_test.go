package web

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"mime/multipart"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/index"
	"github.com/loglens/loglens/internal/present/web/uploads"
	"github.com/loglens/loglens/internal/run/pipeline"
	"github.com/loglens/loglens/signatures"
)

const (
	// sosreport was recorded from a real Heat: banyan and yenisei ran out of quota, and zelkova's port was not bound.
	sosreport = "testdata/sosreport-ctl1-2026-12-25-ctuffrm.tar.xz"
	samples   = "../../../testdata"
	markup    = `<img src=x onerror="document.title='ran'"><script>document.title='ran'</script>`
)

// failedStack returns the log of one stack that fails for a reason.
func failedStack(name, project, reason string) string {
	header := "2026-03-02 09:14:0%d.000 7 INFO heat.engine.%s [None req-%08x-0000-4000-8000-000000000000 bob " + project + " - - default default] "
	return fmt.Sprintf(header, 1, "service", len(name)) + "Creating stack " + name + "\n" +
		fmt.Sprintf(header, 5, "stack", len(name)) + "Stack CREATE FAILED (" + name + "): Resource CREATE failed: WidgetError: resources.w: " + reason + "\n"
}

// site is a running Server with a client.
type site struct {
	*Server
	t     testing.TB
	url   string
	store string
	stop  func()
}

func start(t testing.TB, changes ...func(*Config)) *site {
	t.Helper()
	db, err := signatures.Load()
	if err != nil {
		t.Fatal(err)
	}
	s := &site{t: t, store: filepath.Join(t.TempDir(), "store")}
	config := Config{
		OpenStore: func(ctx context.Context) (*index.Store, error) { return index.Open(ctx, s.store, index.Options{}) },
		Uploads:   t.TempDir(), Limits: uploads.Limits{Size: 1 << 30, Disk: 1 << 30, Queue: 64, Analyses: 2},
		QueryTimeout: time.Minute, Pipeline: pipeline.Options{DB: db, Zone: time.UTC}, Zone: time.UTC, Warn: t.Errorf,
		ParseUntil: func(text string) (time.Time, error) {
			length, err := time.ParseDuration(text)
			return time.Now().Add(length), err
		},
		ParseTime: func(text string, _ bool) (time.Time, error) { return time.Parse(time.RFC3339, text) },
	}
	for _, change := range changes {
		change(&config)
	}
	if s.Server, err = New(config); err != nil {
		t.Fatal(err)
	}
	s.searchBudget = time.Minute
	listener := httptest.NewServer(s)
	s.url, s.stop = listener.URL, sync.OnceFunc(func() {
		listener.Close()
		if err := s.Close(); err != nil {
			t.Error(err)
		}
	})
	t.Cleanup(s.stop)
	return s
}

type answer struct {
	status int
	header http.Header
	body   string
}

// ask sends a request such as "GET /path", and follows no redirect.
func (s *site) ask(line string, body io.Reader, headers ...string) answer {
	s.t.Helper()
	method, path, _ := strings.Cut(line, " ")
	r, err := http.NewRequestWithContext(s.t.Context(), method, s.url+path, body)
	if err != nil {
		s.t.Fatal(err)
	}
	for _, header := range headers {
		name, value, _ := strings.Cut(header, ": ")
		r.Header.Set(name, value)
	}
	response, err := http.DefaultTransport.RoundTrip(r)
	if err != nil {
		s.t.Errorf("%s: %v", line, err)
		return answer{}
	}
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	if err != nil {
		s.t.Errorf("%s: %v", line, err)
	}
	return answer{response.StatusCode, response.Header, string(text)}
}

// expect checks an answer's status, and that it holds each part, or with a leading "!" lacks it.
func (s *site) expect(line string, status int, parts ...string) answer {
	s.t.Helper()
	return s.check(line, s.ask(line, nil), status, parts...)
}

func (s *site) check(what string, got answer, status int, parts ...string) answer {
	s.t.Helper()
	if got.status != status {
		s.t.Errorf("%s: status %d, want %d: %.2000s", what, got.status, status, got.body)
		return got
	}
	for _, part := range parts {
		if text, unwanted := strings.CutPrefix(part, "!"); strings.Contains(got.body, text) == unwanted {
			s.t.Errorf("%s: want %q in: %.4000s", what, part, got.body)
		}
	}
	return got
}

func decode[T any](s *site, got answer) (value T) {
	s.t.Helper()
	if err := json.Unmarshal([]byte(got.body), &value); err != nil {
		s.t.Errorf("%v in %.500s", err, got.body)
	}
	return value
}

const formHeader = "Content-Type: multipart/form-data; boundary=cut-here"

// form packs pairs of name and content. An empty name makes it pasted text.
func form(files ...string) *bytes.Buffer {
	var body bytes.Buffer
	w := multipart.NewWriter(&body)
	_ = w.SetBoundary("cut-here")
	for n := 0; n < len(files); n += 2 {
		if files[n] == "" {
			_ = w.WriteField("text", files[n+1])
			continue
		}
		part, _ := w.CreateFormFile("file", files[n])
		_, _ = io.WriteString(part, files[n+1])
	}
	_ = w.Close()
	return &body
}

type outcome struct {
	uploads.Upload
	Result *incident.Report
}

// upload sends files and waits until their analysis has ended.
func (s *site) upload(files ...string) outcome {
	s.t.Helper()
	o := decode[outcome](s, s.check("upload", s.ask("POST /api/v1/uploads", form(files...), formHeader), http.StatusAccepted))
	for o.Pending() {
		time.Sleep(5 * time.Millisecond)
		o = decode[outcome](s, s.expect("GET /api/v1/uploads/"+o.ID, http.StatusOK))
	}
	return o
}

// ingest fills the server's own store, and keeps its write lock as a follower would.
func (s *site) ingest(paths ...string) (writer *index.Store) {
	s.t.Helper()
	writer, err := index.Open(s.t.Context(), s.store, index.Options{Write: true})
	if err != nil {
		s.t.Fatal(err)
	}
	s.t.Cleanup(func() { writer.Close() })
	if _, err := pipeline.Ingest(s.t.Context(), writer, paths, s.config.Pipeline); err != nil {
		s.t.Fatal(err)
	}
	return writer
}

func read(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// kept returns the content of every file that uploads have left on disk, by path.
func (s *site) kept() map[string]string {
	files := map[string]string{}
	err := filepath.WalkDir(s.config.Uploads, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && path != filepath.Join(s.config.Uploads, "lock") {
			files[path] = read(s.t, path)
		}
		return err
	})
	if err != nil {
		s.t.Fatal(err)
	}
	return files
}
