package incident_test

import (
	"strings"
	"testing"
)

const (
	capoLog   = "capo-controller-manager.log"
	portQuota = `creating ports: Expected HTTP response code [201 202] when accessing [POST https://n:9696/v2.0/ports], but got 409 instead: {"NeutronError": {"type": "OverQuota", "message": "Quota exceeded for resources: ['port']."}}`
)

func controller(lines ...string) logs { return logs{capoLog: strings.Join(lines, "")} }

func serverError(seconds int) string {
	return capo(seconds, "OpenStackServer", "w-1", "Reconciler error", portQuota)
}

func machineSays(seconds int, message string) string {
	return capo(seconds, "OpenStackMachine", "w-1", message, "")
}

var errorState = strings.Replace(capo(9, "OpenStackServer", "w-1", "Server instance state is ERROR", ""), "\n", ` id="`+uuid(50)+"\"\n", 1)

var objectScenarios = []scenario{
	{"attempts are one incident", controller(serverError(1), serverError(3), serverError(7)), "failed machine lab/w-1 root-cause quota", "Quota exceeded"},
	{"a later reconcile", controller(serverError(1), machineSays(9, "Reconciled Machine create successfully")), "recovered machine lab/w-1 root-cause quota", ""},
	{
		"a server that is up does not mend its machine",
		controller(capo(1, "OpenStackMachine", "w-1", "Reconciler error", portQuota), capo(2, "OpenStackServer", "w-1", "Reconciled Server create successfully", "")),
		"failed machine lab/w-1 root-cause quota", "",
	},
	{"deleted", controller(serverError(1), machineSays(9, "Reconciling Machine delete"), machineSays(12, "Reconciled Machine delete successfully")), "failed machine lab/w-1 root-cause quota deleted", ""},
	{"an error at info level", controller(errorState), "failed machine lab/w-1 symptoms-only", "state is ERROR"},
	{
		"Nova has the fault",
		logs{capoLog: errorState, "ctl1/nova/nova-conductor.log": oslo(8, "WARNING", "nova.scheduler.utils", 300, "[instance: %s] Setting instance to ERROR state.: nova.exception.NoValidHost: No valid host was found.", uuid(50))},
		"failed machine lab/w-1 root-cause capacity", "No valid host",
	},
	{
		"the fault in a logged response",
		controller(capo(8, "OpenStackCluster", "c", "OpenStack Response Body: {\n \"fault\": {\n  \"message\": \"The rack fell over\"\n },\n \"id\": \""+uuid(50)+"\"\n}", ""), errorState),
		"failed machine lab/w-1 unrecognised", "The rack fell over",
	},
	{"a request for another pass", controller("E0302 09:00:01.000000       1 controller.go:9] w-1: error updating machine: requeue in: 20s\n"), "", ""},
	{"the status of what is gone", controller(capo(1, "OpenStackMachine", "w-1", "Reconciler error", `openstackmachines.infrastructure.cluster.x-k8s.io "w-1" not found`)), "", ""},
	{"waiting", controller(machineSays(1, "Waiting for OpenStackServer to be ready")), "open machine lab/w-1", ""},
	{
		"waiting too long",
		controller(machineSays(1, "Waiting for OpenStackServer to be ready"), capo(1500, "OpenStackCluster", "c", "Reconciled Cluster created successfully", "")),
		"stuck machine lab/w-1 symptoms-only", "Waiting for OpenStackServer",
	},
	{
		"machine-api with and without a namespace",
		controller("W0302 09:00:01.000000       1 controller.go:9] w-1: failed to create machine: no image with the name base could be found\n",
			`E0302 09:00:02.000000       1 controller.go:3]  "msg"="Reconciler error" "error"="no image with the name base could be found" "controller"="machine-controller" "name"="w-1" "namespace"="lab"`+"\n"),
		"failed machine lab/w-1 root-cause missing-resource", "",
	},
	{
		"the cloud controller cannot start",
		logs{"occm.log": `F0302 09:00:01.000000       1 main.go:9] Cloud provider could not be initialized: could not init cloud provider "openstack": dial tcp: lookup keystone on 10.0.0.2:53: no such host` + "\n"},
		"failed service occm root-cause dns", "no such host",
	},
}

func TestObjects(t *testing.T) { check(t, objectScenarios) }

func paste(lines ...string) logs { return logs{"paste.txt": strings.Join(lines, "\n") + "\n"} }
