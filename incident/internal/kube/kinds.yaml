# The kinds of object, each before those that lie deeper in its machine or cluster.
#
#   stored      its name in events, if that is not its kind. Stores keep these
#   names       what logs call it, if that is not its kind in lower case
#   keys        the keys that name it in its own controller's lines, after the one that is its kind
#   mentions    the keys that name it in other controllers' lines
#   subject     what it is a part of
#   controller  whose lines and conditions tell of it; see lines.yaml
#   milestone   what it waits for unless a line or condition says otherwise, and reaches when it is reconciled
#   marks       conditions that mark a milestone when they are True
#   waits       conditions that wait for the first of these milestones that has not been reached.
#               Any other condition of an object with the milestone "ready" only sums up those of deeper objects
#   phases      phases that wait for a milestone
- kind: Cluster
  group: cluster.x-k8s.io
  subject: cluster
  controller: cluster-api
  mentions: [Cluster, cluster]
  parts: [OpenStackCluster]
  milestone: ready
  marks: {InfrastructureReady: infrastructure, ControlPlaneInitialized: control plane, Available: ready, Ready: ready}
  waits:
    TopologyReconciled: [infrastructure, ready]
    InfrastructureReady: [infrastructure]
    ControlPlaneInitialized: [control plane]
    RemoteConnectionProbe: [control plane]
- kind: KubeadmControlPlane
  group: cluster.x-k8s.io
  subject: cluster
  controller: cluster-api
  mentions: [KubeadmControlPlane]
  owners: [Cluster]
  control_plane: true
  milestone: ready
  marks: {Initialized: control plane}
  waits: {CertificatesAvailable: [control plane], Initialized: [control plane]}
- &group
  kind: MachineDeployment
  group: cluster.x-k8s.io
  subject: cluster
  controller: cluster-api
  mentions: [MachineDeployment]
  owners: [Cluster]
  milestone: ready
- {<<: *group, kind: MachineSet, mentions: [MachineSet], owners: [MachineDeployment, Cluster]}
- {<<: *group, kind: MachineHealthCheck, mentions: []}
- kind: OpenStackCluster
  stored: cluster
  keys: [openStackCluster, request, name]
  subject: cluster
  controller: capo
  mentions: [OpenStackCluster]
  owners: [Cluster]
  milestone: infrastructure
  marks: {Ready: infrastructure}

- kind: Machine
  group: cluster.x-k8s.io
  subject: machine
  controller: cluster-api
  mentions: [Machine, machine]
  owners: [MachineSet, KubeadmControlPlane]
  parts: [OpenStackMachine, KubeadmConfig]
  milestone: ready
  marks: {BootstrapConfigReady: bootstrap data, BootstrapReady: bootstrap data, InfrastructureReady: server,
          NodeHealthy: ready}
  waits:
    BootstrapConfigReady: [bootstrap data]
    BootstrapReady: [bootstrap data]
    InfrastructureReady: [server]
    NodeHealthy: [server, node, ready]
    DrainingSucceeded: [drain]
    PreDrainDeleteHookSucceeded: [drain]
    VolumeDetachSucceeded: [delete]
    PreTerminateDeleteHookSucceeded: [delete]
- kind: Machine
  stored: machine-api
  names: [machine-controller, machine_controller, machine-drain-controller, machine]
  group: machine.openshift.io
  keys: [object, request, name]
  subject: machine
  controller: machine-api
  driver: openshift
  milestone: server
  waits: {Drainable: [drain], Drained: [drain], Terminable: [delete]}
  phases: {Provisioning: server, Provisioned: node}
- kind: OpenStackMachine
  stored: machine
  keys: [openStackMachine, request, name]
  subject: machine
  controller: capo
  mentions: [OpenStackMachine]
  owners: [Machine]
  milestone: server
  marks: {Ready: server}
- kind: OpenStackServer
  stored: server
  subject: machine
  controller: capo
  owners: [OpenStackMachine, Machine]
  milestone: server
- kind: KubeadmConfig
  group: cluster.x-k8s.io
  subject: machine
  controller: cluster-api
  mentions: [KubeadmConfig]
  owners: [Machine]
  milestone: bootstrap data
  marks: {DataSecretAvailable: bootstrap data}

# What machines use.
- {kind: Image, group: k-orc.cloud, subject: image, controller: orc, milestone: server}
- {kind: OpenStackFloatingIPPool, subject: pool, controller: floating-ip-pool, milestone: server}
- {kind: Pod, names: [], subject: pod, controller: eviction, milestone: drain}

# The cloud controller's.
- {kind: Node, stored: node, names: [], subject: node, controller: cloud, milestone: ready}
- {kind: Service, stored: service, names: [], subject: service, controller: cloud, milestone: ready}

# Magnum's record of a cluster, by the driver that its lines show.
- &magnum {kind: Magnum cluster, stored: magnum, names: [], subject: cluster, controller: magnum, milestone: ready}
- {<<: *magnum, stored: magnum-capi-helm, driver: magnum-capi-helm}
- {<<: *magnum, stored: magnum-cluster-api, driver: magnum-cluster-api}
