- id: neutron-agent-dead
  role: cause
  category: connectivity
  match: 'Refusing to bind port \S+ to dead agent(?:.{0,2000}?''host'': u?''(?<host>[^'']+))?|Attempting to bind with dead agent|Refusing to bind port \S+ due to no OVN chassis for host(?:\s*:\s*(?<host>[^\s"''\\,;()]*[^\s"''\\,;().:]))?'
  title: The network agent[[ on {host}]] is dead, so ports cannot be bound there
  why: Neutron binds a port only on a host whose Open vSwitch, Linux bridge or OVN agent is reporting.
  check:
    - openstack network agent list --host {host}
  fix:
    - (compute) Restart the agent[[ on {host}]], and check its clock and its path to the message queue or OVN database.
  explains: [nova-port-binding-failed, neutron-bind-failed, nova-no-valid-host, nova-network-allocation-failed]
  upstream: openstack/neutron neutron/plugins/ml2/drivers/mech_agent.py
  examples:
    match:
      - 'Refusing to bind port 7c1d to dead agent: {''binary'': ''neutron-openvswitch-agent'', ''host'': ''cmp-2''}'
      - 'Refusing to bind port 7c1d due to no OVN chassis for host: cmp-2'
    no_match:
      - 'Attempting to bind port 7c1d on host cmp-2'

- id: neutron-bind-failed
  role: cause
  category: connectivity
  match: 'Failed to bind port (?<port>[^\s"''\\,;()]*[^\s"''\\,;().:]) on host(?: (?<host>[^\s"''\\,;()]*[^\s"''\\,;().:]))?'
  title: No Neutron driver could bind port {port}[[ on {host}]]
  why: The host has no live agent that serves this network's type and physical network.
  check:
    - openstack network agent list --host {host}
    - openstack port show {port}
  fix:
    - (compute) Start the agent[[ on {host}]], or add the physical network to its `bridge_mappings`.
  explains: [nova-no-valid-host, nova-network-allocation-failed]
  upstream: openstack/neutron neutron/plugins/ml2/managers.py
  examples:
    match:
      - 'Failed to bind port 7c1d on host cmp-2 for vnic_type normal using segments [{''network_type'': ''vlan''}]'
    no_match:
      - 'Attempting to bind port 7c1d on host cmp-2'

- id: neutron-network-missing
  role: cause
  category: missing-resource
  match: 'Unable to find (?:network|subnet) with name(?: or id)?(?: [\\"'']*(?<name>[^\s"''\\,;()]*[^\s"''\\,;().:]))?|Network (?<name>[^\s"''\\,;()]*[^\s"''\\,;().:]) could not be found|Subnet (?<name>[^\s"''\\,;()]*[^\s"''\\,;().:]) could not be found|No (?:Network|Subnet) found for(?: (?<name>[^\s"''\\,;()]*[^\s"''\\,;().:]))?|Unable to find (?:external network|fixed network|fixed subnet)(?: (?<name>[^\s"''\\,;()]*[^\s"''\\,;().:]))?'
  title: The network or subnet[[ {name}]] does not exist
  why: Nothing of that name or ID is visible to the project.
  check:
    - openstack network list --long
    - openstack subnet list
  fix:
    - Name one from those lists, or create it, or have its owner share it with the project.
  upstream: openstack/neutron-lib neutron_lib/exceptions/__init__.py
  examples:
    match:
      - 'Error validating value ''lan'': Unable to find network with name or id ''lan'''
      - 'Subnet 8e2f could not be found.'
    no_match:
      - 'Network 7c1d created'

- id: neutron-security-group-missing
  role: cause
  category: missing-resource
  match: 'Security group (?<name>[^\s"''\\,;()]*[^\s"''\\,;().:]) (?:does not exist|not found)|Unable to find security_group with name(?: or id)?(?: [\\"'']*(?<name>[^\s"''\\,;()]*[^\s"''\\,;().:]))?'
  title: The security group[[ {name}]] does not exist
  why: The project has no security group of that name or ID.
  check:
    - openstack security group list
  fix:
    - Create the group, or name one from that list.
  upstream: openstack/neutron neutron/extensions/securitygroup.py
  examples:
    match:
      - 'Security group web does not exist'
    no_match:
      - 'Security group rule already exists.'

