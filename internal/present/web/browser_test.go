package web

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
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

// chromium is the one browser that all the tests share. The first of them starts it.
var chromium struct {
	sync.Once
	ctx  context.Context
	err  error
	stop func()
}

func TestMain(m *testing.M) {
	m.Run()
	if chromium.stop != nil {
		chromium.stop()
	}
}

func startChromium(path string) {
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.DisableGPU,
		chromedp.WindowSize(1280, 900), chromedp.StartTimeout(2*time.Minute), chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-component-update", true), chromedp.Flag("allow-insecure-localhost", true))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox)
	}
	ctx, stop := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, closeTab := chromedp.NewContext(ctx)
	chromium.ctx, chromium.stop, chromium.err = ctx, func() { closeTab(); stop() }, chromedp.Do(ctx)
}

// openBrowser opens a window with cookies of its own. The console may report the failures that are expected.
func openBrowser(t *testing.T, expected ...string) *browser {
	t.Helper()
	path := testkit.Tool(t, cmp.Or(os.Getenv("LOGLENS_CHROMIUM"), "chromium"))
	if chromium.Do(func() { startChromium(path) }); chromium.err != nil {
		t.Fatal(chromium.err)
	}
	ctx, timeUp := context.WithTimeout(chromium.ctx, 5*time.Minute)
	ctx, closeTab := chromedp.NewContext(ctx, chromedp.WithNewBrowserContext())
	var listening sync.WaitGroup
	t.Cleanup(func() { closeTab(); timeUp(); listening.Wait() })
	console := chromedp.Console(ctx)
	listening.Go(func() {
		for message, err := range console {
			if err != nil {
				return
			}
			excused := slices.ContainsFunc(expected, func(part string) bool { return strings.Contains(fmt.Sprint(message), part) })
			if message.IsException() || message.Type == "error" && !excused {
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
	for deadline := time.Now().Add(90 * time.Second); ; time.Sleep(20 * time.Millisecond) {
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

// lacks checks that the page, which has loaded, does not show a text within an element.
func (b *browser) lacks(selector, text string) {
	b.t.Helper()
	if shown := b.text(selector); shown == "" || strings.Contains(shown, text) {
		b.t.Errorf("%s should lack %q, and is %q", selector, text, shown)
	}
}

func (b *browser) text(selector string) string {
	b.t.Helper()
	return b.eval("[...document.querySelectorAll(`" + selector + "`)].map(e => e.innerText).join(`\n`)")
}

func (b *browser) eval(expression string) string {
	b.t.Helper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[string]("String("+expression+")"))
	if err != nil {
		b.t.Fatal(err)
	}
	return value
}

// arrived holds on any page but that of a slow search, which goes on to its results by itself.
const arrived = `!document.querySelector(".empty[role=status]")`

func (b *browser) visit(address string) {
	b.t.Helper()
	b.do(chromedp.Navigate(address))
	b.until(arrived)
}

// follow clicks an element, and waits for the page that it leads to.
func (b *browser) follow(selector string) {
	b.t.Helper()
	b.eval("window.left = true")
	b.until("document.querySelector(`" + selector + "`)")
	b.do(chromedp.Click(css(selector)))
	b.until("!window.left && " + arrived)
}

// submit fills in pairs of field and value among the filters, and waits for the results.
func (b *browser) submit(pairs ...string) {
	b.t.Helper()
	for n := 0; n < len(pairs); n += 2 {
		b.eval(fmt.Sprintf("document.querySelector('.filters [name=%s]').value = %q", pairs[n], pairs[n+1]))
	}
	b.follow(".filters button")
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
	b.sees(".advice li .command", "openstack quota set")
	b.until(`getComputedStyle(document.querySelector(".advice li .command code")).backgroundColor === "rgba(0, 0, 0, 0)"`)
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
}
