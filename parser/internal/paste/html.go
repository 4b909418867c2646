package paste

import (
	"html"
	"strings"
)

// isHTML reports whether the lines are a page or a mail, rather than a log that quotes an error page.
func isHTML(lines []Line) bool {
	filled, marked := 0, 0
	for _, l := range lines {
		if l.Blank() {
			continue
		}
		if filled++; !strings.Contains(l.Text, "<") {
			continue
		}
		s := trim(l.Text)
		name, closing := tagAt(s)
		opens := filled == 1 && name != "" && !closing
		if opens || Contains(s, "<div dir=", "<blockquote", "<PRE>", `class="gmail`, `class="Mso`) {
			return true
		}
		breaks := strings.Count(s, "<br>") + strings.Count(s, "</div>")
		if breaks > 2 || HasSuffix(s, "<br>", "<br/>", "<br />", "<BR>", "</div>") {
			marked++
		}
	}
	return marked*2 > filled
}

// tagAt returns the name of the HTML tag that s begins with, and whether it ends an element.
// It knows tags by name, because logs are full of <module> and <none>.
func tagAt(s string) (name string, closing bool) {
	if len(s) < 3 || s[0] != '<' {
		return "", false
	}
	if s[1] == '!' {
		return "!", false
	}
	s, closing = strings.CutPrefix(s[1:], "/")
	n := 0
	for n < len(s) && (isAlnum(s[n]) || n == 1 && s[n] == ':') {
		n++
	}
	if n < len(s) && !HasPrefix(s[n:], " ", "/", ">", "\t", "\u00a0") {
		return "", false
	}
	switch name = strings.ToLower(s[:n]); name {
	case "a", "b", "i", "u", "em", "strong", "span", "font", "tt", "code", "small", "big", "sub", "sup", "wbr", "img",
		"o:p", "html", "head", "body", "meta", "link", "style", "script", "table", "tbody", "thead", "td", "th", "ul",
		"ol", "center":
		return name, closing
	}
	if isBlockTag(name) {
		return name, closing
	}
	return "", false
}

func isBlockTag(name string) bool {
	switch name {
	case "br", "div", "p", "pre", "li", "tr", "blockquote", "hr", "title", "h1", "h2", "h3", "h4":
		return true
	}
	return false
}

// page collects the lines that a browser would show.
type page struct {
	out  []Line
	text []byte
	line Line
	// pre is set where a newline of the source is a line break, inTag inside a tag, hidden inside a style or script.
	pre, inTag, hidden bool
	// plain makes it so outside <pre> too.
	plain bool
}

func (p *page) add(l Line) {
	if len(p.text) == 0 {
		if !p.pre {
			l.Text = trimLeft(l.Text)
		}
		p.line.First = l.First
	}
	if l.Text != "" && !p.hidden {
		p.text, p.line.Last = append(p.text, l.Text...), l.Last
	}
}

// end finishes the line under way. With always, it does so even if that is empty.
func (p *page) end(at int, always bool) {
	if len(p.text) == 0 {
		if !always {
			return
		}
		p.line = Line{First: at, Last: at}
	}
	p.line.Text = string(p.text)
	p.out, p.text = append(p.out, p.line), p.text[:0]
}

// decodeHTML takes out the tags and breaks lines where a browser would. It leaves entities to decodeCharacters.
func (d *document) decodeHTML() {
	if !isHTML(d.lines) {
		return
	}
	// Markdown with a tag or a comment in it keeps its newlines.
	breaks := 0
	for _, l := range d.lines {
		breaks += strings.Count(l.Text, "<br") + strings.Count(l.Text, "<div") + strings.Count(l.Text, "<p>")
	}
	p := page{plain: breaks*8 < len(d.lines)}
	p.pre = p.plain
	for n, l := range d.lines {
		p.read(l)
		switch {
		case p.inTag:
		case p.pre:
			p.end(l.Last, true)
		case n+1 < len(d.lines) && familyAt(trimLeft(d.lines[n+1].Text)) != none:
			p.end(l.Last, false)
		case len(p.text) > 0:
			p.text = append(p.text, ' ')
		}
		if !p.pre && n+1 < len(d.lines) {
			d.lines[n+1].Text = trimLeft(d.lines[n+1].Text)
		}
	}
	p.end(0, false)
	d.lines, d.damaged = p.out, true
}

func (p *page) read(l Line) {
	from := 0
	for i := range len(l.Text) {
		if p.inTag {
			p.inTag, from = l.Text[i] != '>', i+1
			continue
		}
		name, closing := tagAt(l.Text[i:])
		if name == "" {
			continue
		}
		p.add(l.Slice(from, i))
		p.inTag, from = true, i+1
		switch name {
		case "style", "script":
			p.hidden = !closing
		case "pre":
			p.pre = !closing || p.plain
		case "td", "th":
			p.add(Line{Text: " ", First: l.At(i), Last: l.At(i)})
		}
		if isBlockTag(name) {
			p.end(l.At(i), name == "br")
		}
	}
	p.add(l.Slice(from, len(l.Text)))
}

// decodeEntities replaces only entities that end in a semicolon: "&region=" in a URL is none.
func decodeEntities(s string) string {
	var b strings.Builder
	for {
		before, after, found := strings.Cut(s, "&")
		b.WriteString(before)
		if !found {
			return b.String()
		}
		text, n := "&", strings.IndexByte(head(after, 9), ';')+1
		if n > 0 {
			text = strings.ReplaceAll(html.UnescapeString("&"+after[:n]), "\n", " ")
		}
		b.WriteString(text)
		s = after[n:]
	}
}
