- id: neutron-quota-exceeded
  role: cause
  category: quota
  match: 'Quota exceeded for resources(?!\s*:\s*\[?u?[\\"'']*(?:volumes|snapshots|backups|gigabytes|cores|ram|instances|key_pairs|server_group|metadata_items))(?:\s*:\s*\[?u?[\\"'']*(?<what>\w+))?|OverQuotaClient(?!\(|.{0,400}Quota exceeded)'
  title: The project is out of Neutron quota[[ for {what}]]
  why: The request would take the project over a network quota. Each cluster uses many ports and security group rules.
  check:
    - openstack quota show {project}
    - '{list:what}'
  fix:
    - 'Raise the quota: `openstack quota set {flag:what} {project}`.'
    - (destroys) As a last resort, delete what is listed and no longer in use; its addresses or rules are lost.
  upstream: openstack/neutron-lib neutron_lib/exceptions/__init__.py
  examples:
    match:
      - 'OverQuotaClient: resources.fip: Quota exceeded for resources: [''floatingip''].'
    no_match:
      - 'Quota exceeded for cores'
      - 'Forbidden: Quota exceeded for resources: snapshots (HTTP 403)'

- id: neutron-no-free-addresses
  role: cause
  category: capacity
  match: 'No more IP addresses available(?: (?:on network (?<network>[^\s"''\\,;()]*[^\s"''\\,;().:])|for subnet (?<subnet>[^\s"''\\,;()]*[^\s"''\\,;().:])))?|No fixed IP addresses available for network|Unable to find any IP address on external network|No more floating IPs (?:available|in pool)|IpAddressGenerationFailure(?!\(|.{0,400}No more IP)'
  title: The network[[ {network}]][[ of subnet {subnet}]] has no free address
  why: Every address in the allocation pools is taken by a port. On an external network, floating IPs and router gateways hold them.
  check:
    - openstack subnet list --network {network} --long
    - openstack port list --network {network}
    - openstack ip availability show {network}
  fix:
    - 'Have the network''s owner add a subnet to it, or widen a pool: `openstack subnet set --allocation-pool start=ADDRESS,end=ADDRESS {subnet}`.'
    - (destroys) As a last resort, delete ports that nothing uses; their addresses go to others.
  upstream: openstack/neutron-lib neutron_lib/exceptions/__init__.py
  examples:
    match:
      - 'No more IP addresses available on network 7c1d.'
    no_match:
      - '12 IP addresses available'

- id: neutron-address-in-use
  role: cause
  category: conflict
  match: 'IP address (?<address>[^\s"''\\,;()]*[^\s"''\\,;().:]) already allocated in subnet|The IP address (?<address>[^\s"''\\,;()]*[^\s"''\\,;().:]) is in use|The mac address \S+ is in use'
  title: The address[[ {address}]] is taken
  why: Another port, often one left by an earlier attempt, has the address that was asked for.
  check:
    - openstack port list --fixed-ip ip-address={address}
  fix:
    - Ask for another address.
    - (destroys) As a last resort, delete that port, if an earlier attempt left it; a server that has it loses its connection.
  upstream: openstack/neutron neutron/ipam/exceptions.py
  examples:
    match:
      - 'IP address 10.4.0.9 already allocated in subnet 7c1d'
    no_match:
      - 'Allocated IP address 10.4.0.9'

- id: neutron-address-outside-subnet
  role: cause
  category: invalid-config
  match: 'is not a valid IP for (?:the specified subnet|any of the subnets)|Failed to create port on network \S+ because fixed_ips included invalid subnet'
  title: The address or subnet does not belong to the network
  why: A fixed address must lie in a subnet of the port's own network.
  check:
    - openstack subnet list
  fix:
    - Correct the address, subnet or network so that they agree.
  upstream: openstack/neutron-lib neutron_lib/exceptions/__init__.py
  examples:
    match:
      - 'IP address 10.9.0.4 is not a valid IP for the specified subnet.'
    no_match:
      - '10.9.0.4 is a valid IP'

