package inspect_test

import (
	"fmt"
	"net/http"
	"os"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"
)

const pullError = "Error: reading manifest v1.99.0-rancher in registry.example.org/hyperkube: manifest unknown"

// largeCluster makes a Magnum cluster "oak" whose hundred nodes have each failed a deployment in a stack of their own.
func (w *world) largeCluster() {
	root := w.stack("UPDATE_FAILED", "Resource UPDATE failed: resources.workers: "+exited)
	w.routes["/magnum/v1/clusters/detail"] = obj{"clusters": []obj{
		{"uuid": id("c1", 0), "name": "oak", "stack_id": id("57", 0), "status": "UPDATE_FAILED", "labels": obj{"a": "made-up-label"}},
	}}
	w.routes["/magnum/v1/clusters/"+id("c1", 0)+"/nodegroups"] = obj{"nodegroups": []obj{}}
	in := func(r obj, stack, nested string) obj {
		r["links"] = []obj{{"rel": "stack", "href": stack}, {"rel": "nested", "href": nested}}
		return r
	}
	group := "/stacks/web-workers/" + id("57", 1)
	resources := []obj{in(resource("workers", "OS::Heat::ResourceGroup", id("57", 1), "UPDATE_FAILED", exited), root, group)}
	for n := range 100 {
		w.server(n, fmt.Sprint("oak-node-", n), "")
		stack := "/stacks/web-node/" + id("57", n+2)
		resources = append(resources, in(resource(fmt.Sprint(n), "node.yaml", id("57", n+2), "UPDATE_FAILED", exited), group, stack),
			in(w.deployment(n, exited, "+ podman pull hyperkube\n"+pullError+"\n"), stack, ""))
	}
	w.routes[root+"/resources"] = obj{"resources": resources}
}

func TestAHundredFailedNodesTakeFewRequests(t *testing.T) {
	w := newWorld(t)
	w.largeCluster()
	if w.inspect("oak"); len(w.requests) >= 60 {
		t.Errorf("it took %d requests", len(w.requests))
	}
	w.wantFile("nodes/oak-node-0/var/log/heat-config-script/deployment-"+id("de", 0)+".log", pullError)
	w.wantFile("deployment-"+id("de", 0)+".json", `"resource_path": "workers/0/setup0"`, `"cluster_name": "oak"`)
	w.wantFile("manifest.json", "Of the 100 resources of web that failed or wait, 3 were looked into")
}

func TestAfterATimeoutTheOldOutputIsLeftOut(t *testing.T) {
	w := newWorld(t)
	w.server(0, "../../vm", "the console\n")
	w.stack("UPDATE_FAILED", "Timed out", w.deployment(0, cancelled, pullError))
	w.inspect("web")
	w.wantFile("console.log", "the console")
	w.wantText(fmt.Sprint(w.files), "!manifest unknown")
}

func TestOnlyTheLastOperationsEventsAreKept(t *testing.T) {
	w := newWorld(t)
	path := w.stack("ROLLBACK_COMPLETE", "Stack ROLLBACK completed successfully")
	w.routes[path+"/events"] = obj{"events": newestFirst(path,
		resource("old", "", "", "CREATE_FAILED", "long mended"),
		resource("web", "", id("57", 0), "UPDATE_IN_PROGRESS", "Stack UPDATE started"),
		resource("fine", "", "", "CREATE_COMPLETE", "state changed"),
		resource("port", "", "", "CREATE_FAILED", "the cause"),
		resource("web", "", id("57", 0), "ROLLBACK_IN_PROGRESS", "Stack ROLLBACK started"),
		resource("port", "", "", "DELETE_COMPLETE", "state changed"),
	)}
	w.inspect()
	w.wantFile("events.json", "the cause", "Stack UPDATE started", "!long mended", "!fine")
}

func newestFirst(stack string, events ...obj) (reversed []obj) {
	for n, e := range events {
		e["id"], e["links"] = fmt.Sprint(n), []obj{{"rel": "stack", "href": stack}}
		e["event_time"] = fmt.Sprintf("2026-03-02T09:00:%02dZ", n)
		reversed = append([]obj{e}, reversed...)
	}
	return reversed
}

func (w *world) brokenVolume() obj {
	w.routes["/cinder/volumes/"+id("b0", 0)] = obj{"volume": obj{"id": id("b0", 0), "status": "error"}}
	w.routes["/cinder/messages"] = obj{"messages": []obj{
		{"id": "1", "resource_uuid": id("b0", 0), "user_message": "schedule allocate volume:Could not find any available weighted backend."},
		{"id": "2", "resource_uuid": id("b0", 1), "user_message": "another volume's"},
	}}
	return resource("data", "OS::Cinder::Volume", id("b0", 0), "CREATE_FAILED", `ResourceInError: resources.data: Went to status error due to "Unknown"`)
}

