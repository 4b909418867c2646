- id: magnum-nodegroup-error
  role: symptom
  match: '(?:Nodegroup|Cluster|Bay) error, stack status\s*:\s*\w+(?:, stack_id\s*:\s*[\w-]+)?(?:, reason)?|default-(?:master|worker) failed(?:, default-worker failed)?'
  title: The cluster's Heat stack failed
  why: Magnum repeats the status of the stack, once for each node group.
  likely:
    - A resource of the stack failed; Heat names it.
    - A node's script failed or never reported back.
  check:
    - openstack stack failures list --long {stack_id}
    - openstack coe cluster show {cluster_id} -c faults -c status_reason
  upstream: openstack/magnum magnum/drivers/heat/driver.py
  examples:
    match:
      - 'Nodegroup error, stack status: CREATE_FAILED, stack_id: 5e1f, reason:'
      - 'default-master failed, default-worker failed'
    no_match:
      - 'Nodegroup default-worker created'

- id: magnum-trust-wrapper
  role: symptom
  match: 'Failed to create trustee (?:and|or) trust for (?:Cluster|Bay)'
  title: Magnum could not make the cluster's Keystone user
  why: Each cluster gets a trustee user and a trust. magnum-conductor's traceback says which step failed.
  likely:
    - The domain admin's name or password under [trust] in magnum.conf is wrong.
    - The cluster was created with an application credential, which cannot make trusts.
    - Magnum cannot reach the Keystone endpoint.
  check:
    - openstack user list --domain magnum
    - 'grep -A40 ''Failed to create trustee'' {log:magnum-conductor}  # on each controller'
  fix:
    - If the request came from a login with an application credential, log in with a password instead.
  upstream: openstack/magnum magnum/conductor/handlers/common/trust_manager.py
  examples:
    match:
      - 'Failed to create trustee or trust for Cluster: 5e1f'
    no_match:
      - 'Created trustee and trust for Cluster: 5e1f'

- id: magnum-trustee-failed
  role: cause
  category: auth
  match: 'Failed to create trustee \S+ in domain|Failed to create trust for trustee'
  title: Keystone refused the cluster's trustee or trust
  why: Magnum's domain admin makes the trustee, and the cluster's owner must hold the roles that the trust passes on.
  check:
    - openstack role assignment list --names --domain magnum
  fix:
    - 'Log in with a password: an application credential cannot make trusts.'
    - If that fails too, correct `[trust]` in {settings:magnum-conductor}.
  generic: true
  upstream: openstack/magnum magnum/common/exception.py
  examples:
    match:
      - 'Failed to create trust for trustee 9a3b.'
    no_match:
      - 'Created trust for trustee 9a3b'

- id: magnum-trustee-admin-refused
  role: cause
  category: auth
  match: 'Keystone client authentication failed'
  title: Keystone refuses Magnum's trustee domain admin
  why: Magnum logs in as this user to find the domain in which it makes each cluster's own user. No cluster can be created until it can.
  check:
    - 'grep ^trustee_domain {conf:magnum-conductor} | grep -v password  # on the controller'
    - openstack user list --domain magnum
  fix:
    - Correct `trustee_domain_admin_name` and `trustee_domain_admin_password` under `[trust]` in {settings:magnum-conductor}.
  component: [magnum]
  explains: [heat-trust-failed]
  upstream: openstack/magnum magnum/common/keystone.py
  examples:
    match: ['Keystone client authentication failed: keystoneauth1.exceptions.http.Unauthorized: The request you have made requires authentication. (HTTP 401)']
    no_match: ['Domain admin client authentication failed']

- id: magnum-certificates-wrapper
  role: symptom
  match: 'Failed to (?:create|generate) certificates for (?:Cluster|Bay)'
  title: Magnum could not make or store the cluster's certificates
  why: magnum-conductor's traceback says why.
  likely:
    - Barbican is not deployed or not reachable, and cert_manager_type is barbican.
    - The user lacks Barbican's creator role.
    - The local certificate directory is missing.
  check:
    - openstack secret list
    - 'grep -A40 ''Failed to generate certificates'' {log:magnum-conductor}  # on each controller'
  upstream: openstack/magnum magnum/conductor/handlers/common/cert_manager.py
  examples:
    match:
      - 'Failed to create certificates for Cluster: 5e1f'
    no_match:
      - 'Created certificates for Cluster: 5e1f'

