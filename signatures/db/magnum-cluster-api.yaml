# Magnum's two Cluster API drivers: magnum-cluster-api and magnum-capi-helm.

- id: magnum-capi-update-unsupported
  role: cause
  category: invalid-config
  match: 'Exception during message handling\s*:\s*NotImplementedError|Will not implement \S+_federation'
  title: Magnum's Cluster API driver does not implement this request
  why: The driver raises NotImplementedError, and Magnum marks the cluster UPDATE_FAILED although nothing in it has changed.
  check:
    - openstack coe cluster list
  fix:
    - '(resumes) To change the number of nodes use a resize, which also clears the status: `openstack coe cluster resize {cluster_id} N`.'
  component: [magnum]
  upstream: vexxhost/magnum-cluster-api magnum_cluster_api/driver.py
  examples:
    match: ['NotImplementedError: Will not implement ''create_federation''']
    no_match: ['Exception during message handling: KeyError']

- id: magnum-capi-group-name
  role: cause
  category: invalid-config
  match: 'Expected a lowercase RFC 1123 subdomain name, got (?<name>[\w.-]*\w)'
  title: The node group name {name} is not valid in Kubernetes
  why: The name becomes part of the names of Cluster API objects.
  check:
    - openstack coe nodegroup list {cluster_id}
  fix:
    - Use lower-case letters, digits and hyphens only.
  upstream: vexxhost/magnum-cluster-api magnum_cluster_api/exceptions.py
  examples:
    match: ['Expected a lowercase RFC 1123 subdomain name, got GPU_nodes.']
    no_match: ['a lowercase name']

- id: magnum-capi-group-missing
  role: cause
  category: missing-resource
  match: 'MachineDeployment (?<name>[\w.-]+) not found\.'
  title: The node group's MachineDeployment {name} does not exist
  why: Magnum has the node group, and the cluster's topology does not.
  check:
    - openstack coe nodegroup list {cluster_id}
    - kubectl -n {namespace} get machinedeployments
  fix:
    - Look at the Cluster's TopologyReconciled condition. If the group was removed by hand, remove it in Magnum too and add it again.
  upstream: vexxhost/magnum-cluster-api magnum_cluster_api/exceptions.py
  examples:
    match: ['MachineDeployment gpu not found.']
    no_match: ['MachineDeployment gpu found']

- id: magnum-capi-balancer-algorithm
  role: cause
  category: invalid-config
  match: 'Invalid value for octavia_lb_algorithm\s*:\s*(?<value>\w+)'
  title: The label octavia_lb_algorithm cannot be {value}
  why: The driver knows only the algorithms that Octavia has.
  check:
    - openstack coe cluster show -c labels {cluster_id}
  fix:
    - Use ROUND_ROBIN, LEAST_CONNECTIONS, SOURCE_IP or SOURCE_IP_PORT.
  upstream: vexxhost/magnum-cluster-api magnum_cluster_api/exceptions.py
  examples:
    match: ['Invalid value for octavia_lb_algorithm: RANDOM.']
    no_match: ['octavia_lb_algorithm: ROUND_ROBIN']

- id: magnum-capi-balancers-remain
  role: cause
  category: load-balancer
  match: 'Timeout waiting for the load balancers .{0,400}?to be deleted'
  title: The load balancers of the cluster's Services were not deleted in time
  why: The driver removes them before it deletes the cluster.
  check:
    - openstack loadbalancer list
  fix:
    - (operator) Mend any load balancer that is in ERROR or stays PENDING.
  upstream: vexxhost/magnum-cluster-api magnum_cluster_api/utils.py
  examples:
    match: ['Timeout waiting for the load balancers {''1f0c''} to be deleted.']
    no_match: ['the load balancers were deleted']

- id: magnum-helm-credential
  role: cause
  category: auth
  match: 'Failed to (?:fetch|rotate) application credential for cluster'
  title: Magnum cannot use the cluster's application credential
  why: CAPO and the cloud controller manager log in with it. It is lost when its user is removed or loses a role.
  check:
    - openstack application credential list
  fix:
    - As a member of the project, run `openstack coe credential rotate {cluster}`.
  generic: true
  upstream: openstack/magnum-capi-helm magnum_capi_helm/driver.py
  examples:
    match: ['Failed to fetch application credential for cluster 1f0c: not found']
    no_match: ['Rotating application credential for cluster shop']

- id: magnum-helm-addon-waits
  role: symptom
  match: 'addon (?<addon>[\w.-]+) not yet deployed for'
  title: The add-on {addon} has not been deployed
  why: magnum-capi-helm completes a cluster only when all its add-ons are deployed, and fails it with no reason if one fails.
  likely:
    - The add-on's pods cannot start or pull their images.
    - The add-on provider cannot fetch the add-on's chart.
  check:
    - kubectl -n {namespace} get helmreleases,manifests
    - kubectl -n {namespace} describe helmrelease {addon}
  persistent: true
  upstream: openstack/magnum-capi-helm magnum_capi_helm/driver.py
  examples:
    match: ['addon shop-cni-calico not yet deployed for 1f0c']
    no_match: ['addon shop-cni-calico deployed']

- id: magnum-helm-nodes-wait
  role: symptom
  match: 'Node groups are not all ready for|Node group (?:still pending|not yet found)\s*:|capi_cluster (?:not yet created|still found) for'
  title: Magnum is waiting for Cluster API
  why: The driver has no timeout, and does not copy Cluster API's errors. The reason is in the management cluster.
  likely:
    - A server could not be made, or the first control plane node did not come up.
  check:
    - kubectl -n {namespace} get clusters,machines,openstackservers
  persistent: true
  upstream: openstack/magnum-capi-helm magnum_capi_helm/driver.py
  examples:
    match: ['Node groups are not all ready for 1f0c']
    no_match: ['Node group ready: default-worker']
