package inspect_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/loglens/loglens/incident"
)

// told puts an answer into lines that a test can look for.
func told(r *incident.Report) string {
	var text strings.Builder
	fmt.Fprintf(&text, "%d incidents, %d open\n", len(r.Incidents), len(r.Open))
	for _, i := range r.Incidents {
		fmt.Fprintln(&text, i.ID, i.Subject.Kind, i.Subject.Name, i.Action, i.Status, i.Verdict, i.Finding.Category, i.Finding.Path)
		fmt.Fprintln(&text, "cluster:", i.Cluster, i.Operation, i.Impact, i.NextSteps)
		fmt.Fprintln(&text, i.Finding.Title)
		for _, e := range i.Finding.Evidence {
			fmt.Fprintln(&text, "proof:", e.Text[e.Focus:])
		}
	}
	for _, m := range r.Missing {
		fmt.Fprintln(&text, "missing:", m.What)
	}
	return text.String()
}

const noMetadata = "[  131.409870] cloud-init[611]: 2026-03-02 09:16:04,119 - util.py[WARNING]: No active metadata service found\n"

func TestAnswers(t *testing.T) {
	waiting := func(w *world, since string) {
		w.server(0, "vm", noMetadata)
		r := w.deployment(0, "Deploy data available", pullError)
		r["resource_status"], r["resource_status_reason"] = "UPDATE_IN_PROGRESS", "state changed"
		path := w.stack("UPDATE_IN_PROGRESS", "Stack UPDATE started", r)
		w.routes[path+"/events"] = obj{"events": []obj{{"resource_status": "CREATE_COMPLETE", "event_time": since}}}
	}
	for name, c := range map[string]struct {
		build func(*world)
		want  []string
	}{
		"a script fails on a hundred nodes": {(*world).largeCluster, []string{
			"1 incidents", "stack web UPDATE failed root-cause registry [workers 0 setup0]", "missing: Of the 100 resources",
			"cluster: &{oak " + id("c1", 0) + "  magnum-heat}",
		}},
		"a script fails and does not end in its error": {func(w *world) {
			w.server(0, "vm", "")
			w.stack("UPDATE_FAILED", "x", w.deployment(0, exited, pullError+"\n+ rm -f /tmp/lock\n+ date\n"))
		}, []string{"1 incidents", "failed root-cause registry [setup0]"}},
		"a timeout with the output of the run before": {func(w *world) {
			w.server(0, "vm", "[ 1.0] all is well\n")
			w.stack("UPDATE_FAILED", "Timed out", w.deployment(0, cancelled, pullError))
		}, []string{"1 incidents", "failed symptoms-only  [setup0]", "!manifest unknown", "add --ssh", "!loglens inspect"}},
		"a long wait": {
			func(w *world) { waiting(w, "2026-03-02T09:10:00Z") },
			[]string{"1 incidents", "stuck root-cause connectivity [setup0]", "No active metadata service"},
		},
		"a young wait": {func(w *world) { waiting(w, "2026-03-02T09:58:00Z") }, []string{"0 incidents, 1 open"}},
		"a volume": {
			func(w *world) { w.stack("CREATE_FAILED", "x", w.brokenVolume()) },
			[]string{"1 incidents", "failed root-cause", "[data]", "weighted backend"},
		},
		"a quota": {
			func(w *world) { w.stack("CREATE_FAILED", "x", w.fullQuota()) },
			[]string{"1 incidents", "root-cause quota [vm]", "proof: Nova's quota of cores: 18 of 20 in use now\n"},
		},
		"a delete that is refused": {
			func(w *world) { w.stack("DELETE_FAILED", "x", w.heldGroup()) },
			[]string{"1 incidents", "DELETE failed root-cause conflict [group]", "proof: port " + id("90", 0)},
		},
		"a delete that waits": {func(w *world) {
			r := w.heldGroup()
			r["resource_status"], r["resource_status_reason"] = "DELETE_IN_PROGRESS", "state changed"
			w.stack("DELETE_IN_PROGRESS", "Stack DELETE started", r)
		}, []string{"1 incidents", "DELETE stuck root-cause conflict [group]", "A port keeps the security group"}},
		"a wait that nothing explains": {func(w *world) {
			w.stack("CREATE_IN_PROGRESS", "", resource("key", "OS::Nova::KeyPair", "", "CREATE_IN_PROGRESS", "state changed"))
		}, []string{"stuck symptoms-only  [key]", `No progress for 60 min, waiting on KeyPair "key"`, `"CREATE_IN_PROGRESS",`}},
		"a rollback": {func(w *world) {
			path := w.stack("ROLLBACK_COMPLETE", "Stack ROLLBACK completed successfully")
			w.routes[path+"/events"] = obj{"events": newestFirst(path,
				resource("web", "", id("57", 0), "UPDATE_IN_PROGRESS", "Stack UPDATE started"), w.fullQuota(),
				resource("web", "", id("57", 0), "ROLLBACK_IN_PROGRESS", "Stack ROLLBACK started"))}
		}, []string{"1 incidents", "UPDATE failed root-cause quota [vm]"}},
		"a node group": {func(w *world) {
			w.stack("CREATE_FAILED", "x", w.fullQuota())
			w.routes["/magnum/v1/clusters/detail"] = obj{"clusters": []obj{
				{"uuid": id("c1", 0), "name": "oak", "stack_id": id("57", 9), "status": "UPDATE_FAILED"},
			}}
			w.routes["/magnum/v1/clusters/"+id("c1", 0)+"/nodegroups"] = obj{"nodegroups": []obj{
				{"uuid": id("96", 0), "name": "gpu", "stack_id": id("57", 0), "status": "CREATE_FAILED"},
			}}
		}, []string{"1 incidents", "node group create change-failed", "--nodegroup gpu " + id("c1", 0), "!cluster delete"}},
		"an unhealthy cluster": {func(w *world) {
			w.routes["/magnum/v1/clusters/detail"] = obj{"clusters": []obj{{
				"uuid": id("c1", 0), "name": "oak", "status": "CREATE_COMPLETE", "health_status": "UNHEALTHY",
				"health_status_reason": obj{"api": "ok", "oak-node-0.Ready": "False"},
			}}}
		}, []string{"1 incidents", "cluster oak  failed symptoms-only", "proof: oak-node-0.Ready"}},
		"a Machine's server": {func(w *world) {
			w.magnumOnClusterAPI()
			w.env["KUBECONFIG"] = w.management()
		}, []string{"1 incidents", "machine tenants/elm-md-0-x7k2p", "root-cause capacity", "No valid host", "cluster: &{shop " + id("c1", 0)}},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			c.build(w)
			got := told(w.inspect())
			w.wantText(got, c.want...)
			for _, command := range []string{"diagnose", "ingest"} {
				if again := told(w.report(command, w.home+"/bundle.tar.gz", "--store", w.home+"/store")); again != got {
					t.Errorf("%s makes of the bundle\n%s\nand inspect said\n%s", command, again, got)
				}
			}
		})
	}
}

