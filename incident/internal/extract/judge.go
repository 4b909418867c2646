package extract

import (
	"slices"
	"strings"

	"github.com/loglens/loglens/incident/internal/event"
	"github.com/loglens/loglens/incident/internal/reason"
	"github.com/loglens/loglens/signatures"
)

const (
	// maxText is the length of a piece of evidence, and maxSummary that of a quoted reason.
	maxText    = 400
	maxSummary = 300
	// maxLines is how many lines of a record are judged at each of its ends.
	maxLines = 400
)

// verdict is the judgement of one line of the message.
type verdict struct {
	grade event.Grade
	noise bool
	match signatures.Match
	// line is the judged text, and offset is where it begins in the message.
	line   string
	offset int
	reason reason.Reason
}

// certainty is what the caller of judge knows about the record.
type certainty int

const (
	// unsure records must read like errors to count.
	unsure certainty = iota
	// erroneous records count unless they are known noise.
	erroneous
	// fatal records report that an operation failed, so their text is never noise.
	fatal
)

// judge returns the most telling line of message[from:].
// Among equals a traceback's last line wins, since it states the error that was raised, and otherwise the first.
func (x *Extractor) judge(from int, known certainty) verdict {
	best := verdict{line: firstLine(x.message[from:]), offset: from}
	frames, afterFrame := false, false
	for line, offset := range lines(x.message, from) {
		trimmed := strings.TrimLeft(line, " \t")
		isFrame, wasAfterFrame := strings.HasPrefix(trimmed, `File "`), afterFrame
		afterFrame, frames = isFrame, frames || isFrame
		if isFrame || trimmed == "" || isScaffolding(trimmed) || frames && isSource(line, wasAfterFrame) {
			continue
		}
		if offset > from && reason.Leftover(line) && reason.GoesOn(strings.TrimPrefix(strings.TrimPrefix(x.message[offset+len(line):], `\n`), "\n")) {
			continue
		}
		v := x.judgeLine(line, known, offset == from)
		v.offset = offset
		if v.noise && offset == from {
			return v
		}
		if v.beats(&best, frames) {
			best = v
		}
	}
	if best.grade == event.Plain && (known != unsure || frames) {
		best.grade = event.Vague
	}
	return best
}

func (v *verdict) beats(other *verdict, later bool) bool {
	if a, b := v.match.Signature, other.match.Signature; a != nil && b != nil && !v.noise {
		if slices.Contains(b.Explains, a.ID) {
			return false
		}
		if slices.Contains(a.Explains, b.ID) {
			return true
		}
	}
	if v.grade != other.grade {
		return v.grade > other.grade
	}
	if v.grade == event.Reason && (v.reason.Category == "") != (other.reason.Category == "") && !later {
		return v.reason.Category != ""
	}
	return later && v.grade != event.Plain
}

// judgeLine grades one line. A record's certainty covers its first line; the others must read like errors.
func (x *Extractor) judgeLine(line string, known certainty, first bool) verdict {
	return x.verdicts.get(setting{x.record.Service, known, first}, line, func(line string) verdict { return x.grade(line, known, first) })
}

// setting is all that a line's verdict depends on, beside its text.
type setting struct {
	service string
	known   certainty
	first   bool
}

func (x *Extractor) grade(line string, known certainty, first bool) verdict {
	v := verdict{line: line}
	match, ok := x.db.Match(x.record.Service, line)
	switch {
	case !ok:
	case match.Signature.Role == signatures.Noise:
		if known != fatal {
			v.noise = true
			return v
		}
	case match.Signature.Role == signatures.Symptom:
		v.match, v.grade = match, event.Symptom
	case match.Signature.Generic:
		v.match, v.grade = match, event.Generic
		return v
	default:
		v.match, v.grade = match, event.Cause
		return v
	}
	if v.grade == event.Plain && (known == unsure || !first) && !reason.Failing(line) {
		return v
	}
	v.reason = reason.Find(line)
	v.grade = max(v.grade, event.Vague)
	if v.reason.Specific && !v.symptomCoversReason() && !reason.IsWarning(line) && !x.innerSymptom(&v) {
		v.grade = event.Reason
	}
	return v
}

// innerSymptom reports whether a known wrapper holds nothing but another known symptom, and then makes that the match.
// One rule can know both, and a search of the whole line stops at the first.
func (x *Extractor) innerSymptom(v *verdict) bool {
	if v.match.Signature == nil || v.match.End > v.reason.Start {
		return false
	}
	match, ok := x.db.Match(x.record.Service, v.line[v.reason.Start:v.reason.End])
	if !ok || match.Signature.Role != signatures.Symptom {
		return false
	}
	inner := *v
	inner.match = match
	inner.match.Start, inner.match.End = match.Start+v.reason.Start, match.End+v.reason.Start
	if !inner.symptomCoversReason() {
		return false
	}
	*v = inner
	return true
}

// symptomCoversReason reports whether the innermost error is itself the known symptom, and not something that it wraps.
func (v *verdict) symptomCoversReason() bool {
	s := v.match.Signature
	if s == nil {
		return false
	}
	overlap := min(v.match.End, v.reason.End) - max(v.match.Start, v.reason.Start)
	if overlap <= 0 {
		return v.match.Start >= v.reason.End || s.Persistent && v.reason.Category == ""
	}
	// A clause after the symptom may still say why.
	_, clause, _ := strings.Cut(v.line[min(v.match.End, v.reason.End):v.reason.End], ": ")
	return s.Persistent || v.reason.Category == "" || reason.Find(clause).Category == ""
}

// lines yields the lines of s[from:] with their offsets, leaving out the middle of a very long record.
// Output that was logged as one quoted string is split at its literal "\n".
func lines(s string, from int) func(yield func(string, int) bool) {
	return func(yield func(string, int) bool) {
		separator := "\n"
		total := strings.Count(s[from:], separator)
		if total == 0 {
			if n := strings.Count(s[from:], `\n`); n > 2 {
				separator, total = `\n`, n
			}
		}
		for i := 0; from <= len(s); i++ {
			line, _, _ := strings.Cut(s[from:], separator)
			if (i < maxLines || i > total-maxLines) && !yield(line, from) {
				return
			}
			from += len(line) + len(separator)
		}
	}
}

// isScaffolding reports whether a line only holds a traceback or a trace together.
func isScaffolding(line string) bool {
	for _, lead := range [...]string{"Traceback (most recent", "During handling of the above", "The above exception was", "+ ", "++", "^^", "~~", "goroutine "} {
		if strings.HasPrefix(line, lead) {
			return true
		}
	}
	return false
}

// isSource reports whether a line of a traceback is code. Paste sites squeeze out the indentation that would tell.
func isSource(line string, afterFrame bool) bool {
	if !afterFrame {
		return strings.HasPrefix(line, "    ") && !strings.Contains(line, ": ")
	}
	class, _, _ := strings.Cut(strings.TrimSpace(line), ":")
	return !reason.IsClass(class) && class != "Error" && class != "Exception"
}
