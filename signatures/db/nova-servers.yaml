- id: nova-port-binding-failed
  role: cause
  category: connectivity
  match: 'Binding failed for port(?: (?<port>[^\s"''\\,;()]*[^\s"''\\,;().:]))?|vif_type=binding_failed|Unsupported VIF type binding_failed|PortBindingFailed(?!\(|.{0,200}Binding failed)'
  title: Neutron could not bind the server's port[[ {port}]]
  why: 'No network agent on the compute host can attach this network: it is down, or has no mapping for the network''s type or physical network.'
  check:
    - openstack network agent list
    - 'grep -F {port} {log:neutron-server}  # on each controller'
  fix:
    - (compute) Restart the host's Open vSwitch or OVN agent, or correct its bridge mappings.
  explains: [nova-no-valid-host, nova-network-allocation-failed]
  upstream: openstack/nova nova/exception.py
  examples:
    match:
      - 'PortBindingFailed: Binding failed for port 7c1d, please check neutron logs for more information.'
    no_match:
      - 'Bound port 7c1d'

- id: nova-vif-plug-timeout
  role: cause
  category: connectivity
  match: 'Virtual Interface creation failed|Timeout waiting for (?:vif plugging callback|\[.{0,5}network-vif-plugged)'
  title: The server's port never became active
  why: Nova waited for Neutron to report the port as plugged, and no report came.
  check:
    - openstack network agent list
  fix:
    - (operator) Check the host's network agent, and the `[nova]` credentials that neutron-server uses to notify Nova.
  explains: [nova-network-allocation-failed]
  upstream: openstack/nova nova/exception.py
  examples:
    match:
      - 'VirtualInterfaceCreateException: Virtual Interface creation failed'
    no_match:
      - 'Received event network-vif-plugged-7c1d'

- id: nova-network-allocation-failed
  role: cause
  category: connectivity
  match: 'Failed to allocate the network\(s\)'
  title: Nova could not set up the server's network
  why: A port could not be created or did not become active. nova-compute's log says which.
  check:
    - openstack network agent list
    - openstack ip availability list
    - 'grep -F {server} {log:nova-compute}  # on the compute host[[ {host}]]'
  fix:
    - (operator) Mend the network agent on the compute host, or free addresses in the subnet.
  generic: true
  upstream: openstack/nova nova/compute/manager.py
  examples:
    match:
      - 'Build of instance 5e1f aborted: Failed to allocate the network(s), not rescheduling.'
    no_match:
      - 'Allocating IP information in the background.'

- id: nova-flavor-missing
  role: cause
  category: missing-resource
  match: 'No Flavor matching|No flavor with a name or ID of|The Flavor \([^)]*\) could not be found|Unable to find flavor(?: (?<flavor>[^\s"''\\,;()]*[^\s"''\\,;().:]))?|Invalid flavorRef provided|Flavor (?:with name )?(?<flavor>[^\s"''\\,;()]*[^\s"''\\,;().:]) could not be found(?<!exception thrown.{0,200})'
  title: The flavor[[ {flavor}]] does not exist
  why: No flavor of that name or ID is visible to the project. It may be private, or have been deleted.
  check:
    - openstack flavor list
  fix:
    - Name a flavor from that list.
    - '(operator) Or share it: `openstack flavor set --project {project} {flavor}`.'
  upstream: openstack/nova nova/exception.py
  examples:
    match:
      - 'Error validating value ''m9.big'': No Flavor matching {''name'': ''m9.big''}. (HTTP 404)'
      - 'Flavor m9.big could not be found.'
    no_match:
      - 'HTTP exception thrown: Flavor m9.big could not be found.'

- id: nova-keypair-missing
  role: cause
  category: missing-resource
  match: 'The Key \((?<key>[^\s"''\\,;()]*[^\s"''\\,;().:])\) could not be found|Invalid key_name provided|Keypair (?<key>[^\s"''\\,;()]*[^\s"''\\,;().:]) not found for user|Unable to find keypair(?: (?<key>[^\s"''\\,;()]*[^\s"''\\,;().:]))?'
  title: The key pair[[ {key}]] does not exist for this user
  why: Key pairs belong to a user, not a project, so one made by someone else cannot be seen.
  check:
    - openstack keypair list
  fix:
    - 'Create it as the user who creates the stack or cluster: `openstack keypair create --public-key FILE NAME`.'
  upstream: openstack/nova nova/exception.py
  examples:
    match:
      - 'Error validating value ''ops'': The Key (ops) could not be found.'
      - 'Invalid key_name provided. (HTTP 400)'
    no_match:
      - 'Created keypair ops'

