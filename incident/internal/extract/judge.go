package extract

import (
	"iter"
	"slices"
	"strings"

	"github.com/loglens/loglens/incident/internal/event"
	"github.com/loglens/loglens/incident/internal/reason"
	"github.com/loglens/loglens/parser"
	"github.com/loglens/loglens/signatures"
)

const (
	// maxText is the length of a piece of evidence, and maxSummary that of a quoted reason.
	maxText    = 400
	maxSummary = 300
	// maxLines is how many lines of a record are judged at each of its ends.
	maxLines = 400
)

// Judgement says how much one line of the message tells.
type Judgement struct {
	Grade event.Grade
	// Noise marks a line that a signature knows to be harmless.
	Noise bool
	Match signatures.Match
	// Line is the judged text, and Offset is where it begins in the message.
	Line   string
	Offset int
	Reason reason.Reason
}

// Certainty is what the caller of Judge knows about the record.
type Certainty int

// The certainties.
const (
	// Unsure records must read like errors to count.
	Unsure Certainty = iota
	// Erroneous records count unless they are known noise.
	Erroneous
	// Fatal records report that an operation failed, so their text is never noise.
	Fatal
)

// Judge returns the most telling line of message[from:].
// Among equals a traceback's last line wins, since it states the error that was raised, and otherwise the first.
func (x *Extractor) Judge(from int, known Certainty) Judgement {
	best := Judgement{Line: FirstLine(x.Message[from:]), Offset: from}
	frames, afterFrame := false, false
	for line, offset := range lines(x.Message, from) {
		trimmed := strings.TrimLeft(line, " \t")
		isFrame, wasAfterFrame := strings.HasPrefix(trimmed, `File "`), afterFrame
		afterFrame, frames = isFrame, frames || isFrame
		if isFrame || trimmed == "" || wording().Scaffolding.Match(trimmed) || frames && isSource(line, wasAfterFrame) {
			continue
		}
		next := strings.TrimPrefix(strings.TrimPrefix(x.Message[offset+len(line):], `\n`), "\n")
		if offset > from && reason.GoesOn(next) && reason.Leftover(line) {
			continue
		}
		v := x.JudgeLine(line, known, offset == from)
		v.Offset = offset
		if v.Noise && offset == from {
			return v
		}
		if v.beats(&best, frames) {
			best = v
		}
	}
	if best.Grade == event.Plain && (known != Unsure || frames) {
		best.Grade = event.Vague
	}
	return best
}

func (v *Judgement) beats(other *Judgement, later bool) bool {
	if a, b := v.Match.Signature, other.Match.Signature; a != nil && b != nil && !v.Noise {
		if slices.Contains(b.Explains, a.ID) {
			return false
		}
		if slices.Contains(a.Explains, b.ID) {
			return true
		}
	}
	if v.Grade != other.Grade {
		return v.Grade > other.Grade
	}
	if v.Grade == event.Reason && (v.Reason.Category == "") != (other.Reason.Category == "") && !later {
		return v.Reason.Category != ""
	}
	return later && v.Grade != event.Plain
}

// JudgeLine grades one line. A record's certainty covers its first line; the others must read like errors.
func (x *Extractor) JudgeLine(line string, known Certainty, first bool) Judgement {
	grade := func(line string) Judgement { return x.grade(line, known, first) }
	// A log repeats an error under many request IDs, which say nothing of its cause.
	x.blanked = append(x.blanked[:0], Cut(line, memoLine+1)...)
	event.EachID(View(x.blanked), func(_ event.ID, at int) {
		if strings.HasSuffix(line[:at], "req-") {
			copy(x.blanked[at:], blankID)
		}
	})
	key, text := setting{x.Record.Service, known, first}, View(x.blanked)
	if len(text) < len(line) || text == line {
		return x.judged.get(key, line, grade)
	}
	v := x.judged.get(key, text, func(text string) Judgement { return grade(strings.Clone(text)) })
	for _, value := range v.Match.Values {
		if strings.Contains(value, blankID[:8]) {
			return grade(line)
		}
	}
	v.Line = line
	return v
}

