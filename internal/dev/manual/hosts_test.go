package manual

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/loglens/loglens/incident"
)

const (
	nodeName  = "cedar-olfrtjncrutz-master-0"
	scriptLog = "var/log/heat-config/heat-config-script/5b0c2f4e-8d1a-4c57-9e63-0a7f1d2b3c4d-cedar-olfrtjncrutz-kube_cluster_config-a2b3c4d5e6f7.log"
)

// makeController fills root with a Kolla host's logs, and returns their directory. Kolla's link to it calls /var target.
func makeController(t *testing.T, root, target string) string {
	volume := filepath.Join(root, "var/lib/docker/volumes/kolla_logs/_data")
	must(t, os.CopyFS(volume, os.DirFS(filepath.Join(top, "testdata/kolla"))))
	must(t, os.MkdirAll(filepath.Join(root, "var/log"), 0o755))
	must(t, os.Symlink(target+"/lib/docker/volumes/kolla_logs/_data", filepath.Join(root, "var/log/kolla")))
	return volume
}

// makeNode fills root with a Magnum node's files: a real journal with extra and the sample's lines, a script's log, and state.
func makeNode(t *testing.T, root, extra string) {
	need(t, "journalctl")
	importer := need(t, "/lib/systemd/systemd-journal-remote")
	const id = "0123456789abcdef0123456789abcdef"
	var export strings.Builder
	entries := 0
	entry := func(at time.Time, unit, message string) {
		entries++
		fmt.Fprintf(&export, "__REALTIME_TIMESTAMP=%d\n__MONOTONIC_TIMESTAMP=%d\n_BOOT_ID=%s\n_HOSTNAME=%s\n", at.UnixMicro(), entries, id, nodeName)
		fmt.Fprintf(&export, "_SYSTEMD_UNIT=%s.service\nSYSLOG_IDENTIFIER=podman\n_PID=2492\nMESSAGE=%s\n\n", unit, strings.TrimSuffix(message, "\n"))
	}
	for line := range strings.Lines(read(t, "testdata/node/"+nodeName+"/heat-container-agent.log")) {
		at, err := time.Parse("2006 "+time.Stamp, "2026 "+line[:len(time.Stamp)])
		must(t, err)
		if entries == 0 {
			entry(at, "other", "a line of another unit")
			for line := range strings.Lines(extra) {
				entry(at, "heat-container-agent", line)
			}
		}
		_, message, _ := strings.Cut(line, "]: ")
		entry(at, "heat-container-agent", message)
	}
	write(t, filepath.Join(root, "etc/machine-id"), id+"\n")
	write(t, filepath.Join(root, "journal.export"), export.String())
	shell{dir: root}.run(t, fmt.Sprintf(`mkdir -p var/log/journal/%s; %s --output "$PWD/var/log/journal/%[1]s/system.journal" - <journal.export`, id, importer))
	write(t, filepath.Join(root, scriptLog), extra+"+ echo done\n")
	write(t, filepath.Join(root, "var/lib/heat-config/deployed/5b0c2f4e.json"), `{"config": "the state of a deployment"}`)
}

// diagnosis runs a command line that ends in `loglens diagnose`.
func diagnosis(t *testing.T, sh shell, line string) (r incident.Report) {
	t.Helper()
	sh.env = append(slices.Clone(sh.env), "LOGLENS_FORMAT=json")
	must(t, json.Unmarshal([]byte(sh.run(t, line)), &r))
	return r
}

// wantCause checks that a subject has one incident, with a root cause of that category.
func wantCause(t *testing.T, r incident.Report, subject, category string) {
	t.Helper()
	found := slices.DeleteFunc(slices.Clone(r.Incidents), func(i incident.Incident) bool { return i.Subject.Name != subject })
	if len(found) != 1 || found[0].Verdict != incident.RootCause || found[0].Finding.Category != category {
		t.Fatalf("want one %s cause for %s, and got %+v\nfrom %+v", category, subject, found, r.Inputs)
	}
}

// inputs lists the host and name of each file read, a line each.
func inputs(r incident.Report) string {
	var list strings.Builder
	for _, in := range r.Inputs {
		fmt.Fprintln(&list, in.Host+":", filepath.Base(in.File))
	}
	return list.String()
}
