# First boot: cloud-init and Ignition.

- id: cloud-init-no-metadata
  role: cause
  category: connectivity
  match: 'No active metadata service found|Giving up on (?:OpenStack )?md from|Giving up on waiting for the metadata from'
  title: The node cannot reach the metadata service
  why: Without metadata the node gets no user data and no SSH key, so nothing is set up on it.
  check:
    - openstack network agent list
    - openstack console log show --lines 200 {server}
  fix:
    - Make sure that the subnet has DHCP and a router, or boot with a config drive.
    - (operator) Mend the metadata agent if it is down.
  upstream: canonical/cloud-init cloudinit/sources/DataSourceOpenStack.py
  examples:
    match: ['util.py[WARNING]: No active metadata service found']
    no_match: ['Crawl of metadata service took 2.1 seconds']

- id: cloud-init-metadata-retry
  role: cause
  category: connectivity
  match: 'Calling \S{0,3}http://169\.254\.169\.254\S* failed \[\d+/-?\d+s\]'
  title: cloud-init keeps failing to read the metadata service
  why: Until the service answers, the node has no user data and no SSH key.
  check:
    - openstack network agent list
    - openstack console log show --lines 200 {server}
  fix:
    - Make sure that the subnet has DHCP and a router, or boot with a config drive.
    - (operator) Mend the metadata agent if it is down.
  explains: [generic-connection-refused, generic-unreachable, generic-connect-timeout]
  persistent: true
  generic: true
  upstream: canonical/cloud-init cloudinit/url_helper.py
  examples:
    match: ['url_helper.py[WARNING]: Calling ''http://169.254.169.254/2009-04-04/meta-data/instance-id'' failed [50/120s]: request error']
    no_match: ['Read from http://169.254.169.254/openstack (200, 94b) after 1 attempts']

- id: cloud-init-no-datasource
  role: cause
  category: bootstrap
  match: 'Did not find any data source|No instance datasource found|Used fallback datasource|Datasource DataSourceNone'
  title: cloud-init found no data source
  why: It read neither a config drive nor the metadata service, so the user data never ran.
  check:
    - openstack console log show --lines 200 {server}
  fix:
    - Enable the OpenStack data source in the image, and mend the metadata service or boot with a config drive.
  generic: true
  upstream: canonical/cloud-init cloudinit/sources/__init__.py
  examples:
    match: ['No instance datasource found! Likely bad things to come!']
    no_match: ['Datasource DataSourceOpenStackLocal [net,ver=2]']

- id: cloud-init-no-dhcp
  role: cause
  category: connectivity
  match: 'No DHCPOFFERS received|NoDHCPLeaseError|no lease, failing'
  title: The node got no address by DHCP
  why: Its port is down, or the subnet has no working DHCP.
  check:
    - openstack port list --server {server}
    - openstack network agent list
  fix:
    - Enable DHCP on the subnet.
    - (operator) Or mend the DHCP and layer 2 agents.
  persistent: true
  upstream: canonical/cloud-init cloudinit/net/dhcp.py
  examples:
    match: ['No DHCPOFFERS received.']
    no_match: ['DHCPOFFER of 192.0.2.8 from 192.0.2.2']

- id: cloud-init-bad-user-data
  role: cause
  category: invalid-config
  match: 'Failed loading yaml blob|Failed at merging in cloud config part|Unhandled non-multipart \(text/x-not-multipart\) userdata(?!\W{0,4}b?\W{0,8}$)|Could not render jinja template variables'
  title: cloud-init cannot read the user data
  why: It is not valid cloud-config, is in Ignition's format, or uses a template variable that does not exist.
  check:
    - 'sudo cloud-init schema --system  # on the node'
  fix:
    - Correct the user data, and match its format to the image (os_distro in Magnum).
  upstream: canonical/cloud-init cloudinit/util.py
  examples:
    match: ['util.py[WARNING]: Failed loading yaml blob. Invalid format at line 9 column 3']
    no_match: ['Unhandled non-multipart (text/x-not-multipart) userdata: ''b''''...''', 'Loaded yaml blob']

