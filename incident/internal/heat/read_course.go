package heat

import (
	"strings"

	"github.com/loglens/loglens/incident/internal/event"
	"github.com/loglens/loglens/incident/internal/extract"
	"github.com/loglens/loglens/internal/naming"
)

// traversal handles "[NAME(UUID)] update traversal ... complete". The outcome that follows it has no UUID.
func (x reader) traversal() bool {
	name, rest, _ := strings.Cut(x.Message[1:], "(")
	id := event.ParseID(rest)
	if id.IsZero() || !naming.IsName(name) || !strings.HasPrefix(rest[event.IDLength:], ")] update traversal ") {
		return false
	}
	e := x.stackEvent(identified, name)
	e.ID = id
	x.Emit(&e, nil)
	return true
}

// engineLost handles "Engine E went down when stack UUID was in action A". The failure that follows has no UUID.
// The line is an error of the service's as well, so it is left to the next reader.
func (x reader) engineLost(rest string) bool {
	e := x.stackEvent(identified, "")
	if e.ID = event.ParseID(extract.WordAfter(rest, " went down when stack ")); !e.ID.IsZero() {
		x.Emit(&e, nil)
	}
	return false
}

// cancel handles "Starting cancel of updating stack NAME".
func (x reader) cancel(rest string) bool {
	name, ok := strings.CutPrefix(strings.TrimSpace(rest), "cancel of updating stack ")
	if ok = ok && naming.IsName(name); ok {
		x.Emit(new(x.stackEvent(cancelled, name)), nil)
	}
	return ok
}

// hook handles "Reached hook on <resource>" and "Clearing pre-create hook on <resource>".
func (x reader) hook(kind event.Kind, rest string) bool {
	_, resource, _ := strings.Cut(rest, "hook on ")
	e, ok := x.resource(kind, resource)
	if ok {
		x.Emit(&e, new(x.Judge(0, extract.Fatal)))
	}
	return ok
}

// scalingFailure handles "signal <scaling policy> : reason". It changes no stack's state: it is an action of its own.
func (x reader) scalingFailure(rest string) bool {
	e, ok := x.resource(event.Failure, rest)
	_, why, _ := strings.Cut(rest, "] : ")
	if !ok || !strings.HasSuffix(e.Class, "ScalingPolicy") || why == "" {
		return false
	}
	v := x.Judge(len(x.Message)-len(why), extract.Fatal)
	e.Action, e.Refs = scaling, x.Refs(&v)
	x.Emit(&e, &v)
	return true
}

// engineStart handles "Starting 4 workers" and "Starting engine_worker (1.4) in engine ID".
func (x reader) engineStart(rest string) bool {
	e := event.Event{Kind: event.EngineStart, PID: x.Record.PID}
	switch {
	case strings.HasPrefix(rest, "engine_worker "):
	case x.Record.Service == "heat-engine" && strings.HasSuffix(rest, " workers"):
		e.Flags = event.Whole
	default:
		return false
	}
	x.Emit(&e, &extract.Judgement{Line: extract.FirstLine(x.Message)})
	return true
}

// engineCutOff handles "Graceful shutdown timeout exceeded": workers that were still busy have been killed.
func (x reader) engineCutOff(rest string) bool {
	cutOff := x.Record.Service == "heat-engine" && strings.Contains(rest, " timeout exceeded")
	if cutOff {
		e := event.Event{Kind: event.EngineStart, Flags: event.Whole}
		x.Emit(&e, &extract.Judgement{Line: extract.FirstLine(x.Message)})
	}
	return cutOff
}
