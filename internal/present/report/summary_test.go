package report

import "testing"

func TestTheHeadlineCountsEveryKindOfSubject(t *testing.T) {
	r := reportOf(failures(2)...)
	r.Seen = map[string]int{"volume": 3}
	for n := range r.Incidents {
		r.Incidents[n].Subject.Kind = "volume"
	}
	inOrder(t, render(t, Text, r, Options{}), "3 volumes: 2 failed.")

	r.Incidents, r.Inputs[0].Service = nil, "cinder-volume"
	inOrder(t, render(t, Text, r, Options{}), "No failures found: 3 volumes seen.")

	r.Seen = map[string]int{"volume": 3, "backup": 1, "cluster": 2, "stack": 4, "share": 0}
	inOrder(t, render(t, Text, r, Options{}), "4 stacks, 2 clusters, 1 backup, 3 volumes seen.")
}