- id: neutron-resource-missing
  role: cause
  category: missing-resource
  match: 'Router \S+ could not be found|Floating IP \S+ could not be found|Port (?:id )?[0-9a-f-]{4,} could not be found|QoS policy \S+ could not be found|Unable to find (?:router|port|floatingip|policy|subnetpool) with name'
  title: A router, port or floating IP does not exist
  why: It was deleted outside the stack or cluster, or belongs to another project.
  check:
    - openstack router list
    - openstack port list
    - openstack floating ip list
  fix:
    - Correct the reference.
    - 'Or have the next update make a new one: `openstack stack resource mark unhealthy {resource_stack} {resource}`.'
  generic: true
  upstream: openstack/neutron-lib neutron_lib/exceptions/l3.py
  examples:
    match:
      - 'Router 7c1d could not be found'
    no_match:
      - 'Router 7c1d updated'

- id: neutron-name-ambiguous
  role: cause
  category: invalid-config
  match: 'matches found for name|unique match found for(?<!No images? unique match found for)|More than one \w+ exists with the name|Multiple physical resources were found with name|Multiple (?!images)\w+ exist with same name'
  title: Several resources have the name that was given
  why: OpenStack names need not be unique, and an admin sees those of every project.
  check:
    - openstack network list
    - openstack security group list
    - openstack image list
  fix:
    - Use the ID in place of the name, or rename the duplicates.
  upstream: openstack/python-neutronclient neutronclient/common/exceptions.py
  examples:
    match:
      - 'Multiple security_group matches found for name ''default'', use an ID to be more specific.'
    no_match:
      - 'One match found for name ''default'''

- id: neutron-network-in-use
  role: cause
  category: conflict
  match: 'one or more ports still in use on the network|One or more ports have an IP allocation from this subnet'
  title: The network or subnet still has ports
  why: Ports made outside the stack or cluster, often by Kubernetes load balancers, keep it from being deleted.
  check:
    - '[[openstack port list --fixed-ip subnet={subnet} --long]]'
    - '[[openstack port list --network {network} --long]]'
    - openstack loadbalancer list
  fix:
    - '(destroys) Remove what owns each port that is listed: a server, a load balancer or a router''s interface. Whatever uses it loses its connection. Delete a port that has no owner: `openstack port delete PORT`.'
  upstream: openstack/neutron-lib neutron_lib/exceptions/__init__.py
  examples:
    match:
      - 'Unable to complete operation on subnet 8e2f: One or more ports have an IP allocation from this subnet.'
    no_match:
      - 'No ports remain on the network'

- id: neutron-router-in-use
  role: cause
  category: conflict
  match: 'Router \S+ still has ports|required by one or more (?:floating IPs|routes)|Gateway cannot be updated for router'
  title: The router is still needed by ports, routes or floating IPs
  why: Neutron keeps a router and its interfaces while anything depends on them.
  check:
    - openstack port list --router {router}
    - openstack floating ip list --router {router}
  fix:
    - (destroys) Take those floating IPs, routes and interfaces off the router; what is reached through them is cut off.
  upstream: openstack/neutron-lib neutron_lib/exceptions/l3.py
  examples:
    match:
      - 'Router interface for subnet 8e on router 7c cannot be deleted, as it is required by one or more floating IPs.'
    no_match:
      - 'Router 7c deleted'

- id: neutron-security-group-in-use
  role: cause
  category: conflict
  match: 'Security Group \S+ in use'
  title: The security group is still on a port
  why: A group cannot be deleted while a port uses it.
  check:
    - openstack port list --security-group {security_group} --long
    - openstack loadbalancer list
  fix:
    - 'Take the group off each port that is listed: `openstack port unset --security-group {security_group} PORT`.'
    - (destroys) As a last resort, delete the ports that an earlier server left behind; their addresses go to others.
  upstream: openstack/neutron neutron/extensions/securitygroup.py
  examples:
    match:
      - 'Security Group 7c1d in use.'
    no_match:
      - 'Security Group 7c1d deleted'

