# What the course of a Cluster API cluster tells, by draft.Inference. The fields are a signature's.
inferences:
  paused:
    title: Reconciliation is paused, so nothing is created, repaired or deleted
    why: Every controller leaves a paused object alone.
    likely:
      - A pause was set by hand, or is left from an interrupted clusterctl move.
    check:
      - kubectl -n {namespace} get cluster {cluster} -o jsonpath={.spec.paused}{.metadata.annotations}
    fix:
      - >-
        (resumes) If no other management cluster has taken it over, unpause it: set spec.paused to false, and remove any
        cluster.x-k8s.io/paused annotation.
  no-infrastructure:
    title: The cluster's network and API endpoint were never made
    why: >-
      No machine is created until the OpenStackCluster is ready. CAPO writes no status to it when it cannot log in,
      so that reason is only in its log.
    likely:
      - The credentials in the identity secret are wrong, the secret is missing, or cloudName is not in it.
      - CAPO is not running, or is still waiting for Octavia.
    check:
      - kubectl -n capo-system logs deploy/capo-controller-manager --tail=2000 | grep {cluster}
      - kubectl -n {namespace} describe openstackclusters
  unresolved:
    title: The machine has no server, because CAPO has not found its {unresolved}
    why: >-
      The OpenStackServer's status.resolved has no ID for the {unresolved}. CAPO sets no condition for that, and gives
      the reason only in its log.
    likely:
      - The {unresolved} that the template names does not exist, is not visible to the project, or is not unique.
      - CAPO cannot log in, and has resolved nothing.
    check:
      - kubectl -n capo-system logs deploy/capo-controller-manager --tail=2000 | grep {machine}
      - kubectl -n {namespace} get openstackserver {machine} -o yaml
      - openstack {unresolved} list
  no-server:
    title: The machine has its bootstrap data, but no server
    why: >-
      The error is in the OpenStackServer or in CAPO's log. It is not passed up to the Machine, and clusterctl does
      not show that kind.
    likely:
      - Nova refused the server or failed to build it, or its image or flavor was not found.
    check:
      - kubectl -n {namespace} describe openstackserver {machine}
      - kubectl -n capo-system logs deploy/capo-controller-manager --tail=2000 | grep {machine}
  no-control-plane:
    title: The control plane never started on {machine}
    why: >-
      Its server is up, but the cluster's API has never answered. The workers wait for it. Nothing in the management
      cluster says why, and the server's console usually does.
    likely:
      - cloud-init or kubeadm init failed, often because the node cannot pull images or reach the metadata service.
      - A security group, floating IP or load balancer keeps port 6443 from the management cluster or from the node.
    check:
      - openstack console log show --lines 200 {server}
      - kubectl -n {namespace} describe machine {machine}
      - "sudo tail -n 100 /var/log/cloud-init-output.log; sudo journalctl -u kubelet -n 100  # on the node"
    fix:
      - &boot-once >-
        (destroys, resumes) A server boots only once from its data. When the cause is mended, replace the machine,
        whose disk and logs are lost: `kubectl -n {namespace} delete machine {machine}`.
  api-lost:
    title: The API of the cluster {cluster} no longer answers
    why: It answered before. Cluster API can neither check nor repair machines without it.
    likely:
      - The control plane servers are down, or etcd or the API server has stopped on them.
      - The load balancer or its floating IP has failed, or a security group was changed.
    check:
      - kubectl -n {namespace} get machines -l cluster.x-k8s.io/cluster-name={cluster}
      - openstack server show -c status -c fault {server}
      - openstack loadbalancer list
      - "sudo crictl ps -a; sudo journalctl -u kubelet -n 100  # on the node"
  no-provider-id:
    title: The control plane answers, but no node has its machine's provider ID
    why: >-
      Cluster API finds a machine's node by its provider ID, which the OpenStack cloud controller manager sets. Until
      then the node keeps the uninitialized taint, and no other control plane machine is made.
    likely:
      - The cloud controller manager was not installed, or cannot log in to OpenStack.
      - The provider ID has another form, for example with a region.
    check:
      - "kubectl -n kube-system get pods -o wide | grep cloud-controller  # in the workload cluster"
      - "kubectl get nodes -o custom-columns=NAME:.metadata.name,ID:.spec.providerID  # in the workload cluster"
      - kubectl -n {namespace} describe machine {machine}
  no-node:
    title: The machine's server is up, but its node never joined
    why: >-
      No node with its provider ID has appeared in the cluster. Nothing in the management cluster says why, and the
      server's console usually does.
    likely:
      - cloud-init or kubeadm join failed, or the server cannot reach the cluster's API endpoint.
      - The node has registered, but the cloud controller manager has not given it a provider ID.
    check:
      - openstack console log show --lines 200 {server}
      - kubectl -n {namespace} describe machine {machine}
      - "kubectl get nodes -o custom-columns=NAME:.metadata.name,ID:.spec.providerID  # in the workload cluster"
      - "sudo tail -n 100 /var/log/cloud-init-output.log; sudo journalctl -u kubelet -n 100  # on the node"
    fix:
      - *boot-once
  remediation-loop:
    title: "A health check keeps replacing the machines of {group}: {count} so far"
    why: >-
      Each new machine fails the MachineHealthCheck as the last did, so the fault is in what they share. Its server
      is deleted with it, and so is the evidence.
    likely:
      - The nodes cannot join, because cloud-init or kubeadm fails or the API endpoint cannot be reached.
      - The health check's nodeStartupTimeout is shorter than a boot takes.
    check:
      - openstack console log show --lines 200 {server}
      - kubectl -n {namespace} describe machinehealthchecks
      - kubectl -n {namespace} get machines -l cluster.x-k8s.io/cluster-name={cluster}
    fix:
      - >-
        Keep the newest machine, so that there is time to look at it: `kubectl -n {namespace} annotate machine
        {machine} cluster.x-k8s.io/skip-remediation=`.
  stale-condition:
    title: "A condition still shows an earlier wait, which is over: CAPO has not rewritten it"
  stale-failure:
    title: The cluster still says Failed, but that is no longer true
    why: >-
      Its conditions are all well. Controllers never clear failureReason and failureMessage, even after an error that
      passed.
    likely:
      - An old CAPO release recorded a passing error as a lasting one.
    check:
      - kubectl -n {namespace} describe cluster {cluster}
    fix:
      - (resumes) Clear status.failureReason and status.failureMessage on the OpenStackCluster, and then on the Cluster.
  magnum-waits:
    title: Magnum is still waiting for Cluster API[[ to deploy the add-on {addon}]]
    why: >-
      Magnum's Cluster API drivers have no timeout, and pass on few of its errors. The reason is in the management
      cluster.
    likely:
      - A server could not be made, the control plane did not start, or a node or add-on did not come up.
    check:
      - openstack coe cluster show -c status -c health_status_reason -c stack_id {cluster_id}
      - kubectl get clusters,machines,openstackservers -A
      - kubectl -n capo-system logs deploy/capo-controller-manager --tail=200
  magnum-failed:
    title: Magnum marked the cluster as failed, and gave no reason
    why: >-
      magnum-capi-helm does that when an add-on or a node group has failed. The reason is in the management cluster.
    likely:
      - An add-on's Helm release failed. The last one that Magnum waited for is the first to look at.
    check:
      - kubectl get helmreleases,manifests -A
      - kubectl get clusters,machines,openstackservers -A
      - openstack coe cluster show -c status -c health_status_reason -c stack_id {cluster_id}

# By draft.Note.
notes:
  age-unknown: >-
    A dump of objects holds no clock, so how long this has waited is unknown, and it may only be young. Give the time
    of the dump with --now.
