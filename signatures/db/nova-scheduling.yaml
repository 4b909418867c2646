- id: nova-quota-exceeded
  role: cause
  category: quota
  match: 'Quota exceeded for (?:resources\s*:\s*\[?u?[\\"'']*)?(?<what>(?:cores|ram|instances)(?:, ?\w+)*)(?:\s*:\s*Requested (?<asked>[\d, ]+?), but already used (?<used>[\d, ]+) of (?<limit>[\d, ]*\d))?'
  title: 'The project is out of Nova quota for {what}[[: asked for {asked}, {used} of {limit} in use]]'
  why: The new servers would take the project over its compute quota. Servers in ERROR count too.
  check:
    - openstack limits show --absolute
    - '{list:what}'
  fix:
    - 'Raise the quota: `openstack quota set {flag:what} {project}`.'
    - Or ask for fewer servers, or for a smaller flavor.
    - (destroys) As a last resort, delete other servers that are no longer needed; their disks are lost.
  upstream: openstack/nova nova/exception.py
  examples:
    match:
      - 'Forbidden: Quota exceeded for cores, ram: Requested 8, 16384, but already used 16, 40960 of 20, 51200 cores, ram (HTTP 403)'
    no_match:
      - 'Quota exceeded for resources: [''port'']'

- id: nova-other-quota-exceeded
  role: cause
  category: quota
  match: 'Quota exceeded, too many (?<what>server groups|servers in group|key pairs)|Maximum number of (?<what>ports|key pairs|floating IPs|security groups or rules|metadata items|fixed IPs) exceed'
  title: The project has too many {what}
  why: The request would take the project over this quota.
  check:
    - openstack quota show {project}
    - '{list:what}'
  fix:
    - 'Raise the quota: `openstack quota set {flag:what} {project}`.'
    - (destroys) As a last resort, delete those that are listed and no longer in use.
  upstream: openstack/nova nova/exception.py
  examples:
    match:
      - 'Quota exceeded, too many server groups. (HTTP 403)'
      - 'Maximum number of ports exceeded'
    no_match:
      - 'Maximum number of retries reached'

- id: nova-unified-limit
  role: cause
  category: quota
  match: 'is over a limit for(?: \[?Resource (?<what>[^\s"''\\,;()]*[^\s"''\\,;().:]))?|is over limit of \d+ due to current usage'
  title: The project is over a Keystone limit[[ for {what}]]
  why: This cloud keeps quotas as unified limits in Keystone. A resource with no registered limit may count as having a limit of 0.
  check:
    - openstack limit list --project {project}
    - openstack registered limit list
  fix:
    - 'Raise it: `openstack limit set --resource-limit N LIMIT_ID`.'
    - Or use less of it.
  upstream: openstack/oslo.limit oslo_limit/exception.py
  examples:
    match:
      - 'Project 4be1 is over a limit for [Resource class:VCPU is over limit of 20 due to current usage 18 and delta 4]'
    no_match:
      - 'Project 4be1 is under its limit'

- id: nova-no-valid-host
  role: cause
  category: capacity
  match: '(?:No valid host was found|No valid host found for|There are not enough hosts available)(?<!Error in creating container.{0,400})|NoValidHost(?:_Remote)?\b(?!\()'
  title: Nova found no compute host for the server
  why: No enabled host has the free CPU, memory and disk that the flavor needs and also fits its zone, traits and server group.
  check:
    - openstack flavor list
    - openstack compute service list --service nova-compute
    - openstack --os-compute-api-version 2.87 hypervisor list --long
    - 'grep -E ''returned 0 hosts|no allocation candidates'' {log:nova-scheduler}  # on each controller'
  fix:
    - Use a smaller flavor, another zone or a soft-anti-affinity group.
    - (operator) Or free, enable or add compute hosts.
  upstream: openstack/nova nova/exception.py
  examples:
    match:
      - 'Went to status ERROR due to "Message: No valid host was found. , Code: 500"'
    no_match:
      - 'Selected host cmp-3'
      - 'Error in creating container ''cache'' - There are not enough hosts available.'

- id: nova-no-allocation-candidates
  role: cause
  category: capacity
  match: 'Got no allocation candidates from the Placement API'
  title: Placement has no host with room for the flavor
  why: No compute host has enough free VCPU, memory and disk with the required traits, or the hosts have not registered with Placement.
  check:
    - openstack resource provider list
    - openstack allocation candidate list --resource VCPU=N --resource MEMORY_MB=N --resource DISK_GB=N
    - '{in:nova-conductor} nova-manage placement audit  # on the controller'
  fix:
    - Use a smaller flavor.
    - (operator) Or add capacity, or raise the allocation ratios.
  explains: [nova-no-valid-host]
  upstream: openstack/nova nova/scheduler/manager.py
  examples:
    match:
      - 'Got no allocation candidates from the Placement API. This could be due to insufficient resources'
    no_match:
      - 'Got 3 allocation candidates'

