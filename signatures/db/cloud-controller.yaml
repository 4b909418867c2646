# The OpenStack cloud controller manager: start-up, nodes and load balancers.

- id: occm-init-failed
  role: symptom
  match: 'Cloud provider could not be initialized|could not init cloud provider(?: \\*"\w+\\*")?'
  title: The cloud controller manager cannot start
  why: It reads cloud.conf and logs in to Keystone at start. Until it runs, new nodes keep the uninitialized taint.
  likely:
    - cloud.conf is wrong, or Keystone refuses or cannot be reached.
  check:
    - kubectl -n kube-system logs daemonset/openstack-cloud-controller-manager --tail=100
  upstream: kubernetes/cloud-provider-openstack cmd/openstack-cloud-controller-manager/main.go
  examples:
    match: ['Cloud provider could not be initialized']
    no_match: ['Cloud provider initialized']

- id: occm-instances-unavailable
  role: symptom
  match: 'failed to get (?:instances|zones) from cloud provider'
  title: kubelet's OpenStack provider has no compute client
  why: The built-in provider could not set up its client for Nova, and kubelet logs the reason only at higher verbosity.
  likely:
    - The region in the cloud configuration has no compute endpoint.
    - The node cannot reach Nova or the metadata service.
  check:
    - openstack catalog show compute
    - 'sudo journalctl -u kubelet --no-pager -n 100  # on the node'
  upstream: kubernetes/kubernetes pkg/kubelet/kubelet.go
  examples:
    match: ['failed to run Kubelet: failed to get instances from cloud provider']
    no_match: ['Successfully initialized cloud provider']

- id: occm-client-ca-unreadable
  role: cause
  category: auth
  match: 'extension-apiserver-authentication\\*" is forbidden(?<=unable to load configmap based .{0,200})'
  title: The cloud controller may not read the API server's authentication settings
  why: It exits at start unless its service account can read that ConfigMap in kube-system.
  check:
    - kubectl -n kube-system get rolebindings
  fix:
    - Bind the role extension-apiserver-authentication-reader to its service account, or apply the RBAC manifests of its release.
  upstream: kubernetes/kubernetes staging/src/k8s.io/apiserver/pkg/server/options/authentication.go
  examples:
    match: ['unable to load configmap based request-header-client-ca-file: configmaps "extension-apiserver-authentication" is forbidden: User "system:serviceaccount:kube-system:ccm" cannot get resource']
    no_match: ['Loaded client CA from extension-apiserver-authentication']

- id: occm-config-missing
  role: cause
  category: invalid-config
  match: 'no OpenStack cloud provider config file given|Couldn''t open cloud provider configuration|--cloud-provider cannot be empty'
  title: The cloud provider has no configuration file
  why: The file named by --cloud-config is not in the container, usually because the secret's key has another name.
  check:
    - kubectl -n kube-system describe secret cloud-config
  fix:
    - Create the secret with the key that --cloud-config expects, usually cloud.conf.
  upstream: kubernetes/cloud-provider-openstack pkg/openstack/openstack.go
  examples:
    match: ['Couldn''t open cloud provider configuration /etc/config/cloud.conf: no such file']
    no_match: ['Using cloud provider configuration /etc/config/cloud.conf']

- id: occm-config-invalid
  role: cause
  category: invalid-config
  match: 'can''t store data at section|failed to read config\s*:\s*\d+:\d+|\d+:\d+\s*:\s*(?:expected section header|illegal character|unquoted ''|unknown escape sequence|expected ''='')|in section \[Metadata\] with key|is not a valid metadata search order option|currently only support LBaaS v2|failed to parse os-certAuthority certificate'
  title: cloud.conf cannot be parsed or has an unknown setting
  why: The file is in INI form. Values with special characters need double quotes, and the keys differ between releases.
  check:
    - kubectl -n kube-system logs daemonset/openstack-cloud-controller-manager --tail=100
  fix:
    - Correct the line or key that the message names, update the secret and restart the pods.
  upstream: kubernetes/cloud-provider-openstack pkg/openstack/openstack.go
  examples:
    match: ['failed to read config: 1:1: expected section header']
    no_match: ['config read']

