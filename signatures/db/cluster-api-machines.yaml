# The life of a Cluster API machine: bootstrap data, node, health checks, drain and delete.

- id: capi-bootstrap-secret-missing
  role: cause
  category: missing-resource
  match: 'failed to resolve (?:file|passwd) source\s*:\s*secret not found\s*:\s*(?:[\w.-]+/)?(?<secret>[\w.-]+)|Failed to read (?:content|password) from secrets for spec\.(?:files|users)'
  title: 'The machine''s bootstrap data needs a secret that cannot be read[[: {secret}]]'
  why: The KubeadmConfig takes a file or a password from a secret. Until that can be read there is no bootstrap data, and so no server.
  check:
    - kubectl -n {namespace} get kubeadmconfig {machine} -o jsonpath={.spec.files[*].contentFrom}
    - kubectl -n {namespace} get secrets
  fix:
    - Create the secret[[ {secret}]] in the cluster's namespace with the key that contentFrom names, or correct the reference in the template.
  explains: [capi-secret-missing, capi-kubeconfig-missing, capi-certificate-secret-missing]
  upstream: kubernetes-sigs/cluster-api bootstrap/kubeadm/internal/controllers/kubeadmconfig_controller.go
  examples:
    match:
      - 'failed to resolve file source: secret not found: shop/proxy-conf: secrets "proxy-conf" not found'
      - 'Failed to read content from secrets for spec.files'
    no_match: ['failed to resolve host']

- id: capi-bootstrap-secret-key-missing
  role: cause
  category: invalid-config
  match: 'secret references non-existent secret key\s*:\s*\\*"(?<key>[\w.-]+)'
  title: A secret in the machine's bootstrap data has no key {key}
  why: The KubeadmConfig names a secret that exists, and a key that it does not have.
  check:
    - kubectl -n {namespace} get kubeadmconfig {machine} -o jsonpath={.spec.files[*].contentFrom}
  fix:
    - Add the key {key} to the secret, or correct contentFrom.secret.key in the template.
  explains: [capi-bootstrap-secret-missing]
  upstream: kubernetes-sigs/cluster-api bootstrap/kubeadm/internal/controllers/kubeadmconfig_controller.go
  examples:
    match: ['failed to resolve file source: secret references non-existent secret key: "cloud.conf"']
    no_match: ['secret key rotated']

- id: capi-templates-missing
  role: cause
  category: missing-resource
  match: 'cannot create a MachineSet when templates do not exist|Scaling up (?:would be blocked|from \d+ to \d+ replicas is blocked) because (?<kind>\w+Template)(?: and \w+Template)? do(?:es)? not exist|^\W*(?<kind>\w+Template)(?: and \w+Template)? do(?:es)? not exist'
  title: 'A template that the machines are made from does not exist[[: {kind}]]'
  why: A MachineDeployment or control plane names an infrastructure and a bootstrap template, and makes no machine until both exist. It is normal for a moment while manifests are applied.
  check:
    - kubectl -n {namespace} get machinedeployments -o custom-columns=NAME:.metadata.name,INFRA:.spec.template.spec.infrastructureRef.name,BOOTSTRAP:.spec.template.spec.bootstrap.configRef.name
    - kubectl -n {namespace} get openstackmachinetemplates,kubeadmconfigtemplates
  fix:
    - Apply the missing template, or correct the reference to it.
  persistent: true
  upstream: kubernetes-sigs/cluster-api internal/controllers/machinedeployment/machinedeployment_status.go
  examples:
    match:
      - 'cannot create a MachineSet when templates do not exist'
      - 'Scaling up from 0 to 2 replicas is blocked because OpenStackMachineTemplate does not exist'
      - '* KubeadmConfigTemplate does not exist'
    no_match: ['Scaling up from 0 to 2 replicas']

