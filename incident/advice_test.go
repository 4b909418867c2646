package incident_test

import (
	"slices"
	"testing"
)

func TestAdviceUsesTheRightTools(t *testing.T) {
	for _, c := range []struct{ line, want string }{
		{"E0302 09:00:01.000000       1 actuator.go:9] Machine error w-1: A timeout occurred", "oc -n openshift-machine-api describe machine w-1"},
		{"E0302 09:00:01.000000       1 controller.go:3] error processing service lab/web (will retry): failed to ensure load balancer: timed out", "kubectl -n lab describe service web"},
		{"Error: failed to move the OpenStackCluster: context deadline exceeded", "kubectl get clusters,machines,openstackmachines -A"},
	} {
		incidents := paste(c.line).report(t).Incidents
		if len(incidents) != 1 || !slices.Contains(incidents[0].Advice.Check, c.want) {
			t.Errorf("%s\ngot %+v\nwant the check %q", c.line, incidents, c.want)
		}
	}
}