- id: occm-ca-file-missing
  role: cause
  category: tls
  match: 'failed to read and parse \S+ certificate|error reading \S+\s*:\s*data does not contain any valid RSA or ECDSA certificates|could not init cloud provider \S+ open \S+(?:\.crt|\.pem|cert)\s*:\s*no such file'
  title: The CA file for OpenStack is missing or holds no certificate
  why: cloud.conf names a ca-file that is not mounted in the pod, or is empty.
  check:
    - kubectl -n kube-system logs daemonset/openstack-cloud-controller-manager --tail=100
  fix:
    - Put the CA bundle in the secret at that path, or remove ca-file if the cloud's certificate is publicly trusted.
  upstream: kubernetes/cloud-provider-openstack pkg/client/client.go
  examples:
    match:
      - 'could not init cloud provider "openstack": open /etc/config/ca.pem: no such file or directory'
      - 'failed to read and parse /etc/config/ca.crt certificate: open /etc/config/ca.crt'
    no_match: ['loaded certificate /etc/config/ca.crt']

- id: occm-port-in-use
  role: cause
  category: conflict
  match: 'failed to listen on (?<address>\S+?)\s*:\s*listen tcp.{0,60}?address already in use'
  title: Another process already listens on {address}
  why: The component runs on the host's network and its port is taken, often by a second copy or by another cloud controller.
  check:
    - 'sudo ss -ltnp  # on the node'
    - kubectl -n kube-system get pods -o wide | grep cloud-controller
  fix:
    - Stop the other process, or give this one a free port with --secure-port. For k3s or RKE2, turn off the built-in cloud controller.
  upstream: kubernetes/kubernetes staging/src/k8s.io/apiserver/pkg/server/options/serving.go
  examples:
    match: ['failed to create listener: failed to listen on 192.0.2.7:10268: listen tcp 192.0.2.7:10268: bind: address already in use']
    no_match: ['Serving securely on 127.0.0.1:10258']

- id: occm-provider-id-format
  role: cause
  category: invalid-config
  match: 'ProviderID \\*"(?<id>[^"\\]+)\\*" didn''t match (?:expected format|supported region)'
  title: The node's provider ID is not one that this controller accepts ({id})
  why: It must be openstack:///SERVER-ID, with a region only when OS_CCM_REGIONAL is set. Another cloud provider or a kubelet flag set it.
  check:
    - kubectl get nodes -o custom-columns=NAME:.metadata.name,ID:.spec.providerID
  fix:
    - Correct kubelet's provider-id, or turn off the other provider.
    - '(destroys) A Node keeps its provider ID, so remove the object and restart its kubelet; its pods are evicted: `kubectl delete node {node}`.'
  upstream: kubernetes/cloud-provider-openstack pkg/openstack/instances.go
  examples:
    match: ['ProviderID "k3s://shop-0" didn''t match expected format "openstack:///InstanceID"']
    no_match: ['ProviderID "" didn''t match expected format "openstack:///InstanceID"']

- id: occm-provider-id-empty
  role: symptom
  match: 'ProviderID \\*"\\*" didn''t match expected format(?: \S+)?'
  title: A node has no provider ID yet
  why: This is normal while a node joins.
  likely:
    - kubelet was started without --cloud-provider=external, or no server has the node's name.
  check:
    - kubectl describe node {node}
    - kubectl -n kube-system logs daemonset/openstack-cloud-controller-manager --tail=100
  persistent: true
  upstream: kubernetes/cloud-provider-openstack pkg/openstack/instances.go
  examples:
    match: ['ProviderID "" didn''t match expected format "openstack:///InstanceID"']
    no_match: ['ProviderID "k3s://shop-0" didn''t match expected format']

