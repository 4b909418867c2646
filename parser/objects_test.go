package parser_test

import (
	"strings"
	"testing"
)

func TestKubernetesObjects(t *testing.T) {
	f := func(name, text string, want ...string) {
		t.Helper()
		got := pasted(text)
		for _, w := range want {
			if w, absent := strings.CutPrefix(w, "!"); strings.Contains(got, w) == absent {
				t.Errorf("%s: has %q is %v in\n%s", name, w, absent, got)
			}
		}
	}
	f("a list without its head", `- apiVersion: cluster.x-k8s.io/v1beta1
  kind: MachineHealthCheck
  metadata:
    name: workers
  spec:
    unhealthyConditions:
    - status: Unknown
      type: Ready
- apiVersion: cluster.x-k8s.io/v1beta1
  kind: Machine
  metadata:
    deletionTimestamp: "2025-03-04T10:00:00Z"
    name: shop-0
    ownerReferences:
    - kind: Cluster
      name: shop
    - controller: true
      kind: MachineSet
      name: shop-md
  spec:
    clusterName: shop
    providerID: openstack:///1f0c
  status:
    conditions:
    - message: old words
      status: "False"
      type: Ready
    - status: "True"
      type: BootstrapReady
    v1beta2:
      conditions:
      - message: new words
        status: "False"
        type: Ready
`, "name=workers type=MachineHealthCheck", "!Ready=Unknown", "!BootstrapReady",
		"cluster=shop owner=MachineSet/shop-md deleting=2025-03-04T10:00:00Z server=1f0c",
		"status=Ready=False deprecated=true | old words", "status=Ready=False | new words")

	f("a JSON array", `[{"apiVersion": "infrastructure.cluster.x-k8s.io/v1alpha1", "kind": "OpenStackServer",
 "metadata": {"name": "shop-0"}, "spec": {"flavor": "big", "identityRef": {}, "image": {"imageRef": {"name": "os"}}},
 "status": {"ready": false, "resolved": {"imageID": "1f0c"}}},
 {"apiVersion": "cluster.x-k8s.io/v1beta1", "kind": "Cluster", "metadata": {"name": "shop"}, "spec": {"paused": true}}]
`, "image=os unresolved=flavor", "name=shop type=Cluster api=cluster.x-k8s.io/v1beta1 status=Paused=True | paused: true")

	f("describe", `Name:         shop-0
Namespace:    web
Labels:       app=store
              cluster.x-k8s.io/cluster-name=shop
API Version:  bootstrap.cluster.x-k8s.io/v1beta2
Kind:         KubeadmConfig
Metadata:
  Owner References:
    Kind:  Machine
    Name:  shop-0
Events:
  Type     Reason  Age  From     Message
  Warning  Failed  9m   manager  no luck
`, "cluster=shop owner=Machine/shop-0", "api=bootstrap.cluster.x-k8s.io/v1beta2 object=KubeadmConfig/web/shop-0 | no luck")

	f("clusterctl", `Cluster/shop                                   1/2
│           └─Available                        False  NotAvailable  18m  * WorkersAvailable:
│                                                                          * MachineDeployment shop-md: none of them
│                                                                            is there
├─ControlPlane - KubeadmControlPlane/shop-cp   True   Available     17m
└─Workers
  └─MachineDeployment/shop-md                  0/1
    └─!! DELETED !! Machine/shop-0             Ready: False  Deleting  2m  Waiting for a drain
`, "age=18m | * MachineDeployment shop-md: none of them is there",
		"name=shop-md type=MachineDeployment api=cluster.x-k8s.io cluster=shop owner=Cluster/shop",
		"status=Ready=False cluster=shop owner=MachineDeployment/shop-md deleting=true reason=Deleting age=2m")

	f("ORC", "2025-03-04T10:00:00Z\tLEVEL(-2)\tCreating resource\t{\"controllerKind\": \"Image\"}\n",
		"1 klog-json | Creating resource")
}
