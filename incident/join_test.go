package incident_test

import (
	"fmt"
	"strings"
	"testing"
)

// inError is a create whose resource, with the UUID 50, went to ERROR for no reason that Heat knows.
func inError(class string) string {
	s := stack{"shop", 1, 101}
	return s.begin(0, "Creating") + s.creating(1, class, "thing") +
		s.fault(9, class, "thing", 50, `heat.common.exception.ResourceInError: Went to status ERROR due to "Unknown"`) +
		s.failed(9, "CREATE", `Resource CREATE failed: ResourceInError: resources.thing: Went to status ERROR due to "Unknown"`)
}

func TestHealthyLinesLinkIdentifiers(t *testing.T) {
	const (
		engine, worker = "ctl1/heat/heat-engine.log", "ctl1/octavia/octavia-worker.log"
		noImage        = "octavia.common.exceptions.ImageGetException: Failed to retrieve image with amphora tag."
		found          = "failed stack shop root-cause load-balancer"
	)
	creating := func(balancer int) string {
		return oslo(2, "INFO", "octavia.controller.queue.v2.endpoints", 300, "Creating load balancer '%s'...", uuid(balancer))
	}
	failure := oslo(4, "ERROR", "oslo_messaging.rpc.server", 300, "Exception during message handling: %s", noImage)
	check(t, []scenario{
		{"by the worker's request", logs{engine: inError("LoadBalancer"), worker: creating(50) + failure}, found, "amphora tag"},
		{"another tenant's load balancer", logs{engine: inError("LoadBalancer"), worker: creating(51) + failure}, "failed stack shop symptoms-only", ""},
		{
			"by the amphora",
			logs{engine: inError("LoadBalancer"), worker: oslo(2, "INFO", "octavia.tasks", 0, "Created Amphora %s in DB for load balancer %s", uuid(60), uuid(50)) +
				oslo(4, "ERROR", "octavia.tasks", 0, "Compute create for amphora id: %s failed: %s", uuid(60), noImage)},
			found, "amphora tag",
		},
		{
			"by a failed task's arguments",
			logs{engine: inError("LoadBalancer"), worker: oslo(4, "WARNING", "octavia.worker", 0, "Task 'compute-create' (%s) transitioned into state 'FAILURE' from state 'RUNNING'\n"+
				"1 predecessors (most recent first):\n  Atom 'create-amphora' {'requires': {'loadbalancer_id': '%s'}}", uuid(70), uuid(50)) + traceback(4, "octavia.worker", noImage)},
			found, "amphora tag",
		},
		{
			"a volume by its request",
			logs{engine: inError("CinderVolume"), "ctl1/cinder/cinder-volume.log": oslo(2, "INFO", "cinder.volume.flows", 300, "Volume %s: being created as raw with specification: {}", uuid(50)) +
				oslo(4, "ERROR", "oslo_messaging.rpc.server", 300, "Exception during message handling: pool.ShelfError: The shelf fell over")},
			"failed stack shop unrecognised", "The shelf fell over",
		},
	})
	r := logs{engine: inError("LoadBalancer"), worker: creating(50) + failure}.report(t)
	if i := r.Incidents[0]; len(i.Chain) != 3 || strings.Contains(fmt.Sprint(i.Symptoms), "Creating load") {
		t.Errorf("the link must be a step of the chain and no symptom: %+v\n%+v", i.Chain, i.Symptoms)
	}
}