- id: magnum-certificate-store
  role: cause
  category: invalid-config
  match: 'Could not store certificate'
  title: The certificate store cannot be used
  why: Magnum keeps each cluster's CA in the store that cert_manager_type names.
  check:
    - 'grep cert_manager_type {conf:magnum-conductor}  # on the controller'
  fix:
    - (operator) Mend that store.
    - Or, on a cloud with no clusters yet, set `cert_manager_type = x509keypair` under `[certificates]` in {settings:magnum-conductor}. Clusters that exist would lose their CA.
  generic: true
  upstream: openstack/magnum magnum/common/exception.py
  examples:
    match:
      - 'Could not store certificate: no such directory'
    no_match:
      - 'Stored certificate 5e1f'

- id: magnum-discovery-unreachable
  role: cause
  category: connectivity
  match: 'Failed to get discovery url from|Failed to get the size of cluster from|Received invalid discovery URL'
  title: Magnum cannot reach the etcd discovery service
  why: By default magnum-conductor asks discovery.etcd.io for a token for each cluster.
  check:
    - 'grep etcd_discovery_service_endpoint_format {conf:magnum-conductor}  # on the controller'
  fix:
    - (operator) Give magnum-conductor a path or proxy to it.
    - Or pass a discovery URL of your own with `--discovery-url`.
  upstream: openstack/magnum magnum/common/exception.py
  examples:
    match:
      - 'Failed to get discovery url from ''https://discovery.etcd.io/new?size=1''.'
    no_match:
      - 'Using discovery url https://discovery.etcd.io/9a'

- id: magnum-discovery-invalid
  role: cause
  category: invalid-config
  match: 'Expected cluster size \d+ but get cluster size|Invalid discovery URL ''(?<!Received.{0,30})'
  title: The discovery URL does not fit the cluster
  why: A discovery token is made for one cluster and one number of masters.
  check:
    - openstack coe cluster show {cluster_id} -c discovery_url -c master_count
  fix:
    - Make a new token whose size is the number of masters.
  upstream: openstack/magnum magnum/common/exception.py
  examples:
    match:
      - 'Expected cluster size 3 but get cluster size 1 from ''https://discovery.etcd.io/9a''.'
    no_match:
      - 'cluster size 3'

- id: magnum-driver-missing
  role: cause
  category: invalid-config
  match: 'Cluster type \((?<type>[^)]{1,100})\) not supported|Cluster driver \((?<type>[^)]{1,100})\) not supported|Bay type \((?<type>[^)]{1,100})\) not supported'
  title: No Magnum driver handles {type}
  why: Magnum picks a driver from the server type, the image's os_distro and the COE. That driver is absent or disabled.
  check:
    - openstack image show {image} -c properties
    - '{in:magnum-conductor} magnum-driver-manage list-drivers  # on the controller'
  fix:
    - Use an image whose os_distro an installed driver takes.
    - (operator) Or install the driver.
  upstream: openstack/magnum magnum/common/exception.py
  examples:
    match:
      - 'Cluster type (vm, debian, kubernetes) not supported.'
    no_match:
      - 'Cluster type (vm, ubuntu, kubernetes) found'

- id: magnum-image-no-distro
  role: cause
  category: invalid-config
  match: 't contain os[_-]distro field'
  title: The image has no os_distro property
  why: Magnum picks its driver by that property.
  check:
    - openstack image show {image} -c properties
  fix:
    - 'Set it, for example: `openstack image set --property os_distro=fedora-coreos {image}`.'
  upstream: openstack/magnum magnum/common/exception.py
  examples:
    match:
      - 'Image fcos doesn''t contain os_distro field.'
    no_match:
      - 'Image fcos has os_distro fedora-coreos'

