// Package node follows the agent's journal and its scripts' logs. A script is a part of the operation on its stack,
// so the analyser tells how each stands, and the heat analyser drafts the incident.
package node

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/loglens/loglens/incident/internal/baseline"
	"github.com/loglens/loglens/incident/internal/draft"
	"github.com/loglens/loglens/incident/internal/event"
	"github.com/loglens/loglens/incident/internal/evidence"
	"github.com/loglens/loglens/incident/internal/extract"
	"github.com/loglens/loglens/internal/naming"
)

// Program is the analyser of the nodes' logs.
var Program = draft.Program{
	Reader: extract.Reader{Log: read, Wants: wants},
	Kinds: []event.Kind{
		event.ScriptStart, event.ScriptEnd, event.ScriptFailure, event.ScriptNotify, event.ScriptOwner, event.Output,
	},
	New: func() draft.Analyser { return &analyser{files: map[fileKey]*file{}} },
}

type analyser struct{ files map[fileKey]*file }

// A script that fails or hangs is the last thing that the agent does, so only the end of a node's log is kept.
const (
	journalTail = 1500
	scriptTail  = 200
)

type fileKey struct{ name, host string }

// file is the agent's journal or one script's output.
type file struct {
	fileKey
	// config is the ID of the script, and zero for a journal.
	config event.ID
	script bool
	// markers holds what the agent said it did, and output the last of the other lines.
	markers, output []*line
	// shapes has those of all the output.
	shapes baseline.Set
}

type line struct {
	*evidence.Line
	kind  event.Kind
	id    event.ID
	stack string
}

// message returns the line without its header.
func (l *line) message() string { return l.Text[l.Focus:] }

func (a *analyser) Add(log *evidence.Log, e *event.Event) {
	key := fileKey{log.File, log.Host}
	f := a.files[key]
	if f == nil {
		f = &file{fileKey: key, config: event.ParseID(path.Base(log.File))}
		f.script = !f.config.IsZero() || strings.Contains(log.File, "heat-config-script")
		a.files[key] = f
	}
	l := &line{Line: evidence.NewLine(log, e), kind: e.Kind, id: e.ID, stack: strings.Clone(e.Name)}
	if e.Kind != event.Output {
		f.markers = append(f.markers, l)
		return
	}
	f.learn(l)
	if f.output = append(f.output, l); len(f.output) > 2*f.limit() {
		f.trim()
	}
}

func (a *analyser) Draft(p *draft.Pass) {
	hosts, scripts := map[string]bool{}, a.scripts(p)
	for _, s := range scripts {
		if !hosts[s.Host] {
			hosts[s.Host] = true
			p.Seen["node"]++
		}
		if s.State != draft.ScriptDone {
			s.Log, s.Candidates = s.firstLine().Log, s.candidates
			p.Scripts = append(p.Scripts, &s.Script)
		}
	}
	a.compareSiblings(p, scripts)
	p.IsNodeLog = func(log *evidence.Log) bool { return a.files[fileKey{log.File, log.Host}] != nil }
}

// Forget drops the journals that have gone quiet, and the script logs of forgotten stacks.
func (a *analyser) Forget(h *draft.Horizon) {
	a.files = evidence.Without(a.files, func(_ fileKey, f *file) bool {
		if f.script {
			return !h.HasStack(f.stack())
		}
		return !slices.ContainsFunc(f.lines(), func(l *line) bool { return !h.Old(l.At) })
	})
}

func (f *file) limit() int {
	if f.script {
		return scriptTail
	}
	return journalTail
}

func compareLines(a, b *line) int {
	return cmp.Or(cmp.Compare(a.Number, b.Number), evidence.Compare(a.Line, b.Line))
}

func (f *file) trim() {
	slices.SortFunc(f.output, compareLines)
	f.output = slices.Delete(f.output, 0, max(0, len(f.output)-f.limit()))
}

// lines returns what is kept of the file, in its own order.
// A journal's times are no guide: a script's lines come all at once.
func (f *file) lines() []*line {
	f.trim()
	lines := slices.Concat(f.markers, f.output)
	slices.SortFunc(lines, compareLines)
	return lines
}

// stack returns the stack that a script log's name holds: "<config ID>-<config name>.log".
func (f *file) stack() string {
	if f.config.IsZero() {
		return ""
	}
	name, _, _ := strings.Cut(strings.TrimPrefix(path.Base(f.name)[event.IDLength:], "-"), ".log")
	return naming.StackOfConfig(name)
}

// journals returns the lines of each node's journal, its rotated files joined, and the scripts' own logs.
func (a *analyser) journals() (journals [][]*line, scripts []*file) {
	byNode := map[string][][]*line{}
	for _, f := range slices.SortedFunc(maps.Values(a.files), func(a, b *file) int {
		return cmp.Or(strings.Compare(a.name, b.name), strings.Compare(a.host, b.host))
	}) {
		if node := cmp.Or(f.host, path.Dir(f.name)); f.script {
			scripts = append(scripts, f)
		} else {
			byNode[node] = append(byNode[node], f.lines())
		}
	}
	for _, node := range slices.Sorted(maps.Keys(byNode)) {
		files := byNode[node]
		slices.SortStableFunc(files, func(a, b []*line) int { return cmp.Compare(a[0].Log.First, b[0].Log.First) })
		journals = append(journals, slices.Concat(files...))
	}
	return journals, scripts
}
