package signatures

import (
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

// only returns a database of just these rules.
func only(signatures ...Signature) *DB {
	var rules []*rule
	for _, s := range signatures {
		rules = append(rules, &rule{id: s.ID, role: s.Role, pattern: s.Match, decoded: &s})
	}
	return newDB(rules)
}

func bestID(db *DB, service, line string) string {
	if m, ok := db.Match(service, line); ok {
		return m.Signature.ID
	}
	return ""
}

func TestRanking(t *testing.T) {
	db := only(
		Signature{ID: "noise", Role: Noise, Match: "harmless"},
		Signature{ID: "deep", Role: Cause, Match: "deeper", Explains: []string{"first"}},
		Signature{ID: "first", Role: Cause, Match: "first cause"},
		Signature{ID: "longer", Role: Cause, Match: "first cause in full"},
		Signature{ID: "second", Role: Cause, Match: "second cause"},
		Signature{ID: "generic", Role: Cause, Match: "errno 5", Generic: true},
		Signature{ID: "symptom", Role: Symptom, Match: "timed out"},
		Signature{ID: "overruling", Role: Symptom, Match: "after all", Explains: []string{"second"}},
		Signature{ID: "nova", Role: Cause, Match: "only here", Component: []string{"nova"}},
	)
	f := func(service, line, want string) {
		t.Helper()
		if got := bestID(db, service, line); got != want {
			t.Errorf("%q: got %q, want %q", line, got, want)
		}
	}
	f("", "nothing", "")
	f("", "TIMED OUT", "symptom")
	f("", "errno 5: timed out", "generic")
	f("", "first cause: errno 5", "first")
	f("", "first cause: second cause", "second")
	f("", "second cause: first cause", "first")
	f("", "first cause in full", "longer")
	f("", "deeper: first cause", "deep")
	f("", "second cause after all", "overruling")
	f("", "first cause: second cause after all", "first")
	f("", "errno 5: second cause after all", "generic")
	f("", "harmless: deeper", "noise")
	f("nova-api", "only here", "nova")
	f("", "only here", "nova")
	f("heat-engine", "only here: timed out", "symptom")
	if db.MayMatch([]byte("harmless")) || !db.MayMatch([]byte("one\nTimed out\n")) {
		t.Error("MayMatch must see causes and symptoms, and no noise")
	}
}

func TestOffsetsAndValues(t *testing.T) {
	db := only(Signature{ID: "a", Role: Cause, Match: `image (?<image>\S+) is absent(?: from (?<zone>\w+))?(x)?`})
	for _, before := range []string{"", "é\xff ", strings.Repeat("é ", 5000), strings.Repeat("x is absent ", 3000), strings.Repeat(" ", 3*reach-9)} {
		const text = "Image fédora is absent"
		line := before + text + strings.Repeat(".", len(before))
		m, ok := db.Match("", line)
		if !ok || m.Start != len(before) || line[m.Start:m.End] != text || !reflect.DeepEqual(m.Values, map[string]string{"image": "fédora"}) {
			t.Errorf("after %d bytes: got %+v, %v", len(before), m, ok)
		}
	}
}

func TestAnchorsDoNotMatchAtACut(t *testing.T) {
	db := only(Signature{ID: "a", Role: Cause, Match: `^ *started`})
	if line := "x" + strings.Repeat(" ", 4*reach) + "started"; bestID(db, "", line) != "" || bestID(db, "", " started") != "a" {
		t.Error("^ must match at the start of the line alone")
	}
}

func TestPatternWithNoLiteral(t *testing.T) {
	db := only(Signature{ID: "a", Role: Cause, Match: `[EF]\d{4}`})
	if line := strings.Repeat(" ", 9000) + "e1234"; !db.MayMatch([]byte(line)) || bestID(db, "", line) != "a" {
		t.Error("no match")
	}
}

func TestTimeoutSkipsOneLine(t *testing.T) {
	db := only(
		Signature{ID: "slow", Role: Cause, Match: `prefix (a|aa|\w)+\1$`},
		Signature{ID: "quick", Role: Symptom, Match: "prefix"},
	)
	if got := bestID(db, "", "prefix aa"); got != "slow" || db.TimedOut() != nil {
		t.Fatalf("before the timeout: got %q, %v", got, db.TimedOut())
	}
	db.rules[0].re.MatchTimeout = time.Millisecond
	got := bestID(db, "", "prefix "+strings.Repeat("a", 200)+"!")
	if got != "quick" || !slices.Equal(db.TimedOut(), []string{"slow"}) {
		t.Errorf("on the costly line: got %q, %v", got, db.TimedOut())
	}
	db.rules[0].re.MatchTimeout = time.Minute
	if got := bestID(db, "", "prefix aa"); got != "slow" {
		t.Errorf("on the next line: got %q", got)
	}
}

func TestConcurrentUse(t *testing.T) {
	db := load(t)
	var wg sync.WaitGroup
	for range 4 {
		wg.Go(func() {
			if got := bestID(db, "", quotaLine); got != "nova-quota-exceeded" {
				t.Errorf("got %q", got)
			}
		})
	}
	wg.Wait()
}

const quotaLine = "Resource CREATE failed: Forbidden: resources.kube_masters.resources[0].resources.kube-master: " +
	"Quota exceeded for cores: Requested 8, but already used 18 of 20 cores (HTTP 403) (Request-ID: req-5c1e0b9a-7c1d-4e2f-9a3b-0123456789ab)"

// BenchmarkLoad is what a run pays before its first line.
func BenchmarkLoad(b *testing.B) {
	for b.Loop() {
		load(b).MayMatch(nil)
	}
}

// BenchmarkFirstMatch includes compiling and decoding the rules that the line needs.
func BenchmarkFirstMatch(b *testing.B) {
	for b.Loop() {
		load(b).Match("", quotaLine)
	}
}

func BenchmarkMatch(b *testing.B) {
	db := load(b)
	for b.Loop() {
		db.Match("heat-engine", quotaLine)
	}
}

func BenchmarkMayMatch(b *testing.B) {
	db, line := load(b), []byte(`Task create from Server "kube-master" Stack "birch-k4j2m6q7xw3a" [5c1e0b9a-7c1d-4e2f-9a3b-0123456789ab] running step`)
	b.SetBytes(int64(len(line)))
	for b.Loop() {
		db.MayMatch(line)
	}
}
