package kube

import (
	"cmp"
	_ "embed"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/loglens/loglens/internal/data"
)

// A milestone is a point on the way to a working cluster, or on the way out. Each waits behind those before it.
type milestone uint8

const (
	// pause is no point on the way, but everything waits behind it.
	pause milestone = iota + 1
	created
	infrastructure
	bootstrapData
	server
	controlPlane
	node
	ready
	drain
	deletion
)

// milestoneNames are kept in stores.
var milestoneNames = []string{
	"", "pause", "created", "infrastructure", "bootstrap data", "server", "control plane", "node", "ready",
	"drain", "delete",
}

func (m milestone) String() string { return milestoneNames[m] }

func milestoneOf(name string) milestone { return milestone(max(0, slices.Index(milestoneNames, name))) }

func (m *milestone) UnmarshalText(name []byte) error {
	if *m = milestoneOf(string(name)); *m == 0 {
		return fmt.Errorf("no milestone is called %q", name)
	}
	return nil
}

// The subjects that objects are parts of, as far as the code tells them apart.
const (
	clusterSubject = "cluster"
	machineSubject = "machine"
	podSubject     = "pod"
)

// kind is an entry of kinds.yaml, which says what its fields mean.
type kind struct {
	Kind, Stored, Group, Subject, Controller, Driver string
	Names, Keys, Mentions, Owners, Parts             []string

	ControlPlane  bool `yaml:"control_plane"`
	Milestone     milestone
	Marks, Phases map[string]milestone
	Waits         map[string][]milestone

	*controller `yaml:"-"`
	depth       int
}

// controller and rule are entries of lines.yaml.
type controller struct {
	Confirms, Sequential bool
	Errors, Lines        []rule
}

type rule struct {
	Says        data.Phrases
	Tells       []string
	Milestone   milestone
	About, Only string
	With        []string
	Uses        *struct{ Kind, After string }
	UsedBy      *struct{ Kind, Key, Suffix string } `yaml:"used_by"`
}

var (
	//go:embed kinds.yaml
	kindsFile []byte
	//go:embed lines.yaml
	linesFile []byte
	//go:embed conditions.yaml
	conditionsFile []byte
)

var wording = data.Load[struct {
	Controllers map[string]*controller
	Classic     []struct {
		Kind, After string
		Own         bool
	}
	Prefixed data.Phrases
	Magnum   struct {
		Drivers          map[string]struct{ Package, Reason string }
		Starts, Handlers map[string]string
		Waits            data.Phrases
	}
}](linesFile)

var conditions = data.Load[struct {
	Inverted, Ignored, Intended, Failed, Terminal []string
	Waits, Reasons                                map[string][]milestone
}](conditionsFile)

type kindIndex struct {
	// byID finds a kind by its stored name, or else by its Kind.
	byID map[string]*kind
	// byName finds the kinds that a log or a dump may mean.
	byName map[string][]*kind
}

var kinds = sync.OnceValue(func() kindIndex {
	index := kindIndex{map[string]*kind{}, map[string][]*kind{}}
	for depth, k := range *data.Load[[]*kind](kindsFile)() {
		k.Stored, k.depth, k.controller = cmp.Or(k.Stored, k.Kind), depth, wording().Controllers[k.Controller]
		index.byID[k.Stored], index.byID[k.Kind] = k, cmp.Or(index.byID[k.Kind], k)
		if k.Keys == nil {
			k.Keys = []string{"name"}
		}
		if k.Names == nil {
			k.Names = []string{strings.ToLower(k.Kind)}
		}
		for _, name := range k.Names {
			index.byName[name] = append(index.byName[name], k)
		}
		if len(k.Names) > 0 {
			index.byName[k.Kind] = append(index.byName[k.Kind], k)
		}
	}
	return index
})

func kindByID(id string) *kind { return kinds().byID[id] }

// kindNamed returns the kind that has a name in an API group, or nil. The group may be unknown, or have its version.
func kindNamed(name, group string) *kind {
	group, _, _ = strings.Cut(group, "/")
	for _, k := range kinds().byName[name] {
		if group == "" || strings.HasSuffix(group, k.Group) {
			return k
		}
	}
	return nil
}

func (k *kind) isMagnum() bool { return k.Controller == "magnum" }
