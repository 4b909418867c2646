package incident

import (
	"cmp"
	"slices"
	"strings"

	"github.com/loglens/loglens/incident/internal/event"
	"github.com/loglens/loglens/signatures"
)

// What happens once the cause is mended.
const (
	retryStack      = "Heat does not retry a failed operation: update the stack, or delete and create it again."
	retryRefused    = "Heat changed nothing: send the request again."
	retryStuck      = "Heat waits until the stack's timeout. Cancel or update the stack, or delete and create it again."
	retryMagnum     = "Magnum does not retry: delete the cluster and create it again, or repeat the request."
	retryController = "The controller retries by itself, with growing pauses of up to some minutes."
	retryTerminal   = "The controller does not retry this: delete the Machine, and its owner makes a new one."
	retryService    = "The service reconnects by itself if it is running. Otherwise start it again."
)

// These findings come from the course of events rather than from one message, so no pattern can stand for them.
var (
	refusedAdvice = signatures.Signature{
		Why: "Heat checks a template before it builds anything. With debug logging off, it gives the reason for a refusal only to the client.",
		Likely: []string{
			"The template or its parameters are wrong: an unknown property, a missing parameter or a dangling reference.",
			"An image, flavor, key pair or network that it names does not exist in the project.",
			"heat-engine could not reach a service to check those names.",
		},
		Check: []string{"openstack stack create --dry-run -t TEMPLATE -e ENVIRONMENT {stack}", "grep -r {request} /var/log/kolla/heat  # on each controller"},
		Fix:   []string{"Ask the user for the client's error, or repeat the request with the same template to see it."},
	}
	stalledAdvice = signatures.Signature{
		Why: "Heat logs when it starts on a resource, and nothing while it waits for one.",
		Likely: []string{
			"A server is not running its script, or cannot reach Heat to say that it has.",
			"Nova, Cinder or Octavia still has the resource pending.",
			"heat-engine lost the work: its queue was down, or a worker was killed.",
		},
		Check: []string{"openstack orchestration service list"},
	}
	replacedAdvice = signatures.Signature{
		ID: "heat-engine-replaced", Category: "control-plane",
		Title: "heat-engine was restarted while it was working on the stack",
		Why:   "The engine keeps running work in memory. With convergence nothing resumes or fails it after a restart, so the stack stays in progress.",
		Check: []string{"openstack orchestration service list", "openstack stack show -c stack_status -c updated_time {stack_id}"},
		Fix:   []string{"An operator should find why heat-engine stopped, and can mark the stack as failed with `heat-manage reset_stack_status {stack_id}`."},
	}
	scriptAdvice = signatures.Signature{
		Why: "The node's scripts are traced and stop at the first command that fails. Their log is buffered, so a running script's newest lines may be missing.",
		Likely: []string{
			"The last command shown failed, or is waiting for something that never comes: a disk, a download or the Kubernetes API.",
			"The node ran out of memory, or was restarted.",
		},
		Check: []string{"openstack console log show {node}"},
	}
)

// Commands that fetch what the logs at hand do not show.
const fetchNodeLogs = "ssh core@{node} 'sudo journalctl -u heat-container-agent --no-pager; sudo tail -n 200 /var/log/heat-config/heat-config-script/*.log'"

var fetchByKind = map[string][]string{
	"stack":   {"openstack stack failures list --long {stack}", "openstack stack resource list -n 5 {stack_id}"},
	"magnum":  {"openstack coe cluster show -c status_reason -c faults -c stack_id {cluster}", "openstack stack resource list -n 5 {stack_id}"},
	"cluster": {"kubectl -n {namespace} describe openstackcluster {cluster}", "kubectl -n capo-system logs deploy/capo-controller-manager"},
	"machine": {"kubectl -n {namespace} describe machine {machine}", "openstack server show -c status -c fault {server}", "openstack console log show {server}"},
	"node":    {"kubectl describe node {node}", "kubectl -n kube-system logs ds/openstack-cloud-controller-manager"},
	"pod":     {"kubectl -n {namespace} describe pod {subject}", "kubectl -n {namespace} logs --previous {subject}"},
	"service": {"loglens search --from LOGS -C 20 service:{subject} level:error"},
	"openshift": {
		"oc -n openshift-machine-api describe machine {machine}", "oc -n openshift-machine-api logs deploy/machine-api-controllers -c machine-controller --tail=200",
		"openstack server show -c status -c fault {machine}", "openstack console log show --lines 200 {machine}",
	},
	"octavia":     {"openstack loadbalancer status show LOADBALANCER", "grep -i error /var/log/kolla/octavia/octavia-worker.log  # on each controller"},
	"installer":   {"openshift-install gather bootstrap --dir DIR", "oc -n openshift-machine-api get machines"},
	"balancer":    {"kubectl -n {namespace} describe service {service}", "kubectl -n kube-system logs daemonset/openstack-cloud-controller-manager --tail=100"},
	"cluster-api": {"kubectl get clusters,machines,openstackmachines -A", "kubectl -n capo-system logs deploy/capo-controller-manager"},
	"kubernetes":  {"kubectl get nodes,pods -A -o wide", "kubectl get events -A --field-selector type=Warning"},
	"boot":        {"openstack console log show {node}", "sudo journalctl -b -p warning --no-pager; sudo tail -n 100 /var/log/cloud-init-output.log  # on the node"},
	"unknown":     {"loglens diagnose /var/log/kolla  # on each controller, or with the whole log that these lines are from"},
}

