package web

import (
	"context"
	"fmt"
	"html"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/index"
	"github.com/loglens/loglens/internal/present/report"
	"github.com/loglens/loglens/internal/run/pipeline"
)

func TestStoreIsReadWhileItIsWritten(t *testing.T) {
	s := start(t)
	s.expect("GET /healthz", 200)
	s.expect("GET /api/v1/incidents", 200, `"incidents": []`)
	s.expect("GET /incidents", 200, "store is empty")
	s.expect("GET /search", 200, "No record matches")
	writer := s.ingest(samples + "/kolla")
	s.expect("GET /incidents", 200, "rowan", "Most frequent causes", "Failures by day and cause", "What was read", "!machine ")
	if _, err := pipeline.Ingest(t.Context(), writer, []string{samples + "/capo"}, s.config.Pipeline); err != nil {
		t.Fatal(err)
	}
	s.expect("GET /api/v1/incidents", 200, "rowan", `"kind": "machine"`)
	s.expect("GET /incidents", 200, "rowan", "machine ")

	// A page does not wait for a load that takes long.
	own := s.openStores.borrow("")
	own.loading.Lock()
	s.expect("GET /incidents", 200, "rowan")
	own.loading.Unlock()
	s.openStores.giveBack(own)
	s.expect("GET /api/v1/search?q=Reconciler", 200, "capo-controller-manager.log")
}

func TestParameters(t *testing.T) {
	s := start(t)
	s.ingest(samples + "/kolla")
	f := s.expect
	f("GET /api/v1/incidents", 200, `"total": 4`, "rowan", "hornbeam")
	f("GET /api/v1/incidents?limit=1&offset=1", 200, `"total": 4`, `"name": "tagus"`, "!rowan")
	f("GET /api/v1/incidents?offset=9", 200, `"total": 4`, `"incidents": []`)
	f("GET /api/v1/incidents?status=recovered,stuck", 200, `"total": 1`, "hornbeam")
	f("GET /api/v1/incidents?category=quota&status=failed", 200, `"total": 1`, "rowan")
	f("GET /api/v1/incidents?cause=nova-quota-exceeded", 200, `"total": 1`, "rowan")
	f("GET /api/v1/incidents?q=tag", 200, `"total": 1`, "tagus")
	f("GET /api/v1/incidents?until=2026-12-25T01:46:00Z", 200, `"total": 1`, "rowan")
	f("GET /api/v1/incidents?status=broken", 400, "one of failed")
	parts := "0"
	for n := 1; n < 64; n++ {
		parts += fmt.Sprint("-", n)
	}
	f("GET /api/v1/incidents?q="+parts, 200, `"total": 0`)
	f("GET /api/v1/incidents?q="+parts+"-more", 400, "each part")
	f("GET /incidents?q="+parts+"-more", 400, "each part", "rowan")
	f("GET /api/v1/incidents?since=soon", 400, "since")
	f("GET /api/v1/incidents?limit=1001", 400, "from 1 to 1000")
	f("GET /api/v1/incidents?upload=../store", 404)
	f("GET /api/v1/incidents/none", 404)
	f("GET /api/v1/search?q=%22Creating+stack+rowan%22&context=1", 200, `"after"`, "Creating stack rowan")
	f("GET /api/v1/search?q=%22open", 400, "never closed")
	f("GET /api/v1/search?q=signature:none", 400, "no signature")
	f("GET /api/v1/search?q="+strings.Repeat("a", maxQuery+1), 400, "longer")
	f("GET /api/v1/search?context=21", 400, "context")
	f("GET /api/v1/search?offset=-1", 400, "offset")
	f("GET /api/v1/report?format=pdf", 400, "format")
	f("PUT /api/v1/uploads", 405, "GET or POST")
	f("GET /api/v2", 404, `"error"`)
	f("GET /incidents?since=soon", 400, `value="soon"`)
	f("GET /incidents?limit=2", 200, `rel="next"`, `!rel="prev"`)
	f("GET /search?q=%22open", 400, "never closed", `value="&#34;open"`)
	f("GET /search?q=category:none", 400, "no category", `name="q"`)
	f("GET /search?q=exceeded", 200, "<mark>exceeded</mark>", `href="/trace?what=req-`, `href="/trace?what=rowan&amp;within=`, "more lines")
	f("GET /search/tally?q=exceeded", 200, "records</h3>", `href="/search?q=exceeded&amp;since=`)
	f("GET /trace?what=irtysh", 200, "Creating stack", "!rowan", "!Open the incident")
	f("GET /trace?what=rowan&limit=1000", 200, `class="proves"`, "Open the incident")
	f("GET /trace?what=nobody", 404)
	f("GET /log?file=none&line=3", 404)
	f("GET /signatures?role=cause&q=quota+cores", 200, "nova-quota-exceeded", "!state noise")
	f("GET /signatures", 200, "![[")
	f("GET /signatures/nova-quota-exceeded", 200, "openstack quota set", "PROJECT")
	f("GET /signatures/none", 404)
}

