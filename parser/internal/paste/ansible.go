package paste

import "strings"

// failedHost returns the host of a line by which Ansible, or TripleO's form of it, says that a task failed.
func failedHost(l *Line) string {
	if l.has(barred) {
		if _, rest, _ := strings.Cut(head(l.Text, 120), " FATAL | "); strings.Count(rest, " | ") >= 2 {
			host, _ := Word(strings.Split(rest, " | ")[1])
			return host
		}
	}
	if l.lead != 'f' || !HasPrefix(trimLeft(l.Text), "fatal: [", "failed: [") {
		return ""
	}
	_, rest, _ := strings.Cut(head(trimLeft(l.Text), 300), "[")
	host, _, _ := strings.Cut(rest, "]")
	host, _ = Word(host) // "host -> delegate"
	return host
}

// markTasks gives the lines of each failed Ansible task their host, and marks those of a failure that it went on from.
func (d *document) markTasks() {
	var failed []int // the lines that the next "...ignoring" would be about
	for i := 0; i < len(d.lines); i++ {
		s := d.lines[i].Text // what is indented may be part of a deployment's output
		switch host := failedHost(&d.lines[i]); {
		case host != "":
			failed = append(failed, i)
			d.lines[i].Host, d.damaged = host, true
			for open := HasSuffix(s, "{"); open && i+1 < len(d.lines) && !HasPrefix(d.lines[i+1].Text, "TASK ["); {
				i++
				failed, d.lines[i].Host, open = append(failed, i), host, Indent(d.lines[i].Text) > 0
			}
		case s == "...ignoring" && len(failed) > 0:
			host := d.lines[failed[len(failed)-1]].Host
			for _, n := range failed {
				if d.lines[n].Host == host {
					d.lines[n].Kind, d.lines[n].Host = Ignored, ""
				}
			}
			d.lines[i].Kind = Ignored
		case HasPrefix(s, "FAILED - RETRYING: "):
			d.lines[i].Kind, d.damaged = Ignored, true
		case HasPrefix(s, "TASK ["):
			failed, d.lines[i].Kind, d.damaged = nil, Source, true // its name is a person's words
		}
	}
}
