package triage

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/index"
	"github.com/loglens/loglens/internal/present/report"
	"github.com/loglens/loglens/internal/text/redact"
)

const (
	// maxName and maxNote are in characters.
	maxName, maxNote = 200, 2000
	// keptFor is how long a decision outlasts its incident, which a later ingest or other signatures may bring back.
	keptFor = 90 * 24 * time.Hour
)

// ErrInvalid is matched by the errors that the wording of a decision causes.
var ErrInvalid = errors.New("invalid decision")

type invalid struct{ error }

func (invalid) Is(target error) bool { return target == ErrInvalid }

// Desk records one person's decisions in a store.
type Desk struct {
	Store *index.Store
	// Report has all the store's incidents.
	Report   *incident.Report
	By, Note string
	Now      time.Time
}

func (d Desk) triage(state string) (incident.Triage, error) {
	if utf8.RuneCountInString(d.By) > maxName || utf8.RuneCountInString(d.Note) > maxNote {
		err := fmt.Errorf("a name has at most %d characters, and a note %d", maxName, maxNote)
		return incident.Triage{}, invalid{err}
	}
	clean := func(text string) string { return redact.String(strings.TrimSpace(text)) }
	at := d.Now.UTC().Truncate(time.Millisecond)
	return incident.Triage{State: state, By: clean(d.By), At: &at, Note: clean(d.Note)}, nil
}

// replace drops the decisions that old picks, and those that have lapsed, and adds others.
func (d Desk) replace(ctx context.Context, old func(index.Decision) bool, with ...index.Decision) error {
	listed := map[string]bool{}
	for _, i := range report.Pointers(d.Report.Incidents) {
		for _, id := range append([]string{i.ID}, i.FormerIDs...) {
			listed[id] = true
		}
	}
	lapsed := func(one index.Decision) bool {
		if one.State == report.Muted {
			return ended(one, d.Now)
		}
		return !listed[one.ID] && (one.At == nil || d.Now.Sub(*one.At) > keptFor)
	}
	return d.Store.Decide(ctx, func(all []index.Decision) []index.Decision {
		return append(slices.DeleteFunc(slices.DeleteFunc(all, old), lapsed), with...)
	})
}

func ofAny(incidents []*incident.Incident) func(index.Decision) bool {
	return func(d index.Decision) bool {
		return slices.ContainsFunc(incidents, func(i *incident.Incident) bool { return names(d, i) })
	}
}

// Set acknowledges or closes incidents, in place of what was decided about them before.
func (d Desk) Set(ctx context.Context, state string, incidents ...*incident.Incident) error {
	t, err := d.triage(state)
	if err != nil {
		return err
	}
	var decisions []index.Decision
	for _, i := range incidents {
		decisions = append(decisions, index.Decision{ID: i.ID, Triage: t, Subject: i.Subject.Name, Failed: lastSign(i)})
	}
	return d.replace(ctx, ofAny(incidents), decisions...)
}

// Reopen takes back the acknowledgement or closing of incidents, and the mutes that name one of them.
// A mute of a whole signature or project stays.
func (d Desk) Reopen(ctx context.Context, incidents ...*incident.Incident) error {
	return d.replace(ctx, func(one index.Decision) bool {
		matches := func(i *incident.Incident) bool { return Matches(one, i) }
		return ofAny(incidents)(one) || one.What != "" && slices.ContainsFunc(incidents, matches)
	})
}

// Scope says which incidents a mute is for: those that match each field that is set.
type Scope struct{ What, Signature, Project string }

// Mute silences the incidents of a scope until a time, in place of an earlier mute of that scope.
// A name that so far only one project's incidents have stays that project's.
func (d Desk) Mute(ctx context.Context, s Scope, until time.Time) (index.Decision, error) {
	t, err := d.triage(report.Muted)
	t.Until = new(until.UTC().Truncate(time.Millisecond))
	mute := index.Decision{Triage: t, What: s.What, Signature: s.Signature, Project: s.Project}
	switch {
	case err != nil:
		return mute, err
	case s == Scope{}:
		return mute, invalid{errors.New("a mute needs a name or ID, a signature or a project")}
	case max(len(s.What), len(s.Signature), len(s.Project)) > 4*maxName:
		return mute, invalid{errors.New("that is too long for a name, a signature or a project")}
	case ended(mute, d.Now):
		return mute, invalid{errors.New("the mute would end in the past")}
	}
	if s.What != "" && s.Project == "" {
		if mute.Owner, err = d.owner(mute); err != nil {
			return mute, err
		}
	}
	sum := sha256.Sum256(fmt.Appendf(nil, "%q %q", s, mute.Owner))
	mute.ID = fmt.Sprintf("mute-%x", sum[:4])
	return mute, d.replace(ctx, func(one index.Decision) bool { return one.ID == mute.ID }, mute)
}

// owner returns the project of the incidents that a mute matches, or "" if the logs name none.
func (d Desk) owner(mute index.Decision) (project string, err error) {
	for _, i := range report.Pointers(d.Report.Incidents) {
		if own := i.Subject.Project; own != "" && Matches(mute, i) {
			if project != "" && project != own {
				return "", invalid{fmt.Errorf("projects %s and %s each have a %q: give a project or an ID",
					project, own, mute.What)}
			}
			project = own
		}
	}
	return project, nil
}

// Unmute ends the mute with that ID, and reports whether there was one.
func (d Desk) Unmute(ctx context.Context, id string) (found bool, err error) {
	err = d.replace(ctx, func(one index.Decision) bool {
		same := one.ID == id && one.State == report.Muted
		found = found || same
		return same
	})
	return found, err
}

// Release takes back the acknowledgement or closing of each machine or service that has recovered, so that its next
// failure is news even if it is for the same reason.
func (d Decisions) Release(ctx context.Context, store *index.Store, incidents []incident.Incident) error {
	recovered := slices.DeleteFunc(report.Pointers(incidents), func(i *incident.Incident) bool {
		return i.Status != incident.Recovered || !recurs(i) || d.own(i) == nil
	})
	if len(recovered) == 0 {
		return nil
	}
	return store.Decide(ctx, func(all []index.Decision) []index.Decision {
		return slices.DeleteFunc(all, ofAny(recovered))
	})
}
