# TripleO: its node network, cluster and workflow steps, and the bare metal below them.

- id: tripleo-interface-missing
  role: cause
  category: invalid-config
  match: 'Device (?<device>\S+) does not seem to be present|No interfaces defined in config|No active nics found'
  title: 'The node has no such network interface[[: {device}]]'
  why: The NIC template names an interface that the node lacks. A name such as nic3 counts only interfaces with a link.
  check:
    - 'ip -br link  # on the node'
  fix:
    - Correct the interface names in the role's NIC template, or connect the missing link.
  upstream: openstack/os-net-config os_net_config/objects.py
  examples:
    match:
      - 'ERROR : [ifup-eth] Device nic4 does not seem to be present, delaying initialization.'
    no_match: ['nic1 mapped to: eno1']

- id: tripleo-network-config-invalid
  role: cause
  category: invalid-config
  match: 'InvalidConfigException\s*:|AddrFormatError\s*:|Config file failed schema validation'
  title: A network setting is not valid
  why: An interface type, address or prefix is wrong, often because the parameter that fills it is empty.
  check:
    - 'sudo os-net-config --noop -v -c /etc/os-net-config/config.json  # on the node'
  fix:
    - Correct the value that the message names, in the NIC template or its parameters.
  upstream: openstack/os-net-config os_net_config/objects.py
  examples:
    match:
      - 'os_net_config.objects.InvalidConfigException: Invalid type: brigde'
    no_match: ['Using config file at: /etc/os-net-config/config.json']

- id: tripleo-network-config-failed
  role: symptom
  match: 'os-net-config configuration failed|configuration of safe defaults failed'
  title: The node's network could not be configured
  why: os-net-config stopped with an error, which stands in the lines above.
  likely:
    - The NIC template names an interface that the node lacks.
    - An address, VLAN or bond option in it is wrong.
  check:
    - 'sudo os-net-config --noop -v -c /etc/os-net-config/config.json  # on the node'
  upstream: openstack/tripleo-heat-templates network/scripts/run-os-net-config.sh
  examples:
    match:
      - 'ERROR: os-net-config configuration failed.'
    no_match: ['os-net-config -c config.json']

- id: tripleo-cluster-not-formed
  role: symptom
  match: 'partition with quorum.{0,60}?returned \d|cluster is not currently running on this node|Unable to authenticate to \S+ - \(HTTP error'
  title: The controllers' Pacemaker cluster did not form
  why: Puppet waits for a quorum of controllers before it starts any service.
  likely:
    - 'The controllers cannot reach each other on the internal API network: check VLANs, MTU and the firewall.'
    - Their host names or clocks do not agree.
  check:
    - openstack stack failures list --long {stack_id}
    - 'sudo pcs status  # on the node'
  explains: [puppet-resource-failed]
  upstream: openstack/puppet-pacemaker manifests/corosync.pp
  examples:
    match:
      - 'Error: /sbin/pcs status | grep -q ''partition with quorum'' > /dev/null 2>&1 returned 1 instead of one of [0]'
    no_match: ['Current DC: ctl-0 - partition with quorum']

- id: tripleo-controller-unreachable
  role: cause
  category: connectivity
  match: 'Error\s*:\s*Unable to communicate with (?<peer>[\w.-]+)'
  title: pcs cannot reach the controller {peer}
  why: Forming the cluster needs pcsd on every controller, at TCP port 2224.
  check:
    - 'sudo pcs status pcsd  # on the node'
  fix:
    - Open the internal API network between the controllers, and take their names out of any proxy.
  generic: true
  upstream: ClusterLabs/pcs pcs/utils.py
  examples:
    match:
      - 'Error: Unable to communicate with ctl-2'
    no_match: ['ctl-2: Authorized']

- id: tripleo-time-server-unreachable
  role: cause
  category: connectivity
  match: 'no server suitable for synchronization found|chronyc.{0,12}?waitsync.{0,300}?(?:non-zero return|returned 1)'
  title: The node cannot reach a time server
  why: The deployment stops until the node's clock is set.
  check:
    - 'chronyc sources  # on the node'
  fix:
    - Set `NtpServer` to a server that the nodes reach on UDP port 123.
  upstream: ntp-project/ntp ntpdate/ntpdate.c
  examples:
    match:
      - 'ntpdate[71]: no server suitable for synchronization found'
    no_match: ['adjust time server 192.0.2.1 offset 0.01 sec']

- id: tripleo-too-few-nodes
  role: cause
  category: capacity
  match: 'Not enough nodes - available\s*:\s*\d+|Not enough baremetal nodes|only \d+ of \d+ requested ironic nodes are tagged'
  title: Too few bare metal nodes are available
  why: A node counts only if it is available, out of maintenance and tagged with the profile of its role.
  check:
    - openstack baremetal node list --fields name provision_state maintenance properties
  fix:
    - Provide or tag more nodes, or lower the role's count.
  upstream: openstack/python-tripleoclient tripleoclient/v1/overcloud_deploy.py
  examples:
    match:
      - 'Not enough nodes - available: 1, requested: 3'
    no_match: ['Nodes available: 3']