- id: nova-keypair-exists
  role: cause
  category: conflict
  match: 'Key pair \S+ already exists'
  title: A key pair of that name exists already
  why: Key pair names are unique for each user.
  check:
    - openstack keypair list
  fix:
    - Use another name, or the key pair that exists.
  upstream: openstack/nova nova/exception.py
  examples:
    match:
      - 'Key pair ''ops'' already exists. (HTTP 409)'
    no_match:
      - 'Key pair ''ops'' created'

- id: nova-keypair-invalid
  role: cause
  category: invalid-config
  match: 'Keypair data is invalid'
  title: The key pair's name or public key is invalid
  why: Nova could not read the public key, or the name has characters it does not allow.
  check:
    - ssh-keygen -l -f PUBLIC_KEY_FILE
  fix:
    - Pass the one-line OpenSSH public key, under a plain name.
  upstream: openstack/nova nova/exception.py
  examples:
    match:
      - 'Keypair data is invalid: failed to generate fingerprint'
    no_match:
      - 'Keypair data imported'

- id: nova-flavor-too-small
  role: cause
  category: invalid-config
  match: 's (?:disk|memory) is too small for requested image|disk is smaller than the minimum size specified in image|Volume is smaller than the minimum size specified in image'
  title: The flavor or boot volume is too small for the image
  why: The image's virtual size, min_disk or min_ram is more than the server would have.
  check:
    - openstack image show {image} -c min_disk -c min_ram -c virtual_size
    - openstack flavor list
  fix:
    - Choose a larger flavor or boot volume.
  upstream: openstack/nova nova/exception.py
  examples:
    match:
      - 'Flavor''s disk is too small for requested image. Flavor disk is 1073741824 bytes'
    no_match:
      - 'Flavor''s disk is 40 GB'

- id: nova-zero-disk-flavor
  role: cause
  category: invalid-config
  match: 'Only volume-backed servers are allowed for flavors with zero disk'
  title: The flavor has no disk, so the server must boot from a volume
  why: Nova does not boot an image directly on a flavor whose root disk is 0.
  check:
    - openstack flavor list
  fix:
    - Set a boot volume (Magnum's `boot_volume_size` label, CAPO's `rootVolume`), or choose a flavor with a disk.
  upstream: openstack/nova nova/exception.py
  examples:
    match:
      - 'Only volume-backed servers are allowed for flavors with zero disk. (HTTP 403)'
    no_match:
      - 'Booting a volume-backed server'

- id: nova-network-ambiguous
  role: cause
  category: invalid-config
  match: 'Multiple possible networks found'
  title: The server names no network, and the project has several
  why: Nova picks a network by itself only when there is exactly one.
  check:
    - openstack network list
  fix:
    - Name the network or port in the server's definition.
  upstream: openstack/nova nova/network/neutron.py
  examples:
    match:
      - 'Multiple possible networks found, use a Network ID to be more specific. (HTTP 409)'
    no_match:
      - 'Found one network'

- id: nova-port-needs-address
  role: cause
  category: invalid-config
  match: 'requires a FixedIP in order to be used|requires a subnet in order to boot instances on'
  title: The server's port has no address
  why: The network has no subnet, or the port was made before the subnet.
  check:
    - openstack subnet list
  fix:
    - Create the subnet first; in a template, make the port name the subnet or depend on it.
  upstream: openstack/nova nova/exception.py
  examples:
    match:
      - 'Network 7c1d requires a subnet in order to boot instances on.'
    no_match:
      - 'Port 7c1d has a fixed IP'

- id: nova-external-network-forbidden
  role: cause
  category: auth
  match: 'not allowed to create an interface on external network'
  title: The project may not attach servers to the external network
  why: An external network that is not shared takes only routers and floating IPs.
  check:
    - openstack network list --long
  fix:
    - Attach the server to a project network and use a floating IP.
    - (operator) Or share the network.
  upstream: openstack/nova nova/exception.py
  examples:
    match:
      - 'It is not allowed to create an interface on external network 7c1d'
    no_match:
      - 'Creating an interface on network 7c1d'

- id: nova-port-in-use
  role: cause
  category: conflict
  match: 'Port (?<port>[^\s"''\\,;()]*[^\s"''\\,;().:]) is still in use|is already in use on instance|Port \S+ not usable for instance'
  title: The port[[ {port}]] or its address belongs to another server
  why: A port serves one server of its own project. A replacement server cannot take it while the old one has it.
  check:
    - openstack port show {port} -c device_id -c device_owner -c project_id
  fix:
    - Use another port.
    - 'Or detach this one, which cuts its server off that network: `openstack server remove port SERVER {port}`.'
  upstream: openstack/nova nova/exception.py
  examples:
    match:
      - 'Port 7c1d is still in use. (HTTP 409)'
    no_match:
      - 'Port 7c1d is free'

