package report

import (
	"io"
	"strings"

	"github.com/loglens/loglens/incident"
)

// Explain writes each incident of a report in full: with its reasons, chain of evidence, tree, nodes and timeline.
func Explain(w io.Writer, r *incident.Report, o Options) error {
	p := newPage(w, o)
	read := p.read(r.Inputs)
	for _, sentence := range read {
		p.paragraph(0, normal, sentence)
	}
	for n, g := range byMachines(r.Incidents) {
		i := g[0]
		if n > 0 || len(read) > 0 {
			p.line()
		}
		p.incident(i, true)
		p.field("Also", normal, p.others(g))
		p.field("Outage", yellow, i.Outage)
		p.chain(i.Chain)
		p.tree("Nested stacks", p.stackTree(i.Stacks))
		p.tree("Kubernetes objects", p.objectTree(i.Objects))
		p.nodes(i.Nodes)
		p.timeline(moments(i))
		if len(i.Finding.Ranking) > 0 {
			p.heading("Why this finding and no other")
			for _, reason := range i.Finding.Ranking {
				p.bullet(reason)
			}
		}
		p.heading("Identifiers")
		for _, id := range p.identifiers(i) {
			p.field(id[0], normal, id[1])
		}
	}
	p.open(r.Open)
	p.missing(r)
	p.note(o.More)
	return p.Flush()
}

// identifiers lists, each with a label, what an incident can be looked up by.
func (o Options) identifiers(i *incident.Incident) [][2]string {
	return [][2]string{
		{"ID", i.ID},
		{"UUID", i.Subject.ID},
		{"Cluster", clusterDetails(i.Cluster)},
		{"Request", some(i.RequestIDs, o.limit(4))},
		{"Hosts", some(i.Hosts, o.limit(8))},
		{"Rule", i.Finding.Signature},
	}
}

// clusterDetails gives what the title leaves out of a cluster.
func clusterDetails(c *incident.Cluster) string {
	if c == nil {
		return ""
	}
	return join(", ", c.ID, named("namespace", c.Namespace), named("driver", c.Driver))
}

func (p *page) chain(links []incident.Link) {
	if len(links) < 2 {
		return
	}
	p.heading("From the subject to the finding")
	for n := range links {
		link := &links[n]
		p.label = number(n+1) + "."
		p.item("", join(", ", link.Service, p.clock(link.Evidence.Time), named("joined by", link.By)))
		p.evidence(&link.Evidence, 2)
	}
}

func (p *page) tree(heading string, rows []treeRow) {
	if len(rows) == 0 {
		return
	}
	p.heading(heading)
	for _, row := range rows {
		color := normal
		if row.onPath {
			color = red
		}
		p.line("  ", p.paint(color, row.text))
	}
}

func (p *page) nodes(nodes []incident.Node) {
	if len(nodes) == 0 {
		return
	}
	p.heading("Nodes")
	for _, node := range nodes {
		p.paragraph(2, normal, node.Name)
		if times := p.nodeTimes(node); times != "" {
			p.paragraph(4, faint, times)
		}
		if node.Note != "" {
			p.paragraph(4, normal, node.Note)
		}
	}
}

func (o Options) nodeTimes(n incident.Node) string {
	return join(", ", named("created", o.clock(n.Created)), named("first poll", o.clock(n.FirstPoll)),
		named("last poll", o.clock(n.LastPoll)), named("signalled", o.clock(n.Signalled)))
}

func (p *page) timeline(moments []incident.Moment) {
	if len(moments) < 2 {
		return
	}
	p.heading("Timeline")
	laneWidth := 0
	for _, m := range moments {
		laneWidth = max(laneWidth, width(Safe(m.Lane)))
	}
	if p.Width > 0 {
		laneWidth = min(laneWidth, max(p.Width/4, 8))
	}
	day := ""
	for _, m := range moments {
		if date := p.date(m.Time); date != day && date != "" {
			if day != "" {
				p.line("  ", date)
			}
			day = date
		}
		mark, color := "  ", normal
		switch m.Role {
		case "cause":
			mark, color = "> ", red
		case "consequence":
			color = faint
		}
		lane := pad(cutPath(Safe(m.Lane), laneWidth), laneWidth)
		left := p.paint(color, mark) + pad(p.clock(m.Time), 8) + "  " + lane + "  "
		for _, line := range wrap(Safe(m.What), p.room(laneWidth+16), false) {
			p.line("  ", left, p.paint(color, line))
			left = strings.Repeat(" ", laneWidth+14)
		}
	}
}
