# ClusterClass topologies, webhooks, clusterctl and upgrades of the providers.

- id: capi-patch-variable-missing
  role: cause
  category: invalid-config
  match: 'failed to calculate value(?: for template)?\s*:\s*(?:variable \\*"(?<variable>[\w.\[\]-]+)\\*" does not exist|failed to render template.{0,300}?map has no entry for key \\*"(?<variable>[\w.-]+))'
  title: A patch of the ClusterClass needs the variable {variable}, which the cluster does not set
  why: No object of the topology is created or changed until every patch can be computed.
  check:
    - kubectl -n {namespace} get cluster {cluster} -o jsonpath={.spec.topology.variables}
  fix:
    - Set {variable} in spec.topology.variables, or in the ClusterClass give the variable a default or the patch an enabledIf.
  explains: [capi-topology-invalid]
  upstream: kubernetes-sigs/cluster-api internal/controllers/topology/cluster/patches/inline/json_patch_generator.go
  examples:
    match: ['failed to generate patches for patch "image": failed to calculate value: variable "imageName" does not exist']
    no_match: ['variable "imageName" is set']

- id: capi-topology-field-empty
  role: cause
  category: invalid-config
  match: '(?<field>spec\.[\w.\[\]]{1,120}) in body should be at least 1 chars? long'
  title: The field {field} is empty, which Cluster API refuses
  why: Since Cluster API 1.11 a string that is present may not be empty. A ClusterClass that renders one can create nothing.
  check:
    - kubectl -n {namespace} get clusterclasses
  fix:
    - Set a value for the field, or leave the entry out with an enabledIf in the ClusterClass. Where Magnum's driver wrote the class, upgrade the driver.
  upstream: kubernetes-sigs/cluster-api api/bootstrap/kubeadm/v1beta2/kubeadmconfig_types.go
  examples:
    match: ['FieldValueInvalid: spec.files[0].content: Invalid value: "": spec.files[0].content in body should be at least 1 chars long']
    no_match: ['spec.files[0].content is 12 chars long']

- id: capi-topology-refused
  role: cause
  category: invalid-config
  match: 'failed to (?:create|patch|update) (?<kind>\w+)[\w./ -]{0,160}:\s*(?:FieldValue(?:Invalid|Required|Forbidden|NotSupported)|server side apply dry-run failed)'
  title: The API server refuses the {kind} that the ClusterClass renders
  why: The class's templates and patches, with this cluster's variables, give an object that is not valid. The rest of the message names the field.
  check:
    - kubectl -n {namespace} describe cluster {cluster}
  fix:
    - Correct the variable or the patch that sets that field.
  generic: true
  upstream: kubernetes-sigs/cluster-api internal/controllers/topology/cluster/reconcile_state.go
  examples:
    match: ['error reconciling the Cluster topology: failed to create OpenStackCluster.infrastructure.cluster.x-k8s.io: FieldValueRequired: spec.identityRef']
    no_match: ['failed to create OpenStackCluster: timeout']

- id: capi-class-not-reconciled
  role: symptom
  match: 'ClusterClass (?:is )?not (?:successfully )?reconciled|Waiting for (?:the topology to be generated|cluster topology to be reconciled)'
  title: The cluster's topology has not been generated
  why: Nothing is made for a cluster until its ClusterClass is ready and its patches apply.
  likely:
    - A template of the class is missing, or a variable's definition is not valid.
    - The ClusterTopology feature gate is off.
  check:
    - kubectl -n {namespace} describe clusterclasses
    - kubectl -n {namespace} describe cluster {cluster}
  persistent: true
  upstream: kubernetes-sigs/cluster-api internal/controllers/topology/cluster/conditions.go
  examples:
    match: ['ClusterClass is not successfully reconciled: status of VariablesReady condition on ClusterClass must be "True"']
    no_match: ['ClusterClass reconciled']

- id: capi-class-missing
  role: cause
  category: missing-resource
  match: 'ClusterClass (?<name>[\w./-]+) not found|refers to ClusterClass (?<name>[\w./-]+), but this ClusterClass does not exist'
  title: The ClusterClass {name} does not exist
  why: A cluster with a topology is made from its class.
  check:
    - kubectl get clusterclasses -A
  fix:
    - Apply the class, or correct spec.topology.classRef.
  upstream: kubernetes-sigs/cluster-api internal/webhooks/cluster.go
  examples:
    match: ['ClusterClass shop/small not found']
    no_match: ['ClusterClass small found']