- id: neutron-subnet-overlap
  role: cause
  category: invalid-config
  match: 'overlaps with (?:another subnet|cidr)'
  title: Two subnets have overlapping ranges
  why: Subnets of one network, or on one router, cannot share addresses.
  check:
    - openstack subnet list
  fix:
    - Choose another CIDR for the new subnet.
  upstream: openstack/neutron neutron/db/l3_db.py
  examples:
    match:
      - 'Bad router request: Cidr 10.0.0.0/24 of subnet 7c1d overlaps with cidr 10.0.0.0/16 of subnet 8e2f.'
    no_match:
      - 'Created subnet with cidr 10.0.0.0/24'

- id: neutron-allocation-pool-invalid
  role: cause
  category: invalid-config
  match: 'spans beyond the subnet cidr|conflicts with allocation pool|Found overlapping allocation pools|The allocation pool \S+ is not valid|Gateway is not valid on subnet'
  title: The subnet's pool or gateway does not fit its range
  why: Pools must lie inside the CIDR, and must not hold the gateway or each other.
  check:
    - openstack subnet list --long
  fix:
    - Correct the subnet's CIDR, gateway or allocation pools.
  upstream: openstack/neutron-lib neutron_lib/exceptions/__init__.py
  examples:
    match:
      - 'Gateway ip 10.4.0.1 conflicts with allocation pool 10.4.0.1-10.4.0.99.'
    no_match:
      - 'Using allocation pool 10.4.0.2-10.4.0.99'

- id: neutron-no-segment
  role: cause
  category: capacity
  match: 'No (?:tenant|project) network is available for allocation|No available network found in maximum allowed attempts'
  title: Neutron has no free VLAN or tunnel ID for a new network
  why: The ranges for project networks are used up, or were never set.
  check:
    - openstack network segment range list
  fix:
    - Set or widen `tenant_network_types` and `vni_ranges` or `network_vlan_ranges` in {settings:neutron-ml2}.
  upstream: openstack/neutron-lib neutron_lib/exceptions/__init__.py
  examples:
    match:
      - 'Unable to create the network. No tenant network is available for allocation. (HTTP 503)'
    no_match:
      - 'Allocated segment 212'

- id: neutron-subnet-pool-full
  role: cause
  category: capacity
  match: 'Insufficient prefix space to allocate subnet'
  title: The subnet pool has no room
  why: No free prefix of the requested size is left in the pool.
  check:
    - openstack subnet pool list --long
  fix:
    - Ask for a smaller subnet, or have the pool's owner add a prefix.
  upstream: openstack/neutron neutron/ipam/subnet_alloc.py
  examples:
    match:
      - 'Failed to allocate subnet: Insufficient prefix space to allocate subnet size /24.'
    no_match:
      - 'Allocated subnet size /24'

- id: neutron-segment-in-use
  role: cause
  category: conflict
  match: 'Unable to create the (?:flat )?network\. (?:The VLAN|Physical network|The tunnel ID) .{0,200}?is in use'
  title: Another network has that VLAN or physical network
  why: A segment carries only one network.
  check:
    - openstack network segment list --long
  fix:
    - Use the network that exists, or another segmentation ID.
  upstream: openstack/neutron-lib neutron_lib/exceptions/__init__.py
  examples:
    match:
      - 'Unable to create the flat network. Physical network physnet1 is in use.'
    no_match:
      - 'Created the flat network'

- id: neutron-provider-invalid
  role: cause
  category: invalid-config
  match: 'physical_network \S+ unknown|network_type value \S+ not supported'
  title: Neutron does not know that physical network or network type
  why: Provider attributes must name what ml2_conf.ini allows.
  check:
    - 'grep -E ''type_drivers|flat_networks|network_vlan_ranges'' {conf:neutron-ml2}  # on the controller'
  fix:
    - Correct the provider attributes.
    - Or add the physical network to {settings:neutron-ml2}.
  upstream: openstack/neutron neutron/plugins/ml2/drivers/type_vlan.py
  examples:
    match:
      - 'Invalid input for operation: physical_network ''dc1'' unknown for VLAN provider network.'
    no_match:
      - 'physical_network ''dc1'' mapped to br-ex'

