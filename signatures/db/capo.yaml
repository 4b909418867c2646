# CAPO, the Cluster API provider for OpenStack: credentials, images, flavors, servers and volumes.

- id: capo-image-missing
  role: cause
  category: missing-resource
  match: 'no images were found with the given image filter(?:\s*:\s*name=(?<image>[^,"]+))?|no image with the name (?<image>\S.{0,120}?) could be found'
  title: 'Glance has no such image[[: {image}]]'
  why: No image that this project can see matches the name or tags in the machine's spec.
  check:
    - openstack image list
  fix:
    - Upload the image or share it with the project, or name an existing one in a new machine template.
  upstream: kubernetes-sigs/cluster-api-provider-openstack pkg/cloud/services/compute/instance.go
  examples:
    match:
      - 'no images were found with the given image filter: name=ubuntu-kube-v1.31, tags=[]'
      - 'error getting image ID: no image with the Name flatcar could be found'
    no_match: ['too many images were found with the given image filter: name=a, tags=[]']

- id: capo-image-name-empty
  role: cause
  category: invalid-config
  match: 'no image with the name +could be found|image id(?:, filter, and reference are all| and filter are both) nil|no flavors were found\s*:\s*no name set'
  title: The machine's spec names no image or flavor
  why: The field is empty, often because a variable was unset when the manifest was generated.
  check:
    - kubectl -n {namespace} get openstackmachinetemplates -o yaml
  fix:
    - Set the image and flavor in a new machine template.
  explains: [capo-flavor-missing]
  upstream: kubernetes-sigs/cluster-api-provider-openstack pkg/cloud/services/compute/instance.go
  examples:
    match: ['no image with the name  could be found']
    no_match: ['no image with the name focal could be found']

- id: capo-image-ambiguous
  role: cause
  category: invalid-config
  match: 'too many images were found with the given image filter|too many images with the name'
  title: Several images match the machine's image name
  why: Glance allows duplicate names, and the controller will not choose among them.
  check:
    - openstack image list --sort name:asc
  fix:
    - Name the image by ID, or rename the duplicates.
  upstream: kubernetes-sigs/cluster-api-provider-openstack pkg/cloud/services/compute/instance.go
  examples:
    match: ['too many images with the name, jammy, were found']
    no_match: ['no images were found']

- id: capo-flavor-missing
  role: cause
  category: missing-resource
  match: 'no flavors were found(?:\s*:\s*name=(?<flavor>[\w.-]+))?|could not find information for flavor id'
  title: 'Nova has no such flavor[[: {flavor}]]'
  why: No flavor that this project can see has the name in the machine's spec.
  check:
    - openstack flavor list
  fix:
    - Name an existing flavor in a new machine template.
    - (operator) Or create the flavor, or give the project access to it.
  upstream: kubernetes-sigs/cluster-api-provider-openstack pkg/cloud/services/compute/instance.go
  examples:
    match: ['no flavors were found: name=m7.huge']
    no_match: ['found 1 flavor']

- id: capo-server-group-missing
  role: cause
  category: missing-resource
  match: 'no server group with name (?<group>\S+) could be found'
  title: The server group {group} does not exist
  why: CAPO looks the group up by name and does not create it.
  check:
    - openstack server group list
  fix:
    - Create it with `openstack server group create --policy soft-anti-affinity {group}`, or correct the name.
  upstream: kubernetes-sigs/cluster-api-provider-openstack pkg/cloud/services/compute/servergroup.go
  examples:
    match: ['no server group with name workers could be found']
    no_match: ['too many server groups with name workers were found']

