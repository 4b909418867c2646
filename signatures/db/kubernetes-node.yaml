# kubeadm and kubelet on a node.

- id: kubeadm-node-too-small
  role: cause
  category: invalid-config
  match: 'the number of available CPUs \d+ is less than the required|the system RAM \(\d+ MB\) is less than the minimum'
  title: The flavor is too small for a control plane node
  why: kubeadm wants 2 CPUs and 1700 MB of memory.
  check:
    - openstack server show {server} -c flavor
  fix:
    - Use a larger flavor for the control plane.
  upstream: kubernetes/kubernetes cmd/kubeadm/app/preflight/checks.go
  examples:
    match: ['[ERROR NumCPU]: the number of available CPUs 1 is less than the required 2']
    no_match: ['4 CPUs available']

- id: kubeadm-leftovers
  role: cause
  category: conflict
  match: '\[ERROR (?:Port-\d+|FileAvailable-\S+|DirAvailable-\S+)\]'
  title: kubeadm found ports or files of an earlier run
  why: kubeadm has run on this node or in its image before, or a new etcd volume holds lost+found.
  check:
    - 'sudo ls -l /etc/kubernetes/manifests /var/lib/etcd  # on the node'
  fix:
    - Use an image in which kubeadm has never run. For an etcd volume, remove lost+found before kubeadm runs.
    - (destroys) Then replace the machine, whose disk is lost.
  upstream: kubernetes/kubernetes cmd/kubeadm/app/preflight/checks.go
  examples:
    match: ['[ERROR Port-10250]: Port 10250 is in use']
    no_match: ['[WARNING Port-10250]: Port 10250 is in use']

- id: kubeadm-kernel-setting
  role: cause
  category: bootstrap
  match: '\[ERROR (?:FileContent--proc-sys\S+|SystemVerification|FileExisting-\w+)\]'
  title: The node's image lacks a kernel setting or tool that kubeadm needs
  why: Usually br_netfilter is not loaded, IP forwarding is off, or conntrack is not installed.
  check:
    - 'sysctl net.ipv4.ip_forward net.bridge.bridge-nf-call-iptables  # on the node'
  fix:
    - Use an image built for Kubernetes, or supply what is missing in preKubeadmCommands.
  upstream: kubernetes/kubernetes cmd/kubeadm/app/preflight/checks.go
  examples:
    match: ['[ERROR FileContent--proc-sys-net-ipv4-ip_forward]: /proc/sys/net/ipv4/ip_forward contents are not set to 1']
    no_match: ['[WARNING FileExisting-socat]: socat not found in system path']

- id: kubeadm-version-skew
  role: cause
  category: invalid-config
  match: 'this version of kubeadm only supports deploying clusters with the control plane version|the kubelet version is higher than the control plane version|your configuration file uses an old API spec|is lower than kubeadm can support'
  title: The image's Kubernetes version does not fit the cluster's
  why: kubeadm and kubelet come with the image, and work only with a nearby control plane version.
  check:
    - 'kubeadm version  # on the node'
  fix:
    - Use an image built for the version in the manifest.
  upstream: kubernetes/kubernetes cmd/kubeadm/app/util/config/common.go
  examples:
    match: ['this version of kubeadm only supports deploying clusters with the control plane version >= 1.30.0. Current version: v1.27.3']
    no_match: ['Using Kubernetes version: v1.30.0']

- id: kubeadm-token-invalid
  role: cause
  category: bootstrap
  match: 'could not find a JWS signature in the cluster-info ConfigMap|token id \S+ is invalid for this cluster or it has expired'
  title: The node's join token has expired or is unknown
  why: Tokens are short-lived, and the node took too long to boot or got one from another cluster.
  check:
    - kubectl -n kube-system get secrets --field-selector type=bootstrap.kubernetes.io/token
  fix:
    - If nodes boot slowly, raise the bootstrap provider's --bootstrap-token-ttl.
    - '(destroys) Replace the machine, which never joined, so that the new one gets a new token; its disk is lost: `kubectl -n {namespace} delete machine {machine}`.'
  upstream: kubernetes/kubernetes cmd/kubeadm/app/discovery/token/token.go
  examples:
    match: ['could not find a JWS signature in the cluster-info ConfigMap for token ID "abc123"']
    no_match: ['Cluster info signature and contents are valid']

