package incident_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/loglens/loglens/incident"
)

const (
	engineLog = "ctl1/heat/heat-engine.log"
	apiLog    = "ctl1/heat/heat-api.log"
	noHost    = `heat.common.exception.ResourceInError: Went to status ERROR due to "Message: No valid host was found. , Code: 500"`
	noReason  = `heat.common.exception.ResourceInError: Went to status error due to "Unknown"`
)

var (
	shop    = stack{"shop", 1, 101}
	other   = stack{"other", 2, 102}
	cluster = stack{"lab-aaaaaaaaaaaa", 3, 103}
	masters = stack{cluster.name + "-kube_masters-bbbbbbbbbbbb", 4, 103}
	master  = stack{masters.name + "-0-cccccccccccc", 5, 103}
)

// waitingCluster is a Magnum cluster up to where Heat waits for its master's script.
var waitingCluster = cluster.begin(0, "Creating") + cluster.creating(1, "ResourceGroup", "kube_masters") +
	masters.begin(2, "Creating") + masters.creating(3, "TemplateResource", "0") +
	master.begin(4, "Creating") + master.creating(5, "Server", "kube-master") + master.creating(20, "SoftwareDeployment", "master_config_deployment")

// timedOutCluster has the root fail first, and the resource that is to blame named last.
var timedOutCluster = waitingCluster + cluster.timeout(600, "ResourceGroup", "kube_masters") + masters.failed(600, "CREATE", "Stack CREATE cancelled") +
	cluster.under(777).failed(601, "CREATE", "Timed out") +
	oslo(602, "INFO", "heat.engine.stack", 103, "Stack %s traversal %s no longer active; not setting state to CREATE_FAILED", masters.name, uuid(9)) +
	master.timeout(612, "SoftwareDeployment", "master_config_deployment") + master.failed(612, "CREATE", "Timed out")

func engine(lines ...string) logs { return logs{engineLog: strings.Join(lines, "")} }

func volumeFailure(exception string) string {
	return shop.begin(0, "Creating") + shop.creating(1, "CinderVolume", "disk") + shop.fault(2, "CinderVolume", "disk", 50, exception) +
		shop.failed(2, "CREATE", "Resource CREATE failed: resources.disk: "+exception)
}