func TestSearchPagesAddUp(t *testing.T) {
	s := start(t)
	s.ingest(samples + "/kolla")
	type found struct {
		Total   int
		Records []index.Hit
	}
	all := decode[found](s, s.expect("GET /api/v1/search?q=rowan&limit=1000", 200))
	if all.Total < 8 || all.Total != len(all.Records) {
		t.Fatalf("%d of %d", len(all.Records), all.Total)
	}
	for offset := 0; offset < all.Total+7; offset += 7 {
		part := decode[found](s, s.expect(fmt.Sprint("GET /api/v1/search?q=rowan&limit=7&offset=", offset), 200))
		if want := report.Window(all.Records, offset, 7); part.Total != all.Total || len(part.Records) != len(want) || len(want) > 0 && part.Records[0].Text != want[0].Text {
			t.Errorf("from %d: %d of %d", offset, len(part.Records), part.Total)
		}
	}
	s.expect("GET /search/tally?q=rowan", 200, fmt.Sprint(">", all.Total, " records"))
}

func TestSlowSearchSaysSoAndGoesOn(t *testing.T) {
	s := start(t)
	s.ingest(samples + "/kolla")
	const page = "GET /search?limit=2&offset=2&q=rowan"
	prompt := s.expect(page, 200, "<mark>rowan</mark>")

	s.searchBudget = 0
	notice := s.expect(page, 200, "Searching…")
	later, ok := strings.CutPrefix(notice.header.Get("Refresh"), "0; url=")
	if !ok || strings.Contains(notice.body, "No record matches") {
		t.Fatalf("Refresh is %q on\n%s", notice.header.Get("Refresh"), notice.body)
	}
	if results := s.expect("GET "+later, 200); results.header.Get("Refresh") != "" || records(results.body) != records(prompt.body) {
		t.Errorf("%s gives\n%s", later, results.body)
	}
}

// records returns a search page from its first record on, with the links to further pages.
func records(page string) string {
	_, rest, _ := strings.Cut(page, `<ol class="card records">`)
	return rest
}

func TestQueryCost(t *testing.T) {
	s := start(t, func(c *Config) { c.QueryTimeout = 20 * time.Millisecond })
	err := s.costly(func(_ http.ResponseWriter, q *request) error {
		<-q.ctx.Done()
		return q.ctx.Err()
	})(nil, &request{ctx: t.Context()})
	if statusOf(err) != 400 || !strings.Contains(err.Error(), "--query-timeout") {
		t.Errorf("a slow query gave %v", err)
	}
	for range maxQueries {
		s.queries <- struct{}{}
	}
	s.expect("GET /api/v1/search?q=x", 429, "too many searches")
}

// TestLinksLeadSomewhere follows the links on every kind of page, for logs and names full of markup.
func TestLinksLeadSomewhere(t *testing.T) {
	s := start(t)
	u := s.upload(`<b>&"#?%.log`, failedStack("elm", "acme", markup+" \u202eevil\x1b[2J"), "heat-engine.log", read(t, samples+"/kolla/heat/heat-engine.log"))
	link := regexp.MustCompile(`(?:href|src|data-load)="(/[^"#]*)`)
	queue, seen, visits := []string{"/", "/uploads/" + u.ID, "/search?q=WidgetError&upload=" + u.ID}, map[string]bool{}, map[string]int{}
	for ; len(queue) > 0; queue = queue[1:] {
		path, _, _ := strings.Cut(queue[0], "?")
		kind := filepath.Dir(path)
		if kind == "/" {
			kind = path
		}
		if seen[queue[0]] || visits[kind] >= 12 {
			continue
		}
		seen[queue[0]] = true
		visits[kind]++
		got := s.ask("GET "+queue[0], nil)
		if got.status == 303 {
			queue = append(queue, got.header.Get("Location"))
			continue
		}
		s.check(queue[0], got, 200, "!<img", "!<script>", "!<b>&", "!\u202e", "!\x1b", "! style=", "!ZgotmplZ")
		for _, match := range link.FindAllStringSubmatch(got.body, -1) {
			queue = append(queue, html.UnescapeString(match[1]))
		}
	}
	for _, kind := range []string{"/incidents", "/log", "/trace", "/search", "/signatures", "/static"} {
		if visits[kind] == 0 {
			t.Errorf("no link led to %s", kind)
		}
	}
}

func TestDownloads(t *testing.T) {
	s := start(t)
	u := s.upload("heat-engine.log", failedStack("elm", "acme", markup+" at 10.1.2.3")+failedStack("poplar", "rival", "their secret"))
	get := "GET /api/v1/report?upload=" + u.ID
	for _, format := range []string{"&format=html", "&format=markdown", "&format=json"} {
		got := s.expect(get+format, 200, "elm", "poplar")
		if !strings.HasPrefix(got.header.Get("Content-Disposition"), "attachment; filename=loglens-report.") {
			t.Errorf("%s: %v", format, got.header)
		}
		s.expect(get+format+"&project=acme", 200, "elm", "!poplar", "!rival", "!their secret")
		s.expect(get+format+"&anonymize=true", 200, "elm", "!acme", "!bob", "!10.1.2.3")
	}
	s.expect(get, 200, "&lt;img", "!<img", "!<script", "!<link", `!href="/`, "<style>")
	poplar := u.Result.Find("poplar")[0].ID
	s.expect(get+"&id="+poplar, 200, "poplar", "!(elm)")
	s.expect(get+"&id="+poplar+"&project=acme", 404)
}

