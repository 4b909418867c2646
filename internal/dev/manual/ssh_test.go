package manual

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
)

// standIns returns a shell whose ssh runs its command on this machine, with the host's files in hosts/HOST.
func standIns(t *testing.T, hosts string) shell {
	skipUnless(t, runtime.GOOS == "linux", "GNU tar")
	bin := t.TempDir()
	write(t, filepath.Join(bin, "ssh"), `#!/bin/sh
[ "$1" != -n ] || shift
export ROOT="$HOSTS/${1#*@}"
exec sh -c "$(printf %s "$2" | sed 's, -C /, -C "$ROOT"/,g')"
`)
	write(t, filepath.Join(bin, "sudo"), `#!/bin/sh
[ "$1" != journalctl ] || set -- "$@" --root "$ROOT"
exec "$@"
`)
	return shell{dir: t.TempDir(), env: []string{"HOSTS=" + hosts, "PATH=" + bin + ":" + os.Getenv("PATH")}}
}

// collecting returns the block of docs/collecting.md that has this text.
func collecting(t *testing.T, text string) string {
	all := blocks(read(t, "docs/collecting.md"), "sh")
	i := slices.IndexFunc(all, func(block string) bool { return strings.Contains(block, text) })
	if i < 0 {
		t.Fatalf("docs/collecting.md has no command with %q", text)
	}
	return all[i]
}

func TestANodesLogsComeOverSSH(t *testing.T) {
	hosts := t.TempDir()
	makeNode(t, filepath.Join(hosts, "NODE"), "")
	sh := standIns(t, hosts)
	f := func(line string) {
		t.Helper()
		r := diagnosis(t, sh, line)
		wantCause(t, r, "cedar-olfrtjncrutz", "connectivity")
		contains(t, inputs(r), nodeName+": ", "heat-container-agent.log", filepath.Base(scriptLog))
	}
	const piped = "| loglens diagnose -"
	f(collecting(t, piped))
	f(strings.Replace(collecting(t, piped), piped, ">node-logs.tar.gz", 1) + "loglens diagnose node-logs.tar.gz")
}

func TestThreeControllersAreReadAtOnce(t *testing.T) {
	// Heat spreads a stack over its engines, so each host gets the lines of some of the processes.
	names := []string{"ctl1", "ctl2", "ctl3"}
	lines, host, pid := map[string][]string{}, map[string]string{}, ""
	for line := range strings.Lines(read(t, "testdata/kolla/heat/heat-engine.log")) {
		if words := strings.Fields(line); len(words) > 2 && strings.HasPrefix(line, "20") {
			pid = words[2]
		}
		if host[pid] == "" {
			host[pid] = names[len(host)%len(names)]
		}
		lines[host[pid]] = append(lines[host[pid]], line)
	}
	hosts := t.TempDir()
	for _, name := range names {
		heat := filepath.Join(makeController(t, filepath.Join(hosts, name), ".."), "heat")
		write(t, filepath.Join(heat, "heat-engine.log"), strings.Join(lines[name], ""))
		if name != "ctl3" {
			must(t, os.Remove(filepath.Join(heat, "heat-api.log")))
		}
	}
	r := diagnosis(t, standIns(t, hosts), collecting(t, "ctl1 ctl2 ctl3"))
	wantCause(t, r, "rowan", "quota")
	wantCause(t, r, "tagus", "capacity")
	contains(t, inputs(r), "ctl1: heat-engine.log", "ctl2: heat-engine.log", "ctl3: heat-api.log")
}