- id: neutron-no-external-route
  role: cause
  category: invalid-config
  match: 'External network \S+ is not reachable from subnet|ExternalGatewayForFloatingIPNotFound(?!\(|.{0,300}not reachable)'
  title: No router joins the subnet to the external network
  why: A floating IP works only through a router that has an interface on the port's subnet and its gateway on that external network.
  check:
    - openstack router list --long
  fix:
    - 'Give a router its gateway on that network: `openstack router set --external-gateway {network} {router}`.'
    - 'Put it on the subnet: `openstack router add subnet {router} {subnet}`.'
    - (if !capi !openshift) In a template, make the floating IP depend on the router's interface.
  upstream: openstack/neutron-lib neutron_lib/exceptions/l3.py
  examples:
    match:
      - 'External network 7c1d is not reachable from subnet 8e2f. Therefore, cannot associate Port 9a with a Floating IP.'
    no_match:
      - 'External network 7c1d is up'

- id: neutron-not-external
  role: cause
  category: invalid-config
  match: 'is not (?:a valid|an) external network|does not contain any IPv4 subnet'
  title: The network cannot give floating IPs or be a gateway
  why: That needs a network marked external, with an IPv4 subnet.
  check:
    - openstack network list --external
  fix:
    - Name a network from that list.
  upstream: openstack/neutron neutron/db/l3_db.py
  examples:
    match:
      - 'Bad floatingip request: Network 7c1d is not a valid external network.'
    no_match:
      - 'Network 7c1d is external'

- id: neutron-floating-ip-taken
  role: cause
  category: conflict
  match: 'already has a floating IP on external network'
  title: The port has a floating IP already
  why: A fixed address takes one floating IP from each external network.
  check:
    - openstack floating ip list --long
  fix:
    - 'Release the old association: `openstack floating ip unset --port FLOATING_IP`.'
  upstream: openstack/neutron-lib neutron_lib/exceptions/l3.py
  examples:
    match:
      - 'Cannot associate floating IP 203.0.113.4 (1a) with port 7c using fixed IP 10.4.0.9, as that fixed IP already has a floating IP on external network 8e.'
    no_match:
      - 'Associated floating IP 203.0.113.4'

- id: neutron-subnet-no-gateway
  role: cause
  category: invalid-config
  match: 'Subnet for router interface must have a gateway IP'
  title: The subnet has no gateway address for the router
  why: A router takes the subnet's gateway address as its own.
  check:
    - openstack subnet list --long
  fix:
    - 'Set one: `openstack subnet set --gateway ADDRESS {subnet}`.'
  upstream: openstack/neutron neutron/db/l3_db.py
  examples:
    match:
      - 'Bad router request: Subnet for router interface must have a gateway IP.'
    no_match:
      - 'Subnet has gateway IP 10.4.0.1'

- id: neutron-router-has-subnet
  role: cause
  category: conflict
  match: 'Router already has a port on subnet'
  title: The router is on that subnet already
  why: A router has one interface on each subnet.
  check:
    - openstack port list --router {router}
  fix:
    - Leave the interface out of the template, or remove the one that exists.
  upstream: openstack/neutron neutron/db/l3_db.py
  examples:
    match:
      - 'Bad router request: Router already has a port on subnet 8e2f.'
    no_match:
      - 'Router has no port on subnet 8e2f'

- id: neutron-address-family-wrong
  role: cause
  category: invalid-config
  match: 'does not match the ip_version|is not a valid IP subnet|isn.{1,2}t a recognized IP subnet cidr'
  title: The subnet's range is malformed, or is of the other IP version
  why: A subnet's CIDR, gateway and pools must all be of its own IP version, which is 4 unless the caller says otherwise.
  check:
    - openstack subnet list --long
  fix:
    - Give a range of that IP version, in CIDR form, or set the subnet's IP version to fit it.
    - (if !stack !openshift) CAPO makes only IPv4 subnets. For IPv6, create the network and its subnets yourself, and name them in the OpenStackCluster.
  explains: [neutron-invalid-input]
  upstream: openstack/neutron neutron/db/db_base_plugin_v2.py
  examples:
    match:
      - 'Invalid input for operation: cidr ''fd00:1::/64'' does not match the ip_version ''4''.'
    no_match:
      - 'Created subnet with ip_version 6'