func TestMagnumClusterFindsItsClusterAPICluster(t *testing.T) {
	const project = "0123456789abcdef0123456789abcdef"
	failing := func(namespace, name string) string {
		return strings.NewReplacer(`"lab`, `"`+namespace).Replace(capo(9, "OpenStackCluster", name, "Reconciler error", portQuota))
	}
	start := func(request, cluster int, release string) string {
		return oslo(1, "INFO", "magnum_capi_helm.driver", request, "Starting to create cluster %s", uuid(cluster)) +
			oslo(2, "DEBUG", "oslo_concurrency.processutils", request, "Running cmd (subprocess): helm upgrade %s openstack-cluster --install", release)
	}
	r := logs{
		capoLog: failing("magnum-"+project, "shop-k4j2m6q7xw3a") + failing("magnum-system", "kube-x7k2p-9fz4q") + failing("lab", "kube-b8n3c-9fz4q"),
		"ctl1/magnum/magnum-conductor.log": start(300, 50, "shop-k4j2m6q7xw3a") + start(301, 51, "well-a4j2m6q7xw3b") +
			oslo(3, "INFO", "magnum_cluster_api.driver", 302, "Cluster %s has the stack_id kube-x7k2p", uuid(52)),
	}.report(t)
	for what, want := range map[string]string{
		uuid(50): "shop-k4j2m6q7xw3a", "req-" + uuid(300): "shop-k4j2m6q7xw3a", "shop": "shop-k4j2m6q7xw3a",
		uuid(52): "kube-x7k2p", uuid(51): "",
	} {
		got := ""
		for _, i := range r.Find(what) {
			got += i.Subject.Name[strings.IndexByte(i.Subject.Name, '/')+1:]
		}
		if got != want {
			t.Errorf("%s finds %q, want %q", what, got, want)
		}
	}
	if got := r.Find("shop")[0].Subject.Project; got != project {
		t.Errorf("the project is %q, want the namespace's", got)
	}
}

func TestMagnumCallNamesItsCluster(t *testing.T) {
	check(t, []scenario{{
		"a refused upgrade",
		logs{"ctl1/magnum/magnum-conductor.log": oslo(1, "ERROR", "magnum.conductor.handlers.cluster_conductor", 300,
			"Failed to upgrade cluster %s: lift.CableError: The cable snapped", uuid(50))},
		"failed cluster " + uuid(50) + " unrecognised", "The cable snapped",
	}})
}

func TestPastedOutputJoinsTheLogBesideIt(t *testing.T) {
	const (
		manager = "openstack-cloud-controller-manager.log"
		node    = "Name:               w1\nRoles:              <none>\nTaints:             node.cloudprovider.kubernetes.io/uninitialized=true:NoSchedule\nUnschedulable:      false\n"
	)
	check(t, []scenario{
		{
			"the controller fails on the node",
			logs{"paste.txt": node, manager: "E0302 09:00:01.000000       1 node_controller.go:240] error syncing 'w1': failed to get instance metadata for node w1: instance not found, requeuing\n"},
			"failed node w1 root-cause cloud-provider", "instance not found",
		},
		{
			"the controller is down",
			logs{"paste.txt": node, manager: `F0302 09:00:01.000000       1 main.go:84] Cloud provider could not be initialized: could not init cloud provider "openstack": Authentication failed` + "\n"},
			"failed service openstack-cloud-controller-manager root-cause auth; stuck node w1 root-cause auth", "",
		},
	})
}

func TestWholeNameBeatsPrefix(t *testing.T) {
	r := logs{"ctl1/heat/heat-engine.log": stack{"team-a", 1, 101}.healthy(0) + stack{"team-a2", 2, 102}.overQuota(10) +
		stack{"shop-k4j2m6q7xw3a", 3, 103}.healthy(20) + stack{"shop2-a4j2m6q7xw3b", 4, 104}.overQuota(30) +
		stack{"db2", 5, 105}.overQuota(40) + stack{"db", 6, 106}.begin(50, "Creating")}.report(t)
	for what, want := range map[string]int{"team-a": 0, "team": 1, "shop": 0, "shop2": 1, "sho": 1, "db": 0, "db2": 1} {
		if got := len(r.Find(what)); got != want {
			t.Errorf("%s finds %d incidents, want %d", what, got, want)
		}
	}
}

func TestCheckIsNoSignOfOtherEngines(t *testing.T) {
	old, silent := stack{"old", 1, 101}, stack{"silent", 2, 102}
	check(t, []scenario{{
		"a check that this engine began",
		logs{"ctl1/heat/heat-engine.log": stack{"first", 3, 103}.healthy(0) + silent.begin(4000, "Creating") + silent.creating(4001, "Server", "web") +
			old.begin(6000, "Checking") + old.complete(6002, "CHECK")},
		"stuck stack silent symptoms-only", "",
	}})
}