- id: occm-instance-not-found
  role: cause
  category: cloud-provider
  match: '(?:failed to get instance metadata for node|failed to get (?:instance|provider) ID (?:from cloud ?provider|for node)|failed to get node modifiers from cloud provider|failed to get external ID from cloud provider).{0,200}?(?:instance not found|failed to find object)|cloud provider does not set node provider ID'
  title: The cloud controller finds no server for the node
  why: It looks for a server with the node's name in the project and region of cloud.conf. The node stays tainted until it finds one.
  check:
    - openstack server list --name {node}
    - kubectl get nodes
  fix:
    - Make the node's name equal the server's or set kubelet's provider-id, and check the project and region in cloud.conf.
  upstream: kubernetes/cloud-provider-openstack pkg/openstack/instances.go
  examples:
    match: ['error syncing ''shop-0'': failed to get instance metadata for node shop-0: instance not found, requeuing']
    no_match: ['Successfully initialized node shop-0 with cloud provider']

- id: occm-node-address-mismatch
  role: cause
  category: cloud-provider
  match: 'failed to get node address from cloud provider that matches ip|failed to find kubelet node IP from cloud provider|provided node ip for node \S+ is not valid'
  title: The node's IP is not among its server's addresses
  why: kubelet's --node-ip must be an address that the cloud controller reports, and internal-network-name narrows those.
  check:
    - openstack server show {server} -c addresses
  fix:
    - Correct --node-ip, or the Networking section of cloud.conf.
  upstream: kubernetes/kubernetes staging/src/k8s.io/cloud-provider/node/helpers/address.go
  examples:
    match: ['failed to get node address from cloud provider that matches ip: 192.0.2.8']
    no_match: ['node address is 192.0.2.8']

- id: occm-ambiguous
  role: cause
  category: conflict
  match: 'multiple results where only one expected|found multiple subnets with name'
  title: Several resources have the name that the cloud controller looks for
  why: Two servers share a node's name, or two clusters with the same --cluster-name share a project.
  check:
    - openstack server list --name {node}
    - openstack loadbalancer list
  fix:
    - Rename the duplicate, and give each cluster its own --cluster-name.
  upstream: kubernetes/cloud-provider-openstack pkg/util/errors/errors.go
  examples:
    match: ['error getting loadbalancer for Service default/web: multiple results where only one expected']
    no_match: ['one result']

- id: occm-metadata-unreachable
  role: cause
  category: connectivity
  match: 'error fetching http://169\.254\.169\.254|unexpected status code when reading metadata from'
  title: The metadata service does not answer
  why: The component learns its server's ID from the config drive or the metadata service, and got it from neither.
  check:
    - openstack network agent list
  fix:
    - (operator) Mend the metadata agent.
    - Or boot the servers with a config drive.
  upstream: kubernetes/cloud-provider-openstack pkg/util/metadata/metadata.go
  examples:
    match: ['unexpected status code when reading metadata from http://169.254.169.254/openstack/latest/meta_data.json']
    no_match: ['reading metadata from the config drive']

- id: occm-in-tree-removed
  role: cause
  category: invalid-config
  match: 'unknown cloud provider \\*"openstack|cloud provider \\*"openstack\\*" was specified, but built-in cloud providers are disabled'
  title: Kubernetes no longer has a built-in OpenStack provider
  why: It was removed in 1.26, and a component is still started with --cloud-provider=openstack.
  check:
    - 'sudo journalctl -u kubelet --no-pager -n 100  # on the node'
  fix:
    - Use --cloud-provider=external and run the OpenStack cloud controller manager.
  upstream: kubernetes/kubernetes staging/src/k8s.io/cloud-provider/plugins.go
  examples:
    match: ['failed to run Kubelet: unknown cloud provider "openstack"']
    no_match: ['cloud provider "external"']