- id: magnum-volume-type-missing
  role: cause
  category: missing-resource
  match: 'Valid volume type could not be found'
  title: Magnum found no Cinder volume type
  why: A cluster with volumes needs a type, from a label or from magnum.conf.
  check:
    - openstack volume type list
  fix:
    - Set the `docker_volume_type` or `boot_volume_type` label.
    - Or create a type and name it under `[cinder]` in {settings:magnum-conductor}.
  upstream: openstack/magnum magnum/common/exception.py
  examples:
    match:
      - 'Valid volume type could not be found.'
    no_match:
      - 'Using volume type ssd'

- id: magnum-parameter-missing
  role: cause
  category: invalid-config
  match: 'Required parameter (?<name>[^\s"''\\,;()]*[^\s"''\\,;().:]) not provided'
  title: The cluster has no value for {name}
  why: Neither the cluster nor its template sets a value that the driver needs.
  check:
    - openstack coe cluster template show TEMPLATE
  fix:
    - Set it on the cluster or its template.
  upstream: openstack/magnum magnum/common/exception.py
  examples:
    match:
      - 'Required parameter external_network not provided.'
    no_match:
      - 'Required parameter external_network is public'

- id: magnum-cluster-quota
  role: cause
  category: quota
  match: 'You have reached the maximum clusters per project'
  title: The project has as many clusters as Magnum allows
  why: Magnum has a cluster quota of its own, and failed clusters count.
  check:
    - openstack coe cluster list
  fix:
    - 'Raise the quota: `openstack coe quotas create --project-id {project} --resource Cluster --hard-limit N`.'
    - (destroys) As a last resort, remove a cluster that is no longer needed, with all that runs on it.
  upstream: openstack/magnum magnum/api/controllers/v1/cluster.py
  examples:
    match:
      - 'Resource limit exceeded: You have reached the maximum clusters per project, 20.'
    no_match:
      - 'You have 2 clusters'

- id: magnum-cluster-busy
  role: cause
  category: conflict
  match: 'already has an operation in progress|a (?:cluster|nodegroup|bay) when status is(?: \W{1,2}(?<state>[A-Z]+_[A-Z_]+))?'
  title: The cluster's state[[ ({state})]] does not allow the operation
  why: Magnum changes a cluster only when the last operation has ended in a state it can continue from. A failed create or delete is no such state.
  check:
    - openstack coe cluster show {cluster_id} -c status -c status_reason
  fix:
    - (reads) Wait for the running operation to end. If the last one failed, that failure comes first.
  upstream: openstack/magnum magnum/conductor/handlers/cluster_conductor.py
  examples:
    match:
      - 'Resizing a cluster when status is "CREATE_FAILED" is not supported.'
    no_match:
      - 'Resizing cluster shop'

- id: magnum-template-in-use
  role: cause
  category: conflict
  match: 'is referenced by one or multiple (?:clusters|bays)'
  title: Clusters still use the cluster template
  why: A template cannot be changed or deleted while a cluster refers to it.
  check:
    - openstack coe cluster list
  fix:
    - Create a new template for the new settings.
  upstream: openstack/magnum magnum/common/exception.py
  examples:
    match:
      - 'ClusterTemplate 5e1f is referenced by one or multiple clusters.'
    no_match:
      - 'ClusterTemplate 5e1f deleted'

- id: magnum-masters-need-lb
  role: cause
  category: invalid-config
  match: 'master_count must be 1 when master_lb_enabled is False'
  title: Several masters need a load balancer
  why: The API of a cluster with more than one master has to stand behind one address.
  check:
    - openstack coe cluster template show TEMPLATE -c master_lb_enabled
  fix:
    - Ask for `--master-lb-enabled`, or for one master.
  upstream: openstack/magnum magnum/api/attr_validator.py
  examples:
    match:
      - 'master_count must be 1 when master_lb_enabled is False'
    no_match:
      - 'master_count is 1'

