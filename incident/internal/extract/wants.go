package extract

import (
	"slices"

	"github.com/loglens/loglens/parser"
)

// Interest is what a Reader would do with a record.
type Interest int

// The interests.
const (
	// Left records give no event, and may go on to the next Reader.
	Left Interest = iota
	// Dropped records are taken, and give no event.
	Dropped
	// Wanted records may give an event.
	Wanted
)

// WantedIf returns Wanted, or else Left.
func WantedIf(may bool) Interest {
	if may {
		return Wanted
	}
	return Left
}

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
	case x.IsKlog():
		// A Kubernetes event has its severity in its pairs. A controller's other messages are few, and often repeated.
		return x.Field("type", "msg") != "" || x.wanted.get(r.Service, x.Message, x.anyWants)
	}
	return x.anyWants("")
}

func (x *Extractor) anyWants(string) bool {
	for i := range x.readers {
		switch reader := &x.readers[i]; {
		case reader.Log == nil:
		case reader.Wants == nil:
			return true
		default:
			if interest := reader.Wants(x); interest != Left {
				return interest == Wanted
			}
		}
	}
	return false
}

// ReadsDebug reports whether Add may look at the message of an unwrapped oslo DEBUG record from a log.
func (x *Extractor) ReadsDebug(o *parser.Origin) bool {
	return o.Paste != "" || o.Service == "" || x.debugs(o.Service)
}

func (x *Extractor) debugs(service string) bool {
	return slices.ContainsFunc(x.readers, func(r Reader) bool { return r.Debug != nil && r.Debug(service) })
}
