package manual

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// Every secret holds "Zq9".
const secrets = `++ TRUSTEE_PASSWORD=aZq9^r!x
++ KUBE_SERVICE_ACCOUNT_PRIVATE_KEY='-----BEGIN RSA PRIVATE KEY-----\nMIIZq9\n-----END RSA PRIVATE KEY-----'
++ PASSWORD='two Zq9 words'
+ export 'OS_PASSWORD=two Zq9 words'
[2026-12-25 01:55:55,400] (heat-config) [INFO] deploy_password=a"Zq9
+ curl -H 'X-Auth-Token: 1Zq9' -H 'Authorization: Bearer Zq9' --user admin:Zq9 -d '{"password": "a\"Zq9"}'
body="{\"adminPass\": \"Zq9\"}" {'auth_token': u'Zq9'} --os-password Zq9 gAAAAABlNyvBS0_grlCDMYFjBhVjZq9
rabbit://openstack:Zq9@ctl1:5672,openstack:Zq9@ctl2:5672/ https://heat.example.net/v1/signal?Signature=Zq9%3D
    password: Zq9
-----BEGIN PRIVATE KEY-----
Zq9AhtPNo4waRNOASwrQwcIPTqb3SBuJOXw2G4T1mNmVZM+wrQTRllmgXk20dSQE
Zq9zofY=
-----END PRIVATE KEY-----
`

const harmless = `failed to get token: Unauthorized
secrets "cloud-config" not found
GET /v1/2ce42711b6924056aa08493510d1a53e/stacks/rowan/47cf56e6a56841bfb76acdd4d6d26dea/resources/server
`

// sosReport runs the real sos with only this plugin on the files in root, and checks that the report holds no secret.
// It returns the archive and all the text in it.
func sosReport(t *testing.T, root, flags string) (archive, text string) {
	sos := need(t, "sos")
	skipUnless(t, os.Geteuid() == 0, "root, for sos")
	plugins, err := filepath.Abs(filepath.Join(top, "deploy/sos"))
	must(t, err)
	// sos 4.0 takes the sysroot from its flag, and 4.12 only from the variables that a toolbox container sets.
	sh := shell{dir: t.TempDir(), env: []string{"container=oci", "HOST=" + root, "SOS=" + sos, "PLUGINS=" + plugins, "PYTHONDONTWRITEBYTECODE=1"}}
	write(t, filepath.Join(sh.dir, "launch.py"), `import os, runpy, sos.report.plugins
sos.report.plugins.__path__.append(os.environ["PLUGINS"])
runpy.run_path(os.environ["SOS"], run_name="__main__")
`)
	said := sh.run(t, `$(sed -n '1s/^#!//p' "$SOS") launch.py report --batch -o loglens --sysroot "$HOST" --tmp-dir "$PWD" `+flags+` 2>&1`)
	found, err := filepath.Glob(filepath.Join(sh.dir, "sosreport-*.tar.xz"))
	if err != nil || len(found) != 1 {
		t.Fatalf("sos made %v (%v), and said:\n%s", found, err, said)
	}
	lacks(t, sh.run(t, "tar -tf "+found[0]), "plugin-errors")
	text = sh.run(t, "tar -xOf "+found[0])
	lacks(t, text, "Zq9")
	return found[0], text
}

func lacks(t *testing.T, text string, parts ...string) {
	t.Helper()
	for line := range strings.Lines(text) {
		for _, part := range parts {
			if strings.Contains(line, part) {
				t.Errorf("the report holds %q", line)
			}
		}
	}
}

func TestSosOnAController(t *testing.T) {
	t.Parallel()
	root := t.TempDir()
	logs := makeController(t, root, "/var")
	write(t, filepath.Join(logs, "magnum/magnum-conductor.log"), secrets+harmless)
	write(t, filepath.Join(logs, "nova/nova-api.log.2"), secrets+"a rotated line\n")
	write(t, filepath.Join(logs, "nova/nova-api-access.log"), "a request\n")
	write(t, filepath.Join(logs, "nova/nova-api.log.3.gz"), "not gzip")
	write(t, filepath.Join(root, "etc/passwords.yml"), "behind a link\n")
	must(t, os.Symlink(filepath.Join(root, "etc/passwords.yml"), filepath.Join(logs, "heat/link.log")))
	shell{dir: logs}.run(t, "gzip nova/nova-api.log.2")

	archive, text := sosReport(t, root, "")
	contains(t, text, harmless, "a rotated line", "could not collect")
	lacks(t, text, "a request\n", "behind a link")
	r := diagnosis(t, shell{}, "loglens diagnose "+archive)
	wantCause(t, r, "rowan", "quota")
	direct := diagnosis(t, shell{dir: top}, "loglens diagnose testdata/kolla")
	if got, want := r.Incidents[0].Finding.Evidence[0], direct.Incidents[0].Finding.Evidence[0]; got.Line != want.Line ||
		!strings.HasSuffix(got.File, "/var/log/kolla/heat/heat-engine.log") {
		t.Errorf("the proof is %s:%d, and in the sample line %d", got.File, got.Line, want.Line)
	}
}

func TestSosGivesEachLogItsOwnBudget(t *testing.T) {
	t.Parallel()
	root := t.TempDir()
	logs := makeController(t, root, "/var")
	filler := strings.Repeat("2026-12-25 01:40:00.000 7 INFO heat.api [-] "+strings.Repeat("poll ", 50)+"\n", 4000)
	write(t, filepath.Join(logs, "heat/heat-api-cfn.log.1"), "the rotated file\n")
	write(t, filepath.Join(logs, "heat/heat-api-cfn.log"), "the first line\n"+filler+secrets+"the last line\n")

	archive, text := sosReport(t, root, "--log-size 1")
	contains(t, text, "the last line")
	lacks(t, text, "the first line", "the rotated file")
	r := diagnosis(t, shell{}, "loglens diagnose "+archive)
	wantCause(t, r, "rowan", "quota")
	var missing string
	for _, m := range r.Missing {
		missing += m.What
	}
	contains(t, missing, "only the end of heat-api-cfn.log", "heat-api-cfn.log.1 for size")

	_, text = sosReport(t, root, "--log-size 1 --all-logs")
	contains(t, text, "the first line", "the rotated file")
}

func TestSosOnANode(t *testing.T) {
	t.Parallel()
	root := t.TempDir()
	makeNode(t, root, secrets)
	archive, text := sosReport(t, root, "")
	contains(t, text, "podman[2492]: ++ TRUSTEE_PASSWORD=[redacted]\n", "\n++ PASSWORD='[redacted]'\n")
	lacks(t, text, "the state of a deployment", "a line of another unit")
	r := diagnosis(t, shell{}, "loglens diagnose "+archive)
	wantCause(t, r, "cedar-olfrtjncrutz", "connectivity")
	contains(t, inputs(r), filepath.Base(scriptLog))
}