- id: capi-version-skew
  role: cause
  category: invalid-config
  match: 'MachineSet version \((?<workers>[^)]+)\) and ControlPlane version \((?<control_plane>[^)]+)\) do not conform to (?:the )?\w+ version skew policy'
  title: Workers of version {workers} cannot join a control plane of version {control_plane}
  why: kubeadm joins only nodes of the control plane's own minor version, and a kubelet may never be newer than the API server. A preflight check holds new machines back.
  check:
    - kubectl -n {namespace} get kubeadmcontrolplanes,machinedeployments
  fix:
    - Give the MachineDeployment the control plane's version and an image that has it. The control plane is upgraded first.
  persistent: true
  upstream: kubernetes-sigs/cluster-api internal/controllers/machineset/machineset_preflight.go
  examples:
    match: ['Scale up on hold because MachineSet version (1.31.2) and ControlPlane version (1.30.5) do not conform to the kubernetes version skew policy as MachineSet version is higher than ControlPlane version ("KubernetesVersionSkew" preflight check failed)']
    no_match: ['MachineSet version (1.31.2) is current']

- id: capi-preflight-hold
  role: symptom
  match: '(?:is provisioning|is upgrading|has a pending version upgrade to \S+|to be propagated to the MachineSet) \(\\*"\w+\\*" preflight check failed\)'
  title: New workers are held back until the control plane is stable
  why: A MachineSet makes and replaces no machine while the control plane is coming up or being upgraded.
  likely:
    - 'The control plane has not finished: its own machines say why.'
  check:
    - kubectl -n {namespace} describe kubeadmcontrolplane
  persistent: true
  upstream: kubernetes-sigs/cluster-api internal/controllers/machineset/machineset_preflight.go
  examples:
    match: ['Scale up on hold because KubeadmControlPlane shop/shop-cp is provisioning ("ControlPlaneIsStable" preflight check failed)']
    no_match: ['preflight checks passed']

- id: capi-node-no-cni
  role: cause
  category: bootstrap
  match: 'Node\.Ready\s*:.{0,200}?(?:NetworkPluginNotReady|cni plugin not initialized|cni config uninitialized)(?:.{0,120}?(?:not initialized|uninitialized))?'
  title: The nodes are not ready because no network plug-in (CNI) runs on them
  why: Cluster API installs no CNI. A node registers without one, but stays NotReady and runs no ordinary pod.
  check:
    - 'kubectl get daemonsets,pods -A -o wide  # in the workload cluster'
  fix:
    - 'Install a CNI such as Calico or Cilium in the workload cluster. If one is installed, mend its pods: they often cannot pull their image.'
  explains: [kubelet-network-not-ready]
  persistent: true
  upstream: kubernetes-sigs/cluster-api internal/controllers/machine/machine_controller_status.go
  examples:
    match: ['* Node.Ready: container runtime network not ready: NetworkReady=false reason:NetworkPluginNotReady message:Network plugin returns error: cni plugin not initialized']
    no_match: ['* Node.Ready: Condition not yet reported']

- id: capi-node-silent
  role: symptom
  match: 'Condition \w+ on Node is reporting status \w+(?: with reason \w+)? for more than|Node condition \w+ is (?:False|Unknown|True)'
  title: The machine's node is no longer healthy
  why: Its kubelet has stopped reporting, or reports that it is not ready.
  likely:
    - The server is shut off, out of memory or cut off from the API server.
    - The kubelet or the container runtime has stopped, or the node has no pod network.
  check:
    - openstack server show -c status -c fault {server}
    - openstack console log show --lines 200 {server}
    - 'kubectl describe node {node}  # in the workload cluster'
  persistent: true
  upstream: kubernetes-sigs/cluster-api internal/controllers/machinehealthcheck/machinehealthcheck_targets.go
  examples:
    match:
      - 'Node condition Ready is False'
      - 'Condition Ready on Node is reporting status Unknown for more than 5m0s'
    no_match: ['Node condition changed']

