package pipeline

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/internal/read/source"
)

const (
	packLogs = "sudo tar -C /var/log -chzf heat-logs.tar.gz --ignore-failed-read " +
		"kolla/heat kolla/magnum heat magnum containers/heat heat-config"
	sosAllLogs = "sudo sos report --all-logs"
	sosCleaned = sosAllLogs + " --clean --keep-binary-files"
	inspect    = "oc adm inspect ns/openshift-machine-api ns/openshift-cluster-api"
)

// missing says what the sosreports and must-gathers among the inputs lack.
func missing(inputs []*input) []incident.Missing {
	type found struct {
		core   bool
		tailed []string
	}
	var bundles []*source.Bundle
	has := map[*source.Bundle]*found{}
	for _, in := range inputs {
		if in.bundle == nil {
			continue
		}
		f := has[in.bundle]
		if f == nil {
			f = &found{}
			has[in.bundle], bundles = f, append(bundles, in.bundle)
		}
		f.core = f.core || in.tally.Core || isCore(in.Service)
		if in.tailed {
			f.tailed = append(f.tailed, source.Untailed(in.File)+period(in))
		}
	}
	var out []incident.Missing
	for _, b := range bundles {
		add := func(command, format string, args ...any) {
			m := incident.Missing{Host: b.Host(), What: fmt.Sprintf(format, args...), Command: command}
			if !slices.Contains(out, m) {
				out = append(out, m)
			}
		}
		f := has[b]
		switch {
		case !f.core && b.MustGather:
			add(inspect, "The must-gather holds no log of a machine controller.")
		case !f.core:
			add(packLogs, "The sosreport holds no Heat, Magnum or CAPO log: "+
				"sos does not collect Kolla's, Magnum's or a cluster node's.")
		}
		if len(f.tailed) > 0 {
			add(sosAllLogs, "The sosreport has only the end of %s.", some(f.tailed))
		}
		if len(b.Skipped) > 0 {
			add(sosAllLogs, "The sosreport left out %s for size.", some(b.Skipped))
		}
		if b.Obfuscated() {
			add(sosCleaned, "The sosreport was cleaned, which removes compressed rotated logs.")
		}
	}
	return out
}

// fromBundle reports whether missing wrote m.
func fromBundle(m incident.Missing) bool {
	return strings.HasPrefix(m.What, "The sosreport ") || strings.HasPrefix(m.What, "The must-gather ")
}

func period(in *input) string {
	if in.First == nil {
		return ""
	}
	return in.First.Format(" (from 2006-01-02 15:04:05 MST)")
}

// some names the first few files, those of Heat and Magnum first.
func some(files []string) string {
	const shown = 3
	var core, others []string
	for _, file := range slices.Compact(slices.Sorted(slices.Values(files))) {
		if isCore(path.Base(file)) {
			core = append(core, file)
		} else {
			others = append(others, file)
		}
	}
	files = slices.Concat(core, others)
	if len(files) <= shown+1 {
		return strings.Join(files, ", ")
	}
	return fmt.Sprintf("%s and %d other files", strings.Join(files[:shown], ", "), len(files)-shown)
}