- id: nova-server-state-conflict
  role: cause
  category: conflict
  match: 'while it is in (?:vm_state|task_state) (?<state>[^\s"''\\,;()]*[^\s"''\\,;().:])|Instance \S+ is locked'
  title: The server's state[[ ({state})]] does not allow the action
  why: The server is locked, or is busy with or stuck in another operation.
  check:
    - openstack server show {server}
    - openstack server event list {server}
  fix:
    - (reads) Wait for the other operation to end.
    - 'If the server is locked, unlock it: `openstack server unlock {server}`.'
    - 'Only if nothing is working on it any more, reset its state: `openstack server set --state active {server}`.'
  upstream: openstack/nova nova/api/openstack/common.py
  examples:
    match:
      - 'Cannot ''resize'' instance 5e1f while it is in vm_state error (HTTP 409)'
    no_match:
      - 'Instance 5e1f is active'

- id: nova-boot-volume-not-ready
  role: cause
  category: storage
  match: 'did not finish being created even after we waited(?:.{0,60}?status is (?<status>\w+))?'
  title: 'The server''s volume was not ready in time[[: its status is {status}]]'
  why: Nova asked Cinder for a volume and gave up. Status error means that Cinder failed; creating or downloading means that it was too slow.
  check:
    - openstack volume list --long
    - openstack volume service list
  fix:
    - (operator) If the status is error, mend the Cinder back end.
    - For a slow image copy, raise `block_device_allocate_retries` in {settings:nova-compute}.
  upstream: openstack/nova nova/exception.py
  examples:
    match:
      - 'Volume 3d2a did not finish being created even after we waited 187 seconds or 61 attempts. And its status is downloading.'
    no_match:
      - 'Volume 3d2a created after 12 seconds'

- id: nova-block-device-invalid
  role: cause
  category: invalid-config
  match: 'Block Device Mapping is Invalid|Block Device Mapping cannot be converted|Block Device \S+ is not bootable'
  title: The server's block device mapping is wrong
  why: A volume, snapshot or image in it cannot be used, or the boot order is not valid.
  check:
    - openstack volume list --long
  fix:
    - Give exactly one bootable device the boot index 0, and name volumes that exist.
  generic: true
  upstream: openstack/nova nova/exception.py
  examples:
    match:
      - 'Block Device Mapping is Invalid: Boot sequence for the instance and image/block device mapping combination is not valid.'
    no_match:
      - 'Booting with volume 3d2a'

- id: nova-volume-zone-mismatch
  role: cause
  category: invalid-config
  match: 'are not in the same availability_zone'
  title: The server and its volume are in different zones
  why: This cloud does not attach volumes across availability zones.
  check:
    - openstack availability zone list
  fix:
    - Create the volume in the server's zone.
  upstream: openstack/nova nova/volume/cinder.py
  examples:
    match:
      - 'Invalid volume: Instance 5e1f and volume 3d2a are not in the same availability_zone.'
    no_match:
      - 'Volume is in availability_zone az1'

- id: nova-user-data-too-large
  role: cause
  category: invalid-config
  match: 'User data too large|field/attribute user_data\b'
  title: The server's user data is too large or not valid
  why: Nova takes at most 65535 bytes of user data, after base64 encoding.
  check:
    - wc -c USER_DATA_FILE
  fix:
    - Shorten or compress the user data, or have the server fetch large files.
  upstream: openstack/nova nova/exception.py
  examples:
    match:
      - 'User data too large. User data must be no larger than 65535 bytes once base64 encoded.'
    no_match:
      - 'Reading user_data'

- id: nova-invalid-field
  role: cause
  category: invalid-config
  match: 'Invalid input for field/attribute (?!user_data)(?<field>[^\s"''\\,;()]*[^\s"''\\,;().:])'
  title: The API refused the value of {field}
  why: The value does not fit the API's schema, or needs a later microversion than the caller asked for.
  check:
    - openstack versions show
  fix:
    - Correct {field} in the template or manifest.
  generic: true
  upstream: openstack/nova nova/api/validation/validators.py
  examples:
    match:
      - 'Invalid input for field/attribute policies. Value: spread. (HTTP 400)'
    no_match:
      - 'Valid input for every field'

- id: nova-microversion-unsupported
  role: cause
  category: invalid-config
  match: 'Version (?<version>[^\s"''\\,;()]*[^\s"''\\,;().:]) is not supported by the API'
  title: The cloud does not offer API version {version}
  why: The client asks for a microversion outside the range that this release has.
  check:
    - openstack versions show
  fix:
    - Use a client or controller release that fits the cloud, or leave out the feature that needs this version.
  upstream: openstack/nova nova/exception.py
  examples:
    match:
      - 'Version 2.79 is not supported by the API. Minimum is 2.1 and maximum is 2.60.'
    no_match:
      - 'Version 2.60 is supported'