- id: magnum-option-unsupported
  role: cause
  category: invalid-config
  match: 'driver type \S+ is not (?:supported|allowed)|Server type \S+ is not supported|docker volume size \S+ GB is not valid|cluster_user_trust[\\"'']* must be set to True|can only be created with trust/cluster_user_trust|region_name needs to be configured in magnum\.conf'
  title: A cluster option does not fit Magnum's settings
  why: The template asks for a driver or feature that this COE or magnum.conf does not allow, or a setting that it needs is absent.
  check:
    - openstack coe cluster template show TEMPLATE
  fix:
    - Correct the option in the message.
    - Or set it in {settings:magnum-conductor}.
  upstream: openstack/magnum magnum/api/validation.py
  examples:
    match:
      - 'Network driver type weave is not supported, expecting a flannel/calico network driver.'
      - '"cluster_user_trust" must be set to True in magnum.conf when "cloud_provider_enabled" label is set to true.'
    no_match:
      - 'Network driver type calico'

- id: magnum-resize-invalid
  role: cause
  category: invalid-config
  match: 'outside the allowed range\s*:\s*min_node_count|Resizing a (?:master nodegroup|nodegroup to zero) is not supported|Deleting a default nodegroup is not supported|Resizing the master nodegroup is not supported|Creating master nodegroups is currently not supported|size cannot be an even number'
  title: The node group cannot be changed that way
  why: The new size is outside the group's bounds, or is even for masters, or the group is one that Magnum keeps fixed.
  check:
    - openstack coe nodegroup list {cluster_id}
  fix:
    - 'Choose a size within the bounds, or widen them: `openstack coe nodegroup update {cluster_id} {nodegroup} replace /max_node_count=N`.'
  upstream: openstack/magnum magnum/common/exception.py
  examples:
    match:
      - 'Resizing pool1 outside the allowed range: min_node_count = 1, max_node_count = 3'
      - 'master nodegroup size of 2 is invalid, size cannot be an even number.'
      - 'Resizing the master nodegroup is not supported by this driver.'
    no_match:
      - 'Resizing pool1 to 3'

- id: magnum-upgrade-invalid
  role: cause
  category: invalid-config
  match: 'Cluster Template is not valid for upgrade|Cluster upgrade is not supported'
  title: The cluster cannot be upgraded to that template
  why: The new template differs in a way that the driver cannot apply, or names an older version.
  check:
    - openstack coe cluster template show TEMPLATE
  fix:
    - Use a template that differs only in its Kubernetes version and image.
  upstream: openstack/magnum magnum/common/exception.py
  examples:
    match:
      - 'Cluster Template is not valid for upgrade: the driver differs'
    no_match:
      - 'Upgrading cluster shop'

- id: magnum-pre-delete-failed
  role: symptom
  match: 'Failed to pre-delete resources for cluster'
  title: Magnum could not remove the cluster's load balancers
  why: Before it deletes the stack, Magnum deletes the load balancers and floating IPs that Kubernetes made.
  likely:
    - A load balancer is stuck in a PENDING state.
    - The user has no Octavia role.
  check:
    - openstack loadbalancer list
  upstream: openstack/magnum magnum/common/exception.py
  examples:
    match:
      - 'Failed to pre-delete resources for cluster 5e1f, error:'
    no_match:
      - 'Starting to delete cluster 5e1f'

- id: magnum-stack-gone
  role: cause
  category: missing-resource
  match: 'due to stack with id (?<gone>\S+) not found in Heat(?<!DELETE_COMPLETE.{0,100})'
  title: The cluster's stack is gone from Heat
  why: Magnum looked for the stack and Heat no longer has it. Somebody deleted it directly, and the cluster's servers went with it.
  check:
    - openstack stack list --deleted
    - openstack stack event list {gone}
  fix:
    - (resumes, reads) Find who deleted it, in its events or in heat-api's log. Magnum cannot give a cluster a new stack, so its work has to move to another cluster.
  upstream: openstack/magnum magnum/drivers/heat/driver.py
  examples:
    match:
      - 'Nodegroup with id 4 has been set to CREATE_FAILED due to stack with id 5e1f not found in Heat.'
    no_match:
      - 'Nodegroup with id 4 has been set to DELETE_COMPLETE due to stack with id 5e1f not found in Heat.'

