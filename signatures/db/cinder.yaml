- id: cinder-size-quota
  role: cause
  category: quota
  match: 'exceeds allowed (?<what>backup[ _]gigabytes|gigabytes|\S+?)(?:_(?<type>\S+))? quota(?:\. Requested (?<asked>\d+)G, quota is (?<limit>\d+)G and (?<used>\d+)G)?|Volume(?:Backup)?SizeExceedsAvailableQuota(?!\(|.{0,200}exceeds allowed)'
  title: 'The project is out of Cinder quota[[ for {what}]][[ of the type {type}]][[: asked for {asked} GB, {used} of {limit} in use]]'
  why: Volumes and snapshots count together, in total and for each volume type. Backups have a quota of their own.
  check:
    - openstack quota show {project}
    - '{list:what}'
  fix:
    - 'Raise the quota: `openstack quota set[[ --volume-type {type}]] {flag:what} {project}`.'
    - Or ask for less[[, or for another volume type than {type}]].
    - (destroys) As a last resort, delete what is listed and no longer needed; its data is lost.
  upstream: openstack/cinder cinder/exception.py
  examples:
    match:
      - 'Requested volume or snapshot exceeds allowed gigabytes quota. Requested 80G, quota is 500G and 460G has been consumed.'
      - 'Requested volume or snapshot exceeds allowed gigabytes_fast_ssd quota. Requested 80G, quota is 500G and 460G has been consumed.'
      - 'Requested backup exceeds allowed Backup gigabytes quota. Requested 80G, quota is 500G and 460G has been consumed.'
    no_match:
      - 'Reserved 80G of gigabytes quota'

- id: cinder-count-quota
  role: cause
  category: quota
  match: 'Maximum number of (?<what>volumes|snapshots|backups) allowed(?: \((?<limit>\d+)\))?(?: exceeded for quota \W{1,2}\k<what>_(?<type>[\w-]+))?|Quota exceeded for resources\s*:\s*\[?u?[\\"'']*(?<what>volumes|snapshots|backups|gigabytes)(?:_(?<type>[\w-]+))?'
  title: The project has as many {what}[[ of the type {type}]] as its quota allows[[ ({limit})]]
  why: Those left by deleted servers and clusters still count.
  check:
    - openstack quota show {project}
    - '{list:what}'
  fix:
    - 'Raise the quota: `openstack quota set[[ --volume-type {type}]] {flag:what} {project}`.'
    - (destroys) As a last resort, delete what is listed and no longer needed; its data is lost.
  upstream: openstack/cinder cinder/exception.py
  examples:
    match:
      - 'VolumeLimitExceeded: Maximum number of volumes allowed (10) exceeded for quota ''volumes''.'
      - 'Maximum number of volumes allowed (4) exceeded for quota ''volumes_fast''.'
      - 'Forbidden: Quota exceeded for resources: snapshots (HTTP 403)'
    no_match:
      - 'Number of volumes: 4'

- id: cinder-volume-too-large
  role: cause
  category: quota
  match: 'is larger than maximum allowed limit'
  title: The volume is larger than the limit for one volume
  why: The project has a per-volume size quota.
  check:
    - openstack quota show {project}
  fix:
    - Ask for a smaller volume.
    - 'Or raise the quota: `openstack quota set --per-volume-gigabytes N {project}`.'
  upstream: openstack/cinder cinder/exception.py
  examples:
    match:
      - 'Requested volume size 900G is larger than maximum allowed limit 500G.'
    no_match:
      - 'Requested volume size 90G'

