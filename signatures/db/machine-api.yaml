# OpenShift's machine API and installer on OpenStack.

- id: mapi-provider-spec-invalid
  role: cause
  category: invalid-config
  match: 'Cannot unmarshal providerSpec|no such provider(?:Spec|Config) found in manifest|Invalid provider spec for machine|Error getting the machine spec from the provider spec|flavor name is empty for machineset|unknown postprocessor'
  title: The machine's provider spec cannot be read
  why: providerSpec.value is missing, or has a field that is empty or of the wrong type.
  check:
    - oc -n openshift-machine-api describe machine {machine}
  fix:
    - Correct the provider spec in the MachineSet.
    - '(destroys, resumes) Then remove each failed machine, with any server that it has, so that the set makes a new one: `oc -n openshift-machine-api delete machine {machine}`.'
  upstream: openshift/machine-api-provider-openstack pkg/machine/actuator.go
  examples:
    match: ['Cannot unmarshal providerSpec for shop-worker-0']
    no_match: ['providerSpec decoded']

- id: mapi-user-data-invalid
  role: cause
  category: invalid-config
  match: 'userdata secret \S+ in namespace \S+ did not contain key|UserDataSecret name must be provided|does not contain userData|error retrieving bootstrap data\s*:\s*secret value key is missing'
  title: The user data secret is unnamed or lacks its key
  why: The server's boot configuration is read from a fixed key of that secret.
  check:
    - kubectl -n {namespace} get secrets
  fix:
    - Name the right secret in the spec, or put the data under the key that the message names.
  upstream: openshift/machine-api-provider-openstack pkg/machine/machineScript.go
  examples:
    match: ['machine''s userdata secret worker-user-data in namespace openshift-machine-api did not contain key userData']
    no_match: ['read userdata secret']

- id: mapi-zone-missing
  role: cause
  category: missing-resource
  match: 'could not find compute availability zone(?:\s*:\s*(?<zone>[\w.-]+))?|could not find an available compute availability zone'
  title: 'Nova has no such availability zone[[: {zone}]]'
  why: The zone in the provider spec does not exist or has no available host.
  check:
    - openstack availability zone list --compute
  fix:
    - Correct availabilityZone in the MachineSet.
    - '(destroys, resumes) Then remove each failed machine, with any server that it has, so that the set makes a new one: `oc -n openshift-machine-api delete machine {machine}`.'
  upstream: openshift/machine-api-provider-openstack pkg/clients/machineservice.go
  examples:
    match: ['could not find compute availability zone: az9']
    no_match: ['found compute availability zone az1']

- id: mapi-server-group-mismatch
  role: cause
  category: invalid-config
  match: 'incompatible ServerGroupID and ServerGroupName|server group does not match defined name'
  title: The server group's ID and name in the spec disagree
  why: When both are set they must name the same group.
  check:
    - openstack server group list
  fix:
    - Keep only one of serverGroupID and serverGroupName.
  upstream: openshift/machine-api-provider-openstack pkg/machine/actuator.go
  examples:
    match: ['incompatible ServerGroupID and ServerGroupName']
    no_match: ['server group created']

- id: mapi-cluster-label-wrong
  role: cause
  category: invalid-config
  match: 'cluster-api-cluster label value is incorrect|missing machine\.openshift\.io/cluster-api-cluster label'
  title: The machine's cluster label is not this cluster's ID
  why: The label must equal the infrastructure name, and is often wrong in a MachineSet copied from another cluster.
  check:
    - oc get infrastructure cluster -o jsonpath={.status.infrastructureName}
  fix:
    - Set machine.openshift.io/cluster-api-cluster to that value in the MachineSet.
  upstream: openshift/cluster-api-provider-openstack pkg/cloud/openstack/machine/actuator.go
  examples:
    match: ['machine.openshift.io/cluster-api-cluster label value is incorrect: a, machine a-0 cannot join cluster b']
    no_match: ['label value is correct']

- id: mapi-primary-network
  role: cause
  category: invalid-config
  match: 'No primary network was found for the machine|no networks with primary network tag|Too many networks with the same primary network tag'
  title: The controller cannot tell which network is the machine's primary one
  why: With several networks it needs primarySubnet, or exactly one network with the cluster's primary tag.
  check:
    - openstack network list --long
  fix:
    - Set primarySubnet in the provider spec.
  upstream: openshift/cluster-api-provider-openstack pkg/cloud/openstack/machine/actuator.go
  examples:
    match: ['No primary network was found for the machine shop-worker-0']
    no_match: ['primary network found']

