# CAPO's networks, security groups, floating IPs and API load balancer.

- id: capo-filter-no-match
  role: cause
  category: missing-resource
  match: 'filter matched no resources|no (?:networks|subnets) could be found with the filters provided|network filter for port \S+ returns no networks|returns no subnets|failed to find any network|router not found by routerFilter|no subnet match was found in the specified network|failed to find only one (?:network|subnet) \(result\s*:\s*\[\]\)|failed to (?:find|get) (?:subnets?|network|router|external network)\s*:\s*no matches'
  title: A network, subnet or other resource named in the spec does not exist
  why: A name or filter in the spec matches nothing that this project can see. The words before it say which kind.
  check:
    - openstack network list
    - openstack subnet list
  fix:
    - Correct the name, ID or tags in the spec, or create the resource or share it with the project.
  upstream: kubernetes-sigs/cluster-api-provider-openstack pkg/utils/errors/errors.go
  examples:
    match:
      - 'failed to find subnets: no matches'
      - 'failed to find network: filter matched no resources'
      - 'No subnets could be found with the filters provided'
    no_match: ['filter matched more than one resource']

- id: capo-filter-ambiguous
  role: cause
  category: invalid-config
  match: 'filter matched more than one resource|network filter for port \S+ returns more than one result|returns too many subnets|found multiple networks \(result|found \d+ (?:routers, which should not happen|networks with id)|subnetParam didn''t exactly match one subnet|failed to find only one (?:network|subnet) \(result\s*:\s*\[\{'
  title: A filter in the spec matches several resources
  why: The controller needs exactly one, and will not choose.
  check:
    - openstack network list
    - openstack subnet list
  fix:
    - Name the resource by ID in the spec.
  upstream: kubernetes-sigs/cluster-api-provider-openstack pkg/utils/errors/errors.go
  examples:
    match: ['failed to find subnet: filter matched more than one resource']
    no_match: ['filter matched no resources']

- id: capo-external-network-ambiguous
  role: cause
  category: invalid-config
  match: 'found \d+ external networks|multiple external networks? found|failed to get external network\s*:\s*filter matched more than one resource'
  title: The cloud has several external networks and the spec does not pick one
  why: CAPO finds the external network by itself only when there is exactly one.
  check:
    - openstack network list --external
  fix:
    - Set spec.externalNetwork.id on the OpenStackCluster (externalNetworkId in older APIs).
  explains: [capo-filter-ambiguous]
  upstream: kubernetes-sigs/cluster-api-provider-openstack pkg/cloud/services/networking/network.go
  examples:
    match: ['found 3 external networks, which should not happen']
    no_match: ['External network found']

- id: capo-external-network-missing
  role: cause
  category: missing-resource
  match: 'external network not found'
  title: The external network does not exist
  why: No external network that the project can see matches the spec.
  check:
    - openstack network list --external
  fix:
    - Name an existing external network in the OpenStackCluster, or set disableExternalNetwork.
  upstream: kubernetes-sigs/cluster-api-provider-openstack pkg/cloud/services/networking/floatingip.go
  examples:
    match: ['failed to reconcile external network: external network not found']
    no_match: ['External network found']

- id: capo-no-network
  role: cause
  category: invalid-config
  match: 'no network configured\s*:\s*cluster network is missing|no network was found or provided|no network or subnets specified in OpenStackCluster|has no network and unable to infer from fixed IPs|A network was not found or provided for one of|At least one network, subnet, or port must be defined'
  title: The spec gives the machine no network
  why: Neither the cluster nor the machine's ports name a network that exists.
  check:
    - kubectl -n {namespace} describe openstackcluster {cluster}
    - openstack network list
  fix:
    - Set managedSubnets or an existing network on the cluster, or name a network for each port of the machine.
  upstream: kubernetes-sigs/cluster-api-provider-openstack pkg/cloud/services/networking/port.go
  examples:
    match: ['no network was found or provided. Please check your machine configuration and try again']
    no_match: ['network configured']

- id: capo-subnets-unsupported
  role: cause
  category: invalid-config
  match: 'more than two subnets found in the Network|multiple IPv[46] Subnet not allowed|ManagedSubnets only supports one element'
  title: The cluster's network has more subnets than CAPO can use
  why: A cluster uses at most one IPv4 and one IPv6 subnet.
  check:
    - openstack subnet list
  fix:
    - List the subnets to use under spec.subnets of the OpenStackCluster.
  upstream: kubernetes-sigs/cluster-api-provider-openstack controllers/openstackcluster_controller.go
  examples:
    match: ['multiple IPv4 Subnet not allowed on OpenStackCluster']
    no_match: ['Reconciling subnet']