- id: capo-duplicate-resource
  role: cause
  category: conflict
  match: 'found \d+ (?:networks|routers?|subnets) with the (?:name|CIDR)|found multiple ports with name|multiple ports found with name|more than one security group found named|expected to find a single volume called|too many server groups with name|more than one server group of name|multiple server groups found with the same|server groups named \S+ exist|ports with the same name'
  title: Several resources have the name that the controller uses
  why: The controller finds its resources by name. Duplicates are left by an earlier cluster of the same name or by an interrupted create.
  check:
    - openstack port list
    - openstack network list
    - openstack security group list
  fix:
    - Rename the duplicate that the message names and that is not in use.
  upstream: kubernetes-sigs/cluster-api-provider-openstack pkg/cloud/services/networking/port.go
  examples:
    match: ['found 2 networks with the name k8s-clusterapi-cluster-dev-shop, which should not happen']
    no_match: ['found 1 port']

- id: capo-volume-size-differs
  role: cause
  category: conflict
  match: 'to find volume (?<volume>\S+) with size \d+; found size'
  title: A volume named {volume} exists with another size
  why: CAPO reuses a volume of the expected name, and this one is left from an earlier machine.
  check:
    - openstack volume show {volume}
  fix:
    - 'Rename the old volume: `openstack volume set --name NAME {volume}`.'
  upstream: kubernetes-sigs/cluster-api-provider-openstack pkg/cloud/services/compute/instance.go
  examples:
    match: ['expected to find volume shop-0-root with size 50; found size 20']
    no_match: ['created volume shop-0-root with size 50']

- id: capo-credentials-key-missing
  role: cause
  category: invalid-config
  match: 'OpenStack credentials secret (?<secret>\S+) did not contain key|failed to unmarshal clouds credentials'
  title: The credentials secret[[ {secret}]] holds no usable clouds.yaml
  why: The secret needs a key named clouds.yaml with valid YAML, base64-encoded once.
  check:
    - kubectl -n {namespace} get secrets
  fix:
    - Create the secret again with `kubectl -n {namespace} create secret generic NAME --from-file=clouds.yaml`.
  upstream: kubernetes-sigs/cluster-api-provider-openstack pkg/scope/provider.go
  examples:
    match: ['OpenStack credentials secret shop-cloud did not contain key clouds.yaml']
    no_match: ['OpenStack credentials loaded']

- id: capo-cloud-name-missing
  role: cause
  category: invalid-config
  match: 'but no cloud was specified|Cloud secret name can''t be empty|unable to get identityRef from provided objects|authInfo must be set|unsupported identity type'
  title: The spec does not say which credentials to use
  why: The controller needs a secret and the name of a cloud inside its clouds.yaml.
  check:
    - kubectl -n {namespace} describe openstackcluster {cluster}
  fix:
    - Set identityRef's name and cloudName (cloudsSecret and cloudName on OpenShift) to match clouds.yaml.
  upstream: kubernetes-sigs/cluster-api-provider-openstack pkg/scope/provider.go
  examples:
    match: ['secret name set to shop-cloud but no cloud was specified. Please set cloud_name in your machine spec']
    no_match: ['using cloud openstack']

- id: capo-project-id-unknown
  role: cause
  category: invalid-config
  match: 'unable to get the project id from auth response|failed to get project id(?![\w:])'
  title: CAPO cannot tell which project the credentials belong to
  why: The token is not scoped to a project, or an old release needs project_id in clouds.yaml.
  check:
    - openstack token issue -c project_id
  fix:
    - Add project_id to clouds.yaml and use Keystone v3.
  upstream: kubernetes-sigs/cluster-api-provider-openstack pkg/scope/provider.go
  examples:
    match: ['unable to get the project id from auth response with type tokens.CreateResult']
    no_match: ['project id is 7d1c']

- id: capo-microversion
  role: cause
  category: invalid-config
  match: 'no compatible server version\. CAPO requires|microversion [\d.]+ not supported'
  title: Nova is too old for this CAPO release or feature
  why: CAPO asks for a compute API microversion above the highest that the cloud offers.
  check:
    - openstack versions show --service compute
  fix:
    - Use a CAPO release that supports this cloud, or leave out the feature that needs the newer version.
  upstream: kubernetes-sigs/cluster-api-provider-openstack pkg/clients/compute.go
  examples:
    match: ['no compatible server version. CAPO requires 2.60, but min=2.1 and max=2.53']
    no_match: ['using microversion 2.60']