- id: neutron-rule-exists
  role: cause
  category: conflict
  match: 'Security group rule already exists|Duplicate Security Group Rule in POST'
  title: The security group has that rule already
  why: Neutron refuses a second identical rule, including one equal to a default egress rule.
  check:
    - openstack security group rule list {security_group}
  fix:
    - Remove the duplicate from the template or from the group.
  upstream: openstack/neutron neutron/extensions/securitygroup.py
  examples:
    match:
      - 'Security group rule already exists. Rule id is 7c1d.'
    no_match:
      - 'Security group rule created'

- id: neutron-rule-invalid
  role: cause
  category: invalid-config
  match: 'port_range_min must be|Must also specify protocol if port range is given|Only remote_ip_prefix.{0,200}?may be provided|Conflicting value ethertype|Security group rule protocol \S+ not supported'
  title: A security group rule is not valid
  why: Its protocol, ports, address family and remote do not fit together.
  check:
    - openstack security group rule list {security_group} --long
  fix:
    - Correct the rule as the message says.
  upstream: openstack/neutron neutron/extensions/securitygroup.py
  examples:
    match:
      - 'Must also specify protocol if port range is given.'
    no_match:
      - 'protocol tcp, port range 22'

- id: neutron-port-security-off
  role: cause
  category: invalid-config
  match: 'Port security must be enabled|requires port_security_enabled and subnet associated|Cannot disable port security or IP address until|PortSecurityAndIPRequiredForSecurityGroups(?!\()'
  title: Security groups or address pairs are set on a port without port security
  why: Both need port security, which a port inherits from its network.
  check:
    - openstack network show {network} -c port_security_enabled
  fix:
    - Enable it (`openstack network set --enable-port-security {network}`), or leave the groups and address pairs out.
  upstream: openstack/neutron-lib neutron_lib/exceptions/port_security.py
  examples:
    match:
      - 'Port Security must be enabled in order to have allowed address pairs on a port.'
    no_match:
      - 'Port security is enabled'

- id: neutron-port-in-trunk
  role: cause
  category: conflict
  match: 'is currently a (?:parent port|subport) for trunk|Trunk \S+ is currently in use'
  title: The port belongs to a trunk
  why: A trunk must be deleted before its ports, and after its server.
  check:
    - openstack network trunk list
  fix:
    - '(destroys) Delete the trunk first, which cuts off its subports: `openstack network trunk delete {trunk}`.'
  upstream: openstack/neutron neutron/services/trunk/exceptions.py
  examples:
    match:
      - 'Port 7c1d is currently a subport for trunk 8e2f.'
    no_match:
      - 'Trunk 8e2f created'

- id: neutron-port-owned
  role: cause
  category: conflict
  match: 'cannot be deleted directly via the port API|Port already has an attached device'
  title: The port belongs to a router or another device
  why: It must be released through its owner.
  check:
    - openstack port show {port} -c device_owner -c device_id
  fix:
    - 'Remove it from its owner, for example: `openstack router remove port {router} {port}`.'
  upstream: openstack/neutron-lib neutron_lib/exceptions/__init__.py
  examples:
    match:
      - 'Port 7c1d cannot be deleted directly via the port API: has device owner network:router_interface.'
    no_match:
      - 'Port 7c1d deleted'

- id: neutron-extension-missing
  role: cause
  category: invalid-config
  match: 'Unrecognized attribute\(s\)(?: [\\"'']*(?<field>[^\s"''\\,;()]*[^\s"''\\,;().:]))?'
  title: Neutron does not know the attribute[[ {field}]]
  why: The attribute belongs to an extension that this cloud has not enabled.
  check:
    - openstack extension list --network
  fix:
    - Leave the attribute out.
    - (operator) Or enable its extension driver.
  upstream: openstack/neutron neutron/api/v2/base.py
  examples:
    match:
      - 'Unrecognized attribute(s) ''port_security_enabled'''
    no_match:
      - 'Recognized 4 attributes'

