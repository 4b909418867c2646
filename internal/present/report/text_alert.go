package report

import (
	"io"

	"github.com/loglens/loglens/incident"
)

// Alert writes one incident by itself, and an empty line. Of one that is resolved it gives only the finding.
func Alert(w io.Writer, i *incident.Incident, o Options) error {
	p := newPage(w, o)
	if i.Unresolved() {
		p.incident(i, false)
	} else {
		p.title(i)
		p.field("Triage", yellow, p.Triage(i.Triage))
		p.finding("Was", &i.Finding)
	}
	p.line()
	return p.Flush()
}
