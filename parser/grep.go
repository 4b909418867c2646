package parser

import "bytes"

// peelGrep reads "path:", "path:12:", "path-12-" or "12:". Unless the path names a log, a time must follow.
func (w *wrapper) peelGrep(b []byte) ([]byte, bool) {
	word, _ := cutWord(head(b, 1024))
	if _, rest, ok := cutNumber(b); ok && hasAnyPrefix(rest, ":", "-") && startsWithTime(rest[1:]) {
		w.path = b[:0]
		return rest[1:], true
	}
	for i, c := range word {
		if c != ':' && (c != '-' || i == 0) {
			if !isNameByte(c) && c != '/' && c != '@' && c != '~' && c != '!' && c != '+' {
				break
			}
			continue
		}
		path, rest := b[:i], b[i+1:]
		_, after, numbered := cutNumber(rest)
		if numbered = numbered && len(after) > 0 && after[0] == c && !startsWithTime(rest); numbered {
			rest = after[1:]
		}
		var found bool
		if c == '-' {
			found = endsLikeLog(path) && (numbered || startsWithTime(rest))
		} else {
			// Prose has a space after the colon, and so has the last line of a klog block.
			tight := !hasAnyPrefix(rest, " ", "//") || hasPrefix(rest, " >")
			found = startsWithTime(rest) || (isLogPath(path) && (numbered || tight))
		}
		if found {
			w.path = path
			w.mix(path)
			return rest, true
		}
		if c == ':' {
			break
		}
	}
	return b, false
}

func isLogPath(path []byte) bool {
	return endsLikeLog(path) || contains(path, ".log.") || contains(path, ".log-") ||
		contains(path, "var/log/") || contains(path, "journalctl")
}

func endsLikeLog(path []byte) bool {
	path = bytes.TrimRight(bytes.TrimSuffix(path, []byte(".gz")), ".0123456789")
	return hasAnySuffix(path, ".log", ".txt", "/messages", "/syslog")
}

// startsWithTime reports whether b begins as a log line with a time does, in any of the formats.
func startsWithTime(b []byte) bool {
	var s stamp
	if hasAnyPrefix(b, `{"`, "[pod/", `time="`) {
		return true
	}
	b, _ = skip(b, "[")
	_, iso := s.cutISO(b)
	_, syslog := s.cutSyslog(b)
	_, klog := s.cutKlog(b)
	return iso || syslog || klog
}

// skipGrepPrefix removes a prefix that peelGrep could not be sure of, now that the line before has shown its path.
func skipGrepPrefix(b, path []byte) []byte {
	rest := b
	if len(path) > 0 {
		if !bytes.HasPrefix(b, path) || !hasAnyPrefix(b[len(path):], ":", "-") {
			return b
		}
		rest = b[len(path)+1:]
	}
	if _, after, ok := cutNumber(rest); ok && hasAnyPrefix(after, ":", "-") {
		return after[1:]
	}
	return rest
}
