package pipeline

import (
	"fmt"
	"html"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/index"
)

// excerpts are failures as people paste them, each with the gist of its answer.
var excerpts = []struct{ text, want string }{
	{failure("oak"), "oak CREATE root-cause quota"},
	{
		"$ openstack stack create -t web.yaml \\\n  elm\nERROR: Property error: resources.vm.properties.image: " +
			"Error validating value 'jammy': No images matching {'name': 'jammy'}.\n",
		"elm CREATE root-cause missing-resource",
	},
	{
		"2026-03-02 09:14:02Z [Web]: UPDATE_IN_PROGRESS  state changed\n" +
			"2026-03-02 09:14:03Z [ash-Web-abcdefgh2345]: UPDATE_IN_PROGRESS  Stack UPDATE started\n" +
			"2026-03-02 09:14:04Z [ash-Web-abcdefgh2345]: UPDATE_COMPLETE  Stack UPDATE completed successfully\n" +
			"2026-03-02 09:14:05Z [Web]: UPDATE_COMPLETE  state changed\n" +
			"2026-03-02 09:14:06Z [db]: CREATE_FAILED  ResourceInError: resources.db: Went to status ERROR due to " +
			"\"Message: No valid host was found. , Code: 500\"\n\n Stack ash UPDATE_FAILED\n",
		"ash UPDATE root-cause capacity",
	},
	{
		"$ openstack stack show fir\n+---+---+\n| stack_status | CREATE_FAILED |\n" +
			"| stack_status_reason | Timed out |\n+---+---+\n",
		"fir CREATE symptoms-only",
	},
	{
		"TASK [Probe] ***\nfatal: [db-1]: FAILED! => {\"msg\": \"x509: certificate signed by unknown authority\"}\n" +
			"...ignoring\n\nTASK [Unpack] ***\nfatal: [db-2]: FAILED! => {\"msg\": \"No space left on device\"}\n",
		"db-2 root-cause capacity",
	},
	{"error: failed to create listener: listen tcp 127.0.0.1:9: bind: address already in use\n", "root-cause conflict"},
}

var sentences = []string{
	"# Unable to create a cluster: the stack fails", "It failed again today, with the same error as last week.",
	"Could it be that the certificate has expired?", "my colleague saw connection refused on another cloud once",
	"We think the quota is exceeded, or the disk is full.", "Here is what it prints:", "- the retry timed out as well",
	"Seit dem Update ist jeder Stack CREATE_FAILED, der Error ist unklar.", "Le déploiement est failed, erreur ou timeout ?",
	"Кластер падает с error после обновления.", "作成が failed になります。error の原因がわかりません。", "Many thanks in advance",
}

func gist(words ...string) string { return strings.Join(strings.Fields(strings.Join(words, " ")), " ") }

// gistOf returns the gist of a report's only answer, and all that the answer quotes.
func gistOf(t *testing.T, r *incident.Report) (summary, quoted string) {
	t.Helper()
	if len(r.Incidents) == 0 && len(r.OtherErrors) > 0 {
		e := r.OtherErrors[0]
		if len(e.NextSteps) == 0 || e.Why == "" {
			t.Errorf("%q comes with no advice", e.Title)
		}
		return gist(string(e.Verdict), e.Category), fmt.Sprint(e.Title, e.Evidence)
	}
	if len(r.Incidents) != 1 {
		return fmt.Sprint(len(r.Incidents), " incidents"), ""
	}
	i := r.Incidents[0]
	if i.Verdict == incident.SymptomsOnly {
		i.Finding.Category = ""
	}
	return gist(i.Subject.Name, i.Action, string(i.Verdict), i.Finding.Category), fmt.Sprint(i.Finding, i.Symptoms)
}

func diagnoseText(t *testing.T, text string) *incident.Report {
	file := filepath.Join(t.TempDir(), "input.txt")
	write(t, file, text)
	return diagnose(t, options(t), file)
}

func TestSentencesChangeNoAnswer(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	some := func() (text string) {
		for range random.IntN(5) {
			text += sentences[random.IntN(len(sentences))] + "\n" + strings.Repeat("\n", random.IntN(2))
		}
		return text
	}
	for _, e := range excerpts {
		for range 12 {
			text := some() + "\n" + e.text + "\n" + some()
			got, quoted := gistOf(t, diagnoseText(t, text))
			isQuoted := func(s string) bool { return strings.Contains(quoted, s[len(s)/3:]) }
			if got != e.want || slices.ContainsFunc(sentences, isQuoted) {
				t.Fatalf("got %q, want %q, quoting %s, for\n%s", got, e.want, quoted, text)
			}
		}
	}
}

