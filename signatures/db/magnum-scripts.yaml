# The scripts that Magnum runs on its nodes, and its Cluster API driver.

- id: magnum-wait-api
  role: symptom
  match: 'Waiting for Kubernetes API(?<!Failed waiting for Kubernetes API)(?!\s*:)'
  title: The master's script is waiting for the Kubernetes API
  why: The script polls the API server on its own node without limit. If that never answers, Heat times out.
  likely:
    - etcd or kube-apiserver did not start, often because its image cannot be pulled.
    - The kube_tag label names a version that this Magnum release cannot configure.
    - The master is too small, or its certificates were not issued.
  check:
    - 'sudo systemctl status etcd kube-apiserver --no-pager  # on the node'
    - 'sudo journalctl -u etcd -u kube-apiserver --no-pager -n 100  # on the node'
  persistent: true
  upstream: openstack/magnum magnum/drivers/common/templates/kubernetes/fragments/kube-apiserver-to-kubelet-role.sh
  examples:
    match: ['Waiting for Kubernetes API...']
    no_match: ['Kubernetes API is ready']

- id: magnum-wait-label
  role: symptom
  match: 'Trying to label master node with'
  title: The master's script is waiting for its node to register
  why: The script labels its own Node object, and retries without limit. That needs a working API server and a kubelet that has registered under the expected name.
  likely:
    - kube-apiserver or etcd is not running.
    - kubelet does not start, or registers under another name.
    - kubectl has no kubeconfig, or does not match the server's version.
  check:
    - 'sudo systemctl status etcd kube-apiserver kubelet --no-pager  # on the node'
    - 'sudo journalctl -u kubelet -u kube-apiserver --no-pager -n 100  # on the node'
  persistent: true
  upstream: openstack/magnum magnum/drivers/common/templates/kubernetes/fragments/enable-services-master.sh
  examples:
    match: ['Trying to label master node with node-role.kubernetes.io/master=""']
    no_match: ['node/shop-master-0 labeled']

- id: magnum-wait-ca
  role: symptom
  match: 'waiting for CA to be made available'
  title: The master's script is waiting for the cluster's CA key
  why: With cert_manager_api on, the script waits without limit for ca.key, which an earlier step writes.
  likely:
    - The step that writes the CA key failed, or Magnum passed an empty key.
  check:
    - 'sudo ls -l /etc/kubernetes/certs  # on the node'
    - 'sudo sh -c "tail -n 50 /var/log/heat-config/heat-config-script/*.log"  # on the node'
  persistent: true
  upstream: openstack/magnum magnum/drivers/common/templates/kubernetes/fragments/enable-services-master.sh
  examples:
    match: ['waiting for CA to be made available for certificate manager api']
    no_match: ['CA is available']

- id: magnum-wait-etcd
  role: symptom
  match: 'Waiting for flannel configuration in etcd|waiting for etcd(?:\W*$)|Waiting for swarm agent registration'
  title: The node's script is waiting for etcd
  why: The script cannot go on until the cluster's etcd answers.
  likely:
    - etcd did not start because the discovery URL cannot be reached from the master.
    - A security group or load balancer blocks port 2379.
  check:
    - 'sudo journalctl -u etcd --no-pager -n 100  # on the node'
  persistent: true
  upstream: openstack/magnum magnum/drivers/common/templates/kubernetes/fragments/network-config-service.sh
  examples:
    match: ['Waiting for flannel configuration in etcd...']
    no_match: ['etcd is ready']

- id: magnum-wait-disk
  role: symptom
  match: 'waiting for disk (?:device|/dev/\S+)'
  title: The node's script is waiting for a volume to appear
  why: The script looks for the Cinder volume's ID under /dev/disk/by-id.
  likely:
    - The volume is not attached, or the image's disk bus shows it under another name.
  check:
    - openstack server show {server} -c volumes_attached
    - 'ls -l /dev/disk/by-id  # on the node'
  persistent: true
  upstream: openstack/magnum magnum/drivers/common/templates/kubernetes/fragments/configure-etcd.sh
  examples:
    match: ['waiting for disk device']
    no_match: ['disk device is ready']

- id: magnum-disk-missing
  role: cause
  category: storage
  match: 'ERROR\s*:\s*(?:disk device|device \S+) does not exist'
  title: The volume for etcd or container storage never appeared on the node
  why: The script looks for the Cinder volume's ID under /dev/disk/by-id and gave up. The volume is not attached, or the disk bus shows it under another name.
  check:
    - openstack server show {server} -c volumes_attached
    - 'ls -l /dev/disk/by-id  # on the node'
  fix:
    - (operator) Mend the attachment.
    - (if !update) Or leave etcd_volume_size and docker_volume_size out of the next attempt.
  upstream: openstack/magnum magnum/drivers/common/templates/kubernetes/fragments/configure-etcd.sh
  examples:
    match: ['ERROR: disk device does not exist']
    no_match: ['waiting for disk device']

