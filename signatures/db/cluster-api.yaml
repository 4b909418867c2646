# The Cluster API core, its kubeadm providers and clusterctl.

- id: capi-secret-missing
  role: cause
  category: missing-resource
  match: 'secrets? \\*"(?<secret>[\w.-]+)(?<!-kubeconfig|-ca|-etcd|-sa|-proxy|-tls|-certs?|-token(?:-\w{5})?)\\*" not found(?<!Error from server \(NotFound\): .{0,200})'
  title: The secret {secret} does not exist
  why: A controller or pod refers to a secret that is not in its namespace, such as the one with the OpenStack credentials or the machine's user data.
  check:
    - kubectl -n {namespace} get secrets
  fix:
    - Create {secret} in the namespace of the object that uses it, or correct the reference.
  upstream: kubernetes/kubernetes staging/src/k8s.io/apimachinery/pkg/api/errors/errors.go
  examples:
    match: ['Secret "shop-cloud-config" not found']
    no_match:
      - 'secrets "shop-kubeconfig" not found'
      - 'Error from server (NotFound): secrets "probe" not found'

- id: capi-kubeconfig-missing
  role: symptom
  match: 'secrets? \\*"[\w.-]+-(?:kubeconfig|ca)\\*" not found'
  title: The cluster has no kubeconfig yet
  why: Cluster API writes it once the infrastructure is ready and has an API endpoint.
  likely:
    - The OpenStackCluster is not ready.
  check:
    - kubectl -n {namespace} describe openstackcluster {cluster}
    - kubectl -n capo-system logs deploy/capo-controller-manager --tail=200
  persistent: true
  upstream: kubernetes-sigs/cluster-api util/kubeconfig/kubeconfig.go
  examples:
    match: ['secrets "shop-kubeconfig" not found']
    no_match: ['secrets "shop-cloud-config" not found']

- id: capi-certificate-secret-missing
  role: symptom
  match: 'secrets? \\*"[\w.-]+-(?:tls|certs?)\\*" not found'
  title: A certificate's secret has not been issued
  why: Such secrets are made by cert-manager or an operator a little after the pod that mounts them, so this matters only if it lasts.
  likely:
    - cert-manager, or OpenShift's service CA operator, is not running.
  check:
    - kubectl get pods -A | grep -E "cert-manager|service-ca"
  persistent: true
  upstream: kubernetes/kubernetes staging/src/k8s.io/apimachinery/pkg/api/errors/errors.go
  examples:
    match: ['secret "capo-webhook-service-cert" not found']
    no_match: ['secret "shop-cloud-config" not found']

- id: capi-reference-missing
  role: cause
  category: missing-resource
  match: '(?<kind>OpenStackMachineTemplate|OpenStackClusterTemplate|KubeadmConfigTemplate|KubeadmControlPlaneTemplate|ClusterClass)(?:e?s)?(?:\.[\w.-]+)? \\*"(?<name>[\w.-]+)\\*" not found'
  title: The {kind} {name} does not exist
  why: An object refers to a template or class that is not in its namespace.
  check:
    - kubectl -n {namespace} get openstackmachinetemplates,kubeadmconfigtemplates,clusterclasses
  fix:
    - Apply the missing object, or correct the reference.
  upstream: kubernetes/kubernetes staging/src/k8s.io/apimachinery/pkg/api/errors/errors.go
  examples:
    match: ['OpenStackMachineTemplate.infrastructure.cluster.x-k8s.io "shop-md-0" not found']
    no_match: ['Machine.cluster.x-k8s.io "shop-0" not found']

- id: capi-webhook-denied
  role: cause
  category: invalid-config
  match: 'admission webhook \S+ denied the request'
  title: A webhook refused the manifest
  why: The object breaks one of the provider's rules. The rest of the message names the field.
  check:
    - kubectl diff -f MANIFEST
  fix:
    - Correct that field and apply the manifest again.
  generic: true
  upstream: kubernetes/kubernetes staging/src/k8s.io/apiserver/pkg/admission/plugin/webhook/errors/statuserror.go
  examples:
    match: ['admission webhook "validation.openstackcluster.infrastructure.cluster.x-k8s.io" denied the request: bad CIDR']
    no_match: ['admission webhook allowed the request']

