# The kubeadm control plane provider: etcd, static pods, certificates and versions.

- id: capi-etcd-no-space
  role: cause
  category: capacity
  match: 'Etcd (?:member )?reports alarms\s*:[\w, ]{0,40}NOSPACE'
  title: etcd has reached its size limit
  why: etcd refuses writes after a NOSPACE alarm, and the control plane is neither scaled nor upgraded.
  check:
    - kubectl -n {namespace} describe kubeadmcontrolplane
  fix:
    - (node) Take a snapshot, compact and defragment each member, then run `etcdctl alarm disarm`. Raise quota-backend-bytes if it comes back.
  explains: [capi-etcd-unhealthy]
  upstream: kubernetes-sigs/cluster-api controlplane/kubeadm/internal/workload_cluster_conditions.go
  examples:
    match: ['Etcd reports alarms: NOSPACE']
    no_match: ['Etcd reports alarms: CORRUPT']

- id: capi-etcd-member-mismatch
  role: cause
  category: bootstrap
  match: 'Etcd member (?<member>\S+)(?: \(Name not yet assigned\))? does not have a corresponding Machine|but the etcd member hosted on this Machine is not included|Etcd doesn''t have an etcd member for Node|list of etcd members does not match the list of Machines|etcd members? do(?:es)? not match Machines|Missing etcd member'
  title: etcd's members do not match the control plane's machines
  why: A member was left behind by a machine that is gone, or a machine never became a member. The control plane changes nothing until they agree.
  check:
    - kubectl -n {namespace} describe kubeadmcontrolplane
    - 'etcdctl member list  # on the node'
  fix:
    - (node) Take a snapshot of etcd.
    - (node, destroys) Then remove a member that has no machine, with `etcdctl member remove ID`, or replace a machine that has no member. Its copy of the data is lost, so the others must have a majority.
  persistent: true
  upstream: kubernetes-sigs/cluster-api controlplane/kubeadm/internal/workload_cluster_conditions.go
  examples:
    match:
      - 'Etcd member shop-cp-x1 does not have a corresponding Machine'
      - 'The list of etcd members does not match the list of Machines and Nodes'
    no_match: ['Etcd member is healthy']

- id: capi-control-plane-node-orphan
  role: cause
  category: conflict
  match: 'Control plane Node (?<node>[\w.-]+) does not have a corresponding Machine'
  title: The control plane node {node} has no Machine
  why: The node is left from a deleted machine, or has no provider ID by which its Machine could find it.
  check:
    - 'kubectl get nodes -o custom-columns=NAME:.metadata.name,ID:.spec.providerID  # in the workload cluster'
  fix:
    - If it has no provider ID, mend the cloud controller manager.
    - (destroys) If its server is gone, delete the Node, with the pods that it still lists.
  persistent: true
  upstream: kubernetes-sigs/cluster-api controlplane/kubeadm/internal/workload_cluster_conditions.go
  examples:
    match: ['Control plane Node shop-cp-x1 does not have a corresponding Machine']
    no_match: ['Control plane Node shop-cp-x1 is ready']

- id: capi-etcd-unreadable
  role: symptom
  match: 'Failed to get etcd (?:members|alarms)|Failed to connect to etcd\b|Waiting for etcd to report the list of members|Waiting for learner etcd member to be promoted|healthy members? required for etcd quorum|Etcd endpoint \S+ reports errors'
  title: Cluster API cannot confirm that etcd is healthy
  why: It reads etcd through the API server and a control plane node's kubelet.
  likely:
    - No control plane machine has a node yet, which points at the cloud controller manager.
    - A control plane node or its etcd pod is down.
    - The API server cannot reach the kubelet on port 10250.
  check:
    - kubectl -n {namespace} describe kubeadmcontrolplane
    - 'kubectl -n kube-system get pods -l tier=control-plane -o wide  # in the workload cluster'
  persistent: true
  upstream: kubernetes-sigs/cluster-api controlplane/kubeadm/internal/workload_cluster_conditions.go
  examples:
    match:
      - 'Failed to get etcd members'
      - '* 1 of 3 etcd members is healthy, at least 2 healthy member required for etcd quorum'
    no_match: ['etcd members are listed']

- id: capi-control-plane-pod-down
  role: symptom
  match: '(?<pod>APIServer|ControllerManager|Scheduler|Etcd)PodHealthy(?:\s*:\s*| condition is (?:false|unknown) \()(?:\w+, )?(?:Pod (?:\S+ )?(?:does not exist|is missing)|Waiting for startup or readiness probes|All the containers have been terminated)|no Machines with healthy control plane components'
  title: 'A control plane pod is not running[[: {pod}]]'
  why: The control plane takes no further step while one of its static pods is unhealthy.
  likely:
    - An extra argument or mounted file in the kubeadm configuration is wrong for this version.
    - The node cannot pull the image.
  check:
    - 'kubectl -n kube-system get pods -l tier=control-plane -o wide  # in the workload cluster'
    - 'sudo crictl ps -a  # on the node'
  persistent: true
  upstream: kubernetes-sigs/cluster-api controlplane/kubeadm/internal/workload_cluster_conditions.go
  examples:
    match: ['* SchedulerPodHealthy: Pod does not exist']
    no_match: ['SchedulerPodHealthy True']

