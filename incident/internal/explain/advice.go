package explain

import (
	"cmp"
	_ "embed"
	"slices"
	"strings"

	"github.com/loglens/loglens/incident/internal/data"
	"github.com/loglens/loglens/incident/internal/draft"
	"github.com/loglens/loglens/internal/naming"
	"github.com/loglens/loglens/signatures"
)

//go:embed advice.yaml
var adviceFile []byte

var general = data.Load[struct {
	Inferences  map[draft.Inference]*signatures.Signature
	Retries     map[draft.Retry]string
	Tools       map[draft.Tools]tools
	Contacts    map[draft.Contact]struct{ Note, Likely string }
	Outages     []string
	NodeLogs    string `yaml:"node_logs"`
	NoReason    string `yaml:"no_reason"`
	NoSignature string `yaml:"no_signature"`
}](adviceFile)

// tools is the advice for one kind of subject whose cause the logs do not show.
type tools struct {
	Likely string
	Check  []string
	// Kubectl is the program to run for kubectl, and Nodes is set where the subject's nodes run Heat's agent.
	Kubectl string
	Nodes   bool
}

// Advice holds the next steps by kind. See incident.Advice.
type Advice struct{ Likely, Check, Fix []string }

// Note says in a sentence what Heat heard of a server.
func Note(n draft.Node) string { return general().Contacts[n.Contact].Note }

func (a *Answer) tools() tools {
	name := cmp.Or(a.Tools, draft.Tools(a.Subject.Kind))
	switch kind := a.Subject.Kind; {
	case a.Retry == draft.RetryCluster:
		name = "magnum"
	case kind == "machine" && a.Values["namespace"] == naming.MachineAPINamespace:
		name = "openshift"
	case kind == "service" && a.Retry != draft.RetryService:
		name = "balancer"
	}
	if t, known := general().Tools[name]; known {
		return t
	}
	return general().Tools["unknown"]
}

// advise goes from read-only checks to the change, and ends with whether the operation then retries by itself.
func (a *Answer) advise() {
	advice, values := &a.Advice, a.values(a.Finding)
	s, tools := cmp.Or(a.signature(a.Finding), &signatures.Signature{}), a.tools()
	for _, sentence := range s.Likely {
		advice.Likely = append(advice.Likely, signatures.Text(sentence, values))
	}
	for _, sentence := range s.Fix {
		advice.Fix = append(advice.Fix, signatures.Text(sentence, values))
	}
	a.check(tools, s.Check...)
	if a.Verdict != RootCause && a.Finding.Inference != draft.Refused {
		a.fetchCause(tools)
	}
	switch a.Verdict {
	case SymptomsOnly:
		a.guessCause(tools)
	case Unrecognised:
		advice.Fix = append(advice.Fix, general().NoSignature)
	}
	if a.Retry != "" && a.Unresolved() {
		advice.Fix = append(advice.Fix, general().Retries[a.Retry])
	}
	// What an operator can run from anywhere comes before what needs a login.
	slices.SortStableFunc(advice.Check, func(a, b string) int { return cmp.Compare(needsLogin(a), needsLogin(b)) })
}

// check adds commands, unless they are there already.
func (a *Answer) check(t tools, templates ...string) {
	for _, template := range templates {
		if rest, ok := strings.CutPrefix(template, "kubectl "); ok && t.Kubectl != "" {
			template = t.Kubectl + " " + rest
		}
		command := signatures.Command(template, a.values(a.Finding))
		has := func(c string) bool { return c == command || strings.HasPrefix(c, command+" | ") }
		if !slices.ContainsFunc(a.Advice.Check, has) {
			a.Advice.Check = append(a.Advice.Check, command)
		}
	}
}

// fetchCause adds the commands that get what the logs at hand do not show.
func (a *Answer) fetchCause(t tools) {
	mentions := func(word string) bool {
		return slices.ContainsFunc(a.Advice.Check, func(c string) bool { return strings.Contains(c, word) })
	}
	if !mentions(a.Values["subject"]) || len(a.Advice.Check) < 2 {
		a.check(t, t.Check...)
	}
	hasNodes := t.Nodes || naming.RootOfHost(a.Values["node"]) != ""
	if hasNodes && a.Finding.Node == "" && !mentions("heat-config-script") {
		a.check(t, general().NodeLogs)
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

func needsLogin(command string) int {
	if strings.HasPrefix(command, "ssh ") || strings.Contains(command, "# on ") {
		return 1
	}
	return 0
}