- id: capi-class-incompatible
  role: cause
  category: invalid-config
  match: '(?:apiGroup|group|kind) cannot be changed from \S+ to \S+ to prevent incompatible changes|cannot be deleted because it is used by|ClusterClass cannot be deleted because'
  title: The change would break clusters that use the ClusterClass
  why: A class may not lose or change the kind of anything that a cluster uses.
  check:
    - kubectl get clusters -A
  fix:
    - Make a new ClusterClass with the change, and move the clusters to it.
  upstream: kubernetes-sigs/cluster-api internal/webhooks/clusterclass.go
  examples:
    match: ['MachineDeploymentClass "gpu" cannot be deleted because it is used by Cluster "shop"']
    no_match: ['MachineDeploymentClass "gpu" deleted']

- id: capi-feature-gate-off
  role: cause
  category: invalid-config
  match: 'can be set only if the (?<gate>\w+) feature (?:flag|gate) is enabled'
  title: The feature gate {gate} is off
  why: Cluster API refuses the fields of a feature that its managers were not started with.
  check:
    - kubectl -n capi-system get deploy capi-controller-manager -o jsonpath={..args}
  fix:
    - Add {gate}=true to --feature-gates of the core and control plane managers.
  upstream: kubernetes-sigs/cluster-api internal/webhooks/cluster.go
  examples:
    match: ['spec.topology: Forbidden: can be set only if the ClusterTopology feature flag is enabled']
    no_match: ['the feature flag is enabled']

- id: capi-lifecycle-hook-blocks
  role: cause
  category: conflict
  match: 'hook \\*"(?<hook>\w+)\\*" is blocking|Following hooks are blocking'
  title: 'A lifecycle hook holds the cluster[[: {hook}]]'
  why: A runtime extension, or an annotation on the Cluster, has asked Cluster API to wait before it creates, upgrades or deletes.
  check:
    - kubectl -n {namespace} describe cluster {cluster}
    - kubectl get extensionconfigs
  fix:
    - Meet what the hook's message asks for, or mend the extension that answers it.
  persistent: true
  upstream: kubernetes-sigs/cluster-api internal/controllers/topology/cluster/conditions.go
  examples:
    match: ['hook "BeforeClusterUpgrade" is blocking: backup is running']
    no_match: ['hook "BeforeClusterUpgrade" passed']

- id: capi-extension-failed
  role: symptom
  match: 'failed to call extension handlers?|failed to discover extension'
  title: A runtime extension does not answer
  why: The ClusterClass calls it for patches, variables or hooks.
  likely:
    - The extension's pod is down, or its certificate is not the one in the ExtensionConfig.
  check:
    - kubectl describe extensionconfigs
  upstream: kubernetes-sigs/cluster-api internal/runtime/client/client.go
  examples:
    match: ['failed to call extension handler "generate-patches.shop"']
    no_match: ['extension handler called']

- id: capi-template-immutable
  role: cause
  category: invalid-config
  match: '(?<kind>OpenStack\w+Template) spec\.template\.spec field is immutable'
  title: An {kind} cannot be changed in place
  why: Machines are rolled out when their owner points at another template, so CAPO refuses any edit of an existing one. Nothing has changed.
  check:
    - kubectl -n {namespace} get openstackmachinetemplates
  fix:
    - (resumes) Create a new template under another name with the change, and point the infrastructureRef of the MachineDeployment or control plane at it.
  explains: [capi-spec-immutable]
  upstream: kubernetes-sigs/cluster-api-provider-openstack pkg/webhooks/openstackmachinetemplate_webhook.go
  examples:
    match: ['OpenStackMachineTemplate spec.template.spec field is immutable. Please create a new resource instead.']
    no_match: ['spec.template.spec is valid']

- id: capi-upgrade-contract
  role: cause
  category: invalid-config
  match: 'current version of clusterctl could only upgrade|unable to (?:perform|complete that) upgrade\s*:\s*the (?:target version for the )?provider .{0,80}?(?:implements|supports) the \S+ (?:contract|API Version)|could lead to a non functioning management cluster'
  title: The providers would not share a contract after this upgrade
  why: clusterctl moves all providers from one contract to the next together.
  check:
    - clusterctl upgrade plan
  fix:
    - Use the clusterctl of the target release, and include CAPO and the kubeadm providers in the same `clusterctl upgrade apply`.
  upstream: kubernetes-sigs/cluster-api cmd/clusterctl/client/cluster/upgrader.go
  examples:
    match: ['unable to perform upgrade: the provider capo-system/infrastructure-openstack implements the v1alpha4 contract version, while the core provider is getting updated']
    no_match: ['upgrade performed']