var likelyByKind = map[string]string{
	"openshift": "Its server did not boot, cannot fetch its Ignition config, or waits for its certificate requests to be approved.",
	"balancer":  "The cloud controller manager is not running, or Octavia refused or has not finished the load balancer: the Service's events say which.",
	"node":      "kubelet has stopped or cannot reach the API, or the node has no pod network: its conditions say which.",
	"pod":       "No node accepts it, or its image, volume or network is not ready: its events say which.",
	"stack":     "A resource below the stack failed or is waiting, and its own service or node has the reason.",
	"magnum":    "A node's script is failing or waiting, or the node cannot reach Keystone and Heat.",
	"cluster":   "A network, router or load balancer of the cluster did not come up, and Neutron's or Octavia's log has the reason.",
	"machine":   "Its server did not boot, or booted and could not join the cluster: Nova's fault or the console log has the reason.",
}

var likelyByConduct = map[string]string{
	neverCalled:    " never called heat-api: it did not boot, or cannot resolve, reach or trust the public Keystone and Heat endpoints.",
	stoppedPolling: " fetched its work and then fell silent: its script is hanging.",
}

// learn takes from the finding the values that advice needs.
func (q *inquiry) learn(best *candidate) {
	s := q.subject
	q.set("subject", bareName(s.Name))
	q.set("project", s.Project)
	q.set("namespace", namespaceOf(s.Name))
	q.set("node", best.node)
	q.set("failing-host", best.value("host"))
	if strings.HasPrefix(best.log.Service, "nova-compute") {
		q.set("failing-host", best.log.Host)
	}
	q.set("host", best.log.Host)
	if len(q.requests) > 0 {
		q.set("request", q.requests[0].Request())
	}
	q.set(s.Kind, bareName(s.Name))
	if s.Kind == "stack" {
		q.set("stack_id", s.ID)
	}
	q.set("stack", q.values["stack_id"])
	q.set("stack_id", q.values["stack"])
	if stack := q.values["stack"]; stack != "" && event.ParseID(stack).IsZero() {
		q.set("node", magnumNode(stack, best.path))
	}
	if event.IsServer(best.class) {
		q.set("server", best.target.String())
	}
	for _, lead := range best.leads {
		if lead.What == "server" {
			q.set("server", lead.ID.String())
		}
	}
	q.set("node", q.values["machine"])
	q.set("server", q.values["node"])
}

// lookup returns the values for a candidate's templates: its own groups first. q may be nil.
func (q *inquiry) lookup(c *candidate) func(string) string {
	return func(name string) string {
		switch value := c.value(name); {
		case value != "":
			return value
		case name == "resource" && len(c.path) > 0:
			return c.path[len(c.path)-1]
		case name == "resource_id":
			return c.target.String()
		case q == nil:
			return ""
		}
		return q.values[name]
	}
}

// advise goes from read-only checks to the change, and ends with whether the operation then retries by itself.
func (a *analysis) advise(q *inquiry, best *candidate, verdict Verdict) Advice {
	var advice Advice
	kind, value := q.adviceKind(best), q.lookup(best)
	check := func(templates ...string) {
		for _, template := range templates {
			if rest, ok := strings.CutPrefix(template, "kubectl "); ok && kind == "openshift" {
				template = "oc " + rest
			}
			if command := signatures.Command(template, value); !slices.ContainsFunc(advice.Check, func(c string) bool {
				return c == command || strings.HasPrefix(c, command+" | ")
			}) {
				advice.Check = append(advice.Check, command)
			}
		}
	}
	s := cmp.Or(a.signature(best), &signatures.Signature{})
	for _, sentence := range s.Likely {
		advice.Likely = append(advice.Likely, signatures.Text(sentence, value))
	}
	check(s.Check...)
	for _, sentence := range s.Fix {
		advice.Fix = append(advice.Fix, signatures.Text(sentence, value))
	}
	if verdict != RootCause && s != &refusedAdvice {
		named := slices.ContainsFunc(advice.Check, func(c string) bool { return strings.Contains(c, q.values["subject"]) })
		if !named || len(advice.Check) < 2 {
			check(fetchByKind[kind]...)
		}
		onNode := slices.ContainsFunc(advice.Check, func(c string) bool { return strings.Contains(c, "heat-config-script") })
		if (rootOfHost(q.values["node"]) != "" || kind == "magnum") && best.node == "" && !onNode {
			check(fetchNodeLogs)
		}
	}
	if i := slices.IndexFunc(q.nodes, func(n Node) bool { return n.Name == q.values["node"] || len(q.nodes) == 1 }); i >= 0 && verdict == SymptomsOnly && best.node == "" {
		// What the node did and did not do says more than any general list.
		if likely := likelyByConduct[q.nodes[i].Note]; likely != "" {
			advice.Likely = slices.Insert(advice.Likely, 0, q.nodes[i].Name+likely)
		}
	}
	if verdict == SymptomsOnly && len(advice.Likely) == 0 {
		advice.Likely = []string{cmp.Or(likelyByKind[kind], "These lines say that something failed but not why: the reason is in earlier lines, or in the log of the program that was called.")}
	}
	if verdict == Unrecognised {
		advice.Fix = append(advice.Fix, "No signature knows this error. `loglens signatures new` drafts one, so that the next report has the fix.")
	}
	if q.retry != "" && q.status != Recovered && !q.subject.Deleted {
		advice.Fix = append(advice.Fix, q.retry)
	}
	// What an operator can run from anywhere comes before what needs a login.
	slices.SortStableFunc(advice.Check, func(a, b string) int { return cmp.Compare(needsLogin(a), needsLogin(b)) })
	return advice
}

func needsLogin(command string) int {
	if strings.HasPrefix(command, "ssh ") || strings.Contains(command, "# on ") {
		return 1
	}
	return 0
}
