package extract

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/loglens/loglens/parser"
	"github.com/loglens/loglens/signatures"
)

func TestMemoAnswersAsIfItAskedEachTime(t *testing.T) {
	var m memo[bool, string]
	asked := 0
	buffer := make([]byte, 0, 64)
	get := func(whole bool, n int) {
		t.Helper()
		find := func(line string) string {
			if asked++; whole {
				return line
			}
			return line[len("line "):]
		}
		buffer = fmt.Append(buffer[:0], "line ", n) // as a record's bytes are overwritten by the next
		want := map[bool]string{true: fmt.Sprint("line ", n), false: fmt.Sprint(n)}[whole]
		if got := m.get(whole, View(buffer), find); got != want {
			t.Fatalf("got %q, want %q", got, want)
		}
	}
	for i := range 50 * memoSlots {
		get(i%7 == 0, i*i%(2*memoSlots+1))
	}
	asked = 0
	for range 100 {
		get(true, -1)
	}
	if asked != 2 {
		t.Errorf("a repeated line was judged %d times", asked)
	}
}

func TestLinesThatDifferInRequestIDKeepTheirOwnText(t *testing.T) {
	file := filepath.Join(t.TempDir(), "site.yaml")
	const rule = `- {id: refused, role: cause, category: quota, title: Refused, match: 'shelf refused (?<id>req-\S+)',
  examples: {match: [shelf refused req-1], no_match: [shelf refused]}}`
	if err := os.WriteFile(file, []byte(rule), 0o600); err != nil {
		t.Fatal(err)
	}
	db, err := signatures.Load(file)
	if err != nil {
		t.Fatal(err)
	}
	x := New(db, nil)
	x.Record = &parser.Record{Service: "heat-engine"}
	for n := range 4 {
		id := fmt.Sprintf("req-%08d-1111-4222-a333-444444444444", n+1)
		for _, line := range []string{"the shelf refused " + id, "Acme: the shelf is not level (" + id + ")"} {
			if got, want := x.JudgeLine(line, Fatal, true), x.grade(line, Fatal, true); !reflect.DeepEqual(got, want) {
				t.Errorf("got %+v, want %+v", got, want)
			}
		}
		if got := x.JudgeLine("the shelf refused "+id, Fatal, true).Match.Values["id"]; got != id {
			t.Errorf("the value is %q, want %q", got, id)
		}
	}
}

// BenchmarkMemo judges a warning and an error that a log repeats, with the memo and without.
func BenchmarkMemo(b *testing.B) {
	db, err := signatures.Load()
	if err != nil {
		b.Fatal(err)
	}
	x := New(db, nil)
	x.Record = &parser.Record{Service: "heat-engine"}
	for name, judge := range map[string]func(string, Certainty, bool) Judgement{"with": x.JudgeLine, "without": x.grade} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				judge("Using RPCClient manually to instantiate client. Please use get_rpc_client.", Unsure, true)
				judge("heat.common.exception.ResourceInError: Went to status ERROR due to \"No valid host was found.\"", Fatal, true)
			}
		})
	}
}
