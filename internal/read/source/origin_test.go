package source

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"
)

const sosTop = "sosreport-ctl1-label-2024-03-02-abcdefg/"

// sosreport has its facts last, as a tar may.
var sosreport = []string{
	sosTop + "var/log/messages", "Mar  2 06:00:00 ctl1 cron[1]: hello\n",
	sosTop + "var/log/heat/heat-engine.log", "-> ../../../sos_strings/openstack_heat/var.log.heat.heat-engine.log.tailed",
	sosTop + "var/log/outside.log", "-> ../../../../../../../../etc/passwd",
	sosTop + "sos_strings/openstack_heat/var.log.heat.heat-engine.log.tailed", line,
	sosTop + "sos_commands/openstack_heat/openstack_stack_list", "+----+\n",
	sosTop + "sos_commands/process/ps_auxww", "root 1\n",
	sosTop + "etc/heat/heat.conf", "[DEFAULT]\n",
	sosTop + "sos_logs/sos.log", "2024-03-02 07:00:00,000 INFO: [plugin:openstack_heat] skipping '/var/log/heat/heat-api.log' over size limit\n",
	sosTop + "sos_commands/host/hostname", "ctl1.example.org\n",
	sosTop + "etc/localtime", "-> ../usr/share/zoneinfo/Asia/Kolkata",
	sosTop + "sos_commands/date/date", "Sat Mar  2 07:00:00 IST 2024\n",
}

func TestSosreport(t *testing.T) {
	check := func(form string, logs []found) {
		var keys []string
		for _, log := range logs {
			o := log.Origin
			keys = append(keys, log.Key+" "+o.Service+" "+log.Note)
			if o.Host != "ctl1" || o.Zone.String() != "Asia/Kolkata" || o.Written.Format("2006-01") != "2024-03" || !slices.Equal(log.Bundle.Skipped, []string{"/var/log/heat/heat-api.log"}) {
				t.Errorf("%s: %+v", form, o)
			}
		}
		slices.Sort(keys)
		if want := []string{"ctl1:sos_commands/openstack_heat/openstack_stack_list  ", "ctl1:var/log/heat/heat-engine.log heat-engine " + TailedNote, "ctl1:var/log/messages  "}; !slices.Equal(keys, want) {
			t.Errorf("%s: %q", form, keys)
		}
	}
	eachForm(t, sosreport, check)
	const collector = "sos-collector-2024-03-02-abcde/"
	check("sos collect", walkStdin(t, Limits{}, tarred(collector+"sos_logs/ui.log", line, collector+"sosreport-ctl1-2024-03-02-abcdefg.tar.xz", xzipped(tarred(sosreport...)))))
}

func TestZoneFromTheTwoClocks(t *testing.T) {
	var b Bundle
	b.learn(sosDate, strings.NewReader("Sat 02 Mar 2024 01:30:01 PM +0530\n"))
	b.learn(sosDateUTC, strings.NewReader("Sat Mar  2 08:00:02 UTC 2024\n"))
	if _, offset := time.Now().In(b.location()).Zone(); offset != 5*3600+1800 {
		t.Errorf("offset %d", offset)
	}
}

func TestOrigin(t *testing.T) {
	f := func(file, want string) {
		t.Helper()
		eachForm(t, []string{file, line}, func(form string, logs []found) {
			got := "skipped"
			if len(logs) == 1 && logs[0].Problem == nil {
				o := logs[0].Origin
				got = strings.TrimSuffix(fmt.Sprintf("%s|%s|%s/%s/%s", o.Host, o.Service, o.Namespace, o.Pod, o.Container), "|//")
			}
			if got != want {
				t.Errorf("%s in %s: got %q, want %q", file, form, got, want)
			}
		})
	}
	f("heat/heat-engine.log", "|heat-engine")
	f("input/heat/heat-api-cfn.log.2.gz", "|heat-api-cfn")
	f("alpha/heat/heat-api-access.log", "alpha|heat-api")
	f("alpha/kolla/magnum/magnum-conductor.log-20260302", "alpha|magnum-conductor")
	f("alpha/var/log/containers/nova/nova-api.log", "alpha|nova-api")
	f("kolla_logs/_data/rabbitmq/rabbit@ctl1.log", "|rabbitmq")
	f("tmp8x2k/heat/apache-error.log", "|heat-apache-error")
	f("birch-master-0/heat-container-agent.log", "birch-master-0|heat-container-agent")
	f("birch-node-1/var/log/heat-config/heat-config-script/1-x.log", "birch-node-1|heat-config-script")
	f("compute1/syslog", "compute1|")
	f("ticket/paste.txt", "|")
	f("g/namespaces/ns/pods/p/c/c/logs/rotated/0.log.20260302-060000", "|c|ns/p/c")
	f("g/namespaces/ns/pods/p/p.yaml", "skipped")
	f("g/namespaces/ns/machine.openshift.io/machines/m.yaml", "|")
	f("var/log/pods/ns_p_123/c/0.log", "|c|ns/p/c")
	f("dump/kube-system/etcd-0/logs.txt", "||kube-system/etcd-0/")
	f("dump/kube-system/daemonsets.json", "skipped")
	f("etc/heat/heat.conf", "skipped")
	f("usr/local/heat-engine.log", "|heat-engine")
}

func TestYearComesFromLinesBeside(t *testing.T) {
	members := []string{"a/capo.log", "I1231 06:00:00.000000       1 a.go:1] hello\n", "b/heat-engine.log", strings.Replace(line, "2026-03", "2019-01", 1)}
	eachForm(t, members, func(form string, logs []found) {
		if got := logs[0].Origin.Written.Format("2006-01"); got != "2019-07" {
			t.Errorf("%s: written %s", form, got)
		}
	})
}

func TestRotationOrder(t *testing.T) {
	want := []string{"messages-20260101", "messages-20260201.gz", "messages", "x.log.10.gz", "x.log.2.gz", "x.log.1", "x.log.old", "x.log", "x.log.txt"}
	got := slices.Clone(want)
	slices.Reverse(got)
	if slices.SortFunc(got, compareAge); !slices.Equal(got, want) {
		t.Errorf("%q", got)
	}
}

func TestBaseIsLeftOut(t *testing.T) {
	base := unpacked(t, "ctl1/heat/heat-engine.log", line) + "/ctl1"
	logs := walkAll(t, Options{Base: base}, base+"/heat")
	if o := logs[0].Origin; o.File != "heat/heat-engine.log" || o.Host != "" || logs[0].text != line {
		t.Errorf("%+v", o)
	}
}
