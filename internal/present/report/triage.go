package report

import (
	"cmp"
	"io"
	"slices"
	"strings"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/index"
	"github.com/loglens/loglens/internal/naming"
)

// The states of triage. A filter calls an incident without any Untriaged.
const (
	Untriaged    = "none"
	Acknowledged = "acknowledged"
	Muted        = "muted"
	Closed       = "closed"
)

// TriageStates lists the states that a filter may choose.
func TriageStates() []string { return []string{Untriaged, Acknowledged, Muted, Closed} }

// TriageState returns one of TriageStates.
func TriageState(i *incident.Incident) string {
	if i.Triage == nil {
		return Untriaged
	}
	return i.Triage.State
}

// Called reports whether what is the whole of one of an incident's names or IDs, and not only its beginning.
func Called(i *incident.Incident, what string) bool {
	// Magnum names a cluster's stack after it.
	if cluster, _ := naming.CutShortID(i.Subject.Name); cluster == what {
		return true
	}
	names := slices.Concat([]string{i.ID, i.Subject.ID, i.Subject.Name}, i.Aliases, i.RequestIDs, i.FormerIDs)
	if i.Cluster != nil {
		names = append(names, i.Cluster.Name, i.Cluster.ID, ClusterName(i))
	}
	return slices.ContainsFunc(names, func(name string) bool {
		short := strings.TrimPrefix(naming.Bare(name), "req-")
		return strings.EqualFold(name, what) || strings.EqualFold(short, what)
	})
}

// Triage says who decided what, when and why, or is empty for nil.
func (o Options) Triage(t *incident.Triage) string {
	if t == nil {
		return ""
	}
	decided := join(" ", t.State, named("until", o.stamp(t.Until)), named("by", t.By), named("at", o.stamp(t.At)))
	return join(": ", decided, t.Note)
}

// Scope says which incidents a mute is for.
func Scope(mute index.Decision) string {
	project := cmp.Or(mute.Project, mute.Owner)
	return join(", ", mute.What, named("signature", mute.Signature), named("project", project))
}

// Mutes lists mutes.
func Mutes(w io.Writer, mutes []index.Decision, o Options) error {
	p := newPage(w, o)
	if len(mutes) == 0 {
		p.paragraph(0, normal, "Nothing is muted.")
	}
	for _, mute := range mutes {
		p.paragraph(0, bold, mute.ID+"  "+Scope(mute))
		p.paragraph(2, normal, o.Triage(&mute.Triage))
	}
	if len(mutes) > 0 {
		p.note(o.More)
	}
	return p.Flush()
}
