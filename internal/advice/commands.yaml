# What follows from the commands in a step, so that no signature has to say it.

# The words that `if` may test, each with the wider ones that it implies. The names of the deployments count too.
facts:
  heat: [stack]  # a stack that is no cluster's
  magnum-heat: [stack, magnum]
  magnum-capi-helm: [capi, magnum]
  magnum-cluster-api: [capi, magnum]
  cluster-api: [capi]
  openshift: []
  stack: []
  magnum: []
  capi: []
  create: []
  update: []
  delete: []
  rollback: [update]
  suspend: []
  resume: []
  check: []
  snapshot: []
  restore: []
  adopt: []
  scaling: [update]
  unknown-operation: []
  resize: [update]
  upgrade: [update]
  certificate-rotation: [update]
  node-group-create: []
  node-group-delete: []
  failed: []
  stuck: []
  recovered: []
  rolled-back: []
  unconfirmed: []  # nothing shows that the subject exists, so the request may have been refused

# Text between backticks is a command if it starts with one of these, and otherwise a setting or a name.
programs: [
  apt-get, clusterctl, docker, etcdctl, helm, kolla-ansible, kubectl, oc, openshift-install, openstack, sudo,
  swapoff, systemctl,
]

# Who logs in to a node. For other drivers that depends on the image.
logins: {magnum-heat: core, openshift: core}

# A step takes the marks of each rule that one of its commands fits. The first to name a place decides it.
rules:
  - {marks: node, has: ['# on the node'], starts: ['ssh ']}
  - {marks: compute, has: ['# on {host}', '# on the compute']}
  - {marks: origin, has: ['# on the host that logged', '# on the host that made']}
  - {marks: controller, has: ['# on '], starts: [kolla-ansible]}

  - {marks: if !capi !openshift, starts: [openstack stack, openstack orchestration, openstack software]}
  - {marks: if !heat !cluster-api !openshift, starts: [openstack coe]}
  - {marks: if !heat, starts: [kubectl, clusterctl]}
  - {marks: if !stack !capi, starts: ['oc ']}
  - {marks: if !stack !openshift, starts: [clusterctl], has: [openstackcluster, openstackmachine, capo-system]}
  # Nothing has failed yet in a stack that waits, so the list is empty.
  - {marks: if !stuck, starts: [openstack stack failures list], has: [--filter status=FAILED]}

  # Magnum's management cluster is closed to its users.
  - marks: operator
    when: magnum
    starts: [clusterctl, helm, 'kubectl -n {namespace}', kubectl -n cap, kubectl -n magnum-system, kubectl -n orc]
    has: [get clusters, get helmreleases]
  # What the default policies allow only to an administrator.
  - marks: operator
    has: [--all-projects, hypervisor list, ' --state ']
    starts:
      - openstack aggregate
      - openstack allocation candidate
      - openstack baremetal
      - openstack coe quotas create
      - openstack coe service
      - openstack compute service
      - openstack domain list
      - openstack endpoint
      - openstack flavor set
      - openstack image set --activate
      - openstack ip availability
      - openstack limit set
      - openstack loadbalancer amphora
      - openstack loadbalancer failover
      - openstack loadbalancer quota set
      - openstack network agent
      - openstack network segment
      - openstack orchestration service
      - openstack quota set
      - openstack resource provider
      - 'openstack role '
      - openstack service list
      - openstack trust list
      - openstack user list
      - openstack user set
      - openstack volume backend
      - openstack volume service
      - openstack workflow

