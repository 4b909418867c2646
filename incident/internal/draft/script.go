package draft

import (
	"cmp"

	"github.com/loglens/loglens/incident/internal/evidence"
	"github.com/loglens/loglens/internal/naming"
)

// ScriptState says how a node's script stands.
type ScriptState int

// The states.
const (
	// ScriptUnknown has a log that shows nothing wrong, and no journal to say how it ended.
	ScriptUnknown ScriptState = iota
	ScriptDone
	// ScriptRunning has been started, and has not ended.
	ScriptRunning
	// ScriptLooping ends in a loop that keeps failing or waiting.
	ScriptLooping
	// ScriptFailed ended with an error.
	ScriptFailed
	// ScriptStarved never came: the agent cannot fetch its work, or cannot report on it.
	ScriptStarved
)

// Script is one script on one node: a part of the operation on its stack.
type Script struct {
	State ScriptState
	// Inferred is set where only the look of its last lines gives the state.
	Inferred    bool
	Host, Stack string
	// Since is when it began or failed.
	Since int64
	Log   *evidence.Log
	// Candidates returns what its end shows of why it failed or waits.
	Candidates func() []*Candidate
}

// Root returns the root stack that the script's host or stack names, or "".
func (s *Script) Root() string {
	root, _ := naming.Root(s.Stack)
	return cmp.Or(naming.RootOfHost(s.Host), root)
}