- id: occm-load-balancer-error
  role: symptom
  match: 'has gone into ERROR state(?:, please check Octavia for details)?|current provisioning status\s*:?\s*ERROR|loadbalancer \S+ is in ERROR state'
  title: Octavia put the load balancer in ERROR
  why: Octavia accepted the request and then failed. Only its own log says why.
  likely:
    - 'The amphora could not be booted: no capacity, quota or image.'
    - Octavia cannot reach the amphora on its management network.
  check:
    - openstack loadbalancer status show {balancer}
    - 'grep ERROR {log:octavia-worker}  # on each controller'
  upstream: kubernetes/cloud-provider-openstack pkg/util/openstack/loadbalancer.go
  examples:
    match: ['loadbalancer 0a1b2c3d has gone into ERROR state']
    no_match: ['current provisioning status: PENDING_CREATE']

- id: occm-load-balancer-pending
  role: symptom
  match: '(?:is not ACTIVE, )?current provisioning status\s*:?\s*PENDING_\w+'
  title: The load balancer is still pending
  why: This is normal for a minute or two after a change.
  likely:
    - Octavia is waiting for an amphora that it cannot reach, or its worker is down.
  check:
    - openstack loadbalancer status show {balancer}
  persistent: true
  upstream: kubernetes/cloud-provider-openstack pkg/openstack/loadbalancer.go
  examples:
    match: ['load balancer 0a1b is not ACTIVE, current provisioning status: PENDING_CREATE']
    no_match: ['current provisioning status: ERROR']

- id: occm-load-balancer-timeout
  role: symptom
  match: 'timeout (?:when )?waiting for (?:the )?loadbalancer|loadbalancer failed to (?:go into ACTIVE provisioning status|delete) within'
  title: The load balancer did not become ready in time
  why: The cloud controller stopped waiting for Octavia, which gives it no reason.
  likely:
    - Octavia cannot boot or reach the amphora.
  check:
    - openstack loadbalancer status show {balancer}
  upstream: kubernetes/cloud-provider-openstack pkg/util/openstack/loadbalancer.go
  examples:
    match: ['timeout waiting for the loadbalancer 0a1b ACTIVE']
    no_match: ['loadbalancer is ACTIVE']

- id: occm-load-balancer-sync
  role: symptom
  match: 'failed to ensure load balancer|Error syncing load balancer|SyncLoadBalancerFailed|error creating (?:loadbalancer|LB floatingip)|failed to check if load balancer exists|failed to (?:update load balancer hosts|delete load balancer\s*:)'
  title: A Service's load balancer could not be made
  why: These words wrap the cloud's answer, which follows them.
  likely:
    - A quota is full, or a subnet or network in cloud.conf is wrong.
  check:
    - kubectl -n kube-system logs daemonset/openstack-cloud-controller-manager --tail=100
  upstream: kubernetes/kubernetes staging/src/k8s.io/cloud-provider/controllers/service/controller.go
  examples:
    match: ['Error syncing load balancer: failed to ensure load balancer']
    no_match: ['Ensured load balancer']

- id: occm-floating-ip-taken
  role: cause
  category: conflict
  match: 'floating IP (?<address>[\w.:*<>]+) is not available'
  title: The floating IP {address} is attached to another port
  why: The Service asks for this address in loadBalancerIP, and something else uses it.
  check:
    - openstack floating ip show {address}
  fix:
    - Free the address, or ask for another.
  upstream: kubernetes/cloud-provider-openstack pkg/openstack/loadbalancer.go
  examples:
    match: ['floating IP 203.0.113.9 is not available']
    no_match: ['floating IP 203.0.113.9 is available']