func (w *world) fullQuota() obj {
	w.routes["/nova/os-quota-sets/p1/detail"] = obj{"quota_set": obj{
		"id": "p1", "cores": obj{"limit": 20, "in_use": 18}, "ram": obj{"limit": 512, "in_use": 1},
	}}
	return resource("vm", "OS::Nova::Server", "", "CREATE_FAILED",
		"Forbidden: resources.vm: Quota exceeded for cores: Requested 4, but already used 20 of 20 cores (HTTP 403)")
}

func (w *world) heldGroup() obj {
	w.routes["/neutron/v2.0/ports"] = obj{"ports": []obj{
		{"id": id("90", 0), "device_owner": "compute:nova", "device_id": id("5e", 9), "security_groups": []string{id("5a", 0)}},
		{"id": id("90", 1), "name": "innocent"},
	}}
	return resource("group", "OS::Neutron::SecurityGroup", id("5a", 0), "DELETE_FAILED",
		"Conflict: resources.group: Security Group "+id("5a", 0)+" in use.")
}

func TestResourcesAreFollowedToTheirServices(t *testing.T) {
	w := newWorld(t)
	server := w.server(0, "db", "")
	server["status"], server["fault"] = "ERROR", obj{"message": "No valid host was found."}
	w.routes["/octavia/v2/lbaas/loadbalancers/"+id("1b", 0)+"/status"] = obj{"statuses": obj{"loadbalancer": obj{
		"name": "api", "provisioning_status": "ERROR", "operating_status": "OFFLINE", "listeners": []obj{{"pools": []obj{
			{"members": []obj{{"name": "m0", "provisioning_status": "ACTIVE", "operating_status": "ERROR"}}},
		}}},
	}}}
	w.stack("CREATE_FAILED", "x", w.brokenVolume(), w.fullQuota(), w.heldGroup(),
		resource("db", "OS::Nova::Server", id("5e", 0), "CREATE_FAILED", "ResourceInError"),
		resource("api", "OS::Octavia::LoadBalancer", id("1b", 0), "CREATE_FAILED", "ResourceInError"))
	w.inspect("web")
	w.wantFile("nova/server-db.json", "No valid host was found.")
	w.wantFile("nova/actions-of-db.json", "req-"+id("4e", 0))
	w.wantFile("messages.json", "weighted backend", "!another volume's")
	w.wantFile("compute.json", "Nova's quota of cores: 18 of 20 in use now", "!512")
	w.wantFile("ports-of-"+id("5a", 0)+".json", "of compute:nova "+id("5e", 9)+", holds security group", "!innocent")
	w.wantFile("status-of-"+id("1b", 0)+".json", "load balancer api is ERROR and OFFLINE", "member m0 is ACTIVE and ERROR")
	w.wantFile("manifest.json", "!missing")
}

func TestNothingButAParsedAddressReachesSSH(t *testing.T) {
	w := newWorld(t)
	w.write("ssh", "#!/bin/sh\necho \"$@\" >>\"$0.args\"\necho 'Host key verification failed.' >&2\nexit 255\n")
	t.Setenv("PATH", w.home) // the only ssh is that script
	w.server(0, "$(id)", "", "-oProxyCommand=id", "169.254.0.7", "127.0.0.1", "2001:db8::1%$(id)", "192.0.2.7")
	w.stack("UPDATE_FAILED", "Timed out", w.deployment(0, cancelled, ""))
	w.inspect("web")
	if _, err := os.Stat(w.home + "/ssh.args"); err == nil {
		t.Error("ssh ran without --ssh")
	}
	w.inspect("web", "--ssh", "--ssh-user", "ops", "--ssh-option", "Port=2222")
	args, _ := os.ReadFile(w.home + "/ssh.args")
	want := "-l ops -o Port=2222 -o BatchMode=yes -o ConnectTimeout=10 -o ClearAllForwardings=yes -a -x -T -- 192.0.2.7 sh -s\n"
	if string(args) != want {
		t.Errorf("ssh got %q", args)
	}
	w.wantFile("manifest.json", "were not fetched: ssh to 192.0.2.7: Host key verification failed.")
}

