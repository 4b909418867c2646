package incident_test

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/loglens/loglens/incident"
)

// line is something that a manager logs at a second.
type line struct {
	at         int
	file, text string
}

const (
	coreLog = "capi-controller-manager.log"
	refused = `cluster is not reachable: Get "https://10.0.0.5:6443/": dial tcp 10.0.0.5:6443: connect: connection refused`
)

// core is a line of Cluster API's about an object of the cluster lab/fir. An error names only its own object.
func core(at int, kind, name, message, err string, pairs ...string) line {
	text := strings.TrimSuffix(capo(at, kind, name, message, err), "\n")
	if err == "" && kind != "Cluster" {
		pairs = append(pairs, `Cluster="lab/fir"`)
	}
	return line{at, coreLog, strings.Join(append([]string{text}, pairs...), " ") + "\n"}
}

func provider(at int, kind, name, message, err string) line {
	return line{at, capoLog, capo(at, kind, name, message, err)}
}

// every repeats a line at a steady pace.
func every(pause, from, to int, one func(at int) line) (lines []line) {
	for at := from; at <= to; at += pause {
		lines = append(lines, one(at))
	}
	return lines
}

// retried repeats an error with doubling pauses.
func retried(from, to int, kind, name, err string) (lines []line) {
	for pause := 1; from+pause-1 <= to; pause *= 2 {
		lines = append(lines, core(from+pause-1, kind, name, "Reconciler error", err))
	}
	return lines
}

func connecting(from, to int) []line {
	return every(30, from, to, func(at int) line { return core(at, "Cluster", "fir", "Connect failed", refused) })
}

// machine is the life of one, of which a test takes the first few lines.
func machine(at int, name string) []line {
	kind, owner := "MachineSet", "fir-md"
	if strings.HasPrefix(name, "fir-cp") {
		kind, owner = "KubeadmControlPlane", "fir-cp"
	}
	says := func(after int, message string) line {
		return core(at+after, "Machine", name, message, "", kind+`="lab/`+owner+`"`)
	}
	return []line{
		core(at, kind, owner, "Machine "+name+" created (scale up)", "", `Machine="lab/`+name+`"`),
		says(1, "Waiting for bootstrap provider to generate data secret and report status.ready"),
		says(2, "Bootstrap provider generated data secret"),
		says(10, "Waiting for infrastructure provider to set status.ready on OpenStackMachine"),
		says(20, "Infrastructure provider has completed provisioning"),
		says(30, "Infrastructure provider reporting spec.providerID, matching Kubernetes Node is not yet available"),
		says(90, "Infrastructure provider reporting spec.providerID, Kubernetes Node is now available"),
	}
}

// The numbers of lines by which a machine has got so far.
const noData, noServer, serverUp, noNode = 2, 4, 5, 6

// healthyStart takes the cluster to a working control plane, with the errors that every create has.
var healthyStart = slices.Concat(
	retried(0, 1, "MachineDeployment", "fir-md", "cannot create a MachineSet when templates do not exist"),
	[]line{
		core(2, "MachineDeployment", "fir-md", "MachineSet fir-md created, it is now the current MachineSet", ""),
		core(5, "Cluster", "fir", "Infrastructure provider has completed provisioning", ""),
		core(85, "Cluster", "fir", "Connected", ""),
	},
	retried(1, 70, "KubeadmControlPlane", "fir-cp", "failed to create remote cluster client: connection to the workload cluster is down"),
	connecting(6, 70), machine(6, "fir-cp-a"),
)

// managers writes the lines to their logs, which go on until a second.
func managers(until int, parts ...[]line) logs {
	lines := append(slices.Concat(parts...), core(until, "Cluster", "fir", "Connecting", ""))
	slices.SortStableFunc(lines, func(a, b line) int { return cmp.Compare(a.at, b.at) })
	l := logs{}
	for _, one := range lines {
		if one.at <= until {
			l[one.file] += one.text
		}
	}
	return l
}

func replaced(at int, name string) []line {
	return append(machine(at, name)[:noNode],
		core(at+600, "MachineHealthCheck", "workers", "Machine has failed health check, marking for remediation", "",
			`Machine="lab/`+name+`"`, `reason="NodeStartupTimeout"`),
		core(at+601, "MachineSet", "fir-md", "Deleting Machine "+name+" (remediating unhealthy Machine)", "", `Machine="lab/`+name+`"`))
}

func draining(from, to int, pod string) []line {
	return every(20, from, to, func(at int) line {
		return core(at, "Machine", "fir-md-a", "Drain not completed yet, requeuing in 20s", "", `podsFailedEviction="`+pod+`"`)
	})
}

const missingSecret = `failed to resolve file source: secret not found: lab/proxy: secrets "proxy" not found`