- id: capo-no-trunk-support
  role: cause
  category: invalid-config
  match: 'there is no trunk support'
  title: The spec asks for trunk ports, which this cloud lacks
  why: Neutron's trunk extension is not enabled.
  check:
    - openstack extension show trunk
  fix:
    - Set trunk to false in the machine's spec.
    - (operator) Or enable the trunk service plugin.
  upstream: kubernetes-sigs/cluster-api-provider-openstack pkg/cloud/services/networking/port.go
  examples:
    match: ['There is no trunk support. Please disable it']
    no_match: ['trunk support is available']

- id: capo-port-security-conflict
  role: cause
  category: invalid-config
  match: 'security groups cannot be set when port security is disabled|cannot have security groups when (?:Disable|Enable)PortSecurity'
  title: A port has security groups but no port security
  why: Neutron applies security groups only to ports with port security.
  check:
    - kubectl -n {namespace} describe openstackmachine {machine}
  fix:
    - Remove the port's security groups, or enable its port security.
  upstream: kubernetes-sigs/cluster-api-provider-openstack pkg/cloud/services/networking/port.go
  examples:
    match: ['security groups cannot be set when port security is disabled']
    no_match: ['port security is disabled']

- id: capo-security-group-missing
  role: cause
  category: missing-resource
  match: 'security group (?!rule|\d{1,2} )(?<group>[\w.-]+) not found(?!\.| for project)|security group for \S+ not found'
  title: 'A security group in the spec does not exist[[: {group}]]'
  why: CAPO creates only its managed groups; any other must exist in the project.
  check:
    - openstack security group list
  fix:
    - Create the group, or correct its name in the spec.
  upstream: kubernetes-sigs/cluster-api-provider-openstack pkg/cloud/services/networking/securitygroups.go
  examples:
    match: ['error getting security groups: security group allow-ssh not found']
    no_match: ['security group allow-ssh found']

- id: capo-security-rule-invalid
  role: cause
  category: invalid-config
  match: 'is not a valid remote managed security group|only one of remoteManagedGroups|cannot be used with remote(?:ManagedGroups|GroupID)|security group param must have id or filter'
  title: A security group rule in the spec is invalid
  why: A rule has one kind of remote, and can name the bastion's group only if there is a bastion.
  check:
    - kubectl -n {namespace} describe openstackcluster {cluster}
  fix:
    - Correct the rule under managedSecurityGroups.
  upstream: kubernetes-sigs/cluster-api-provider-openstack pkg/cloud/services/networking/securitygroups.go
  examples:
    match: ['remoteManagedGroups: bastion is not a valid remote managed security group']
    no_match: ['Reconciling security groups']

- id: capo-no-api-endpoint
  role: cause
  category: invalid-config
  match: 'unable to determine VIP for API server|unable to determine control plane endpoint'
  title: The cluster has no way to get an API address
  why: The load balancer and the floating IP are both turned off, and no fixed address is given.
  check:
    - kubectl -n {namespace} describe openstackcluster {cluster}
  fix:
    - Enable apiServerLoadBalancer, or set apiServerFixedIP or controlPlaneEndpoint.
  upstream: kubernetes-sigs/cluster-api-provider-openstack controllers/openstackcluster_controller.go
  examples:
    match: ['unable to determine VIP for API server']
    no_match: ['API server VIP is 192.0.2.4']

- id: capo-endpoint-unresolved
  role: cause
  category: dns
  match: 'failed to resolve IP address for host'
  title: The control plane endpoint's name does not resolve
  why: CAPO resolves controlPlaneEndpoint.host to find the load balancer's address.
  check:
    - kubectl -n {namespace} describe openstackcluster {cluster}
  fix:
    - Create the DNS record first, or use an address as the endpoint.
  upstream: kubernetes-sigs/cluster-api-provider-openstack pkg/cloud/services/loadbalancer/loadbalancer.go
  examples:
    match: ['failed to resolve IP address for host api.shop.example.org']
    no_match: ['resolved IP address for host api.shop.example.org']

- id: capo-floating-ip-missing
  role: cause
  category: missing-resource
  match: 'floating IP \\*"[^" ]+" does not exist'
  title: The floating IP in the spec is not allocated to the project
  why: A fixed address must be allocated before CAPO can use it.
  check:
    - openstack floating ip list
  fix:
    - Allocate the address to the project, or name one that it has.
  upstream: kubernetes-sigs/cluster-api-provider-openstack controllers/openstackserver_controller.go
  examples:
    match: ['floating IP "203.0.113.9" does not exist']
    no_match: ['floating IP "203.0.113.9" associated']

- id: capo-floating-pool-full
  role: cause
  category: quota
  match: 'maximum number of IPs reached|MaxIPs ?reached'
  title: The floating IP pool has reached its maxIPs
  why: The OpenStackFloatingIPPool may not allocate more addresses.
  check:
    - kubectl -n {namespace} get openstackfloatingippools -o yaml
  fix:
    - Raise spec.maxIPs, or release unused claims.
  upstream: kubernetes-sigs/cluster-api-provider-openstack controllers/openstackfloatingippool_controller.go
  examples:
    match: ['maximum number of IPs reached']
    no_match: ['number of IPs: 4']

