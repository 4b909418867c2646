package redact

import "bytes"

// longValue is the length from which any value of a secret's name is masked.
// Judging no more than this keeps the work linear.
const longValue = 512

// isSecret judges the value text[start:end] of a pair.
func (f *finder) isSecret(p pair, start, end int, quoted bool) bool {
	v := f.text[start:end]
	if len(v) >= longValue && p.kind != random && p.kind != login {
		return true
	}
	if len(v) == 0 || isPlaceholder(v) || !quoted && isNoValue(p, v, f.at(end)) {
		return false
	}
	// A colon after a name also ends a clause: "failed to get token: EOF".
	if p.form == labelled && (len(p.nameQuote) == 0 || !quoted) && f.isProse(p, v, end, quoted) {
		return false
	}
	switch p.kind {
	case token:
		return len(v) >= 4 && (p.form != flagged || quoted || len(v) > 8 || !isWord(v))
	case reference:
		// klog names an object as secret="x" or "secret":"x".
		likeKlog := quoted && f.at(f.skipBack(start-1, backslash, 8)-1) != ' '
		oneWord := oneOf(p.name, "secret") && alnum.all(v) && !likeKlog
		return !isPath(v) && (envByte.all(p.name) || oneWord || !isObjectName(v))
	case key:
		neverAName := holds(p.name, "encryption", "url", "hmac", "shared")
		return len(v) >= 8 && !isPath(v) && (neverAName || !isObjectName(v) && !isPublicName(p.name))
	case random:
		return len(v) >= 20 && isGenerated(v) && !isPublicName(p.name)
	case login:
		plain := f.decodeBase64(start, longValue)
		return isLogin(v) || base64Byte.all(v) && isLogin(plain) || len(v) >= 16 && isGenerated(v)
	case blob:
		inlineFile := quoted && len(p.nameQuote) > 0 && holds(p.name, "data") && !objectByte.all(v)
		return len(v) >= 16 && !isPath(v) && (base64Byte.all(v) && isRandom(v) || inlineFile)
	case signature:
		return (p.form == assigned || quoted && isRandom(v)) && len(v) >= 8 && (!isObjectName(v) || alnum.all(v))
	case cookie:
		return bytes.IndexByte(v, '=') > 0
	}
	return true
}

// isGenerated reports whether v looks like random bytes in base64 or the like.
func isGenerated(v []byte) bool {
	v = v[:min(len(v), longValue)]
	return encodedByte.all(v) && isRandom(v) && (digit.count(v) > 0 || v[len(v)-1] == '=')
}

// isLogin reports whether v reads like user:password.
func isLogin(v []byte) bool {
	user, secret, _ := bytes.Cut(v[:min(len(v), longValue)], []byte(":"))
	isPlace := startsWith(secret, "//", ":") || digit.all(secret) // a URL, or a host and port
	return len(user) > 0 && userByte.all(user) && len(secret) >= 4 && !isPlace && space.count(secret) == 0
}

var userByte = newClass(lowers + uppers + digits + "_-.@$+|")

// isProse reports whether what follows "name:" is the rest of a sentence.
func (f *finder) isProse(p pair, v []byte, end int, quoted bool) bool {
	switch {
	case p.kind == cookie, p.kind == password && (quoted || f.isIndented(p)):
		return false
	case v[len(v)-1] == ':', !quoted && f.at(end) == ':', v[0] == '[', len(v) <= 3 && digit.all(v),
		bytes.ContainsAny(v, " ("), bytes.Contains(v, []byte("://")):
		return true
	case !isWord(v):
		return false
	}
	// A mask may stand for a word, and the verdict must be the same when the text is redacted again.
	afterMask := p.start > len(Mask) && f.has(p.start-1-len(Mask), Mask)
	afterWord := letter[f.at(p.start-2)] && !upper.all(f.text[f.skipBack(p.start-1, letter, 16):p.start-1])
	inSentence := f.at(p.start-1) == '/' || f.at(p.start-1) == ' ' && (afterWord || afterMask)
	takesWords := p.kind == password || startsWith(p.name, "x-") || p.kind == token && len(v) >= 8 && f.isIndented(p)
	return inSentence || !takesWords || !f.endsLine(end) && f.quoteAt(end) == end
}

// isWord reports whether v reads like a word, a CamelCase name or a dotted one.
func isWord(v []byte) bool {
	v = bytes.TrimRight(v, ".!?")
	capitals, others := upper.count(v), len(v)-letter.count(v)
	if others > 0 {
		return capitals <= 1 && others == joiner.count(v)
	}
	plain, shouted := capitals <= 1 && len(v) <= 16, capitals == len(v) && len(v) <= 12
	return plain || shouted || upper[v[0]] && 4*capitals <= len(v)+2
}

// isPlaceholder reports whether v stands for a value: a variable, a format verb or a digest.
func isPlaceholder(v []byte) bool {
	switch {
	case len(v) < 2:
		return false
	case v[0] == '$':
		return v[1] == '{' || v[1] == '(' || envByte.all(v[1:]) && !digit[v[1]]
	case v[0] == '<':
		return v[len(v)-1] == '>' && digit.count(v) == 0 || letter.all(v[1:])
	}
	return startsWith(v, "{sha1}", "{sha256}", "{{", "%(") || string(v) == "%s"
}

// isNoValue reports whether an unquoted v, which next follows, is a constant, a structure or source code.
func isNoValue(p pair, v []byte, next byte) bool {
	if oneOf(v, "null", "none", "nil", "true", "false", "yes", "no", "~", "|") {
		return true
	}
	if v[0] == '{' || v[0] == '[' || v[0] == '(' {
		return len(v) == 1 || p.form == labelled || v[len(v)-1] == ':'
	}
	if envByte.all(p.name) {
		return false
	}
	callee, _, isCall := bytes.Cut(v, []byte("("))
	isCall = isCall && isWord(callee) && (next == ')' || next == ',' || quote[next])
	return isCall || startsWith(v, "self.", "context.", "cfg.conf.", "conf.", "map[")
}

func isPath(v []byte) bool {
	return startsWith(v, "./", "~/", "http://", "https://", "file:") || v[0] == '/' && !isRandom(v)
}

// isObjectName reports whether v could name a Kubernetes or OpenStack object, or be a UUID.
func isObjectName(v []byte) bool {
	if bytes.ContainsAny(v, "-./_") {
		return objectByte.count(v)+bytes.Count(v, []byte("_")) == len(v)
	}
	return len(v) < 16 && lower.all(bytes.TrimRight(v, digits))
}

// isSecretName reports whether a name that ends in "secret" means a value and not an object.
func isSecretName(name []byte) bool {
	return holds(name, "secret") &&
		holds(name, "application", "client", "consumer", "token", "shared", "oauth", "api_", "app_", "jwt", "hook_")
}

func isPublicName(name []byte) bool {
	return holds(name, "pub", "routing", "sort", "primary", "foreign", "cache", "response",
		"resource", "label", "lock", "sync")
}
