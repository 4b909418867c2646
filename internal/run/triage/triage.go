// Package triage applies what people on call have decided to incidents, and records new decisions.
//
// Decisions are kept apart from the report and applied when it is read, so deriving it again loses none.
package triage

import (
	"context"
	"reflect"
	"slices"
	"time"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/index"
	"github.com/loglens/loglens/internal/present/report"
)

// Decisions are a store's decisions at one moment. The zero value has none.
type Decisions struct {
	// Mutes are those in force, the first to end first.
	Mutes []index.Decision
	all   []index.Decision
	byID  map[string][]index.Decision
}

// Load returns the decisions that are in force now. With an error there are none.
func Load(ctx context.Context, store *index.Store, now time.Time) (Decisions, error) {
	all, err := store.Decisions(ctx)
	return Decisions{all: all}.At(now), err
}

// Equal reports whether the same decisions are in force.
func (d Decisions) Equal(other Decisions) bool { return reflect.DeepEqual(d, other) }

// At returns those of the decisions that are in force at a time.
func (d Decisions) At(now time.Time) Decisions {
	d.Mutes, d.byID = []index.Decision{}, map[string][]index.Decision{}
	for _, one := range d.all {
		if one.State != report.Muted {
			d.byID[one.ID] = append(d.byID[one.ID], one)
		} else if !ended(one, now) {
			d.Mutes = append(d.Mutes, one)
		}
	}
	slices.SortStableFunc(d.Mutes, func(a, b index.Decision) int { return a.Until.Compare(*b.Until) })
	return d
}

func ended(mute index.Decision, now time.Time) bool {
	return mute.Until == nil || !mute.Until.After(now)
}

// Of returns an incident's triage, or nil. Closed outweighs muted, and that acknowledged.
func (d Decisions) Of(i *incident.Incident) *incident.Triage {
	own := d.own(i)
	if mutes := d.MutesOf(i); len(mutes) > 0 && (own == nil || own.State != report.Closed) {
		return &mutes[len(mutes)-1].Triage
	}
	return own
}

// own returns the acknowledgement or closing of this very incident, or nil.
func (d Decisions) own(i *incident.Incident) *incident.Triage {
	for _, id := range append([]string{i.ID}, i.FormerIDs...) {
		for _, one := range d.byID[id] {
			if concerns(one, i) {
				return &one.Triage
			}
		}
	}
	return nil
}

// concerns reports whether an acknowledgement or closing is of this incident, and not of an earlier one with its ID.
func concerns(d index.Decision, i *incident.Incident) bool {
	later := func(t *time.Time) bool { return t != nil && !d.Failed.IsZero() && t.After(d.Failed) }
	newError := recurs(i) && len(i.Finding.Evidence) > 0 && later(i.Finding.Evidence[0].Time)
	return names(d, i) && !later(i.Started) && !newError
}

// recurs reports whether an incident's subject has the same ID each time that it fails, as a machine or a service
// does. Each operation on a stack has its own.
func recurs(i *incident.Incident) bool { return i.Subject.Kind != "stack" }

// lastSign returns the latest of an incident's time and those of the lines that it cites.
func lastSign(i *incident.Incident) time.Time {
	last := i.Time()
	for _, e := range report.Evidence(i) {
		if e.Time != nil && e.Time.After(last) {
			last = *e.Time
		}
	}
	return last
}

// names reports whether a decision has an incident's ID. Several incidents may have shared a former one.
func names(d index.Decision, i *incident.Incident) bool {
	return d.ID == i.ID || slices.Contains(i.FormerIDs, d.ID) && d.Subject == i.Subject.Name
}

// MutesOf returns the mutes that match an incident, the first to end first.
func (d Decisions) MutesOf(i *incident.Incident) (mutes []index.Decision) {
	for _, mute := range d.Mutes {
		if Matches(mute, i) {
			mutes = append(mutes, mute)
		}
	}
	return mutes
}

// Matches reports whether an incident is one that a mute is for.
func Matches(mute index.Decision, i *incident.Incident) bool {
	s := &i.Subject
	return (mute.Signature == "" || mute.Signature == i.Finding.Signature) &&
		(mute.Owner == "" || s.Project == "" || mute.Owner == s.Project) &&
		(mute.Project == "" || mute.Project == s.Project || mute.Project == s.ProjectName) &&
		(mute.What == "" || report.Called(i, mute.What))
}

// Apply returns the report with each incident's triage as it is now, and the closed among the resolved.
// It does not change r.
func (d Decisions) Apply(r *incident.Report) *incident.Report {
	// A follower saves its report with the triage of that moment.
	triaged := func(i incident.Incident) bool { return i.Triage != nil }
	if len(d.byID)+len(d.Mutes) == 0 && !slices.ContainsFunc(r.Incidents, triaged) {
		return r
	}
	applied := *r
	applied.Incidents = slices.Clone(r.Incidents)
	for _, i := range report.Pointers(applied.Incidents) {
		i.Triage = d.Of(i)
	}
	incident.Sort(applied.Incidents)
	return &applied
}
