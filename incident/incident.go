package incident

import "time"

// Status says how an operation ended.
type Status string

// The statuses of an Incident.
const (
	Failed    Status = "failed"
	Stuck     Status = "stuck"
	Recovered Status = "recovered"
)

// Verdict says how much the logs show of the reason.
type Verdict string

// The verdicts, from the most that can be known to the least.
const (
	RootCause    Verdict = "root-cause"
	Unrecognised Verdict = "unrecognised"
	SymptomsOnly Verdict = "symptoms-only"
)

// Subject is what an operation acted on.
type Subject struct {
	// Kind is stack, cluster, machine, pod, node, service, image (ORC's), pool (of floating IPs), template
	// (of Cluster API's) or unknown.
	Kind string `json:"kind"`
	// Name is a root stack's name, or "namespace/name" for a Kubernetes object whose namespace is known.
	Name    string `json:"name"`
	ID      string `json:"id"`
	Project string `json:"project"`
	User    string `json:"user"`
	Deleted bool   `json:"deleted"`
	// ProjectName is the project's name, where the logs give it and Project holds the ID.
	ProjectName string `json:"project_name,omitempty"`
}

// Evidence is one physical line of a log.
type Evidence struct {
	File string     `json:"file"`
	Line int        `json:"line"`
	Host string     `json:"host"`
	Time *time.Time `json:"time"`
	// Text is the line, redacted, cut to 400 characters around what matters in it.
	Text    string `json:"text"`
	Service string `json:"service,omitempty"`
	// Focus is the byte offset in Text at which the part worth reading begins.
	Focus int `json:"focus,omitempty"`
}

// Finding is the deepest thing known about a failure. Its evidence has the most decisive line first.
type Finding struct {
	Signature string     `json:"signature"`
	Category  string     `json:"category"`
	Title     string     `json:"title"`
	Resource  string     `json:"resource"`
	Evidence  []Evidence `json:"evidence"`
	// Why explains the error to someone who has never met it.
	Why string `json:"why,omitempty"`
	// Path leads from the subject down to Resource.
	Path []string `json:"path,omitempty"`
	// Ranking says why this finding outranked the others.
	Ranking []string `json:"ranking,omitempty"`
}

// Symptom is a kind of line that followed from the finding.
type Symptom struct {
	Signature string     `json:"signature"`
	Title     string     `json:"title"`
	Count     int        `json:"count"`
	Evidence  []Evidence `json:"evidence"`
}

// Advice holds an incident's next steps by kind.
type Advice struct {
	// Likely lists the likely causes in order, where the logs do not show the cause.
	Likely []string `json:"likely,omitempty"`
	// Check holds read-only shell commands, with their values quoted.
	Check []string `json:"check,omitempty"`
	// Fix holds sentences, with any command in backticks. The last says whether the operation retries by itself.
	Fix []string `json:"fix,omitempty"`
	// Steps holds the checks and fixes in the order to take them: read-only ones first, destroying ones last.
	Steps []Step `json:"steps,omitempty"`
}

// Step is one thing to do.
type Step struct {
	Text string `json:"text"`
	// Command is a shell command with its values quoted, or empty.
	Command string `json:"command"`
	// Who is user or operator.
	Who string `json:"who"`
	// Where is client, controller, compute or node.
	Where string `json:"where"`
	// Changes is false for a step that only reads.
	Changes bool `json:"changes"`
}

// Cluster is the Kubernetes cluster that a subject is, or belongs to. What is not known is empty.
type Cluster struct {
	Name      string `json:"name"`
	ID        string `json:"id"`
	Namespace string `json:"namespace"`
	// Driver is magnum-heat, magnum-capi-helm, magnum-cluster-api, cluster-api or openshift.
	Driver string `json:"driver"`
}

// Impact says what a failure means for those who use its subject.
type Impact string

// The impacts.
const (
	// Unusable never came up, or is broken.
	Unusable Impact = "unusable"
	// ChangeFailed existed before, and should still work.
	ChangeFailed Impact = "change-failed"
	// Leftover is what a delete left behind.
	Leftover Impact = "leftover"
)

// Triage is what somebody on call has decided about an incident.
type Triage struct {
	// State is acknowledged, muted or closed.
	State string     `json:"state"`
	By    string     `json:"by"`
	At    *time.Time `json:"at"`
	// Until is when a mute ends.
	Until *time.Time `json:"until"`
	Note  string     `json:"note"`
}

// Object is one Kubernetes object of a cluster's tree of owners. The tree is listed depth first.
type Object struct {
	Kind  string `json:"kind"`
	Name  string `json:"name"`
	Depth int    `json:"depth"`
	// State is ready, waiting, failed or deleting.
	State string `json:"state"`
	// Reason is what its most telling condition says.
	Reason  string `json:"reason,omitempty"`
	AtFault bool   `json:"at_fault,omitempty"`
}

