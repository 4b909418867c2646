package parser_test

import (
	"strings"
	"testing"

	"github.com/loglens/loglens/parser"
)

func TestARemarkInAFlattenedLineIsProse(t *testing.T) {
	const remark = "The error comes from a change that was merged last week."
	records := strings.Repeat("I0302 09:14:02.123456 1 controller.go:417] Reconciling machine ", 12)
	got := pasted(records + `$ oc get machine m-0 -o json | jq .spec { "image": "" } ` + remark + "\n$ oc version\n")
	if !strings.Contains(got, "1 text prose=1 | "+remark) {
		t.Errorf("the remark is not prose in\n%s", got)
	}
}

func TestAWriterRoundAScriptsLog(t *testing.T) {
	const remark = "It still fails, and I cannot see why."
	script := strings.Repeat("+ sleep 5\nThe connection was refused - did you specify the right host or port?\n", 20)
	f := func(text, want string) {
		t.Helper()
		var prose string
		parser.New(&parser.Origin{Service: "heat-config-script"}).Pick([]byte(text), 1, nil, func(r *parser.Record) {
			if len(r.Field("prose")) > 0 {
				prose += string(r.Message)
			}
		})
		if prose != want {
			t.Errorf("prose = %q, want %q", prose, want)
		}
	}
	f(script, "")
	f(script+"+ exit 1\n\n"+remark+"\n", remark)
	f(remark+"\n\n"+script+"+ exit 1\n", remark)
}
