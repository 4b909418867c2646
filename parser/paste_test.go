package parser_test

import (
	"fmt"
	"html"
	"mime/quotedprintable"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/loglens/loglens/parser"
)

// pasted returns a line for each line of each message: its physical line, its record's kind and fields, and its text.
func pasted(text string) string {
	var b strings.Builder
	parser.New(&parser.Origin{}).ParseDocument([]byte(text), func(r *parser.Record) {
		kind := string(r.Format)
		if r.Format == parser.CLI || r.Format == parser.Text {
			kind = strings.TrimSpace(kind + " " + string(r.Logger))
			for _, f := range r.Fields {
				kind += fmt.Sprintf(" %s=%s", f.Key, f.Value)
			}
		}
		offset := 0
		for s := range strings.SplitSeq(string(r.Message), "\n") {
			fmt.Fprintf(&b, "%d %s | %s\n", r.LineAt(offset), kind, s)
			offset += len(s) + 1
		}
	})
	return b.String()
}

func samplePastes(t testing.TB) map[string]string {
	paths, _ := filepath.Glob("testdata/pastes/*.txt")
	samples := map[string]string{}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		samples[strings.TrimSuffix(filepath.Base(path), ".txt")] = string(text)
	}
	return samples
}

func TestParseDocumentSamples(t *testing.T) {
	samples := samplePastes(t)
	f := func(name string, want ...string) {
		t.Helper()
		got := "\n" + pasted(samples[name])
		for _, w := range want {
			if !strings.Contains(got, w) {
				t.Errorf("%s: no %q in%s", name, w, got)
			}
		}
	}
	f("mail", "\n3 text prose=1 | My cluster fails", "was found. There are not enough hosts available., Code: 500\"\n", "\n19 text prose=1 | Any ideas?\n",
		"\n17 oslo | heat.common.exception.ResourceInError: Went to status ERROR\n", ": Quota exceeded for cores: Requested 8, but already used 18 of 20 cores (HTTP 403)\n")
	f("failures-list", "\n1 text command=1 kind=stack name=overcloud | openstack stack failures list overcloud --long\n", "\n10 cli stack-resource name=0 stack=overcloud",
		"\n22 cli stack-resource name=NovaCompute stack=overcloud", "\n23 text | Heat Stack create failed.\n")
	f("failures-list-squeezed", "name=master_config_deployment stack=k8s-abc", "status=CREATE_FAILED | error: manifest unknown\n")
	f("machine-yaml", "reason=CreateError cluster=c1 owner=Machine/other status=Failed failure=true | instance failed", `error message: {"badRequest": "Invalid key_name provided."}`,
		"\n21 cli machine name=m-0 namespace=ns1 type=OpenStackMachine api=infrastructure.cluster.x-k8s.io/v1beta1 status=Ready=False reason=InstanceCreateFailed severity=Error | error creating Openstack instance: Quota exceeded for cores: Requested 8, it's over\n")
	f("machine-describe", "reason=InvalidConfiguration cluster=x status=Failed failure=true | Unable to find flavor with name x\n", "status=InstanceExists=False", `got 409 instead {"NeutronError"`,
		"object=Machine/openshift-machine-api/w-0 | InvalidConfiguration\n")
	f("node-describe", "taints=node.cloudprovider.kubernetes.io/uninitialized=true:NoSchedule,node.kubernetes.io/not-ready:NoSchedule", "status=Ready=False reason=KubeletNotReady | container runtime")
	f("pod-describe", "cli pod name=occm-x namespace=kube-system type=Pod status=CrashLoopBackOff", "\n14 klog | Cloud provider could not be initialized\n")
	f("clusterctl", "\n2 cli cluster name=c1 type=Cluster api=cluster.x-k8s.io status=Ready=False", "\n6 cli machine name=c1-cp-abc type=Machine api=cluster.x-k8s.io status=InfrastructureReady=False cluster=c1 severity=Error reason=InstanceStateError")
	f("coe-cluster-show", "cli coe-cluster name=k8s stack_id=91c4e7a2-", "| Resource CREATE failed: ResourceInError: resources.kube_masters.resources[0].resources.kube-master: Went to", "No valid host was found", "| can't do it\n")
	f("table-in-mail", "Quota exceeded for ram: Requested 4096\n", "| Exceeded maximum number of retries\n")
	f("table-flattened", "cli coe-cluster name=k8s status=CREATE_FAILED | Quota exceeded\n")
	f("table-cut", "\n1 cli coe-cluster status=CREATE_FAILED | Resource CREATE failed: Quota exceeded for cores\n2 cli coe-cluster status=CREATE_FAILED | b c\n")
	f("table-in-terminal", "No valid host was found")
	f("grepped-rows", "\n1 cli stack-resource name=kube_masters stack=k8s-abc", "\n3 cli stack-event name=srv status=CREATE_FAILED | BadRequest: Invalid key_name provided. (HTTP 400)\n", "\n4 cli other | | odd")
	f("ansible", "cli stack-event name=A stack=overcloud path=overcloud.A status=CREATE_FAILED | Error: \"x\" is bad\n", "| c d\n")
	f("deployment-json", "\n6 cli deployment id=4da2083f-0b2c-4b9d-8df5-8468e0de3028 status=CREATE_FAILED | Error: no space left\n")
	f("deployment-output", "\n6 cli deployment | curl: (7) Failed to connect\n")
	f("server-show", "cli other type=Server status=ERROR | No valid host was found.")
	f("get-events", "object=Pod/kube-system/occm-1 | Back-off restarting", "reason=CreatingLoadBalancerFailed | Error creating load balancer\n")
	f("get-machines", "\n2 cli machine name=c1-cp-abc type=Machine status=Provisioning age=40m cluster=c1", "\n4 text")
	f("k9s", "x509: certificate signed by unknown authority\n")
	f("quoted-printable", "klog | Reconciler error: Quota exceeded for cores\n")
	f("pretty-printed", "klog | Reconciler error: bad thing\n", "klog-json | Reconciler error: no flavor\n")
	f("two-on-a-line", "\n1 oslo | first\n1 oslo | second thing\n1 text prose=1 | I think")
	f("status-fragment", "cli machine type=Machine reason=UpdateError status=Failed | Failure detected", "state \"ERROR\" is unexpected\n")
	f("condition-fragment", "\n1 cli other status=Ready=False reason=InstanceCreateFailed severity=Error | error creating instance: no valid\n")
	f("stack-yaml", "cli stack name=foo status=CREATE_FAILED stack=foo | Resource CREATE failed: WaitConditionTimeout: resources.wait: 0 of 1 received\n")
	f("traceback", "\n1 text prose=1 | I ran it", "requires authentication. (HTTP 401)\n", "Error validating value 'cirros'")
	f("journal-in-mail", "\n1 journal | Authorization failed: Unable to establish connection to http")
}

