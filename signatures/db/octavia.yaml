- id: octavia-quota-exceeded
  role: cause
  category: quota
  match: 'Quota has been met(?: for resources\s*:\s*(?<what>\w[\w ]*\w))?'
  title: The project is out of Octavia quota[[ for {what}]]
  why: Octavia has quotas of its own for load balancers, listeners, pools and members.
  check:
    - openstack loadbalancer quota show {project}
    - '{list:what}'
  fix:
    - 'Raise the quota: `openstack loadbalancer quota set {flag:what} {project}`.'
    - (destroys) As a last resort, delete those that are listed and no longer in use; their addresses are lost.
  upstream: openstack/octavia octavia/common/exceptions.py
  examples:
    match:
      - 'Quota has been met for resources: Load Balancer (HTTP 403)'
    no_match:
      - 'Quota checked for Load Balancer'

- id: octavia-immutable
  role: cause
  category: load-balancer
  match: 'is immutable and cannot be updated|Invalid state (?<state>\w+) of loadbalancer resource'
  title: The load balancer is busy or stuck[[ in {state}]]
  why: Octavia takes no change while a load balancer is PENDING or in ERROR. One that stays PENDING has lost its worker.
  check:
    - openstack loadbalancer status show {balancer}
    - openstack loadbalancer amphora list --loadbalancer {balancer}
  fix:
    - (reads) Wait, if it is being changed.
    - 'If it is in ERROR, mend octavia-worker and rebuild it, which drops its connections: `openstack loadbalancer failover {balancer}`.'
  upstream: openstack/octavia octavia/common/exceptions.py
  examples:
    match:
      - 'Load Balancer 6a1b is immutable and cannot be updated. (HTTP 409)'
    no_match:
      - 'Load Balancer 6a1b updated'

- id: octavia-amphora-unreachable
  role: cause
  category: load-balancer
  match: 'The amphora is unavailable|contacting the amphora timed out|Amphora compute instance failed to become reachable'
  title: Octavia cannot reach the amphora
  why: The load balancer's server booted, but its agent does not answer on the management network.
  check:
    - openstack loadbalancer amphora list
    - 'ip address show o-hm0  # on the controller'
  fix:
    - (operator) Mend the management network, its security group (TCP 9443) or Octavia's certificates.
  upstream: openstack/octavia octavia/amphorae/drivers/haproxy/rest_api_driver.py
  examples:
    match:
      - 'Connection retries (currently set to 120) exhausted.  The amphora is unavailable.'
    no_match:
      - 'The amphora is ready'

- id: octavia-amphora-booting
  role: symptom
  match: 'Could not connect to instance\. Retrying'
  title: Octavia is waiting for an amphora
  why: This repeats while an amphora boots, and matters only if it does not stop.
  likely:
    - The management network does not reach the amphora.
    - The amphora boots very slowly.
  check:
    - openstack loadbalancer amphora list
  persistent: true
  upstream: openstack/octavia octavia/amphorae/drivers/haproxy/rest_api_driver.py
  examples:
    match:
      - 'Could not connect to instance. Retrying.'
    no_match:
      - 'Connected to instance'

- id: octavia-amphora-image-missing
  role: cause
  category: load-balancer
  match: 'Failed to retrieve image with \S+ tag|No Glance images are tagged with'
  title: Octavia has no amphora image
  why: Octavia finds its image by tag and owner.
  check:
    - (operator) openstack image list --tag amphora
  fix:
    - (operator) Upload the image with the tag and owner that `amp_image_tag` and `amp_image_owner_id` name in octavia.conf.
  upstream: openstack/octavia octavia/common/exceptions.py
  examples:
    match:
      - 'Failed to retrieve image with amphora tag.'
    no_match:
      - 'Using image with amphora tag'

- id: octavia-amphora-build-failed
  role: cause
  category: load-balancer
  match: 'Failed to build compute instance|Waiting for compute (?:id \S+ )?to go active timeout|Failed to get an amphora build slot'
  title: Nova did not build the amphora
  why: Amphorae are servers in Octavia's service project, with its quota, flavor and network.
  check:
    - openstack server list --all-projects --name amphora
  fix:
    - Mend what Nova reports, or the `[controller_worker]` settings in {settings:octavia-worker}.
  generic: true
  upstream: openstack/octavia octavia/common/exceptions.py
  examples:
    match:
      - 'ComputeBuildException: Failed to build compute instance due to: boom'
    no_match:
      - 'Built compute instance 5e1f'

- id: octavia-provider-missing
  role: cause
  category: load-balancer
  match: 'Provider [\\"'']*(?<provider>[^\s"''\\,;()]*[^\s"''\\,;().:])[\\"'']* (?:is not enabled|was not found)'
  title: Octavia has no provider {provider}
  why: The request names a driver that this cloud has not enabled.
  check:
    - openstack loadbalancer provider list
  fix:
    - Name a provider from that list.
    - (operator) Or add it to `enabled_provider_drivers`.
  upstream: openstack/octavia octavia/common/exceptions.py
  examples:
    match:
      - 'Provider ''ovn'' is not enabled. (HTTP 400)'
    no_match:
      - 'Provider ''ovn'' is enabled'

