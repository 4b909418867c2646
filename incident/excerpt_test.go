package incident_test

import (
	"strings"
	"testing"
)

func TestExcerptsNameTheirSubject(t *testing.T) {
	const refused = "Quota exceeded for cores: Requested 8, but already used 18 of 20 cores (HTTP 403)"
	waiting := []string{
		"$ openstack coe cluster show oak", "| status | CREATE_IN_PROGRESS |", "| node_count | 1 |",
		"| created_at | 2026-03-02T09:00:00+00:00 |", "$ date -u",
	}
	check(t, []scenario{
		{
			"a command over several lines", paste("$ openstack coe cluster create \\", "  --node-count 2 oak", refused),
			"failed cluster oak root-cause quota", "Quota exceeded",
		},
		{
			"a command in a sentence", paste("After `heat stack-create oak -f a.yaml` it says:", "", "ERROR: "+refused),
			"failed stack oak root-cause quota", "Quota exceeded",
		},
		{
			"a node's name in a script", paste("+ kubectl get node oak-abcdefgh2345-master-0", "error: "+refused),
			"failed stack oak-abcdefgh2345 root-cause quota", "Quota exceeded",
		},
		{
			"a message in a sentence", paste(`Es kommt nur "No valid host was found" und sonst nichts.`),
			"failed unknown root-cause capacity", "No valid host",
		},
		{"an ignored task after a script's trace", paste(
			strings.Repeat("+ make unit\n", 12)+"TASK [pull] ****", `fatal: [oak]: FAILED! => {"msg": "`+refused+`"}`, "...ignoring",
			"ok: [oak]",
		), "", ""},
		{"a guess", paste("My colleague thinks that the certificate has expired."), "", ""},
		{"a command that went well", paste(
			"$ openstack image create --file a.qcow2 jammy", "", "Then the installer stops with this:", "", "Error: "+refused,
		), "failed unknown root-cause quota", "Quota exceeded"},
		{"a question", paste("Is the cause that no valid host was found?"), "", ""},
		{"a young cluster", paste(append(waiting, "Mon Mar  2 09:01:00 UTC 2026")...), "open cluster oak", ""},
		{"an old one", paste(append(waiting, "Mon Mar  2 11:00:00 UTC 2026")...), "stuck cluster oak symptoms-only", ""},
		{"a healthy boot", paste(
			"debconf: unable to initialize frontend: Dialog", "sudo: unable to resolve host a: Name or service not known",
			"Cloud-init v. 23.1 finished at Mon, 02 Mar 2026 09:00:00 +0000. Datasource DataSourceOpenStackLocal.",
		), "", ""},
	})
}

func TestProofIsWhole(t *testing.T) {
	for want, input := range map[string]logs{
		`Get "https://keystone.test:5000/v3": dial tcp 192.0.2.1:5000: connect: connection refused`: paste(
			`error: Get "https://keystone.test:5000/v3": dial tcp 192.0.2.1:5000: connect: connection refused`),
		"nil pointer dereference in controllers.portsOf (ports.go:12)": paste(
			"panic: runtime error: invalid memory address or nil pointer dereference", "", "goroutine 7 [running]:",
			"k8s.io/apimachinery/pkg/util/runtime.HandleCrash(0x1)", "\t/go/runtime.go:56 +0x1",
			"example.org/provider/controllers.portsOf(0x0)", "\t/workspace/controllers/ports.go:12 +0xd4"),
		"oak CREATE_FAILED": paste("| 11111111-2222-4333-8444-555555555555 | oak    | CREATE_FAILED |"),
	} {
		e := input.report(t).Incidents[0].Finding.Evidence[0]
		if got := e.Text[e.Focus:]; !strings.HasSuffix(got, want) {
			t.Errorf("the proof is %q, want it to end in %q", got, want)
		}
	}
}

