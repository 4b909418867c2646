package kube

import (
	"bufio"
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/loglens/loglens/internal/read/inspect/bundle"
)

const (
	// logLines is how far back a controller's log is read.
	logLines = 20000
	maxPods  = 12
	maxLine  = 1 << 20
)

// watch adds to the names that the logs are searched for, and keeps the map.
func (m *Manager) watch(namespace string, names map[string]bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	maps.Copy(names, m.watched[namespace])
	m.watched[namespace] = names
}

// concerns reports whether a line has, as whole words, a gathered object's name and its namespace.
func (m *Manager) concerns(line string) bool {
	words := strings.FieldsFunc(line, func(r rune) bool {
		return r != '-' && r != '.' && (r < '0' || r > '9') && (r < 'a' || r > 'z') && (r < 'A' || r > 'Z')
	})
	return slices.ContainsFunc(words, func(namespace string) bool {
		names := m.watched[namespace]
		return names != nil && slices.ContainsFunc(words, func(name string) bool { return names[name] })
	})
}

// Logs fetches the controllers' lines about all that has been gathered, and the controllers' pods that are not ready.
func (m *Manager) Logs(ctx context.Context) {
	if len(m.watched) == 0 {
		return
	}
	kind := resource{Version: "v1", Resource: "pods"}
	pods, err := m.list(ctx, kind, "", clusterAPI+"/provider")
	if _, served := m.resource(orc, "images"); served && err == nil {
		var more []object
		more, err = m.list(ctx, kind, "orc-system", "control-plane") // ORC is no provider, and has no such label
		pods = append(pods, more...)
	}
	switch {
	case err != nil:
		m.miss(ctx, "the controllers' pods, and so their logs", err)
	case len(pods) == 0:
		m.bundle.Missf("No controller's log was read: no pod has the label %s/provider", clusterAPI)
	case len(pods) > maxPods:
		m.bundle.Missf("Of the %d controllers' pods, the logs of %d were read", len(pods), maxPods)
	}
	var down []*object
	for i := range pods[:min(len(pods), maxPods)] {
		if condition(&pods[i], "Ready") == "False" {
			down = append(down, &pods[i])
		}
		m.podLog(ctx, &pods[i])
	}
	m.add("kubernetes/controllers.yaml", down)
}

func (m *Manager) podLog(ctx context.Context, pod *object) {
	container := ""
	for _, c := range items(pod, "spec", "containers") {
		if name := text(&c, "name"); container == "" || name == "manager" {
			container = name
		}
	}
	what := "the log of pod " + fullName(pod)
	stream, err := m.rest.Get().AbsPath("/api/v1").Namespace(pod.GetNamespace()).Resource("pods").Name(pod.GetName()).
		SubResource("log").Param("container", container).Param("timestamps", "true").
		Param("tailLines", strconv.Itoa(logLines)).SetHeader("Accept", "*/*").Stream(ctx)
	if err != nil {
		m.miss(ctx, what, err)
		return
	}
	defer stream.Close()

	var kept, record strings.Builder
	flush := func() {
		if m.concerns(record.String()) {
			kept.WriteString(record.String())
		}
		record.Reset()
	}
	lines := bufio.NewScanner(stream)
	lines.Buffer(nil, maxLine)
	for lines.Scan() {
		// After the time, klog indents the lines of a long value, and the pairs that follow it.
		_, rest, _ := strings.Cut(lines.Text(), " ")
		if !strings.HasPrefix(rest, "\t") && !strings.HasPrefix(rest, " ") {
			flush()
		}
		record.WriteString(lines.Text() + "\n")
	}
	if flush(); lines.Err() != nil {
		m.miss(ctx, "the end of "+what, lines.Err())
	}
	file := fmt.Sprintf("kubernetes/namespaces/%s/pods/%s/%s/current.log",
		bundle.Name(pod.GetNamespace()), bundle.Name(pod.GetName()), bundle.Name(container))
	m.bundle.Text(file, kept.String())
}
