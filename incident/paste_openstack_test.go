package incident_test

import (
	"strings"
	"testing"
)

// failuresList is what "openstack stack failures list" prints for one deployment.
func failuresList(stderr string) logs {
	return logs{"paste.txt": "lab.Steps.Deploy.0:\n  resource_type: OS::Heat::SoftwareDeployment\n  physical_resource_id: " + uuid(7) +
		"\n  status: CREATE_FAILED\n  status_reason: |\n    Deployment exited with non-zero status code: 2\n  deploy_stderr: |\n    " + stderr + "\n"}
}

func TestOpenStackPastes(t *testing.T) {
	paste := func(lines ...string) logs { return logs{"paste.txt": strings.Join(lines, "\n") + "\n"} }
	const metadata = "Calling 'http://169.254.169.254/openstack' failed [0/-1s]: request error [Connection refused]"
	check(t, []scenario{
		{"a template is no evidence", paste("heat_template_version: 2018-08-31", "description: >", "  Fails if No valid host was found", "", "Resource CREATE failed: WaitConditionTimeout: resources.w: 0 of 1 received"), "failed unknown symptoms-only", "0 of 1"},
		{"nor are settings", paste("[trustee]", "# Error out if the password is not valid", "username = heat", "", "ERROR: Internal Error"), "failed unknown symptoms-only", "Internal"},
		{"an error below a template", paste("heat_template_version: 2018-08-31", "resources:", "  a: {}", "  ERROR: The Parameter (key) was not provided."), "failed unknown root-cause invalid-config", "not provided"},
		{"an exit code outranks a warning", paste(`{"deploy_stderr": "Warning: Could not find the shelf", "deploy_status_code": 6}`), "failed unknown symptoms-only", "6"},
		{"a failed login has a deeper reason", paste("socket.gaierror: [Errno -2] Name or service not known", "", "AuthorizationFailure: Authorization failed."), "failed unknown root-cause dns", "not known"},
		{"a wrapped frame's code is no error", paste("Traceback (most recent call last):", "  File", `"/usr/lib/oslo_db/engines.py", line`, "31, in ping", "    except exception.DBConnectionError as e:"), "failed unknown symptoms-only", ""},
		{"a warning in cut JSON", paste(`", "deploy_stderr": "Warning: Could not find the shelf`), "failed unknown symptoms-only", ""},
		{"a daemon that no stack waits for", paste("Mar  2 09:00:00 web-0 sshd[9]: Invalid user bob from 192.0.2.9", "", "WaitConditionTimeout: resources.w: 0 of 1 received"), "failed unknown symptoms-only", "0 of 1"},
		{"a warning is no reason", failuresList("Warning: the shelf is not level"), "failed stack lab symptoms-only", "non-zero"},
		{"a mailer wrapped a block", failuresList("Error: the run stopped at its third step because it Could not\nfind class shelf for node a"), "failed stack lab root-cause invalid-config", ""},
		{"an error that its author is rid of", paste("I don't see No valid host was found any more.", "", "2026-03-02 09:00:00Z [lab]: CREATE_FAILED  Create timed out"), "failed unknown symptoms-only", "timed out"},
		{"a retry that never ends", paste(metadata), "stuck unknown root-cause connectivity", ""},
		{"a retry that ended well", paste(metadata, "", "Cloud-init v. 24.1 finished at Mon, 02 Mar 2026. Datasource DataSourceOpenStackLocal."), "", ""},
		{"a deployment that succeeded", paste(`{"deploy_stderr": "cp: cannot stat 'a': No such file or directory", "deploy_status_code": 0}`), "", ""},
		{"a long command and its error", paste("+ set -e", "+ /usr/local/bin/shelf --level --bracket left --bracket right --screws 12 --wall brick", "run.sh: line 9: WALL: unbound variable"), "failed unknown root-cause bootstrap", "unbound"},
		{"a terminal broke a UUID", paste("status_reason: Failed to create certificates for Cluster: "+uuid(1)[:22], uuid(1)[22:]), "failed unknown symptoms-only", ""},
		{"Ansible's keys after its output", paste(`fatal: [a]: FAILED! => {"stderr": "The first step of the deployment has been started\nResource CREATE failed: resources.shelf: resources.bracket: resources.screw: ERROR", "stdout": ""}`), "failed unknown symptoms-only", ""},
	})
}

func TestOpenStackPasteReports(t *testing.T) {
	f := func(l logs, want string) {
		t.Helper()
		i := l.report(t).Incidents[0]
		got := i.Finding.Title + "\n" + strings.Join(i.Finding.Path, " > ") + "\n" + strings.Join(i.NextSteps, "\n")
		if !strings.Contains(got, want) {
			t.Errorf("no %q in\n%s", want, got)
		}
	}
	f(failuresList(""), "\nSteps > Deploy > 0\n")
	f(logs{"paste.txt": stack{"lab", 1, 2}.fault(0, "Port", "leg", 3, "")}, "leg failed, and the log stops")
	f(failuresList(""), "output show "+uuid(7))
	f(logs{"paste.txt": "BadRequest: resources.lb<file:///a/b.yaml>: the shelf is sideways\n"}, "\nlb\nopenstack stack failures list")
	f(logs{"paste.txt": "Cannot remove it:\n+----+\n| id | stack_name | stack_status |\n+----+\n| " + uuid(1) + " | lab | DELETE_FAILED |\n"}, "lab is DELETE_FAILED")
	f(logs{"paste.txt": "Cannot remove it:\n+----+\n| id | stack_name | stack_status |\n+----+\n| " + uuid(1) + " | lab | DELETE_IN_PROGRESS |\n"}, "lab is still")
}