var clusterAPIScenarios = []scenario{
	{"a healthy create", managers(3600, healthyStart, machine(90, "fir-md-a")), "", ""},
	{"a young one", managers(60, healthyStart), "open cluster lab/fir", ""},
	{
		"a node that never joins", managers(1500, healthyStart, machine(90, "fir-md-a")[:noNode]),
		"stuck machine lab/fir-md-a symptoms-only", "Node is not yet available",
	},
	{
		"CAPO's log alone shows no node",
		managers(1500, []line{provider(9, "OpenStackMachine", "fir-md-a", "Reconciled Machine create successfully", "")}), "", "",
	},
	{
		"a control plane that never starts",
		managers(1500, connecting(6, 1500), machine(6, "fir-cp-a")[:serverUp], machine(30, "fir-md-a")[:noData]),
		"stuck cluster lab/fir symptoms-only", "connection refused",
	},
	{
		"the first server is the cause of that",
		managers(1500, connecting(6, 1500), machine(6, "fir-cp-a")[:noServer], machine(30, "fir-md-a")[:noData],
			[]line{provider(17, "OpenStackServer", "fir-cp-a", "Reconciler error", portQuota)}),
		"failed machine lab/fir-cp-a root-cause quota", "Quota exceeded",
	},
	{
		"no cloud controller",
		managers(1500, []line{core(35, "Cluster", "fir", "Connected", "")}, machine(6, "fir-cp-a")[:noNode], machine(90, "fir-md-a")[:noNode]),
		"stuck machine lab/fir-cp-a symptoms-only", "",
	},
	{"a lost API", managers(5000, healthyStart, connecting(3600, 5000)), "stuck cluster lab/fir symptoms-only", ""},
	{"an API that is only just lost", managers(3700, healthyStart, connecting(3600, 3700)), "open cluster lab/fir", ""},
	{
		"a missing secret", managers(400, healthyStart, machine(90, "fir-md-a")[:noData], retried(91, 400, "KubeadmConfig", "fir-md-a", missingSecret)),
		"failed machine lab/fir-md-a root-cause missing-resource", "lab/proxy",
	},
	{
		"an error whose retries have stopped", managers(3600, retried(0, 300, "Cluster", "fir", `failed to calculate value: variable "size" does not exist`)),
		"recovered cluster lab/fir root-cause invalid-config", "",
	},
	{
		"a template that stays missing",
		managers(2100, healthyStart, retried(0, 2100, "MachineDeployment", "fir-md", "cannot create a MachineSet when templates do not exist")),
		"stuck cluster lab/fir root-cause missing-resource", "",
	},
	{"a drain that ends", managers(3600, healthyStart, machine(90, "fir-md-a"), draining(300, 340, "")), "", ""},
	{
		"a blocked drain", managers(1600, healthyStart, machine(90, "fir-md-a"), draining(300, 1600, "web/db-0")),
		"stuck machine lab/fir-md-a symptoms-only", "Drain not completed",
	},
	{"one replacement", managers(1500, healthyStart, replaced(90, "fir-md-a"), machine(692, "fir-md-b")), "", ""},
	{
		"a remediation loop", managers(1500, healthyStart, replaced(90, "fir-md-a"), replaced(692, "fir-md-b"), machine(1294, "fir-md-c")[:noNode]),
		"failed cluster lab/fir symptoms-only", "failed health check",
	},
	{
		"a loop that has ended", managers(1500, healthyStart, replaced(90, "fir-md-a"), replaced(692, "fir-md-b"), machine(1294, "fir-md-c")),
		"recovered cluster lab/fir symptoms-only", "",
	},
	{
		"an image that ORC cannot upload",
		logs{
			"orc.log": after(1).Format(time.RFC3339) + "\tERROR\tReconciler error\t" + `{"controllerGroup": "openstack.k-orc.cloud", "controllerKind": "Image", ` +
				`"Image": {"name":"os","namespace":"lab"}, "error": "error writing data to glance: download hash verification failed. got: 6af4"}` + "\n",
			capoLog: capo(9, "OpenStackServer", "w-1", "Reconciler error", "reconciliation cannot continue: Image lab/os failed: Unable to download content after 5 attempts"),
		},
		"failed machine lab/w-1 root-cause invalid-config", "hash verification",
	},
	{
		"a full pool of floating IPs",
		controller(machineSays(1, "Waiting for OpenStackServer to be ready"), strings.Replace(
			capo(2, "OpenStackFloatingIPPool", "edge", "Maximum number of IPs reached, will not allocate more IPs.", ""), "\n", ` claim="w-1-floating-ip-address"`+"\n", 1)),
		"failed machine lab/w-1 root-cause quota", "Maximum number",
	},
	{
		"another operator's Cluster",
		controller(strings.Replace(capo(1, "Cluster", "db", "Reconciler error", portQuota), "\n", ` controllerGroup="postgresql.example.org"`+"\n", 1)), "", "",
	},
	{
		"Magnum 20 fails a cluster that it names by number",
		magnum(poll(10, "7", "CREATE_IN_PROGRESS (None)", "addon fir-k4j2m6q7xw3a-cni not yet deployed for "+uuid(50)), poll(20, "7", "CREATE_FAILED (None)")),
		"failed cluster fir-k4j2m6q7xw3a symptoms-only", "CREATE_FAILED",
	},
	{"a cluster of the Heat driver", magnum(poll(10, uuid(50), "CREATE_IN_PROGRESS (None)"), poll(5000, uuid(50), "CREATE_IN_PROGRESS (None)")), "", ""},
	{
		"Magnum has no timeout", magnum(poll(10, uuid(50), provisioning), poll(1500, uuid(50), provisioning)),
		"stuck cluster kube-x7k2p symptoms-only", "CREATE_IN_PROGRESS",
	},
	{
		"Magnum waits for what CAPO's log explains",
		logs{
			"ctl1/magnum-conductor.log": poll(10, uuid(50), provisioning) + poll(1500, uuid(50), provisioning),
			capoLog:                     strings.ReplaceAll(capo(9, "OpenStackServer", "kube-x7k2p-md-a", "Reconciler error", portQuota), `"lab`, `"magnum-system`),
		},
		"failed machine magnum-system/kube-x7k2p-md-a root-cause quota", "",
	},
}

