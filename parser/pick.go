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
//   - What wants sees is not yet redacted: it must keep and show nothing.
//   - That may lack its IDs, user and project, and its Fields too, unless one is an error or an event's type.
//   - Its answer for a Debug record of oslo's must hold for all of that logger's.
//   - A record that it turns down is emitted with no Text, and only its Origin, Line, Time, Level, Format, Host,
//     Service, PID and Logger. It stands for as many records as it has Lines; the next record has their last time.
func (p *Parser) Pick(chunk []byte, firstLine int, wants func(*Record) bool, emit func(*Record)) {
	origin := p.origin
	if p.lines.split(chunk); origin.Paste == "" && !origin.Mixed && !p.lines.mixed(origin) {
		p.folds = origin.Service != "" // or else each logger may be a service of its own
		p.parse(firstLine, wants, emit)
		p.folds = false
		return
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

// finishIfWanted completes the open record's message, but need not if it returns false.
func (p *Parser) finishIfWanted() bool {
	o, r := &p.open, &p.rec
	ask := p.wants != nil && o.hasHeader() && o.single
	if o.shape != Klog {
		return !ask || r.Level >= Error || p.wants(r)
	}
	// Most of a structured line is its pairs, and its quoted message is usually enough to go by.
	if whole := r.Message; ask && r.Level < Error && hasPrefix(whole, `"`) {
		if message, pairs, ok := p.cutQuotedMessage(whole); ok && !hasTellingKey(pairs) {
			if r.Message = message; !p.wants(r) {
				return false
			}
			r.Message, ask = whole, false
		}
	}
	p.finishKlog()
	return !ask || r.Level >= Error || p.wants(r)
}

// hasTellingKey reports whether pairs may hold an error, another message, or the type of a Kubernetes event.
func hasTellingKey(pairs []byte) bool {
	for at := 0; ; at++ {
		n := bytes.IndexByte(pairs[at:], '=')
		if n < 0 {
			return false
		}
		if at += n; at < 4 {
			continue
		}
		switch string(pairs[at-4 : at]) {
		case " err", "rror", "ures", " msg", "sage", "type": // err, error, failures, msg, message, type
			return true
		}
		if pairs[at-1] == '"' { // old klogr quotes its keys
			return true
		}
	}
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

// maySpill reports whether the open record may show a secret.
func (p *Parser) maySpill() bool {
	o, r := &p.open, &p.rec
	if !o.hasHeader() || redact.MayContinueKey(r.Message) {
		return true
	}
	from, to := o.start, o.end
	switch {
	case r.Level >= Error:
		from, to = max(0, from-errorMargin), min(len(p.shown), to+errorMargin)
	case o.said > 0 && (o.shape == Klog || o.shape == Oslo && bytes.Equal(o.context, p.searchedContext)):
		from = o.said - 1 // the rest of a header has no room for one
	case o.shape == Oslo:
		p.searchedContext = o.context
	}
	return redact.Finds(p.shown, from, to)
}