- id: nova-filter-removed-all-hosts
  role: cause
  category: capacity
  match: 'Filter (?!RetryFilter)(?<filter>\w+) returned 0 hosts|Filtering removed all hosts for the request(?! with volume|.{0,300}RetryFilter\s*:\s*\(start\s*:\s*\d+, end\s*:\s*0)(?:.{0,1200}?(?<filter>\w+Filter)\s*:\s*\(start\s*:\s*[1-9]\d*, end\s*:\s*0\))?'
  title: The scheduler[['s {filter}]] removed the last compute host
  why: 'Each filter drops the hosts that do not fit one demand: ComputeFilter those that are down, the affinity filters those that break a server group, the others those that do not fit the flavor, image or zone.'
  check:
    - openstack compute service list --service nova-compute
    - openstack aggregate list --long
    - openstack server group list --long
  fix:
    - Relax the demand that this filter tests.
    - (operator) Or provide a host that meets it.
  explains: [nova-no-valid-host]
  upstream: openstack/nova nova/filters.py
  examples:
    match:
      - 'Filter NUMATopologyFilter returned 0 hosts'
      - 'Filtering removed all hosts for the request with instance ID ''5e1f''. Filter results: [''ComputeFilter: (start: 2, end: 0)'']'
    no_match:
      - 'Filter ComputeFilter returned 10 host(s)'

- id: nova-claim-failed
  role: cause
  category: capacity
  match: 'Insufficient compute resources|Requested instance NUMA topology cannot fit|requested amount would exceed the capacity'
  title: The chosen compute host had no room after all
  why: The scheduler picked a host, but its memory, pinned CPUs, huge pages or devices were taken by the time of the claim.
  check:
    - openstack --os-compute-api-version 2.87 hypervisor list --long
  fix:
    - Use a smaller flavor.
    - (operator) Or add capacity of that kind.
  explains: [nova-no-valid-host]
  upstream: openstack/nova nova/exception.py
  examples:
    match:
      - 'Insufficient compute resources: Free memory 512.00 MB < requested 4096 MB.'
    no_match:
      - 'Claim successful on node cmp-3'

- id: nova-affinity-violated
  role: cause
  category: capacity
  match: 'affinity instance group policy was violated'
  title: The server group's policy could not be kept
  why: Servers of one group were scheduled at the same time and landed where the policy forbids.
  check:
    - openstack server group list --long
  fix:
    - Use soft-anti-affinity, or create fewer servers at once.
    - (operator) Or add hosts.
  upstream: openstack/nova nova/compute/manager.py
  examples:
    match:
      - 'Build of instance 5e1f was re-scheduled: Anti-affinity instance group policy was violated.'
    no_match:
      - 'Using policy soft-anti-affinity'

- id: nova-retries-exhausted
  role: symptom
  match: 'Exceeded maximum number of retries\.?(?: Exhausted all hosts available for retrying build failures for instance \S+| Exceeded max scheduling attempts \d+ for instance \S+)?|Exhausted all hosts available(?<!number of retries\. Exhausted all hosts available)|Filter RetryFilter returned 0 hosts'
  title: The server failed to build on every host that Nova tried
  why: Hosts were found, but the build failed on each. The reason is in nova-compute's and nova-conductor's logs under the server's UUID.
  likely:
    - Neutron could not bind the port on those hosts.
    - The hypervisor could not start the guest.
    - The image or volume could not be prepared.
  check:
    - openstack server event list {server}
    - 'grep -F {server} {log:nova-conductor}  # on each controller'
    - openstack network agent list
  upstream: openstack/nova nova/conductor/manager.py
  examples:
    match:
      - 'Filter RetryFilter returned 0 hosts'
      - 'Exceeded maximum number of retries. Exhausted all hosts available for retrying build failures for instance 5e1f.'
    no_match:
      - 'Retrying build on another host'

- id: nova-build-failed
  role: symptom
  match: 'Build of instance \S+ (?:aborted|was re-scheduled)|Instance failed to spawn|Instance failed network setup|Instance failed block device setup|Failure prepping block device'
  title: The server's build failed on its compute host
  why: nova-compute gave up on the server. The traceback under the server's UUID ends in the reason.
  likely:
    - A port could not be bound or plugged.
    - A volume or image could not be prepared.
    - The hypervisor refused the guest.
  check:
    - openstack server show {server} -c fault
    - 'grep -F {server} {log:nova-compute}  # on the compute host[[ {host}]]'
  upstream: openstack/nova nova/compute/manager.py
  examples:
    match:
      - 'Instance failed to spawn'
    no_match:
      - 'Instance spawned successfully.'

- id: nova-zone-missing
  role: cause
  category: missing-resource
  match: 'requested availability zone is not available'
  title: The availability zone does not exist or has no working host
  why: Nova has no usable zone of the name in the request. Cinder's and Neutron's zones may have other names.
  check:
    - openstack availability zone list --compute
  fix:
    - Name a zone from that list in the template, label or failure domain.
  upstream: openstack/nova nova/compute/api.py
  examples:
    match:
      - 'The requested availability zone is not available (HTTP 400)'
    no_match:
      - 'Using availability zone az1'

- id: nova-host-not-mapped
  role: cause
  category: invalid-config
  match: 'is not mapped to any cell'
  title: A compute host is not mapped to a cell
  why: A new compute host cannot take servers until it has been discovered.
  check:
    - '{in:nova-conductor} nova-manage cell_v2 list_hosts  # on the controller'
  fix:
    - 'Discover it: `{in:nova-conductor} nova-manage cell_v2 discover_hosts`.'
  explains: [nova-no-valid-host]
  upstream: openstack/nova nova/exception.py
  examples:
    match:
      - 'Host ''cmp-9'' is not mapped to any cell'
    no_match:
      - 'Creating host mapping for cmp-9'

- id: nova-compute-down
  role: cause
  category: control-plane
  match: 'Compute service of (?<host>[^\s"''\\,;()]*[^\s"''\\,;().:]) is unavailable'
  title: nova-compute is down[[ on {host}]]
  why: The host's compute service has stopped reporting, so its servers cannot be changed.
  check:
    - openstack compute service list --service nova-compute
  fix:
    - 'Restart it on that host: `{restart:nova-compute}`.'
  upstream: openstack/nova nova/exception.py
  examples:
    match:
      - 'Compute service of cmp-2 is unavailable at this time.'
    no_match:
      - 'Compute service of cmp-2 is up'

- id: nova-placement-unavailable
  role: cause
  category: control-plane
  match: 'Placement API service is not responding|placement API endpoint (?:was )?not found|Failed to retrieve allocation candidates from placement|Placement service credentials do not work'
  title: Nova cannot use Placement
  why: Without Placement the scheduler knows of no host, however much room there is.
  check:
    - openstack catalog show placement
    - '{in:nova-api} nova-status upgrade check  # on the controller'
  fix:
    - (operator) Start Placement.
    - If it is running, correct `[placement]` in {settings:nova-scheduler}.
  explains: [nova-no-valid-host]
  upstream: openstack/nova nova/scheduler/client/report.py
  examples:
    match:
      - 'Placement API service is not responding.'
    no_match:
      - 'Placement API reports 4 providers'

- id: nova-server-group-missing
  role: cause
  category: missing-resource
  match: 'Instance group \S+ could not be found'
  title: The server group does not exist
  why: The scheduler hint names a group that was deleted or belongs to another project.
  check:
    - openstack server group list
  fix:
    - Create the group, or correct its ID.
  upstream: openstack/nova nova/exception.py
  examples:
    match:
      - 'Instance group 5e1f could not be found.'
    no_match:
      - 'Instance group 5e1f created'

- id: nova-flavor-spec-invalid
  role: cause
  category: invalid-config
  match: 'PCI alias \S+ is not defined|Invalid PCI alias definition|Invalid memory page size|Page size \S+ (?:forbidden against|is not supported by the host)|Image property \S+ is not permitted to override|Invalid image metadata'
  title: The flavor or image asks for hardware in a way that Nova cannot use
  why: An extra spec or image property names an unknown device alias or page size, or the two contradict each other.
  check:
    - openstack flavor show {flavor} -c properties
    - openstack image show {image} -c properties
  fix:
    - Correct the property.
    - Or define the alias under `[pci]` in {settings:nova-compute} on API and compute hosts.
  upstream: openstack/nova nova/exception.py
  examples:
    match:
      - 'PCI alias gpu1 is not defined (HTTP 400)'
    no_match:
      - 'Loaded PCI alias gpu1'

- id: nova-neutron-credentials
  role: cause
  category: auth
  match: 'Networking client is experiencing an unauthorized exception|NeutronAdminCredentialConfigurationInvalid(?!\()|Neutron client was not able to generate a valid admin token'
  title: Nova's login for Neutron is refused
  why: Nova uses a service account of its own to bind ports.
  check:
    - 'grep -A12 -F ''[neutron]'' {conf:nova-api} | grep -vE ''password|secret''  # on the controller'
  fix:
    - Correct `[neutron]` in {settings:nova-api}, on compute hosts too.
  upstream: openstack/nova nova/exception.py
  examples:
    match:
      - 'Networking client is experiencing an unauthorized exception.'
    no_match:
      - 'Networking client created'

- id: nova-provider-conflict
  role: cause
  category: conflict
  match: 'Conflicting resource provider name|Failed to create resource provider'
  title: A compute host cannot register with Placement
  why: An older record with the same name is usually in the way, after the host was reinstalled. The scheduler cannot use the host.
  check:
    - openstack resource provider list
  fix:
    - (operator) Move the old provider's allocations to other hosts, remove the provider, and restart nova-compute.
  explains: [nova-no-valid-host, nova-no-allocation-candidates]
  upstream: openstack/nova nova/exception.py
  examples:
    match:
      - 'Failed to create resource provider cmp-2'
    no_match:
      - 'Created resource provider record for cmp-2'