- id: mapi-lifecycle-hook
  role: cause
  category: conflict
  match: 'lifecycle blocked by pre-(?:terminate|drain) hook'
  title: A lifecycle hook holds back the machine's deletion
  why: Another controller has put a hook on the machine. etcd's operator keeps its hook until a replacement member is ready.
  check:
    - oc -n openshift-machine-api describe machine {machine}
  fix:
    - Let the hook's owner finish, for example by adding the replacement control plane machine.
  persistent: true
  upstream: openshift/machine-api-operator pkg/controller/machine/controller.go
  examples:
    match: ['shop-master-0: not draining machine: lifecycle blocked by pre-drain hook']
    no_match: ['lifecycle hook removed']

- id: mapi-csr-refused
  role: cause
  category: bootstrap
  match: 'failed to find machine (?:for node|with InternalDNS matching)|DNS name \S+ not in machine names|IP address \S+ not in machine addresses|Unable to find machine for node'
  title: The node's certificate request does not match any machine
  why: Requests are approved only when the node's name and addresses equal those of a Machine, so the node cannot join.
  check:
    - oc get csr
    - oc -n openshift-machine-api describe machine {machine}
  fix:
    - Make the node's host name equal the machine's, or approve a request you have checked with `oc adm certificate approve NAME`.
  persistent: true
  upstream: openshift/cluster-machine-approver pkg/controller/csr_check.go
  examples:
    match: ['csr-x1: failed to find machine for node shop-worker-0.novalocal, cannot approve']
    no_match: ['CSR csr-x1 approved']

- id: mapi-machine-failed
  role: symptom
  match: 'machine has gone \\*"?Failed\\*"? phase(?:\. It won''t reconcile)?|going into phase \\*"Failed|failed to (?:create machine|check if machine exists|delete machine)|error updating machine|Actuator returned invalid configuration error|Machine validation failed|Machine error [\w.-]+(?=\s*:)|Create new server err|Create bootable volume err|Failed to create port err|FailedCreate\s.{0,80}?(?:CreateError|InvalidConfiguration)'
  title: The machine controller failed on the machine
  why: These words only wrap the provider's error. A machine in phase Failed is not retried.
  likely:
    - The image, flavor, network or zone in the provider spec does not exist.
    - A quota is full, or Nova put the server in ERROR.
  check:
    - oc -n openshift-machine-api describe machine {machine}
    - oc -n openshift-machine-api logs deploy/machine-api-controllers -c machine-controller --tail=200
  upstream: openshift/machine-api-operator pkg/controller/machine/controller.go
  examples:
    match:
      - 'Warning FailedCreate 4m openstack_controller CreateError'
      - 'shop-worker-0: machine has gone "Failed" phase. It won''t reconcile'
    no_match: ['shop-worker-0: going into phase "Running"']

- id: mapi-wait-node
  role: symptom
  match: 'has no node yet, requeuing|instance exists but providerID or addresses has not been given to the machine yet'
  title: The machine's server has not become a node
  why: This is normal for some minutes after the server is created.
  likely:
    - The server cannot fetch its Ignition config from port 22623.
    - The node's certificate requests are not approved.
  check:
    - openstack console log show --lines 200 {server}
    - oc get csr
  persistent: true
  upstream: openshift/machine-api-operator pkg/controller/machine/controller.go
  examples:
    match: ['shop-worker-0: has no node yet, requeuing']
    no_match: ['shop-worker-0: has a node']

- id: mapi-drain-failed
  role: symptom
  match: 'failed to drain node for machine|drain failed for machine|Drain not completed yet|error when evicting pods/.{0,200}?global timeout reached'
  title: The machine's node cannot be drained
  why: The machine is removed only when its pods have been evicted.
  likely:
    - A disruption budget forbids the eviction, or the node is down.
  check:
    - kubectl get poddisruptionbudgets -A
    - kubectl describe node {node}
  persistent: true
  upstream: openshift/machine-api-operator pkg/controller/machine/drain_controller.go
  examples:
    match: ['drain failed for machine "shop-worker-0"']
    no_match: ['drain successful for machine "shop-worker-0"']