# For the name of a quota as its service gives it: the flag that sets it, and the command that lists what it counts.
quotas:
  cores: {flag: --cores N, list: openstack server list}
  ram: {flag: --ram N, list: openstack server list}
  instances: {flag: --instances N, list: openstack server list}
  key_pairs: {flag: --key-pairs N, list: openstack keypair list}
  metadata_items: {flag: --properties N, list: openstack server list --long}
  server_groups: {flag: --server-groups N, list: openstack server group list}
  servers_in_group: {flag: --server-group-members N, list: openstack server group list --long}
  volumes: {flag: --volumes N, list: openstack volume list}
  gigabytes: {flag: --gigabytes N, list: openstack volume list}
  snapshots: {flag: --snapshots N, list: openstack volume snapshot list}
  backups: {flag: --backups N, list: openstack volume backup list}
  backup_gigabytes: {flag: --backup-gigabytes N, list: openstack volume backup list}
  port: &ports {flag: --ports N, list: openstack port list}
  ports: *ports
  fixed_ips: *ports
  floatingip: &floating {flag: --floating-ips N, list: openstack floating ip list}
  floating_ips: *floating
  network: {flag: --networks N, list: openstack network list}
  subnet: {flag: --subnets N, list: openstack subnet list}
  subnetpool: {flag: --subnetpools N, list: openstack subnet pool list}
  router: {flag: --routers N, list: openstack router list}
  rbac_policy: {flag: --rbac-policies N, list: openstack network rbac list}
  security_group: {flag: --secgroups N, list: openstack security group list}
  security_group_rule: {flag: --secgroup-rules N, list: openstack security group rule list}
  security_groups_or_rules: {flag: --secgroups N --secgroup-rules N, list: openstack security group list}
  load_balancer: &balancers {flag: --loadbalancer N, list: openstack loadbalancer list}
  loadbalancer: *balancers
  listener: {flag: --listener N, list: openstack loadbalancer listener list}
  pool: {flag: --pool N, list: openstack loadbalancer pool list}
  member: {flag: --member N, list: openstack loadbalancer pool list}
  health_monitor: &monitors {flag: --healthmonitor N, list: openstack loadbalancer healthmonitor list}
  healthmonitor: *monitors

# Values that advice finds in an incident's evidence when no named group gives them. The first pattern that matches
# some line decides, and the value is its groups, joined by colons. UUID stands for one.
values:
  host_port:
    - '(?:dial tcp|connect(?:ing|ion)? to) ([\w.-]+):(\d+)'
    - 'host=u?\\*''([\w.-]+)\\*'', port=(\d+)'
    - 'https://([\w.-]+):(\d+)'
    - 'to ([\w.-]+) port (\d+)'
    - 'https://([\w.-]+)()'
    - '(?:registry |docker://)([\w-]+\.[\w.-]+)(?::(\d+))?'
  request: ['Request-ID\W{1,3}(req-UUID)', 'returns request_ids\W{1,6}(req-UUID)']
  template: ['(?:^| )(?:-t|--template(?:-file)?)[ =]([\w./][\w./-]*)']
  environment: ['(?:^| )(?:-e|--environment(?:-file)?)[ =]([\w./][\w./-]*)']
  url: ['(https?://[\w.-]+(?::\d+)?(?:/[\w./-]*\w)?)']
  image:
    - '(?i)\bimage(?:Ref|_id| id)?\W{1,5}(UUID)'
    - '--image[ =]([\w][\w.-]*)'
    - '(?i)\bimage (\w[\w.-]*) (?:does not have|doesn.t contain|is unacceptable)'
  container_image:
    - 'docker://([\w.-]+(?::\d+)?/[\w./-]+(?::\w[\w.-]*\w)?)'
    - '(?i)(?:image|reference|pull(?:ing)?(?: access denied for)?) \\*"?([\w.-]+(?::\d+)?/[\w./-]+(?::\w[\w.-]*\w)?)'
  flavor: ['(?i)\bflavor(?:Ref|_id)?\W{1,5}(UUID)', '--flavor[ =](\w[\w.-]*)', '(?i)\bflavor (\w[\w.-]*) does not have']
  balancer: ['(?i)load[ _-]?balancers?(?: resource| id|_id)?\W{1,5}(UUID)', '(?i)\blb(?:ID|_id)?\W{1,5}(UUID)']
  network: ['(?i)\bnetworks?(?:_id| id)?\W{1,5}(UUID)']
  subnet: ['(?i)\bsubnets?(?:_id| id)?\W{1,5}(UUID)']
  router: ['(?i)\brouters?(?:_id| id)?\W{1,5}(UUID)']
  port: ['(?i)\bports?(?:_id| id)?\W{1,5}(UUID)']
  security_group: ['(?i)security[ _-]groups?(?: \S+ with id)?\W{1,5}(UUID)']
  trunk: ['(?i)\btrunks?\W{1,5}(UUID)']
  volume: ['(?i)\bvolumes?(?:_id| id)?\W{1,5}(UUID)']
  server: ['(?i)\b(?:instance|servers?)(?:_id| id)?\W{1,5}(UUID)']
