package report

import (
	"cmp"
	"path"
	"strings"

	"github.com/loglens/loglens/incident"
)

// Who names an incident's subject, after its cluster if it has one: "cluster apps/demo, machine demo-md-0-x7".
func Who(i *incident.Incident) string {
	if ClusterName(i) == "" {
		return subject(i.Subject)
	}
	return join(", ", "cluster "+ClusterName(i), part(i))
}

// ClusterName returns the name of an incident's cluster, with any namespace, or "" if it has none.
func ClusterName(i *incident.Incident) string {
	c := i.Cluster
	if c == nil || c.Name == "" && c.ID == "" {
		return ""
	}
	// Magnum's users know their cluster by its name alone: the namespace is the operator's.
	if c.Name == "" || strings.HasPrefix(c.Driver, "magnum") {
		return cmp.Or(c.Name, c.ID)
	}
	return join("/", c.Namespace, c.Name)
}

// part names the subject within its cluster, or is empty if the subject is the cluster itself.
func part(i *incident.Incident) string {
	s := i.Subject
	if s.Kind == "cluster" || s.Name == "" && s.ID == "" {
		return ""
	}
	if s.Name != "" && i.Cluster.Namespace != "" {
		s.Name = path.Base(s.Name)
	}
	return subject(s)
}

// Alike returns a text that is equal for the machines of one cluster that failed alike, and empty for other subjects.
func Alike(i *incident.Incident) string {
	if ClusterName(i) == "" || i.Subject.Kind != "machine" && i.Subject.Kind != "node" {
		return ""
	}
	word, _ := state(i)
	return strings.Join([]string{clusterKey(i), i.Subject.Kind, i.Action, word, TriageState(i), Cause(i)}, "\x00")
}

// clusterKey tells clusters of one name apart. It is empty for an incident of none.
func clusterKey(i *incident.Incident) string {
	if ClusterName(i) == "" {
		return ""
	}
	return strings.Join([]string{i.Subject.Project, i.Cluster.Namespace, ClusterName(i)}, "\x00")
}

// OneCluster reports whether all the incidents belong to one cluster.
func OneCluster(incidents []*incident.Incident) bool {
	for _, i := range incidents {
		if key := clusterKey(i); key == "" || key != clusterKey(incidents[0]) {
			return false
		}
	}
	return len(incidents) > 0
}

// Impact says in plain words what an unresolved incident means for those who use its cluster or subject.
// It is empty for any other.
func Impact(i *incident.Incident) string {
	if !i.Unresolved() {
		return ""
	}
	noun := i.Subject.Kind
	switch {
	case i.Cluster != nil:
		noun = "cluster"
	case noun == "unknown":
		noun = "subject"
	}
	switch i.Impact {
	case incident.Unusable:
		switch {
		case i.Action != "CREATE":
			return "The " + noun + " cannot be used: it never came up, or it is broken."
		case i.Status == incident.Stuck:
			return "The " + noun + " cannot be used yet: it has not come up."
		}
		return "The " + noun + " cannot be used: it never came up."
	case incident.ChangeFailed:
		outcome := " did not go through."
		if i.Status == incident.Stuck {
			outcome = " has not finished."
		}
		change := cmp.Or(i.Operation, strings.ToLower(i.Action), "change")
		return "The " + change + outcome + " What existed before should still work."
	case incident.Leftover:
		return "The delete left resources behind, which may still count against the quota."
	}
	return ""
}