- id: capi-remediation-refused
  role: symptom
  match: 'KubeadmControlPlane can''t remediate|A control plane machine needs remediation, but'
  title: An unhealthy control plane machine is not being replaced
  why: The control plane replaces a machine only if etcd keeps its quorum without it, and only so many times.
  likely:
    - 'There is one control plane machine, or a second one is unhealthy too: mend the server, and do not delete its Machine.'
    - Earlier replacements failed too, and maxRetry is used up.
  check:
    - kubectl -n {namespace} describe kubeadmcontrolplane
    - openstack server show -c status -c fault {server}
  persistent: true
  upstream: kubernetes-sigs/cluster-api controlplane/kubeadm/internal/controllers/remediation.go
  examples:
    match: ['KubeadmControlPlane can''t remediate if current replicas are less or equal to 1']
    no_match: ['Remediating unhealthy machine']

- id: capi-certificates-missing
  role: cause
  category: missing-resource
  match: 'Control plane certificates are not available|failed to retrieve Cluster CA|for certificate\s*:\s*[\w-]+\s*:\s*missing (?:crt data|key data|certificate)'
  title: The cluster's certificate authority cannot be read
  why: Cluster API keeps the CAs in the secrets NAME-ca, -etcd, -sa and -proxy. Those that a user supplies need tls.crt and tls.key.
  check:
    - kubectl -n {namespace} get secrets -l cluster.x-k8s.io/cluster-name={cluster}
  fix:
    - Restore the secret from a backup, or from /etc/kubernetes/pki on a control plane node. A new CA would lock out every node.
  persistent: true
  upstream: kubernetes-sigs/cluster-api util/secret/certificates.go
  examples:
    match: ['for certificate: etcd: missing crt data']
    no_match: ['certificates are available']

- id: capi-version-step
  role: cause
  category: invalid-config
  match: 'version cannot be increased from \\*"v?(?<from>[\w.+-]+)\\*" to \\*"v?(?<to>[\w.+-]+)\\*"|cannot update Kubernetes version from v?(?<from>[\w.+-]+) to v?(?<to>[\w.+-]*\w)'
  title: An upgrade from {from} to {to} skips a minor version
  why: Kubernetes is upgraded one minor version at a time, so Cluster API refused the change. The cluster runs as before.
  check:
    - kubectl -n {namespace} get kubeadmcontrolplanes
  fix:
    - (resumes) Upgrade to the next minor version after {from}, wait until every machine has it, and repeat until {to}.
    - '(if magnum failed) Magnum takes another upgrade only once a resize to the present count has cleared UPDATE_FAILED: `openstack coe cluster resize {cluster_id} N`.'
  upstream: kubernetes-sigs/cluster-api internal/webhooks/cluster.go
  examples:
    match: ['admission webhook "validation.cluster.cluster.x-k8s.io" denied the request: Cluster.cluster.x-k8s.io "shop" is invalid: spec.topology.version: Invalid value: "v1.31.0": version cannot be increased from "1.28.4" to "1.31.0"']
    no_match: ['version increased from 1.28.4 to 1.29.0']

- id: capi-version-downgrade
  role: cause
  category: invalid-config
  match: 'version cannot be decreased from \\*"v?(?<from>[\w.+-]+)\\*" to \\*"v?(?<to>[\w.+-]+)'
  title: Kubernetes cannot be downgraded from {from} to {to}
  why: Cluster API refused the change. The cluster runs as before.
  check:
    - kubectl -n {namespace} get kubeadmcontrolplanes
  fix:
    - (resumes) Ask for {from} or a later version. With Magnum, the template's kube_tag or image sets it.
    - '(if magnum failed) Magnum takes another upgrade only once a resize to the present count has cleared UPDATE_FAILED: `openstack coe cluster resize {cluster_id} N`.'
  upstream: kubernetes-sigs/cluster-api internal/webhooks/cluster.go
  examples:
    match: ['version cannot be decreased from "1.30.1" to "1.29.4"']
    no_match: ['version decreased']

- id: capi-version-busy
  role: cause
  category: conflict
  match: 'version cannot be changed(?:\s*:| when the \S+ hook is still blocking)|blocking version update due to'
  title: The version cannot change until the last rollout has ended
  why: The control plane or a group of workers is still being provisioned or upgraded.
  check:
    - clusterctl describe cluster {cluster} -n {namespace} --show-conditions all
  fix:
    - (resumes) Let that rollout finish, or mend the machine that holds it, and ask again.
  upstream: kubernetes-sigs/cluster-api internal/webhooks/cluster.go
  examples:
    match: ['version cannot be changed: blocking version update due to ControlPlane version check: ControlPlane is currently upgrading']
    no_match: ['version changed']

- id: capi-coredns-unsupported
  role: cause
  category: invalid-config
  match: 'cannot migrate CoreDNS up to|start version \S+ not supported|unable to migrate CoreDNS corefile'
  title: This Cluster API release cannot upgrade the cluster's CoreDNS
  why: The control plane provider rewrites the Corefile at an upgrade, and knows only the CoreDNS versions of its day.
  check:
    - clusterctl upgrade plan
  fix:
    - Upgrade Cluster API, or set the annotation controlplane.cluster.x-k8s.io/skip-coredns on the control plane and upgrade CoreDNS yourself.
  upstream: kubernetes-sigs/cluster-api controlplane/kubeadm/internal/workload_cluster_coredns.go
  examples:
    match: ['failed to update CoreDNS deployment: failed to validate CoreDNS: start version ''1.12.1'' not supported']
    no_match: ['CoreDNS migrated']