- id: cloud-init-script-failed
  role: symptom
  match: 'Failed running /var/lib/cloud/\S+(?: \[-?\d+\])?|Failed to run module scripts[-_]user(?: \(scripts in \S+\))?|Running (?:module )?scripts[-_]user .{0,200}?failed|Runparts\s*:\s*\d+ failures(?:.{0,100}?attempted commands)?'
  title: A user data script failed on the node
  why: cloud-init reports only that the script exited with an error. Its output stands above, in cloud-init-output.log.
  likely:
    - kubeadm, a download or a call to OpenStack failed in the script.
  check:
    - openstack console log show --lines 200 {server}
    - 'sudo tail -n 100 /var/log/cloud-init-output.log  # on the node'
  upstream: canonical/cloud-init cloudinit/config/cc_scripts_user.py
  examples:
    match: ['util.py[WARNING]: Failed running /var/lib/cloud/instance/scripts/part-007 [1]']
    no_match: ['Running module scripts-user']

- id: ignition-config-invalid
  role: cause
  category: invalid-config
  match: 'unsupported config version|invalid config version \(couldn''t parse\)|not a config \((?:found coreos-cloudconfig|found coreos-cloudinit script)\)|config is not valid'
  title: Ignition cannot read the node's configuration
  why: The user data is cloud-config, or is for an Ignition version that the image does not support.
  check:
    - openstack console log show --lines 200 {server}
  fix:
    - Use an image that matches the user data. In Magnum, check the image's os_distro; in Cluster API, the bootstrap format.
  upstream: coreos/ignition config/shared/errors/errors.go
  examples:
    match: ['failed to fetch config: unsupported config version']
    no_match: ['fetched user config from "openstack"']

- id: ignition-fetch-retry
  role: symptom
  match: 'ignition\[\d+\]\s*:\s*GET (?:error|\S+ attempt #\d\d+)|A start job is running for Ignition|failed to fetch config|Ignition has failed|GET result\s*:\s*(?:Internal Server Error|Service Unavailable)'
  title: Ignition cannot fetch or apply the node's configuration
  why: The boot stops until the config is fetched from the metadata service, Glance or the machine config server.
  likely:
    - The node cannot resolve, reach or trust the config's URL.
    - The metadata service does not answer.
  check:
    - openstack console log show --lines 200 {server}
  persistent: true
  upstream: coreos/ignition internal/exec/engine.go
  examples:
    match: ['A start job is running for Ignition (fetch) (9min 2s / no limit)']
    no_match: ['Ignition finished successfully']

- id: node-not-bootable
  role: cause
  category: bootstrap
  match: 'No bootable device|Kernel panic - not syncing\s*:\s*VFS\s*:\s*Unable to mount root'
  title: The server cannot boot from its image
  why: The image was uploaded compressed or under the wrong disk format, or needs UEFI.
  check:
    - openstack image show {image} -c disk_format -c size -c properties
  fix:
    - Unpack the image and upload it with the right --disk-format, and with hw_firmware_type if it needs UEFI.
  upstream: coreboot/seabios src/boot.c
  examples:
    match: ['No bootable device.']
    no_match: ['Booting from Hard Disk']

- id: node-cpu-too-old
  role: cause
  category: bootstrap
  match: 'CPU does not support x86-64-v\d|CPU ISA level is lower than required'
  title: The virtual CPU is too old for the image
  why: Newer distributions need instructions that the cloud's CPU model hides.
  check:
    - openstack console log show --lines 200 {server}
  fix:
    - Use an older image.
    - Or set a newer `cpu_mode` or `cpu_models` under `[libvirt]` in {settings:nova-compute}.
  upstream: bminor/glibc sysdeps/x86/dl-prop.h
  examples:
    match: ['Fatal glibc error: CPU does not support x86-64-v2']
    no_match: ['CPU supports x86-64-v2']

- id: cloud-init-routine-noise
  role: noise
  match: 'no authorized SSH keys fingerprints found for user|Invalid cloud-config provided\s*:\s*Please run'
  title: A routine note of cloud-init
  why: A node needs no SSH key, and cloud-init runs a configuration even where its schema check objects.
  upstream: canonical/cloud-init cloudinit/config/cc_ssh_authkey_fingerprints.py
  examples:
    match:
      - 'ci-info: no authorized SSH keys fingerprints found for user core.'
    no_match: ['Authorized keys from /home/core/.ssh/authorized_keys']