- id: occm-subnet-unknown
  role: cause
  category: invalid-config
  match: 'no subnet-id (?:found )?for service|Failed to find subnet-id for loadbalancer|unable to get member-subnet-id|doesn''t belong to (?:the network|FloatingNetwork)|no subnet matching .{1,100}? found for network|failed to get subnet to create load balancer|floating-network-id should be specified'
  title: The cloud controller cannot settle on a subnet for the load balancer
  why: No subnet is set and none could be found from the nodes, or the one set does not fit its network.
  check:
    - openstack subnet list
  fix:
    - Set subnet-id, and a matching floating-network-id and floating-subnet-id, in the LoadBalancer section of cloud.conf.
  upstream: kubernetes/cloud-provider-openstack pkg/openstack/loadbalancer.go
  examples:
    match:
      - 'floating-network-id or loadbalancer.openstack.org/floating-network-id should be specified when ensuring an external loadbalancer service'
      - 'no subnet-id found for service default/web'
    no_match: ['using subnet-id 0a1b']

- id: occm-floating-subnet-full
  role: cause
  category: capacity
  match: 'no free subnet matching'
  title: No floating subnet has a free address
  why: Every subnet that matches the configured pattern refused to give a floating IP.
  check:
    - openstack floating ip list --status DOWN
    - openstack ip availability list
  fix:
    - Widen floating-subnet in cloud.conf.
    - (destroys) As a last resort, release floating IPs that are not in use; you may not get the same addresses again.
  upstream: kubernetes/cloud-provider-openstack pkg/openstack/loadbalancer.go
  examples:
    match: ['no free subnet matching "ext-*" found for network 0a1b']
    no_match: ['subnet matching "ext-*" found']

- id: occm-service-unsupported
  role: cause
  category: invalid-config
  match: 'invalid loadbalancer class|only TCP LoadBalancer is supported|unsupported load balancer affinity|no ports provided to openstack load balancer|no service ports provided|source range restrictions are not supported|internal Service cannot share a load balancer|shared load balancer is only supported|invalid tlsContainerRef|failed to create a TLS Terminated loadbalancer because'
  title: The Service asks for something that this load balancer setup lacks
  why: A port, annotation or class of the Service does not fit cloud.conf or the cloud.
  check:
    - kubectl get services -A
  fix:
    - Correct the Service, or add what the message names to cloud.conf.
  upstream: kubernetes/cloud-provider-openstack pkg/openstack/loadbalancer.go
  examples:
    match: ['invalid loadbalancer class "dmz"']
    no_match: ['using loadbalancer class "dmz"']

- id: occm-shared-limit
  role: cause
  category: quota
  match: 'already shared with \d+ Services'
  title: The load balancer is shared by as many Services as allowed
  why: max-shared-lb in cloud.conf limits this, to 2 by default.
  check:
    - kubectl -n kube-system logs daemonset/openstack-cloud-controller-manager --tail=100
  fix:
    - Raise max-shared-lb, or give the Service its own load balancer.
  upstream: kubernetes/cloud-provider-openstack pkg/openstack/loadbalancer.go
  examples:
    match: ['load balancer 0a1b already shared with 2 Services']
    no_match: ['load balancer 0a1b is shared']

- id: occm-listener-taken
  role: cause
  category: conflict
  match: 'the listener port (?<port>\d+) already exists'
  title: The shared load balancer already listens on port {port}
  why: Services that share a load balancer need different ports.
  check:
    - openstack loadbalancer listener list
  fix:
    - Use another port, or remove the old listener.
  upstream: kubernetes/cloud-provider-openstack pkg/openstack/loadbalancer.go
  examples:
    match: ['the listener port 443 already exists']
    no_match: ['listener created']

- id: occm-no-nodes
  role: symptom
  match: 'there are no available nodes for LoadBalancer'
  title: No node can serve the load balancer
  why: Only ready nodes without the exclude-from-external-load-balancers label become members.
  likely:
    - The cluster has only control plane nodes, or its workers are not ready.
  check:
    - kubectl get nodes --show-labels
  upstream: kubernetes/cloud-provider-openstack pkg/openstack/loadbalancer.go
  examples:
    match: ['there are no available nodes for LoadBalancer service default/web']
    no_match: ['3 available nodes']