- id: capo-management-port-missing
  role: symptom
  match: 'did not find management port for server|no ports with fixed IPs found on Subnet|port for floating IP \S+ on network \S+ does not exist'
  title: The server has no port on the cluster's network
  why: CAPO attaches the floating IP and load balancer member to that port.
  likely:
    - The machine's ports name only other networks.
  check:
    - openstack port list --server {server}
  upstream: kubernetes-sigs/cluster-api-provider-openstack pkg/cloud/services/compute/instance.go
  examples:
    match: ['did not find management port for server 0a1b2c3d']
    no_match: ['found management port']

- id: capo-load-balancer-timeout
  role: symptom
  match: 'is not active after timeout(?:\s*:\s*(?:timed out waiting for the condition|context deadline exceeded))?|did not get back to \w+ state in time'
  title: The API load balancer did not become ACTIVE
  why: CAPO waited for Octavia and gave up. It does not log the load balancer's status or the reason.
  likely:
    - 'Octavia cannot boot its amphora: no capacity, quota or image.'
    - Octavia cannot reach the amphora on its management network.
  check:
    - openstack loadbalancer list --name k8s-clusterapi-cluster-{namespace}-{cluster}-kubeapi
    - 'grep ERROR {log:octavia-worker}  # on each controller'
  upstream: kubernetes-sigs/cluster-api-provider-openstack pkg/cloud/services/loadbalancer/loadbalancer.go
  examples:
    match: ['load balancer "shop-kubeapi" with id 0a1b is not active after timeout: timed out waiting for the condition']
    no_match: ['load balancer is active']

- id: capo-wait-load-balancer
  role: symptom
  match: 'Waiting for load ?balancer'
  title: The controller is waiting for a load balancer
  why: This is normal while Octavia works, and matters only if it lasts.
  likely:
    - The load balancer is stuck in PENDING_CREATE or has gone to ERROR.
  check:
    - openstack loadbalancer list
  persistent: true
  upstream: kubernetes-sigs/cluster-api-provider-openstack pkg/cloud/services/loadbalancer/loadbalancer.go
  examples:
    match: ['Waiting for load balancer']
    no_match: ['Reconciling load balancer']

- id: capo-status-incomplete
  role: symptom
  match: 'is not yet (?:available|set) in openStackCluster\.(?:Status|Spec)|load ?balancer pool does not exist yet'
  title: The cluster's network or load balancer is not ready for its machines
  why: The machine needs something that the OpenStackCluster has not reported. The cluster's own error comes earlier.
  likely:
    - The load balancer or network failed to reconcile.
  check:
    - kubectl -n {namespace} describe openstackcluster {cluster}
    - kubectl -n capo-system logs deploy/capo-controller-manager --tail=200
  upstream: kubernetes-sigs/cluster-api-provider-openstack pkg/cloud/services/loadbalancer/loadbalancer.go
  examples:
    match: ['network.APIServerLoadBalancer is not yet available in openStackCluster.Status']
    no_match: ['APIServerLoadBalancer is ready']

- id: capo-step-failed
  role: symptom
  match: 'failed to reconcile (?:external network|network|subnets|router|security groups|load balancer|bastion)|failed to delete (?:ports|router|network|security groups|load balancer|bastion)|reconciliation cannot continue|floating IP cannot be (?:got or created|associated)|LoadBalancerMember cannot be reconciled|providerClient authentication err|Failed to create OpenStack client scope|OpenStackAuthenticationFailed|Failed to resolve server spec|(?:Associating|Deleting) floating IP failed|Deleting instance failed|Reconciling load balancer member failed|Failed to (?:associate|create|delete) floating IP'
  title: A step of the cluster's reconcile failed
  why: These words name the step, not always accurately. The text after them gives the reason.
  likely:
    - OpenStack refused a request, or could not be reached.
  check:
    - kubectl -n {namespace} describe openstackcluster {cluster}
    - kubectl -n capo-system logs deploy/capo-controller-manager --tail=200
  upstream: kubernetes-sigs/cluster-api-provider-openstack controllers/openstackcluster_controller.go
  examples:
    match: ['failed to reconcile router']
    no_match: ['Reconciling router']

