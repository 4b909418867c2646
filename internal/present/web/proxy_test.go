package web

import (
	"bufio"
	"context"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"io"
	"net"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/loglens/loglens/internal/dev/testkit"
	"github.com/loglens/loglens/internal/read/osclient/ostest"
)

// Command runs a command line of loglens, and returns its exit code.
var Command func(ctx context.Context, token string, stderr io.Writer, args ...string) int

func runCommand(t *testing.T, args ...string) {
	t.Helper()
	var said strings.Builder
	if code := Command(t.Context(), "", &said, args...); code != 0 {
		t.Fatalf("%q ended with %d: %s", args, code, &said)
	}
}

// serveCommand runs `loglens serve` for the length of the test, and returns its address.
func serveCommand(t *testing.T, token string, args ...string) string {
	t.Helper()
	args = append([]string{"serve", "--listen", "127.0.0.1:0", "--uploads", t.TempDir()}, args...)
	said, stderr := io.Pipe()
	var running sync.WaitGroup
	t.Cleanup(running.Wait)
	running.Go(func() {
		Command(t.Context(), token, stderr, args...)
		stderr.Close()
	})
	first, _ := bufio.NewReader(said).ReadString('\n')
	running.Go(func() { _, _ = io.Copy(io.Discard, said) })
	address := regexp.MustCompile(`http://[0-9.:]+`).FindString(first)
	if address == "" {
		t.Fatal(first)
	}
	return address
}

// startNginx puts the manual's set-up before a server, with HTTPS, and returns its address.
// slash is empty, or "/" for a proxy that takes the prefix off.
func startNginx(t *testing.T, upstream, slash string) string {
	t.Helper()
	nginx := testkit.Tool(t, "nginx", "/usr/sbin/nginx")
	location := regexp.MustCompile("(?s)```nginx(.*?)```").FindStringSubmatch(read(t, "../../../docs/server.md"))[1]
	location = strings.Replace(location, "http://127.0.0.1:8427", upstream+slash, 1)

	// A test server has a certificate for the loopback address, and its socket is handed on so that nobody takes its port.
	model := httptest.NewTLSServer(nil)
	model.Close()
	key, err := x509.MarshalPKCS8PrivateKey(model.TLS.Certificates[0].PrivateKey)
	if err != nil {
		t.Fatal(err)
	}
	listener, err := net.ListenTCP("tcp4", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	socket, err := listener.File()
	if err != nil {
		t.Fatal(err)
	}
	defer socket.Close()
	dir := (&site{t: t}).write(
		"tls.pem", string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: model.Certificate().Raw}))+
			string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})),
		"nginx.conf", fmt.Sprintf(`daemon off; user root; pid pid; events { accept_mutex off; }
http {
	access_log off; client_body_temp_path body; proxy_temp_path proxy;
	fastcgi_temp_path fastcgi; uwsgi_temp_path uwsgi; scgi_temp_path scgi;
	server { listen %s ssl; ssl_certificate tls.pem; ssl_certificate_key tls.pem; %s }
}`, listener.Addr(), location))
	cmd := exec.CommandContext(t.Context(), nginx, "-p", dir, "-c", filepath.Join(dir, "nginx.conf"), "-e", "stderr")
	cmd.Env, cmd.ExtraFiles, cmd.Stderr = append(os.Environ(), "NGINX=3;"), []*os.File{socket}, t.Output()
	cmd.Cancel, cmd.WaitDelay = func() error { return cmd.Process.Signal(syscall.SIGTERM) }, 10*time.Second
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = cmd.Wait() })
	return "https://" + listener.Addr().String()
}

// tour goes through the pages of a store that holds the samples, from its list of incidents on.
func (b *browser) tour(root string) {
	b.t.Helper()
	within := func() {
		b.t.Helper()
		strays := b.eval(`[...document.querySelectorAll("[href], [src], [action]")].map(e =>
			new URL(e.getAttribute("href") ?? e.getAttribute("src") ?? e.getAttribute("action"), location).href)
			.filter(address => !address.startsWith("` + root + `/"))`)
		if strays != "" {
			b.t.Errorf("%s links to %s", b.eval("location"), strays)
		}
	}
	b.sees(".incidents", "tagus")
	within()
	b.follow(`.days a[href*="cause=nova-quota-exceeded"] rect`)
	b.submit("q", "rowan")
	b.follow(".incidents a")
	b.sees(".finding h2", "out of Nova quota")
	within()
	if report := b.download("", "markdown"); !strings.Contains(report, "stack rowan") {
		b.t.Error(report)
	}
	b.follow(".evidence .place")
	b.sees("#here mark", "Quota exceeded")
	within()
	b.follow(`#here a[href*="what=req-"]`)
	b.sees(".trace .proves", "Quota exceeded")
	within()
	b.follow(`nav a[href*="/search"]`)
	b.submit("q", "tagus")
	b.sees(".records mark", "tagus")
	b.until(`document.querySelector("#tally .chart rect")`)
	within()
	b.follow(`nav a[href*="/signatures"]`)
	b.submit("q", outOfCores)
	b.follow(".catalogue a")
	b.sees("h1", "nova-quota-exceeded")
	within()
	b.follow(".brand")
	within()
}

func TestBrowserBehindNginx(t *testing.T) {
	store := t.TempDir()
	runCommand(t, "ingest", "--store", store, samples+"/kolla")
	upstream := serveCommand(t, "right", "--store", store, "--external-url", "https://ops.example.org/loglens/")
	for name, slash := range map[string]string{"passing the prefix on": "", "taking it off": "/"} {
		t.Run(name, func(t *testing.T) {
			root, b := startNginx(t, upstream, slash)+"/loglens", openBrowser(t, "401")
			b.visit(root + "/incidents?status=failed#results")
			b.do(chromedp.SendKeys(css("[name=token]"), "wrong"+kb.Enter))
			b.sees(".notice", "not this server's token")
			b.do(chromedp.SendKeys(css("[name=token]"), "right"+kb.Enter))
			b.until(`location.href === "` + root + `/incidents?status=failed#results" && document.querySelector(".incidents")`)
			if slash == "" {
				b.tour(root)
			}

			b.visit(root + "/")
			b.do(chromedp.SetValue(css("textarea"), failedStack("elm", "acme", "no widget")), chromedp.Click(css(".paste button")))
			b.sees(".finding", "no widget")
			b.follow(".bar form button")
			b.until(`location.href === "` + root + `/login"`)
			b.visit(root + "/incidents")
			b.sees("h1", "Log in")
		})
	}
}

func TestBrowserOnOpenSearch(t *testing.T) {
	store, b := ostest.Server(t)+"/"+ostest.Prefix(t), openBrowser(t)
	runCommand(t, "ingest", "--store", store, samples+"/kolla")
	root := serveCommand(t, "", "--store", store)
	b.visit(root + "/incidents")
	b.tour(root)
}
