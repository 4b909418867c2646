// Package explain puts a ranked draft into words: its title, its proof, what followed, and what to do.
package explain

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/loglens/loglens/incident/internal/draft"
	"github.com/loglens/loglens/incident/internal/event"
	"github.com/loglens/loglens/incident/internal/evidence"
	"github.com/loglens/loglens/incident/internal/rank"
	"github.com/loglens/loglens/internal/advice"
	"github.com/loglens/loglens/signatures"
)

// Verdict says how much the logs show of the reason. See incident.Verdict.
type Verdict string

// The verdicts.
const (
	RootCause    Verdict = "root-cause"
	Unrecognised Verdict = "unrecognised"
	SymptomsOnly Verdict = "symptoms-only"
)

// These bound what one answer lists.
const (
	maxProof    = 4
	maxSymptoms = 8
	maxRanking  = 4
)

// Answer is a draft with its words. Package incident documents the fields that it passes on.
type Answer struct {
	*draft.Draft
	Finding *draft.Candidate

	Verdict              Verdict
	Category, Title, Why string
	Ranking              []string
	Proof                []*evidence.Line
	Symptoms             []Symptom
	Advice               Advice
	Hosts                []string

	db         *signatures.DB
	deployment string
	// second answers for another failure that is told beside the finding, such as a rollback's. It may be nil.
	second *Answer
}

// Symptom is a kind of line that followed from the finding, by its best candidate.
type Symptom struct {
	*draft.Candidate
	Title string
	Count int
}

// Explain returns the answer for a draft whose candidates are in order. It changes only that draft.
func Explain(p *draft.Pass, d *draft.Draft, finding *draft.Candidate) *Answer {
	a := &Answer{Draft: d, Finding: finding, Verdict: verdictOf(finding), Category: finding.Category}
	a.db, a.deployment = p.DB, p.Deployment
	a.place()
	a.second = a.secondFailure()
	a.learnValues()
	if s := a.signature(finding); s != nil {
		if a.Category = s.Category; !advice.Unwritten(s.Why) {
			a.Why = signatures.Text(s.Why, a.values(finding))
		}
	}
	if d.Note != "" {
		a.Why = strings.TrimSpace(a.Why + " " + clusterWords().Notes[d.Note])
	}
	a.Title, a.Proof = a.title(finding), a.proof()
	a.tellOthers()
	a.gatherNames()
	if d.Describe != nil {
		d.Describe(d, finding)
	}
	a.advise()
	a.completeTimeline()
	return a
}

// secondFailure returns as much of an answer as advice needs for the candidate with a Lead, if its cause is known.
// It runs before the finding's values are learnt, since another resource may have failed.
func (a *Answer) secondFailure() *Answer {
	i := slices.IndexFunc(a.Candidates, func(c *draft.Candidate) bool { return c.Lead != "" && c != a.Finding })
	if i < 0 || verdictOf(a.Candidates[i]) != RootCause || a.signature(a.Candidates[i]) == nil {
		return nil
	}
	c, d := a.Candidates[i], *a.Draft
	d.Values = maps.Clone(d.Values)
	second := &Answer{Draft: &d, Finding: c, Proof: []*evidence.Line{c.Line}, db: a.db, deployment: a.deployment}
	second.learnValues()
	return second
}

func verdictOf(c *draft.Candidate) Verdict {
	switch {
	case c.Grade >= event.Generic:
		return RootCause
	case c.Grade == event.Reason:
		return Unrecognised
	}
	return SymptomsOnly
}

// WaitingOn says what an open operation waits for.
func WaitingOn(db *signatures.DB, d *draft.Draft) string {
	if d.WaitingOn != "" || len(d.Candidates) == 0 {
		return d.WaitingOn
	}
	return (&Answer{Draft: d, db: db}).title(d.Candidates[0])
}

// signature returns the words for a candidate, or nil.
func (a *Answer) signature(c *draft.Candidate) *signatures.Signature {
	if c.Inference != "" {
		return cmp.Or(general().Inferences[c.Inference], clusterWords().Inferences[c.Inference])
	}
	return a.db.Get(c.Signature)
}

// title says in one line what a candidate shows.
func (a *Answer) title(c *draft.Candidate) string {
	if c.Title != "" {
		return c.Title
	}
	if s := a.signature(c); s != nil && s.Title != "" {
		return signatures.Text(s.Title, a.values(c))
	}
	// Heat logs this header above the traceback of a resource that failed.
	isHeader := strings.HasPrefix(c.Summary, a.Action+": ") && strings.Contains(c.Summary, ` Stack "`)
	if isHeader && c.Grade == event.Vague && len(c.Path) > 0 {
		return c.Path[len(c.Path)-1] + " failed, and the log stops before its error"
	}
	return cmp.Or(c.Summary, c.Text[c.Focus:], c.Text)
}