- id: magnum-kubectl-install-retry
  role: symptom
  match: 'Attempt \d+\s*:\s*Trying to install kubectl(?:\. Sleeping \d+s)?'
  title: The node is retrying the image that holds kubectl
  why: The script copies kubectl out of the hyperkube image, and tries 60 times. The pull error stands before each attempt.
  likely:
    - The image does not exist for this kube_tag and hyperkube_prefix.
    - The node cannot reach the registry.
  check:
    - openstack coe cluster show {cluster_id} -c labels
    - 'sudo sh -c "tail -n 50 /var/log/heat-config/heat-config-script/*.log"  # on the node'
  persistent: true
  upstream: openstack/magnum magnum/drivers/common/templates/kubernetes/fragments/install-clients.sh
  examples:
    match: ['WARNING Attempt 7: Trying to install kubectl. Sleeping 5s']
    no_match: ['kubectl installed']

- id: magnum-kubectl-install-failed
  role: symptom
  match: 'Unable to install kubectl(?:\. Abort)?'
  title: The node gave up installing kubectl
  why: Every attempt to run the hyperkube image failed. The pull error stands before this line.
  likely:
    - The image does not exist for this kube_tag and hyperkube_prefix.
    - The node cannot reach the registry.
  check:
    - openstack coe cluster show {cluster_id} -c labels
    - 'sudo sh -c "tail -n 50 /var/log/heat-config/heat-config-script/*.log"  # on the node'
  upstream: openstack/magnum magnum/drivers/common/templates/kubernetes/fragments/install-clients.sh
  examples:
    match: ['ERROR Unable to install kubectl. Abort.']
    no_match: ['Trying to install kubectl']

- id: magnum-checksum-mismatch
  role: cause
  category: invalid-config
  match: '(?:(?<file>[\w.-]+\.tar\.gz) )?computed checksum did NOT match'
  title: A download[[ of {file}]] does not match its configured checksum
  why: The checksum label belongs to another version, or the download failed and left an empty file or an error page.
  check:
    - openstack coe cluster show {cluster_id} -c labels
  fix:
    - Set containerd_tarball_sha256 or helm_client_sha256 to the checksum of the version asked for, and make sure that the node can fetch its URL.
  generic: true
  upstream: openstack/magnum magnum/drivers/common/templates/kubernetes/fragments/install-cri.sh
  examples:
    match: ['ERROR helm-client.tar.gz computed checksum did NOT match, exiting.']
    no_match: ['helm-client.tar.gz: OK']

- id: magnum-hyperkube-digest
  role: cause
  category: invalid-config
  match: 'of current hyperkube image cannot match the given one'
  title: The hyperkube image does not have the digest in kube_image_digest
  why: The label pins the image's digest, and the image pulled for kube_tag has another.
  check:
    - openstack coe cluster show {cluster_id} -c labels
  fix:
    - Correct or remove the kube_image_digest label.
  upstream: openstack/magnum magnum/drivers/common/templates/kubernetes/fragments/enable-services-master.sh
  examples:
    match: ['The sha256 sha256:aa11 of current hyperkube image cannot match the given one: sha256:bb22.']
    no_match: ['Pulling image: hyperkube:v1.23.3']

- id: magnum-script-json-error
  role: symptom
  match: 'JSONDecodeError\s*:\s*Expecting value\s*:\s*line 1 column 1(?: \(char 0\))?|No JSON object could be decoded|KeyError\s*:\s*u?\\?''pem\\?'''
  title: A call answered with something other than the expected JSON
  why: Node scripts pipe curl's answer from Keystone or Magnum into Python, which fails when the call did. The Python error is only the consequence.
  likely:
    - The node cannot reach or does not trust the public endpoint of Keystone or Magnum.
    - Magnum refused the certificate request; magnum-api.log has the status.
  check:
    - openstack catalog list
    - 'grep /v1/certificates {log:magnum-api}  # on each controller'
  upstream: openstack/magnum magnum/drivers/common/templates/kubernetes/fragments/make-cert.sh
  examples:
    match:
      - 'json.decoder.JSONDecodeError: Expecting value: line 1 column 1 (char 0)'
      - 'KeyError: ''pem'''
    no_match: ['KeyError: ''name''']