- id: capo-block-device-invalid
  role: cause
  category: invalid-config
  match: 'block device name ''root'' is reserved|invalid block device type|unknown block device type|missing storage for additional block device'
  title: An additional block device is wrongly specified
  why: Each needs a name other than root, and storage of type Local or Volume.
  check:
    - kubectl -n {namespace} describe openstackmachine {machine}
  fix:
    - Correct additionalBlockDevices in a new machine template.
  upstream: kubernetes-sigs/cluster-api-provider-openstack pkg/cloud/services/compute/instance.go
  examples:
    match: ['invalid block device type Disk']
    no_match: ['block device attached']

- id: capo-server-deleted
  role: cause
  category: missing-resource
  match: 'virtual machine no longer exists|the instance has been destroyed for the machine|Can''t find created instance|OpenStack instance cannot be found|server was unexpectedly deleted'
  title: The machine's server no longer exists
  why: The server was deleted outside the controller, or the credentials now point at another project. A machine's server is never created twice.
  check:
    - openstack server list --name {machine}
  fix:
    - '(destroys, resumes) If the credentials are right, remove the Machine, with whatever is left of its server, and its owner makes a new one: `kubectl -n {namespace} delete machine {machine}`.'
  upstream: openshift/machine-api-operator pkg/controller/machine/controller.go
  examples:
    match: ['virtual machine no longer exists']
    no_match: ['virtual machine exists']

- id: capo-reconciler-error
  role: symptom
  match: 'Reconciler error'
  title: The controller could not reconcile the object
  why: Every error that a reconcile returns is logged under these words. The reason is in the err or error value.
  likely:
    - OpenStack refused a request, or something that the spec names does not exist.
  check:
    - clusterctl describe cluster {cluster} -n {namespace} --show-conditions all
    - kubectl -n capo-system logs deploy/capo-controller-manager --tail=200
  upstream: kubernetes-sigs/controller-runtime pkg/internal/controller/controller.go
  examples:
    match: ['Reconciler error']
    no_match: ['Reconcile successful']

- id: capo-server-error-state
  role: symptom
  match: 'instance state is ERROR|status changed to error|instance state \\*"?ERROR\\*"? is unexpected|Instance is in ERROR state|InstanceStateError'
  title: Nova put the server in ERROR
  why: Nova accepted the server and then failed to build it. The controller does not log Nova's fault, which holds the reason.
  likely:
    - No compute host has room for the flavor (No valid host).
    - A port could not be bound, or the root volume could not be made or attached.
  check:
    - openstack server show -c status -c fault {server}
    - openstack server event list {server} --long
  upstream: kubernetes-sigs/cluster-api-provider-openstack controllers/openstackserver_controller.go
  examples:
    match:
      - 'Server instance state is ERROR'
      - 'Machine instance state is ERROR'
      - 'error creating OpenStack instance 0a1b2c3d, status changed to error'
    no_match: ['Server instance state is ACTIVE']

- id: capo-server-state-unexpected
  role: symptom
  match: 'instance state \\*"?(?!ERROR)(?<state>\w+)\\*"? is unexpected|instance state is DELETED, no actions|Instance state is not handled|Instance has been deleted'
  title: 'The server is in an unexpected state[[: {state}]]'
  why: The server was stopped, deleted or changed outside the controller.
  likely:
    - Somebody stopped or deleted the server, or its host failed.
  check:
    - openstack server event list {server} --long
  upstream: kubernetes-sigs/cluster-api-provider-openstack controllers/openstackmachine_controller.go
  examples:
    match: ['OpenStack instance state "SHUTOFF" is unexpected']
    no_match: ['instance state is ACTIVE']

