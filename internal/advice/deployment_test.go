package advice

import (
	"slices"
	"testing"
)

func TestTheTableHasEachDeployment(t *testing.T) {
	var names []string
	for _, d := range deployments().Deployments {
		names = append(names, d.Name)
	}
	if !slices.Equal(names, Deployments()) {
		t.Errorf("the table has %q, want %q", names, Deployments())
	}
}
