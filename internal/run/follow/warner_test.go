package follow

import (
	"fmt"
	"slices"
	"testing"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/internal/run/pipeline"
	"github.com/loglens/loglens/signatures"
)

func TestOverlongLineIsToldOnce(t *testing.T) {
	var said []string
	w := warner{say: func(format string, args ...any) { said = append(said, fmt.Sprintf(format, args...)) }}
	inputs := []incident.Input{{File: "a.json", Note: pipeline.ShortenedNote}, {File: "b.log", Note: "the file is empty"}}
	for range 2 {
		w.inputs(inputs, &signatures.DB{})
	}
	if want := []string{"a.json: " + pipeline.ShortenedNote}; !slices.Equal(said, want) {
		t.Errorf("said %q, want %q", said, want)
	}
}