- id: capo-error-state-skipped
  role: symptom
  match: 'Not reconciling (?:server|machine|cluster) in (?:error|failed) state|Error state detected, skipping reconciliation'
  title: The controller has given up on the object
  why: An earlier error was final, so the object is no longer retried. That error is in its status and earlier in the log.
  likely:
    - The server's create was refused, or the server went to ERROR.
  check:
    - kubectl -n {namespace} describe openstackmachine {machine}
    - kubectl -n capo-system logs deploy/capo-controller-manager --tail=200
  upstream: kubernetes-sigs/cluster-api-provider-openstack controllers/openstackmachine_controller.go
  examples:
    match: ['Not reconciling server in error state. See openStackServer.status or previously logged error for details']
    no_match: ['Reconciling Server']

- id: capo-create-failed
  role: symptom
  match: '(?:error creating|create) OpenStack instance(?=\s*:)|OpenStack instance cannot be created|InstanceCreateFailed|Failed to create server(?: [\w.-]+)?(?=\s*:)'
  title: The machine's server could not be created
  why: A step of the create failed. The text after these words gives the reason.
  likely:
    - A quota is full, or the image, flavor, network or key pair is missing.
  check:
    - kubectl -n {namespace} describe openstackmachine {machine}
    - kubectl -n capo-system logs deploy/capo-controller-manager --tail=200
  upstream: kubernetes-sigs/cluster-api-provider-openstack controllers/openstackserver_controller.go
  examples:
    match: ['OpenStack instance cannot be created']
    no_match: ['Created server shop-0']

- id: capo-volume-error
  role: symptom
  match: 'volume (?<volume>\S+) is in error state|volume (?<volume>\S+) did not become available|bootable volume (?:\S+ )?is not available'
  title: Cinder did not make the machine's volume
  why: The volume went to error or stayed in creation. Cinder's reason is not passed on.
  likely:
    - No back end has room, or none serves that volume type or availability zone.
    - The image is larger than the volume, or could not be copied.
  check:
    - openstack volume show {volume}
    - openstack --os-volume-api-version 3.3 volume message list
  upstream: kubernetes-sigs/cluster-api-provider-openstack pkg/cloud/services/compute/instance.go
  examples:
    match: ['volume 0a1b2c3d is in error state']
    no_match: ['volume 0a1b2c3d is available']

- id: capo-wait-server
  role: symptom
  match: 'Waiting for instance to become ACTIVE|Waiting for OpenStackServer to be ready|Waiting for server dependencies to be resolved|Instance is building'
  title: The machine is waiting for its server
  why: This is normal while Nova builds the server, and matters only if it lasts.
  likely:
    - The server is still in BUILD, has gone to ERROR, or was never created.
  check:
    - openstack server show {server} -c status -c fault
    - kubectl -n {namespace} describe openstackserver {machine}
  persistent: true
  upstream: kubernetes-sigs/cluster-api-provider-openstack controllers/openstackmachine_controller.go
  examples:
    match: ['Waiting for instance to become ACTIVE']
    no_match: ['Machine instance state is ACTIVE']

- id: capo-wait-infrastructure
  role: symptom
  match: 'Cluster infrastructure is not ready yet|WaitingFor(?:Cluster)?Infrastructure|Waiting for infrastructure provider to (?:create|report|set)|OpenStack\w+ status\.(?:initialization\.provisioned|ready) is false|Waiting for OpenStackMachine to report spec\.providerID'
  title: The machine is waiting for its infrastructure
  why: Nothing goes on until CAPO reports the cluster's network and load balancer, and then the server, as ready.
  likely:
    - The OpenStackCluster fails on credentials, a network or the load balancer.
    - CAPO is not running.
  check:
    - kubectl -n {namespace} describe openstackcluster {cluster}
    - kubectl -n capo-system logs deploy/capo-controller-manager --tail=200
  persistent: true
  upstream: kubernetes-sigs/cluster-api-provider-openstack controllers/openstackmachine_controller.go
  examples:
    match: ['Cluster infrastructure is not ready yet, re-queuing machine']
    no_match: ['Cluster infrastructure is ready']