const provisioning = "CREATE_IN_PROGRESS (CAPI Cluster status: Provisioning: Cluster kube-x7k2p is Provisioning. CAPI OpenstackCluster status reason: )"

func magnum(lines ...string) logs { return logs{"ctl1/magnum-conductor.log": strings.Join(lines, "")} }

// poll is one round of Magnum's periodic task, with what the Helm driver says within it.
func poll(at int, cluster, status string, driver ...string) string {
	text := oslo(at, "DEBUG", "magnum.service.periodic", 0, "Updating status for cluster %s", cluster)
	for _, message := range driver {
		text += oslo(at, "DEBUG", "magnum_capi_helm.driver", 0, "%s", message)
	}
	return text + oslo(at, "DEBUG", "magnum.service.periodic", 0, "Status for cluster %s updated to %s", cluster, status)
}

func TestClusterAPI(t *testing.T) { check(t, clusterAPIScenarios) }

func TestHealthyCreateNeverRaisesAnything(t *testing.T) {
	for at := 0; at < 4000; at += 1 + at/8 {
		c := managers(at, healthyStart, machine(90, "fir-md-a")).correlator(t)
		for _, o := range []incident.Options{{}, {Now: after(at)}} {
			if r := c.Report(o); len(r.Incidents) > 0 {
				t.Fatalf("after %d s, with %+v: %s", at, o, summary(r))
			}
		}
	}
}

// object writes one item of a list. Each condition is "Type Status Reason message", and changed at second 60.
func object(kind, name, owner, status string, conditions ...string) string {
	group := "cluster.x-k8s.io"
	if strings.HasPrefix(kind, "OpenStack") {
		group = "infrastructure." + group
	}
	text := fmt.Sprintf("- apiVersion: %s/v1beta2\n  kind: %s\n  metadata:\n    name: %s\n    namespace: lab\n", group, kind, name)
	if ownerKind, ownerName, ok := strings.Cut(owner, "/"); ok {
		text += fmt.Sprintf("    ownerReferences:\n    - kind: %s\n      name: %s\n", ownerKind, ownerName)
	}
	text += "  status:\n" + status + "    conditions:\n"
	for _, c := range conditions {
		f := append(strings.SplitN(c, " ", 4), "")
		text += fmt.Sprintf("    - lastTransitionTime: %q\n      message: %q\n      reason: %s\n      status: %q\n      type: %s\n",
			after(60).Format(time.RFC3339), f[3], f[2], f[1], f[0])
	}
	return text
}

func dump(objects ...string) logs {
	return logs{"paste.txt": "apiVersion: v1\nitems:\n" + strings.Join(objects, "")}
}