- id: occm-no-address
  role: symptom
  match: 'no address found for host|no preferred addresses found(?:; known addresses: \[\])?'
  title: The node has no address
  why: With an external cloud provider, a node's addresses are set by the cloud controller manager.
  likely:
    - The cloud controller manager is not running, or internal-network-name matches no network.
  check:
    - kubectl -n kube-system get pods -o wide | grep cloud-controller
    - kubectl describe node {node}
  upstream: kubernetes/cloud-provider-openstack pkg/util/errors/errors.go
  examples:
    match: ['no preferred addresses found; known addresses: []']
    no_match: ['address found']

- id: node-uninitialized-taint
  role: symptom
  match: 'node\.cloudprovider\.kubernetes\.io/uninitialized(?!\S* op=Exists)'
  title: The node is still waiting for the cloud controller manager
  why: kubelet taints its node until the cloud controller manager has initialised it. Ordinary pods, CoreDNS among them, are not scheduled before then.
  likely:
    - The OpenStack cloud controller manager is not installed, or keeps crashing.
    - It cannot log in to Keystone, or finds no server with the node's name.
  check:
    - kubectl -n kube-system get pods -o wide | grep cloud-controller
    - kubectl -n kube-system logs daemonset/openstack-cloud-controller-manager --tail=100
    - kubectl describe node {node}
  upstream: kubernetes/kubernetes staging/src/k8s.io/cloud-provider/api/well_known_taints.go
  examples:
    match: ['Taints: node.cloudprovider.kubernetes.io/uninitialized=true:NoSchedule']
    no_match: ['node.cloudprovider.kubernetes.io/uninitialized:NoSchedule op=Exists']

- id: occm-optional-feature
  role: noise
  match: 'Failed to create an OpenStack Secret client|Error initialising Routes support|router-id not set in cloud provider config|built-in cloud provider is now deprecated|cloud provider does not support routes'
  title: An optional feature of the cloud controller is off
  why: Barbican and routes are needed only for TLS listeners and for routed pod networks.
  upstream: kubernetes/cloud-provider-openstack pkg/openstack/openstack.go
  examples:
    match: ['Failed to create an OpenStack Secret client: unable to initialize keymanager client for region a']
    no_match: ['Failed to create an OpenStack LoadBalancer client']

- id: occm-too-many-disks
  role: cause
  category: quota
  match: 'maximum allowed number \((?<limit>\d+)\) of disk devices to attach|exceed max volume count'
  title: The node has as many volumes as it may have
  why: Nova limits the disks of one server, and the scheduler knows only the limit that the storage driver reports.
  check:
    - openstack server volume list {server}
  fix:
    - Add nodes, and set node-volume-attach-limit in the BlockStorage section of cloud.conf to what the cloud allows.
  upstream: openstack/nova nova/exception.py
  examples:
    match:
      - 'The maximum allowed number (26) of disk devices to attach to a single instance has been exceeded.'
    no_match: ['Attached 3 disk devices']

- id: occm-node-deleted
  role: cause
  category: cloud-provider
  match: 'deleting node since it is no longer present in cloud provider|Deleting node \S+ because it does not exist in the cloud provider'
  title: The cloud controller removed a node whose server it cannot find
  why: The server is gone, or it has another name, project or region than the cloud controller looks in. After a scale-down this is normal.
  check:
    - openstack server list --name {node}
  fix:
    - If the server exists, make the node's name equal the server's, and check the project and region in cloud.conf.
  persistent: true
  upstream: kubernetes/cloud-provider controllers/nodelifecycle/node_lifecycle_controller.go
  examples:
    match:
      - 'Deleting node w-1 because it does not exist in the cloud provider'
    no_match: ['Successfully initialized node w-1 with cloud provider']
