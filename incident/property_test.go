package incident_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/parser"
)

// records cuts a log into its records, each with its newline.
func records(file, text string) []string {
	lines := strings.SplitAfter(text, "\n")
	var all []string
	parser.New(originOf(file)).Parse([]byte(text), 1, func(r *parser.Record) {
		all = append(all, strings.Join(lines[r.Line-1:r.Line-1+r.Lines], ""))
	})
	return all
}

func allScenarios() []scenario {
	return slices.Concat(heatScenarios, dayTwoScenarios, nodeScenarios, objectScenarios, clusterAPIScenarios)
}

func asJSON(t *testing.T, v any) string {
	text, err := json.MarshalIndent(v, "", " ")
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// chunk is some whole records of a file.
type chunk struct {
	file, text string
	line       int
}

// shuffledChunks cuts each log at random, and returns the pieces in any order.
func shuffledChunks(l logs, random *rand.Rand) (chunks []chunk) {
	for _, file := range slices.Sorted(maps.Keys(l)) {
		for rest, line := records(file, l[file]), 1; len(rest) > 0; {
			n := 1 + random.IntN(min(len(rest), 6))
			text := strings.Join(rest[:n], "")
			chunks = append(chunks, chunk{file, text, line})
			rest, line = rest[n:], line+strings.Count(text, "\n")
		}
	}
	random.Shuffle(len(chunks), func(i, j int) { chunks[i], chunks[j] = chunks[j], chunks[i] })
	return chunks
}

// process is one run of a sidecar. All that it leaves to the next is the events that it stored.
type process struct {
	*incident.Correlator
	extractor *incident.Extractor
	stored    []incident.Events
}

func start(t *testing.T, stored []incident.Events) *process {
	p := &process{Correlator: incident.NewCorrelator(database(t)), extractor: incident.NewExtractor(database(t))}
	for _, events := range stored {
		p.add(t, slices.Clone(events))
	}
	return p
}

// add stores events, and then overwrites them as a reader that reuses its buffer does.
func (p *process) add(t *testing.T, events incident.Events) {
	if err := p.Add(events); err != nil {
		t.Fatal(err)
	}
	p.stored = append(p.stored, slices.Clone(events))
	clear(events)
}

// The whole report stays the same however the files are cut into batches, in whatever order those come,
// and when reports are made in between. A restart at any point gives the report that there was before it.
func TestOrderSplitsAndRestartsChangeNothing(t *testing.T) {
	for _, s := range allScenarios() {
		want := asJSON(t, s.logs.report(t))
		for seed := range uint64(20) {
			random, p := rand.New(rand.NewPCG(seed, 1)), start(t, nil)
			report := func() string { return asJSON(t, p.Report(incident.Options{})) }
			for _, c := range shuffledChunks(s.logs, random) {
				parser.New(originOf(c.file)).Parse([]byte(c.text), c.line, p.extractor.Add)
				p.add(t, p.extractor.Flush())
				switch random.IntN(8) {
				case 0, 1:
					report()
				case 2:
					before := report()
					if p = start(t, p.stored); report() != before {
						t.Fatalf("%s, seed %d: after a restart got\n%s\nwant\n%s", s.name, seed, report(), before)
					}
				}
			}
			if got := report(); got != want {
				t.Fatalf("%s, seed %d: got\n%s\nwant\n%s", s.name, seed, got, want)
			}
		}
	}
}

// An operation that has an outcome keeps its ID, status and finding whichever controller logged which line,
// and wherever rotation cut the files.
func TestControllersAndRotationChangeNothing(t *testing.T) {
	essence := func(r *incident.Report) (lines []string) {
		for _, i := range r.Incidents {
			lines = append(lines, fmt.Sprint(i.ID, i.Subject, i.Status, i.Verdict, i.Finding.Signature, i.Finding.Path, i.Finding.Evidence[0].Text))
		}
		return lines
	}
	for _, s := range allScenarios() {
		if !strings.Contains(s.logs[engineLog], " FAILED ") {
			continue
		}
		want := essence(s.logs.report(t))
		for seed := range uint64(20) {
			random, spread := rand.New(rand.NewPCG(seed, 2)), maps.Clone(s.logs)
			delete(spread, engineLog)
			all := records(engineLog, s.logs[engineLog])
			rotated := random.IntN(len(all))
			for i, record := range all {
				file := fmt.Sprintf("ctl%d/heat/heat-engine.log", 1+random.IntN(3))
				if i < rotated {
					file += ".1"
				}
				spread[file] += record
			}
			if got := essence(spread.report(t)); !slices.Equal(got, want) {
				t.Fatalf("%s, seed %d: got\n%q\nwant\n%q", s.name, seed, got, want)
			}
		}
	}
}

func FuzzEvents(f *testing.F) {
	db := database(f)
	for _, s := range allScenarios() {
		for file, text := range s.logs {
			f.Add([]byte(eventsOf(db, file, text, 1)))
		}
	}
	f.Fuzz(func(t *testing.T, events []byte) {
		c := incident.NewCorrelator(db)
		_ = c.Add(events) // Damage may be refused or not, but must do no harm.
		requireEvidence(t, c.Report(incident.Options{}))
	})
}

func FuzzLogs(f *testing.F) {
	for _, s := range allScenarios() {
		f.Add(s.logs[engineLog]+s.logs[apiLog]+s.logs[capoLog], s.logs[agentLog], s.logs[scriptLog], false)
	}
	f.Fuzz(func(t *testing.T, engine, journal, script string, pasted bool) {
		l := logs{engineLog: engine, agentLog: journal, scriptLog: script}
		if pasted {
			l = paste(engine, journal, script)
		}
		c := l.correlator(t)
		requireEvidence(t, c.Report(incident.Options{}))
		c.Forget(after(10))
		requireEvidence(t, c.Report(incident.Options{Now: after(3600)}))
	})
}

func requireEvidence(t *testing.T, r *incident.Report) {
	for _, i := range r.Incidents {
		if len(i.Finding.Evidence) == 0 || i.ID == "" {
			t.Errorf("an incident has no evidence or no ID: %+v", i)
		}
	}
}

// A container runtime's pieces make several physical lines of one.
func TestPiecesChangeNothing(t *testing.T) {
	for _, s := range heatScenarios {
		wrapped := maps.Clone(s.logs)
		for _, file := range []string{engineLog, apiLog} {
			if s.logs[file] == "" {
				continue
			}
			wrapped[file] = ""
			at := epoch
			for line := range strings.Lines(s.logs[file]) {
				if own, err := time.Parse(time.DateTime, line[:min(len(line), len(time.DateTime))]); err == nil {
					at = own
				}
				prefix, half := at.Format(time.RFC3339)+" stderr ", len(line)/2
				wrapped[file] += prefix + "P " + line[:half] + "\n" + prefix + "F " + line[half:]
			}
		}
		same := func(a, b incident.Incident) bool {
			return a.ID == b.ID && a.Status == b.Status && a.Finding.Title == b.Finding.Title
		}
		if got, want := wrapped.report(t).Incidents, s.logs.report(t).Incidents; !slices.EqualFunc(got, want, same) {
			t.Errorf("%s: got %+v, want %+v", s.name, got, want)
		}
	}
}
