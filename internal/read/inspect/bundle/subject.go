package bundle

import (
	"fmt"
	"strings"
)

// Subject is a cluster or a stack that was looked at.
type Subject struct {
	// Kind is cluster or stack. Owner is its project or namespace.
	Kind, Name, ID, Owner string
	// State is what its API calls its status or phase, and Well says that this is where a success ends.
	State string
	Well  bool
	// Aliases has the names and IDs of the stacks and machines that belong to it.
	Aliases []string
}

// Ambiguous is the error for a name that several subjects have.
type Ambiguous struct {
	What       string
	Candidates []Subject
}

func (a *Ambiguous) Error() string {
	var text strings.Builder
	fmt.Fprintf(&text, "%q could mean any of these; name one by its ID:", a.What)
	for _, s := range a.Candidates {
		fmt.Fprintf(&text, "\n  %s  %s %s  %s  of %s", s.ID, s.Kind, s.Name, s.State, s.Owner)
	}
	return text.String()
}

// Node is a server that an operation waits on, and whose own logs may tell why.
type Node struct {
	// Name is its host name, and Server its UUID in Nova.
	Name, Server string
	// Machine is "namespace/name" where it belongs to Cluster API.
	Machine string
	// Reason is what its objects say is wrong.
	Reason string
	// Addresses has those that are reachable from outside first.
	Addresses []string
	// User is the account that its image is known to have, if any is.
	User string
}