// Stack is one stack of a root's tree. The tree is listed depth first.
type Stack struct {
	Name string `json:"name"`
	ID   string `json:"id,omitempty"`
	// Resource is the stack's name within its parent, and empty for the root.
	Resource string `json:"resource,omitempty"`
	Depth    int    `json:"depth"`
	// State is complete, failed, cancelled or open.
	State   string     `json:"state"`
	Started *time.Time `json:"started,omitempty"`
	Ended   *time.Time `json:"ended,omitempty"`
	// OnPath marks the stacks that lead to the finding.
	OnPath bool `json:"on_path,omitempty"`
}

// Moment is one step in the course of an incident.
type Moment struct {
	Time *time.Time `json:"time"`
	// Lane is the stack, node or service where it happened.
	Lane string `json:"lane"`
	// Role is step, cause or consequence.
	Role string `json:"role"`
	What string `json:"what"`
	File string `json:"file,omitempty"`
	Line int    `json:"line,omitempty"`
}

// Link is one hop from the subject to the log that holds the finding.
type Link struct {
	Service string `json:"service"`
	// By names what joins this hop to the one before, such as "server 1f0c...".
	By       string   `json:"by,omitempty"`
	Evidence Evidence `json:"evidence"`
}

// Node says what a server that Heat waited for did and did not do.
type Node struct {
	Name      string     `json:"name"`
	Created   *time.Time `json:"created,omitempty"`
	FirstPoll *time.Time `json:"first_poll,omitempty"`
	LastPoll  *time.Time `json:"last_poll,omitempty"`
	Signalled *time.Time `json:"signalled,omitempty"`
	// Note puts that in a sentence.
	Note string `json:"note"`
}

// Incident is one failed or stuck operation on one subject.
type Incident struct {
	// ID comes from the subject and the operation alone: more logs do not change it.
	ID         string    `json:"id"`
	Subject    Subject   `json:"subject"`
	Status     Status    `json:"status"`
	Verdict    Verdict   `json:"verdict"`
	Finding    Finding   `json:"finding"`
	Symptoms   []Symptom `json:"symptoms"`
	NextSteps  []string  `json:"next_steps"`
	RequestIDs []string  `json:"request_ids"`

	// Action is the operation, such as CREATE or DELETE, where known.
	Action  string     `json:"action,omitempty"`
	Started *time.Time `json:"started,omitempty"`
	// Ended is when it failed, or for a stuck one when it last moved.
	Ended *time.Time `json:"ended,omitempty"`
	// Advice is NextSteps by kind.
	Advice Advice `json:"advice"`
	// Hosts lists the hosts whose logs took part.
	Hosts []string `json:"hosts,omitempty"`
	// Aliases lists the other names and UUIDs of its cluster, nodes, nested stacks, servers, ports and volumes.
	Aliases []string `json:"aliases,omitempty"`
	// Outage is the same sentence on incidents that failed together from one outage or on one host.
	Outage   string   `json:"outage,omitempty"`
	Chain    []Link   `json:"chain,omitempty"`
	Stacks   []Stack  `json:"stacks,omitempty"`
	Nodes    []Node   `json:"nodes,omitempty"`
	Timeline []Moment `json:"timeline,omitempty"`
	Objects  []Object `json:"objects,omitempty"`

	Cluster *Cluster `json:"cluster,omitempty"`
	// Operation says what the action does to a cluster, where that is known: resize, upgrade, node group create...
	Operation string  `json:"operation,omitempty"`
	Impact    Impact  `json:"impact,omitempty"`
	Triage    *Triage `json:"triage,omitempty"`
	// Unusual has, where no cause is known, the first lines that a good run lacks.
	Unusual []Evidence `json:"unusual,omitempty"`
	// FormerIDs lists the IDs that earlier releases gave this incident. They still find it.
	FormerIDs []string `json:"former_ids,omitempty"`
}

// Unresolved reports whether the incident neither recovered, nor lost its subject to a delete, nor was closed.
func (i *Incident) Unresolved() bool {
	return i.Status != Recovered && !i.Subject.Deleted && i.triageState() != "closed"
}

func (i *Incident) triageState() string {
	if i.Triage == nil {
		return "none"
	}
	return i.Triage.State
}

// Time returns when the incident failed, or else when it began, or else the zero time.
func (i *Incident) Time() time.Time {
	switch {
	case i.Ended != nil:
		return *i.Ended
	case i.Started != nil:
		return *i.Started
	}
	return time.Time{}
}
