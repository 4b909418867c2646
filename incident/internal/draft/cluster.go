package draft

// Cluster is the Kubernetes cluster that a subject is, or belongs to. See incident.Cluster.
type Cluster struct{ Name, ID, Namespace, Driver string }

// MagnumHeat is the Driver of a cluster that Magnum makes with a Heat stack.
const MagnumHeat = "magnum-heat"

// Impact says what a failure means for those who use its subject. See incident.Impact.
type Impact string

// The impacts.
const (
	Unusable     Impact = "unusable"
	ChangeFailed Impact = "change-failed"
	Leftover     Impact = "leftover"
)

// Object is one object of a cluster's tree of owners. See incident.Object.
type Object struct {
	Kind, Name string
	Depth      int
	State      string
	Reason     string
	AtFault    bool
}

// What the course of a Cluster API cluster tells, where its lines give no cause.
const (
	Paused           Inference = "paused"
	NoInfrastructure Inference = "no-infrastructure"
	Unresolved       Inference = "unresolved"
	NoServer         Inference = "no-server"
	NoControlPlane   Inference = "no-control-plane"
	APILost          Inference = "api-lost"
	NoProviderID     Inference = "no-provider-id"
	NoNode           Inference = "no-node"
	RemediationLoop  Inference = "remediation-loop"
	StaleCondition   Inference = "stale-condition"
	StaleFailure     Inference = "stale-failure"
	MagnumWaits      Inference = "magnum-waits"
	MagnumFailed     Inference = "magnum-failed"
)

// Note names a reservation that is added to the reason for a finding.
type Note string

// AgeUnknown is for a wait in a dump, which holds no clock.
const AgeUnknown Note = "age-unknown"
