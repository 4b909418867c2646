package advice

import (
	"cmp"
	"slices"
	"strings"
	"sync"
)

// A form is all that a step's template says before any incident is known.
type form struct {
	marks
	// text is the template without its marks.
	text    string
	lookups []lookup
	// implied holds the marks of the rules that its commands fit.
	implied []implied
}

type implied struct {
	marks
	when string
}

// forms holds those of the checks and of the sentences by template, since thousands of incidents may share one.
var checkForms, sentenceForms sync.Map

func checkForm(template string) *form {
	return formOf(&checkForms, template, func(command string) []string { return []string{command} })
}

func sentenceForm(template string) *form {
	return formOf(&sentenceForms, template, func(sentence string) (quoted []string) {
		for i, part := range strings.Split(sentence, "`") {
			if i%2 == 1 {
				quoted = append(quoted, part)
			}
		}
		return quoted
	})
}

func formOf(forms *sync.Map, template string, commandsOf func(text string) []string) *form {
	if known, ok := forms.Load(template); ok {
		f, _ := known.(*form)
		return f
	}
	f := new(form)
	f.marks, f.text = cutMarks(template)
	f.lookups = lookups(f.text)
	for _, l := range f.lookups {
		if service, known := deployments().Services[l.name]; known && !l.isQuota() {
			f.where = cmp.Or(f.where, Place(service["where"]), Controller)
		}
	}
	own := commandsOf(f.text)
	for _, rule := range commands().Rules {
		if i := (implied{when: rule.When}); slices.ContainsFunc(own, rule.Match) && i.add(rule.Marks) {
			f.implied = append(f.implied, i)
		}
	}
	forms.Store(template, f)
	return f
}
