package inspect_test

import (
	"archive/tar"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/internal/cli"
)

// TestMain hides the machine's own credentials, proxies and ssh from the libraries that read the real environment.
func TestMain(m *testing.M) {
	os.Clearenv()
	os.Exit(m.Run())
}

type obj = map[string]any

const password = "made-up-password"

// id returns the nth UUID of a family.
func id(family string, n int) string { return fmt.Sprintf("%s000000-0000-4000-8000-%012d", family, n) }

// world is a cloud and a management cluster on one loopback server, and a user of them.
type world struct {
	*testing.T
	*httptest.Server
	home string
	env  map[string]string

	mu sync.Mutex
	// routes has an http.HandlerFunc, or a value to be sent as JSON, by path.
	routes   map[string]any
	requests []string
	logins   []string
	// files is the last bundle.
	files map[string]string
}

func newWorld(t *testing.T) *world {
	w := &world{T: t, home: t.TempDir(), routes: obj{
		"/magnum/v1/clusters/detail": obj{"clusters": []obj{}},
		"/heat/stacks":               obj{"stacks": []obj{}},
	}}
	w.Server = httptest.NewServer(w)
	t.Cleanup(w.Close)
	w.env = map[string]string{
		"HOME": w.home, "OS_CLIENT_CONFIG_FILE": w.home + "/clouds.yaml", "OS_AUTH_URL": w.URL + "/identity",
		"OS_USERNAME": "ada", "OS_PASSWORD": password, "OS_PROJECT_NAME": "research",
		"OS_USER_DOMAIN_NAME": "Default", "OS_PROJECT_DOMAIN_ID": "default",
	}
	return w
}

func (w *world) ServeHTTP(out http.ResponseWriter, r *http.Request) {
	w.mu.Lock()
	w.requests = append(w.requests, r.Method+" "+r.URL.RequestURI())
	route, known := w.routes[r.URL.Path]
	w.mu.Unlock()
	switch handler, handled := route.(http.HandlerFunc); {
	case handled:
		handler(out, r)
	case known:
		send(out, route)
	case r.URL.Path == "/identity/v3/auth/tokens":
		w.login(out, r)
	default:
		http.NotFound(out, r)
	}
}

func send(out http.ResponseWriter, value any) {
	out.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(out).Encode(value)
}

func (w *world) handle(path string, handler http.HandlerFunc) { w.routes[path] = handler }

func (w *world) refuse(path string, status int) {
	w.handle(path, func(out http.ResponseWriter, _ *http.Request) { out.WriteHeader(status) })
}

func (w *world) login(out http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	if !strings.Contains(string(body), password) {
		http.Error(out, "refused: "+string(body), http.StatusUnauthorized)
		return
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.logins = append(w.logins, string(body))
	var catalogue []obj
	for kind, path := range map[string]string{
		"container-infra": "/magnum/v1", "orchestration": "/heat", "compute": "/nova", "network": "/neutron",
		"volumev3": "/cinder", "load-balancer": "/octavia",
	} {
		catalogue = append(catalogue, obj{"type": kind, "endpoints": []obj{
			{"interface": "public", "region": "One", "url": w.URL + path},
			{"interface": "internal", "region": "Two", "url": w.URL + "/two" + path},
		}})
	}
	out.Header().Set("X-Subject-Token", fmt.Sprint("made-up-token-", len(w.logins)))
	out.Header().Set("Content-Type", "application/json")
	out.WriteHeader(http.StatusCreated)
	send(out, obj{"token": obj{"catalog": catalogue, "project": obj{"id": "p1", "name": "research"}}})
}

func (w *world) write(name, text string) string {
	file := filepath.Join(w.home, name)
	if err := os.WriteFile(file, []byte(text), 0o700); err != nil {
		w.Fatal(err)
	}
	return file
}

var now = time.Date(2026, 3, 2, 10, 0, 0, 0, time.UTC)

func (w *world) run(args ...string) (stdout, stderr string, code int) {
	w.Helper()
	var out, complaint strings.Builder
	app := &cli.App{
		In: strings.NewReader(""), Out: &out, Err: &complaint,
		Getenv: func(name string) string { return w.env[name] }, Now: func() time.Time { return now },
	}
	code = app.Run(w.Context(), args, func() {})
	if all := out.String() + complaint.String(); strings.Contains(all, "made-up-") {
		w.Errorf("a secret was printed:\n%s", all)
	}
	return out.String(), complaint.String(), code
}

func (w *world) report(args ...string) *incident.Report {
	w.Helper()
	stdout, stderr, code := w.run(append(args, "--format", "json")...)
	var r incident.Report
	if err := json.Unmarshal([]byte(stdout), &r); code != 0 || err != nil {
		w.Fatalf("exit code %d, %v\n%s", code, err, stderr)
	}
	return &r
}

// inspect returns the answer, and unpacks its bundle into files. No request may change anything, and no file may hold
// a secret.
func (w *world) inspect(args ...string) *incident.Report {
	w.Helper()
	r := w.report(append([]string{"inspect", "--save", w.home + "/bundle.tar.gz"}, args...)...)
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, request := range w.requests {
		reads := strings.HasPrefix(request, "GET ") || strings.HasSuffix(request, "/tokens") || strings.HasSuffix(request, "/action")
		if !reads || strings.Contains(request, "secrets") {
			w.Errorf("it asked %s", request)
		}
	}
	file, err := os.Open(w.home + "/bundle.tar.gz")
	if err != nil {
		w.Fatal(err)
	}
	defer file.Close()
	unpacked, err := gzip.NewReader(file)
	if err != nil {
		w.Fatal(err)
	}
	w.files = map[string]string{}
	for archive := tar.NewReader(unpacked); ; {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			return r
		} else if err != nil {
			w.Fatal(err)
		}
		text, _ := io.ReadAll(archive)
		if w.files[header.Name] = string(text); strings.Contains(string(text), "made-up-") || !filepath.IsLocal(header.Name) {
			w.Errorf("%s holds a secret, or lies outside the bundle:\n%s", header.Name, text)
		}
	}
}