var (
	waitingForWorkers = object("Cluster", "fir", "", "", "InfrastructureReady True Ready", "ControlPlaneInitialized True Initialized",
		"Paused False NotPaused", "WorkersAvailable False NotAvailable * MachineDeployment fir-md: 0 available replicas, at least 1 required") +
		object("MachineSet", "fir-md", "Cluster/fir", "", "ScalingUp False NotScalingUp")
	nodeless = dump(waitingForWorkers, object("Machine", "fir-md-a", "MachineSet/fir-md", "", "InfrastructureReady True Ready",
		"NodeHealthy Unknown InspectionFailed Waiting for a Node with spec.providerID openstack:///1f0c to exist"))
	serverRefused = dump(waitingForWorkers,
		object("Machine", "fir-md-a", "MachineSet/fir-md", "", "BootstrapConfigReady True Ready", "InfrastructureReady False WaitingForBootstrapData"),
		object("OpenStackMachine", "fir-md-a", "Machine/fir-md-a", "", "Ready False WaitingForBootstrapData"),
		object("OpenStackServer", "fir-md-a", "OpenStackMachine/fir-md-a", "", "Ready False InstanceCreateFailed "+portQuota))
)

func TestClusterAPIObjects(t *testing.T) {
	check(t, []scenario{
		{"a wait of unknown age", nodeless, "stuck machine lab/fir-md-a symptoms-only", "Waiting for a Node"},
		{"the deepest object has the error", serverRefused, "failed machine lab/fir-md-a root-cause quota", "Quota exceeded"},
		{"only a summary", dump(waitingForWorkers), "stuck cluster lab/fir symptoms-only", "0 available"},
		{
			"no CNI",
			dump(waitingForWorkers, object("Machine", "fir-md-a", "MachineSet/fir-md", "    nodeRef:\n      name: fir-md-a\n",
				"NodeHealthy False NodeNotHealthy * Node.Ready: container runtime network not ready: cni plugin not initialized")),
			"stuck machine lab/fir-md-a root-cause bootstrap", "cni plugin",
		},
		{
			"a pause", dump(object("Cluster", "fir", "", "", "Available True Available", "Paused True Paused Cluster spec.paused is set to true")),
			"stuck cluster lab/fir root-cause invalid-config", "paused",
		},
		{
			"an old failure",
			dump(object("Cluster", "fir", "", "    failureMessage: 'failed to reconcile load balancer: timeout'\n    phase: Failed\n", "Ready True Ready")),
			"recovered cluster lab/fir symptoms-only", "",
		},
	})
}

func TestDumpNeedsAClock(t *testing.T) {
	c := nodeless.correlator(t)
	if why := c.Report(incident.Options{}).Incidents[0].Finding.Why; !strings.Contains(why, "--now") {
		t.Errorf("with no clock the age must be called unknown: %q", why)
	}
	if missing := c.Report(incident.Options{}).Missing; len(missing) != 1 || !strings.Contains(missing[0].What, "clock") {
		t.Errorf("and so must the report: %+v", missing)
	}
	if got := summary(c.Report(incident.Options{End: after(120)})); got != "open machine lab/fir-md-a" {
		t.Errorf("a minute later: %q", got)
	}
	if r := c.Report(incident.Options{End: after(1500)}); len(r.Incidents) != 1 || strings.Contains(r.Incidents[0].Finding.Why, "--now") {
		t.Errorf("24 minutes later: %q", summary(r))
	}
}

func TestLogsAndObjectsGiveOneIncidentWithItsTree(t *testing.T) {
	l := managers(1500, healthyStart, machine(40, "fir-md-a")[:noServer])
	maps.Copy(l, serverRefused)
	r := l.report(t)
	if got := summary(r); got != "failed machine lab/fir-md-a root-cause quota" {
		t.Fatalf("got %q", got)
	}
	var path []string
	for _, o := range r.Incidents[0].Objects {
		if strings.HasPrefix(o.Name, "fir-md") && o.Kind != "MachineDeployment" {
			path = append(path, fmt.Sprint(o.Depth, " ", o.Kind, " ", o.AtFault))
		}
	}
	want := []string{"1 MachineSet false", "2 Machine false", "3 OpenStackMachine false", "4 OpenStackServer true"}
	if !slices.Equal(path, want) {
		t.Errorf("the tree has %q, want %q", path, want)
	}
}

func TestMachineIDHasItsNamespace(t *testing.T) {
	here := controller(serverError(1)).report(t).Incidents[0]
	there := controller(strings.ReplaceAll(serverError(1), `"lab`, `"field`)).report(t).Incidents[0]
	if former := []string{"50d4437cc38d"}; here.ID == there.ID || !slices.Equal(here.FormerIDs, former) {
		t.Errorf("got %s (formerly %v) and %s, want two IDs and formerly %v", here.ID, here.FormerIDs, there.ID, former)
	}
}

func TestRefusedManifestNamesItsObject(t *testing.T) {
	r := paste("$ kubectl apply -f workers.yaml", `The OpenStackMachineTemplate "fir-md" is invalid: spec.template.spec: Invalid value: {"flavor":"big"}: `+
		`OpenStackMachineTemplate spec.template.spec field is immutable`).report(t)
	if got := summary(r); got != "failed template fir-md root-cause invalid-config" {
		t.Errorf("got %q", got)
	}
}
