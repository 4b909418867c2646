package advice

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func situation(deployment string, facts ...string) Situation {
	values := map[string]string{
		"node": "web-0", "project": "p1", "what": "cores, ram", "kind": "Load Balancer", "odd": "x; $(reboot)",
	}
	return New(deployment, func(name string) string { return values[name] }, facts...)
}

// brief puts steps in a line each: who, where, ! if it changes something, and the step.
func brief(steps []Step) string {
	var lines []string
	for _, s := range steps {
		who, changes := map[bool]string{true: "operator", false: "user"}, map[bool]string{true: "!"}
		lines = append(lines, fmt.Sprintf("%s %s%s %s", who[s.Operator], s.Where, changes[s.Changes], s.Line))
	}
	return strings.Join(lines, "\n")
}

func TestChecks(t *testing.T) {
	f := func(s Situation, template, want string) {
		t.Helper()
		if got := brief(s.Checks(template)); got != want {
			t.Errorf("%s:\n got %s\nwant %s", template, got, want)
		}
	}
	kolla, grep := situation(""), "grep x {log:heat-engine}  # on each controller"
	f(kolla, "openstack flavor list", "user client openstack flavor list")
	f(kolla, "openstack network agent list", "operator client openstack network agent list  # as an operator")
	f(kolla, grep, "operator controller grep x /var/log/kolla/heat/heat-engine.log  # as an operator, on each controller")
	f(situation("packages"), grep,
		"operator controller grep x /var/log/heat/*engine.log  # as an operator, on each controller")
	f(situation("kubernetes"), grep, "operator controller grep x "+
		"<(kubectl -n openstack logs -l application=heat,component=engine --tail=-1)  # as an operator")
	f(kolla, "{in:libvirt} virsh version", "operator compute docker exec -it nova_libvirt virsh version  # as an operator")
	f(kolla, "grep ' # ' {log:nowhere}", "user client grep ' # ' {log:nowhere}")
	f(kolla, "[[openstack port show {port}]]", "")
	f(kolla, "{list:kind}", "user client openstack loadbalancer list")
	f(kolla, "{list:odd}", "")
	f(kolla, "TODO give a command", "")

	f(situation("", "heat"), "ls /run  # on the node", "user node ls /run  # on the node")
	f(situation("", "magnum-heat"), "ls /run  # on the node", "user node ssh core@web-0 ls /run")
	f(situation("", "magnum-heat"), "ls {odd}  # on the node", `user node ssh core@web-0 'ls '\''x; $(reboot)'\'''`)
	f(situation("", "magnum-heat"), `sh -c "ls *"  # on the node`, `user node ssh core@web-0 'sh -c "ls *"'`)
	f(situation("", "openshift"), "kubectl get nodes", "user client oc get nodes")
	f(situation("", "heat"), "kubectl get nodes", "")
	f(situation("", "heat"), "openstack coe cluster list", "")
	f(situation("", "magnum-capi-helm"), "openstack stack list", "")
	f(situation("", "heat", "stuck"), "openstack stack failures list a", "")
	f(situation("", "magnum-cluster-api"), "kubectl -n capo-system get pods",
		"operator client kubectl -n capo-system get pods  # as an operator")
	f(situation("", "cluster-api"), "kubectl -n capo-system get pods", "user client kubectl -n capo-system get pods")

	own := situation("", "heat")
	own.Verbatim = true
	f(own, "kubectl get nodes", "user client kubectl get nodes")
}

func TestFixes(t *testing.T) {
	f := func(s Situation, template, want string) {
		t.Helper()
		if got := brief(s.Fixes(template)); got != want {
			t.Errorf("%s:\n got %s\nwant %s", template, got, want)
		}
	}
	resize := situation("", "magnum-heat", "resize")
	f(resize, "Raise it: `openstack quota set {flag:what} {project}`.",
		"operator client! Operator: Raise it: `openstack quota set --cores N --ram N p1`.")
	f(resize, "Use `{flag:odd}`.", "user client! Use `--QUOTA N`.")
	f(resize, "(reads, if magnum update) Wait.", "user client Wait.")
	f(resize, "(if create|delete) Wait.", "")
	f(resize, "(if stack !kolla) Wait.", "")
	f(resize, "(optional) Wait.", "user client! (optional) Wait.")
	f(situation("packages"), "Set `a` in {settings:heat-engine}.",
		"operator controller! Operator: Set `a` in heat.conf.\n"+
			"operator controller! Operator: Make that change in /etc/heat/heat.conf on each host that runs heat-engine, "+
			"then restart the services that read it: `systemctl restart heat-engine`.")

	step := resize.Fixes("(destroys) Drop `x`, with its data: `openstack volume delete {odd}`.")[0]
	if step.Text != "Drop `x`, with its data." || step.Command != "openstack volume delete 'x; $(reboot)'" ||
		!step.Destroys {
		t.Errorf("got %+v", step)
	}
}

func TestTablesAreWhole(t *testing.T) {
	for _, rule := range commands().Rules {
		if !new(marks).add(rule.Marks) || !knownFacts(rule.When) {
			t.Errorf("the rule %q, when %q, has an unknown word", rule.Marks, rule.When)
		}
	}
	for _, d := range deployments().Deployments {
		for service := range deployments().Services {
			for _, key := range []string{"log", "conf", "in", "restart", "settings", "apply"} {
				if got := d.entry(key, service); got == "" || strings.Contains(got, "{") {
					t.Errorf("%s of %s in %s is %q", key, service, d.Name, got)
				}
			}
		}
	}
}

func TestDeploymentOf(t *testing.T) {
	for path, want := range map[string]string{
		"/var/log/kolla/heat/heat-engine.log":                          "kolla",
		"sos.tar.xz/var/log/heat/heat-engine.log":                      "packages",
		"/var/log/pods/openstack_heat-engine-5d_1/heat-engine/0.log":   "kubernetes",
		"/var/log/containers/heat-engine-5d_openstack_heat-engine.log": "kubernetes",
		"heat-engine.log": "",
	} {
		if got := DeploymentOf(path); got != want {
			t.Errorf("%s: got %q, want %q", path, got, want)
		}
	}
}

func TestFind(t *testing.T) {
	const id = "5c1e0b9a-7c1d-4e2f-9a3b-0123456789ab"
	for _, c := range [][3]string{
		{"host_port", `Get "https://id.example.org:5000/v3": x509: unknown authority`, "id.example.org:5000"},
		{"host_port", `Get "https://id.example.org/v3": x509: unknown authority`, "id.example.org:443"},
		{"host_port", `HTTPSConnectionPool(host='id.example.org', port=13000): Max retries`, "id.example.org:13000"},
		{"container_image", `Back-off pulling image \"r.example.org:5000/a/b:v1.2\".`, "r.example.org:5000/a/b:v1.2"},
		{"image", "Image " + id + " doesn't contain os_distro field.", id},
		{"balancer", `load balancer "` + id + `" is not active`, id},
		{"security_group", "Security Group " + id + " in use.", id},
		{"subnet", "operation on subnet " + id + ": One or more ports", id},
		{"network", "operation on subnet " + id + ": One or more ports", ""},
	} {
		if got := Find(c[0], slices.Values([]string{"nothing here", c[1]})); got != c[2] {
			t.Errorf("%s in %s: got %q, want %q", c[0], c[1], got, c[2])
		}
	}
}