// management serves the objects of testdata one to a page, and CAPO's pod. It returns the kubeconfig.
func (w *world) management() string {
	text, err := os.ReadFile("testdata/objects.yaml")
	var dump struct{ Items []obj }
	if err != nil || yaml.Unmarshal(text, &dump) != nil {
		w.Fatal("cannot read the objects:", err)
	}
	list := func(items ...obj) http.HandlerFunc {
		return func(out http.ResponseWriter, r *http.Request) {
			page := obj{"kind": "List", "apiVersion": "v1", "items": items}
			if r.FormValue("continue") == "" {
				page["metadata"], page["items"] = obj{"continue": "more"}, []obj{
					{"apiVersion": "v1", "kind": "Other", "metadata": obj{"name": "elm2", "namespace": "tenants"}},
				}
			}
			send(out, page)
		}
	}
	var groups []obj
	kinds := map[string][]obj{}
	for _, o := range dump.Items {
		version, plural := o["apiVersion"].(string), strings.ToLower(o["kind"].(string))+"s"
		path := "/api/v1"
		if group, name, ok := strings.Cut(version, "/"); ok {
			if path = "/apis/" + version; kinds[path] == nil {
				groups = append(groups, obj{"name": group, "versions": []obj{{"version": "v2"}, {"version": name}}})
				w.routes["/apis/"+group+"/v2"] = obj{} // a newer version that lacks these kinds
			}
			kinds[path] = append(kinds[path], obj{"name": plural + "/status", "namespaced": true})
			w.routes[path] = obj{"resources": kinds[path]}
		}
		w.handle(path+"/"+plural, list(o))
		w.handle(path+"/namespaces/tenants/"+plural, list(o))
	}
	w.routes["/apis"] = obj{"groups": groups}
	w.routes["/api/v1/pods"] = obj{"kind": "PodList", "apiVersion": "v1", "items": []obj{{
		"metadata": obj{"name": "capo-1", "namespace": "capo-system"},
		"spec":     obj{"containers": []obj{{"name": "proxy"}, {"name": "manager"}}},
	}}}
	w.handle("/api/v1/namespaces/capo-system/pods/capo-1/log", func(out http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(out, `2024-03-02T08:02:00.1Z I0302 08:02:00.100000 1 a.go:1] "Long" note=<
2024-03-02T08:02:00.1Z 	its second line
2024-03-02T08:02:00.1Z  > OpenStackMachine="tenants/elm-md-0-x7k2p"
2024-03-02T08:02:01.1Z I0302 08:02:01.100000 1 a.go:1] "Of a neighbour" Cluster="tenants/elm2"
2024-03-02T08:02:02.1Z I0302 08:02:02.100000 1 a.go:1] "Of a namesake" Cluster="others/elm"
`)
	})
	return w.write("kubeconfig", fmt.Sprintf(`{"current-context": "main", "clusters": [{"name": "c", "cluster": {"server": %q}}],
"contexts": [{"name": "main", "context": {"cluster": "c"}}]}`, w.URL))
}

// magnumOnClusterAPI makes a Magnum cluster "shop" whose one Machine has a server in ERROR.
func (w *world) magnumOnClusterAPI() {
	w.routes["/magnum/v1/clusters/detail"] = obj{"clusters": []obj{
		{"uuid": id("c1", 0), "name": "shop", "stack_id": "elm", "status": "CREATE_IN_PROGRESS", "created_at": "2024-03-02T08:00:00+00:00"},
	}}
	w.routes["/magnum/v1/clusters/"+id("c1", 0)+"/nodegroups"] = obj{"nodegroups": []obj{}}
	server := w.server(0, "elm-md-0-x7k2p", "")
	server["status"], server["fault"] = "ERROR", obj{"message": "No valid host was found. There are not enough hosts available."}
}

func TestFromMagnumThroughClusterAPIToNova(t *testing.T) {
	w := newWorld(t)
	w.magnumOnClusterAPI()
	w.inspect("shop")
	w.wantFile("manifest.json", "Cluster API builds elm; its objects need the management cluster's --kubeconfig")

	w.inspect("shop", "--kubeconfig", w.management())
	w.wantFile("kubernetes/tenants/elm/objects.yaml", "kind: OpenStackMachine", "kind: KubeadmConfig", "Successfulcreateserver", "!elm2")
	w.wantFile("capo-1/manager/current.log", `"Long"`, "its second line", "!neighbour", "!namesake")
	w.wantFile("nova/server-elm-md-0-x7k2p.json", "No valid host", `"machine": "tenants/elm-md-0-x7k2p"`)
}

func TestKubernetesAlone(t *testing.T) {
	w := newWorld(t)
	delete(w.env, "OS_AUTH_URL")
	w.env["KUBECONFIG"] = w.management()
	w.refuse("/api/v1/pods", http.StatusForbidden)
	w.inspect("elm-md-0-x7k2p")
	w.wantFile("objects.yaml", "kind: Cluster")
	w.wantFile("manifest.json", "context main", "pods, and so their logs: 403 Forbidden", "needs OpenStack credentials too")

	w.wantRefusal([]string{"ash"}, `found no cluster or stack called "ash"`)
	w.wantRefusal([]string{"--context", "other"}, "other")
	w.refuse("/apis", http.StatusUnauthorized)
	w.wantRefusal(nil, "context main: 401 Unauthorized")
	w.routes["/apis"] = obj{}
	w.wantRefusal(nil, "it serves no Cluster API")
}
