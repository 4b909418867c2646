package extract

import (
	"slices"

	"github.com/loglens/loglens/parser"
)

// Wants reports whether any Reader may emit an event for a record of a program's log.
func (x *Extractor) Wants(r *parser.Record) bool {
	x.Record, x.Message = r, View(r.Message)
	switch {
	case r.Level == parser.Debug:
		if r.Service != x.debugService {
			x.debugService, x.readsDebug = r.Service, x.debugs(r.Service)
		}
		return x.readsDebug || r.Service == "" || r.Origin.Service == ""
	case r.Level >= parser.Error, x.InExcerpt(), x.Multiline():
		return true
	case x.IsKlog() && x.Field("type", "msg") != "": // a Kubernetes event, whose severity is in its pairs
		return true
	}
	for i := range x.readers {
		if reader := &x.readers[i]; reader.Log != nil && (reader.Wants == nil || reader.Wants(x)) {
			return true
		}
	}
	return false
}

// Question numbers the things that a Reader asks about a message and nothing else.
type Question uint8

// The questions.
const (
	mayMatch Question = iota
	TellsOfObject
	questions
)

// Recall returns answer(x.Message), which for a message that a log repeats it does not call again.
func (x *Extractor) Recall(q Question, answer func(message string) bool) bool {
	return x.recalled[q].get(struct{}{}, x.Message, answer)
}

// ReadsDebug reports whether Add may look at the message of an unwrapped oslo DEBUG record from a log.
func (x *Extractor) ReadsDebug(o *parser.Origin) bool {
	return o.Paste != "" || o.Service == "" || x.debugs(o.Service)
}

func (x *Extractor) debugs(service string) bool {
	return slices.ContainsFunc(x.readers, func(r Reader) bool { return r.Debug != nil && r.Debug(service) })
}
