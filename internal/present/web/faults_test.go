package web

import (
	"bytes"
	"compress/gzip"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
)

// download returns the report that the page's own form asks for, in a format.
func (b *browser) download(project, format string) string {
	b.t.Helper()
	b.eval(`(form => {
		form.elements.project.value = "` + project + `";
		const query = new URLSearchParams(new FormData(form, form.querySelector("[value=` + format + `]")));
		fetch(form.action + "?" + query).then(r => r.text()).then(text => window.report = text);
	})(document.querySelector("form[action$='/report']"))`)
	b.until("window.report")
	return b.eval("window.report")
}

func TestBrowserReports(t *testing.T) {
	s, b := start(t), openBrowser(t)
	elm := operation{1, "02 09:14", "elm", "acme"}
	s.ingest(s.write(
		"heat-engine.log", lines(elm.fails(outOfCores), operation{2, "02 09:15", "poplar", "rival"}.fails(noHost),
			operation{3, "02 09:16", "larch", "-"}.fails(noHost)),
		"heat-api.log", elm.line(1, "eventlet.wsgi.server", `10.0.0.1 - - [02/Mar/2026 09:14:01] "POST /v1/`+acmeID+`/stacks HTTP/1.1" 201 464 0.4`),
		"rivals-node.log", "Mar  2 09:15:00 rivals-master-0 podman[1]: hello\n"))

	b.visit(s.url + "/incidents?q=elm")
	b.follow(".incidents a")
	if report := b.download("", "json"); !strings.Contains(report, "heat-engine.log") || strings.Contains(report, "rival") {
		t.Errorf("the report of one incident is %s", report)
	}
	for _, project := range []string{acmeID, "acme"} {
		b.visit(s.url + "/incidents")
		b.submit("project", project)
		b.sees(".notice", "leaves out 1 incident whose project")
		if rows := b.text(".incidents"); !strings.Contains(rows, "elm") || strings.Contains(rows, "larch") {
			t.Errorf("project %s has %q", project, rows)
		}
		if report := b.download(project, "html"); !strings.Contains(report, "leaves out 1") || strings.Contains(report, "larch") {
			t.Errorf("the report of project %s is %s", project, report)
		}
	}
}

func TestBrowserUploads(t *testing.T) {
	s, b := start(t), openBrowser(t)
	var healthy bytes.Buffer
	packer := gzip.NewWriter(&healthy)
	for n := range 400 {
		_, _ = packer.Write([]byte(operation{n, "02 09:14", "elm" + requestID(n)[4:12], "acme"}.completes()))
	}
	_ = packer.Close()
	dir := s.write("cut.log.gz", healthy.String()[:healthy.Len()-8], "heat-engine.log", operation{1, "02 09:14", "elm", "acme"}.fails(noHost))
	choose := func(name string) {
		b.do(chromedp.SetUploadFiles(css("[name=file]"), []string{filepath.Join(dir, name)}))
	}

	b.visit(s.url)
	choose("cut.log.gz")
	b.sees(".card.empty h2", "not read to their end")
	b.lacks("main", "No incidents")
	b.visit(s.url)
	b.sees(".kept", "read in part")

	b.do(chromedp.SetValue(css("textarea"), operation{2, "02 09:15", "pasted", "acme"}.fails(outOfCores)))
	choose("heat-engine.log")
	b.sees(".incidents", "elm")
	b.sees(".incidents", "pasted")

	mail := s.upload("", strings.Repeat("All went well until today. ", 1500)+"We get: Resource CREATE failed: "+outOfCores+
		" Could you help? Thanks a lot. Thanks a lot.")
	b.visit(s.url + "/uploads/" + mail.ID)
	b.follow(".evidence .place")
	b.sees(".line mark", "Quota exceeded for cores")
	b.lacks(".line mark", "All went well")
	b.until(`(top => top > 0 && top < innerHeight)(document.querySelector("mark").getBoundingClientRect().top)`)
}

