package redact

import "bytes"

// A kind says how sure it is that a name's value is a secret.
type kind int

const (
	password      kind = iota // whatever the value looks like
	token                     // unless the value is prose
	reference                 // "secret": the value may also be the name of an object
	key                       // the value may also be a path or a name
	random                    // only if the value looks generated
	login                     // user:password, plain or in base64
	blob                      // an encoded file
	signature                 // of a URL or an OAuth header
	authorization             // a scheme, then credentials
	cookie
)

// kinds holds each kind by its name in forms.yaml.
var kinds = map[string]kind{
	"password": password, "token": token, "reference": reference, "key": key, "random": random, "login": login,
	"blob": blob, "signature": signature, "authorization": authorization, "cookie": cookie,
}

// A form is the way a value is tied to its name.
type form int

const (
	assigned form = iota // name=value, and any form that leaves no doubt
	labelled             // name: value, which may be prose
	flagged              // --name value
	spoken               // name value, which is nearly always prose
)

// A pair is a name that may have a secret value.
type pair struct {
	kind      kind
	form      form
	start     int    // of the name
	name      []byte // without quotes
	nameQuote []byte // what closes the name, if it is quoted
}

// named inspects a name whose telling word is text[start:end].
func (f *finder) named(k kind, start, end int) {
	// Only a few suffixes leave the meaning as it is: password_file holds no password.
	suffix := f.ahead(end, 16)
	suffix = suffix[:nameByte.span(suffix)]
	if word := bytes.TrimLeft(suffix, "_-"); !digit.all(word) &&
		!oneOf(word, "input", "value", "b64", "base64", "hash", "string",
			"str", "plain", "new", "old", "confirm", "in") {
		f.variable(k, start, end, suffix)
		return
	}
	end += len(suffix)
	p := pair{kind: k, start: f.skipBack(start+1, nameByte, 64)}
	p.name = f.text[min(p.start, end):end]
	if k == reference && isSecretName(p.name) {
		p.kind = password
	}
	if oneOf(p.name, "bypass", "oldpwd") || oneOf(p.name, "pwd") && f.at(f.quoteAt(f.skip(end, tieByte))) == '/' {
		return
	}
	at := f.quoteAt(end)
	p.nameQuote = f.text[end:at]
	if len(p.nameQuote) > 0 && f.at(at) == ']' {
		at++
	}
	next := f.skip(at, blank)
	isFlag := f.at(p.start) == '-'
	switch c := f.at(next); {
	case c == '=' && f.at(next+1) != '=':
		f.afterEquals(p, at, next)
	case c == '%' && next == end:
		f.percentEncoded(p.start, end)
	case c == '&' && next == end:
		f.escapedLine(end, end)
	case c == ':':
		p.form = labelled
		f.value(p, f.skip(next+1, blank))
	case c == '|' && f.at(f.skipBack(p.start, blank, 4)-1) == '|':
		f.tableCell(p, f.skip(next+1, blank))
	case c == '>' && f.at(p.start-1) == '<':
		v, _, closed := bytes.Cut(f.restOfLine(next+1, 512), []byte("</"))
		if closed && k == password && !bytes.ContainsAny(v, `"\`) {
			f.mask(next+1, next+1+len(v))
		}
	case c == ',' && f.secondOfPair(p, next):
	case f.has(next, "is invalid: "): // Heat quotes a rejected parameter value
		if next += len("is invalid: "); f.has(next, "value ") {
			next += len("value ")
		}
		if f.quoteAt(next) > next {
			f.value(p, next)
		}
	case c == ',' || c == '}' || c == ')' || f.endsLine(at) || f.has(next, "value"):
		f.valueOfEntry(p, next)
	case next > at && len(p.nameQuote) == 0 && c != '-' && (isFlag || k != random && k != login):
		p.form = spoken
		if isFlag && f.at(p.start+1) == '-' && !startsWith(p.name, "--no-", "--ask-", "--skip-") {
			p.form = flagged
		}
		f.value(p, next)
	}
}

// variable handles PASSWORD_OF_X=value, where only a random value shows a secret.
func (f *finder) variable(k kind, start, end int, suffix []byte) {
	at := end + len(suffix)
	if k > reference || f.at(at) != '=' || !envByte.all(f.text[start:at]) || holds(suffix, "id", "name") {
		return
	}
	at = f.quoteAt(at + 1)
	v := f.text[at:f.skip(at, encodedByte)]
	if len(v) >= 8 && digit.count(v) > 0 && !isPath(v) && (isRandom(v) || hex.all(v)) {
		f.mask(at, at+len(v))
	}
}

// afterEquals handles name=value and name = value. In a shell, name= word gives no value.
func (f *finder) afterEquals(p pair, nameEnd, equals int) {
	at := equals + 1
	if equals > nameEnd {
		if f.at(at) == '>' {
			at++
		}
		at = f.skip(at, blank)
		if at-equals > 2 && !f.endsLine(f.bareEnd(p, at)) { // oslo's list of options: an empty value, then its caller
			return
		}
	}
	f.value(p, at)
}

// tableCell handles the row | name | value |.
func (f *finder) tableCell(p pair, at int) {
	end := f.bareEnd(p, at)
	if bar := f.skip(end, blank); f.at(bar) == '|' && f.endsLine(bar+1) {
		f.value(p, at)
	}
}
