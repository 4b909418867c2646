package parser

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestLabels(t *testing.T) {
	const record = osloAt + "INFO heat.engine.stack [-] a"
	f := func(text string, want ...string) {
		t.Helper()
		var got []string
		for _, r := range parseAll(&Origin{}, text) {
			got = append(got, fmt.Sprintf("%s,%s,%s,%s", r.Format, r.Host, r.Service, r.Message))
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q\n got %q\nwant %q", text, got, want)
		}
		checkContract(t, &Origin{}, text)
	}
	f("ctl1: "+record, "oslo,ctl1,heat-engine,a")
	f("heat_api_cfn  | "+record, "oslo,,heat-api-cfn,a")
	f("heat-api-1  | "+record, "oslo,,heat-api,a")
	f("ctl.example.org: heat_api_2 | "+record, "oslo,ctl.example.org,heat-api,a")
	f("10.0.0.7: "+shortPrefix+"up", "journal,ctl1,svc,up")

	// A record goes on only under its own label.
	f("ctl1: "+record+"\nctl1:\nctl1:   b", "oslo,ctl1,heat-engine,a\n\n  b")
	f("ctl1: "+record+"\nctl2: b", "oslo,ctl1,heat-engine,a", "text,,,ctl2: b")
	f("ctl1: "+record+"\nb", "oslo,ctl1,heat-engine,a", "text,,,b")
	f(record+"\nctl1: b", "oslo,,heat-engine,a\nctl1: b")

	for _, text := range []string{
		"ctl1: up 3 days", "created: 2026-03-02T09:14:02Z", "oak | 2026-03-02 09:14:02 | failed", `body: {"code": 401}`,
		"stderr: " + record, "error: " + record, "Result: " + record, "deploy_stdout: " + record,
	} {
		f(text, "text,,,"+text)
	}
}

func TestALabelledLogIsNotMixed(t *testing.T) {
	for _, label := range []string{"ctl1: ", "svc-1  | ", "\x1b[36msvc  |\x1b[0m ", "svc-1  | " + criTime + " ", "ctl1: " + shortPrefix} {
		for _, entry := range sampleEntries()[:5] {
			text := strings.Repeat(eachLine(prefixed(label))(entry)+"\n", 1100)
			if IsMixed([]byte(text), &Origin{}) {
				t.Errorf("%q before %q is taken for mixed text", label, entry)
			}
		}
		if IsMixed([]byte(label+sampleEntries()[7]+"\n"), &Origin{}) {
			t.Errorf("%q before JSON is taken for mixed text", label)
		}
	}
}
