package web

import (
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/loglens/loglens/internal/run/pipeline"
)

func TestBrowserLiveList(t *testing.T) {
	s, b := start(t), openBrowser(t, "ERR_")
	b.visit(s.url + "/incidents")
	hurry := `setInterval(() => document.querySelector("[data-live]").dataset.live = 0.1, 20)`
	b.eval(hurry)
	b.sees("h2", "store is empty")
	writer := s.ingest(s.write("heat-engine.log", operation{1, "02 09:14", "elm", "acme"}.fails(noHost)))
	b.sees(".incidents", "elm")
	b.lacks("h1", "live")

	// A Ctrl-click leaves the focus on its link. The tab that it would open would hide this one.
	b.eval(`addEventListener("click", event => event.ctrlKey && event.preventDefault())`)
	rows, err := chromedp.Run(b.ctx, chromedp.Nodes(css(".incidents a")))
	if err != nil {
		t.Fatal(err)
	}
	b.do(chromedp.Click(css("#results summary")), chromedp.MouseClickNode(rows[0], chromedp.ButtonModifiers(chromedp.ModifierCtrl)))
	b.until(`document.activeElement.matches(".incidents a")`)
	more := s.write("heat-engine.log", operation{2, "02 09:20", "oak", "acme"}.fails(outOfCores))
	if _, err := pipeline.Ingest(t.Context(), writer, []string{more}, s.config.Pipeline); err != nil {
		t.Fatal(err)
	}
	b.sees(".incidents", "oak")
	b.until(`document.activeElement.innerText.includes("elm")`)

	for ago, want := range map[time.Duration]string{0: "live", time.Hour: "follow has stopped"} {
		if err := writer.Beat(t.Context(), time.Now().Add(-ago)); err != nil {
			t.Fatal(err)
		}
		b.sees("h1", want)
	}
	s.stop()
	b.sees("h1", "no answer from the server")
}
