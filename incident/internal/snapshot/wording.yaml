# The last words of programs that log alarming lines on their way.
succeeded:
  has: [Ignition finished successfully, "has initialized successfully!", This node has joined the cluster,
        "Install complete!", Ensured load balancer, "Successfully assigned ", "Created machine ", "Created Machine ",
        AttachVolume.Attach succeeded]
# A node's earlier waits and retries have ended well.
passed:
  is: ["+ '[' ok = ok ']'", "Complete!"]
  starts: ["Finished running "]
  or:
    has: ["Cloud-init v. "]
    with: {has: [" finished at "], with: {has: [DataSourceOpenStack, DataSourceConfigDrive, DataSourceEc2]}}
# cloud-init ran to its end, and the ways in which it or a script says that something failed before that.
booted:
  has: ["Cloud-init v. "]
  with: {has: [" finished at "]}
boot_failed:
  has: [Failed running, Failed to run module, Failed during execution, Running module, Running scripts-user, Traceback,
        "Error:", "error:", ERROR, "curl: ("]
# A person names an error only to say that it is not theirs, or to guess at it. In any case.
disowned: [any more, anymore, no longer get, no longer see, already checked, ruled out, could it be, might it be,
           do not get, "don't get", do not see, "don't see", not seeing, used to get, i fixed, i solved, i have fixed,
           got past, got rid of]
# A line below WARNING that is about a failure all the same.
announced: {has: [_FAILED, " FAILED ", "type: 'Warning'"]}

# The daemons that complain on any node and that no stack waits for, and the loggers whose warnings are routine.
bystanders: [sshd, chronyd, multipathd, zincati, rsyslogd, auditd, irqbalance, rngd, polkitd, dbus-daemon, snapd,
             kdumpctl, postfix, tuned]
routine: {is: [py.warnings], starts: [oslo_policy, oslo_config]}

# How programs name a subject in passing. The groups of a pattern are the namespace, if any, and the name. It is tried
# only on a message that has the literal.
mentions:
  - {kind: stack, has: "stack ", pattern: '\b(?:Creat(?:e|ing)) stack ([A-Za-z][\w.-]*)$', action: CREATE}
  - {kind: stack, has: "stack ", pattern: '\b(?:Updat(?:e|ing)) stack ([A-Za-z][\w.-]*)$', action: UPDATE}
  - {kind: stack, has: 'Stack "', pattern: 'Stack "([A-Za-z][\w.-]*)" \['}
  - {kind: stack, has: /stacks/, pattern: '/stacks/([A-Za-z][\w.-]*)/[0-9a-f]{8}-'}
  - {kind: stack, has: "-master-", pattern: '\b([a-z][a-z0-9-]*-[a-z2-7]{12}-master-\d+)\b', action: CREATE}
  - {kind: stack, has: "-node-", pattern: '\b([a-z][a-z0-9-]*-[a-z2-7]{12}-node-\d+)\b', action: CREATE}
  - {kind: cluster, has: "Cluster with name", pattern: 'Cluster with name \\?"([a-z][a-z0-9.-]*)'}
  - {kind: machine, has: "Machine with name", pattern: 'Machine with name \\?"([a-z][a-z0-9.-]*)'}
  # The API server refuses a manifest.
  - {kind: template, has: " is invalid", pattern: '(?:OpenStack|Kubeadm)\w+Template[\w.-]* \\?"([a-z][a-z0-9.-]*)\\?" is invalid'}
  - {kind: cluster, has: " is invalid", pattern: '\b(?:OpenStack)?Cluster(?:\.[\w.-]+)? \\?"([a-z][a-z0-9.-]*)\\?" is invalid'}
  # CAPO joins a cluster's namespace and name with a hyphen, so only the usual namespaces can be told from the name.
  - kind: cluster
    has: k8s-cluster-
    pattern: 'k8s-cluster-(default|magnum-system|magnum-[0-9a-f]{32})-([a-z0-9-]+)-secgroup-'
  - kind: cluster
    has: k8s-clusterapi-cluster-
    pattern: 'k8s-clusterapi-cluster-(default|magnum-system|magnum-[0-9a-f]{32})-([a-z0-9-]+?)(?:-kubeapi\b|[^a-z0-9-]|$)'

# How a status, a phase or the type of an event stands, in upper case.
failed: {has: [FAILED, ERR, BACKOFF, WARNING, OOMKILLED]}
# A machine that is provisioned has no node yet, while a provisioned cluster is done: the analyser tells them apart.
waiting:
  is: [PROVISIONED]
  has: [IN_PROGRESS, PENDING, PROVISIONING, DELETING, NOTREADY, TERMINATING, CREATING, "INIT:", SCALING]
# The conditions that are bad when true, and those that are neither good nor bad.
adverse: {has: [PRESSURE, UNAVAILABLE, DEGRADED, DELETING]}
neutral: {is: [PAUSED, PROGRESSING, REMEDIATING, SCALINGUP, SCALINGDOWN, ROLLINGOUT, UPDATING]}

# Whose tools can say more about a failure that has no subject, by the ID of its signature, or else by the programs
# and objects that its line mentions. The first row that fits wins.
tools:
  - {name: openshift, signatures: [mapi-], mentions: [machine-api, openstack_controller]}
  - {name: installer, signatures: [installer-], mentions: [openshift, cluster operator, failed to generate asset]}
  - {name: balancer, signatures: [occm-load-balancer], mentions: [service-controller, ensure load balancer]}
  - {name: octavia, signatures: [octavia-amphora], mentions: [amphora, pending_create, pending_update]}
  - name: cluster-api
    signatures: [capo-, capi-]
    mentions: [capo-, capi-, openstackmachine, openstackcluster, cluster.x-k8s.io, clusterctl]
  - {name: boot, signatures: [cloud-init, ignition, kubeadm], mentions: [cloud-init, ignition, kubeadm]}
  - {name: kubernetes, signatures: [occm-, kubelet, kubectl], mentions: [kubelet, kubectl, kube-system, ".go:"]}

# The commands that change a Magnum cluster which exists.
operations:
  - {name: resize, has: [cluster resize, cluster-resize, node_count=]}
  - {name: upgrade, has: [cluster upgrade, cluster-upgrade]}
  - {name: certificate rotation, has: [ca rotate, ca-rotate]}
  - {name: node group create, has: [nodegroup create, nodegroup-create]}
  - {name: node group delete, has: [nodegroup delete, nodegroup-delete]}
