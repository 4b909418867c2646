package incident_test

import (
	"strings"
	"testing"
)

func TestPastes(t *testing.T) {
	const portTaken = "error: failed to create listener: listen tcp 127.0.0.1:9: bind: address already in use"
	check(t, []scenario{
		{"a bare error", paste("It will not start, and I do not know why:", "", portTaken), "failed unknown root-cause conflict", "already in use"},
		{"the same in a log is no incident", logs{"app.log": portTaken + "\n"}, "", ""},
		{"noise alone", paste("/var/lib/os-collect-config/local-data not found. Skipping"), "", ""},
		{"any line may be evidence", paste(volumeFailure(noReason), "OSError: [Errno 28] No space left on device"), "failed stack shop root-cause capacity", "No space left"},
		{"a small log that testifies for another", logs{engineLog: timedOutCluster, "paste.txt": collectorErrors(30, 5)}, "failed stack lab-aaaaaaaaaaaa root-cause connectivity", ""},
		{"a success overcomes what its program said before", paste("ignition[7]: GET error: dial tcp 192.0.2.1:80: connect: network is unreachable", "ignition[7]: Ignition finished successfully"), "", ""},
		{"a server that is up says nothing of its node", paste(machineSays(1, "Reconciled Machine create successfully"), portTaken), "failed unknown root-cause conflict", "already in use"},
		{"a wait that is all there is", paste(machineSays(1, "Waiting for OpenStackServer to be ready")), "stuck machine lab/w-1 symptoms-only", "Waiting for"},
		{
			"Cluster API names the machine",
			paste(`E0302 09:00:01.000000       1 controller.go:3] "Drain failed" err="Cannot evict pod as it would violate the pod's disruption budget." controllerKind="Machine" Machine="lab/m-1"`),
			"failed machine lab/m-1 root-cause conflict", "disruption budget",
		},
		{
			"the cloud controller names the service",
			paste("E0302 09:00:01.000000       1 controller.go:3] error processing service lab/web (will retry): failed to ensure load balancer: no subnet-id for service lab/web"),
			"failed service lab/web root-cause invalid-config", "no subnet-id",
		},
		{"a wait that no signature knows", paste(machineSays(1, "Waiting for the moon to rise")), "stuck machine lab/w-1 symptoms-only", "the moon"},
		{"an error that is only a wait", paste("Error: failed to delete pool: pool a is still being drained"), "failed unknown symptoms-only", "drained"},
		{"an event that a later one takes back", paste("  Warning  FailedScheduling  9m  default-scheduler  no nodes", "  Normal  Scheduled  8m  default-scheduler  Successfully assigned a/b to n-1"), "", ""},
		{
			"an operator that is not available",
			paste("NAME      VERSION   AVAILABLE   PROGRESSING   DEGRADED   SINCE", "dns       4.9.1     True        False         False      9m", "ingress             False       True          True       9m"),
			"stuck unknown symptoms-only", "ingress",
		},
		{"a symptom inside a symptom", paste("Error: failed to initialize the cluster: Some cluster operators are still updating: authentication"), "failed unknown symptoms-only", "still updating"},
		{"a cluster's wait that is over", paste(capo(1, "OpenStackCluster", "c", "Waiting for load balancer", ""), capo(9, "OpenStackCluster", "c", "Reconciled Cluster created successfully", "")), "", ""},
		{"a recovery alone", paste(serverError(1), machineSays(9, "Reconciled Machine create successfully")), "recovered machine lab/w-1 root-cause quota", ""},
		{
			"a load balancer that is pending",
			paste("+----+------+---------------------+", "| id | name | provisioning_status |", "+----+------+---------------------+",
				"| 1  | api  | PENDING_CREATE      |", "+----+------+---------------------+"),
			"stuck unknown symptoms-only", "PENDING_CREATE",
		},
		{"a healthy build waits too", paste(machineSays(1, "Reconciling Machine") + strings.Repeat(machineSays(1, "Waiting for OpenStackServer to be ready"), 3)), "open machine lab/w-1", ""},
		{
			"a wait that lasts",
			paste(machineSays(1, "Reconciling Machine") + machineSays(1, "Waiting for OpenStackServer to be ready") + machineSays(400, "Waiting for OpenStackServer to be ready")),
			"stuck machine lab/w-1 symptoms-only", "",
		},
		{"a success makes it a log", paste(other.healthy(0), portTaken), "", ""},
		{
			"a table that shows it in progress",
			paste("+----+------------+--------------------+", "| ID | Stack Name | Stack Status       |", "+----+------------+--------------------+",
				"| 1  | shop       | CREATE_IN_PROGRESS |", "+----+------------+--------------------+"),
			"stuck stack shop symptoms-only", "CREATE_IN_PROGRESS",
		},
	})
}