- id: capi-spec-immutable
  role: cause
  category: invalid-config
  match: 'field is immutable|Forbidden\s*:\s*cannot be modified|cannot be set in templates|cannot be removed before disabling it|cannot add or remove subnets'
  title: The change touches a field that cannot be changed
  why: Machine templates and most of a cluster's spec are fixed once created.
  check:
    - kubectl diff -f MANIFEST
  fix:
    - (resumes) Undo the change, or create a new template under another name and point its owner at that.
  upstream: kubernetes-sigs/cluster-api-provider-openstack pkg/webhooks/openstackmachinetemplate_webhook.go
  examples:
    match: ['spec.identityRef: Invalid value: field is immutable']
    no_match: ['spec was modified']

- id: capi-webhook-unreachable
  role: symptom
  match: 'failed calling webhook(?: \S+)?|conversion webhook for .{0,120}? failed|no endpoints available for service(?: \S+)?|connection refused(?<=failed calling webhook .{0,500})'
  title: The API server cannot call a controller's webhook
  why: Objects of that kind cannot be written until the controller's pod answers.
  likely:
    - The controller's pod is not ready or keeps crashing.
    - cert-manager has not issued the webhook's certificate.
  check:
    - kubectl get pods -A | grep -E "capo|capi|cert-manager"
    - kubectl get certificates -A
  explains: [generic-connection-refused, generic-connect-timeout]
  upstream: kubernetes/kubernetes staging/src/k8s.io/apiserver/pkg/admission/plugin/webhook/validating/dispatcher.go
  examples:
    match:
      - 'failed calling webhook "default.openstackcluster.infrastructure.cluster.x-k8s.io"'
      - 'failed calling webhook "default.machine.cluster.x-k8s.io": Post "https://capi-webhook-service.capi-system.svc:443/mutate": dial tcp 10.96.0.9:443: connect: connection refused'
    no_match: ['Registering webhook']

- id: capi-variable-unset
  role: cause
  category: invalid-config
  match: 'value for variables? \[(?<names>[^\]]+)\] is not set'
  title: The template needs variables that are not set ({names})
  why: clusterctl fills the template from the environment and its configuration file.
  check:
    - clusterctl generate cluster {cluster} --list-variables
  fix:
    - Export the variables and generate the manifest again.
  upstream: kubernetes-sigs/cluster-api cmd/clusterctl/client/yamlprocessor/simple_processor.go
  examples:
    match: ['value for variables [OPENSTACK_CLOUD] is not set. Please set the value using os environment variables or the clusterctl config file']
    no_match: ['variables are set']

- id: capi-topology-invalid
  role: cause
  category: invalid-config
  match: 'required variable (?:with name )?\S+ must be (?:set|defined)|failed to (?:generate|apply) (?:JSON )?patches for (?:patch|item)|variable is not defined'
  title: The cluster's variables do not fit its ClusterClass
  why: A variable is missing or unknown, or one of the class's patches cannot be applied with it.
  check:
    - kubectl -n {namespace} describe cluster {cluster}
  fix:
    - Correct spec.topology.variables, or the patch in the ClusterClass.
  upstream: kubernetes-sigs/cluster-api internal/topology/variables/cluster_variable_validation.go
  examples:
    match: ['required variable "imageName" must be set']
    no_match: ['variable "imageName" is set']

- id: capi-contract-mismatch
  role: cause
  category: invalid-config
  match: 'current version of clusterctl is only compatible with|this version of clusterctl could be used only with|cannot find any versions matching contract'
  title: The versions of Cluster API and a provider do not match
  why: Each provider release implements one Cluster API contract.
  check:
    - clusterctl upgrade plan
  fix:
    - Use releases of clusterctl, the core and CAPO that share a contract.
  upstream: kubernetes-sigs/cluster-api cmd/clusterctl/client/cluster/installer.go
  examples:
    match: ['current version of clusterctl is only compatible with v1beta1 providers, detected v1alpha4 for provider infrastructure-openstack']
    no_match: ['clusterctl is up to date']

- id: capi-github-rate-limit
  role: cause
  category: registry
  match: 'rate limit for github api has been reached'
  title: GitHub is rate-limiting clusterctl
  why: clusterctl downloads provider manifests from GitHub, which allows few anonymous calls.
  check:
    - clusterctl config repositories
  fix:
    - Export GITHUB_TOKEN, or wait an hour.
  upstream: kubernetes-sigs/cluster-api cmd/clusterctl/client/repository/repository_github.go
  examples:
    match: ['rate limit for github api has been reached. Please wait one hour or get a personal API token']
    no_match: ['github api reached']