func TestSeparateOutputsAreOneIncident(t *testing.T) {
	const exited = "Deployment exited with non-zero status code: 125"
	failures := cluster.name + ".kube_minions.1.node_config_deployment:\n  resource_type: OS::Heat::SoftwareDeployment\n" +
		"  physical_resource_id: " + uuid(7) + "\n  status: CREATE_FAILED\n  status_reason: |\n    " + exited +
		"\n  deploy_stderr: |\n    " + badTag
	show := "$ openstack coe cluster show lab\n| status | UPDATE_FAILED |\n| name | lab |\n| stack_id | " + uuid(3) + " |\n"
	deployment := "$ openstack software deployment show " + uuid(7) + "\n| id | " + uuid(7) + " |\n| server_id | " + uuid(8) +
		" |\n| config_id | " + uuid(9) + " |\n| status | FAILED |\n| status_reason | " + exited + " |\n"
	check(t, []scenario{
		{"a cluster and its stack", logs{"show.txt": show, "failures.txt": failures}, "failed cluster lab root-cause registry", "manifest unknown"},
		{
			"and its deployment", logs{"show.txt": show, "failures.txt": failures, "deployment.txt": deployment},
			"failed cluster lab root-cause registry", "manifest unknown",
		},
	})
}

func TestALineThatOnlySoundsBadIsNoRival(t *testing.T) {
	r := paste(
		"E0302 09:00:01.000000 1 main.go:1] Something failed",
		"E0302 09:00:02.000000 1 main.go:2] Connection refused",
		"E0302 09:00:03.000000 1 main.go:3] No valid host was found",
	).report(t)
	if got := r.Incidents[0].Finding.Ranking; len(got) != 1 || !strings.Contains(got[0], "a specific cause outranks") {
		t.Errorf("ranking = %q, want only the general cause", got)
	}
}

func TestAMessageDeepInOneLongLine(t *testing.T) {
	const message = "Quota exceeded for cores: Requested 8, but already used 18 of 20 cores (HTTP 403)"
	mail := strings.Repeat("All went well until today. ", 200) + "We get: Resource CREATE failed: Forbidden: resources.vm: " + message + " Any idea?"
	r := paste(mail).report(t)
	if len(r.Incidents) != 1 || !strings.HasSuffix(r.Incidents[0].Finding.Evidence[0].Text, message) {
		t.Errorf("got %+v", r.Incidents)
	}
}

func TestKubectlsRefusalAloneNamesItsObject(t *testing.T) {
	r := paste(`The OpenStackMachineTemplate "md-0" is invalid: spec.template.spec: Forbidden: field is immutable`).report(t)
	if got := summary(r); got != "failed template md-0 root-cause invalid-config" {
		t.Errorf("got %q", got)
	}
}

func TestATypedCommandTellsTheOperation(t *testing.T) {
	for command, want := range map[string]string{
		"cluster resize oak 6": "resize", "cluster upgrade oak v2": "upgrade", "nodegroup create oak gpu": "node group create",
		"cluster upgrade elm v2": "",
	} {
		i := paste("$ openstack coe "+command, "Request has been accepted.", "$ openstack coe cluster show oak",
			"| status | UPDATE_FAILED |", "| status_reason | default-worker failed |").report(t).Incidents[0]
		if i.Operation != want || i.Impact != "change-failed" {
			t.Errorf("%s: got %q and %q, want %q", command, i.Operation, i.Impact, want)
		}
	}
}

func TestAPromptsTimeShowsYouth(t *testing.T) {
	for prompt, want := range map[string]string{
		"[09:02:11] dana@lab:~$":            "open",
		"[dana@lab 09:00 ~]$":               "open",
		"[2026-03-02 09:02:11] dana@lab:~$": "open",
		"[2026-03-03 09:02:11] dana@lab:~$": "stuck",
		"[11:02:11] dana@lab:~$":            "stuck",
		"dana@lab:~$":                       "stuck",
	} {
		got := summary(paste(prompt+" openstack coe cluster show oak", "| status | CREATE_IN_PROGRESS |", "| node_count | 1 |",
			"| created_at | 2026-03-02T09:00:30+00:00 |").report(t))
		if !strings.HasPrefix(got, want+" cluster oak") {
			t.Errorf("%s: got %q, want %s", prompt, got, want)
		}
	}
}