// wantFile checks that a file whose name ends so holds each of texts.
func (w *world) wantFile(suffix string, texts ...string) {
	w.Helper()
	for name, content := range w.files {
		if strings.HasSuffix(name, suffix) {
			w.wantText(content, texts...)
			return
		}
	}
	w.Errorf("the bundle has no %s; its manifest is\n%s", suffix, w.files["manifest.json"])
}

func (w *world) wantText(content string, texts ...string) {
	w.Helper()
	for _, text := range texts {
		if lacks, forbidden := strings.CutPrefix(text, "!"); strings.Contains(content, lacks) == forbidden {
			w.Errorf("want %q in\n%s", text, content)
		}
	}
}

func (w *world) wantRefusal(args []string, texts ...string) {
	w.Helper()
	_, stderr, code := w.run(append([]string{"inspect"}, args...)...)
	if w.wantText(stderr, texts...); code != 2 {
		w.Errorf("exit code %d, want 2", code)
	}
}

// stack makes a root stack "web" with those resources, and returns its path.
func (w *world) stack(status, reason string, resources ...obj) string {
	path := "/heat/stacks/web/" + id("57", 0)
	w.routes["/heat/stacks"] = obj{"stacks": []obj{{
		"id": id("57", 0), "stack_name": "web", "stack_status": status, "stack_status_reason": reason,
		"creation_time": "2026-03-02T09:00:00Z", "parameters": obj{"key": "made-up-parameter"},
	}}}
	for _, r := range resources {
		r["links"] = []obj{{"rel": "stack", "href": "http://heat.invalid" + path}}
	}
	w.routes[path+"/resources"], w.routes[path+"/events"] = obj{"resources": resources}, obj{"events": []obj{}}
	return path
}

func resource(name, kind, physical, status, reason string) obj {
	return obj{
		"resource_name": name, "resource_type": kind, "physical_resource_id": physical, "resource_status": status,
		"resource_status_reason": reason, "updated_time": "2026-03-02T09:00:05Z",
	}
}

func (w *world) server(n int, name, console string, addresses ...string) obj {
	var list []obj
	for _, address := range addresses {
		list = append(list, obj{"addr": address})
	}
	server := obj{
		"id": id("5e", n), "name": name, "status": "ACTIVE", "addresses": obj{"private": list},
		"OS-EXT-SRV-ATTR:user_data": "made-up-user-data", "metadata": obj{"a": "made-up-metadata"},
	}
	w.routes["/nova/servers/"+id("5e", n)] = obj{"server": server}
	w.routes["/nova/servers/"+id("5e", n)+"/os-instance-actions"] = obj{"instanceActions": []obj{{"action": "create", "request_id": "req-" + id("4e", n)}}}
	w.handle("/nova/servers/"+id("5e", n)+"/action", func(out http.ResponseWriter, r *http.Request) {
		if body, _ := io.ReadAll(r.Body); !strings.HasPrefix(string(body), `{"os-getConsoleOutput":`) {
			w.Errorf("it asked Nova for %s", body)
		}
		send(out, obj{"output": console})
	})
	return server
}

const (
	exited    = "deploy_status_code : Deployment exited with non-zero status code: 1"
	cancelled = "Deployment cancelled."
)

// deployment makes one on the nth server, and returns its resource.
func (w *world) deployment(n int, reason, stderr string) obj {
	w.routes["/heat/software_deployments/"+id("de", n)] = obj{"software_deployment": obj{
		"id": id("de", n), "server_id": id("5e", n), "action": "UPDATE", "status": "FAILED", "status_reason": reason,
		"input_values":  obj{"kube_service_account_private_key_input": "made-up-input-key", "tag": "v1.99.0-rancher"},
		"output_values": obj{"deploy_stdout": "made-up-input-key\n", "deploy_stderr": stderr},
	}}
	if reason == cancelled {
		reason = `UPDATE aborted (Task update from SoftwareDeployment "setup" Timed out)`
	}
	return resource(fmt.Sprint("setup", n), "OS::Heat::SoftwareDeployment", id("de", n), "UPDATE_FAILED", reason)
}