- id: capo-wait-bootstrap-data
  role: symptom
  match: 'Bootstrap data secret reference is not yet available|Waiting ?for ?bootstrap ?data|bootstrap\.dataSecretName is nil|Waiting for bootstrap provider to generate data secret'
  title: The machine is waiting for its bootstrap data
  why: Workers get their data only once the first control plane node is up, so this matters only if it lasts.
  likely:
    - The first control plane node has not finished kubeadm init, or its API cannot be reached.
  check:
    - clusterctl describe cluster {cluster} -n {namespace} --show-conditions all
    - kubectl -n {namespace} get kubeadmconfigs
  persistent: true
  upstream: kubernetes-sigs/cluster-api-provider-openstack controllers/openstackmachine_controller.go
  examples:
    match: ['Bootstrap data secret reference is not yet available']
    no_match: ['Bootstrap data secret is ready']

- id: capo-paused
  role: symptom
  match: 'linked Cluster is marked as paused|Reconciliation is paused for this object'
  title: The cluster is paused
  why: Controllers leave a paused cluster alone. It is also paused briefly while it is moved or first created from a class.
  likely:
    - spec.paused or the paused annotation was left set, for example by an interrupted clusterctl move.
  check:
    - kubectl -n {namespace} get cluster {cluster} -o yaml
  persistent: true
  upstream: kubernetes-sigs/cluster-api-provider-openstack controllers/openstackcluster_controller.go
  examples:
    match: ['OpenStackCluster or linked Cluster is marked as paused. Not reconciling']
    no_match: ['Cluster was unpaused']

- id: capo-start-up-noise
  role: noise
  match: 'has not yet set (?:OwnerRef|owner reference)|prefer a domain-qualified finalizer name|Reconciler returned both a non-zero result and a non-nil error|Waiting for machines to be deleted'
  title: A routine note of the controller
  why: Controllers log these in healthy runs while objects are being linked or removed.
  upstream: kubernetes-sigs/cluster-api-provider-openstack controllers/openstackmachine_controller.go
  examples:
    match: ['Machine Controller has not yet set OwnerRef']
    no_match: ['Reconciler error']

- id: capo-nova-too-old
  role: cause
  category: invalid-config
  match: 'Additional properties are not allowed \(u?\\?''(?<field>tags|volume_type|hostname)\\?'' was unexpected\)'
  title: Nova does not accept {field} at the API version in use
  why: The request uses a field of a newer compute microversion than it asks for, or than the cloud has.
  check:
    - openstack versions show --service compute
  fix:
    - Leave {field} out of the spec, or use a release of the provider that suits the cloud.
  upstream: openstack/nova nova/api/validation/validators.py
  examples:
    match:
      - 'Additional properties are not allowed (u''tags'' was unexpected)'
    no_match: ['Additional properties are allowed']

- id: capo-server-gone
  role: cause
  category: missing-resource
  match: 'Unable to get OpenStack instance'
  title: Nova no longer has the machine's server
  why: With no error after it, this is all that CAPO logs when a server was deleted outside Cluster API. It never creates a machine's server twice.
  check:
    - openstack server show -c status {server}
    - openstack server event list {server}
  fix:
    - '(destroys, resumes) If the server is gone, remove the Machine, with whatever is left of its server, and its owner makes a new one: `kubectl -n {namespace} delete machine {machine}`.'
  generic: true
  upstream: kubernetes-sigs/cluster-api-provider-openstack controllers/openstackserver_controller.go
  examples:
    match: ['Unable to get OpenStack instance']
    no_match: ['Got OpenStack instance']