// proof returns the decisive line, the lines that led to it, and the same error as other services logged it.
func (a *Answer) proof() []*evidence.Line {
	best := a.Finding
	proof := append([]*evidence.Line{best.Line}, best.Beside...)
	add := func(c *draft.Candidate) {
		cited := func(l *evidence.Line) bool { return l.Log.File == c.Log.File && l.Number == c.Number }
		if len(proof) < maxProof && !slices.ContainsFunc(proof, cited) {
			proof = append(proof, c.Line)
		}
	}
	// The next best line of the same log is the other half of the story, such as what a script waits for.
	onNode := best.Node != "" && (best.From == nil || best.From.Node == "")
	differs := func(c *draft.Candidate) bool { return c.Shape != best.Shape && !c.Secondary && !isScrap(c, best) }
	next := slices.IndexFunc(a.Candidates, differs)
	if next >= 0 && (onNode || best.From == nil && !a.InHeatLog) {
		if c := a.Candidates[next]; c.Level() >= best.Level() || c.Log == best.Log {
			add(c)
		}
	}
	for c := best.From; c != nil; c = c.From {
		add(c)
	}
	for _, c := range a.Candidates {
		sameService := func(l *evidence.Line) bool { return l.Log.Service == c.Log.Service }
		if c.Shape == best.Shape && !slices.ContainsFunc(proof, sameService) {
			add(c)
		}
	}
	return proof
}

// isStatement reports whether a line that no signature knows gives a reason in words, rather than as a piece of data.
func isStatement(c *draft.Candidate) bool {
	return c.Grade == event.Reason && !strings.ContainsAny(c.Summary, "{}") && !strings.Contains(c.Summary, `\n`)
}

// isScrap reports whether a line only sounds bad, and so adds nothing to a finding that gives a reason.
func isScrap(c, finding *draft.Candidate) bool {
	return c.Grade <= event.Vague && c.Title == "" && finding.Grade >= event.Reason
}

// repeatsFinding reports whether a symptom says only what the finding's own line does on the way to its cause.
func (a *Answer) repeatsFinding(c Symptom) bool {
	best := a.Finding
	bySignature := c.Grade == event.Symptom && c.Candidate.Title+c.Lead == ""
	waits := c.Role == draft.Wait || c.Role == draft.ErrorWait
	if !bySignature || waits || c.Log != best.Log || a.Verdict != RootCause || best.Title != "" {
		return false
	}
	cause, known := a.db.Match(best.Log.Service, best.Text)
	if !known {
		return false
	}
	wrapper, known := a.db.Match(best.Log.Service, best.Text[:cause.Start])
	return known && wrapper.Signature.ID == c.Signature
}

// tellOthers groups the other candidates into symptoms, and says why the finding outranked the first few kinds.
func (a *Answer) tellOthers() {
	ranked := make([]uint64, 0, maxRanking)
	for _, c := range a.Candidates {
		if c.Shape == a.Finding.Shape || isScrap(c, a.Finding) && a.signature(c) == nil {
			continue
		}
		i := slices.IndexFunc(a.Symptoms, func(s Symptom) bool { return s.Shape == c.Shape })
		switch {
		case c.Flags.Has(event.Prose), c.Title == "" && a.signature(c) == nil && !isStatement(c):
			// Neither a person's words nor a line that only sounds bad can be told as a consequence.
		case i >= 0:
			a.Symptoms[i].Count += c.Count
		case len(a.Symptoms) < maxSymptoms:
			a.Symptoms = append(a.Symptoms, Symptom{c, c.Lead + a.title(c), c.Count})
		}
		if len(ranked) < maxRanking && !slices.Contains(ranked, c.Shape) {
			ranked = append(ranked, c.Shape)
			a.Ranking = append(a.Ranking, fmt.Sprintf("Outranks %q: %s.", a.title(c), rank.Because(a.db, a.Finding, c)))
		}
	}
	a.Symptoms = slices.DeleteFunc(a.Symptoms, a.repeatsFinding)
}

// gatherNames takes from the candidates the hosts, requests and UUIDs that belong to the incident.
func (a *Answer) gatherNames() {
	for _, c := range a.Candidates {
		if host := c.Log.Host; host != "" && !slices.Contains(a.Hosts, host) {
			a.Hosts = append(a.Hosts, host)
		}
		for _, ref := range c.Refs {
			if ref.What == event.RequestRef {
				a.Request(ref.ID)
			} else {
				a.Alias(ref.ID.String())
			}
		}
	}
	slices.Sort(a.Hosts)
}

// completeTimeline adds what the nodes did, the cause and what followed it, and puts all in order.
func (a *Answer) completeTimeline() {
	for _, n := range a.Nodes {
		for i, at := range [...]int64{n.Created, n.FirstPoll, n.LastPoll, n.Signalled} {
			if what := [...]string{"Server created", "First poll", "Last poll", "Signal"}[i]; at != 0 {
				step := draft.Moment{Time: evidence.Time(at), Lane: n.Name, Role: "step", What: what}
				a.Timeline = append(a.Timeline, step)
			}
		}
	}
	a.Mark(a.Finding.Line, a.Finding.Lane, "cause", a.Title)
	for _, s := range a.Symptoms {
		marked := func(m draft.Moment) bool { return m.Line == s.Number && m.File == s.Log.File }
		if !slices.ContainsFunc(a.Timeline, marked) {
			a.Mark(s.Line, s.Lane, "consequence", s.Title)
		}
	}
	// A script's lines have no time: they stand just before what they caused.
	at := func(m draft.Moment) int64 {
		if m.Time == nil {
			return a.End - 1
		}
		return m.Time.UnixNano()
	}
	slices.SortStableFunc(a.Timeline, func(x, y draft.Moment) int { return cmp.Compare(at(x), at(y)) })
}