var heatScenarios = []scenario{
	{"healthy", engine(shop.healthy(0)), "", ""},
	{"known cause", engine(shop.overQuota(0), other.healthy(9)), "failed stack shop root-cause quota", "Forbidden: Quota exceeded"},
	{"unknown cause", engine(volumeFailure("acme.exceptions.Conflict: Shelf 7 is already spoken for (HTTP 409)")), "failed stack shop unrecognised conflict", "already spoken for"},
	{"no reason", engine(volumeFailure(noReason)), "failed stack shop symptoms-only", `due to "Unknown"`},
	{"timeout cascade", engine(timedOutCluster), "failed stack lab-aaaaaaaaaaaa symptoms-only", `"master_config_deployment" Stack`},
	{"only nested lines", engine(master.timeout(1, "SoftwareDeployment", "x"), master.failed(1, "CREATE", "Timed out")), "failed stack lab-aaaaaaaaaaaa symptoms-only", ""},
	{"cluster named with a number", engine(stack{"k8s-01-aaaaaaaaaaaa", 1, 101}.overQuota(0)), "failed stack k8s-01-aaaaaaaaaaaa root-cause quota", ""},
	{"one name begins another", engine(stack{"team", 1, 101}.healthy(0), stack{"team-a-aaaaaaaaaaaa", 2, 102}.overQuota(60)), "failed stack team-a-aaaaaaaaaaaa root-cause quota", ""},
	{"retry that succeeds", engine(shop.begin(0, "Creating"), shop.fault(2, "Server", "web", 50, noHost), shop.creating(4, "Server", "web"), shop.complete(9, "CREATE")), "", ""},
	{"logs end in a retry", engine(shop.begin(0, "Creating"), shop.fault(2, "Server", "web", 50, noHost), shop.creating(4, "Server", "web")), "failed stack shop root-cause capacity", "No valid host"},
	{
		"a retried error does not explain a later timeout",
		engine(shop.begin(0, "Creating"), shop.fault(2, "Server", "web", 50, noHost), shop.creating(4, "Server", "web"), shop.creating(9, "HeatWaitCondition", "wait"),
			shop.timeout(900, "HeatWaitCondition", "wait"), shop.failed(900, "CREATE", "Timed out")),
		"failed stack shop symptoms-only", `"wait" Stack`,
	},
	{"mended by an update", engine(shop.overQuota(0), shop.under(105).begin(60, "Updating"), shop.under(105).complete(70, "UPDATE")), "recovered stack shop root-cause quota", ""},
	{"deleted", engine(shop.overQuota(0), shop.under(105).begin(60, "Deleting"), shop.under(105).complete(70, "DELETE")), "failed stack shop root-cause quota deleted", ""},
	{
		"a rollback or check is no recovery",
		engine(shop.begin(0, "Updating"), shop.failed(2, "UPDATE", "Timed out"), shop.complete(5, "ROLLBACK"), shop.under(105).complete(70, "CHECK")),
		"failed stack shop symptoms-only", "",
	},
	{
		"two projects use one name",
		logs{engineLog: shop.overQuota(0) + stack{"shop", 2, 102}.healthy(1), apiLog: access(0, 101, "POST /v1/p1/stacks", 201) + access(1, 102, "POST /v1/p2/stacks", 201)},
		"failed stack shop root-cause quota", "",
	},
	{"refused", logs{engineLog: shop.begin(0, "Creating"), apiLog: access(1, 101, "POST /v1/p1/stacks", 400)}, "failed stack shop symptoms-only", `HTTP/1.1" 400`},
	{
		"an exception ends the work before any state is stored",
		engine(shop.begin(0, "Creating"), shop.creating(1, "Net", "net"), oslo(2, "ERROR", "heat.engine.worker", 101, "Unhandled exception in check_resource"),
			traceback(2, "heat.engine.worker", `oslo_db.exception.DBConnectionError: (pymysql.err.OperationalError) (2003, "Can't connect to MySQL server on 'db'")`)),
		"failed stack shop root-cause control-plane", "Can't connect to MySQL",
	},
	{
		"the conductor refuses a cluster",
		logs{"ctl1/magnum/magnum-conductor.log": oslo(1, "ERROR", "oslo_messaging.rpc.server", 400, "Exception during message handling") +
			traceback(1, "oslo_messaging.rpc.server", "magnum.common.exception.AuthorizationFailure: The request you have made requires authentication. (HTTP 401)")},
		"failed cluster root-cause auth", "requires authentication",
	},
	{"under way", engine(waitingCluster, other.healthy(300)), "open stack lab-aaaaaaaaaaaa", ""},
	{"silent", engine(waitingCluster, other.healthy(1800)), "stuck stack lab-aaaaaaaaaaaa symptoms-only", `creating SoftwareDeployment "master_config_deployment"`},
	{"engine restarted", engine(waitingCluster, oslo(40, "INFO", "oslo_service.service", 0, "Starting 4 workers")), "stuck stack lab-aaaaaaaaaaaa root-cause control-plane", "Starting 4 workers"},
	{
		"other engines take part",
		engine(cluster.begin(0, "Creating"), master.creating(5, "Server", "kube-master"), other.healthy(1800)),
		"open stack lab-aaaaaaaaaaaa", "",
	},
	{
		"a controller with a wrong zone",
		logs{engineLog: shop.begin(7200, "Creating"), "ctl2/heat/heat-engine.log": shop.fault(2, "Server", "web", 50, noHost) + shop.failed(2, "CREATE", "Resource CREATE failed: resources.web: "+noHost)},
		"failed stack shop root-cause capacity", "No valid host",
	},
	{
		"the witness has the reason",
		logs{
			engineLog: volumeFailure(noReason),
			"ctl1/cinder/cinder-volume.log": oslo(1, "ERROR", "cinder.volume.manager", 300, "Volume %s: create failed", uuid(50)) +
				traceback(1, "cinder.volume.manager", "OSError: [Errno 28] No space left on device"),
		},
		"failed stack shop root-cause capacity", "No space left",
	},
	{
		"another tenant's error is no evidence",
		logs{
			engineLog: volumeFailure(noReason),
			"ctl1/cinder/cinder-volume.log": oslo(1, "ERROR", "cinder.volume.manager", 300, "Volume %s: create failed", uuid(51)) +
				traceback(1, "cinder.volume.manager", "OSError: [Errno 28] No space left on device"),
		},
		"failed stack shop symptoms-only", "",
	},
	{
		"only Magnum saw the end",
		logs{
			engineLog: waitingCluster,
			"ctl1/magnum/magnum-conductor.log": oslo(90, "ERROR", "magnum.drivers.heat.driver", 400,
				"Nodegroup error, stack status: CREATE_FAILED, stack_id: %s, reason: Resource CREATE failed: Forbidden: resources.kube_minions: Quota exceeded for ram: Requested 8192, but already used 0 of 4096 ram", uuid(3)),
		},
		"failed stack lab-aaaaaaaaaaaa root-cause quota", "Quota exceeded for ram",
	},
	{
		"the engine has lost its queue",
		engine(strings.Repeat(oslo(5, "ERROR", "oslo.messaging._drivers.impl_rabbit", 0, "AMQP server on mq:5672 is unreachable: [Errno 111] ECONNREFUSED. Trying again in 1 seconds."), 3)),
		"failed service heat-engine root-cause control-plane", "is unreachable",
	},
}

func TestHeat(t *testing.T) { check(t, heatScenarios) }

