package report

import (
	"strings"
	"testing"

	"github.com/loglens/loglens/incident"
)

func TestAnonymizeIsConsistentEverywhere(t *testing.T) {
	r := reportOf(failure("bob-test"), failure("birch"))
	out := Anonymize(r)
	text := render(t, asJSON, out, Options{})
	for _, name := range []string{"bob", "acme", "ctl1", "birch-master-0"} {
		if strings.Contains(text, name) {
			t.Errorf("%s is still there:\n%s", name, text)
		}
	}
	inOrder(t, render(t, Text, out, Options{}), "Read host-1:", "stack user-1-test", "user user-1, project project-1",
		"sosreport-host-1-2026", "  Quota exceeded for cores", "--usage project-1", "stack birch ", "project project-1")
	if r.Incidents[0].Subject.User != "bob" || !strings.Contains(r.Incidents[0].Finding.Evidence[0].Text, "bob") {
		t.Error("the original was changed")
	}
}

func TestAnonymizeKeepsTheReportsOwnWords(t *testing.T) {
	i := failure("birch")
	i.Subject.User, i.Subject.Project = "cores", "quota"
	i.Finding.Evidence[0].Text = strings.Replace(i.Finding.Evidence[0].Text, "bob acme", "cores quota", 1)
	i.Advice.Check = []string{"openstack quota show quota"}
	i.Advice.Steps = []incident.Step{{Who: "user", Where: "node"}}
	i.Triage = &incident.Triage{State: "muted", By: "eve", Note: "ask Adam"}
	i.Hosts = []string{"node"}
	got := Anonymize(reportOf(i)).Incidents[0]
	if got.Subject.User != "user-1" || got.Subject.Project != "project-1" || got.Finding.Title != i.Finding.Title ||
		got.Advice.Check[0] != "openstack quota show project-1" || got.Advice.Steps[0] != i.Advice.Steps[0] ||
		*got.Triage != (incident.Triage{State: "muted"}) || i.Triage.By != "eve" {
		t.Errorf("%+v", got)
	}
	inOrder(t, got.Finding.Evidence[0].Text, " user-1 project-1 - -", "Quota exceeded for cores")
}

func TestPseudonyms(t *testing.T) {
	f := func(text, want string) {
		t.Helper()
		p := newPseudonyms()
		p.discover(text)
		if got := p.replace(text); got != want {
			t.Errorf("%s\n got %s\nwant %s", text, got, want)
		}
	}
	same := func(text string) { t.Helper(); f(text, text) }
	f("10.0.0.1,10.0.0.12 and 10.0.0.1:5000, 10.0.0.0/24.", "ip-1,ip-2 and ip-1:5000, ip-3/24.")
	f("dial [2001:db8::5]:443 from fa:16:3e:00:11:22", "dial [ip-1]:443 from mac-1")
	f("https://keystone.corp.example.com:5000/v3 by keystone", "https://host-1:5000/v3 by keystone")
	f("HTTPSConnectionPool(host='api', port=1)", "HTTPSConnectionPool(host='host-1', port=1)")
	f("on host cmp-07 and CMP-07.dc.acme.cz", "on host host-1 and host-1")
	f("AMQP server on mq:5672 is unreachable", "AMQP server on host-1:5672 is unreachable")
	f("mail eve@acme.com", "mail email-1")
	f("GET /v1/2ce42711b6924056aa08493510d1a53e/stacks", "GET /v1/id-1/stacks")
	f(`user_name="jiří.novák" project='blue'`, `user_name="user-1" project='project-1'`)
	f("[None req-5c1e0000-0000-4000-8000-000000000001 eve blue - - corp corp] …eve", "[None req-5c1e0000-0000-4000-8000-000000000001 user-1 project-1 - - domain-1 domain-1] …user-1")
	f(`ports?ip_address%3D10.1.2.3&x members:\n10.1.2.3\n worker-10-1-2-3`, `ports?ip_address%3Dip-1&x members:\nip-1\n worker-ip-1`)
	f("https%3A%2F%2Fapi.bavoki.cz%2Fv3?mail=eve%40acme.tech", "https%3A%2F%2Fhost-1%2Fv3?mail=email-1")
	f("address:fd12:3456::a1: in use, fd12:1::/64 ...10.1.2.3_80", "address:ip-2: in use, ip-3/64 ...ip-1_80")
	f("mac FA-16-3E-00-11-22 is fa:16:3e:00:11:22", "mac mac-1 is mac-1")
	f("expected api.bavoki.systems. Ask eve@example.tech", "expected host-1. Ask email-1")
	f("Compute host compute-bavoki could not be found.", "Compute host host-1 could not be found.")
	f("Compute host bavoki could not be found.", "Compute host host-1 could not be found.")
	f("Could not resolve host: bavoki; cinder on tazemu@lvm#lvm", "Could not resolve host: host-1; cinder on host-2@lvm#lvm")
	f("Could not find user: eve. Could not find project: blue.", "Could not find user: user-1. Could not find project: project-1.")
	f("User bavoki has no access to project tazemu", "User user-1 has no access to project project-1")
	f("OS_USERNAME=eve OS_PROJECT_NAME=blue", "OS_USERNAME=user-1 OS_PROJECT_NAME=project-1")
	f("denied for user 'eve'@'bavoki' at mysql://eve:[redacted]@db1", "denied for user 'user-1'@'host-2' at mysql://user-1:[redacted]@host-1")
	f("{&quot;username&quot;: &quot;eve&quot;}", "{&quot;username&quot;: &quot;user-1&quot;}")
	f("Stack failed in /home/stack/stack.yaml", "Stack failed in /home/user-1/stack.yaml")
	same("heat.engine.properties nova.network self.store sshd.target getty@tty1.service AWS::EC2::EIP 2026-12-25-10-15-30")
	same("user data for user root is too long; host is down; project quota has run out; node not-ready")
	same("heat.engine.stack OS::Nova::Server oslo.db resource.py at 09:14:02, v1.28.3.1")
	same("127.0.0.1 169.254.169.254 registry.k8s.io/pause infrastructure.cluster.x-k8s.io")
	same("No valid host was found for user admin")
}