- id: mapi-start-up-noise
  role: noise
  match: 'Cloud provider CA cert not provided, using system trust bundle|label, assuming nil cluster|environment variable NODE_NAME is not set'
  title: A routine note of the machine controller
  why: It appears in healthy runs and needs no action.
  upstream: openshift/machine-api-provider-openstack pkg/clients/utils.go
  examples:
    match: ['Cloud provider CA cert not provided, using system trust bundle']
    no_match: ['CA cert is invalid']

- id: installer-quota
  role: cause
  category: quota
  match: 'is not available(?: in \S*)? ?because the required number of resources \(\d+\) is more than|error\(MissingQuota\)'
  title: The project's quota is too small for the cluster
  why: The installer adds up what the cluster needs, and stops if the project has less left.
  check:
    - openstack limits show --absolute
    - openstack quota show
  fix:
    - Ask for fewer or smaller machines.
    - (operator) Or raise the quota that the message names.
  upstream: openshift/installer pkg/quota/quota.go
  examples:
    match: ['error(MissingQuota): Port is not available because the required number of resources (15) is more than remaining quota of 4']
    no_match: ['quota check passed']

- id: installer-flavor-too-small
  role: cause
  category: invalid-config
  match: 'Flavor did not meet the following minimum requirements'
  title: A flavor is too small for OpenShift
  why: The installer checks the memory, CPUs and disk of each machine pool's flavor.
  check:
    - openstack flavor list
  fix:
    - Choose a larger flavor in install-config.yaml.
  upstream: openshift/installer pkg/asset/installconfig/openstack/validation/machinepool.go
  examples:
    match: ['Flavor did not meet the following minimum requirements: Must have minimum of 16384 MB RAM, had 8192 MB']
    no_match: ['Flavor m1.xlarge found']

- id: installer-resource-missing
  role: cause
  category: missing-resource
  match: 'platform\.openstack\.(?<field>[\w.\[\]]+)\s*:\s*Not found\s*:'
  title: What install-config.yaml names as {field} does not exist
  why: The installer looked it up in the cloud and found nothing that the project can see.
  check:
    - openstack network list --external
    - openstack flavor list
    - openstack floating ip list
  fix:
    - Correct {field}, or create the resource first.
  upstream: openshift/installer pkg/asset/installconfig/openstack/validation/platform.go
  examples:
    match: ['platform.openstack.externalNetwork: Not found: "ext"']
    no_match: ['platform.openstack.externalNetwork: ext']

- id: installer-config-invalid
  role: cause
  category: invalid-config
  match: 'invalid \\*"install-config\.yaml\\*" file|platform\.openstack\.[\w.\[\]]+\s*:\s*(?:Invalid value|Required value|Unsupported value)'
  title: install-config.yaml has an invalid value
  why: The installer validates the file before it creates anything. The message names the field.
  check:
    - openshift-install explain installconfig.platform.openstack
  fix:
    - Correct that field and run the installer again.
  generic: true
  upstream: openshift/installer pkg/asset/installconfig/installconfig.go
  examples:
    match: ['platform.openstack.apiVIPs: Invalid value: "10.9.0.5": IP expected to be in one of the machine networks']
    no_match: ['Consuming Install Config from target directory']

- id: installer-bootstrap-timeout
  role: symptom
  match: 'Bootstrap failed to complete|Failed waiting for Kubernetes API|failed to wait for bootstrapping to complete|failed to provision control-plane machines|infrastructure was not ready within|control-plane machines were not provisioned within|waiting for Kubernetes API\s*:'
  title: The installer gave up waiting for the control plane
  why: The bootstrap or control plane machines did not bring up the API in time. The installer does not know why.
  likely:
    - A server went to ERROR, or could not fetch its Ignition config.
    - The nodes cannot resolve names or pull the release image.
    - The API's floating IP or DNS record is wrong.
  check:
    - openstack server list
    - openshift-install gather bootstrap --dir DIR
  upstream: openshift/installer cmd/openshift-install/create.go
  examples:
    match:
      - 'waiting for Kubernetes API: context deadline exceeded'
      - 'Bootstrap failed to complete'
    no_match: ['It is now safe to remove the bootstrap resources']

