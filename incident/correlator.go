package incident

import (
	"unsafe"

	"github.com/loglens/loglens/incident/internal/event"
	"github.com/loglens/loglens/signatures"
)

// Correlator gathers events and derives reports from them. It is not for concurrent use.
//
// Each of its tables merges events by minimum, maximum, sum or union, which is why their order does not matter.
type Correlator struct {
	db     *signatures.DB
	logs   map[event.Source]*log
	places map[placeKey]*place

	stacks   *markStore
	requests map[event.ID]apiRequest
	calls    map[string][]*nodeCalls
	nodeLogs map[nodeLogKey]*nodeLog
	objects  map[objectKey]*object
	kinds    map[kindKey]*noteKind
	rows     []*row
	pasted   []*pastedLine
}

// NewCorrelator returns an empty Correlator. db must be the database that the events were extracted with.
func NewCorrelator(db *signatures.DB) *Correlator {
	return &Correlator{
		db: db, logs: map[event.Source]*log{}, places: map[placeKey]*place{},
		stacks: newMarkStore(), requests: map[event.ID]apiRequest{}, calls: map[string][]*nodeCalls{},
		nodeLogs: map[nodeLogKey]*nodeLog{}, objects: map[objectKey]*object{}, kinds: map[kindKey]*noteKind{},
	}
}

// Add takes events, and keeps no reference to them. Add each batch once, in any order.
func (c *Correlator) Add(events Events) error {
	var logs []*log
	return event.Decode(unsafe.String(unsafe.SliceData(events), len(events)),
		func(s event.Span) { logs = append(logs, c.cover(s)) },
		func(e *event.Event) { c.add(logs[e.Span], e) })
}

func (c *Correlator) add(l *log, e *event.Event) {
	switch e.Kind {
	case event.Begin, event.Activity, event.Complete:
		c.stacks.add(l, e)
	case event.Request:
		c.addRequest(l, e)
	case event.Poll, event.Signal:
		c.addCall(l, e)
	case event.Reconnect:
		l.place.reconnected = max(l.place.reconnected, e.Time)
	case event.ObjectReady, event.ObjectDeleting, event.ObjectDeleted, event.ObjectOwns:
		c.addObject(l, e)
	case event.ScriptOwner:
		c.addNodeLine(l, e)
	default:
		if e.Clue != nil {
			c.addClue(l, e)
		}
	}
}

// addClue takes the events that quote their line.
func (c *Correlator) addClue(l *log, e *event.Event) {
	switch e.Kind {
	case event.Fault, event.Timeout, event.Failure, event.Aftermath:
		c.stacks.add(l, e)
	case event.EngineStart:
		l.place.starts = append(l.place.starts, newSighting(l, e))
	case event.ScriptStart, event.ScriptEnd, event.ScriptFailure, event.ScriptNotify, event.Output:
		c.addNodeLine(l, e)
	case event.ObjectFault, event.ObjectWait:
		c.addObject(l, e)
	case event.Note:
		c.addNote(l, e)
	case event.Row:
		c.addRow(l, e)
	case event.Pasted:
		c.addPasted(l, e)
	}
}