- id: neutron-invalid-input
  role: cause
  category: invalid-config
  match: 'Invalid input for (?!field/)(?<field>\w+)(?:\. Reason|\s*:)'
  title: Neutron refused a value in the request
  why: The value has the wrong form, such as a name where a UUID is needed or a malformed address.
  check:
    - openstack subnet list --long
    - openstack stack show {stack_id} -c parameters
  fix:
    - Correct the value that the message names.
  generic: true
  upstream: openstack/neutron-lib neutron_lib/api/attributes.py
  examples:
    match:
      - 'Invalid input for dns_nameservers. Reason: ''x'' is not a valid nameserver.'
    no_match:
      - 'Invalid input received'

- id: neutron-too-few-l3-agents
  role: cause
  category: control-plane
  match: 'Not enough l3 agents available to ensure HA'
  title: Too few L3 agents are alive for an HA router
  why: An HA router needs agents on several hosts.
  check:
    - openstack network agent list --agent-type l3
  fix:
    - (operator) Start the L3 agents, or turn `l3_ha` off.
  upstream: openstack/neutron neutron/extensions/l3_ext_ha_mode.py
  examples:
    match:
      - 'Not enough l3 agents available to ensure HA. Minimum required 2, available 1.'
    no_match:
      - '3 l3 agents available'

- id: neutron-driver-failed
  role: symptom
  match: '_postcommit failed|_precommit failed|There was a conflict when trying to complete your request'
  title: Neutron failed a request without saying why
  why: The caller's log, or neutron-server's traceback, has more.
  likely:
    - A quota or address pool is used up, or the resource is in use.
    - The OVN database or SDN controller is unreachable.
  check:
    - 'grep -F {request} {log:neutron-server}  # on each controller'
  upstream: openstack/neutron neutron/plugins/ml2/plugin.py
  examples:
    match:
      - 'create_port_postcommit failed.'
    no_match:
      - 'create_port_postcommit done'

- id: neutron-other-project
  role: cause
  category: auth
  match: 'not allowed to create \w+ on this network|other than (?:the )?authenticated (?:tenant|project) in request requires admin'
  title: The network or resource belongs to another project
  why: Only the owner or an admin may do this, unless the network is shared.
  check:
    - openstack network rbac list
  fix:
    - 'Use the project''s own network, or have the owner share it: `openstack network rbac create --type network --action access_as_shared --target-project {project} {network}`.'
  upstream: openstack/neutron neutron/api/v2/base.py
  examples:
    match:
      - 'Tenant 4be1 not allowed to create port on this network'
    no_match:
      - 'Allowed to create port'

- id: neutron-list-limit
  role: cause
  category: quota
  match: 'number of (?:allowed address pairs?|DNS nameservers|host routes|routes) exceeds the (?:maximum|limit)'
  title: A port, subnet or router has more entries than Neutron allows
  why: neutron.conf limits address pairs, name servers and routes.
  check:
    - 'grep -E ''^max_(allowed_address_pair|dns_nameservers|subnet_host_routes|routes)'' {conf:neutron-server}  # on the controller'
  fix:
    - Use fewer entries.
    - Or raise the limit in {settings:neutron-server}.
  upstream: openstack/neutron-lib neutron_lib/exceptions/__init__.py
  examples:
    match:
      - 'The number of allowed address pair exceeds the maximum 10.'
    no_match:
      - 'The number of routes is 4'

- id: neutron-ovn-unreachable
  role: cause
  category: control-plane
  match: 'OVS database connection to \S+ failed with error|Could not retrieve schema from(?<!os_vif plugin.{0,1000})'
  title: Neutron cannot reach the OVN or Open vSwitch database
  why: Without it no network or port can be changed.
  check:
    - '{in:ovn-nb} ovn-nbctl show  # on the controller'
  fix:
    - (controller) Start the database.
    - If it is running, correct the connections under `[ovn]` in {settings:neutron-ml2}.
  upstream: openstack/neutron neutron/plugins/ml2/drivers/ovn/mech_driver/ovsdb/impl_idl_ovn.py
  examples:
    match:
      - 'OVS database connection to OVN_Northbound failed with error: ''timeout''.'
    no_match:
      - 'OVS database connection to OVN_Northbound is up'
