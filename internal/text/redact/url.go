package redact

import "bytes"

// userinfo masks the password of scheme://user:password@host, given the offset of
// an @. A transport URL lists several hosts, each with a password, and Heat
// rewrites a nested reason as "scheme: //user: password@host".
func (f *finder) userinfo(at int) {
	start, spaced := f.authorityStart(at)
	if start < 0 || f.has(at+1, "sha256:") {
		return
	}
	info := f.text[start:at]
	if host := bytes.LastIndexByte(info, '@'); host >= 0 {
		if comma := bytes.IndexByte(info[host:], ','); comma >= 0 {
			start += host + comma + 1
			info = f.text[start:at]
		}
	}
	user, secret, found := bytes.Cut(info, []byte(":"))
	if bytes.ContainsAny(user, "/?#[") || !spaced && bytes.IndexByte(info, ' ') >= 0 {
		return
	}
	if !found {
		if len(user) >= 20 && digit.count(user) > 0 && tokenByte.all(user) { // a token in the user's place
			f.mask(start, at)
		}
		return
	}
	secret = bytes.TrimPrefix(secret, []byte(" "))
	port := digit.span(secret)
	if port > 0 && port < len(secret) && secret[port] == '/' || isPlaceholder(secret) {
		return // the @ is in the path
	}
	if host := bytes.IndexByte(secret, '@'); host >= 0 && bytes.IndexByte(secret[host:], '/') >= 0 {
		return
	}
	f.mask(at-len(secret), at)
}

// authorityStart returns the offset after the :// of the URL that holds an offset,
// or -1, and whether that URL has a space after each colon.
func (f *finder) authorityStart(at int) (start int, spaced bool) {
	for i := at - 1; i >= max(0, at-1024); i-- {
		switch c := f.text[i]; {
		case c == '/' && f.has(i-2, "://"):
			return i + 1, false
		case c == '/' && f.has(i-3, ": //"):
			return i + 1, true
		case c == '/' && f.has(i-4, `:\/\/`):
			return i + 1, false
		case c == '=' && f.has(i-5, "proxy="): // a proxy needs no scheme
			return i + 1, false
		case c == ' ' && f.at(i-1) == ':':
		case space[c] || c == '"' || c == 'n' && f.at(i-1) == '\\' || c == '@' && f.at(i+1) == '@' && f.at(i+2) == '@':
			return -1, false
		}
	}
	return -1, false
}