- id: kubeadm-ca-mismatch
  role: cause
  category: tls
  match: 'cluster CA found in cluster-info ConfigMap is invalid|none of the public keys \S+ are pinned'
  title: The API endpoint presents another cluster's CA
  why: The CA's hash differs from the one in the join configuration.
  check:
    - kubectl -n kube-public get configmap cluster-info -o yaml
  fix:
    - Make sure that the endpoint leads to this cluster.
    - (destroys) Then replace the machine, which never joined; its disk is lost.
  upstream: kubernetes/kubernetes cmd/kubeadm/app/discovery/token/token.go
  examples:
    match: ['cluster CA found in cluster-info ConfigMap is invalid']
    no_match: ['cluster CA is valid']

- id: kubeadm-node-exists
  role: cause
  category: conflict
  match: 'a Node with name \S+ and status \S+ already exists in the cluster'
  title: The cluster already has a node of that name
  why: Two servers have the same host name, or an old Node was not removed.
  check:
    - kubectl get nodes -o wide
  fix:
    - Give each machine its own name.
    - '(destroys) If the old Node''s server is gone, remove the object, with the pods that it still lists: `kubectl delete node {node}`.'
  upstream: kubernetes/kubernetes cmd/kubeadm/app/cmd/phases/join/kubelet.go
  examples:
    match: ['a Node with name "shop-0" and status "Ready" already exists in the cluster']
    no_match: ['This node has joined the cluster']

- id: kubeadm-node-name-invalid
  role: cause
  category: invalid-config
  match: 'nodeRegistration\.name\s*:\s*(?:Invalid|Required) value'
  title: The node's name is not valid
  why: The name is not a DNS name, often because a template such as local_hostname was not filled in at boot.
  check:
    - 'cloud-init query local_hostname  # on the node'
  fix:
    - Correct nodeRegistration.name in the kubeadm configuration.
  upstream: kubernetes/kubernetes cmd/kubeadm/app/apis/kubeadm/validation/validation.go
  examples:
    match: ['nodeRegistration.name: Invalid value: "CI_MISSING_JINJA_VAR/hostname"']
    no_match: ['nodeRegistration.name: shop-0']

- id: kubeadm-wait-control-plane
  role: symptom
  match: 'couldn''t initialize a Kubernetes cluster|Initial timeout of \w+ passed|It seems like the kubelet isn''t running or healthy|The kubelet is not healthy after|The API server is not healthy after|error execution phase [\w/-]+|dial tcp \S+:10248\s*:\s*connect\s*:\s*connection refused'
  title: kubeadm did not finish on the node
  why: A phase failed or waited in vain for kubelet or the API server. Their logs hold the reason.
  likely:
    - kubelet exits at start, or cannot pull the control plane's images.
    - The node cannot reach the API's own load balancer or floating IP.
  check:
    - 'sudo journalctl -u kubelet --no-pager -n 100  # on the node'
    - 'sudo crictl ps -a  # on the node'
  upstream: kubernetes/kubernetes cmd/kubeadm/app/cmd/phases/init/waitcontrolplane.go
  examples:
    match: ['error execution phase wait-control-plane: couldn''t initialize a Kubernetes cluster']
    no_match: ['Your Kubernetes control-plane has initialized successfully!']

- id: kubeadm-discovery-failed
  role: symptom
  match: 'couldn''t validate the identity of the API Server|Failed to request cluster-info'
  title: The joining node cannot read from the cluster's API
  why: kubeadm join first fetches cluster-info from the control plane endpoint.
  likely:
    - A security group, route or load balancer keeps the node from port 6443.
    - The control plane is down.
  check:
    - openstack console log show --lines 200 {server}
    - openstack loadbalancer list
  upstream: kubernetes/kubernetes cmd/kubeadm/app/discovery/discovery.go
  examples:
    match: ['couldn''t validate the identity of the API Server']
    no_match: ['Requesting info from the API Server']

- id: kubelet-swap-on
  role: cause
  category: bootstrap
  match: 'running with swap on is not supported'
  title: kubelet will not run with swap on
  why: The image or flavor gives the node swap, which kubelet refuses by default.
  check:
    - 'swapon --show  # on the node'
  fix:
    - Use a flavor without swap, run `swapoff -a` before kubeadm, or set failSwapOn to false.
  upstream: kubernetes/kubernetes pkg/kubelet/cm/container_manager_linux.go
  examples:
    match: ['failed to run Kubelet: running with swap on is not supported, please disable swap!']
    no_match: ['swap is off']