- id: capi-upgrade-too-far
  role: cause
  category: invalid-config
  match: 'upgrade for (?<provider>\S+) provider can''t skip more than \d+ versions'
  title: The upgrade of {provider} skips too many releases
  why: clusterctl upgrades the core and the kubeadm providers by at most three minor releases at once.
  check:
    - clusterctl upgrade plan
  fix:
    - Upgrade to an intermediate release first.
  upstream: kubernetes-sigs/cluster-api cmd/clusterctl/client/cluster/upgrader.go
  examples:
    match: ['upgrade for capi-system/cluster-api provider can''t skip more than 3 versions']
    no_match: ['upgrade for cluster-api provider is available']

- id: capi-stored-version
  role: cause
  category: invalid-config
  match: 'new CRD does not contain the storage version|status\.storedVersions\[\d+\]\s*:\s*Invalid value'
  title: Objects are still stored in an API version that the new release has dropped
  why: A CRD cannot lose a version in which objects may be stored.
  check:
    - kubectl get crds -o custom-columns=NAME:.metadata.name,STORED:.status.storedVersions
  fix:
    - Upgrade first to a release that serves both versions, which migrates the objects.
    - 'If no object is stored in the old version any more, take it out of the CRD''s status.storedVersions. Keep the CRD itself: every cluster would go with it.'
  upstream: kubernetes-sigs/cluster-api cmd/clusterctl/client/cluster/crd_migration.go
  examples:
    match: ['unable to upgrade CRD "openstackclusters.infrastructure.cluster.x-k8s.io" because the new CRD does not contain the storage version "v1alpha6" of the current CRD']
    no_match: ['the storage version is v1beta1']

- id: capi-provider-installed
  role: cause
  category: conflict
  match: 'there is already an instance of the \\*"(?<provider>[\w-]+)\\*" provider installed|detected multiple instances of the same provider'
  title: The provider[[ {provider}]] is installed already
  why: A management cluster has one instance of each provider.
  check:
    - kubectl get providers -A
  fix:
    - Use `clusterctl upgrade apply` to change its version.
  upstream: kubernetes-sigs/cluster-api cmd/clusterctl/client/cluster/installer.go
  examples:
    match: ['there is already an instance of the "infrastructure-openstack" provider installed in the "capo-system" namespace']
    no_match: ['provider installed']

- id: capi-move-target
  role: cause
  category: invalid-config
  match: 'provider (?<provider>\S+) (?:not found in the target cluster|in the target cluster is older than in the source)'
  title: The target of the move lacks {provider}, or has an older one
  why: clusterctl moves objects only to a cluster that has every provider at the same or a later version.
  check:
    - kubectl get providers -A
  fix:
    - Run `clusterctl init` or `clusterctl upgrade apply` on the target, and move again.
  upstream: kubernetes-sigs/cluster-api cmd/clusterctl/client/cluster/mover.go
  examples:
    match: ['provider infrastructure-openstack not found in the target cluster']
    no_match: ['provider found in the target cluster']

- id: capi-paused
  role: cause
  category: invalid-config
  match: 'Cluster spec\.paused is set to true|has the cluster\.x-k8s\.io/paused annotation|cannot start operation while the following Cluster\w* are paused'
  title: Reconciliation is paused, so nothing is created, repaired or deleted
  why: Every controller leaves a paused object alone. A pause is set by hand or by clusterctl move, and stays if that is interrupted.
  check:
    - kubectl -n {namespace} get cluster {cluster} -o jsonpath={.spec.paused}{.metadata.annotations}
  fix:
    - '(resumes) Make sure that no other management cluster has taken the cluster over. Then unpause it: set spec.paused to false, and remove any cluster.x-k8s.io/paused annotation.'
  persistent: true
  upstream: kubernetes-sigs/cluster-api util/paused/paused.go
  examples:
    match: ['Cluster spec.paused is set to true']
    no_match: ['spec.paused is false']
