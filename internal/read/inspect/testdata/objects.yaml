apiVersion: v1
kind: List
items:
- apiVersion: cluster.x-k8s.io/v1beta1
  kind: Cluster
  metadata:
    annotations:
      kubectl.kubernetes.io/last-applied-configuration: made-up-applied-value
    creationTimestamp: "2024-03-02T08:00:00Z"
    name: elm
    namespace: tenants
    uid: 0e000000-0000-4000-8000-000000000001
  spec:
    topology:
      class: standard
      variables:
      - name: registry
        value: made-up-variable
  status:
    phase: Provisioned
- apiVersion: cluster.x-k8s.io/v1beta1
  kind: Machine
  metadata:
    creationTimestamp: "2024-03-02T08:01:00Z"
    labels:
      cluster.x-k8s.io/cluster-name: elm
    name: elm-md-0-x7k2p
    namespace: tenants
    uid: 0e000000-0000-4000-8000-000000000002
  spec:
    clusterName: elm
    infrastructureRef:
      kind: OpenStackMachine
      name: elm-md-0-x7k2p
  status:
    conditions:
    - lastTransitionTime: "2024-03-02T08:02:00Z"
      reason: WaitingForInfrastructure
      severity: Info
      status: "False"
      type: InfrastructureReady
    phase: Provisioning
- apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
  kind: OpenStackMachine
  metadata:
    creationTimestamp: "2024-03-02T08:01:00Z"
    name: elm-md-0-x7k2p
    namespace: tenants
    ownerReferences:
    - apiVersion: cluster.x-k8s.io/v1beta1
      kind: Machine
      name: elm-md-0-x7k2p
      uid: 0e000000-0000-4000-8000-000000000002
    uid: 0e000000-0000-4000-8000-000000000003
  status:
    conditions:
    - lastTransitionTime: "2024-03-02T08:02:00Z"
      reason: InstanceStateError
      severity: Error
      status: "False"
      type: InstanceReady
    instanceID: 5e000000-0000-4000-8000-000000000000
- apiVersion: bootstrap.cluster.x-k8s.io/v1beta1
  kind: KubeadmConfig
  metadata:
    creationTimestamp: "2024-03-02T08:01:00Z"
    labels:
      cluster.x-k8s.io/cluster-name: elm
    name: elm-md-0-x7k2p
    namespace: tenants
    uid: 0e000000-0000-4000-8000-000000000004
  spec:
    files:
    - content: made-up-file-content
      path: /etc/motd
  status:
    ready: true
- apiVersion: v1
  kind: Event
  involvedObject:
    kind: OpenStackMachine
    name: elm-md-0-x7k2p
    namespace: tenants
  lastTimestamp: "2024-03-02T08:01:30Z"
  message: Created server elm-md-0-x7k2p with id 5e000000-0000-4000-8000-000000000000
  metadata:
    name: elm-md-0-x7k2p.1
    namespace: tenants
  reason: Successfulcreateserver
  type: Normal
