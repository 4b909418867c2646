package incident

import (
	"slices"
	"strings"
)

const machineAPINamespace = "openshift-machine-api"

// trades tell from the words of an unnamed incident's lines whose tools can say more. The first row that fits wins.
var trades = []struct {
	kind  string
	words []string
}{
	{"openshift", []string{"mapi-", "machine-api", "openstack_controller"}},
	{"installer", []string{"installer-", "openshift", "cluster operator", "failed to generate asset"}},
	{"balancer", []string{"occm-load-balancer", "service-controller", "ensure load balancer"}},
	{"octavia", []string{"amphora", "pending_create", "pending_update"}},
	{"cluster-api", []string{"capo-", "capi-", "openstackmachine", "openstackcluster", "cluster.x-k8s.io", "clusterctl"}},
	{"boot", []string{"cloud-init", "ignition", "kubeadm"}},
	{"kubernetes", []string{"occm-", "kubelet", "kubectl", "kube-system", ".go:"}},
}

// adviceKind returns the key of the general advice that suits an incident.
func (q *inquiry) adviceKind(best *candidate) string {
	switch kind := q.subject.Kind; {
	case q.retry == retryMagnum:
		return "magnum"
	case kind == "machine" && q.values["namespace"] == machineAPINamespace:
		return "openshift"
	case kind == "service" && q.retry != retryService:
		return "balancer"
	case kind != "unknown":
		return kind
	case len(best.path) > 0:
		// Only a stack has resources, even if these lines do not name it.
		return "stack"
	}
	for _, c := range slices.Concat([]*candidate{best}, q.candidates) {
		text := strings.ToLower(c.Signature + " " + c.log.Service + " " + c.Text)
		for _, trade := range trades {
			if slices.ContainsFunc(trade.words, func(word string) bool { return strings.Contains(text, word) }) {
				return trade.kind
			}
		}
	}
	return "unknown"
}