- id: installer-server-not-active
  role: symptom
  match: 'Error waiting for instance \((?<server>[^)]+)\) to become ready(?:\s*:\s*(?:unexpected state ''ERROR'', wanted target ''ACTIVE''(?:\. last error: %!s\(<nil>\))?|timeout while waiting for state to become ''ACTIVE''(?: \([^)]*\))?))?'
  title: A server did not become ACTIVE
  why: Terraform saw the server go to ERROR or stay in BUILD. It does not print Nova's fault.
  likely:
    - No compute host has room for the flavor (No valid host).
    - A port could not be bound, or the root volume could not be made.
  check:
    - openstack server show {server} -c status -c fault
  upstream: terraform-provider-openstack/terraform-provider-openstack openstack/resource_openstack_compute_instance_v2.go
  examples:
    match: ['Error waiting for instance (0a1b2c3d) to become ready: unexpected state ''ERROR'', wanted target ''ACTIVE''. last error: %!s(<nil>)']
    no_match: ['Creation complete after 31s']

- id: installer-lookup-empty
  role: cause
  category: missing-resource
  match: 'Your query returned no results'
  title: An image, flavor or network that the installer looks up does not exist
  why: A Terraform data source matched nothing. The lines beside this one name it.
  check:
    - openstack image list
    - openstack flavor list
  fix:
    - Correct the name in the configuration, or create the resource.
  upstream: terraform-provider-openstack/terraform-provider-openstack openstack/data_source_openstack_images_image_v2.go
  examples:
    match: ['Error: Your query returned no results. Please change your search criteria and try again.']
    no_match: ['Your query returned more than one result']

- id: installer-lookup-ambiguous
  role: cause
  category: invalid-config
  match: 'Your query returned more than one result'
  title: Several resources have the name that the installer looks up
  why: A Terraform data source needs exactly one match. Duplicates are often left by an earlier attempt.
  check:
    - openstack image list --sort name:asc
  fix:
    - Rename the duplicates.
  upstream: terraform-provider-openstack/terraform-provider-openstack openstack/data_source_openstack_images_image_v2.go
  examples:
    match: ['Error: Your query returned more than one result. Please try a more specific search criteria']
    no_match: ['Your query returned no results']

- id: installer-operators-timeout
  role: symptom
  match: 'failed to initialize the cluster(?:\s*:\s*Working towards .{0,80})?|Some cluster operators are still updating(?:\s*:[\w, -]+)?|minimum worker replica count \(\d+\) not yet met|Cluster operators? [\w, -]+ (?:is|are) not available'
  title: Some cluster operators never became available
  why: The control plane is up, but operators that need workers, ingress or storage are not.
  likely:
    - The worker machines failed or have not joined.
  check:
    - oc -n openshift-machine-api get machines
    - oc get clusteroperators
  upstream: openshift/installer cmd/openshift-install/create.go
  examples:
    match:
      - 'failed to initialize the cluster: Some cluster operators are still updating: console, ingress'
    no_match: ['Install complete!']

- id: mapi-requeue
  role: symptom
  match: 'requeue in\s*:\s*\d+\w+(?:, retrying in \w+ seconds)?'
  title: The machine controller is waiting for the server
  why: The controller asks for another pass by returning this error. It is normal while a server is built or deleted.
  likely:
    - The server is still being built, or never leaves that state.
  check:
    - openstack server show -c status -c fault {server}
  persistent: true
  upstream: openshift/machine-api-operator pkg/controller/machine/controller.go
  examples:
    match:
      - 'shop-worker-0: error updating machine: requeue in: 20s'
    no_match: ['requeue in a moment']

- id: installer-routine-noise
  role: noise
  match: 'Warning\s*:\s*(?:\\*"[\w.]+\\*"\s*:\s*\[DEPRECATED\]|Argument is deprecated|Deprecated (?:Resource|attribute)|Quoted (?:references|type constraints) are deprecated)|Cluster operator [\w-]+ \w+ is (?:True|False) with (?:AsExpected|Disabled|NotFound|SCA)|Attempted to gather debug logs after installation failure'
  title: A routine note of the installer
  why: The installer logs all that Terraform prints as errors, and lists harmless conditions beside the failed ones.
  upstream: openshift/installer cmd/openshift-install/create.go
  examples:
    match:
      - 'Attempted to gather debug logs after installation failure: failed to create SSH client'
      - 'Warning: "region": [DEPRECATED] use the provider'
      - 'Cluster operator insights Disabled is False with AsExpected'
    no_match: ['Cluster operator dns Degraded is True with NoPods']

