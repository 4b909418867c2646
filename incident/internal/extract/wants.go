package extract

import "github.com/loglens/loglens/parser"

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

// heading is all that a Reader's interest in a klog record depends on, beside its message.
type heading struct {
	service string
	level   parser.Level
}

// Wants reports whether any Reader may emit an event for a record.
func (x *Extractor) Wants(r *parser.Record) bool {
	x.Record, x.Message = r, View(r.Message)
	switch {
	case r.Level >= parser.Error, x.InExcerpt(), x.Multiline():
		return true
	case x.IsKlog():
		// A Kubernetes event has its severity in its pairs. A controller's other messages are few, and often repeated.
		return x.Field("type", "msg") != "" || x.wanted.get(heading{r.Service, r.Level}, x.Message, x.anyWants)
	}
	return x.anyWants(x.Message)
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