- id: nova-hypervisor-unsupported
  role: cause
  category: invalid-config
  match: 'Could not access KVM kernel module|could not find capabilities for (?:domaintype|arch)|does not support virt type|CPU is incompatible with host CPU|UEFI is not supported'
  title: The compute host cannot run this kind of guest
  why: libvirt lacks the virtualisation type, CPU model or firmware that Nova asks for.
  check:
    - '{in:libvirt} virt-host-validate qemu  # on the compute host[[ {host}]]'
  fix:
    - Enable hardware virtualisation, or correct `virt_type` and `cpu_mode` under `[libvirt]` in {settings:nova-compute}.
  explains: [nova-no-valid-host]
  upstream: libvirt/libvirt src/conf/capabilities.c
  examples:
    match:
      - 'libvirtError: Could not access KVM kernel module: Permission denied'
    no_match:
      - 'Using KVM'

- id: nova-libvirt-down
  role: cause
  category: control-plane
  match: 'Connection to the hypervisor is broken on host'
  title: nova-compute cannot talk to libvirt
  why: libvirt has stopped on the compute host, so Nova disables that host.
  check:
    - '{in:libvirt} virsh version  # on the compute host[[ {host}]]'
  fix:
    - 'Restart libvirt: `{restart:libvirt}`.'
    - 'Then restart nova-compute: `{restart:nova-compute}`.'
  explains: [nova-no-valid-host]
  upstream: openstack/nova nova/exception.py
  examples:
    match:
      - 'HypervisorUnavailable: Connection to the hypervisor is broken on host: cmp-2'
    no_match:
      - 'Connection event ''1'' reason ''None'''

- id: nova-lookup-miss
  role: noise
  match: 'exception thrown: (?:Flavor|Instance|Volume) \S+ could not be found|RESP BODY: .{0,200}?(?:could not be found|Could not find (?:role|user|domain|project)|No image found with ID)'
  title: A routine look-up missed
  why: Clients try a flavor's name as an ID first, and poll a deleted server until it is gone.
  upstream: openstack/nova nova/api/openstack/wsgi.py
  examples:
    match:
      - 'RESP BODY: {"itemNotFound": {"code": 404, "message": "Flavor m9.big could not be found."}}'
      - 'HTTP exception thrown: Instance 5e1f could not be found.'
    no_match:
      - 'Flavor m9.big could not be found. (HTTP 400)'

- id: nova-vif-plug-failed
  role: cause
  category: connectivity
  match: 'Failure running os_vif plugin (?:un)?plug method|Failed to (?:un)?plug VIF VIF\w+'
  title: The compute host could not plug the server's port
  why: nova-compute connects a port to the host's switch with os-vif, before it waits for Neutron. That failed on the host itself, and the end of the message says why.
  check:
    - 'grep -E ''os_vif|privsep'' {log:nova-compute}  # on the compute host[[ {host}]]'
  fix:
    - '(compute) Mend what os-vif reports: Open vSwitch, the bridge, or its privsep helper.'
  generic: true
  upstream: openstack/nova nova/virt/libvirt/vif.py
  examples:
    match:
      - 'InternalError: Failure running os_vif plugin plug method: Failed to plug VIF VIFBridge(active=False,id=7e1f). Got error: no such device'
    no_match:
      - 'Successfully plugged vif VIFOpenVSwitch(active=False,id=7e1f)'

- id: nova-vif-ovsdb-unreachable
  role: cause
  category: connectivity
  match: 'Got error\s*:\s*Could not retrieve schema from (?<database>\S*[\w])'
  title: The compute host cannot reach its Open vSwitch database at {database}
  why: os-vif plugs a server's port through the host's own ovsdb-server, which is down or does not listen where `ovsdb_connection` under `[os_vif_ovs]` points.
  check:
    - '{in:openvswitch} ovs-vsctl get-manager  # on the compute host[[ {host}]]'
  fix:
    - '(compute) If it lists no manager, have it listen: `{in:openvswitch} ovs-vsctl set-manager ptcp:6640:127.0.0.1`.'
    - 'If it does not answer, start it: `{restart:openvswitch}`.'
  explains: [nova-vif-plug-failed, neutron-ovn-unreachable]
  upstream: openstack/os-vif os_vif/exception.py
  examples:
    match:
      - 'Failed to plug VIF VIFOpenVSwitch(active=False,id=7e1f). Got error: Could not retrieve schema from unix:/run/openvswitch/db.sock'
    no_match:
      - 'Retrieved schema from tcp:127.0.0.1:6640'
