package paste

import "strings"

// family is a way in which a record begins.
type family uint8

const (
	none       family = iota
	klog              // E0302 09:14:02.123456
	oslo              // 2026-03-02 09:14:02.123 77 ERROR
	syslog            // Mar  2 09:14:02 host tag:
	agent             // [2026-03-02 09:14:02,123] (heat-config)
	console           // [   12.34]
	logrus            // time="..." level=
	stackEvent        // 2026-03-02 09:14:02Z [name]: CREATE_FAILED
	kubeEvent         // Warning  FailedCreate  2m
	dated             // any other time stamp
	jsonLog           // a whole record as a JSON object
	loose             // what is left of a header, or a wrapper, with no time
)

// familyAt returns the family of the header that s begins with. It reads a bounded part of s.
func familyAt(s string) family {
	if len(s) < 12 {
		return none
	}
	s = head(s, 300)
	switch c := s[0]; {
	case isDigit(c):
		return datedFamily(s)
	case c == '[':
		switch t := trimLeft(s[1:]); {
		case Shape(t, "9999-99-99 99:99:99,#] (") > 0, Shape(t, "9999/99/99 99:99:99 ") > 0:
			return agent
		case Shape(t, "#.#]") > 0:
			return console
		case Shape(t, "9999-99-99") > 0, len(t) > 4 && isSyslogTime(t[4:]):
			return dated
		}
	case c == 't' && Shape(s, `time="9999-`) > 0:
		return logrus
	case !isUpper(c):
	case (c == 'I' || c == 'W' || c == 'E' || c == 'F') && isDigit(s[1]) && Shape(s[1:], "9999_#:99:99") > 0:
		return klog
	case isSyslogTime(s):
		return syslog
	case HasPrefix(s, "Warning", "Normal"):
		kind, rest := Word(s)
		reason, rest := Word(rest)
		if age, _ := Word(rest); (kind == "Warning" || kind == "Normal") && IsCamel(reason) && IsAge(age) {
			return kubeEvent
		}
	}
	return none
}

func isSyslogTime(s string) bool {
	if len(s) < 12 || Indent(s[3:]) == 0 || Shape(s[3:], "_9 99:99:99")+Shape(s[3:], "_99 99:99:99") == 0 {
		return false
	}
	return strings.Index("JanFebMarAprMayJunJulAugSepOctNovDec", s[:3])%3 == 0
}

func datedFamily(s string) family {
	if Shape(s, "9999-99-99") == 0 {
		if Shape(s, "9999/99/99 99:99") > 0 || Shape(s, "#.#.#.# - ") > 0 || Shape(s, "9.#e+09") > 0 {
			return dated
		}
		return none
	}
	date, rest := Word(s)
	if len(date) == 10 {
		if Shape(rest, "#:99") == 0 && !HasPrefix(rest, "...") {
			return none
		}
		_, rest = Word(rest)
	}
	word, after := Word(rest)
	if HasPrefix(word, "[") && HasSuffix(word, "]:") {
		if status, _ := Word(after); status == "" || IsStackStatus(status) {
			return stackEvent
		}
	}
	if Shape(word, "#") == len(word) {
		word, _ = Word(after)
	}
	if len(date) == 10 && isLevel(word) {
		return oslo
	}
	return dated
}

func isLevel(word string) bool {
	switch word {
	case "DEBUG", "INFO", "AUDIT", "WARN", "WARNING", "ERROR", "TRACE", "CRITICAL", "FATAL":
		return true
	}
	return false
}

