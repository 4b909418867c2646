package incident_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/loglens/loglens/incident"
)

const (
	conductorLog = "ctl1/magnum/magnum-conductor.log"
	magnumAPILog = "ctl1/magnum/magnum-api.log"
	noCores      = "novaclient.exceptions.Forbidden: Quota exceeded for cores: Requested 8, but already used 18 of 20 cores (HTTP 403)"
	exitedWith1  = "Deployment to server failed: deploy_status_code : Deployment exited with non-zero status code: 1"
)

func (s stack) says(seconds int, format string, args ...any) string {
	return oslo(seconds, "INFO", "heat.engine.stack", s.request, format, args...)
}

func (s stack) part(class, resource string) string {
	return fmt.Sprintf("%s %q Stack %q [%s]", class, resource, s.name, uuid(s.id))
}

func (s stack) starts(seconds int, action string) string {
	return s.says(seconds, "Stack %s IN_PROGRESS (%s): Stack %s started", action, s.name, action)
}

// updates is an update up to its outcome, which fails for reason unless that is empty.
func (s stack) updates(seconds int, reason string) string {
	begun := s.begin(seconds, "Updating") + s.says(seconds+1, "updating %s", s.part("Server", "web"))
	if reason == "" {
		return begun + s.complete(seconds+9, "UPDATE")
	}
	return begun + s.failed(seconds+9, "UPDATE", reason)
}

// asked is the conductor's line for a resize or an upgrade of the cluster with the UUID 40.
func asked(seconds, request int, verb string) string {
	return oslo(seconds, "INFO", "magnum.drivers.heat.driver", request, "%s cluster %s stack %s with these params: {}", verb, uuid(40), uuid(cluster.id))
}

func nodegroupError(seconds, request int, status, reason string) string {
	return oslo(seconds, "ERROR", "magnum.drivers.heat.driver", request, "Nodegroup error, stack status: %s, stack_id: %s, reason: %s", status, uuid(cluster.id), reason)
}

var (
	workingCluster = waitingCluster + master.complete(30, "CREATE") + masters.complete(31, "CREATE") + cluster.complete(32, "CREATE")
	failedUpgrade  = cluster.under(201).updates(100, "Error: resources.kube_masters.resources[0].resources.upgrade_kubernetes_deployment: "+exitedWith1)
	failedResize   = cluster.under(201).updates(100, "Resource CREATE failed: Forbidden: resources.kube_minions.resources[2]: "+noCores)
	nodeGroup      = stack{"lab-big-mem-eeeeeeeeeeee", 8, 108}
	failedGroup    = nodeGroup.begin(100, "Creating") + nodeGroup.creating(101, "ResourceGroup", "kube_minions") +
		nodeGroup.failed(109, "CREATE", "Forbidden: resources.kube_minions.resources[0]: "+noCores)

	cancelledUpdate = shop.begin(0, "Updating") + shop.says(1, "updating %s", shop.part("Server", "web")) +
		shop.under(105).says(5, "Starting cancel of updating stack shop") + shop.under(105).failed(5, "UPDATE", "Stack UPDATE cancelled")
	failedRollback = shop.fault(20, "Server", "web", 50, noHost) + shop.failed(20, "ROLLBACK", "Resource UPDATE failed: resources.web: "+noHost)
	pausedStack    = shop.begin(0, "Creating") + shop.creating(1, "Net", "net") + shop.says(2, "Reached hook on %s", shop.part("Server", "web"))
	failedSuspend  = shop.starts(0, "SUSPEND") + shop.failed(1, "SUSPEND", "Resource SUSPEND failed: resources.web: "+noHost)
	group          = stack{"shop-web_servers-ffffffffffff", 9, 109}
)

func failedSignal(seconds int) string {
	return shop.under(300+seconds).says(seconds, "signal %s : Authorization failed.", shop.part("AutoScalingPolicy", "out"))
}