func wrapAtSpaces(text string, width int, prefix string) string {
	var b strings.Builder
	for line := range strings.Lines(text) {
		row := ""
		for word := range strings.FieldsSeq(line) {
			if row != "" && len(row)+len(word) > width {
				b.WriteString(prefix + strings.TrimSpace(row) + "\n")
				row = ""
			}
			row += word + " "
		}
		b.WriteString(prefix + strings.TrimSpace(row) + "\n")
	}
	return b.String()
}

func wrapAnywhere(text string, width int) string {
	var b strings.Builder
	for line := range strings.Lines(text) {
		for ; len(line) > width+1; line = line[width:] {
			b.WriteString(line[:width] + "\n")
		}
		b.WriteString(line)
	}
	return b.String()
}

// damaged returns text as it looks after each kind of damage.
func damaged(text string) map[string]string {
	var encoded strings.Builder
	w := quotedprintable.NewWriter(&encoded)
	_, _ = w.Write([]byte("<div>" + strings.ReplaceAll(html.EscapeString(text), "\n", "<br>") + "</div>"))
	_ = w.Close()
	forms := map[string]string{
		"html mail": encoded.String(),
		"flattened": "Hello, I see this: " + strings.Join(strings.Fields(text), " ") + " Any ideas?",
		"fenced":    "I got:\n```console\n" + text + "```\nWhy?\n",
		"gist":      strings.ReplaceAll(text, "\n", " | |\n"),
		"spaced":    strings.ReplaceAll(wrapAtSpaces(text, 72, ""), "\n", "\n\n"),
		"bullets":   "*   " + strings.ReplaceAll(text, "\n", "\n*   "),
		"curly":     strings.NewReplacer(` "`, " “", `"`, "”", " ", "\u00a0").Replace(text),
		"ansible":   `fatal: [ctl]: FAILED! => {"stdout": ` + strconv.Quote(text) + "}\n",
	}
	for width := 64; width <= 120; width++ {
		forms[fmt.Sprint("mail at ", width)] = "Hi,\n\n" + wrapAtSpaces(text, width, "> > ") + "Thanks\n"
	}
	for width := 80; width <= 140; width++ {
		forms[fmt.Sprint("terminal at ", width)] = wrapAnywhere(text, width)
	}
	return forms
}