const blankID = "00000000-0000-4000-a000-000000000000"

// MayMatch reports quickly whether any signature could match the message.
func (x *Extractor) MayMatch() bool {
	return x.mayMatch.get(struct{}{}, x.Message, func(string) bool { return x.db.MayMatch(x.Record.Message) })
}

// Certainty returns what the record's level says.
func (x *Extractor) Certainty() Certainty {
	if x.Record.Level >= parser.Error || x.Record.Format == parser.GoPanic {
		return Erroneous
	}
	return Unsure
}

// setting is all that a line's judgement depends on, beside its text.
type setting struct {
	service string
	known   Certainty
	first   bool
}

func (x *Extractor) grade(line string, known Certainty, first bool) Judgement {
	v := Judgement{Line: line}
	match, ok := x.db.Match(x.Record.Service, line)
	switch {
	case !ok:
	case match.Signature.Role == signatures.Noise:
		if known != Fatal {
			v.Noise = true
			return v
		}
	case match.Signature.Role == signatures.Symptom:
		v.Match, v.Grade = match, event.Symptom
	case match.Signature.Generic:
		v.Match, v.Grade = match, event.Generic
		return v
	default:
		v.Match, v.Grade = match, event.Cause
		return v
	}
	if v.Grade == event.Plain && (known == Unsure || !first) && !reason.Failing(line) {
		return v
	}
	v.Reason = reason.Find(line)
	v.Grade = max(v.Grade, event.Vague)
	if v.Reason.Specific && !v.symptomCoversReason() && !reason.IsWarning(line) && !x.innerSymptom(&v) {
		v.Grade = event.Reason
	}
	return v
}

// innerSymptom reports whether a known wrapper holds nothing but another known symptom, and then makes that the match.
// One rule can know both, and a search of the whole line stops at the first.
func (x *Extractor) innerSymptom(v *Judgement) bool {
	if v.Match.Signature == nil || v.Match.End > v.Reason.Start {
		return false
	}
	match, ok := x.db.Match(x.Record.Service, v.Line[v.Reason.Start:v.Reason.End])
	if !ok || match.Signature.Role != signatures.Symptom {
		return false
	}
	inner := *v
	inner.Match = match
	inner.Match.Start, inner.Match.End = match.Start+v.Reason.Start, match.End+v.Reason.Start
	if !inner.symptomCoversReason() {
		return false
	}
	*v = inner
	return true
}

// symptomCoversReason reports whether the innermost error is itself the known symptom, and not something that it wraps.
func (v *Judgement) symptomCoversReason() bool {
	s := v.Match.Signature
	if s == nil {
		return false
	}
	overlap := min(v.Match.End, v.Reason.End) - max(v.Match.Start, v.Reason.Start)
	if overlap <= 0 {
		return v.Match.Start >= v.Reason.End || s.Persistent && v.Reason.Category == ""
	}
	// A clause after the symptom may still say why.
	_, clause, _ := strings.Cut(v.Line[min(v.Match.End, v.Reason.End):v.Reason.End], ": ")
	return s.Persistent || v.Reason.Category == "" || reason.Find(clause).Category == ""
}

// lines yields the lines of s[from:] with their offsets, leaving out the middle of a very long record.
// Output that was logged as one quoted string is split at its literal "\n".
func lines(s string, from int) iter.Seq2[string, int] {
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

// isSource reports whether a line of a traceback is code. Paste sites squeeze out the indentation that would tell.
func isSource(line string, afterFrame bool) bool {
	if !afterFrame {
		return strings.HasPrefix(line, "    ") && !strings.Contains(line, ": ")
	}
	class, _, _ := strings.Cut(strings.TrimSpace(line), ":")
	return !reason.IsClass(class) && class != "Error" && class != "Exception"
}
