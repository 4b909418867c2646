# What healthy nodes print while they boot and run their scripts.

- id: node-shell-notice
  role: noise
  match: 'sudo\s*:\s*unable to resolve host|dpkg-preconfigure\s*:\s*unable to re-open stdin|debconf\s*:\s*unable to initialize frontend|Failed to set locale, defaulting|Setting locale failed|cannot change locale \(|dependency resolver does not currently take into account|Running pip as the .root. user|Pseudo-terminal will not be allocated|mesg: ttyname failed|Failed to stop \S+ Unit \S+ not loaded'
  title: A remark by sudo, apt, pip or the shell
  why: The command runs all the same, without a terminal, a locale or a name for its own host.
  upstream: sudo-project/sudo plugins/sudoers/sudoers.c
  examples:
    match:
      - 'mesg: ttyname failed: Inappropriate ioctl for device'
      - 'ERROR: pip''s dependency resolver does not currently take into account all the packages'
      - 'sudo: unable to resolve host web-1: Name or service not known'
    no_match: ['curl: (6) Could not resolve host: web-1']

- id: shell-tar-summary
  role: noise
  match: 'Error is not recoverable\s*:\s*exiting now|tar\s*:\s*Child returned status \d+|Exiting with failure status due to previous errors'
  title: tar's last words
  why: The line before them gives the reason.
  examples:
    match: ['tar: Error is not recoverable: exiting now']
    no_match: ['tar: a.tar.gz: Cannot open: No such file or directory']

- id: node-boot-notice
  role: noise
  match: 'GPT: ?(?:Use GNU Parted|Primary header thinks|Alternate GPT header)|SMBus (?:Host Controller not enabled|base address uninitialized)|fail to add MMCONFIG|_OSC failed \(|Fast TSC calibration failed|Correctable Errors collector initialized|Failed to access perfctr msr|module verification failed: signature|SELinux: mount invalid\. +Same superblock|overlayfs: unrecognized mount option \W?volatile|Failed to insert module \W?autofs4|ACPI Error|ACPI BIOS Error|no ec2 metadata for public-keys|failed to get http://169\.254\.169\.254/\S+/public-keys|failed: route add -net|SIOCADDRT: File exists|Could not find module named cc_refresh_rmc'
  title: A message that virtual machines print at each boot
  why: The kernel and the boot scripts probe for hardware and options that a guest need not have.
  upstream: torvalds/linux block/partitions/efi.c
  examples:
    match:
      - 'Failed to insert module ''autofs4'': No such file or directory'
      - 'SELinux: mount invalid.  Same superblock, different security settings'
      - 'GPT: Use GNU Parted to correct GPT errors.'
    no_match: ['Kernel panic - not syncing']

- id: node-optional-module
  role: noise
  match: 'FATAL: Module nf_conntrack_ipv4 not found'
  title: A kernel module that newer kernels have built into another
  why: nf_conntrack has held it since Linux 4.19.
  upstream: kmod-project/kmod tools/modprobe.c
  examples:
    match:
      - 'modprobe: FATAL: Module nf_conntrack_ipv4 not found in directory /lib/modules/5.8'
    no_match: ['modprobe: FATAL: Module overlay not found']

- id: puppet-fact-notice
  role: noise
  match: 'Could not retrieve fact=|Error: NetworkManager is not running|Device \\?"(?:br[_-]\w+|ovs[_-]system)\\?" does not exist\.|Facter: error while resolving custom fact'
  title: Facter could not learn an optional fact
  why: Puppet gathers facts before the software that they describe is set up. Runs that succeed print these too.
  upstream: puppetlabs/facter lib/facter/custom_facts/core/resolvable.rb
  examples:
    match:
      - 'Device "br_ex" does not exist.'
      - 'Could not retrieve fact=''rabbitmq_nodename'', resolution=''<anonymous>'': undefined method'
    no_match: ['Could not retrieve catalog']

- id: ansible-recap
  role: noise
  match: 'unreachable=\d+ +failed=\d+|to retry, use: --limit'
  title: Ansible's summary
  why: It counts the failures. The failed task above it gives the reason.
  upstream: ansible/ansible lib/ansible/executor/playbook_executor.py
  examples:
    match:
      - 'ctl-0 : ok=9 changed=1 unreachable=0 failed=1'
    no_match: ['fatal: [ctl-0]: UNREACHABLE!']

- id: node-runtime-notice
  role: noise
  match: 'could not use snapshotter (?:btrfs|aufs|zfs|devmapper)|failed to load plugin io\.containerd\.snapshotter\.v1\.(?:btrfs|aufs|zfs|devmapper)|to be used with the (?:btrfs|zfs) snapshotter|devmapper not configured|Your kernel does not support (?:cgroup|swap)|namespaces \W{0,2}magnum-tiller\W{0,2} already exists'
  title: A routine note of the node's container runtime or add-ons
  why: The runtime tries every storage driver at start, and a script creates a namespace that may be there.
  upstream: containerd/containerd plugins/snapshots/btrfs/btrfs.go
  examples:
    match:
      - 'could not use snapshotter zfs in metadata plugin'
    no_match: ['could not use snapshotter overlayfs in metadata plugin']