- id: capi-wait-control-plane
  role: symptom
  match: 'WaitingFor(?:ControlPlane\w*|KubeadmInit)|Waiting for (?:the )?(?:Cluster )?control plane (?:provider )?to (?:be initialized|indicate|pass (?:preflight|control plane health))|Control plane not yet initialized|Scaling up control plane to \d+ replicas(?! \(actual [1-9])|Waiting for the first control plane machine to have'
  title: The control plane has not come up
  why: Cluster API waits until a control plane node has run kubeadm and its API answers at the cluster's endpoint.
  likely:
    - cloud-init or kubeadm failed on the node, for example on an image pull.
    - The API endpoint cannot be reached from the management cluster or from the node itself.
    - 'A machine has no server, or its etcd member is not healthy: the control plane''s conditions say which.'
  check:
    - clusterctl describe cluster {cluster} -n {namespace} --show-conditions all
    - openstack console log show --lines 200 {server}
    - 'sudo tail -n 100 /var/log/cloud-init-output.log  # on the node'
  persistent: true
  upstream: kubernetes-sigs/cluster-api core/reconcilers/cluster/cluster_controller_status.go
  examples:
    match: ['Waiting for control plane provider to indicate the control plane has been initialized']
    no_match: ['Control plane initialized']

- id: capi-wait-node
  role: symptom
  match: 'WaitingForNodeRef|NodeProvisioning|Waiting for a (?:Kubernetes )?node with (?:spec\.)?ProviderID|cannot find node with matching ProviderID|no matching Node|does not have a corresponding Node yet|Infrastructure provider reporting spec\.providerID, (?:but |matching )?Kubernetes node is not yet available'
  title: The machine has no matching node
  why: The server exists, but no node with its provider ID has appeared in the cluster.
  likely:
    - The cloud controller manager is not running, so the node has no provider ID.
    - The node's provider ID has another form, for example with a region.
    - kubeadm join failed on the node.
  check:
    - kubectl get nodes -o custom-columns=NAME:.metadata.name,ID:.spec.providerID
    - kubectl -n kube-system get pods -o wide | grep cloud-controller
    - openstack console log show --lines 200 {server}
  persistent: true
  upstream: kubernetes-sigs/cluster-api core/reconcilers/machine/machine_controller_noderef.go
  examples:
    match: ['Waiting for a Node with spec.providerID openstack:///0a1b to exist']
    no_match: ['Set Machine''s NodeRef']

- id: capi-wait-machines
  role: symptom
  match: 'WaitingForAvailableMachines|Minimum availability requires \d+ replicas|Scaling up control plane to \d+ replicas \(actual [1-9]\d*\)|\d+ available replicas, at least \d+ required'
  title: Too few of the machines are ready
  why: This is normal while machines start, and matters only if it lasts.
  likely:
    - The control plane is not up, or the workers have not joined.
    - No CNI is installed, so nodes stay NotReady.
  check:
    - clusterctl describe cluster {cluster} -n {namespace} --show-conditions all
  persistent: true
  upstream: kubernetes-sigs/cluster-api core/reconcilers/machinedeployment/machinedeployment_sync.go
  examples:
    match: ['Minimum availability requires 3 replicas, current 0 available']
    no_match: ['3 replicas available']

- id: capi-workload-unreachable
  role: symptom
  match: '(?:failed to create|error creating) (?:remote cluster client|cluster accessor|client and cache for remote cluster|dynamic rest mapper for remote cluster)|cluster is not reachable|connection to the workload cluster is down|Remote connection (?:probe failed|not established yet)|Last successful probe at|cluster is locked already'
  title: Cluster API cannot reach the new cluster's API
  why: The management cluster gets no answer from the cluster's endpoint, which is normal until the first node is up.
  likely:
    - kubeadm has not started the API server.
    - A security group, floating IP or load balancer keeps port 6443 from it.
  check:
    - openstack console log show --lines 200 {server}
    - openstack loadbalancer list
  persistent: true
  upstream: kubernetes-sigs/cluster-api controllers/clustercache/cluster_accessor_client.go
  examples:
    match:
      - 'failed to get lock for cluster: cluster is locked already'
      - 'connection to the workload cluster is down'
    no_match: ['Connected to the workload cluster']

- id: capi-machine-unhealthy
  role: symptom
  match: 'Node failed to report startup in|NodeStartupTimeout\b(?!\\?"?\s*[:=])|Remediation is not allowed, the number of not started or unhealthy|Short-circuiting remediation|machine has no node after'
  title: A health check found the machine unhealthy
  why: Its node did not join in time or stopped reporting. Such machines are replaced, unless too many fail together.
  likely:
    - The node cannot bootstrap or reach the API.
    - The cloud controller manager does not initialise new nodes.
  check:
    - openstack console log show --lines 200 {server}
    - kubectl -n kube-system get pods -o wide | grep cloud-controller
  upstream: kubernetes-sigs/cluster-api core/reconcilers/machinehealthcheck/machinehealthcheck_targets.go
  examples:
    match: ['Node failed to report startup in 10m0s']
    no_match: ['Health checking target']