// familyOf returns how the line begins a record, looking past indentation and a short prefix such as grep's.
func familyOf(s string) family {
	s = trimLeft(s)
	if s == "" || s[0] == '|' {
		return none
	}
	if f := familyAt(s); f != none {
		return f
	}
	if startsLongSyslog(s) {
		return syslog
	}
	if s[0] == '{' {
		if Contains(s, `"ts":`, `"log":`, `"levelname":`, `"MESSAGE"`, `"level":`, `"caller":`, `"log_level":`,
			`"__CURSOR"`) {
			return jsonLog
		}
		return none
	}
	words := 0
	for i := 1; i < min(len(s), 250) && words < 3; i++ {
		if s[i-1] > ':' {
			continue
		}
		switch s[i-1] {
		case ' ':
			if s[i] == ' ' {
				continue
			}
			if words++; i > 3 && s[i-2] == ':' && s[i-3] == ']' && isTag(lastWord(s[:i-1])) {
				return loose
			}
			if strings.IndexByte(":]|", s[max(i-2, 0)]) < 0 {
				continue
			}
		case ':', '-':
			if words > 0 {
				continue
			}
			if startsLongSyslog(s[i:]) {
				return syslog
			}
		default:
			continue
		}
		if f := familyAt(s[i:]); f != none && f != dated || f == dated && (words == 0 || HasSuffix(s[:i], " | ")) {
			return f
		}
	}
	word, rest := Word(head(s, 300))
	if Shape(rest, "# 99:99:99") > 0 && Contains(rest, "]: ") { // journalctl's, in another language
		return loose
	}
	if isLevel(word) {
		if logger, _ := Word(rest); strings.Contains(logger, ".") || HasPrefix(logger, "(") {
			return loose
		}
	} else if HasPrefix(s, "level=", "dib-run-parts") {
		return loose
	}
	return none
}

// startsLongSyslog reports whether s begins with syslog's priority, or with the weekday of journalctl's short-full
// form, and then a time. Neither is told from a sentence in the middle of a line.
func startsLongSyslog(s string) bool {
	if s[0] == '<' {
		n := Shape(s, "<#>")
		return n > 0 && familyAt(strings.TrimPrefix(s[n:], "1 ")) != none
	}
	return isUpper(s[0]) && HasPrefix(s, weekdays...) && Shape(s[3:], " 9999-99-99 99:99:99 ") > 0
}

var weekdays = []string{"Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"}

// isTag reports whether word is syslog's "name[pid]:", rather than a path such as Heat's "resources[0]:".
func isTag(word string) bool {
	name, pid, _ := strings.Cut(word, "[")
	return pid != "" && Shape(pid, "#]:") == len(pid) && !strings.HasSuffix(name, "resources")
}

// StartsRecord reports whether s begins with a log record's header.
func StartsRecord(s string) bool { return familyOf(s) != none }

// hasPairs reports whether s holds klog's key and value pairs, with or without its header.
func hasPairs(s string) bool {
	return Contains(s, `="`, "=<") && Contains(s, ` err="`, ` err=<`) ||
		Contains(s, "=") && Contains(s, `"msg"=`, `"error"=`) ||
		Contains(s, "Reconciler") && Contains(s, `"Reconciler error"`)
}

// completeFirstLine gives an oslo line that lost its first characters those of the next record.
// A selection usually begins too late, so this applies to the first line of each block.
func (d *document) completeFirstLine() {
	const stamp = "2000-01-01 00:00:00.000"
	for i, l := range d.lines {
		if l.lead == 0 || i > 0 && d.lines[i-1].lead != 0 && !HasSuffix(d.lines[i-1].Text, ":") {
			continue
		}
		s := trimLeft(l.Text)
		dot := strings.IndexByte(head(s, 19), '.')
		if dot < 2 || familyAt(s) != none {
			continue
		}
		lost, model := strings.IndexByte(stamp, '.')-dot, stamp
		if i+1 < len(d.lines) && familyAt(trimLeft(d.lines[i+1].Text)) == oslo {
			model = trimLeft(d.lines[i+1].Text)
		} else if lost > 2 {
			continue
		}
		whole := head(model, lost) + s
		if Shape(whole, "9999-99-99 99:99:99.") > 0 && familyAt(whole) == oslo {
			d.set(i, whole)
		}
	}
}