- id: kubelet-cgroup-mismatch
  role: cause
  category: bootstrap
  match: 'is different from docker cgroup driver|expected cgroupsPath to be of format|cgroup-parent for systemd cgroup should be a valid slice'
  title: kubelet and the runtime use different cgroup drivers
  why: Both must use systemd, or both cgroupfs.
  check:
    - 'sudo grep -ri cgroup /var/lib/kubelet/config.yaml /etc/containerd/config.toml  # on the node'
  fix:
    - Set the same driver on both. In Magnum, set the cgroup_driver label.
  upstream: kubernetes/kubernetes pkg/kubelet/dockershim/docker_service.go
  examples:
    match: ['kubelet cgroup driver: "cgroupfs" is different from docker cgroup driver: "systemd"']
    no_match: ['Using cgroup driver systemd']

- id: kubelet-cgroup-version
  role: cause
  category: bootstrap
  match: 'mountpoint for \w+ not found|cannot find cgroup mount destination|Following Cgroup subsystem not mounted|configured to not run on a host using cgroup v1|Devices cgroup isn''t mounted'
  title: The node's cgroup version does not suit kubelet or the runtime
  why: Old releases need cgroup v1 and the newest need v2. Fedora CoreOS has used v2 since 34.
  check:
    - 'stat -fc %T /sys/fs/cgroup  # on the node'
  fix:
    - Use an image that matches the Kubernetes version.
  upstream: kubernetes/kubernetes pkg/kubelet/cm/container_manager_linux.go
  examples:
    match: ['failed to run Kubelet: mountpoint for cpu not found']
    no_match: ['cgroup v2 found']

- id: kubelet-config-missing
  role: symptom
  match: 'failed to load kubelet config file.{0,300}?no such file or directory'
  title: kubelet has no configuration yet
  why: kubelet restarts until kubeadm writes its file, so this is normal early in a boot.
  likely:
    - cloud-init never ran kubeadm, or kubeadm failed its checks.
  check:
    - 'sudo tail -n 100 /var/log/cloud-init-output.log  # on the node'
  persistent: true
  upstream: kubernetes/kubernetes cmd/kubelet/app/server.go
  examples:
    match: ['failed to load Kubelet config file /var/lib/kubelet/config.yaml, error open /var/lib/kubelet/config.yaml: no such file or directory']
    no_match: ['loaded Kubelet config file']

- id: kubelet-certificate-expired
  role: cause
  category: tls
  match: 'part of the existing bootstrap client certificate (?:in \S+ )?is expired'
  title: kubelet's client certificate has expired
  why: It was not renewed in time, so the node can no longer log in to the API.
  check:
    - 'sudo openssl x509 -noout -enddate -in /var/lib/kubelet/pki/kubelet-client-current.pem  # on the node'
  fix:
    - (node) Issue a new kubelet.conf for the node, and restart kubelet.
    - (destroys) As a last resort, replace the machine, whose disk is lost.
  upstream: kubernetes/kubernetes pkg/kubelet/certificate/bootstrap/bootstrap.go
  examples:
    match: ['part of the existing bootstrap client certificate is expired: 2024-01-02 03:04:05']
    no_match: ['client certificate renewed']

- id: kubelet-name-refused
  role: cause
  category: bootstrap
  match: 'is not allowed to modify node|can only access node lease with the same name as the requesting node'
  title: The node's name differs from the one in its certificate
  why: A kubelet may write only the Node named in its certificate. The host name changed, often by a suffix such as .novalocal.
  check:
    - 'hostname  # on the node'
    - kubectl get nodes
  fix:
    - Make the host name, the server's name and the certificate agree.
    - (destroys) If the certificate cannot be made anew, replace the machine; its disk is lost.
  upstream: kubernetes/kubernetes plugin/pkg/admission/noderestriction/admission.go
  examples:
    match: ['nodes "shop-0.novalocal" is forbidden: node "shop-0" is not allowed to modify node "shop-0.novalocal"']
    no_match: ['Successfully registered node shop-0']

