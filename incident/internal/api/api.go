// Package api judges the bundles of loglens inspect: what OpenStack's APIs said at one moment. Each object names the
// stack or machine that it was fetched for, so nothing here is tied by the shape of a name.
package api

import (
	"cmp"
	"slices"
	"strings"

	"github.com/loglens/loglens/incident/internal/draft"
	"github.com/loglens/loglens/incident/internal/event"
	"github.com/loglens/loglens/incident/internal/evidence"
	"github.com/loglens/loglens/incident/internal/extract"
	"github.com/loglens/loglens/parser"
)

// fetched is an object of a bundle. Class is its kind, Action its status and Resource its path in its root stack.
// Target is that stack, Keys holds its Magnum cluster, and Parent is its Machine or its Cluster API cluster.
// User, which no object has, holds a resource's type or a server's address.
const fetched event.Kind = 70

// The kinds of object.
const (
	manifest     = "manifest"
	missing      = "missing"
	cluster      = "cluster"
	nodeGroup    = "nodegroup"
	stack        = "stack"
	resource     = "resource"
	stackEvent   = "event"
	deployment   = "deployment"
	server       = "server"
	action       = "action"
	message      = "message"
	loadBalancer = "loadbalancer"
	port         = "port"
	quota        = "quota"
)

// unhealthy is the status of a cluster whose last operation completed, and whose nodes Magnum finds unwell.
const unhealthy = "UNHEALTHY"

// Program is the analyser of bundles. It comes after those of the logs, and adds to their drafts.
var Program = draft.Program{
	Reader: extract.Reader{Excerpt: read},
	Kinds:  []event.Kind{fetched},
	New:    func() draft.Analyser { return &analyser{} },
}

func read(x *extract.Extractor) {
	kind, ok := x.Fetched()
	if !ok {
		return
	}
	e := event.Event{
		Kind: fetched, Class: kind, Name: x.Field("host", "name"), Action: x.Field("status"), Resource: x.Field("path"),
		ID: event.ParseID(x.Field("id")), Target: event.ParseID(x.Field("stack_id")), User: x.Field("type", "address"),
		Keys: []event.ID{event.ParseID(x.Field("cluster_id"))}, Request: event.ParseID(x.Field("request")),
		Parent: x.Field("machine"), Project: x.Field("project"),
	}
	switch {
	case kind == missing:
		e.Name = x.Message
	case kind == cluster && e.Target.IsZero():
		e.Parent = x.Field("stack_id")
	}
	if x.Field("health") == unhealthy && isWell(e.Action) {
		e.Action = unhealthy
	}
	known := extract.Unsure
	if x.Record.Level >= parser.Error || kind == message || e.Action == unhealthy {
		known = extract.Fatal
	}
	v := x.Judge(0, known)
	e.Refs = x.Refs(&v)
	x.Emit(&e, &v)
}

type object struct {
	*evidence.Line
	kind, name, status, path, class, address, parent, project string
	id, stack, cluster, request                               event.ID
}

func (o *object) failed() bool { return strings.HasSuffix(o.status, "FAILED") }
func (o *object) waits() bool  { return strings.HasSuffix(o.status, "IN_PROGRESS") }

// action returns the CREATE of CREATE_FAILED.
func (o *object) action() string {
	action, _, _ := strings.Cut(o.status, "_")
	return action
}

// isWell reports whether a status is that of an operation that did what it was asked.
func isWell(status string) bool {
	return strings.HasSuffix(status, "_COMPLETE") && !strings.HasPrefix(status, "ROLLBACK")
}

type analyser struct{ objects []*object }

func (a *analyser) Add(log *evidence.Log, e *event.Event) {
	o := &object{
		Line: evidence.NewLine(log, e), kind: e.Class, name: e.Name, status: e.Action, path: e.Resource,
		class: e.User[strings.LastIndexByte(e.User, ':')+1:], address: e.User, parent: e.Parent, project: e.Project,
		id: e.ID, stack: e.Target, request: e.Request,
	}
	// What follows a reason in its line of JSON is no part of it.
	reason, _, _ := strings.Cut(strings.TrimSuffix(strings.TrimSuffix(o.Text[o.Focus:], ","), `"`), `\n`)
	if !strings.HasPrefix(strings.TrimSpace(reason), `"`) {
		o.Text = o.Text[:o.Focus] + reason
	}
	if len(e.Keys) > 0 {
		o.cluster = e.Keys[0]
	}
	evidence.Own(&o.kind, &o.name, &o.status, &o.path, &o.class, &o.address, &o.parent, &o.project)
	a.objects = append(a.objects, o)
}

// Forget keeps everything: a bundle does not grow.
func (a *analyser) Forget(*draft.Horizon) {}

// bundle is one run of inspect within one pass.
type bundle struct {
	*draft.Pass
	// root begins the name of each of its files, and taken is when it was made.
	root  string
	taken int64
	objects
}

func (b *bundle) holds(c *draft.Candidate) bool { return strings.HasPrefix(c.Log.File, b.root) }

type objects []*object

func (all objects) where(holds func(*object) bool) objects {
	return slices.DeleteFunc(slices.Clone(all), func(o *object) bool { return !holds(o) })
}

func (all objects) of(kinds ...string) objects {
	return all.where(func(o *object) bool { return slices.Contains(kinds, o.kind) })
}

func (a *analyser) Draft(p *draft.Pass) {
	slices.SortFunc(a.objects, func(a, b *object) int {
		return cmp.Or(strings.Compare(a.Log.File, b.Log.File), cmp.Compare(a.Number, b.Number), cmp.Compare(a.At, b.At))
	})
	manifests := objects(a.objects).of(manifest)
	slices.SortStableFunc(manifests, func(a, b *object) int { return cmp.Compare(b.At, a.At) })
	// Of several bundles, the newest that has a subject tells how it stands.
	told := map[event.ID]bool{}
	for _, m := range manifests {
		b := &bundle{Pass: p, root: rootOf(m.Log), taken: m.At}
		if m == manifests[0] {
			b.taken = cmp.Or(p.End, m.At) // which --now may have set
		}
		b.objects = objects(a.objects).where(func(o *object) bool { return strings.HasPrefix(o.Log.File, b.root) })
		if paste := m.Log.Paste; paste != "" {
			p.Succeeded[paste] = true // nobody chose these lines, however few they are, so they are no excerpt
		}
		isNew := func(o *object) bool { return !told[o.id] }
		for _, s := range b.of(stack).where(isNew) {
			told[s.id] = true
			b.draftStack(s)
		}
		b.addServersOfMachines()
		for _, c := range b.of(cluster).where(isNew) {
			told[c.id] = true
			b.draftCluster(c)
		}
		for _, d := range p.Drafts {
			d.Inspected = d.Inspected || slices.ContainsFunc(d.Candidates, b.holds)
		}
		for _, o := range b.of(missing) {
			if gap := (draft.Missing{What: o.name}); !slices.Contains(p.Missing, gap) {
				p.Missing = append(p.Missing, gap)
			}
		}
	}
}
