package incident

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/loglens/loglens/incident/internal/event"
)

// A script that fails or hangs is the last thing that the agent does, so only the end of a node's log is kept.
const (
	journalTail = 1500
	scriptTail  = 200
)

type nodeLogKey struct{ file, host string }

// nodeLog is the agent's journal or one script's output.
type nodeLog struct {
	nodeLogKey
	// config is the ID of the script, and zero for a journal.
	config event.ID
	script bool
	// markers holds what the agent said it did, and output the last of the other lines.
	markers, output []*nodeLine
}

type nodeLine struct {
	*sighting
	kind  event.Kind
	id    event.ID
	stack string
}

func (c *Correlator) addNodeLine(l *log, e *event.Event) {
	key := nodeLogKey{l.File, l.Host}
	n := c.nodeLogs[key]
	if n == nil {
		n = &nodeLog{nodeLogKey: key, config: event.ParseID(path.Base(l.File))}
		n.script = !n.config.IsZero() || strings.Contains(l.File, "heat-config-script")
		c.nodeLogs[key] = n
	}
	line := &nodeLine{sighting: newSighting(l, e), kind: e.Kind, id: e.ID, stack: strings.Clone(e.Name)}
	if e.Kind != event.Output {
		n.markers = append(n.markers, line)
	} else if n.output = append(n.output, line); len(n.output) > 2*n.limit() {
		n.trim()
	}
}

func (n *nodeLog) limit() int {
	if n.script {
		return scriptTail
	}
	return journalTail
}

func compareNodeLines(a, b *nodeLine) int {
	return cmp.Or(cmp.Compare(a.line, b.line), compareSightings(a.sighting, b.sighting))
}

func (n *nodeLog) trim() {
	slices.SortFunc(n.output, compareNodeLines)
	n.output = slices.Delete(n.output, 0, max(0, len(n.output)-n.limit()))
}

// lines returns what is kept of the log, in its own order. A journal's times are no guide: a script's lines come all at once.
func (n *nodeLog) lines() []*nodeLine {
	n.trim()
	lines := slices.Concat(n.markers, n.output)
	slices.SortFunc(lines, compareNodeLines)
	return lines
}

// stack returns the stack that a script log's name holds: "<config ID>-<stack>-<config resource>-<short ID>.log".
func (n *nodeLog) stack() string {
	if n.config.IsZero() {
		return ""
	}
	name := strings.TrimPrefix(path.Base(n.file)[event.IDLength:], "-")
	name, _, _ = strings.Cut(name, ".log")
	stem, ok := cutShortID(name)
	if dash := strings.LastIndexByte(stem, '-'); ok && dash > 0 {
		return stem[:dash]
	}
	return ""
}

// journals returns the lines of each node's journal, its rotated files joined, and the scripts' own logs.
func (c *Correlator) journals() (journals [][]*nodeLine, scripts []*nodeLog) {
	type file struct {
		node  string
		lines []*nodeLine
	}
	var files []file
	for _, n := range slices.SortedFunc(maps.Values(c.nodeLogs), func(a, b *nodeLog) int {
		return cmp.Or(strings.Compare(a.file, b.file), strings.Compare(a.host, b.host))
	}) {
		if n.script {
			scripts = append(scripts, n)
		} else {
			files = append(files, file{cmp.Or(n.host, path.Dir(n.file)), n.lines()})
		}
	}
	slices.SortStableFunc(files, func(a, b file) int {
		return cmp.Or(strings.Compare(a.node, b.node), cmp.Compare(a.lines[0].log.first, b.lines[0].log.first))
	})
	for i, f := range files {
		if i > 0 && f.node == files[i-1].node {
			journals[len(journals)-1] = append(journals[len(journals)-1], f.lines...)
		} else {
			journals = append(journals, f.lines)
		}
	}
	return journals, scripts
}
