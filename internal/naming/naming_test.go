package naming_test

import (
	"fmt"
	"maps"
	"slices"
	"testing"

	"github.com/loglens/loglens/internal/naming"
)

const (
	root    = "lab-k4j2m6q7xw3a"
	masters = root + "-kube_masters-a4j2m6q7xw3b"
	master  = masters + "-0-b4j2m6q7xw3c"
)

func TestNames(t *testing.T) {
	f := func(want string, got ...any) {
		t.Helper()
		if text := fmt.Sprintln(got...); text != want+"\n" {
			t.Errorf("got %q, want %q", text, want)
		}
	}
	name, path := naming.Root(master)
	f(root+" [kube_masters 0]", name, path)
	name, path = naming.Root("k8s-01-k4j2m6q7xw3a")
	f("k8s-01-k4j2m6q7xw3a []", name, path)
	f("[a a-b]", slices.Collect(naming.Parents("a-b-c-k4j2m6q7xw3a")))
	f("[]", slices.Collect(naming.Parents("a-b-c")))
	f("kube_masters/0 0 db", naming.ResourceIn(root, master), naming.ResourceIn(masters, master),
		naming.ResourceIn("shop", "shop-db-k4j2m6q7xw3a"))
	f("true false", naming.MayBeBelow("team-a-k4j2m6q7xw3a", "team"), naming.MayBeBelow("team-k4j2m6q7xw3a", "team"))
	f("true true false", naming.IsBelow(master, root), naming.IsBelow(root+"-node-1.novalocal", root),
		naming.IsBelow("team-a-k4j2m6q7xw3a", "team"))
	f("a/0/b", naming.ResourcePath("Resource CREATE failed: Error: resources.a.resources[0].resources.b: no"))
	f(master, naming.StackOfConfig(master+"-master_config-c4j2m6q7xw3d"))

	f(root+" ", naming.RootOfHost(root+"-master-0.novalocal"), naming.RootOfHost("web-node-1"))
	f(root+"-node-2", naming.MagnumNode(root, []string{"kube_minions", "2", "kube-minion"}))
	f("map[lab:big-mem lab-big:mem]", maps.Collect(naming.NodeGroups("lab-big-mem-k4j2m6q7xw3a")))

	f(root+" kube-x7k2p ", naming.MagnumStackID(root+"-controlplane-x"), naming.MagnumStackID("kube-x7k2p-9fz4q"),
		naming.MagnumStackID("req-0a1b2c3d-1111-4222-a333-444444444444"))
}
