package service

import (
	"cmp"
	_ "embed"
	"strings"

	"github.com/loglens/loglens/incident/internal/event"
	"github.com/loglens/loglens/incident/internal/extract"
	"github.com/loglens/loglens/internal/data"
	"github.com/loglens/loglens/internal/naming"
	"github.com/loglens/loglens/parser"
)

//go:embed wording.yaml
var wordingFile []byte

var wording = data.Load[struct {
	Subjects, Handover, Periodic data.Phrases
	NoProvider                   data.Phrases `yaml:"no_provider"`
	ManagerStopped               data.Phrases `yaml:"manager_stopped"`
	StackFailed                  data.Phrases `yaml:"stack_failed"`
	TrusteeFailed                data.Phrases `yaml:"trustee_failed"`
	BeforeCluster                data.Phrases `yaml:"before_cluster"`
	Links                        map[string]*data.Phrases
}](wordingFile)

const conductor = "magnum-conductor"

type reader struct{ *extract.Extractor }

const reconnected = "Reconnected to AMQP"

func wants(x *extract.Extractor) extract.Interest {
	if x.Record.Level == parser.Debug {
		return extract.WantedIf(hasLinks(x.Record.Service))
	}
	if c, ok := x.Call(); ok && !x.IsKlog() {
		return extract.WantedIf(c.Status >= 400)
	}
	return extract.WantedIf(x.MayMatch() || hasLinks(x.Record.Service) || strings.Contains(x.Message, reconnected))
}

// read takes every record that is left. It keeps errors, lines that a signature knows, and links.
func read(extractor *extract.Extractor) bool {
	x := reader{extractor}
	if x.Record.Level == parser.Debug || !x.call() && !x.reconnect() && !x.error() {
		x.link()
	}
	return true
}

// call handles a line that records an HTTP request, and reports whether this was one.
func (x reader) call() bool {
	c, ok := x.Call()
	if !ok || x.IsKlog() {
		return false
	}
	// A GET that finds nothing is how clients look things up by name, and how they watch a delete.
	lookup := c.Status == 404 && c.OnlyReads() && !strings.Contains(c.Path, "/certificates/")
	if c.Status >= 400 && !lookup {
		x.Emit(new(x.ErrorEvent(event.Access)), x.Refusal(c, event.Reason))
	}
	return true
}

func (x reader) reconnect() bool {
	matters := x.InExcerpt() || wording().Subjects.Match(x.Record.Service)
	found := matters && x.Certainty() == extract.Unsure && strings.Contains(x.Message, reconnected)
	if found {
		x.Emit(&event.Event{Kind: event.Reconnect}, nil)
	}
	return found
}

// error handles an error or a line that a signature knows, and reports whether this was one.
func (x reader) error() bool {
	known := x.Certainty()
	doubtful := known == extract.Unsure && (!x.Multiline() || !strings.Contains(x.Message, "Traceback (most recent"))
	if doubtful && !x.MayMatch() {
		return false
	}
	v := x.Judge(0, known)
	if v.Noise || doubtful && v.Match.Signature == nil {
		return false
	}
	e := x.ErrorEvent(x.flags(&v))
	e.Keys, e.Refs = extract.AddKeys(e.Keys, v.Line), x.Refs(&v)
	if x.Record.Service == "octavia-worker" {
		// Octavia names the load balancer among the arguments of a task that failed, below the first line.
		e.Keys = extract.AddKey(e.Keys, event.ParseID(extract.WordAfter(x.Message, "'loadbalancer_id': '")))
	}
	e.Name = x.Field("Machine", "Cluster", "Node", "node", "object")
	if e.Flags.Has(event.MagnumStack) {
		e.ID = event.ParseID(extract.WordAfter(x.Message, "stack_id: "))
		e.Action, e.Resource = extract.WordAfter(x.Message, "stack status: "), naming.ResourcePath(x.Message)
	} else if e.Flags.Has(event.MagnumCall) {
		e.ID = cmp.Or(event.ParseID(extract.WordAfter(x.Message, "Cluster: ")), magnumCluster(x.Message))
	}
	x.Emit(&e, &v)
	return true
}

// flags marks the errors that are an incident even when nothing else is.
func (x reader) flags(v *extract.Judgement) event.Flags {
	w, r, line := wording(), x.Record, extract.FirstLine(x.Message)
	fatal := r.Level == parser.Critical && len(r.RequestID) == 0 || strings.HasPrefix(line, "Error starting thread")
	switch {
	case w.StackFailed.Match(line):
		return event.MagnumStack
	case x.Certainty() == extract.Unsure:
		return 0
	case x.stopsController(line):
		return event.Down
	case !w.Subjects.Match(r.Service):
		return 0
	case strings.HasSuffix(extract.View(r.Logger), "impl_rabbit"):
		return event.Down | event.Queue
	case fatal && len(r.User) == 0:
		return event.Down
	case r.Service == conductor && (w.TrusteeFailed.Match(line) || x.failsCall(v)):
		return event.MagnumCall
	}
	return 0
}

// stopsController reports whether an error is the last word of CAPO, machine-api or the cloud controller.
func (x reader) stopsController(line string) bool {
	w, r := wording(), x.Record
	crashed := x.IsController() && (r.Level == parser.Critical || r.Format == parser.GoPanic)
	stopped := w.ManagerStopped.Match(line) && (x.IsController() || strings.Contains(line, "openstack"))
	return w.NoProvider.Match(line) || (crashed || stopped) && !w.Handover.Match(line)
}

// failsCall reports whether an error of the conductor's ends a user's call. Those for certificates are a node's.
func (x reader) failsCall(v *extract.Judgement) bool {
	r, logger := x.Record, extract.View(x.Record.Logger)
	if len(r.RequestID) == 0 || strings.Contains(x.Message, "ca_conductor") {
		return false
	}
	forUser := (len(r.User) > 0 || strings.HasSuffix(logger, "rpc.server")) && !wording().Periodic.Match(logger)
	return strings.Contains(logger, ".conductor.handlers.") || forUser && v.Grade >= event.Reason
}