- id: capi-node-deleted
  role: cause
  category: missing-resource
  match: 'Node (?<node>[\w.-]+) has been deleted while the Machine still exists|Health check failed\s*:\s*Node (?<node>[\w.-]+) has been deleted'
  title: The node {node} was deleted while its machine still exists
  why: Somebody deleted the Node, or the cloud controller manager did because the server is gone.
  check:
    - openstack server show -c status {server}
  fix:
    - (resumes, node) If the server runs, restart its kubelet so that it registers again.
    - '(destroys) Otherwise remove the Machine, with its server and that server''s disk, and its owner makes a new one: `kubectl -n {namespace} delete machine {machine}`.'
  upstream: kubernetes-sigs/cluster-api internal/controllers/machine/machine_controller_status.go
  examples:
    match: ['Node shop-md-0-x1 has been deleted while the Machine still exists']
    no_match: ['Cluster shop has been deleted']

- id: capi-infrastructure-deleted
  role: cause
  category: missing-resource
  match: 'has been deleted after (?:provisioning was completed|being ready|being provisioned)|(?:OpenStackMachine|OpenStackCluster|KubeadmControlPlane) has been deleted while the \w+ still exists'
  title: An object that Cluster API depends on was deleted by hand
  why: The infrastructure or control plane object is gone while its owner remains. Cluster API does not make it again.
  check:
    - clusterctl describe cluster {cluster} -n {namespace} --show-conditions all
  fix:
    - (resumes) If it was the cluster's, restore the object from a backup.
    - (destroys) If it was a machine's, delete the Machine so that its owner replaces it; what is left of its server goes too.
  upstream: kubernetes-sigs/cluster-api internal/controllers/machine/machine_controller_phases.go
  examples:
    match: ['Machine infrastructure resource OpenStackMachine shop/shop-0 has been deleted after provisioning was completed']
    no_match: ['OpenStackMachine has been deleted']

- id: capi-token-refreshed
  role: symptom
  match: 'Refreshing token until the infrastructure has a chance to consume it'
  title: The machine's join token is still unused
  why: The bootstrap provider renews the token every five minutes for as long as the machine has no node.
  likely:
    - The machine has no server, or kubeadm join failed on it.
  check:
    - openstack console log show --lines 200 {server}
  persistent: true
  upstream: kubernetes-sigs/cluster-api bootstrap/kubeadm/internal/controllers/kubeadmconfig_controller.go
  examples:
    match: ['Refreshing token until the infrastructure has a chance to consume it']
    no_match: ['Refreshing token']

- id: capi-remediation
  role: symptom
  match: 'Machine has failed health check, (?:marking for remediation|creating an external)|has been marked as unhealthy|\(remediating unhealthy Machine\)|Deleting unhealthy Machine'
  title: A health check has the machine replaced
  why: A MachineHealthCheck deletes a machine whose node does not come up or stay healthy, and its owner makes another.
  likely:
    - The node cannot bootstrap or reach the API.
    - nodeStartupTimeout is shorter than a boot takes.
  check:
    - kubectl -n {namespace} describe machinehealthchecks
    - openstack console log show --lines 200 {server}
  upstream: kubernetes-sigs/cluster-api internal/controllers/machinehealthcheck/machinehealthcheck_controller.go
  examples:
    match:
      - 'Machine has failed health check, marking for remediation'
      - 'Machine shop/shop-md-0-x1 has been marked as unhealthy by shop/workers'
    no_match: ['Remediations are allowed']

- id: capi-delete-hook
  role: cause
  category: conflict
  match: 'Waiting for pre-(?<hook>drain|terminate) hooks to succeed(?: \(hooks\s*:\s*(?<hooks>[^)]+)\))?'
  title: 'A pre-{hook} hook holds the machine''s deletion[[: {hooks}]]'
  why: An annotation on the Machine asks Cluster API to wait until another controller has removed it.
  check:
    - kubectl -n {namespace} get machine {machine} -o jsonpath={.metadata.annotations}
  fix:
    - Mend the controller that owns the hook. kcp-cleanup is the control plane's own, and waits until the etcd member can be removed safely.
  persistent: true
  upstream: kubernetes-sigs/cluster-api internal/controllers/machine/machine_controller.go
  examples:
    match: ['Waiting for pre-drain hooks to succeed (hooks: pre-drain.delete.hook.machine.cluster.x-k8s.io/backup)']
    no_match: ['Removing pre-terminate hook from control plane Machine']