- id: octavia-option-unsupported
  role: cause
  category: invalid-config
  match: 'does not support a requested (?:option|action)|is not compatible with provider|is not allowed in this deployment'
  title: The load balancer's provider does not offer an option that was asked for
  why: 'Providers differ: OVN, for example, has only the SOURCE_IP_PORT algorithm, no HTTP listeners and no allowed CIDRs.'
  check:
    - openstack loadbalancer provider list
  fix:
    - Leave the option out, or use the amphora provider.
  upstream: openstack/octavia octavia/common/exceptions.py
  examples:
    match:
      - 'Provider ''ovn'' does not support a requested option: OVN provider does not support ROUND_ROBIN algorithm'
    no_match:
      - 'Provider ''ovn'' supports TCP'

- id: octavia-provider-error
  role: cause
  category: load-balancer
  match: 'Provider \S+ reports error'
  title: The load balancer's provider failed
  why: The driver behind Octavia's API returned an error.
  check:
    - 'grep -F {request} {log:octavia-api}  # on each controller'
  fix:
    - (operator) Mend what the provider reports.
  generic: true
  upstream: openstack/octavia octavia/common/exceptions.py
  examples:
    match:
      - 'Provider ''amphora'' reports error: boom'
    no_match:
      - 'Provider ''amphora'' loaded'

- id: octavia-duplicate
  role: cause
  category: conflict
  match: 'Another Listener on this Load Balancer is already using|Another member on this pool is already using|This pool already has a health monitor|listener already has a default pool|The VIP IP address is already in use'
  title: The load balancer has that listener, member or address already
  why: One left from an earlier attempt stands in the way.
  check:
    - openstack loadbalancer status show {balancer}
  fix:
    - Use another port or address.
    - (destroys) As a last resort, remove the duplicate, which drops the connections that it carries.
  upstream: openstack/octavia octavia/common/exceptions.py
  examples:
    match:
      - 'Another Listener on this Load Balancer is already using protocol TCP and protocol_port 443'
    no_match:
      - 'Created listener on protocol_port 443'

- id: octavia-has-children
  role: cause
  category: conflict
  match: 'Cannot delete Load Balancer \S+ with children'
  title: The load balancer still has listeners or pools
  why: Something outside the stack or cluster added them.
  check:
    - openstack loadbalancer status show {balancer}
  fix:
    - '(destroys, if !update) Delete it with all its listeners and pools; whoever uses its address is cut off: `openstack loadbalancer delete --cascade {balancer}`.'
    - (if update) Keep the load balancer in the template, or first remove what was added to it.
  upstream: openstack/octavia octavia/api/v2/controllers/load_balancer.py
  examples:
    match:
      - 'Validation failure: Cannot delete Load Balancer 6a1b with children'
    no_match:
      - 'Deleted Load Balancer 6a1b'

- id: octavia-network-invalid
  role: cause
  category: invalid-config
  match: 'Supplied network does not contain a subnet|VIP must contain one of|Supplied VIP network_id is not allowed'
  title: The load balancer's address has no usable subnet
  why: Octavia needs a subnet, network or port that it is allowed to take the address from.
  check:
    - openstack subnet list
  fix:
    - Name an existing subnet for the load balancer.
  upstream: openstack/octavia octavia/api/v2/controllers/load_balancer.py
  examples:
    match:
      - 'Validation failure: Supplied network does not contain a subnet.'
    no_match:
      - 'Using VIP subnet 8e2f'

- id: octavia-forbidden
  role: cause
  category: auth
  match: 'Policy does not allow this request to be performed'
  title: Octavia's policy forbids the request
  why: Many clouds require the load-balancer_member role, also of the user behind a cluster's trust.
  check:
    - openstack role assignment list --names --project {project}
  fix:
    - 'Give the user the role: `openstack role add --project {project} --user {user} load-balancer_member`.'
  upstream: openstack/octavia octavia/common/exceptions.py
  examples:
    match:
      - 'Policy does not allow this request to be performed. (HTTP 403)'
    no_match:
      - 'Policy allows this request'

- id: octavia-certificate-unusable
  role: cause
  category: tls
  match: 'Could not retrieve certificate|The PKCS12 bundle is unreadable|Could not sign the certificate request|Key and x509 certificate do not match'
  title: Octavia cannot use a certificate
  why: A listener's secret cannot be read, or Octavia's own CA key or passphrase is wrong.
  check:
    - openstack secret list
  fix:
    - Store a PKCS12 bundle without a passphrase.
    - Or correct `[certificates]` in {settings:octavia-worker}.
  upstream: openstack/octavia octavia/common/exceptions.py
  examples:
    match:
      - 'Could not retrieve certificate: [''https://kms.example.org/v1/secrets/9a'']'
    no_match:
      - 'Retrieved certificate 9a'
