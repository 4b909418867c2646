package engine

import (
	"go/build"
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/loglens/loglens/incident/internal/event"
)

func TestEachKindOfEventHasOneAnalyser(t *testing.T) {
	taken := []event.Kind{event.Error, event.Reconnect}
	for _, p := range programs {
		for _, kind := range p.Kinds {
			if slices.Contains(taken, kind) {
				t.Errorf("the event kind %d is taken: choose another number", kind)
			}
			taken = append(taken, kind)
		}
	}
}

// steps is the order in which data moves. Any other folder is an analyser.
var steps = []string{
	"data", "event", "reason", "evidence", "extract", "draft", "timeline", "baseline",
	"an analyser", "join", "rank", "explain", "engine",
}

func TestAStepImportsOnlyThoseBeforeIt(t *testing.T) {
	position := func(name string) int {
		if !slices.Contains(steps, name) {
			name = "an analyser"
		}
		return slices.Index(steps, name)
	}
	folders, err := os.ReadDir("..")
	if err != nil {
		t.Fatal(err)
	}
	for _, folder := range folders {
		p, err := build.ImportDir("../"+folder.Name(), 0)
		if err != nil {
			t.Fatal(err)
		}
		for _, imported := range p.Imports {
			if strings.Contains(imported, "/incident/internal/") && position(path.Base(imported)) >= position(folder.Name()) {
				t.Errorf("%s imports %s", folder.Name(), imported)
			}
		}
	}
}
