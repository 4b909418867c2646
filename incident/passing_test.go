package incident_test

import (
	"strings"
	"testing"
)

func TestPassingTroubles(t *testing.T) {
	const (
		rabbit   = "oslo.messaging._drivers.impl_rabbit"
		exists   = "+ mkdir /srv/shelf\nmkdir: cannot create directory '/srv/shelf': File exists\n"
		timedOut = "2026-03-02 09:00:00Z [lab]: CREATE_FAILED  Timed out\n"
		fetch    = "+ curl -o a.tar.gz https://get.example.org/a.tar.gz\n"
		mismatch = "ERROR helm-client.tar.gz computed checksum did NOT match, exiting.\n+ exit 1\n"
	)
	drop := func(at, request int) string {
		return oslo(at, "ERROR", rabbit, request, "AMQP server on mq:5672 is unreachable: [Errno 104] Connection reset by peer. Trying again in 1 seconds.")
	}
	back := func(at int) string {
		return oslo(at, "INFO", rabbit, 0, "Reconnected to AMQP server on mq:5672 via [amqp] client with port 4001.")
	}
	lab := stack{"lab", 1, 2}
	late := lab.failed(3000, "CREATE", "Timed out")
	ping := oslo(5, "ERROR", "oslo_db.sqlalchemy.engines", 2, "Database connection was found disconnected; reconnecting: DBConnectionError: (2013, 'Lost connection to MySQL server during query')")
	check(t, []scenario{
		{"a pasted drop that came back", logs{"paste.txt": drop(0, 0) + back(1) + late}, "failed stack lab symptoms-only", "Timed out"},
		{"a pasted drop that did not", logs{"paste.txt": drop(0, 0) + late}, "failed stack lab root-cause control-plane", "unreachable"},
		{"a long outage", logs{"paste.txt": drop(0, 0) + drop(30, 0) + drop(90, 0) + back(120) + late}, "failed stack lab root-cause control-plane", "unreachable"},
		{"a drop under the stack's request", logs{engineLog: lab.begin(0, "Creating") + drop(5, 2) + back(6) + late}, "failed stack lab symptoms-only", "Timed out"},
		{"a stale database connection", logs{engineLog: lab.begin(0, "Creating") + ping + late}, "failed stack lab symptoms-only", "Timed out"},
		{"a pasted script went on", logs{"paste.txt": exists + "+ systemctl start shelf\n" + timedOut}, "failed unknown symptoms-only", "Timed out"},
		{"a script went on", logs{engineLog: failedDeployment, scriptLog: quietWork + exists + "+ disk=\n"}, "failed stack lab-aaaaaaaaaaaa symptoms-only", "+ disk="},
		{"a script stopped there", logs{engineLog: failedDeployment, scriptLog: quietWork + exists + "+ exit 1\n"}, "failed stack lab-aaaaaaaaaaaa unrecognised", "File exists"},
		{
			"a checksum of what was never downloaded",
			logs{engineLog: failedDeployment, scriptLog: quietWork + "curl: (6) Could not resolve host: get.example.org\n" + mismatch},
			"failed stack lab-aaaaaaaaaaaa root-cause dns", "resolve host",
		},
		{
			"a download that failed in words that no rule knows",
			logs{engineLog: failedDeployment, scriptLog: quietWork + fetch + "curl: (56) CONNECT tunnel failed, response 403\n" + mismatch},
			"failed stack lab-aaaaaaaaaaaa unrecognised connectivity", "tunnel",
		},
		{
			"a download that worked on its second try",
			logs{engineLog: failedDeployment, scriptLog: quietWork + fetch + "curl: (6) Could not resolve host: get.example.org\n+ sleep 5\n" + fetch + mismatch},
			"failed stack lab-aaaaaaaaaaaa root-cause invalid-config", "did NOT match",
		},
		{
			"tar gives up",
			logs{engineLog: failedDeployment, scriptLog: quietWork + "gzip: stdin: not in gzip format\ntar: Error is not recoverable: exiting now\n"},
			"failed stack lab-aaaaaaaaaaaa symptoms-only", "gzip format",
		},
		{
			"Magnum's trustee domain admin is refused",
			logs{"ctl1/magnum/magnum-conductor.log": strings.Replace(oslo(0, "ERROR", "magnum.common.keystone", 5, "Keystone client authentication failed"), "bob", "-", 1)},
			"failed cluster root-cause auth", "authentication failed",
		},
	})
}
