apiVersion: v1
items:
- apiVersion: cluster.x-k8s.io/v1beta1
  kind: Cluster
  metadata:
    creationTimestamp: "2026-03-02T09:14:00Z"
    labels:
      cluster.x-k8s.io/cluster-name: shop
    name: shop
    namespace: apps
  status:
    conditions:
    - lastTransitionTime: "2026-03-02T09:15:00Z"
      status: "True"
      type: Ready
    phase: Provisioned
- apiVersion: cluster.x-k8s.io/v1beta1
  kind: Machine
  metadata:
    creationTimestamp: "2026-03-02T09:14:00Z"
    labels:
      cluster.x-k8s.io/cluster-name: shop
    name: shop-md-0-7xk2p-b5q9z
    namespace: apps
    ownerReferences:
    - apiVersion: cluster.x-k8s.io/v1beta1
      kind: Cluster
      name: shop
  status:
    conditions:
    - lastTransitionTime: "2026-03-02T09:15:00Z"
      reason: WaitingForInfrastructure
      severity: Info
      status: "False"
      type: InfrastructureReady
    phase: Provisioning
- apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
  kind: OpenStackMachine
  metadata:
    creationTimestamp: "2026-03-02T09:14:00Z"
    labels:
      cluster.x-k8s.io/cluster-name: shop
    name: shop-md-0-7xk2p-b5q9z
    namespace: apps
    ownerReferences:
    - apiVersion: cluster.x-k8s.io/v1beta1
      kind: Machine
      name: shop-md-0-7xk2p-b5q9z
  status:
    conditions:
    - lastTransitionTime: "2026-03-02T09:15:00Z"
      message: 'Quota exceeded for cores: Requested 8, but already used 18 of 20 cores'
      reason: InstanceCreateFailed
      severity: Error
      status: "False"
      type: InstanceReady
- apiVersion: cluster.x-k8s.io/v1beta1
  kind: Machine
  metadata:
    creationTimestamp: "2026-03-02T09:14:00Z"
    labels:
      cluster.x-k8s.io/cluster-name: shop
    name: shop-md-0-7xk2p-w8c4n
    namespace: apps
    ownerReferences:
    - apiVersion: cluster.x-k8s.io/v1beta1
      kind: Cluster
      name: shop
  status:
    conditions:
    - lastTransitionTime: "2026-03-02T09:15:00Z"
      reason: WaitingForInfrastructure
      severity: Info
      status: "False"
      type: InfrastructureReady
    phase: Provisioning
- apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
  kind: OpenStackMachine
  metadata:
    creationTimestamp: "2026-03-02T09:14:00Z"
    labels:
      cluster.x-k8s.io/cluster-name: shop
    name: shop-md-0-7xk2p-w8c4n
    namespace: apps
    ownerReferences:
    - apiVersion: cluster.x-k8s.io/v1beta1
      kind: Machine
      name: shop-md-0-7xk2p-w8c4n
  status:
    conditions:
    - lastTransitionTime: "2026-03-02T09:15:00Z"
      message: 'Quota exceeded for cores: Requested 8, but already used 18 of 20 cores'
      reason: InstanceCreateFailed
      severity: Error
      status: "False"
      type: InstanceReady
kind: List