- id: magnum-addon-unsupported
  role: noise
  match: 'Ingress controller \S* ?not supported\.|Autohealing controller \S* ?not supported\.|does not exist, not setting (?:https?|no)_proxy'
  title: An optional add-on or setting is passed over
  why: The script goes on without it, and the stack is not affected.
  upstream: openstack/magnum magnum/drivers/common/templates/kubernetes/fragments/enable-ingress-controller.sh
  examples:
    match: ['Ingress controller haproxy not supported.']
    no_match: ['Cluster driver x not supported.']

- id: magnum-capi-even-masters
  role: cause
  category: invalid-config
  match: 'ClusterMasterCountEven|cannot be an even number when (?:using managed etcd|etcd is stacked)'
  title: The control plane has an even number of nodes
  why: etcd runs on the control plane nodes and needs an odd number of them.
  check:
    - kubectl -n {namespace} get kubeadmcontrolplane
  fix:
    - Ask for 1, 3 or 5 control plane nodes.
  upstream: vexxhost/magnum-cluster-api magnum_cluster_api/utils.py
  examples:
    match: ['spec.replicas: Forbidden: cannot be an even number when etcd is stacked']
    no_match: ['replicas: 3']

- id: magnum-capi-unsupported-cni
  role: cause
  category: invalid-config
  match: 'exceptions\.UnsupportedCNI'
  title: The Cluster API driver does not support the template's network driver
  why: The driver installs only Calico or Cilium.
  check:
    - openstack coe cluster template list
  fix:
    - Use a cluster template made with `--network-driver calico` or `--network-driver cilium`.
  upstream: vexxhost/magnum-cluster-api magnum_cluster_api/utils.py
  examples:
    match: ['magnum_cluster_api.exceptions.UnsupportedCNI']
    no_match: ['network_driver: calico']

- id: magnum-capi-no-kubeconfig
  role: cause
  category: invalid-config
  match: 'Configuration file \S*kube\S* not found|Invalid kube-config file\. No configuration found'
  title: Magnum has no kubeconfig for the management cluster
  why: The Cluster API driver creates its objects in a management cluster, and the conductor cannot find the file that says how to reach it.
  check:
    - '{in:magnum-conductor} ls -l /var/lib/magnum/.kube/config  # on the controller'
  fix:
    - 'Put the management cluster''s kubeconfig where magnum-conductor and magnum-api can read it, and restart both: `{restart:magnum-conductor}`.'
    - (operator, if kolla) Kolla takes it from /etc/kolla/config/magnum/kubeconfig on the deploy host.
  upstream: hjacobs/pykube pykube/config.py
  examples:
    match: ['pykube.exceptions.PyKubeError: Configuration file /var/lib/magnum/.kube/config not found']
    no_match: ['Configuration file /etc/magnum/magnum.conf loaded']

- id: magnum-capi-not-ready
  role: symptom
  match: 'ClusterAPIReconcileTimeout|exceptions\.OpenStackCluster\w*Not(?:Ready|Created)'
  title: Magnum is waiting for Cluster API
  why: The driver has handed the cluster to Cluster API, which has not made it ready. The reason is in the management cluster.
  likely:
    - CAPO cannot create the network, load balancer or servers.
  check:
    - kubectl -n magnum-system get clusters,openstackclusters,machines
    - kubectl -n capo-system logs deploy/capo-controller-manager --tail=200
  upstream: vexxhost/magnum-cluster-api magnum_cluster_api/exceptions.py
  examples:
    match: ['magnum_cluster_api.exceptions.ClusterAPIReconcileTimeout']
    no_match: ['OpenStackCluster is ready']

- id: magnum-capi-image-unlabelled
  role: cause
  category: invalid-config
  match: 'does not have a kube_version property|does not have an os_distro property'
  title: The image lacks a property that the Helm driver needs
  why: The driver reads the Kubernetes version and the distribution from the image's kube_version and os_distro properties.
  check:
    - openstack image show {image} -c properties
  fix:
    - 'Set them: `openstack image set --property kube_version=VERSION --os-distro ubuntu {image}`.'
  upstream: openstack/magnum-capi-helm magnum_capi_helm/driver.py
  examples:
    match: ['Image 0a1b2c3d does not have a kube_version property.']
    no_match: ['kube_version=v1.30.2']

- id: magnum-capi-flavor-too-small
  role: cause
  category: invalid-config
  match: 'does not have enough (?:CPU|RAM) to run Kubernetes'
  title: A flavor is too small for a Kubernetes node
  why: The Helm driver refuses flavors below its configured minimum of CPUs and memory.
  check:
    - openstack flavor list
  fix:
    - Create the cluster with a larger flavor.
  upstream: openstack/magnum-capi-helm magnum_capi_helm/driver.py
  examples:
    match: ['Flavor m1.tiny does not have enough RAM to run Kubernetes. Minimum 2048 MB required.']
    no_match: ['Flavor m1.large found']

