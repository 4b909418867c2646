# The cluster's etcd.

- id: etcd-unreachable
  role: symptom
  match: 'dial tcp \S+:(?:2379|2380|4001)\s*:\s*(?:connect\s*:\s*|getsockopt\s*:\s*)?(?:connection refused|i/o timeout)|etcd cluster is unavailable or misconfigured|etcd cluster is not healthy|Unable to create storage backend|is unhealthy\s*:\s*failed to commit proposal'
  title: The cluster's etcd does not answer
  why: This is normal while the members start. If it lasts, etcd's own log says why.
  likely:
    - 'etcd did not start: its image, discovery URL, volume or certificates failed.'
    - A security group blocks ports 2379 and 2380.
  check:
    - 'sudo journalctl -u etcd --no-pager -n 100  # on the node'
    - 'sudo crictl ps -a  # on the node'
  explains: [generic-connection-refused, generic-connect-timeout]
  persistent: true
  upstream: etcd-io/etcd client/v2/client.go
  examples:
    match:
      - 'https://etcd-0:2379 is unhealthy: failed to commit proposal: context deadline exceeded'
      - 'dial tcp 127.0.0.1:2379: connect: connection refused'
    no_match: ['dial tcp 192.0.2.5:5000: connect: connection refused']

- id: etcd-slow
  role: symptom
  match: 'etcdserver\s*:\s*(?:request timed out|no leader|leader changed|too many requests)|failed to publish local member to cluster through raft|slow fdatasync|leader failed to send out heartbeat on time'
  title: etcd is slow or has no leader
  why: Writes need a majority of the members and a quick disk.
  likely:
    - The control plane's disks are too slow.
    - Members are down or cannot reach each other.
  check:
    - 'sudo journalctl -u etcd --no-pager -n 100  # on the node'
  persistent: true
  upstream: etcd-io/etcd server/etcdserver/errors/errors.go
  examples:
    match: ['etcdserver: request timed out']
    no_match: ['elected leader at term 2']

- id: etcd-discovery-failed
  role: symptom
  match: 'discovery (?:cluster status check|service error)|failed to join discovery cluster|discovery\s*:\s*too many retries'
  title: etcd cannot use its discovery URL
  why: The members find each other through a discovery service, by default on the internet.
  likely:
    - The node cannot resolve or reach the discovery service.
  check:
    - openstack coe cluster show {cluster_id} -c discovery_url
    - 'sudo journalctl -u etcd --no-pager -n 100  # on the node'
  upstream: etcd-io/etcd discovery/discovery.go
  examples:
    match: ['discovery: too many retries']
    no_match: ['found self in the cluster']

- id: etcd-discovery-used
  role: cause
  category: bootstrap
  match: 'discovery\s*:\s*(?:cluster is full|found duplicate (?:id|name)|size key (?:not found|is bad)|bad discovery endpoint)|has previously registered with discovery service'
  title: etcd's discovery token is used up or invalid
  why: A token serves one cluster of a fixed size, once.
  check:
    - openstack coe cluster show {cluster_id} -c discovery_url
  fix:
    - (if !update) Give the next attempt a new discovery URL, or none, so that Magnum makes one.
    - '(if update) Add the new member by hand with `etcdctl member add NAME --peer-urls=URL` on a master that works: discovery serves only a cluster''s first start.'
  upstream: etcd-io/etcd server/etcdserver/api/v2discovery/discovery.go
  examples:
    match: ['discovery: cluster is full']
    no_match: ['discovery: found peer']

- id: etcd-member-mismatch
  role: cause
  category: bootstrap
  match: 'has already been bootstrapped|cluster ID mismatch|member count is unequal|the member has been permanently removed from the cluster|couldn''t find local name \S+ in the initial cluster'
  title: An etcd member's state does not match its cluster
  why: The member lost its data, kept data of another cluster, or was given a wrong member list.
  check:
    - 'sudo journalctl -u etcd --no-pager -n 100  # on the node'
  fix:
    - '(node, destroys) As long as the others have a majority, remove the member, whose copy of the data is lost, and replace its machine: `etcdctl member remove ID`.'
  upstream: etcd-io/etcd server/etcdserver/bootstrap.go
  examples:
    match: ['member 8e9e05c52164694d has already been bootstrapped']
    no_match: ['added member 8e9e05c52164694d']

- id: etcd-space-exceeded
  role: cause
  category: capacity
  match: 'database space exceeded'
  title: etcd's database has reached its size limit
  why: etcd refuses all writes until space is freed and the alarm is cleared.
  check:
    - 'etcdctl endpoint status --write-out=table  # on the node'
  fix:
    - (node) Compact it, run `etcdctl defrag` and `etcdctl alarm disarm`, or raise --quota-backend-bytes.
  upstream: etcd-io/etcd api/v3rpc/rpctypes/error.go
  examples:
    match: ['etcdserver: mvcc: database space exceeded']
    no_match: ['database compacted']

- id: etcd-data-corrupt
  role: cause
  category: storage
  match: 'walpb\s*:\s*crc mismatch|wal\s*:\s*(?:crc mismatch|file not found)|failed to recover v3 backend from snapshot|etcdserver\s*:\s*corrupt cluster'
  title: etcd's data is damaged
  why: Its log or snapshot is incomplete, usually after a power loss or a full disk.
  check:
    - 'sudo journalctl -u etcd --no-pager -n 100  # on the node'
  fix:
    - Replace the member, if the others have a majority.
    - (destroys) Otherwise restore etcd from a snapshot; what changed since then is lost.
  upstream: etcd-io/etcd server/storage/wal/wal.go
  examples:
    match: ['walpb: crc mismatch']
    no_match: ['recovered v3 backend from snapshot']