- id: kubelet-not-registered
  role: symptom
  match: 'nodes? \\*"[\w.-]+\\*" not found|Unable to register node|User \\*"system:anonymous\\*" cannot .{0,200}'
  title: The node has not registered with the API
  why: This is normal until kubelet has reached the API server.
  likely:
    - The API server is down or cannot be reached from the node.
    - kubelet is not running, or registers under another name.
  check:
    - 'sudo journalctl -u kubelet --no-pager -n 100  # on the node'
  persistent: true
  upstream: kubernetes/kubernetes pkg/kubelet/kubelet_node_status.go
  examples:
    match:
      - 'nodes is forbidden: User "system:anonymous" cannot create resource "nodes"'
      - 'Error from server (NotFound): nodes "shop-master-0" not found'
    no_match: ['Successfully registered node shop-0']

- id: kubelet-network-not-ready
  role: symptom
  match: 'cni (?:plugin not initialized|config uninitialized)|NetworkPluginNotReady|No CNI configuration file in|no networks? (?:config )?found in /etc/cni|/run/flannel/subnet\.env\s*:\s*no such file or directory'
  title: The node has no pod network yet
  why: A node stays NotReady until a CNI plugin runs on it. Cluster API does not install one.
  likely:
    - No CNI has been applied to the cluster.
    - The CNI's pods cannot be pulled or scheduled, or keep crashing.
  check:
    - kubectl get pods -A -o wide
  persistent: true
  upstream: containerd/go-cni errors.go
  examples:
    match: ['container runtime network not ready: NetworkReady=false reason:NetworkPluginNotReady message:Network plugin returns error: cni plugin not initialized']
    no_match: ['NetworkReady=true']

- id: kubelet-cni-binary-missing
  role: cause
  category: bootstrap
  match: 'failed to find plugin \\*"(?<plugin>[\w-]+)\\*" in path'
  title: The CNI plugin {plugin} is not on the node
  why: The network's configuration names a program that is not in the runtime's CNI directory.
  check:
    - 'ls -l /opt/cni/bin  # on the node'
  fix:
    - Install the CNI plugins in the image, or point the runtime at their directory.
  upstream: containernetworking/cni pkg/invoke/find.go
  examples:
    match: ['failed to find plugin "flannel" in path [/opt/cni/bin]']
    no_match: ['found plugin "flannel"']

- id: kubelet-pod-cidr-missing
  role: cause
  category: invalid-config
  match: 'pod cidr not assigned|subnet \S+ specified in the flannel net config doesn''t contain'
  title: The node has no pod range that fits the CNI
  why: The cluster's pod CIDR is unset or differs from the one in flannel's configuration.
  check:
    - kubectl get nodes -o custom-columns=NAME:.metadata.name,CIDR:.spec.podCIDR
  fix:
    - Set the same pod CIDR on the cluster and in the CNI's configuration.
  upstream: flannel-io/flannel pkg/subnet/kube/kube.go
  examples:
    match: ['failed to acquire lease: node "shop-0" pod cidr not assigned']
    no_match: ['pod cidr assigned']

- id: kubelet-pod-range-full
  role: cause
  category: capacity
  match: 'there are no remaining CIDRs left to allocate|no IP addresses available in range set'
  title: The pod network has run out of addresses
  why: The cluster's pod CIDR has no block left for the node, or the node's block is used up.
  check:
    - kubectl get nodes -o custom-columns=NAME:.metadata.name,CIDR:.spec.podCIDR
  fix:
    - Use a larger pod CIDR, or remove unused nodes and pods.
  upstream: kubernetes/kubernetes pkg/controller/nodeipam/ipam/cidrset/cidr_set.go
  examples:
    match: ['CIDR allocation failed; there are no remaining CIDRs left to allocate in the accepted range']
    no_match: ['CIDR allocated']

- id: kubelet-disk-pressure
  role: cause
  category: capacity
  match: 'The node was low on resource|kubelet has disk pressure|kubelet has insufficient memory available|failed to garbage collect required amount of images'
  title: The node is short of disk or memory
  why: kubelet evicts pods and admits no new ones until there is room.
  check:
    - kubectl describe node {node}
  fix:
    - Use a flavor or root volume with more room.
  upstream: kubernetes/kubernetes pkg/kubelet/eviction/helpers.go
  examples:
    match: ['The node was low on resource: ephemeral-storage.']
    no_match: ['kubelet has no disk pressure']

