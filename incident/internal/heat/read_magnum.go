package heat

import (
	_ "embed"
	"strings"

	"github.com/loglens/loglens/incident/internal/event"
	"github.com/loglens/loglens/incident/internal/extract"
	"github.com/loglens/loglens/internal/data"
)

//go:embed magnum.yaml
var magnumFile []byte

type magnumRequest struct{ Operation, Action string }

var magnumWords = data.Load[struct {
	Conductor []struct {
		data.Phrases  `yaml:",inline"`
		magnumRequest `yaml:",inline"`
	}
	Calls     map[string]magnumRequest
	StackGone data.Phrases `yaml:"stack_gone"`
}](magnumFile)

// conductor notes what Magnum's conductor does to a cluster, and reports whether no more is to be had from the record.
func (x reader) conductor() bool {
	line := extract.FirstLine(x.Message)
	if magnumWords().StackGone.Match(line) {
		e := x.ErrorEvent(event.MagnumStack)
		e.ID, e.Action = event.ParseID(extract.WordAfter(line, "stack with id ")), extract.WordAfter(line, " set to ")
		x.Emit(&e, new(x.Judge(0, extract.Fatal)))
		return true
	}
	for _, form := range magnumWords().Conductor {
		// The parameters that follow are of no use here, and can hold secrets.
		if line, _, _ := strings.Cut(line, " with these params"); form.Match(line) {
			x.emitClusterOperation(form.magnumRequest, extract.AddKeys(nil, line), 0, &extract.Judgement{Line: line})
		}
	}
	return false
}

// magnumCall notes a call on a cluster that magnum-api answered. A failed login or a wrong UUID is no operation.
func (x reader) magnumCall(call extract.Call) {
	_, path, _ := strings.Cut(call.Path, "/v1/")
	path, _, _ = strings.Cut(path, "?")
	collection, path, _ := strings.Cut(path, "/")
	cluster, path, _ := strings.Cut(path, "/")
	if strings.HasPrefix(path, "nodegroups") {
		path = "nodegroups"
	}
	request, known := magnumWords().Calls[strings.TrimSuffix(call.Method+" /"+collection+"/"+path, "/")]
	if id := event.ParseID(cluster); known && !id.IsZero() && call.Status != 401 && call.Status != 404 {
		x.emitClusterOperation(request, []event.ID{id}, call.Status, x.Refusal(call, event.Vague))
	}
}

// emitClusterOperation takes the UUID of the cluster, and after it that of its stack.
func (x reader) emitClusterOperation(r magnumRequest, ids []event.ID, status int, v *extract.Judgement) {
	e := x.stackEvent(clusterOperation, "")
	ids = append(ids, event.ID{}, event.ID{})
	e.Action, e.Resource, e.Status, e.ID, e.Target = r.Action, r.Operation, status, ids[0], ids[1]
	if !e.ID.IsZero() {
		x.Emit(&e, v)
	}
}
