package incident

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strconv"
	"strings"

	"github.com/loglens/loglens/incident/internal/event"
	"github.com/loglens/loglens/signatures"
)

const (
	maxEvidence = 4
	maxSymptoms = 8
)

// incidents turns the inquiries into incidents, in the report's order.
func (a *analysis) incidents() []Incident {
	incidents := make([]Incident, len(a.inquiries))
	inParallel(len(incidents), func(i int) {
		q := a.inquiries[i]
		incidents[i] = a.build(q)
		q.candidates, q.root = nil, nil // most of its memory
	})
	taken := make(map[string]bool, len(incidents))
	for i, q := range a.inquiries {
		id := q.id("")
		for n := 0; taken[id]; n++ {
			id = q.id(strconv.FormatInt(q.start+int64(n), 10))
		}
		incidents[i].ID, taken[id] = id, true
	}
	markOutages(incidents, a.inquiries)
	Sort(incidents)
	return incidents
}

func (q *inquiry) id(salt string) string {
	name := q.subject.Name
	if q.subject.Kind == "machine" {
		// Not every line of a machine gives its namespace.
		name = bareName(name)
	}
	sum := sha256.Sum256([]byte(q.subject.Kind + "\n" + name + "\n" + q.action + "\n" + q.operation + "\n" + salt))
	return hex.EncodeToString(sum[:6])
}

func (a *analysis) build(q *inquiry) Incident {
	best := a.choose(q)
	q.learn(best)
	inc := Incident{
		Subject: q.subject, Status: q.status, Verdict: SymptomsOnly, Action: q.action,
		Started: timeOf(q.start), Ended: timeOf(q.end), RequestIDs: []string{}, Nodes: q.nodes,
		Finding: Finding{Signature: best.Signature, Category: best.Category, Title: a.title(best, q), Path: best.path, Ranking: a.ranking(q, best)},
	}
	switch {
	case best.Grade >= event.Generic:
		inc.Verdict = RootCause
	case best.Grade == event.Reason:
		inc.Verdict = Unrecognised
	}
	if s := a.signature(best); s != nil {
		inc.Finding.Category, inc.Finding.Why = s.Category, signatures.Text(s.Why, q.lookup(best))
	}
	if len(best.path) > 0 {
		inc.Finding.Resource = best.path[len(best.path)-1]
	}
	proof := q.proof(best)
	for _, s := range proof {
		inc.Finding.Evidence = append(inc.Finding.Evidence, s.evidence())
	}
	inc.Symptoms = a.symptoms(q, best)
	inc.Advice = a.advise(q, best, inc.Verdict)
	inc.NextSteps = slices.Concat(inc.Advice.Likely, inc.Advice.Check, inc.Advice.Fix)
	for _, c := range q.candidates {
		if host := c.log.Host; host != "" && !slices.Contains(inc.Hosts, host) {
			inc.Hosts = append(inc.Hosts, host)
		}
		for _, lead := range c.leads {
			if lead.What == "request" {
				q.request(lead.ID)
			} else {
				q.alias(lead.ID.String())
			}
		}
	}
	slices.Sort(inc.Hosts)
	for _, id := range q.requests {
		inc.RequestIDs = append(inc.RequestIDs, id.Request())
	}
	inc.Aliases, inc.Chain, inc.Stacks = q.aliases, chain(best), stackTree(q.root, best.run)
	inc.Timeline = timeline(q, best, &inc)
	return inc
}

// title says in one line what a candidate shows. q may be nil.
func (a *analysis) title(c *candidate, q *inquiry) string {
	if c.title != "" {
		return c.title
	}
	if s := a.signature(c); s != nil && s.Title != "" {
		return signatures.Text(s.Title, q.lookup(c))
	}
	if action, _, _ := strings.Cut(c.Summary, ": "); c.Grade == event.Vague && len(c.path) > 0 && q != nil && action == q.action && strings.Contains(c.Summary, ` Stack "`) {
		// Heat logs this header above the traceback of a resource that failed.
		return c.path[len(c.path)-1] + " failed, and the log stops before its error"
	}
	return cmp.Or(c.Summary, c.Text[c.Focus:], c.Text)
}

// proof returns the decisive line, the lines that led to it, and the same error as other services logged it.
func (q *inquiry) proof(best *candidate) []*sighting {
	proof := append([]*sighting{best.sighting}, best.beside...)
	add := func(s *sighting) {
		if len(proof) < maxEvidence && !slices.ContainsFunc(proof, func(p *sighting) bool { return p.log.File == s.log.File && p.line == s.line }) {
			proof = append(proof, s)
		}
	}
	if best.from == nil || best.node != "" && best.from.node == "" {
		// The next best line of the same log is the other half of the story, such as what a script waits for.
		i := slices.IndexFunc(q.candidates, func(c *candidate) bool { return c.Sort != best.Sort && !c.aside })
		if i >= 0 && (q.root == nil || best.node != "") && (q.candidates[i].level() >= best.level() || q.candidates[i].log == best.log) {
			add(q.candidates[i].sighting)
		}
	}
	for c := best.from; c != nil; c = c.from {
		add(c.sighting)
	}
	for _, c := range q.candidates {
		if c.Sort == best.Sort && !slices.ContainsFunc(proof, func(p *sighting) bool { return p.log.Service == c.log.Service }) {
			add(c.sighting)
		}
	}
	return proof
}

// symptoms groups the other candidates by kind.
func (a *analysis) symptoms(q *inquiry, best *candidate) []Symptom {
	symptoms := []Symptom{}
	var sorts []uint64
	for _, c := range q.candidates {
		if c.Sort == best.Sort || c.flags.Has(event.Prose) {
			continue
		}
		i := slices.Index(sorts, c.Sort)
		if i < 0 {
			if len(sorts) == maxSymptoms {
				continue
			}
			i, sorts = len(sorts), append(sorts, c.Sort)
			symptoms = append(symptoms, Symptom{Signature: c.Signature, Title: a.title(c, q), Evidence: []Evidence{c.evidence()}})
		}
		symptoms[i].Count += c.count
	}
	return symptoms
}