- id: capi-drain-blocked
  role: cause
  category: conflict
  match: '(?:(?:evicting pods?/\\*"|Pods? )(?<pod>[\w./-]+).{0,200}?)?Cannot evict pod as it would violate the pod''s disruption budget(?:\. The disruption budget (?<budget>[\w.-]+) )?'
  title: 'A disruption budget[[, {budget},]] keeps the node from being drained[[ of the pod {pod}]]'
  why: A pod cannot be evicted without taking its application below the minimum, so the machine is not removed.
  check:
    - kubectl get poddisruptionbudgets -A
  fix:
    - Scale the application up or mend its other pods, or relax its budget. The drain then goes on by itself.
  upstream: kubernetes/kubernetes pkg/registry/core/pod/storage/eviction.go
  examples:
    match: ['error when evicting pod "db-0": Cannot evict pod as it would violate the pod''s disruption budget.']
    no_match: ['evicting pod db-0']

- id: capi-etcd-unhealthy
  role: symptom
  match: 'Failed to connect to the etcd pod on|could not establish a connection to (?:any etcd node|the etcd leader)|Etcd member (?:reports alarms|status reports errors)|KCP can''t remediate|EtcdMemberInspectionFailed'
  explains: [capi-wait-machines, capi-wait-control-plane]
  title: Cluster API finds the control plane's etcd unhealthy
  why: It neither scales nor repairs the control plane while a member cannot be checked or quorum is at risk.
  likely:
    - A control plane node is down, or its etcd pod has not started.
    - The API server cannot reach the node's kubelet on port 10250.
  check:
    - kubectl -n {namespace} describe kubeadmcontrolplane
    - kubectl -n kube-system get pods -l component=etcd -o wide
  persistent: true
  upstream: kubernetes-sigs/cluster-api controlplane/kubeadm/pkg/workload_cluster_conditions.go
  examples:
    match: ['Failed to connect to the etcd pod on the shop-0 node']
    no_match: ['Etcd member is healthy']

- id: capi-wait-deletion
  role: symptom
  match: 'Waiting for node volumes to be detached|Waiting for worker nodes to be deleted first|Cluster still has descendants|Waiting for (?:infrastructure|OpenStack\w+) to be deleted'
  title: The deletion is waiting for something that the object owns
  why: Cluster API removes volumes, machines and infrastructure in order.
  likely:
    - CAPO cannot delete a server, port or load balancer, or its credentials are gone.
    - A volume stays attached because the CSI driver is not running.
  check:
    - clusterctl describe cluster {cluster} -n {namespace} --show-conditions all
    - kubectl -n capo-system logs deploy/capo-controller-manager --tail=200
  persistent: true
  upstream: kubernetes-sigs/cluster-api core/reconcilers/machine/machine_controller.go
  examples:
    match: ['Waiting for node volumes to be detached']
    no_match: ['Node volumes are detached']

- id: capi-move-not-ready
  role: symptom
  match: 'cannot start the move operation while .{0,400}'
  title: The cluster cannot be moved before it is complete
  why: clusterctl moves only clusters whose control plane is initialised and whose machines all have nodes.
  likely:
    - A machine has no node yet, often because no cloud controller manager runs in the new cluster.
  check:
    - kubectl get clusters,machines -A
  upstream: kubernetes-sigs/cluster-api cmd/clusterctl/client/cluster/mover.go
  examples:
    match:
      - 'cannot start the move operation while a/b is still provisioning the node'
    no_match: ['Performing move...']

- id: capi-template-missing
  role: cause
  category: invalid-config
  match: 'failed to read \\*"(?<file>cluster-template[\w.-]*)\\*" from provider''s repository.{0,300}?failed to get file'
  title: The provider has no template {file}
  why: The flavor given to clusterctl is not among the templates of that release.
  check:
    - clusterctl config repositories
  fix:
    - Choose a --flavor that the provider's release has, or pass your own template with --from.
  upstream: kubernetes-sigs/cluster-api cmd/clusterctl/client/repository/template_client.go
  examples:
    match:
      - 'failed to read "cluster-template-x.yaml" from provider''s repository "infrastructure-openstack": failed to get file "cluster-template-x.yaml"'
    no_match: ['Fetching cluster-template.yaml']
