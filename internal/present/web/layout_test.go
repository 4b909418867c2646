package web

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/loglens/loglens/incident"
)

// collisions lists the texts of a page that lie on each other or on its timeline, or beyond its width.
const collisions = `(() => {
	const boxes = [], found = [], walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
	for (let text; text = walker.nextNode();) {
		const parent = text.parentElement, range = new Range();
		if (!text.data.trim() || !parent.checkVisibility() || parent.closest(".unseen, .skip, .scroll, .pinned, .mark, option")) continue;
		range.selectNode(text);
		for (let {left, right, top, bottom} of range.getClientRects()) {
			for (let e = parent; e; e = e.parentElement) {
				if (getComputedStyle(e).overflowX === "visible") continue;
				const clip = e.getBoundingClientRect(), {overflowX, textOverflow} = getComputedStyle(e);
				if (overflowX === "hidden" && textOverflow !== "ellipsis" && right > clip.right + 1) found.push(text.data + " is cut off");
				[left, right] = [Math.max(left, clip.left), Math.min(right, clip.right)];
			}
			boxes.push({name: text.data.trim().slice(0, 40), text, left, right, top, bottom});
		}
	}
	const meet = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 2 && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 3;
	const areas = selector => [...document.querySelectorAll(selector)].map(e => e.getBoundingClientRect());
	if (areas(".lanes").some(lanes => areas(".timeline svg").some(drawing => meet(lanes, drawing)))) found.push("the lanes' names lie on the drawing");
	for (const kind of [".mark circle", ".filters :is(input, select, button)"]) {
		if (areas(kind).some((a, n, all) => all.slice(n + 1).some(b => meet(a, b)))) found.push("two of " + kind + " lie on each other");
	}
	if (document.documentElement.scrollWidth > innerWidth) found.push("the page is too wide");
	boxes.sort((a, b) => a.top - b.top).forEach((a, n) => {
		if (a.right > document.documentElement.clientWidth + 1) found.push(a.name + " is beyond the edge");
		for (const b of boxes.slice(n + 1, n + 60)) {
			if (a.text !== b.text && meet(a, b)) found.push(a.name + " lies on " + b.name);
		}
	});
	return found.slice(0, 8).join("; ");
})()`

// TestBrowserLayout looks at every kind of page at a desk's width and a phone's.
// With LOGLENS_SCREENSHOTS=DIR it saves a picture of each.
func TestBrowserLayout(t *testing.T) {
	s, b := start(t), openBrowser(t, "404", "401")
	s.ingest(samples+"/kolla", samples+"/node", samples+"/capo")
	failed := s.upload("empty.log", "")
	pages := [][2]string{
		{"uploads", "/"}, {"upload", "/uploads/" + failed.ID}, {"incidents", "/incidents"},
		{"filtered", "/incidents?cause=nova-quota-exceeded"}, {"search", "/search?q=quota&limit=5"},
		{"trace", "/trace?what=rowan&limit=12"}, {"signatures", "/signatures?q=quota+cores"},
		{"signature", "/signatures/nova-quota-exceeded"}, {"error", "/nowhere"}, {"mutes", "/mutes"},
		{"timeline", "/timeline?what=rowan"},
		{"log", "/log?line=3&file=" + samples + "/kolla/heat/heat-api.log"},
	}
	for _, i := range decode[incident.Report](s, s.expect("GET /api/v1/incidents", 200)).Incidents {
		pages = append(pages, [2]string{"incident-" + filepath.Base(i.Subject.Name), "/incidents/" + i.ID})
	}
	objects := s.upload("objects.yaml", read(t, "testdata/objects.yaml"))
	pages = append(pages, [2]string{"objects", "/incidents/" + objects.Result.Incidents[0].ID + "?upload=" + objects.ID})
	pages = append(pages, [2]string{"login", start(t, func(c *Config) { c.Token = "right" }).url})
	for _, page := range pages {
		if strings.HasPrefix(page[1], "/") {
			page[1] = s.url + page[1]
		}
		b.visit(page[1])
		for _, width := range []int64{1280, 340} {
			b.do(chromedp.EmulateViewport(width, 800))
			if found := b.eval(collisions); found != "" {
				t.Errorf("%s, %d wide: %s", page[0], width, found)
			}
			b.screenshot(fmt.Sprint(page[0], "-", width))
		}
	}
}

func (b *browser) screenshot(name string) {
	b.t.Helper()
	dir := os.Getenv("LOGLENS_SCREENSHOTS")
	if dir == "" {
		return
	}
	picture, err := chromedp.Run(b.ctx, chromedp.FullScreenshot(100))
	if err == nil {
		err = os.WriteFile(filepath.Join(dir, name+".png"), picture, 0o600)
	}
	if err != nil {
		b.t.Fatal(err)
	}
}