- id: kubelet-stopped
  role: symptom
  match: 'Kubelet (?:stopped posting|never posted) node status|PLEG is not healthy'
  title: The node has stopped reporting as healthy
  why: Its kubelet is not heard from, or cannot talk to the container runtime.
  likely:
    - The server is down, out of memory, or cut off from the API.
  check:
    - openstack server show {server} -c status -c fault
    - openstack console log show --lines 200 {server}
  upstream: kubernetes/kubernetes pkg/controller/nodelifecycle/node_lifecycle_controller.go
  examples:
    match: ['Kubelet stopped posting node status.']
    no_match: ['kubelet is posting ready status']

- id: kubelet-volume-attach
  role: cause
  category: storage
  match: 'Multi-Attach error for volume|Failed to find device for the volumeID|Unable to find Device path for volume'
  title: A Cinder volume cannot be used on the node
  why: It is still attached to another node, or does not show up as a disk on this one.
  check:
    - kubectl get volumeattachments
    - openstack volume list
  fix:
    - Detach the volume from the old server, once nothing there writes to it.
    - (operator) Or mend the attachment.
  upstream: kubernetes/cloud-provider-openstack pkg/util/mount/mount.go
  examples:
    match: ['Multi-Attach error for volume "pvc-1" Volume is already exclusively attached to one node']
    no_match: ['AttachVolume.Attach succeeded for volume "pvc-1"']

- id: kubelet-start-up-noise
  role: noise
  match: 'Failed to load kernel module (?:ip_vs|nf_conntrack)|invalid capacity 0 on image filesystem|\[WARNING (?:Service-\w+|Hostname|FileExisting-\w+|IsDockerSystemdCheck|SystemVerification)\]|PLEG is not healthy\s*:\s*pleg has yet to be successful|container runtime status check may not have completed yet|Image garbage collection failed once|Failed to get the info of the filesystem with mountpoint.{0,200}?unable to find data in memory cache|Nameserver limits were exceeded|ContainerStatus from runtime service failed.{0,200}?not found|DeleteContainer returned error'
  title: A routine warning while a node starts
  why: kubeadm, kubelet and kube-proxy print these on healthy nodes and go on.
  upstream: kubernetes/kubernetes pkg/proxy/ipvs/proxier.go
  examples:
    match:
      - 'Nameserver limits were exceeded, some nameservers have been omitted'
      - 'Skipping pod synchronization: container runtime status check may not have completed yet'
      - 'Failed to load kernel module ip_vs with modprobe. You can ignore this message'
    no_match: ['[ERROR SystemVerification]: unsupported kernel release']

- id: kubelet-no-serving-certificate
  role: symptom
  match: ':10250\S{0,300} remote error\s*:\s*tls\s*:\s*internal error|no serving certificate available for the kubelet'
  title: kubelet has no serving certificate
  why: Logs and exec fail until the certificate request of the node has been approved.
  likely:
    - The node's request is pending, because nothing approves it or its addresses differ from the machine's.
  check:
    - kubectl get csr
  persistent: true
  upstream: kubernetes/kubernetes pkg/kubelet/kubelet.go
  examples:
    match:
      - 'Get "https://w-1:10250/containerLogs/a/b/c": remote error: tls: internal error'
    no_match: ['remote error: tls: bad certificate']

- id: kubeadm-config-incomplete
  role: cause
  category: bootstrap
  match: 'Found multiple CRI (?:endpoints|sockets)|doesn''t have a stable controlPlaneEndpoint address|unable to select an IP from default routes'
  title: kubeadm needs a setting that it cannot work out by itself
  why: The node has several container runtimes or no default route, or the cluster has no shared API address.
  check:
    - 'ip route; ls /run/containerd /run/crio  # on the node'
  fix:
    - Set criSocket, advertiseAddress or controlPlaneEndpoint, whichever the message is about, in the kubeadm configuration.
  upstream: kubernetes/kubernetes cmd/kubeadm/app/util/runtime/runtime.go
  examples:
    match:
      - 'Found multiple CRI endpoints on the host. Please define which one do you wish to use'
      - 'unable to select an IP from default routes.'
    no_match: ['detected and using CRI socket']
