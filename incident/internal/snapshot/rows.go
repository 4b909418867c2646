package snapshot

import (
	"cmp"
	"slices"
	"strings"

	"github.com/loglens/loglens/incident/internal/draft"
	"github.com/loglens/loglens/incident/internal/event"
	"github.com/loglens/loglens/incident/internal/evidence"
	"github.com/loglens/loglens/internal/naming"
)

// row is the state of something as a client printed it.
type row struct {
	*evidence.Line
	id                  event.ID
	class, name, status string
	// parent is the stack that it belongs to, or for a Magnum cluster the stack that it owns.
	parent, project, resource string
	// root is the outermost stack above it, and action the last that this is shown in, where its file tells.
	root, action string
}

func (r *row) failed() bool { return r.Flags.Has(event.Terminal) }

func (r *row) completed() bool { return r.status == "CREATE_COMPLETE" || r.status == "UPDATE_COMPLETE" }

// unwellRows returns the rows that show a failure or a wait which no later row of the same output takes back.
func unwellRows(rows []*row) []*row {
	type thing struct{ file, name, parent string }
	latest, completed := map[thing]*row{}, map[thing]*row{}
	for _, r := range rows {
		if r.class == "stack-event" {
			latest[thing{r.Log.File, r.name, r.parent}] = r
		}
		if r.isRoot() && r.completed() {
			completed[thing{file: r.Log.File, name: r.root}] = r
		}
	}
	return slices.DeleteFunc(slices.Clone(rows), func(r *row) bool {
		last, end := latest[thing{r.Log.File, r.name, r.parent}], completed[thing{file: r.Log.File, name: r.root}]
		if r.class == "stack-event" && end != nil && r.Number < end.Number && (end.At == 0 || r.At <= end.At) {
			return true
		}
		if r.class == "stack-event" && r.Log.Long && r.status == "DELETE_IN_PROGRESS" {
			return true // a stack that is gone has no last event
		}
		if r.class == "stack-event" && last != r {
			return !r.failed() || last.completed()
		}
		return !r.Flags.Has(event.Terminal|event.Repeats) || r.class == "cluster" && r.status == "Provisioned"
	})
}

// subjectKinds lists the kinds that rows can be about, each before those that may be a part of it.
var subjectKinds = []string{"cluster", "stack", "machine", "node", "service", "pod"}

// subject returns what a row is about. Its kind is "" where the row does not tell.
func (r *row) subject() draft.Subject {
	s := draft.Subject{Kind: r.class, Name: r.name, ID: r.id.String(), Project: r.project}
	switch r.class {
	case "stack":
		if s.Name = r.root; s.Name != r.name {
			s.ID = ""
		}
	case "stack-resource", "stack-event", "deployment":
		s.Kind, s.Name, s.ID = "stack", r.root, ""
	case "coe-cluster":
		s.Kind = "cluster"
	case "event":
		kind, name, _ := strings.Cut(r.name, "/")
		s.Kind, s.Name = strings.TrimPrefix(strings.ToLower(kind), "openstack"), strings.TrimPrefix(name, "/")
		s.Kind = strings.Replace(s.Kind, "server", "machine", 1)
	}
	if !slices.Contains(subjectKinds, s.Kind) {
		return draft.Subject{}
	}
	return s
}

func (r *row) position() (p draft.Position) {
	p.Path = naming.SplitPath(r.resource)
	if r.class == "stack-resource" || r.class == "deployment" {
		p.Target = r.id
	} else if r.class != "stack-event" || r.name == r.parent {
		return p
	}
	root, above := naming.Root(r.parent)
	if root != r.root && root != "" {
		above = append(naming.SplitPath(naming.ResourceIn(r.root, root)), above...)
	}
	if own := naming.SplitPath(r.name); len(above) > 0 || len(own) > len(p.Path) {
		p.Path = slices.Concat(above, own)
	}
	return p
}

func (r *row) candidate() *draft.Candidate {
	c := &draft.Candidate{Line: r.Line, Role: draft.Related, Position: r.position(), Lane: cmp.Or(r.name, r.class)}
	c.Depth = len(c.Path)
	if r.IsCancellation() {
		c.Role, c.Depth, c.Secondary = draft.Consequence, 0, true
		return c
	}
	if r.failed() {
		c.Role = draft.FailedState
	}
	if r.Signature == "" && r.Grade < event.Reason {
		c.Title = r.title()
	}
	return c
}

// title words the status of a row that gives no reason, or returns "" where its text says it as well.
func (r *row) title() string {
	name := naming.Bare(r.name)
	tabular := r.class != "event" && r.status != "" && !strings.Contains(r.Text, ": ")
	switch {
	case !r.failed() && strings.Contains(r.status, "="):
		return cmp.Or(name, "The object") + " has the condition " + r.status
	case !r.failed():
		return cmp.Or(name, "It") + " is still " + r.status
	case r.status == "Failed" && r.name != "":
		return name + " is in phase Failed"
	case tabular && strings.Contains(r.Text, r.status):
		return cmp.Or(name, "It") + " is " + r.status
	}
	return ""
}

func (r *row) newDraft() *draft.Draft {
	d := &draft.Draft{Subject: r.subject(), Status: draft.Stuck, End: r.At, Paste: r.Log.Paste}
	if action, _, ok := strings.Cut(r.status, "_"); ok {
		d.Action = cmp.Or(r.action, action)
	}
	if r.failed() {
		d.Status = draft.Failed
	}
	if r.class == "coe-cluster" {
		d.Set("stack_id", r.parent)
		d.Retry = draft.RetryCluster
	}
	return d
}

// isUninitialised reports whether r is a node that waits for the cloud controller.
func (r *row) isUninitialised() bool {
	return r.class == "node" && (r.Signature == "node-uninitialized-taint" || strings.Contains(r.Text, "uninitialized"))
}