func TestTimeoutNamesThePathAndTheNextCommand(t *testing.T) {
	inc := engine(timedOutCluster).report(t).Incidents[0]
	if want := []string{"kube_masters", "0", "master_config_deployment"}; !slices.Equal(inc.Finding.Path, want) {
		t.Errorf("path %q, want %q", inc.Finding.Path, want)
	}
	if steps := strings.Join(inc.NextSteps, "\n"); !strings.Contains(steps, "core@lab-aaaaaaaaaaaa-master-0") {
		t.Errorf("no command for the master in:\n%s", steps)
	}
	if len(inc.Stacks) != 3 || !inc.Stacks[2].OnPath {
		t.Errorf("tree %+v, want three stacks with the last on the path", inc.Stacks)
	}
	if !slices.ContainsFunc(inc.Symptoms, func(s incident.Symptom) bool { return s.Signature == "heat-traversal-inactive" }) {
		t.Errorf("the inactive traversal is not among the symptoms: %+v", inc.Symptoms)
	}
}

func TestNeverReachedHeatNeedsAnAPILogThatCoversTheWait(t *testing.T) {
	poll := "GET /v1/p1/stacks/" + master.name + "/" + uuid(5) + "/resources/kube-master/metadata"
	begun, ended := access(0, 103, "POST /v1/p1/stacks", 201), access(700, 500, "GET /v1/p1/stacks", 200)
	for api, want := range map[string]string{
		begun + ended: "never reached Heat",
		begun:         "not known",
		begun + access(30, 501, poll, 200) + ended: "stopped polling",
	} {
		nodes := logs{engineLog: timedOutCluster, apiLog: api}.report(t).Incidents[0].Nodes
		if len(nodes) != 1 || !strings.Contains(nodes[0].Note, want) {
			t.Errorf("nodes %+v, want one with %q", nodes, want)
		}
	}
}

func TestIDSurvivesMoreLogs(t *testing.T) {
	whole := engine(timedOutCluster, shop.overQuota(700)).report(t)
	for _, part := range []logs{
		engine(master.failed(612, "CREATE", "Timed out")),
		engine(shop.failed(702, "CREATE", "Timed out")),
	} {
		inc := part.report(t).Incidents[0]
		if found := whole.Find(inc.ID); len(found) != 1 || found[0].Subject.Name != inc.Subject.Name {
			t.Errorf("the ID of %s changed when more logs were read", inc.Subject.Name)
		}
	}
}

func TestStacksThatFailTogetherShareAnOutage(t *testing.T) {
	const refused = "keystoneauth1.exceptions.ConnectFailure: Unable to establish connection to http://api:9696: [Errno 111] ECONNREFUSED"
	var text string
	for i, seconds := range []int{0, 60, 7200} {
		s := stack{string(rune('a' + i)), i + 1, 101 + i}
		text += s.begin(seconds, "Creating") + s.failed(seconds+1, "CREATE", "Resource CREATE failed: "+refused)
	}
	got := engine(text).report(t).Incidents
	if got[0].Outage == "" || got[0].Outage != got[1].Outage || got[2].Outage != "" {
		t.Errorf("outages %q, %q, %q: want only the first two together", got[0].Outage, got[1].Outage, got[2].Outage)
	}
}

func TestStacksThatOnlyTheirStatesTellOf(t *testing.T) {
	started := func(s stack, seconds int) string {
		return oslo(seconds, "INFO", "heat.engine.stack", s.request, "Stack CREATE IN_PROGRESS (%s): Stack CREATE started", s.name)
	}
	late := stack{"late", 6, 106}
	text := started(shop, 0) + shop.complete(2, "CREATE") + started(other, 3) + started(late, 5000) + late.complete(5001, "CREATE")
	r := logs{engineLog: text}.report(t)
	if r.Seen["stack"] != 3 || len(r.Incidents) != 1 || r.Incidents[0].Subject.Name != other.name {
		t.Errorf("saw %d stacks, and %q", r.Seen["stack"], summary(r))
	}
}

func TestCompletionDoesNotSettleAnotherOperation(t *testing.T) {
	first, second := shop.under(201), shop.under(202)
	for name, begin := range map[string]func(stack, int) string{
		"announced": func(s stack, seconds int) string { return s.begin(seconds, "Updating") },
		"started": func(s stack, seconds int) string {
			return oslo(seconds, "INFO", "heat.engine.stack", s.request, "Stack UPDATE IN_PROGRESS (%s): Stack UPDATE started", s.name)
		},
	} {
		text := shop.complete(0, "CREATE") + begin(first, 10) + begin(second, 7200) + second.complete(7201, "UPDATE")
		if r := (logs{engineLog: text}).report(t); len(r.Incidents) != 1 || r.Incidents[0].Status != "recovered" {
			t.Errorf("%s: got %q", name, summary(r))
		}
	}
}

func TestHealthyNestedStacksCountAsTheirAbsentRoot(t *testing.T) {
	if r := (logs{engineLog: masters.healthy(0) + master.healthy(1)}).report(t); r.Seen["stack"] != 1 {
		t.Errorf("saw %d stacks", r.Seen["stack"])
	}
}