var dayTwoScenarios = []scenario{
	{"a resize", logs{engineLog: workingCluster + failedResize, conductorLog: asked(100, 400, "Resizing")}, "failed stack lab-aaaaaaaaaaaa root-cause quota", ""},
	{
		"a resize does not mend an upgrade",
		logs{engineLog: failedUpgrade + cluster.under(202).updates(200, ""), conductorLog: asked(100, 400, "Upgrading") + asked(200, 401, "Resizing")},
		"failed stack lab-aaaaaaaaaaaa symptoms-only", "",
	},
	{
		"an upgrade does",
		logs{engineLog: failedUpgrade + cluster.under(202).updates(200, ""), conductorLog: asked(100, 400, "Upgrading") + asked(200, 401, "Upgrading")},
		"recovered stack lab-aaaaaaaaaaaa symptoms-only", "",
	},
	{"a node group", engine(workingCluster, failedGroup), "failed stack lab-big-mem-eeeeeeeeeeee root-cause quota", ""},
	{
		"a report that Magnum repeats",
		logs{conductorLog: asked(0, 400, "Resizing") + nodegroupError(20, 500, "UPDATE_FAILED", noCores) + nodegroupError(9000, 501, "UPDATE_FAILED", noCores)},
		"failed stack " + uuid(cluster.id) + " root-cause quota", "",
	},
	{
		"a stack that is gone",
		logs{conductorLog: asked(0, 400, "Resizing") +
			oslo(60, "INFO", "magnum.drivers.heat.driver", 500, "Nodegroup with id 4 has been set to UPDATE_FAILED due to stack with id %s not found in Heat.", uuid(cluster.id))},
		"failed stack " + uuid(cluster.id) + " root-cause missing-resource", "not found in Heat",
	},
	{
		"Magnum refuses a resize",
		logs{
			engineLog:    workingCluster,
			conductorLog: asked(90, 400, "Upgrading") + oslo(100, "ERROR", "oslo_messaging.rpc.server", 401, `Exception during message handling: magnum.common.exception.NotSupported: Resizing a cluster when status is "UPDATE_IN_PROGRESS" is not supported.`),
			magnumAPILog: access(100, 402, "POST /v1/clusters/"+uuid(40)+"/actions/resize", 400),
		},
		"failed cluster lab root-cause conflict", "",
	},
	{
		"magnum-api refuses by itself",
		logs{magnumAPILog: access(100, 402, "POST /v1/clusters/"+uuid(40)+"/actions/upgrade", 409)},
		"failed cluster " + uuid(40) + " symptoms-only", "409",
	},
	{
		"and then takes it",
		logs{magnumAPILog: access(100, 402, "POST /v1/clusters/"+uuid(40)+"/actions/upgrade", 409) + access(160, 403, "POST /v1/clusters/"+uuid(40)+"/actions/upgrade", 202)},
		"recovered cluster " + uuid(40) + " symptoms-only", "",
	},
	{
		"Heat refuses Magnum's stack",
		logs{
			engineLog: cluster.begin(0, "Creating"), apiLog: access(1, cluster.request, "POST /v1/p1/stacks", 400),
			conductorLog: strings.Replace(oslo(1, "ERROR", "oslo_messaging.rpc.server", 401,
				"Exception during message handling: magnum.common.exception.InvalidParameterValue: ERROR: Parameter 'shelf' is invalid: no"), "bob -", "bob p1", 1),
		},
		"failed stack lab-aaaaaaaaaaaa root-cause invalid-config", "'shelf'",
	},
	{"cancelled by its user", engine(cancelledUpdate, shop.under(105).complete(30, "ROLLBACK"), other.healthy(9000)), "", ""},
	{"cancelled, in an excerpt", logs{"paste.txt": cancelledUpdate}, "", ""},
	{
		"a cluster that is deleted while it is created",
		logs{
			engineLog: waitingCluster + cluster.under(105).begin(50, "Deleting") + cluster.under(105).failed(50, "CREATE", "Stack CREATE cancelled") +
				master.failed(51, "CREATE", "Stack CREATE cancelled") + cluster.under(105).complete(90, "DELETE"),
			conductorLog: nodegroupError(51, 500, "CREATE_FAILED", "Stack CREATE cancelled"),
		},
		"", "",
	},
	{"cancelled, and the rollback fails", engine(cancelledUpdate, failedRollback), "failed stack shop root-cause capacity", "No valid host"},
	{"cancelled after it failed", engine(shop.updates(0, noCores), shop.under(105).says(30, "Starting cancel of updating stack shop")), "failed stack shop root-cause quota", ""},
	{
		"deleted while it was created",
		engine(shop.begin(0, "Creating"), shop.creating(1, "Server", "web"), shop.under(105).begin(5, "Deleting"),
			shop.under(105).failed(5, "CREATE", "Stack CREATE cancelled"), shop.under(105).complete(9, "DELETE")),
		"", "",
	},
	{"the rollback fails too", engine(shop.updates(0, "acme.ShelfError: The shelf fell over"), failedRollback), "failed stack shop unrecognised", "fell over"},
	{"a hook", engine(pausedStack, other.healthy(9000)), "stuck stack shop root-cause conflict", "Reached hook"},
	{"a hook until the timeout", engine(pausedStack, shop.failed(3600, "CREATE", "Timed out")), "failed stack shop root-cause conflict", "Reached hook"},
	{
		"a hook that was cleared",
		engine(pausedStack, shop.under(105).says(9, "Clearing pre-create hook on %s", shop.part("Server", "web")), other.healthy(9000)),
		"stuck stack shop symptoms-only", "",
	},
	{"a repeated suspend", engine(failedSuspend, shop.under(105).starts(60, "SUSPEND"), shop.under(105).complete(70, "SUSPEND")), "recovered stack shop root-cause capacity", ""},
	{"an update is no suspend", engine(failedSuspend, shop.under(105).updates(60, "")), "failed stack shop root-cause capacity", ""},
	{
		"a repeated delete",
		engine(shop.begin(0, "Deleting"), shop.failed(1, "DELETE", noHost), shop.under(105).begin(60, "Deleting"), shop.under(105).complete(70, "DELETE")),
		"recovered stack shop root-cause capacity deleted", "",
	},
	{
		"a snapshot that waits",
		engine(shop.starts(0, "SNAPSHOT"), shop.says(1, "snapshotting %s", shop.part("Server", "db")), other.healthy(9000)),
		"stuck stack shop symptoms-only", `snapshotting Server "db"`,
	},
	{"an alarm that keeps failing", engine(shop.healthy(0), failedSignal(60), failedSignal(120)), "failed stack shop root-cause auth", "Authorization failed"},
	{"and then scales", engine(shop.healthy(0), failedSignal(60), group.updates(600, "")), "recovered stack shop root-cause auth", ""},
	{
		"no engine answers",
		logs{apiLog: oslo(60, "ERROR", "heat.common.wsgi", 101, "Unexpected error occurred serving API: Timed out waiting for a reply to message ID 9b65") +
			access(60, 101, "PUT /v1/p1/stacks/shop/"+uuid(1), 500)},
		"failed stack shop root-cause control-plane", "Timed out waiting",
	},
	{"the engine did it all the same", logs{engineLog: shop.healthy(0), apiLog: access(60, 101, "POST /v1/p1/stacks", 500)}, "", ""},
	{
		"a worker comes back with its old process ID",
		engine(waitingCluster, oslo(90, "INFO", "heat.engine.worker", 0, "Starting engine_worker (1.4) in engine %s.", uuid(7)), other.healthy(100)),
		"stuck stack lab-aaaaaaaaaaaa root-cause control-plane", "Starting engine_worker",
	},
}