- id: magnum-routine-notice
  role: noise
  match: 'has been deleted by others|stack does not have output_key|Auth plugin and its options for service user must be provided'
  title: A routine notice from Magnum
  why: Magnum polls stacks whose outputs are not there yet, and clusters that are already deleted.
  upstream: openstack/magnum magnum/conductor/handlers/cluster_conductor.py
  examples:
    match:
      - 'Auth plugin and its options for service user must be provided in [keystone_auth] section.'
      - 'stack does not have output_key api_address'
    no_match:
      - 'stack has failed'

- id: magnum-certificate-request-refused
  role: cause
  category: auth
  component: [magnum]
  match: '/v1/certificates\S* HTTP/1\.[01]" (?<status>40[13])\b'
  title: Magnum refused a node's request for certificates with HTTP {status}
  why: Each node asks magnum-api for the cluster's CA and for its own certificates, as the cluster's trustee user. Without them its script cannot go on.
  check:
    - '{in:magnum-api} grep -r certificate /etc/magnum --include=policy.*  # on the controller'
    - openstack user list --domain magnum
  fix:
    - Let the trustee user pass the `certificate:get` and `certificate:create` policies, and check `[trust]` in {settings:magnum-api}.
  upstream: openstack/magnum magnum/common/policies/certificate.py
  examples:
    match: ['192.0.2.7 - - [02/Mar/2026 09:14:02] "POST /v1/certificates HTTP/1.1" 401 -']
    no_match: ['192.0.2.7 - - [02/Mar/2026 09:14:02] "POST /v1/certificates HTTP/1.1" 201 -']

- id: magnum-object-missing
  role: cause
  category: missing-resource
  match: '(?<what>ClusterTemplate|BayModel|Nodegroup) (?<name>\S+) could not be found'
  title: Magnum has no {what} {name}
  why: The name is wrong, or it belongs to another project and is not public.
  check:
    - openstack coe cluster template list
  fix:
    - Use a name or UUID that this project can see.
  upstream: openstack/magnum magnum/common/exception.py
  examples:
    match:
      - 'ClusterTemplate small could not be found.'
    no_match: ['ClusterTemplate small is referenced']

- id: magnum-nodegroup-exists
  role: cause
  category: conflict
  match: 'A node group with name (?<name>\S+) already exists in the cluster'
  title: The cluster has a node group named {name} already
  why: Names are unique in a cluster, and a node group whose create failed keeps its name.
  check:
    - openstack coe nodegroup list {cluster_id}
  fix:
    - Use another name, or resize the node group that has this one.
  upstream: openstack/magnum magnum/common/exception.py
  examples:
    match:
      - 'A node group with name gpu already exists in the cluster 5c1e0b9a-7c1d-4e2f-9a3b-0123456789ab. (HTTP 409)'
    no_match:
      - 'A node group with name gpu was created'

- id: magnum-zero-disk-flavor
  role: cause
  category: invalid-config
  match: 'Flavor with zero root volume size is not supported'
  title: The flavor has no disk, and the cluster has no boot volume
  why: A node needs either a flavor with a root disk or the label boot_volume_size.
  check:
    - openstack flavor list
  fix:
    - Choose a flavor with a disk, or set the label `boot_volume_size`.
  upstream: openstack/magnum magnum/common/exception.py
  examples:
    match:
      - 'Flavor with zero root volume size is not supported when boot_volume_size is zero. (HTTP 400)'
    no_match:
      - 'Flavor with root volume size 20'

- id: magnum-rotation-unsupported
  role: cause
  category: invalid-config
  match: 'Credential rotation is not supported by driver|rotate_ca_certificate\W{1,3} is not supported by this driver'
  title: The cluster's driver cannot rotate that
  why: Each of Magnum's drivers offers only some operations. The cluster is as it was.
  check:
    - openstack coe cluster show -c cluster_template_id -c status {cluster_id}
  fix:
    - (resumes, reads) Rotate it by other means, or move the work to a cluster whose driver can.
  upstream: openstack/magnum magnum/conductor/handlers/credential_conductor.py
  examples:
    match:
      - 'NotSupported: Credential rotation is not supported by driver.'
    no_match:
      - 'Credential rotation is complete'