const (
	heatLines = `2024-02-03 10:11:12.345 27 INFO heat.engine.stack [req-0c6e1f52-7d1b-4c55-9a51-3f0b6a1d2e77 - - - - -] Stack CREATE FAILED (oak-a1b2c3d4e5f6): Resource CREATE failed: ResourceInError: resources.kube_masters: Went to status ERROR due to "Message: No valid host was found. There are not enough hosts available., Code: 500"
2024-02-03 10:11:13.001 27 WARNING heat.engine.worker [req-0c6e1f52-7d1b-4c55-9a51-3f0b6a1d2e77 - - - - -] Stack oak-a1b2c3d4e5f6 was cancelled before its traversal had been started by an engine
`
	capoLines = `E0203 10:11:12.345678       1 controller.go:326] "Reconciler error" err="providerClient authentication err: Get \"https://keystone.example.org/\": x509: certificate signed by unknown authority" controller="openstackmachine" controllerKind="OpenStackMachine" OpenStackMachine="lab/oak-md-0-abcde" namespace="lab" name="oak-md-0-abcde"
I0203 10:11:13.345678       1 openstackmachine_controller.go:99] "Cluster infrastructure is not ready yet" controller="openstackmachine" controllerKind="OpenStackMachine" namespace="lab"
`
)

func TestParseDocumentUndoesDamage(t *testing.T) {
	for _, text := range []string{heatLines, capoLines} {
		first, _, _ := strings.Cut(pasted(text), "\n")
		want := first[1:] + "\n"
		for name, form := range damaged(text) {
			if got := pasted(form); !strings.Contains(got, want) {
				t.Errorf("%s: no %q in\n%s", name, want, got)
			}
		}
	}
}

func TestAFramesLastRowMayLackItsRightBorder(t *testing.T) {
	text := `E0302 07:41:26.518203       1 controller.go:326] "Reconciler error" err="the server's flavor is unknown" │` +
		"\n" + `│ controller="openstackmachine" name="m-0"` + "\n"
	if got, want := pasted(text), "1 klog | Reconciler error: the server's flavor is unknown\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestParseDocumentRedactsThroughDamage(t *testing.T) {
	const text = `2024-02-03 10:11:12.345 27 ERROR heat.engine.resource [-] The deployment was refused with the input {"user": "oak", "password": "Zq7Zq7Zq7Zq7Zq7Zq7"} and will not be tried again, because the server is in a state that does not allow it
2024-02-03 10:11:12.346 27 ERROR heat.engine.resource [-] The deployment has failed, and so the stack that it belongs to will be rolled back as soon as all of its other resources are complete
`
	for name, form := range damaged(text) {
		parser.New(&parser.Origin{}).ParseDocument([]byte(form), func(r *parser.Record) {
			if all := fmt.Sprintf("%s %s %s", r.Text, r.Message, r.Fields); strings.Contains(all, "Zq7") {
				t.Errorf("%s: the password is in %s", name, all)
			}
		})
	}
}

func TestParseDocumentLeavesCleanLogs(t *testing.T) {
	for _, text := range []string{
		"", heatLines, capoLines,
		heatLines + "Neutron server returns request_ids: ['req-1']\n\n" + heatLines,
		"E0203 10:11:12.345678       1 controller.go:326] \"Reconciler error\" err=<\n\tbut got 409 instead\n\t{\"NeutronError\": {}}\n > controller=\"openstackcluster\"\n",
		strings.Repeat("+ kubectl get nodes\nNAME   STATUS   ROLES   AGE\nn-0    Ready    master  1m\n", 10),
	} {
		sameAsParse(t, &parser.Origin{}, text)
	}
}

func TestIsDocument(t *testing.T) {
	samples := samplePastes(t)
	for _, name := range []string{"failures-list", "machine-yaml", "machine-describe", "clusterctl", "coe-cluster-show", "deployment-json", "get-events"} {
		if !parser.IsDocument([]byte(samples[name])) {
			t.Errorf("%s is not taken for CLI output", name)
		}
	}
	for _, text := range []string{"", heatLines, capoLines, samples["traceback"], `{"ts":1,"msg":"a","status":"CREATE_FAILED"}`, "apiVersion: v1\nkind: ConfigMap\n"} {
		if parser.IsDocument([]byte(text)) {
			t.Errorf("%q is taken for CLI output", text)
		}
	}
}

