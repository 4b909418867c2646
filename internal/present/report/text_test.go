package report

import (
	"strings"
	"testing"
	"time"

	"github.com/loglens/loglens/incident"
)

func TestTextFirstScreen(t *testing.T) {
	want := `Read ctl1: heat-engine, 2026-03-02 09:14 to 09:24 UTC.
14 stacks: 1 failed.

FAILED  stack birch   CREATE, 2026-03-02 09:14:31, 29 s   user bob, project acme
  incident id-birch
  Cause   The project is out of Nova quota for cores  [quota]
  Where   kube_masters > 0 > kube-master
  Proof   …!var/log/kolla/heat/heat-engine.log:212
            Quota exceeded for cores: Requested 8, but already used 18 of 20
            cores (HTTP 403)
  Check   openstack quota show --usage acme
  Fix     Free cores, or have an operator raise the quota to fit the whole
          cluster: ` + "`openstack quota set --cores N acme`" + `.
  Then    A nested stack was cancelled (2 times)

More.
`
	if got := render(t, Text, reportOf(failure("birch")), Options{Width: 80, More: "More."}); got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}

func TestTextFitsAndCommandsStayWhole(t *testing.T) {
	r := reportOf(failure(strings.Repeat("long-名前-", 12)), failure("birch"))
	r.OtherErrors = []incident.OtherError{{Service: "nova", Title: strings.Repeat("x", 500), Count: 3, Evidence: r.Incidents[0].Finding.Evidence}}
	command := "openstack stack resource list --nested-depth 5 --filter status=FAILED " + strings.Repeat("y", 90)
	r.Incidents[0].Advice = incident.Advice{Check: []string{command}, Fix: []string{"Run `" + command + "` now."}}
	for _, write := range []renderer{Text, Explain} {
		for _, columns := range []int{60, 80, 140} {
			text := render(t, write, r, Options{Width: columns})
			if strings.Count(text, command) != 2 {
				t.Errorf("a command is broken at %d columns:\n%s", columns, text)
			}
			for line := range strings.SplitSeq(text, "\n") {
				if width(line) > columns && !strings.Contains(line, command) {
					t.Errorf("wider than %d: %s", columns, line)
				}
			}
		}
	}
}

func TestTextGroupsMany(t *testing.T) {
	r := reportOf(failures(300)...)
	r.Incidents[7].Finding.Signature, r.Incidents[7].Finding.Title = "other", "Something else"
	text := render(t, Text, r, Options{})
	inOrder(t, text, "300 failed", "299 stacks", "birch7", "Something else", "stack birch0", "298 more like this, since 2026-03-02 09:14:31: birch1,", "stack birch7", "2 of 300", "--all")
	if got := strings.Count(render(t, Text, r, Options{All: true}), "  Proof "); got != 300 {
		t.Errorf("--all told %d incidents", got)
	}
}

func TestTextPutsAnOutageFirst(t *testing.T) {
	r := reportOf(failures(4)...)
	r.Incidents[1].Outage, r.Incidents[3].Outage = "RabbitMQ was down.", "RabbitMQ was down."
	inOrder(t, render(t, Text, r, Options{}), "\nRabbitMQ was down.", "stack birch1", "1 more like this", "birch3", "Apart from that", "stack birch0", "stack birch2")
}

func TestTextWithNoIncident(t *testing.T) {
	f := func(change func(*incident.Report), o Options, want ...string) {
		t.Helper()
		r := reportOf()
		change(r)
		inOrder(t, render(t, Text, r, o), want...)
	}
	f(func(*incident.Report) {}, Options{}, "No failures found: 14 stacks seen.")
	f(func(*incident.Report) {}, Options{Store: "/s"}, "No failures found in the store /s")
	f(func(*incident.Report) {}, Options{Filtered: true, Hidden: 2}, "No incident matches the filters.", "2 incidents")
	f(func(r *incident.Report) { r.Seen, r.Inputs = nil, nil }, Options{Store: "/s"}, "The store /s holds no logs.")
	f(func(r *incident.Report) { r.Seen = nil }, Options{}, "No failures found.", "no operation")
	f(func(r *incident.Report) { r.Seen, r.Inputs[0].Service = nil, "nova-api" }, Options{}, "No Heat, Magnum or CAPO log found")
	f(func(r *incident.Report) {
		r.OtherErrors = []incident.OtherError{{Service: "nova-api", Title: "Boom", Count: 1200}}
		r.Open = []incident.Open{{Subject: incident.Subject{Kind: "stack", Name: "elm"}, WaitingOn: "server", Since: at(5)}}
		r.Missing = []incident.Missing{{Host: "ctl2", What: "Its logs are missing.", Command: "ssh ctl2 true"}}
	}, Options{}, "1,200x", "nova-api: Boom", "stack elm, waiting on server, since 2026-03-02 09:14:05", "ctl2: Its logs are missing.", "ssh ctl2 true")
}

func TestTextDoesNotCallASymptomACause(t *testing.T) {
	i := failure("birch")
	i.Verdict, i.Advice.Likely = incident.SymptomsOnly, []string{"No route."}
	text := render(t, Text, reportOf(i), Options{})
	inOrder(t, text, "Seen ", "do not show the cause", "Likely  1. No route.")
	if strings.Contains(text, "Cause ") {
		t.Error(text)
	}
}

func TestExplain(t *testing.T) {
	inOrder(t, render(t, Explain, reportOf(failure("birch")), Options{Zone: time.FixedZone("CET", 3600)}),
		"10:14 to 10:24 CET", "Why     Nova counts cores.", "nova-api, 10:14:31, joined by request req-77",
		"> birch            failed     10:14:02  29 s\n", "> ├─ kube_masters", "> │  └─ 0", "  └─ network",
		"birch-master-0", "created 10:14:09", "never reached Heat", "Timeline", "> 10:14:31", "A cause outranks a symptom.", "nova-quota-exceeded")
}

func TestLargeTreeKeepsWhatFailed(t *testing.T) {
	stacks := []incident.Stack{{Name: "root", State: "failed"}, {Resource: "group", Depth: 1, State: "complete"}}
	for range 100 {
		stacks = append(stacks, incident.Stack{Resource: "fine", Depth: 2, State: "complete"})
	}
	stacks[50] = incident.Stack{Resource: "broken", Depth: 2, State: "failed"}
	var text string
	for _, row := range (Options{}).stackTree(stacks) {
		text += row.text + "\n"
	}
	inOrder(t, text, "root", "└─ group", "   └─ broken", "and 99 completed stacks")
}
