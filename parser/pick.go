package parser

import (
	"bytes"

	"github.com/loglens/loglens/internal/text/redact"
)

// Pick reads a chunk of any text: by [Parser.ParseMixed] if it is a paste's or [IsMixed], and then its records' Origin
// is marked Mixed; or else by [Parser.Parse].
//
// Most records of a program's log are of no use to a diagnosis, and redacting them and taking them apart is most of the
// cost. So wants, unless it is nil, is first shown each record of one line, below Error, whose format has a header.
//
//   - What wants sees is not yet redacted, so it must never be stored or shown. It may lack its IDs, user and project.
//   - The answer for a Debug record of oslo's must hold for all of that logger's.
//   - A record that is turned down is still emitted, but [Record.PassedOver].
func (p *Parser) Pick(chunk []byte, firstLine int, wants func(*Record) bool, emit func(*Record)) {
	origin := p.origin
	if origin.Paste == "" && !origin.Mixed {
		if p.lines.split(chunk); !p.lines.mixed(origin) {
			p.folds = origin.Service != "" // or else each logger may be a service of its own
			p.parse(firstLine, wants, emit)
			p.folds = false
			return
		}
	}
	p.origin = new(*origin)
	p.origin.Mixed = true
	p.ParseMixed(chunk, firstLine, emit)
	p.origin = origin
}

// Skim is Parse for a caller that does not read oslo's DEBUG records. It passes over those as [Parser.Pick] does.
func (p *Parser) Skim(chunk []byte, firstLine int, emit func(*Record)) {
	p.lines.split(chunk)
	p.parse(firstLine, func(r *Record) bool { return r.Level != Debug || r.Format != Oslo }, emit)
}

// hasHeader reports whether a logger wrote the open record. A secret of such a record stands within it, whereas one in
// a script's output can run on through any number of them.
func (o *openRecord) hasHeader() bool {
	return o.shape == Oslo || o.shape == Klog || o.shape == HTTP || o.shape == KlogJSON || o.shape == OsloJSON
}

func (p *Parser) unwanted() bool {
	return p.wants != nil && p.rec.Level < Error && p.open.hasHeader() && p.open.single && !p.wants(&p.rec)
}

func (p *Parser) passOver() {
	r := &p.rec
	p.noteDull()
	r.Text, r.Message, r.Fields, r.LineMap = nil, nil, r.Fields[:0], nil
	r.Instance, r.RequestID, r.GlobalRequestID, r.User, r.Project = nil, nil, nil, nil, nil
	p.emit(r)
}

// errorMargin is how far round an error a secret's name is looked for, since some programs log each line of a
// command's output as an error of its own.
const errorMargin = 400

// searchFindsSecret searches the open record, and reports whether it may show a secret.
func (p *Parser) searchFindsSecret() bool {
	o, r := &p.open, &p.rec
	if !o.hasHeader() || redact.MayBeCertificateKey(r.Message) {
		return true
	}
	from, to := o.start, o.end
	if r.Level >= Error {
		from, to = max(0, from-errorMargin), min(len(p.shown), to+errorMargin)
	} else if o.said > 0 && (o.shape == Klog || o.shape == Oslo && bytes.Equal(o.context, p.searchedContext)) {
		from = o.said - 1 // the rest of a header has no room for one
	}
	if redact.Finds(p.shown, from, to) {
		return true
	}
	if o.shape == Oslo {
		p.searchedContext = o.context
	}
	return false
}

// hasKeyMarker reports whether a line may be the first or last of a private key that is logged line by line.
func (s *lines) hasKeyMarker() bool {
	const longest = 2048 // a longer line holds a whole key or none, and is slow to search if it is base64
	for i := range s.ends {
		if text := s.line(i); len(text) <= longest && containsAround(text, "PRIVATE KEY", len("PRIVATE KE")) {
			return true
		}
	}
	return false
}