func TestPagesLeadWithTheCluster(t *testing.T) {
	s := start(t)
	u := s.upload("objects.yaml", read(t, "testdata/objects.yaml"))
	list := s.expect("GET /incidents?upload="+u.ID, 200, `cluster <span class="name">apps/shop</span> · machine shop-md-0-`,
		"1 more machine of this cluster failed alike")
	if rows := strings.Count(list.body, `class="about"`); rows != 1 || len(u.Result.Incidents) != 2 {
		t.Fatalf("%d rows tell %d incidents", rows, len(u.Result.Incidents))
	}
	s.expect("GET /incidents/"+u.Result.Incidents[0].ID+"?upload="+u.ID, 200, "<h1>apps/shop", "Kubernetes objects",
		"OpenStackMachine/shop-md-0-", "at fault", "Also in this cluster", u.Result.Incidents[1].ID)

	s.ingest(samples + "/kolla")
	quota := decode[incident.Report](s, s.expect("GET /api/v1/incidents?q=rowan", 200)).Incidents[0]
	s.expect("GET /incidents/"+quota.ID, 200, "The stack cannot be used", ">operator</span>", ">makes a change</span>")
}

func TestPagesAdviseOnOtherErrors(t *testing.T) {
	s := start(t)
	s.ingest(s.write("nova-api.log", "2026-03-02 09:14:05.000 7 ERROR oslo.messaging._drivers.impl_rabbit [-] "+
		"AMQP server on 10.0.0.1:5672 is unreachable: [Errno 111] ECONNREFUSED. Trying again in 1 seconds.\n"))
	s.expect("GET /incidents", 200, "Errors that failed no operation", "through RabbitMQ", "What to do", `class="command"`)
}

func TestToken(t *testing.T) {
	s := start(t, func(c *Config) { c.Token = "right" })
	for pattern := range s.routes() {
		line := strings.NewReplacer("{$}", "", "{id}", "x", "{name}", "site.js").Replace(pattern)
		want := 401
		if line == "GET /healthz" || line == "GET /login" || line == "GET /static/site.js" {
			want = 200
		}
		s.expect(line, want)
		s.check(line, s.ask(line, nil, "Authorization: Bearer right", "Origin: https://other.example"), 403)
	}
	s.expect("GET /search?q=x", 401, `name="next" value="/search?q=x"`)
	f := func(next, want string) {
		t.Helper()
		body := url.Values{"token": {"right"}, "next": {next}}.Encode()
		got := s.check("login", s.ask("POST /login", strings.NewReader(body), "Content-Type: application/x-www-form-urlencoded"), 303)
		cookie, _, _ := strings.Cut(got.header.Get("Set-Cookie"), ";")
		if s.check(want, s.ask("GET "+want, nil, "Cookie: "+cookie), 200, "Log out"); got.header.Get("Location") != want {
			t.Errorf("%q led to %q", next, got.header.Get("Location"))
		}
	}
	f("/search?q=x", "/search?q=x")
	f("", "/")
	f("//other.example", "/")
	f(`/\other.example`, "/")
	f("https://other.example/", "/")
}

// BenchmarkPages asks for each kind of page from the store in LOGLENS_BENCH_STORE, or else from the samples.
func BenchmarkPages(b *testing.B) {
	var s *site
	if location := os.Getenv("LOGLENS_BENCH_STORE"); location != "" {
		s = start(b, func(c *Config) {
			c.OpenStore = func(ctx context.Context) (*index.Store, error) { return index.Open(ctx, location, index.Options{}) }
		})
	} else {
		s = start(b)
		s.ingest(samples + "/kolla")
	}
	i := decode[incident.Report](s, s.expect("GET /api/v1/incidents?category=quota&limit=1", 200)).Incidents[0]
	proof := i.Finding.Evidence[0]
	for _, page := range [][2]string{
		{"incidents", "/incidents"},
		{"filtered", "/incidents?category=quota"},
		{"words", "/incidents?q=nova+qouta"},
		{"incident", "/incidents/" + i.ID},
		{"log", fmt.Sprintf("/log?file=%s&line=%d", url.QueryEscape(proof.File), proof.Line)},
		{"trace", "/trace?what=" + i.ID},
		{"search-id", "/search?q=" + i.RequestIDs[0]},
		{"search-word", "/search?q=quota"},
		{"tally-word", "/search/tally?q=quota"},
		{"search-absent-phrase", "/search?q=%22stack+quota%22&wait=true"},
	} {
		b.Run(page[0], func(b *testing.B) {
			s.expect("GET "+page[1], 200)
			for b.Loop() {
				s.expect("GET "+page[1], 200)
			}
		})
	}
}
