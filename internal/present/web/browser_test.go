package web

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/loglens/loglens/internal/dev/testkit"
)

type css = chromedp.CSS

// browser is a tab of real Chromium. A message of error on its console fails the test.
type browser struct {
	t   *testing.T
	ctx context.Context
}

func openBrowser(t *testing.T) *browser {
	t.Helper()
	path := testkit.Tool(t, cmp.Or(os.Getenv("LOGLENS_CHROMIUM"), "chromium"))
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.DisableGPU, chromedp.WindowSize(1280, 900),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.StartTimeout(time.Minute))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox)
	}
	ctx, timeUp := context.WithTimeout(context.Background(), 2*time.Minute)
	ctx, stop := chromedp.NewExecAllocator(ctx, options...)
	ctx, closeTab := chromedp.NewContext(ctx)
	var listening sync.WaitGroup
	t.Cleanup(func() { closeTab(); stop(); timeUp(); listening.Wait() })
	console := chromedp.Console(ctx)
	listening.Go(func() {
		for message, err := range console {
			if err != nil {
				return
			}
			if message.IsException() || message.Type == "error" {
				t.Errorf("console: %v (%s)", message, message.URL)
			}
		}
	})
	return &browser{t, ctx}
}

func (b *browser) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	if err := chromedp.Do(b.ctx, steps...); err != nil {
		b.t.Fatal(err)
	}
}

// until waits for an expression to hold, across any navigation.
func (b *browser) until(expression string) {
	b.t.Helper()
	for deadline := time.Now().Add(30 * time.Second); ; time.Sleep(20 * time.Millisecond) {
		holds, err := chromedp.Run(b.ctx, chromedp.Evaluate[bool](`document.readyState === "complete" && Boolean(`+expression+`)`))
		if holds {
			return
		}
		if time.Now().After(deadline) {
			text, _ := chromedp.Run(b.ctx, chromedp.Evaluate[string](`location.href + "\n" + document.body.innerText`))
			b.t.Fatalf("never true: %s (%v) on %.3000s", expression, err, text)
		}
	}
}

// sees waits for an element that shows a text.
func (b *browser) sees(selector, text string) {
	b.t.Helper()
	b.until("[...document.querySelectorAll(`" + selector + "`)].some(e => e.innerText.includes(`" + text + "`))")
}

func TestBrowser(t *testing.T) {
	s, b := start(t, func(c *Config) { c.Token = "right" }), openBrowser(t)
	archive, err := filepath.Abs(sosreport)
	if err != nil {
		t.Fatal(err)
	}
	b.do(chromedp.Navigate(s.url+"/login"), chromedp.SendKeys(css("[name=token]"), "right"+kb.Enter))
	b.sees("h1", "Why did it fail?")

	b.do(chromedp.SetUploadFiles(css("[name=file]"), []string{archive}))
	b.sees(".incidents", "zelkova")
	b.do(chromedp.Click(`//ul[contains(@class, "incidents")]//a[contains(., "banyan")]`))
	b.sees(".finding h2", "out of Nova quota for cores")
	b.sees(".command", "openstack quota show")
	b.until(`[...document.querySelectorAll(".mark.consequence")].map(m => m.getBBox().x).reduce((a, b) => Math.min(a, b)) > document.querySelector(".mark.cause").getBBox().x`)
	b.do(chromedp.Click(css(".command .copier")))
	b.sees(".command .copier", "Copied")

	b.do(chromedp.Click(css(".evidence .place")))
	b.sees("#here", "Quota exceeded for cores")
	b.until(`(top => top > 0 && top < innerHeight)(document.getElementById("here").getBoundingClientRect().top)`)

	b.do(chromedp.Click(css(`nav a[href^="/search"]`)))
	b.until(`document.activeElement.name === "q"`)
	b.do(chromedp.KeyEvent(`"exceeded for cores"` + kb.Enter))
	b.sees(".records mark", "exceeded for cores")
	b.until(`document.querySelector("#tally .chart rect")`)
	b.do(chromedp.Click(css(`.records a[href*="what=banyan"]`)))
	b.sees(".trace .proves", "Quota exceeded")

	b.do(chromedp.Navigate(s.url), chromedp.SetValue(css("textarea"), failedStack("elm", "acme", markup)), chromedp.Click(css(".paste button")))
	inert := `!document.querySelector("main img, main script") && document.title !== "ran"`
	b.sees(".proof pre", markup)
	b.until(inert)
	b.do(chromedp.Click(css(".evidence .place")))
	b.sees("#here", markup)
	b.until(inert)

	// The report needs nothing but itself, and its policy lets its own style through.
	list, _ := s.uploads.List()
	file := filepath.Join(t.TempDir(), "report.html")
	got := s.ask("GET /api/v1/report?upload="+list[0].ID, nil, "Authorization: Bearer right")
	if err := os.WriteFile(file, []byte(got.body), 0o600); err != nil || !strings.Contains(got.body, "elm") {
		t.Fatal(err, got)
	}
	b.do(chromedp.Navigate("file://" + file))
	b.sees(".proof pre", markup)
	b.until(inert + ` && getComputedStyle(document.querySelector(".finding")).borderLeftWidth === "4px"`)

	// The store's page notices a writer.
	b.do(chromedp.Navigate(s.url + "/incidents"))
	b.sees("h2", "store is empty")
	s.ingest(samples + "/kolla")
	b.sees(".incidents", "rowan")
}
