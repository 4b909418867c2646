package kube

import (
	"cmp"
	"slices"
	"strings"

	"github.com/loglens/loglens/incident/internal/draft"
	"github.com/loglens/loglens/incident/internal/event"
	"github.com/loglens/loglens/incident/internal/evidence"
	"github.com/loglens/loglens/internal/naming"
)

// magnumRecord is what only Magnum's conductor tells of a cluster.
type magnumRecord struct {
	// operation is the last that it worked on, and request the last that a user asked for.
	operation, request operation
	// polled is the first line of its periodic task about the cluster, and left the first that ends a poll.
	polled, left *evidence.Line
}

type operation struct {
	at                    int64
	action, user, project string
	request               event.ID
}

func (m *magnumRecord) add(log *evidence.Log, e *event.Event) {
	if e.Kind == pollEvent {
		first := &m.polled
		if e.Flags.Has(event.Terminal) {
			first = &m.left
		}
		here := &evidence.Line{Log: log, Number: e.Line, At: e.Time}
		if *first == nil || evidence.Compare(here, *first) < 0 {
			*first = here
		}
		return
	}
	op := operation{max(e.Time, 1), e.Action, e.User, e.Project, e.Request}
	if !op.request.IsZero() && op.compare(m.request) > 0 {
		m.request = op
		evidence.Own(&m.request.action, &m.request.user, &m.request.project)
	}
	if op.action != "" && op.compare(m.operation) > 0 {
		m.operation = operation{at: op.at, action: strings.Clone(op.action)}
	}
}

func (a operation) compare(b operation) int {
	return cmp.Or(cmp.Compare(a.at, b.at), strings.Compare(a.action, b.action), a.request.Compare(b.request))
}

// magnumNames returns the name of the cluster for each of Magnum's records that a Cluster API driver is known to
// serve. That is its name in Cluster API where any line or object gives it, and else its UUID.
func magnumNames(objects []*object) map[*object]string {
	var records []*object
	byRequest, inClusterAPI := map[string]string{}, map[string]string{}
	for _, o := range objects {
		if o.dump != nil && !o.dump.magnumID.IsZero() && o.kind.Stored == "Cluster" {
			inClusterAPI[o.dump.magnumID.String()] = o.name
		}
		if o.kind.isMagnum() {
			records = append(records, o)
			if o.magnum != nil && !o.magnum.request.request.IsZero() && isUUID(o.name) {
				byRequest[o.magnum.request.request.Request()] = o.name
			}
		}
	}
	ids, served := make(map[*object]string, len(records)), map[string]bool{}
	for _, o := range records {
		id := cmp.Or(byRequest[o.name], uuidOfNumber(o, records), o.name)
		ids[o], served[id] = id, served[id] || o.kind.Driver != ""
		if len(o.cluster) > len(inClusterAPI[id]) {
			inClusterAPI[id] = o.cluster
		}
	}
	for o, id := range ids {
		if ids[o] = cmp.Or(inClusterAPI[id], id); !served[id] {
			delete(ids, o)
		}
	}
	return ids
}

func isUUID(name string) bool { return len(name) == 36 && !event.ParseID(name).IsZero() }

// uuidOfNumber returns the UUID of a cluster that Magnum 20 names by its number in the database, or "". The driver
// logs the UUID between the two lines of a poll, so it is that of the one cluster first heard of within the first poll.
func uuidOfNumber(o *object, records []*object) (uuid string) {
	if !isNumber(o.name) {
		return ""
	}
	var from, to *evidence.Line
	for _, same := range records {
		if same.name == o.name && same.magnum != nil {
			from, to = cmp.Or(from, same.magnum.polled), cmp.Or(to, same.magnum.left)
		}
	}
	for _, other := range records {
		if from == nil || to == nil || other.magnum == nil || other.magnum.polled == nil || !isUUID(other.name) {
			continue
		}
		l := other.magnum.polled
		if l.Log == from.Log && from.Log == to.Log && from.Number < l.Number && l.Number < to.Number {
			if uuid != "" {
				return ""
			}
			uuid = other.name
		}
	}
	return uuid
}

// setMagnum gives a draft what Magnum knows of its cluster. A draft of the cluster itself that only Magnum shows
// takes Magnum's operation too.
func (u *unit) setMagnum(d *draft.Draft, own bool) {
	var last, request operation
	for _, o := range u.objects {
		if o.dump != nil && !o.dump.magnumID.IsZero() {
			d.Cluster.ID, d.Cluster.Driver = o.dump.magnumID.String(), "magnum-cluster-api"
		}
		if !o.kind.isMagnum() {
			own = false
			continue
		}
		if d.Cluster.Driver = cmp.Or(o.kind.Driver, d.Cluster.Driver); isUUID(o.name) {
			d.Cluster.ID = o.name
		}
		if m := o.magnum; m != nil {
			last = slices.MaxFunc([]operation{last, m.operation}, operation.compare)
			request = slices.MaxFunc([]operation{request, m.request}, operation.compare)
		}
	}
	d.Set("cluster_id", d.Cluster.ID)
	d.Alias(d.Cluster.ID)
	d.Request(request.request)
	d.Subject.Project = cmp.Or(d.Subject.Project, request.project)
	d.Cluster.Namespace = cmp.Or(d.Cluster.Namespace, naming.NamespaceOfDriver(d.Cluster.Driver, request.project))
	d.Set("namespace", d.Cluster.Namespace)
	if own && len(u.objects) > 0 {
		action, what, _ := strings.Cut(last.action, " ")
		d.Subject.ID, d.Subject.User, d.Action, d.Operation = d.Cluster.ID, request.user, cmp.Or(d.Action, action), what
		if d.Retry = ""; d.Subject.Name == "" {
			d.Key = u.name
		}
	}
}

// askForMore names what would tell more of the units.
func (w *drafter) askForMore(all []*unit) {
	if w.Find(func(d *draft.Draft) bool { return d.Note == draft.AgeUnknown }) != nil {
		w.Missing = append(w.Missing, draft.Missing{
			What:    "The objects hold no clock, so the age of their waits is unknown. Give the time of the dump.",
			Command: "loglens diagnose --now TIME PATH",
		})
	}
	for _, u := range all {
		o := u.find("magnum-capi-helm")
		started := o != nil && o.magnum != nil && o.magnum.operation.action == "CREATE" && o.magnum.polled == nil
		if started && len(u.marks)+len(u.shown) == 0 && len(u.faults) == 0 {
			w.Missing = append(w.Missing, draft.Missing{
				Host:    o.log.Host,
				What:    "Magnum logs how a create of magnum-capi-helm goes on and ends only with debug = True.",
				Command: "openstack coe cluster list",
			})
			return
		}
	}
}