func TestBrowserFinding(t *testing.T) {
	s, b := start(t), openBrowser(t)
	first, again := operation{1, "02 09:14", "elm", "acme"}, operation{3, "02 11:00", "elm", "acme"}
	nova := operation{9, "02 09:14", "", "acme"}
	s.ingest(s.write(
		"heat-engine.log", lines(
			first.fails(outOfCores+" (Request-ID: "+requestID(9)+")"),
			operation{2, "02 10:00", "elm", "acme"}.line(1, "heat.engine.service", "Deleting stack elm"),
			operation{2, "02 10:00", "elm", "acme"}.line(2, "heat.engine.stack", "Stack DELETE COMPLETE (elm): done"),
			again.completes(), operation{4, "02 12:00", "quota-test", "acme"}.fails(noHost)),
		"nova-api.log", nova.line(4, "nova.api.openstack.wsgi", "HTTP exception thrown: Quota exceeded for cores")))

	b.visit(s.url + "/incidents")
	b.submit("q", "quota")
	b.sees(".incidents li:first-child", "quota-test")
	b.sees(".incidents", "out of Nova quota")

	b.visit(s.url + "/search")
	b.submit("q", "“completed successfully”")
	b.sees(".records mark", "completed successfully")
	b.follow(`.records a[href*="what=elm"]`)
	b.sees(".trace", "CREATE COMPLETE")
	b.lacks("main", "CREATE FAILED")
	b.lacks("main", "Open the incident")
	b.follow(".namesakes li:first-child a")
	b.sees(".trace", "CREATE FAILED")
	b.lacks(".trace", "CREATE COMPLETE")

	b.visit(s.url + "/search?q=Creating")
	b.follow(`.records a[href*="what=` + requestID(1) + `"]`)
	b.sees(".trace", "HTTP exception thrown")

	b.visit(s.url + "/signatures")
	b.submit("q", first.line(5, "heat.engine.stack", outOfCores))
	b.sees(".catalogue li:first-child", "nova-quota-exceeded")
}

func TestBrowserRecords(t *testing.T) {
	b := openBrowser(t)
	var log strings.Builder
	for n := range 40 {
		log.WriteString(operation{n, "02 08:00", "old" + requestID(n)[4:12], "acme"}.completes())
	}
	elm := operation{50, "02 09:14", "elm", "acme"}
	log.WriteString(lines(elm.begins(), elm.line(4, "heat.engine.resource", `CREATE: Server "vm" Stack "elm"`),
		"2026-03-02 09:14:04.250 7 ERROR heat.engine.resource Traceback (most recent call last):\n",
		"2026-03-02 09:14:04.250 7 ERROR heat.engine.resource ValueError: no widget\n",
		elm.line(5, "heat.engine.stack", "Stack CREATE FAILED (elm): Resource CREATE failed: "+outOfCores),
		operation{51, "03 09:00", "ash", "acme"}.fails(outOfCores), operation{52, "03 09:30", "oak", "acme"}.fails(noHost)))
	store := t.TempDir()
	runCommand(t, "ingest", "--store", store, (&site{t: t}).write("heat-engine.log", log.String()))
	url := serveCommand(t, "", "--store", store)

	b.visit(url + "/search")
	b.sees(".records li:first-child", "FAILED (oak)")
	b.submit("q", "level:error")
	b.sees(".records", "no widget")
	for _, until := range []string{"2026-03-02 09:14", "2026-03-02 09:14:05"} {
		b.submit("q", "", "until", until)
		b.sees(".records li:first-child", "FAILED (elm)")
	}

	// Each part of the chart is one cause on one day, and the list says which.
	b.visit(url + "/incidents")
	b.until(`document.querySelectorAll(".days rect").length === 3`)
	b.follow(`.days a[href*="cause=nova-quota-exceeded&day=2026-03-03"] rect`)
	b.sees(".incidents", "ash")
	b.lacks(".incidents", "elm")
	b.lacks(".incidents", "oak")
	b.submit("status", "failed")
	b.sees(".chip", "cause: nova-quota-exceeded")
	b.follow(".chip")
	b.sees(".incidents", "oak")
}