func TestDayTwo(t *testing.T) { check(t, dayTwoScenarios) }

func TestClusterOperationAndImpact(t *testing.T) {
	f := func(l logs, want string) {
		t.Helper()
		i := l.report(t).Incidents[0]
		got := fmt.Sprintf("%s, %s", i.Operation, i.Impact)
		if c := i.Cluster; c != nil {
			got = strings.TrimSpace(c.Driver+" "+c.Name+" "+c.ID) + ": " + got
		}
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	f(engine(shop.overQuota(0)), ", unusable")
	f(engine(failedSuspend), ", change-failed")
	f(engine(shop.begin(0, "Deleting"), shop.failed(1, "DELETE", noHost)), ", leftover")
	f(engine(timedOutCluster), "magnum-heat lab: , unusable")
	f(engine(stack{"shop-loadbalancer", 1, 101}.overQuota(0)), ", unusable")
	f(engine(failedResize), "magnum-heat lab: resize, change-failed")
	f(engine(failedUpgrade), "magnum-heat lab: upgrade, change-failed")
	f(logs{engineLog: failedResize, conductorLog: asked(100, 400, "Upgrading")}, "magnum-heat lab "+uuid(40)+": upgrade, change-failed")
	f(engine(workingCluster, failedGroup), "magnum-heat lab: node group create, change-failed")
	f(engine(failedGroup), "magnum-heat lab-big: node group create, change-failed")
	f(logs{agentLog: scriptEnded(badTag+"+ exit 1", true)}, "magnum-heat lab: , unusable")
}

func TestANodeGroupIsResizedByName(t *testing.T) {
	resize := nodeGroup.under(201).updates(100, "Resource CREATE failed: Forbidden: resources.kube_minions.resources[2]: "+noCores)
	steps := strings.Join(engine(workingCluster, resize).report(t).Incidents[0].NextSteps, "\n")
	if !strings.Contains(steps, "resize --nodegroup big-mem ") {
		t.Errorf("the resize would go to the default node group:\n%s", steps)
	}
}

func TestFailedRollbackStandsBesideTheCause(t *testing.T) {
	i := engine(shop.updates(0, "acme.ShelfError: The shelf fell over"), failedRollback).report(t).Incidents[0]
	told := func(s incident.Symptom) bool {
		return s.Title == "The rollback failed too: Nova found no compute host for the server"
	}
	if !slices.ContainsFunc(i.Symptoms, told) {
		t.Errorf("got %+v", i.Symptoms)
	}
}

func TestFailedRollbackHasItsOwnSteps(t *testing.T) {
	update := shop.begin(0, "Updating") + shop.fault(5, "Server", "db", 51, noCores) +
		shop.failed(9, "UPDATE", "Resource UPDATE failed: resources.db: "+noCores)
	const inError = "Conflict: Cannot 'resize' instance 5e1f while it is in vm_state error (HTTP 409)"
	rollback := shop.fault(20, "Server", "web", 50, inError) +
		shop.failed(20, "ROLLBACK", "Resource UPDATE failed: resources.web: "+inError)
	steps := strings.Join(engine(update, rollback).report(t).Incidents[0].NextSteps, "\n")
	rest := steps
	for _, want := range []string{"--cores", "server unlock", "repeat the update"} {
		var found bool
		if _, rest, found = strings.Cut(rest, want); !found {
			t.Fatalf("%q is missing or out of order:\n%s", want, steps)
		}
	}
	if !strings.Contains(steps, "server show "+uuid(50)) || strings.Contains(steps, "server show "+uuid(51)) {
		t.Errorf("the rollback's checks are not about its own server:\n%s", steps)
	}
}

func TestIdentityBeforeNames(t *testing.T) {
	var class []string
	for i := range 80 {
		class = append(class, stack{"demo", 1 + i, 101 + i}.begin(i, "Creating"), stack{"demo", 1 + i, 101 + i}.creating(i, "Server", "web"))
	}
	for i := range 79 {
		class = append(class, stack{"demo", 2 + i, 102 + i}.complete(200+i, "CREATE"))
	}
	twin := stack{"shop", 2, 102}
	both := shop.begin(0, "Creating") + shop.creating(1, "Server", "web") + twin.begin(2, "Creating") + twin.creating(3, "Server", "web")
	for name, l := range map[string]logs{
		"a class uses one name": engine(append(class, stack{"demo", 1, 101}.failed(300, "CREATE", noCores))...),
		"a reset names its UUID": engine(both, shop.under(900).says(50, "Engine %s went down when stack %s was in action CREATE", uuid(7), uuid(1)),
			shop.under(900).failed(50, "CREATE", "Engine went down during stack CREATE"), twin.complete(60, "CREATE")),
		"a traversal names its UUID": engine(both, shop.under(900).says(50, "[shop(%s)] update traversal %s complete", uuid(2), uuid(7)),
			shop.under(900).complete(50, "CREATE"), other.healthy(9000)),
		"a name that looks nested": engine(twin.begin(0, "Creating"), stack{"shop-prod-loadbalancer", 1, 101}.overQuota(5), twin.complete(40, "CREATE")),
	} {
		if r := l.report(t); len(r.Incidents) != 1 || r.Incidents[0].Subject.ID != uuid(1) {
			t.Errorf("%s: got %s", name, summary(r))
		}
	}
}