// jobOutput returns n lines of what a CI job prints.
func jobOutput(random *rand.Rand, n int) string {
	shapes := []string{"Setting up libpart%d (2.1-1) ...\n", "changed: [builder] => (item=unit%d)\n", "  copying part%d.py\n"}
	var b strings.Builder
	for shape := ""; n > 0; n-- {
		if shape == "" || n%150 == 0 {
			shape = shapes[random.IntN(len(shapes))]
		}
		fmt.Fprintf(&b, shape, n)
	}
	return b.String()
}

func TestSizeChangesNoAnswer(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	margins := []string{"", "2026-03-02 09:20:00.123456 | primary | ", "2026-03-02T09:20:00.1234567Z "}
	for _, e := range excerpts {
		for _, margin := range margins {
			before := jobOutput(random, 2500+random.IntN(7000))
			text := before + "\n" + e.text + "\n" + jobOutput(random, random.IntN(2000))
			report := diagnoseText(t, margin+strings.ReplaceAll(text, "\n", "\n"+margin))
			if got, quoted := gistOf(t, report); got != e.want {
				t.Fatalf("after %d bytes with the margin %q: got %q, want %q: %s", len(before), margin, got, e.want, quoted)
			}
			for _, i := range report.Incidents {
				if n := i.Finding.Evidence[0].Line - strings.Count(before, "\n") - 1; n < 1 || n > 7 {
					t.Errorf("%s: the proof is line %d of the excerpt", e.want, n)
				}
			}
		}
	}
}

func TestHealthyJobRaisesNoAlarm(t *testing.T) {
	job := jobOutput(rand.New(rand.NewPCG(7, 8)), 2000)
	report := diagnoseText(t, job+`$ openstack stack create -t a.yaml --wait oak
2026-03-02 09:14:02Z [oak]: CREATE_IN_PROGRESS  Stack CREATE started
2026-03-02 09:14:03Z [oak.vm]: CREATE_FAILED  ResourceInError: resources.vm: No valid host was found.
2026-03-02 09:14:09Z [oak]: CREATE_COMPLETE  Stack CREATE completed successfully
$ openstack coe cluster show elm -f value -c status
$ ssh 192.0.2.4 true
ssh: connect to host 192.0.2.4 port 22: Connection refused
$ openstack stack delete --yes --wait oak
2026-03-02 09:24:02Z [oak]: DELETE_IN_PROGRESS  Stack DELETE started
`+job)
	if len(report.Incidents) > 0 || len(report.OtherErrors) != 1 || report.OtherErrors[0].Category != "connectivity" {
		t.Errorf("got the incidents %v, and the other errors %v", report.Incidents, report.OtherErrors)
	}
}

func TestLongLogsAreReadThroughMailAndHTML(t *testing.T) {
	log := numbered(0, 5000) + failure("oak")
	for name, text := range map[string]string{
		"mail": "Here is all of it:\n\n> " + strings.ReplaceAll(log, "\n", "\n> "),
		"html": "<html><body>\n" + strings.ReplaceAll(html.EscapeString(log), "\n", "<br>\n"),
	} {
		if got, quoted := gistOf(t, diagnoseText(t, text)); got != excerpts[0].want || strings.Contains(quoted, "<br") {
			t.Errorf("%s: got %q, quoting %s", name, got, quoted)
		}
	}
}

func TestFollowReadsClientOutput(t *testing.T) {
	file := filepath.Join(t.TempDir(), "deploy.log")
	write(t, file, jobOutput(rand.New(rand.NewPCG(5, 6)), 300))
	f := newFollower(t, file)
	f.settle()
	appendTo(t, file, excerpts[2].text)
	f.settle()
	got := stored(t, f.store)
	i := slices.IndexFunc(got, func(r index.Record) bool { return r.Line == 305 })
	if i < 0 || got[i].Logger != "stack-event" || !strings.HasPrefix(got[i].Message, "ResourceInError:") {
		t.Errorf("line 305 is no event, among %d records", len(got))
	}
}
