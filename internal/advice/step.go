// Package advice turns the checks and fixes of a signature into steps that fit one incident: its driver, operation
// and deployment, and the values in its evidence. What it knows is in the two YAML files beside it.
package advice

import (
	"cmp"
	"slices"
	"strings"
)

// Step is one check or fix, filled in.
type Step struct {
	// Text is a fix's sentence, less the Command that it ends with. For a check it is the comment, or else the command.
	// Line is the whole step, with who takes it and where.
	Text, Command, Line string
	Operator            bool
	Where               Place
	Changes, Destroys   bool
	// Resumes is true if the operation goes on after this step, so that nothing has to be repeated.
	Resumes bool
}

// Situation is what advice must fit.
type Situation struct {
	// Value returns the value of a placeholder, or "".
	Value func(name string) string
	// Origin is where the finding was logged.
	Origin Place
	// Verbatim keeps a step even if its command does not suit the driver, as a site's own signatures expect.
	Verbatim bool

	deployment string
	facts      []string
	// general is set where no incident is known, so that every step fits.
	general bool
}

// New returns the situation in which some facts hold: words for the driver, the operation and its status.
func New(deployment string, value func(name string) string, facts ...string) Situation {
	s := Situation{Value: value, Origin: Controller, deployment: deploymentNamed(deployment).Name}
	s.facts = append(s.facts, s.deployment)
	for _, fact := range facts {
		s.facts = append(append(s.facts, fact), commands().Facts[fact]...)
	}
	return s
}

// General returns the situation of a catalogue: every step fits, and each value is its name in capitals.
func General() Situation {
	s := New("", strings.ToUpper)
	s.Verbatim, s.general = true, true
	return s
}

// Holds reports whether all the conditions do, which are written as after `if`.
func (s Situation) Holds(conditions ...string) bool {
	for _, list := range conditions {
		for condition := range strings.FieldsSeq(list) {
			holds := false
			for word := range strings.SplitSeq(condition, "|") {
				fact, negated := strings.CutPrefix(word, "!")
				holds = holds || slices.Contains(s.facts, fact) != negated
			}
			if !holds {
				return false
			}
		}
	}
	return true
}

// Sentences fills in those of the templates that hold, such as likely causes.
func (s Situation) Sentences(templates ...string) (sentences []string) {
	for _, template := range templates {
		if f := sentenceForm(template); s.fits(f) {
			sentences = append(sentences, Text(expand(f.text, s.deployment, s.Value), s.Value))
		}
	}
	return sentences
}

// Checks returns the steps for those read-only commands that fit.
func (s Situation) Checks(templates ...string) (steps []Step) {
	for _, template := range templates {
		f := checkForm(template)
		step, fits := s.begin(f)
		if !fits {
			continue
		}
		command, note := expand(f.text, s.deployment, s.Value), ""
		if at := strings.LastIndex(command, " # "); at >= 0 && endsUnquoted(command[:at]) {
			command, note = strings.TrimSpace(command[:at]), Command(command[at+1:], s.Value)[len("# "):]
		}
		if step.Command = Command(s.forDriver(command), s.Value); step.Command == "" || command == anyList {
			continue
		}
		if login := s.login(); step.Where == Node && login != "" && !strings.HasPrefix(command, "ssh ") {
			step.Command, note = overSSH(login, step.Command), ""
		} else if deploymentNamed(s.deployment).Remote && len(f.lookups) > 0 {
			note = ""
		}
		step.Text, step.Line = cmp.Or(note, step.Command), step.Command
		if step.Operator {
			note = strings.TrimSuffix("as an operator, "+note, ", ")
		}
		if note != "" {
			step.Line += "  # " + note
		}
		steps = append(steps, step)
	}
	return steps
}

// Fixes returns the steps for those sentences that fit. One that names a service's settings is followed by the
// deployment's way to change them.
func (s Situation) Fixes(templates ...string) (steps []Step) {
	for _, template := range templates {
		f := sentenceForm(template)
		step, fits := s.begin(f)
		if !fits {
			continue
		}
		sentence := strings.ReplaceAll(f.text, "`kubectl ", "`"+s.forDriver("kubectl "))
		if step.Line = Text(expand(sentence, s.deployment, s.Value), s.Value); step.Line == "" {
			continue
		}
		step.Text, step.Command = cutCommand(step.Line)
		step.Changes = !f.reads
		if step.Operator && !s.Verbatim {
			step.Line = "Operator: " + step.Line
		}
		steps = append(steps, step)
		if i := slices.IndexFunc(f.lookups, func(l lookup) bool { return l.key == "settings" }); i >= 0 {
			apply := deploymentNamed(s.deployment).entry("apply", f.lookups[i].name)
			steps = append(steps, s.Fixes("(controller) "+apply)...)
		}
	}
	return steps
}

func (s Situation) fits(f *form) bool {
	return s.general || s.Holds(f.conditions...) && !Unwritten(f.text)
}

// begin returns who takes a step and where, by its own marks and those that its commands imply, and whether it fits.
func (s Situation) begin(f *form) (Step, bool) {
	step := Step{Operator: f.operator, Where: f.where, Destroys: f.destroys, Resumes: f.resumes}
	fits := s.fits(f)
	for _, m := range f.implied {
		if fits && s.Holds(m.when) {
			step.Operator, step.Where = step.Operator || m.operator, cmp.Or(step.Where, m.where)
			fits = s.Verbatim || s.Holds(m.conditions...)
		}
	}
	if step.Where = cmp.Or(step.Where, Client); step.Where == origin {
		step.Where = s.Origin
	}
	step.Operator = step.Operator || step.Where == Controller || step.Where == Compute
	return step, fits
}

// forDriver gives a kubectl command to OpenShift's own client.
func (s Situation) forDriver(command string) string {
	if rest, ok := strings.CutPrefix(command, "kubectl "); ok && s.Holds("openshift") {
		return "oc " + rest
	}
	return command
}

// login returns the ssh command that reaches the node, or "" if its user depends on the image.
func (s Situation) login() string {
	for _, fact := range s.facts {
		if user := commands().Logins[fact]; user != "" {
			return Command("ssh "+user+"@{node}", func(name string) string {
				return cmp.Or(s.Value("node_address"), s.Value(name))
			})
		}
	}
	return ""
}

// overSSH quotes a command whole if it needs that, since the node's shell reads it a second time.
func overSSH(login, command string) string {
	if strings.ContainsFunc(command, func(c rune) bool { return c != ' ' && needsQuotes(c) }) {
		command = quote(command)
	}
	return login + " " + command
}

// cutCommand returns the last command of a sentence. If the sentence ends in it, after a colon, it is cut off.
func cutCommand(sentence string) (text, command string) {
	parts := strings.Split(sentence, "`")
	for i := 1; i < len(parts)-1; i += 2 {
		if program, _, more := strings.Cut(parts[i], " "); more && slices.Contains(commands().Programs, program) {
			command = parts[i]
		}
	}
	if before, ok := strings.CutSuffix(sentence, ": `"+command+"`."); ok {
		return before + ".", command
	}
	return sentence, command
}