func FuzzParseDocument(f *testing.F) {
	for _, text := range samplePastes(f) {
		f.Add(text)
	}
	for name, text := range damaged(heatLines) {
		if !strings.Contains(name, " at ") || strings.HasSuffix(name, " 80") {
			f.Add(text)
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		lines := strings.Split(text, "\n")
		covered, previous := make([]bool, len(lines)), 1
		parser.IsDocument([]byte(text))
		parser.New(&parser.Origin{}).ParseDocument([]byte(text), func(r *parser.Record) {
			if r.Line < previous || r.Lines < 1 || r.Line+r.Lines-1 > len(lines) {
				t.Fatalf("a record has lines %d+%d of %d, after one at %d", r.Line, r.Lines, len(lines), previous)
			}
			previous = r.Line
			for i := range r.Lines {
				covered[r.Line-1+i] = true
			}
		})
		for i, s := range lines {
			if !covered[i] && strings.Trim(strings.TrimSpace(s), "\x00") != "" {
				t.Fatalf("line %d is in no record", i+1)
			}
		}
	})
}

const (
	jobOutput = `2024-02-03 10:11:12.345678 | builder | TASK [shelf : Make sure that the directory exists] ****************
2024-02-03 10:11:12.345679 | builder | changed: [oak-0] => (item=/var/lib/shelf)
2024-02-03 10:11:12.345680 | builder | ok: [oak-1] => {"changed": false, "mode": "0755", "path": "/var/lib/shelf"}
2024-02-03 10:11:12.345681 | builder | The following packages will be installed:
2024-02-03 10:11:12.345682 | builder |   libshelf python3-shelf
2024-02-03 10:11:12.345683 | builder | 2024-02-03 10:11:12Z [oak.Shelf.0]: CREATE_COMPLETE  state changed
`
	dumpedObject = `- apiVersion: cluster.x-k8s.io/v1beta1
  kind: Machine
  metadata:
    creationTimestamp: "2024-02-03T10:11:12Z"
    labels:
      cluster.x-k8s.io/cluster-name: oak
    name: oak-md-0-abcde
    namespace: lab
  spec:
    clusterName: oak
  status:
    conditions:
    - lastTransitionTime: "2024-02-03T10:11:13Z"
      message: 1 of 2 completed
      reason: WaitingForInfrastructure
      status: "False"
      type: Ready
    phase: Provisioning
`
)

func BenchmarkParseDocument(b *testing.B) {
	samples := samplePastes(b)
	for name, unit := range map[string]string{
		"clean": heatLines + capoLines,
		"mail":  samples["mail"],
		"cli":   samples["coe-cluster-show"] + samples["machine-yaml"] + samples["get-events"],
		"job":   jobOutput,
		"dump":  dumpedObject,
		"flat":  strings.ReplaceAll(heatLines, "\n", " "),
	} {
		// The same speed at both sizes shows that the time is linear.
		for _, size := range []int{10 << 10, 1 << 20} {
			text := strings.Repeat(unit, size/len(unit))
			b.Run(fmt.Sprintf("%s/%dKiB", name, size>>10), func(b *testing.B) {
				p := parser.New(&parser.Origin{})
				b.SetBytes(int64(len(text)))
				b.ReportAllocs()
				for b.Loop() {
					p.ParseDocument([]byte(text), func(*parser.Record) {})
				}
			})
		}
	}
}

func ExampleParser_ParseDocument() {
	mail := `I can't create my stack:
> $ openstack stack show oak
> | stack_status        | CREATE_FAILED                     |
> | stack_status_reason | Resource CREATE failed: Quota     |
> |                     | exceeded for cores                |
`
	parser.New(&parser.Origin{File: "mail.txt"}).ParseDocument([]byte(mail), func(r *parser.Record) {
		if r.Format == parser.CLI {
			fmt.Printf("%s %s, line %d: %s\n", r.Logger, r.Field("name"), r.LineAt(0), r.Message)
		}
	})
	// Output: stack oak, line 4: Resource CREATE failed: Quota exceeded for cores
}