- id: tripleo-workflow-failed
  role: symptom
  match: 'WorkflowTasks_Step\d_Execution\s*:\s*(?:ERROR|Failure caused by error in tasks.{0,60})'
  title: A Mistral workflow of the deployment failed
  why: Heat gets only the state of the workflow, which usually runs ceph-ansible.
  likely:
    - 'A ceph-ansible task failed: disks in use, too many placement groups, or no SSH to a node.'
  check:
    - openstack stack failures list --long {stack_id}
    - 'sudo tail -n 100 /var/log/mistral/ceph-install-workflow.log  # on the undercloud'
  upstream: openstack/mistral mistral/engine/workflows.py
  examples:
    match:
      - 'resources.WorkflowTasks_Step2_Execution: ERROR'
    no_match: ['WorkflowTasks_Step2_Execution: state changed']

- id: ironic-no-callback
  role: symptom
  match: 'Timeout reached while waiting for callback for node'
  title: A bare metal node never called back after it was powered on
  why: The deploy ramdisk must boot from the network and report to Ironic.
  likely:
    - The node boots from the wrong interface or in the wrong mode (BIOS or UEFI).
    - DHCP, TFTP or the Ironic API is not reachable on the provisioning network.
  check:
    - openstack baremetal node list
  upstream: openstack/ironic ironic/conductor/utils.py
  examples:
    match:
      - 'Timeout reached while waiting for callback for node 7'
    no_match: ['Heartbeat from node 7']

- id: ironic-bmc-failed
  role: cause
  category: connectivity
  match: 'IPMI call failed\s*:|Unable to establish IPMI v2'
  title: Ironic cannot command the management controller of a node
  why: The controller's address is not reachable, or its login or cipher suite is wrong.
  check:
    - openstack baremetal node list --long
  fix:
    - (operator) Open the path to the controller, or correct the node's `driver_info`.
  generic: true
  upstream: openstack/ironic ironic/common/exception.py
  examples:
    match:
      - 'IPMI call failed: power status.'
    no_match: ['IPMI power on node 7']

- id: tripleo-workflow-timed-out
  role: symptom
  match: 'Timed out waiting for messages from Execution.{0,200}|The WebSocket timed out before the Workflow completed'
  title: The client gave up waiting for a workflow on the undercloud
  why: Mistral reports through Zaqar, and no message came in time.
  likely:
    - The undercloud is short of memory or processors.
    - Mistral or Zaqar is down.
  check:
    - openstack workflow execution list
  upstream: openstack/python-tripleoclient tripleoclient/workflows/base.py
  examples:
    match:
      - 'Timed out waiting for messages from Execution (ID: 7, State: RUNNING).'
    no_match: ['Waiting for messages on queue']

- id: tripleo-socket-closed
  role: symptom
  match: 'Connection is already closed\.?'
  title: The connection to the undercloud was closed
  why: The client was listening for the messages of a workflow.
  likely:
    - A proxy's or Zaqar's timeout ended a long wait.
  check:
    - openstack workflow execution list
  upstream: websocket-client/websocket-client websocket/_socket.py
  examples:
    match:
      - 'WebSocketConnectionClosedException: Connection is already closed.'
    no_match: ['Connection closed by peer']

- id: ceph-too-many-groups
  role: cause
  category: invalid-config
  match: 'pg_num \d+ size \d+ would mean \d+ total pgs'
  title: The Ceph pools ask for more placement groups than the disks allow
  why: Ceph limits the groups for each OSD, and the defaults assume many disks.
  check:
    - 'sudo ceph osd pool ls detail  # on the node'
  fix:
    - Lower `CephPoolDefaultPgNum` or `CephPoolDefaultSize`, or add OSDs.
  upstream: ceph/ceph src/mon/OSDMonitor.cc
  examples:
    match:
      - 'Error ERANGE: pg_num 64 size 3 would mean 960 total pgs, which exceeds max 750'
    no_match: ['pg_num 64']

- id: ironic-no-conductor
  role: cause
  category: invalid-config
  match: 'No conductor service registered which supports driver (?<driver>[\w-]+)'
  title: No Ironic conductor has the driver {driver}
  why: A node is served only by a running conductor that has its hardware type enabled, in its conductor group.
  check:
    - openstack baremetal driver list
  fix:
    - (operator) Start ironic-conductor, add the driver to its `enabled_hardware_types`, or give the node a driver from that list.
  explains: [nova-no-valid-host]
  upstream: openstack/ironic ironic/conductor/rpcapi.py
  examples:
    match:
      - 'No valid host was found. Reason: No conductor service registered which supports driver ipmi for conductor group "".'
    no_match:
      - 'Conductor service registered with driver ipmi'