func TestAScriptThatHangsIsFoundOverSSH(t *testing.T) {
	w := newWorld(t)
	config := id("cf", 0)
	w.write("ssh", `#!/bin/sh
read -r setting && eval "$setting"
printf '\n%s heat-container-agent.log\n' "$mark"
echo '2026-03-02T09:14:02.000000+0000 vm.novalocal podman[9]: [2026-03-02 09:14:02,599] (heat-config) [DEBUG] Running'\
 '/var/lib/heat-config/hooks/script < /var/lib/heat-config/deployed/`+config+`.json'
printf '\n%s heat-config/heat-config-script/`+config+`.log\n' "$mark"
for _ in 1 2 3 4; do printf '+ curl https://keystone\ncurl: (6) Could not resolve host: keystone\n+ sleep 5\n'; done
printf '\n%s ../../../outside\nsomething\n' "$mark"
`)
	t.Setenv("PATH", w.home) // the only ssh is that script
	w.server(0, "oak-abcdefgh2345-master-0", "", "192.0.2.7")
	w.stack("UPDATE_FAILED", "Timed out", w.deployment(0, cancelled, ""))
	w.wantText(told(w.inspect("web", "--ssh")), "1 incidents", "stack web UPDATE failed root-cause dns [setup0]")
}

func TestAHealthySubjectSaysSo(t *testing.T) {
	w := newWorld(t)
	w.stack("UPDATE_COMPLETE", "Stack UPDATE completed successfully")
	stdout, stderr, code := w.run("inspect", "web", "--exit-code")
	if w.wantText(stdout+stderr, "The stack web is healthy", "asking OpenStack at "+w.URL); code != 0 {
		t.Errorf("exit code %d", code)
	}
}

func TestLogsAreJoinedToTheSameIncident(t *testing.T) {
	w := newWorld(t)
	w.server(0, "vm", "")
	w.stack("UPDATE_FAILED", "x", w.deployment(0, exited, pullError))
	line := func(level, text string) string {
		return fmt.Sprintf("2026-03-02 09:00:05.000 7 %s heat.engine.stack [req-%s - - - - -] %s\n", level, id("4e", 0), text)
	}
	log := w.write("heat-engine.log", line("INFO", "Stack UPDATE IN_PROGRESS (web): Stack UPDATE started")+
		line("INFO", "Stack UPDATE FAILED (web): Resource UPDATE failed: Error: resources.setup0: "+exited)+
		strings.ReplaceAll(line("INFO", "Stack CREATE FAILED (other): Resource CREATE failed: no luck"), "req-4e", "req-5e"))
	alone := w.report("diagnose", log, "--for", "web").Incidents[0]
	w.wantText(told(w.inspect("web", "--with", log)), "1 incidents", alone.ID+" stack web UPDATE failed root-cause registry")
}
