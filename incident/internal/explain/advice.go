package explain

import (
	"cmp"
	_ "embed"
	"slices"
	"strings"

	"github.com/loglens/loglens/incident/internal/draft"
	"github.com/loglens/loglens/internal/advice"
	"github.com/loglens/loglens/internal/data"
	"github.com/loglens/loglens/signatures"
)

//go:embed advice.yaml
var adviceFile []byte

// general is advice.yaml, which explains each part.
var general = data.Load[struct {
	Inferences  map[draft.Inference]*signatures.Signature
	Retries     map[draft.Retry][]string
	Tools       map[draft.Tools]tools
	Contacts    map[draft.Contact]struct{ Note, Likely string }
	Classes     map[string][]string
	Outages     []string
	Inspect     []string
	NodeLogs    string `yaml:"node_logs"`
	NodeAddress string `yaml:"node_address"`
	NoReason    string `yaml:"no_reason"`
	NoSignature string `yaml:"no_signature"`
}](adviceFile)

// tools is the advice for one kind of subject whose cause the logs do not show.
type tools struct {
	Likely string
	Check  []string
	// Driver is what the kind tells of the driver.
	Driver string
}

// Advice holds the next steps. See incident.Advice.
type Advice struct {
	Likely     []string
	Check, Fix []advice.Step
}

// Note says in a sentence what Heat heard of a server.
func Note(n draft.Node) string { return general().Contacts[n.Contact].Note }

// advise goes from read-only checks to the changes and to what must then be repeated. What destroys comes last.
func (a *Answer) advise() {
	s, t := cmp.Or(a.signature(a.Finding), &signatures.Signature{}), a.tools()
	here := a.situation(t)
	own := here
	own.Verbatim = s.File != ""

	a.Advice.Likely = own.Sentences(s.Likely...)
	if a.Verdict == SymptomsOnly {
		a.guessCause(t)
		if a.Unresolved() && !a.Inspected && a.Subject.Name+a.Subject.ID != "" && a.Subject.Kind != "service" {
			a.check(here.Checks(general().Inspect...))
		}
	}
	signatureChecks := own.Checks(s.Check...)
	a.check(signatureChecks)
	if a.Verdict != RootCause && a.Finding.Inference != draft.Refused {
		a.fetchCause(here, t, signatureChecks)
	}
	if a.Values["node_address"] == "" && a.Values["server"] != "" && slices.ContainsFunc(a.Advice.Check, logsIn) {
		a.check(here.Checks(general().NodeAddress))
	}

	a.fix(own.Fixes(s.Fix...))
	if a.Verdict == Unrecognised {
		a.fix(here.Fixes(general().NoSignature))
	}
	resumes := slices.ContainsFunc(a.Advice.Fix, func(s advice.Step) bool { return s.Resumes })
	if a.second != nil {
		its, there := a.signature(a.second.Finding), a.second.situation(t)
		there.Verbatim = its.File != ""
		a.check(there.Checks(its.Check...))
		a.fix(there.Fixes(its.Fix...))
	}
	if a.Unresolved() && !resumes {
		a.fix(here.Fixes(general().Retries[a.Retry]...))
	}
	byEffort := func(x, y advice.Step) int { return effort(x) - effort(y) }
	slices.SortStableFunc(a.Advice.Check, byEffort)
	slices.SortStableFunc(a.Advice.Fix, func(x, y advice.Step) int { return harm(x) - harm(y) })
}

// effort orders checks: what anybody can run from anywhere, what needs an operator's rights, and what needs a login.
func effort(s advice.Step) int {
	switch {
	case s.Where != advice.Client:
		return 2
	case s.Operator:
		return 1
	}
	return 0
}

// harm orders fixes.
func harm(s advice.Step) int {
	switch {
	case s.Destroys:
		return 2
	case s.Changes:
		return 1
	}
	return 0
}

func logsIn(s advice.Step) bool { return strings.HasPrefix(s.Command, "ssh ") }

// check adds steps, unless their commands are there already.
func (a *Answer) check(steps []advice.Step) {
	for _, step := range steps {
		has := func(s advice.Step) bool {
			return s.Command == step.Command || strings.HasPrefix(s.Command, step.Command+" | ")
		}
		if !slices.ContainsFunc(a.Advice.Check, has) {
			a.Advice.Check = append(a.Advice.Check, step)
		}
	}
}

// fix adds steps, unless they are there already.
func (a *Answer) fix(steps []advice.Step) {
	for _, step := range steps {
		if !slices.Contains(a.Advice.Fix, step) {
			a.Advice.Fix = append(a.Advice.Fix, step)
		}
	}
}

// fetchCause adds the commands that get what the logs at hand do not show, unless the signature's own do.
func (a *Answer) fetchCause(here advice.Situation, t tools, own []advice.Step) {
	aboutSubject := func(s advice.Step) bool {
		id := a.Subject.ID
		return strings.Contains(s.Command, a.Values["subject"]) || id != "" && strings.Contains(s.Command, id)
	}
	if len(own) < 2 || !slices.ContainsFunc(own, aboutSubject) {
		a.check(here.Checks(t.Check...))
	}
	onNode := func(s advice.Step) bool { return s.Where == advice.Node }
	if a.Finding.Node == "" && !slices.ContainsFunc(own, onNode) {
		a.check(here.Checks(general().NodeLogs))
	}
}

// guessCause sees to it that there is a likely cause, and puts first what the node in question did and did not do.
func (a *Answer) guessCause(t tools) {
	i := slices.IndexFunc(a.Nodes, func(n draft.Node) bool { return n.Name == a.Values["node"] || len(a.Nodes) == 1 })
	if i >= 0 && a.Finding.Node == "" {
		if likely := general().Contacts[a.Nodes[i].Contact].Likely; likely != "" {
			a.Advice.Likely = slices.Insert(a.Advice.Likely, 0, a.Nodes[i].Name+" "+likely)
		}
	}
	if len(a.Advice.Likely) == 0 {
		a.Advice.Likely = []string{cmp.Or(t.Likely, general().NoReason)}
	}
}