- id: cinder-type-missing
  role: cause
  category: missing-resource
  match: 'Volume type(?<!Valid volume type) (?:with name )?(?:(?<type>[^\s"''\\,;()]*[^\s"''\\,;().:]) )? ?could not be found|The VolumeType \((?<type>[^)]+)?\) could not be found|Default volume type can not be found'
  title: The volume type[[ {type}]] does not exist
  why: The project can see no volume type of that name. An empty name means that no default is set.
  check:
    - openstack volume type list
  fix:
    - Name a type from that list.
    - (if !heat !cluster-api !openshift) For Magnum's volumes, set `default_docker_volume_type` under `[cinder]` in {settings:magnum-conductor}.
  upstream: openstack/cinder cinder/exception.py
  examples:
    match:
      - 'Volume type with name gold could not be found.'
      - 'Error validating value '''': The VolumeType () could not be found.'
    no_match:
      - 'Volume type gold created'

- id: cinder-volume-missing
  role: cause
  category: missing-resource
  match: 'Volume [0-9a-f-]{4,} could not be found|Snapshot \S+ could not be found|The Volume(?:Snapshot)? \(\S+\) could not be found'
  title: The volume or snapshot does not exist
  why: It was deleted, or belongs to another project.
  check:
    - openstack volume list
    - openstack volume snapshot list
  fix:
    - Correct the ID, or create the volume again.
  upstream: openstack/cinder cinder/exception.py
  examples:
    match:
      - 'Volume 3d2a could not be found. (HTTP 404)'
    no_match:
      - 'Volume 3d2a created'

- id: cinder-zone-invalid
  role: cause
  category: missing-resource
  match: 'Availability zone [\\"'']*(?<zone>[^\s"''\\,;()]*[^\s"''\\,;().:])[\\"'']* is invalid'
  title: Cinder has no availability zone {zone}
  why: Cinder's zones are separate from Nova's, and a volume is often asked for in its server's zone.
  check:
    - openstack availability zone list --volume
  fix:
    - Name a Cinder zone.
    - Or set `allow_availability_zone_fallback = true` in {settings:cinder-volume}.
  upstream: openstack/cinder cinder/volume/flows/api/create_volume.py
  examples:
    match:
      - 'Invalid input received: Availability zone ''az2'' is invalid.'
    no_match:
      - 'Availability zone ''az2'' is up'

- id: cinder-no-backend
  role: cause
  category: capacity
  match: 'No valid backend was found|No weighed (?:backends|hosts) (?:available|found)|Could not find any available weighted backend|Filtering removed all hosts for the request with volume'
  title: No Cinder back end can take the volume
  why: Every back end is full or down, or does not fit the volume's type and zone.
  check:
    - openstack volume type list
    - openstack volume service list
    - 'grep -E ''returned 0 hosts|Insufficient free|No weighed'' {log:cinder-scheduler}  # on each controller'
  fix:
    - (operator) Start cinder-volume, add space, or correct the type's `volume_backend_name`.
  explains: [nova-boot-volume-not-ready, nova-no-valid-host]
  upstream: openstack/cinder cinder/scheduler/filter_scheduler.py
  examples:
    match:
      - 'No valid backend was found. No weighed backends available'
    no_match:
      - 'Chose backend ceph-1'

- id: cinder-backend-full
  role: cause
  category: capacity
  match: 'Insufficient free (?:virtual )?space'
  title: A storage back end is full
  why: It has less free space than the volume needs, after its reserve and over-subscription limit.
  check:
    - openstack volume service list
    - 'grep ''Insufficient free'' {log:cinder-scheduler}  # on each controller'
  fix:
    - Ask for a smaller volume, or for a type on another back end.
    - (operator) Or add storage to the back end.
  explains: [cinder-no-backend, nova-boot-volume-not-ready]
  upstream: openstack/cinder cinder/scheduler/filters/capacity_filter.py
  examples:
    match:
      - 'Insufficient free space for volume creation on host st1@lvm#lvm (requested / avail): 80/12.0'
    no_match:
      - 'Free space: 800 GB'

- id: cinder-backend-down
  role: cause
  category: storage
  match: 'Volume driver not ready|driver is uninitialized|volume service is down\.|Error connecting to ceph cluster|Volume group \S+ not found(?<=(?:cinder|Stderr).{0,200})'
  title: A Cinder back end is down
  why: cinder-volume is stopped, or its driver could not connect to the storage.
  check:
    - openstack volume service list
  fix:
    - 'Mend the storage or its settings, and restart the service: `{restart:cinder-volume}`.'
  explains: [cinder-no-backend, nova-boot-volume-not-ready]
  upstream: openstack/cinder cinder/exception.py
  examples:
    match:
      - 'Update driver status failed: (config name lvm) driver is uninitialized.'
      - 'Error connecting to ceph cluster.'
    no_match:
      - 'Driver initialization completed successfully.'

- id: cinder-backend-error
  role: cause
  category: storage
  match: 'Bad or unexpected response from the storage volume backend API|Volume driver reported an error|Failed to copy image to volume|Failed to create iscsi target for volume'
  title: The storage back end failed the request
  why: Cinder's driver got an error from the storage system.
  check:
    - 'grep -F {volume} {log:cinder-volume}  # on each controller'
  fix:
    - (operator) Mend what the driver reports.
  generic: true
  upstream: openstack/cinder cinder/exception.py
  examples:
    match:
      - 'Bad or unexpected response from the storage volume backend API: pool offline'
    no_match:
      - 'Created volume successfully.'

- id: cinder-attach-failed
  role: cause
  category: storage
  match: 'Volume device not found at|Unable to find a Fibre Channel volume device|Could not login to any iSCSI portal|Unable to update attachment|error connecting to the cluster'
  title: The compute host could not connect to the volume
  why: The iSCSI, Fibre Channel or Ceph connection from the host to the storage failed.
  check:
    - openstack volume show {volume}
    - 'grep os_brick {log:nova-compute}  # on the compute host[[ {host}]]'
  fix:
    - (compute) Mend the host's storage network, initiator or Ceph key.
  upstream: openstack/os-brick os_brick/exception.py
  examples:
    match:
      - 'VolumeDeviceNotFound: Volume device not found at /dev/disk/by-path/ip-192.0.2.7.'
    no_match:
      - 'Found device /dev/sdb'

- id: cinder-volume-busy
  role: cause
  category: conflict
  match: 'Volume in use|status must be (?:\\?'')?available|is already attached to|Volume still has \d+ dependent snapshots'
  title: The volume is attached, busy or has snapshots
  why: Cinder attaches or deletes a volume only when it is available.
  check:
    - openstack volume show {volume}
    - openstack volume snapshot list --volume {volume}
  fix:
    - 'If it is attached, unmount it on its server and detach it: `openstack server remove volume SERVER {volume}`.'
    - 'If it is stuck in a state although no server has it, reset it: `openstack volume set --state available {volume}`.'
    - '(destroys, if delete) A volume goes only after its snapshots, whose data is then lost: `openstack volume snapshot delete SNAPSHOT`.'
  upstream: openstack/cinder cinder/volume/api.py
  examples:
    match:
      - 'Invalid volume: Volume status must be available or error, but current status is: in-use.'
      - 'resources.data: Volume in use'
    no_match:
      - 'Volume status is available'

- id: cinder-volume-too-small
  role: cause
  category: invalid-config
  match: 'is larger than (?:the )?volume size|cannot be smaller than the (?:image minDisk|snapshot) size|t fit in a volume of size'
  title: The volume is smaller than its image or snapshot
  why: A volume must hold the image's full virtual size.
  check:
    - openstack image show {image} -c min_disk -c virtual_size
  fix:
    - Raise the volume's size.
  explains: [nova-boot-volume-not-ready]
  upstream: openstack/cinder cinder/volume/volume_utils.py
  examples:
    match:
      - 'Image virtual size is 20GB and doesn''t fit in a volume of size 10GB.'
    no_match:
      - 'Volume size is 20GB'

- id: manila-no-valid-host
  role: cause
  category: capacity
  match: 'Failed to find a weighted host, the last executed filter was (?<filter>\w+)'
  title: Manila's {filter} left no back end for the share
  why: Every share back end is full or down, or does not fit the share's type and zone.
  check:
    - openstack catalog show sharev2
  fix:
    - Ask for a smaller share, or for another share type or zone.
    - (operator) Or start manila-share, or add space.
  explains: [nova-no-valid-host]
  upstream: openstack/manila manila/scheduler/drivers/filter.py
  examples:
    match:
      - 'No valid host was found. Failed to find a weighted host, the last executed filter was CapacityFilter.'
    no_match:
      - 'Filtered hosts with CapacityFilter'
