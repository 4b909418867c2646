// Package timeline shows any operation, healthy ones too, as steps in time, beside those of earlier good runs.
package timeline

import (
	"cmp"
	"slices"
	"strings"

	"github.com/loglens/loglens/incident/internal/draft"
	"github.com/loglens/loglens/internal/naming"
)

// The states of a run or a step. Begun is for a step whose end the logs never tell.
const (
	Complete  = "complete"
	Failed    = "failed"
	Cancelled = "cancelled"
	Running   = "running"
	Begun     = "begun"
)

// Source is an analyser that can list its operations.
type Source interface {
	Runs() []*Run
}

// Run is one operation. Its End is zero while it has no outcome, and Last is when it last moved.
type Run struct {
	Subject          draft.Subject
	Action, State    string
	Start, End, Last int64
	// Names holds what else it is called.
	Names []string
	// Steps returns the steps, each after the one that it is part of. With a nil Search it may leave some out.
	Steps func(Search) []Step
}

// Search gives the time and message of at least the records in a period that have one of the words.
type Search func(words []string, from, to int64, found func(at int64, message string))

// Step is a part of a run. Path leads to it from the subject.
type Step struct {
	Path        []string
	Kind, State string
	Start, End  int64
	// Waiting is set on what a run with no outcome last began, and has not seen the end of.
	Waiting bool
	// Like, if set, stands for Path in comparing runs, where Path holds a name of this run's own.
	Like string
}

// key is equal for like steps of different runs, and for the members of one group.
func (s *Step) key() string {
	parts := slices.Clone(s.Path)
	for n, part := range parts {
		if _, random := naming.CutShortID("x-" + part); random || strings.Trim(part, "0123456789") == "" {
			parts[n] = "*"
		}
	}
	return cmp.Or(s.Like, strings.Join(parts, "/"))
}

// Usual is the median of good runs. A time that none of them gives is -1.
type Usual struct {
	// Delay is from the start of the run, and Length from that of the step.
	Delay, Length int64
}

// Compared is a run beside the good ones of its shape.
type Compared struct {
	Steps []Step
	// Usual is by index of step, and Length is that of the whole run, or -1.
	Usual        []Usual
	Length       int64
	GoodRunCount int
}

const (
	// Of the newest maxCandidates good runs, the maxRead most alike are read in full, and the first maxGood that prove
	// to have the shape count.
	maxCandidates, maxRead, maxGood = 1000, 20, 7
)

// Comparer compares runs with others of a list, and reads none twice.
type Comparer struct {
	Runs   []*Run
	Search Search
	read   map[*Run][]Step
}

func (c *Comparer) steps(r *Run) []Step {
	if c.read == nil {
		c.read = map[*Run][]Step{}
	}
	if _, ok := c.read[r]; !ok {
		c.read[r] = r.Steps(c.Search)
	}
	return c.read[r]
}

// Compare returns a run's steps with their usual times.
func (c *Comparer) Compare(r *Run) Compared {
	good := c.goodRuns(r)
	var whole []int64
	delays, lengths := map[string][]int64{}, map[string][]int64{}
	for _, other := range good {
		whole = append(whole, other.End-other.Start)
		for _, s := range c.steps(other) {
			key := s.key()
			if delays[key] = append(delays[key], s.Start-other.Start); s.State == Complete {
				lengths[key] = append(lengths[key], s.End-s.Start)
			}
		}
	}
	result := Compared{Steps: c.steps(r), Length: median(whole), GoodRunCount: len(good)}
	for _, s := range result.Steps {
		result.Usual = append(result.Usual, Usual{median(delays[s.key()]), median(lengths[s.key()])})
	}
	return result
}

// goodRuns returns completed runs of the same action that began earlier and have r's shape: the same steps at the top,
// or at least those that r has got to.
func (c *Comparer) goodRuns(r *Run) (good []*Run) {
	candidates := slices.DeleteFunc(slices.Clone(c.Runs), func(other *Run) bool {
		alike := other.Subject.Kind == r.Subject.Kind && other.Action == r.Action
		return !alike || other.State != Complete || other.Start == 0 || other.Start >= r.Start
	})
	slices.SortStableFunc(candidates, func(a, b *Run) int { return cmp.Compare(b.Start, a.Start) })
	candidates = candidates[:min(len(candidates), maxCandidates)]
	shape, shared := shapeOf(c.steps(r)), map[*Run]int{}
	for _, other := range candidates {
		shared[other] = overlap(shape, shapeOf(other.Steps(nil)))
	}
	slices.SortStableFunc(candidates, func(a, b *Run) int { return shared[b] - shared[a] })
	for _, other := range candidates[:min(len(candidates), maxRead)] {
		if len(good) == maxGood || len(shape) == 0 {
			break
		}
		theirs := shapeOf(c.steps(other))
		if overlap(shape, theirs) == len(shape) && (r.State != Complete || len(theirs) == len(shape)) {
			good = append(good, other)
		}
	}
	return good
}

// shapeOf returns the set of the top steps.
func shapeOf(steps []Step) map[string]bool {
	shape := map[string]bool{}
	for _, s := range steps {
		if len(s.Path) == 1 {
			shape[s.key()] = true
		}
	}
	return shape
}

func overlap(a, b map[string]bool) (n int) {
	for key := range a {
		if b[key] {
			n++
		}
	}
	return n
}

func median(values []int64) int64 {
	if len(values) == 0 {
		return -1
	}
	slices.Sort(values)
	return (values[(len(values)-1)/2] + values[len(values)/2]) / 2
}
