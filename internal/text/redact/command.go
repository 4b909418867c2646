package redact

import "bytes"

// commandTriggers lists the commands that take a password by a flag whose name does not say so.
func commandTriggers() []trigger {
	flag := func(name string, hasUser bool) func(*finder, int, int) {
		return func(f *finder, start, _ int) {
			line := f.restOfLine(start, 512)
			if n := bytes.Index(line, []byte(name)); n >= 0 && !bytes.ContainsAny(line[:n], "|;&") {
				f.argument(start+n+len(name), hasUser)
			}
		}
	}
	next := func(f *finder, _, end int) {
		if c := f.at(end); c == ' ' || c == '=' {
			f.argument(end+1, true)
		}
	}
	return []trigger{
		{"curl -", flag(" -u ", true)}, {"curl http", flag(" -u ", true)},
		{"--user", next}, {"--proxy-user", next}, {"-creds", next},
		{"sshpass ", flag(" -p ", false)},
		{"docker login ", flag(" -p ", false)}, {"podman login ", flag(" -p ", false)},
		{"registry login", flag(" -p ", false)}, {"oc login ", flag(" -p ", false)},
		{"ipmitool ", flag(" -P ", false)},
		{"mysql -", flag(" -p", false)}, {"mysqldump -", flag(" -p", false)}, {"mariadb -", flag(" -p", false)},
		{"identified by ", func(f *finder, _, end int) {
			if f.quoteAt(end) > end {
				f.argument(end, false)
			}
		}},
	}
}

// argument masks the shell word at an offset; with hasUser, only what follows "user:".
func (f *finder) argument(at int, hasUser bool) {
	p := pair{kind: password, start: at}
	if !hasUser {
		f.value(p, at)
		return
	}
	start := f.quoteAt(at)
	user := f.ahead(start, 128)
	colon := bytes.IndexByte(user, ':')
	if colon < 0 || bytes.ContainsAny(user[:colon], " \t\r\n\"'\\") || colon > 0 && digit.all(user[:colon]) { // uid:gid
		return
	}
	if start == at {
		f.bareValue(p, start+colon+1)
	} else if end := f.closingQuote(start, start-1-at); end > start+colon && !isPlaceholder(f.text[start+colon+1:end]) {
		f.mask(start+colon+1, end)
	}
}