- id: capo-security-group-filter-empty
  role: cause
  category: missing-resource
  match: 'security group (?<index>\d{1,2}) not found'
  title: Entry {index} of the spec's securityGroups, counted from 0, matches no security group
  why: The number is a position in the list and not a name. A filter finds only groups of the project that the credentials are for.
  check:
    - kubectl -n {namespace} get openstackserver {machine} -o jsonpath={..securityGroups}
    - openstack security group list
  fix:
    - Create the group that this entry names, or roll out a template with the right filter.
  upstream: kubernetes-sigs/cluster-api-provider-openstack pkg/cloud/services/networking/securitygroups.go
  examples:
    match: ['error getting security groups: security group 0 not found']
    no_match: ['security group web not found']

- id: capo-remote-groups-required
  role: cause
  category: software-bug
  match: 'remoteManagedGroups is required'
  title: CAPO wants remoteManagedGroups in every security group rule
  why: Early 0.10 releases refuse a rule that has only a remoteIPPrefix or a remoteGroupID.
  check:
    - kubectl get providers -A
  fix:
    - Upgrade CAPO. Until then put the rule in a security group of your own, and name that in the machine templates.
  upstream: kubernetes-sigs/cluster-api-provider-openstack pkg/cloud/services/networking/securitygroups.go
  examples:
    match: ['failed to reconcile security groups: remoteManagedGroups is required']
    no_match: ['remoteManagedGroups is set']

- id: capo-router-interface-gone
  role: cause
  category: software-bug
  match: 'unable to remove router interface\s*:\s*(?:Resource not found|.{0,300}?RouterInterfaceNotFound)'
  title: CAPO cannot remove a router interface that is already gone
  why: The subnet was detached by hand, and old releases take Neutron's 404 for a failure on every retry.
  check:
    - openstack router list
  fix:
    - 'Upgrade CAPO, or attach the subnet again so that the delete can go on: `openstack router add subnet {router} {subnet}`.'
  upstream: kubernetes-sigs/cluster-api-provider-openstack pkg/cloud/services/networking/router.go
  examples:
    match: ['failed to delete router: unable to remove router interface: Resource not found']
    no_match: ['Removed router interface']

- id: capo-load-balancer-pending
  role: cause
  category: load-balancer
  match: 'load balancer \\*"?(?<balancer>[\w-]+)\\*"? is not in expected\s+state ACTIVE, current state is (?<state>\w+)'
  title: CAPO found the load balancer {balancer} in {state}
  why: Octavia is PENDING_UPDATE for some seconds after each change. Old CAPO releases record even that as a lasting failure.
  check:
    - openstack loadbalancer show -c provisioning_status {balancer}
  fix:
    - If it is ACTIVE now, clear status.failureReason and status.failureMessage on the OpenStackCluster and the Cluster, and upgrade CAPO.
    - (operator) If it stays {state}, mend it in Octavia.
  upstream: kubernetes-sigs/cluster-api-provider-openstack pkg/cloud/services/loadbalancer/loadbalancer.go
  examples:
    match: ['load balancer "1f0c" is not in expected state ACTIVE, current state is PENDING_CREATE']
    no_match: ['load balancer "1f0c" is ACTIVE']

- id: capo-delete-in-use
  role: cause
  category: conflict
  match: 'Failed to delete (?<what>security group|network|subnet|router) \S+ with id (?<id>[0-9a-f-]{36}).{0,300}?but got 409 instead'
  title: Neutron refuses to delete the {what} {id} because it is in use (409)
  why: Ports that Cluster API did not make still use it, often those of a Service's load balancer.
  check:
    - '[[openstack port list --security-group {security_group} --long]]'
    - '[[openstack port list --fixed-ip subnet={subnet} --long]]'
    - '[[openstack port list --network {network} --long]]'
    - openstack port list --long
    - openstack loadbalancer list
  fix:
    - (destroys, resumes) Remove the load balancers, servers or ports that still use it; whatever they serve is cut off. The delete then goes on by itself.
  generic: true
  upstream: kubernetes-sigs/cluster-api-provider-openstack pkg/cloud/services/networking/securitygroups.go
  examples:
    match: ['Failed to delete security group k8s-cluster-a with id 1f0c44d8-cd30-48fd-9810-1420741c5aed: Expected HTTP response code [202 204] when accessing [DELETE https://neutron/v2.0/security-groups/1], but got 409 instead']
    no_match: ['Deleted security group k8s-cluster-a']

- id: capo-wait-floating-ip
  role: symptom
  match: 'Waiting for IPAddressClaim \S+ to be allocated'
  title: The machine is waiting for an address from its floating IP pool
  why: A machine with a floatingIPPoolRef is not ready until its claim has an address.
  likely:
    - The pool has reached its maxIPs, or the project its quota of floating IPs.
  check:
    - kubectl -n {namespace} get ipaddressclaims,openstackfloatingippools
  persistent: true
  upstream: kubernetes-sigs/cluster-api-provider-openstack controllers/openstackmachine_controller.go
  examples:
    match: ['Waiting for IPAddressClaim shop/shop-0 to be allocated']
    no_match: ['Claimed IP']