- id: magnum-capi-node-count
  role: cause
  category: invalid-config
  match: 'node count must be (?:greater|less) than or equal to'
  title: The autoscaling limits do not fit the node count
  why: The minimum is at least 1, and the node count lies between the minimum and the maximum.
  check:
    - openstack coe nodegroup list {cluster_id}
  fix:
    - Correct min_node_count and max_node_count.
  upstream: openstack/magnum-capi-helm magnum_capi_helm/driver.py
  examples:
    match: ['Max node count must be greater than or equal to min node count']
    no_match: ['node count is 3']

- id: magnum-capi-volume-type
  role: cause
  category: missing-resource
  match: 'is not a valid Cinder volume type'
  title: The configured default volume type does not exist
  why: The Helm driver makes a storage class for each volume type, and the default must be one of them.
  check:
    - openstack volume type list
  fix:
    - Correct csi_cinder_default_volume_type in {settings:magnum-conductor}.
  upstream: openstack/magnum-capi-helm magnum_capi_helm/driver.py
  examples:
    match: ['fast is not a valid Cinder volume type.']
    no_match: ['volume type fast is valid']

- id: helm-release-locked
  role: cause
  category: conflict
  match: 'another operation \(install/upgrade/rollback\) is in progress|cannot re-?use a name that is still in use'
  title: A Helm release is held by an earlier operation
  why: An install or upgrade was interrupted and left the release pending, or the name is taken.
  check:
    - (if !magnum-capi-helm) helm list --all-namespaces --pending --failed
    - '(if magnum-capi-helm) {in:magnum-conductor} helm list --all-namespaces --pending --failed  # on the controller'
  fix:
    - 'Roll the release back to its last good revision: `helm -n NAMESPACE rollback RELEASE`.'
    - '(reads, if !heat !magnum-heat) Do not remove the release: with Magnum''s Helm driver it is the cluster itself.'
  upstream: helm/helm pkg/action/action.go
  examples:
    match: ['Error: UPGRADE FAILED: another operation (install/upgrade/rollback) is in progress']
    no_match: ['Release "shop" has been upgraded']

- id: helm-chart-missing
  role: cause
  category: missing-resource
  match: 'is not a valid chart repository or cannot be reached\s*:\s*failed to fetch \S+\s*:\s*40[34]|chart \\*"[\w./-]+\\*"(?: version \S+)? not found in \S+ (?:repository|index)|no chart version found for'
  title: A Helm chart or its repository does not exist
  why: The chart's version was never published there, or the repository has moved.
  check:
    - helm search repo --versions CHART
  fix:
    - Correct the chart's version or repository URL, in the cluster's labels or in magnum.conf.
  upstream: helm/helm pkg/repo/chartrepo.go
  examples:
    match: ['Error: chart "openstack-cluster" version "9.9.9" not found in https://charts.example.org repository']
    no_match: ['Downloading chart openstack-cluster']

- id: magnum-agent-ssh-refused
  role: cause
  category: bootstrap
  match: 'root@localhost\s*:\s*Permission denied \(publickey|connect to host localhost port 22\s*:\s*Connection refused'
  title: The agent's container cannot log in to its own node
  why: Magnum's scripts run each command on the node by SSH, as root, with a key made at boot.
  check:
    - 'sudo journalctl -u sshd --no-pager -n 50  # on the node'
  fix:
    - Use a Fedora CoreOS version that this Magnum release supports, with root's login by key allowed.
  generic: true
  upstream: openstack/magnum magnum/drivers/common/templates/kubernetes/fragments/start-container-agent.sh
  examples:
    match:
      - 'root@localhost: Permission denied (publickey).'
    no_match: ['core@192.0.2.4: Permission denied (publickey).']

- id: helm-repository-gone
  role: cause
  category: invalid-config
  match: 'kubernetes-charts(?:-incubator)?\.storage\.googleapis\.com.{0,200}?(?:403 Forbidden|no longer available)'
  title: A script uses the Helm repository that was closed in 2020
  why: The stable charts moved to https://charts.helm.sh/stable, and the old address refuses every request.
  check:
    - openstack coe cluster show -c labels {cluster_id}
  fix:
    - Turn off the add-ons that Helm installs.
    - (operator) Or upgrade Magnum.
  explains: [generic-forbidden]
  upstream: helm/helm pkg/cmd/repo_add.go
  examples:
    match:
      - 'Failed to fetch https://kubernetes-charts.storage.googleapis.com/index.yaml : 403 Forbidden'
    no_match: ['https://charts.helm.sh/stable : 403 Forbidden']
