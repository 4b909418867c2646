package redact

import (
	"bytes"
	"strings"
)

// A kind says how sure it is that a name's value is a secret.
type kind int

const (
	password      kind = iota // whatever the value looks like
	token                     // unless the value is prose
	reference                 // "secret": the value may also be the name of an object
	key                       // the value may also be a path or a name
	blob                      // an encoded file
	signature                 // of a URL or an OAuth header
	authorization             // a scheme, then credentials
	cookie
)

// nameTriggers lists the endings of names whose value is a secret. A space
// stands for an underscore, a hyphen or nothing. Each has 5 to 14 bytes, which
// keeps the scan to one pass.
func nameTriggers() (all []trigger) {
	for k, endings := range []string{
		password:  "password,passwd,passphrase,_pass,-pass,pass=,adminpass,db_pwd,mysql_pwd",
		token:     "token,trust id,api key,auth key,access key,secret key,ceph_key,add-key",
		reference: "secret,credential,credentials",
		key: "private key,ca_key,tls_key,ssl_key,ssh_key,client key,encryption key,ficate key,signing key," +
			"temp url key,hmac key,hmac keys,shared key,master key,session key,license key,fernet key,_key=",
		blob: "user data,key data,clouds.yaml,clouds_yaml,cloud.conf,cloud_conf,tls.key,ca.key,sa.key," +
			"configjson,kubeconfig",
		signature:     "signature,url_sig,&sig=,?sig=",
		authorization: "authorization",
		cookie:        "cookie",
	} {
		inspect := func(f *finder, start, end int) { f.named(kind(k), start, end) }
		for ending := range strings.SplitSeq(endings, ",") {
			for _, joint := range []string{"_", "-", ""} {
				all = append(all, trigger{strings.ReplaceAll(ending, " ", joint), inspect})
				if !strings.Contains(ending, " ") {
					break
				}
			}
		}
	}
	return all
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
	if f.at(end-1) == '=' {
		end--
	}
	// Only a few suffixes leave the meaning as it is: password_file holds no password.
	suffix := f.ahead(end, 16)
	suffix = suffix[:nameByte.span(suffix)]
	if word := bytes.TrimLeft(suffix, "_-"); !digit.all(word) &&
		!oneOf(word, "input", "value", "b64", "base64", "hash", "string", "str", "plain", "new", "old", "confirm") {
		f.variable(k, start, end, suffix)
		return
	}
	end += len(suffix)
	p := pair{kind: k, start: f.skipBack(start+1, nameByte, 64)}
	p.name = f.text[min(p.start, end):end]
	if k == reference && isSecretName(p.name) {
		p.kind = password
	}
	if oneOf(p.name, "bypass") {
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
	case c == ',' && len(p.nameQuote) > 0 && (isFlag || startsWith(p.name, "x-")): // arguments, or a header tuple
		if next = f.skip(next+1, blank); f.quoteAt(next) > next && f.at(f.quoteAt(next)) != '-' {
			f.value(p, next)
		}
	case f.has(next, "is invalid: "): // Heat quotes a rejected parameter value
		if next += len("is invalid: "); f.has(next, "value ") {
			next += len("value ")
		}
		if f.quoteAt(next) > next {
			f.value(p, next)
		}
	case c == ',' || f.endsLine(at):
		f.valueOfEntry(p, next)
	case next > at && len(p.nameQuote) == 0 && c != '-':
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

// valueOfEntry handles an entry that gives a name under "name" and its value
// under "value", as Kubernetes' env and Heat's deployment inputs do.
func (f *finder) valueOfEntry(p pair, at int) {
	if !bytes.HasSuffix(bytes.TrimRight(f.text[max(0, p.start-16):p.start], ` :"'\`), []byte("name")) {
		return
	}
	rest := f.ahead(at, 200)
	n := bytes.Index(rest, []byte("value"))
	if n < 0 || bytes.ContainsAny(rest[:n], "{}") || bytes.Contains(rest[:n], []byte("name")) {
		return
	}
	end := at + n + len("value")
	if colon := f.quoteAt(end); f.at(colon) == ':' {
		p.nameQuote = f.text[end:colon]
		f.value(p, f.skip(colon+1, blank))
	}
}
