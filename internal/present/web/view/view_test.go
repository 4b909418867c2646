package view

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/index"
	"github.com/loglens/loglens/internal/present/report"
)

func at(second int) *time.Time { return new(time.Date(2026, 3, 2, 9, 0, second, 0, time.UTC)) }

func TestDrawing(t *testing.T) {
	i := Incident{Telling: report.Options{}.Tell(&incident.Incident{
		Stacks: []incident.Stack{
			{Name: "elm", Started: at(0), Ended: at(3600)},
			{Name: "elm-net", Resource: "net", Depth: 1, Started: at(1), Ended: at(9)},
			{Name: "elm-net-0", Resource: "0", Depth: 2, Started: at(2), Ended: at(3)},
		},
		Timeline: []incident.Moment{
			{Time: at(0), Lane: "elm", Role: "step"},
			{Time: at(3600), Lane: "elm", Role: "consequence"},
			{Time: at(3601), Lane: "nova-compute", Role: "cause"}, // on a clock that is ahead
			{Lane: "node-0", Role: "consequence"},
		},
	})}
	d := i.Drawing()
	var lanes, roles []string
	for _, l := range d.Lanes {
		if lanes = append(lanes, l.Label); l.From > l.To || l.To > 100 {
			t.Errorf("lane %+v", l)
		}
	}
	for n, m := range d.Marks {
		if roles = append(roles, m.Role); n > 0 && m.X < d.Marks[n-1].X+5 {
			t.Errorf("mark %d at %v is not clear of the one before", n, m.X)
		}
	}
	if got := fmt.Sprintf("%q %s", lanes, roles); got != `["elm" "net" "net › 0" "nova-compute" "node-0"] [step cause consequence consequence]` {
		t.Error(got)
	}
	if tree := i.Tree(); len(tree) != 1 || tree[0].Children[0].Children[0].Label != "0" {
		t.Errorf("tree %+v", tree)
	}
}

func TestOverTime(t *testing.T) {
	for _, span := range []int{0, 1, 579, 580, 3600, 86400, 58 * 86400, 9000 * 86400} {
		buckets := OverTime([]incident.Incident{{Ended: at(7)}, {}, {Ended: at(7 + span)}})
		total := 0
		for _, b := range buckets {
			if total += b.Count; b.Count > 0 && (b.End.Before(*at(7)) || b.Start.After(*at(7 + span))) {
				t.Errorf("%d s: a count in %+v", span, b)
			}
		}
		if total != 2 || len(buckets) > Bars {
			t.Errorf("%d s: %d in %d buckets", span, total, len(buckets))
		}
	}
}

func TestFrequentCauses(t *testing.T) {
	found := func(signature, title string) incident.Incident {
		return incident.Incident{Verdict: incident.RootCause, Finding: incident.Finding{Signature: signature, Title: title}}
	}
	got := FrequentCauses([]incident.Incident{found("a", "Rare"), found("b", "Port 1f is down"), found("b", "Port 2e is down")}, Address{Path: "/incidents"})
	if want := "[{b Port … is down /incidents?cause=b 2 100} {a Rare /incidents?cause=a 1 50}]"; fmt.Sprint(got) != want {
		t.Errorf("got %v", got)
	}
}

func TestRecord(t *testing.T) {
	f := func(text, query, want string) {
		t.Helper()
		q, err := index.ParseQuery(query)
		if err != nil {
			t.Fatal(err)
		}
		var got strings.Builder
		for _, s := range NewRecord(index.Record{File: "a.log", Line: 1, Lines: 99}, text, q, &Links{}).Spans {
			if s.Hit {
				s.Text = "*" + s.Text + "*"
			}
			if s.Href != "" {
				s.Text = "[" + s.Text + "]"
			}
			got.WriteString(s.Text)
		}
		if !strings.Contains(got.String(), want) || got.Len() > maxText+100 {
			t.Errorf("got %q, want %q", got.String(), want)
		}
	}
	const rest = "-0000-4000-8000-000000000000"
	f("Creating stack elm.", "elm", "Creating stack [*elm*].")
	f("by req-5c1e0000"+rest+" req-short", "5c1e0000", "by [req-][*5c1e0000*]["+rest+"] req-short")
	f("\x1b[01;31mERROR\x1b[00m now", "", "ERROR now")
	f("a\nb\nc\nd\ne\nf\ng\nh\ni\nj\n", "d", "a\n[2 more lines]\n*d*\n[3 more lines]\nh\ni\nj")
	f(strings.Repeat("é ", 9000)+"needle"+strings.Repeat(" é", 9000), "needle", "é *needle* é")
}

func FuzzHTML(f *testing.F) {
	f.Add("</pre><script>x</script> `</code><img src=x>` \u202e\x1b[2J\xff", 3)
	f.Fuzz(func(t *testing.T, text string, focus int) {
		text = "<zz>" + text
		e := []incident.Evidence{{File: text, Line: 1, Host: text, Text: text, Focus: focus}}
		r := &incident.Report{
			Incidents: []incident.Incident{{
				ID: text, Subject: incident.Subject{Name: text, User: text}, Finding: incident.Finding{Title: text, Why: text, Evidence: e},
				Advice: incident.Advice{Check: []string{text}, Fix: []string{text}}, Stacks: []incident.Stack{{Name: text}},
				Timeline: []incident.Moment{{Lane: text, What: text, Role: "cause"}, {Lane: text}},
			}},
			OtherErrors: []incident.OtherError{{Title: text, Evidence: e}}, Inputs: []incident.Input{{File: text, Problem: text}},
		}
		var page strings.Builder
		if err := HTML(&page, r, report.Options{}); err != nil {
			t.Fatal(err)
		}
		for _, live := range []string{"<zz", "<script", "<img", "\u202e", "\x1b"} {
			if strings.Contains(page.String(), live) {
				t.Errorf("%q is in the page", live)
			}
		}
	})
}
