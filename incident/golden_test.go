package incident_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/loglens/loglens/incident"
)

var update = flag.Bool("update", false, "write the golden answers again")

const goldenDir = "../testdata/golden"

// golden compares the answers of a test with its file in goldenDir.
func golden(t *testing.T, answers string) {
	t.Helper()
	file := filepath.Join(goldenDir, strings.TrimPrefix(t.Name(), "Test")+".txt")
	if *update {
		if err := os.WriteFile(file, []byte(answers), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	if change := diff.Diff(file, want, "now", []byte(answers)); change != nil {
		t.Errorf("the answers have changed; if that is right, run go test ./incident -update\n%s", change)
	}
}

// answer writes a whole report with a line for each value, or for each item of a list.
func answer(t *testing.T, name string, r *incident.Report) string {
	var report map[string]any
	if err := json.Unmarshal([]byte(asJSON(t, r)), &report); err != nil {
		t.Fatal(err)
	}
	out := &strings.Builder{}
	fmt.Fprintf(out, "== %s\n", name)
	for _, item := range report["incidents"].([]any) {
		fields := item.(map[string]any)
		maps.Copy(fields, fields["finding"].(map[string]any))
		fmt.Fprintf(out, "incident %s\n", fields["id"])
		writeFields(out, "  ", fields, "id", "finding", "advice")
	}
	writeFields(out, "", report, "incidents", "schema")
	return out.String() + "\n"
}

func writeFields(out *strings.Builder, indent string, fields map[string]any, except ...string) {
	for _, key := range slices.Sorted(maps.Keys(fields)) {
		items, isList := fields[key].([]any)
		if !isList {
			items = []any{fields[key]}
		}
		for _, item := range items {
			if text := brief(item); text != "" && !slices.Contains(except, key) {
				fmt.Fprintf(out, "%s%s: %s\n", indent, key, text)
			}
		}
	}
}

// brief writes a JSON value without its empty parts. Evidence is its place: the line itself is in the input.
func brief(value any) string {
	var parts []string
	switch v := value.(type) {
	case nil:
	case []any:
		for _, item := range v {
			parts = append(parts, brief(item))
		}
	case map[string]any:
		if _, quotes := v["text"]; quotes && v["file"] != nil {
			return fmt.Sprintf("%s:%v", v["file"], v["line"])
		}
		for _, key := range slices.Sorted(maps.Keys(v)) {
			if text := brief(v[key]); text != "" && text != "false" {
				parts = append(parts, key+"="+text)
			}
		}
	default:
		return fmt.Sprint(v)
	}
	return strings.Join(parts, " ")
}

// The samples are cut from recordings of real Heat, agent and CAPO processes.
func TestRecordedSamples(t *testing.T) {
	var answers string
	for _, dirs := range [][]string{{"kolla"}, {"kolla", "node"}, {"capo"}} {
		l := logs{}
		for _, dir := range dirs {
			files, _ := filepath.Glob("../testdata/" + dir + "/*.log")
			nested, _ := filepath.Glob("../testdata/" + dir + "/*/*.log")
			for _, file := range append(files, nested...) {
				text, err := os.ReadFile(file)
				if err != nil {
					t.Fatal(err)
				}
				l[strings.TrimPrefix(file, "../testdata/"+dir+"/")] = string(text)
			}
		}
		answers += answer(t, strings.Join(dirs, " and "), l.report(t))
	}
	golden(t, answers)
}
