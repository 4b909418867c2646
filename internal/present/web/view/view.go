// Package view draws the site's pages and the HTML report from one set of templates.
//
// Log text reaches a page only through html/template's escaping. No page has an inline script or style:
// what varies in size or place is drawn as SVG.
package view

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"html/template"
	"io"
	"io/fs"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/internal/present/report"
	"github.com/loglens/loglens/signatures"
)

//go:embed templates static
var files embed.FS

// View holds the parsed templates. It is safe for concurrent use.
type View struct{ templates *template.Template }

// New parses the templates. Times are shown in zone, and prefix is the path that the site is under.
func New(zone *time.Location, prefix string) *View {
	t := template.New("").Funcs(report.Options{Zone: zone}.Functions()).Funcs(template.FuncMap{
		"lower": strings.ToLower, "size": report.Size, "sentence": sentence, "short": short,
		"add": func(a, b int) int { return a + b },
		// A signature's texts are shown with each value's name in capitals.
		"blankText":   func(text string) string { return signatures.Text(text, strings.ToUpper) },
		"blankAdvice": report.SignaturePlan,
		"root":        func() string { return prefix },
		"zone":        func() string { return zoneName(zone) },
	})
	return &View{template.Must(t.ParseFS(files, "templates/*.html"))}
}

// Static returns the content of the stylesheet, the script or the icon.
func Static(name string) ([]byte, error) { return fs.ReadFile(files, "static/"+name) }

// Render returns a whole page or a fragment, by the name of its template.
func (v *View) Render(name string, data any) ([]byte, error) {
	var page bytes.Buffer
	if err := v.templates.ExecuteTemplate(&page, name, data); err != nil {
		return nil, err
	}
	return showControls(page.Bytes()), nil
}

// HTML writes a report as one file that loads nothing and runs nothing.
func HTML(w io.Writer, r *incident.Report, o report.Options) error {
	style, err := Static("style.css")
	if err != nil {
		return err
	}
	hash := sha256.Sum256(style)
	o.Width, o.Color = 0, false
	data := struct {
		Overview
		Policy    string
		Style     template.CSS
		Incidents []Incident
	}{
		Overview: NewOverview(r, o, nil), Style: template.CSS(style),
		Policy: "default-src 'none'; base-uri 'none'; style-src 'sha256-" +
			base64.StdEncoding.EncodeToString(hash[:]) + "'",
	}
	for _, told := range o.TellAll(r.Incidents) {
		data.Incidents = append(data.Incidents, Incident{Telling: told})
	}
	page, err := New(o.Zone, "").Render("report", data)
	if err == nil {
		_, err = w.Write(page)
	}
	return err
}

// showControls turns the characters that could hide or reorder a log's text, or drive a terminal, into visible escapes.
func showControls(page []byte) []byte {
	var out []byte
	copied := 0
	for at := 0; at < len(page); {
		if c := page[at]; ' ' <= c && c <= '~' || c == '\n' || c == '\t' {
			at++
			continue
		}
		r, size := utf8.DecodeRune(page[at:])
		if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) || r == utf8.RuneError && size == 1 {
			out = append(append(out, page[copied:at]...), report.Safe(string(page[at:at+size]))...)
			copied = at + size
		}
		at += size
	}
	if copied == 0 {
		return page
	}
	return append(out, page[copied:]...)
}

// short gives a file's name without its archive and folders, and of a long name the end.
func short(file string) string {
	const room = 44
	name := []rune(report.BaseName(file))
	if len(name) > room {
		return "…" + string(name[len(name)-room:])
	}
	return string(name)
}

// zoneName names a zone, and the local one by its abbreviation.
func zoneName(zone *time.Location) string {
	if zone == time.Local {
		return time.Now().Format("MST")
	}
	return zone.String()
}

// phrase is part of a sentence: words, or a command that stood in backticks.
type phrase struct {
	Text string
	Code bool
}

func sentence(text string) (phrases []phrase) {
	parts := strings.Split(text, "`")
	if len(parts)%2 == 0 {
		return []phrase{{Text: text}}
	}
	for n, part := range parts {
		phrases = append(phrases, phrase{part, n%2 == 1})
	}
	return phrases
}
