package report

import (
	"io"
	"strings"

	"github.com/loglens/loglens/incident"
)

// List writes a report's incidents as a table, in their order. With none, it says why.
func List(w io.Writer, r *incident.Report, o Options) error {
	p := newPage(w, o)
	if len(r.Incidents) == 0 {
		p.summary(r)
		p.note(o.Unowned)
		return p.Flush()
	}
	idWidth, stateWidth, nameWidth := len("ID"), len("STATUS"), len("SUBJECT")
	for _, i := range Pointers(r.Incidents) {
		word, _ := listedState(i)
		idWidth, stateWidth = max(idWidth, width(Safe(i.ID))), max(stateWidth, len(word))
		nameWidth = max(nameWidth, width(Safe(Who(i))))
	}
	const timeWidth, titleRoom = len(minute), 40
	used := idWidth + stateWidth + timeWidth + 6
	if o.Width > 0 {
		nameWidth = min(nameWidth, o.room(used))
	}
	// Where the finding has no room beside the subject, it goes beneath it.
	beside := p.fits(used + nameWidth + 2 + titleRoom)
	columns := func(id, state, when, name string) string {
		return pad(id, idWidth) + "  " + state + "  " + pad(when, timeWidth) + "  " + pad(name, nameWidth)
	}
	head := columns("ID", pad("STATUS", stateWidth), "TIME", "SUBJECT")
	if beside {
		head += "  FINDING"
	}
	p.line(p.paint(faint, head))
	for _, i := range Pointers(r.Incidents) {
		word, color := listedState(i)
		when, name := o.format(new(i.Time()), minute), cut(Safe(Who(i)), nameWidth)
		row := columns(Safe(i.ID), p.paint(color, pad(word, stateWidth)), when, name)
		if beside {
			p.line(row, "  ", cut(Safe(Headline(i)), o.room(used+nameWidth+2)))
		} else {
			p.line(row)
			p.line("  ", cut(Safe(Headline(i)), o.room(2)))
		}
	}
	p.note(join(" ", o.Unowned, o.More))
	return p.Flush()
}

// listedState is state, with the triage of an incident that is still unresolved.
func listedState(i *incident.Incident) (string, ink) {
	word, color := state(i)
	if i.Triage != nil && i.Unresolved() {
		word += " " + strings.Replace(i.Triage.State, Acknowledged, "acked", 1)
	}
	return word, color
}