- id: capi-drain-pod-stays
  role: cause
  category: conflict
  match: 'Pods? (?<pod>[\w./-]+)[\w./, ()-]{0,200}:\s*deletionTimestamp set, but still not removed from the Node'
  title: The evicted pod {pod} does not leave the node
  why: A drain waits until each pod is gone. A finalizer, a long grace period or a dead kubelet keeps it.
  check:
    - 'kubectl get pods -A --field-selector spec.nodeName={node}  # in the workload cluster'
  fix:
    - 'Mend what holds the pod: the owner of its finalizer, or the node''s kubelet.'
  persistent: true
  upstream: kubernetes-sigs/cluster-api internal/controllers/machine/drain/drain.go
  examples:
    match: ['* Pod shop/web-0: deletionTimestamp set, but still not removed from the Node']
    no_match: ['* Pod shop/web-0: evicted']

- id: capi-deletion-slow
  role: symptom
  match: 'in deletion since more than \d+m(?:, delay likely due to [\w ,]+)?'
  title: A machine has been deleting for a long time
  why: Its owner cannot finish scaling down or rolling out until it is gone.
  likely:
    - The machine's Deleting condition names what it waits for, most often a disruption budget.
  check:
    - kubectl -n {namespace} get machines
  persistent: true
  upstream: kubernetes-sigs/cluster-api internal/controllers/machineset/machineset_controller_status.go
  examples:
    match: ['* Machine shop-md-0-x1 is in deletion since more than 15m, delay likely due to PodDisruptionBudgets']
    no_match: ['Deleting 1 Machine']

- id: capi-duplicate-provider-id
  role: cause
  category: conflict
  match: 'unexpectedly found more than one Node matching the providerID'
  title: Two nodes have the machine's provider ID
  why: Cluster API finds a machine's node by its provider ID, which must be unique.
  check:
    - 'kubectl get nodes -o custom-columns=NAME:.metadata.name,ID:.spec.providerID  # in the workload cluster'
  fix:
    - (destroys) Delete the Node that is left from an earlier host name, with the pods that it still lists.
  upstream: kubernetes-sigs/cluster-api internal/controllers/machine/machine_controller_noderef.go
  examples:
    match: ['unexpectedly found more than one Node matching the providerID openstack:///1f0c']
    no_match: ['found the Node matching the providerID']

- id: capi-routine-noise
  role: noise
  match: 'Please check controller logs for errors|Control plane init lock not found, it may have been released|failed to patch \w+ \S+ (?:failed to patch [\w ]{1,30}:\s*)?(?:timed out waiting for the condition|\w+\.[\w.-]*x-k8s\.io \\*"[\w.-]+\\*" not found)'
  why: Healthy clusters log these too, when a cache lags or an object has just been deleted.
  upstream: kubernetes-sigs/cluster-api util/patch/patch.go
  examples:
    match:
      - 'Please check controller logs for errors'
      - 'failed to patch Machine shop/shop-0: failed to patch spec and metadata: machines.cluster.x-k8s.io "shop-0" not found'
      - 'failed to patch KubeadmConfig shop/shop-0: timed out waiting for the condition'
    no_match: ['failed to patch Machine shop/shop-0: admission webhook denied the request']

- id: capi-eviction-refused
  role: symptom
  match: 'Drain not completed yet.{0,60}? podsFailedEviction=\\*"(?<pod>[\w./-]+)'
  title: 'The drain is blocked: the pod {pod} cannot be evicted'
  why: The machine is removed only when its pods have left. The log does not say why the eviction is refused; the Machine's Deleting condition does.
  likely:
    - A PodDisruptionBudget allows no disruption of that pod.
    - An admission webhook refuses the eviction.
  check:
    - kubectl -n {namespace} describe machine {machine}
    - 'kubectl get poddisruptionbudgets -A  # in the workload cluster'
  explains: [mapi-drain-failed]
  persistent: true
  upstream: kubernetes-sigs/cluster-api internal/controllers/machine/machine_controller.go
  examples:
    match: ['Drain not completed yet, requeuing in 20s podsFailedEviction="shop/db-0"']
    no_match: ['Drain not completed yet, requeuing in 20s podsFailedEviction=""']
