package web

import (
	"net/http"
	"testing"

	"github.com/chromedp/chromedp"
)

func TestBrowserTimeline(t *testing.T) {
	b := openBrowser(t)
	s, id := triageSite(t)
	s.expect("GET /timeline", http.StatusBadRequest, "needs the name")
	s.expect("GET /timeline?what=nothing", http.StatusOK, "No operation")
	b.do(chromedp.Navigate(s.url+"/incidents/"+id), chromedp.Click(css(`.head a[href*="/timeline"]`)))
	b.sees("h1", "banyan")
	b.sees(".gantt .failed .state", "failed")
	b.until(`[...document.querySelectorAll(".gantt .failed rect")].some(bar => bar.getBBox().width > 20)`)
}
