package report

import (
	"strings"
	"testing"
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
	same("heat.engine.stack OS::Nova::Server oslo.db resource.py at 09:14:02, v1.28.3.1")
	same("127.0.0.1 169.254.169.254 registry.k8s.io/pause infrastructure.cluster.x-k8s.io")
	same("No valid host was found for user admin")
}