- id: installer-terraform-failed
  role: symptom
  match: 'failed to apply (?:using )?Terraform(?:\s*:\s*(?:failed to complete the change|exit status \d+))?'
  title: Terraform could not create the cluster's resources
  why: This line only ends the run. The lines before it that begin with "Error:" name the resource.
  likely:
    - A quota is full, or a server went to ERROR.
  check:
    - grep -A3 'Error:' .openshift_install.log
  upstream: openshift/installer pkg/terraform/terraform.go
  examples:
    match:
      - 'failed to create cluster: failed to apply Terraform: failed to complete the change'
    no_match: ['Apply complete!']

- id: installer-operator-unavailable
  role: symptom
  match: 'Cluster operator (?<operator>[\w-]+) (?:Degraded is True|Available is False|Progressing is True).{0,600}|connection refused(?<=Cluster operator .{0,600})'
  title: 'A cluster operator is not ready[[: {operator}]]'
  why: When it gives up, the installer lists each operator that is not ready. Most of them only lack workers or ingress.
  likely:
    - The worker machines failed or have not joined.
    - The ingress floating IP or the *.apps DNS record is missing.
  check:
    - oc -n openshift-machine-api get machines
    - oc get clusteroperators
  persistent: true
  explains: [generic-connection-refused]
  upstream: openshift/installer cmd/openshift-install/gather.go
  examples:
    match:
      - 'Cluster operator console Available is False with RouteHealth: dial tcp 10.0.0.7:443: connect: connection refused'
    no_match: ['Cluster operator dns Available is True']

- id: installer-wait
  role: symptom
  match: 'Still waiting for the (?:Kubernetes API|cluster to initialize).{0,400}|unable to get REST mapping for .{0,300}'
  title: The installation is still waiting for its control plane
  why: The installer and the bootstrap node repeat these lines in every installation, until the API and its operators are up.
  likely:
    - The control plane servers cannot fetch their Ignition config, resolve names or pull images.
  check:
    - openstack server list
    - openshift-install gather bootstrap --dir DIR
  persistent: true
  explains: [kube-kind-unknown]
  upstream: openshift/installer cmd/openshift-install/create.go
  examples:
    match:
      - 'Still waiting for the Kubernetes API: the server could not find the requested resource'
      - 'unable to get REST mapping for "a.yaml": no matches for kind "MachineConfig" in version "v1"'
    no_match: ['API v1.25.4 up']

- id: installer-directory-used
  role: cause
  category: conflict
  match: 'terraform[\w.-]{0,30}\.tfstate\\*" already exists|There may already be a running cluster'
  title: The installation directory has been used before
  why: The installer will not create a cluster from a directory that holds the state of another.
  check:
    - ls -a DIR
  fix:
    - 'Start again in an empty directory, and keep this one: only it can remove what was built.'
    - '(destroys) If the cluster that it made is not wanted, remove all its servers, volumes and networks: `openshift-install destroy cluster --dir DIR`.'
  upstream: openshift/installer pkg/asset/cluster/cluster.go
  examples:
    match:
      - '"terraform.tfstate" already exists.  There may already be a running cluster'
    no_match: ['Reusing previously-fetched Install Config']

- id: mapi-control-plane-drain-waits
  role: cause
  category: conflict
  match: 'Drain not permitted for node \S+ found other control plane node \((?<other>[\w.-]+)\) already cordoned'
  title: The drain waits because the control plane node {other} is cordoned
  why: machine-api drains one control plane node at a time, and takes a cordon for a drain under way.
  check:
    - oc get nodes -l node-role.kubernetes.io/master
  fix:
    - Let the work on {other} finish, or if it is healthy run `oc adm uncordon {other}`.
  persistent: true
  upstream: openshift/machine-api-operator pkg/controller/machine/drain_controller.go
  examples:
    match: ['Drain not permitted for node "m-0": found other control plane node (m-1) already cordoned: other node may be being drained']
    no_match: ['Node drain proceeds']
