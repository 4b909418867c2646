# The advice that no signature gives. Texts and commands are templates, as a signature's are.

# Findings that come from the course of events rather than from one message, by draft.Inference.
inferences:
  refused:
    why: >-
      Heat checks a template before it builds anything. With debug logging off, it gives the reason for a refusal
      only to the client.
    likely:
      - >-
        The template or its parameters are wrong: an unknown property, a missing parameter or a dangling reference.
      - An image, flavor, key pair or network that it names does not exist in the project.
      - heat-engine could not reach a service to check those names.
    check:
      - openstack stack create --dry-run -t {template} -e {environment} {stack}
      - "grep -F {request} {log:heat-api} {log:heat-engine}  # on each controller"
    fix:
      - (reads) Read the error that the client printed. The dry run above prints it again.
  unanswered:
    why: heat-api failed while it handled the request, most often because no engine answered it.
    likely:
      - heat-engine is down, or has lost its queue or its database.
    check:
      - openstack orchestration service list
      - "grep -F {request} {log:heat-api} {log:heat-engine}  # on each controller"
  stalled:
    why: Heat logs when it starts on a resource, and nothing while it waits for one.
    likely:
      - (if create|update) A server is not running its script, or cannot reach Heat to say that it has.
      - (if snapshot) Glance is still saving a server's image, or Cinder a volume's backup.
      - Nova, Cinder or Octavia still has the resource pending.
      - "heat-engine lost the work: its queue was down, or a worker was killed."
    check:
      - (if snapshot) openstack image list --private --long
      - (if snapshot) openstack volume backup list
      - openstack orchestration service list
  engine-replaced:
    category: control-plane
    title: heat-engine was restarted while it was working on the stack
    why: >-
      The engine keeps running work in memory. With convergence nothing resumes or fails it after a restart, so the
      stack stays in progress.
    check:
      - openstack orchestration service list
      - openstack stack show -c stack_status -c updated_time {stack_id}
    fix:
      - (controller, reads) Find why heat-engine stopped.
      - >-
        (if magnum-heat create|update|node-group-create) End the operation, so that Magnum sees it fail and takes
        another: `openstack stack cancel --no-rollback {stack_id}`.
      - >-
        (destroys, if !create !update) If it stays in progress, stop every heat-engine and mark the stack as failed.
        Heat warns that this can destroy, since it drops the locks of work in progress: `{in:heat-api} heat-manage
        reset_stack_status {stack_id}`.
  script-stopped:
    why: >-
      The node's scripts are traced and stop at the first command that fails. Their log is buffered, so a running
      script's newest lines may be missing.
    likely:
      - >-
        The last command shown failed, or is waiting for something that never comes: a disk, a download or the
        Kubernetes API.
      - The node ran out of memory, or was restarted.
    check:
      - openstack console log show {server}

# What to do once the cause is mended, by draft.Retry. A fix that is marked `resumes` takes the place of these.
retries:
  stack: &operations
    - >-
      (if stuck heat create|update) Heat waits until the stack's timeout, and can still complete if the cause is mended
      by then. You can mark the stack as failed sooner and keep what has been built, but while an engine still waits on
      a resource, an update waits for it too: `openstack stack cancel --no-rollback {stack_id}`.
    - >-
      (reads, if stuck magnum-heat create|update|node-group-create) Heat waits until the stack's timeout. If the cause
      is mended before then, the operation can still complete.
    - >-
      (reads, if stuck stack !create !update !node-group-create !unknown-operation) Heat waits until the stack's
      timeout, and can stop only a create or an update. The wait ends when the resource's own service ends its work.

    - >-
      (if heat create !unconfirmed) Heat does not retry. Once the cause is mended, run the tool that made the stack
      again, or update it, which builds what is missing (add -t or -e for a file that you changed): `openstack stack
      update --existing {stack_id}`.
    - >-
      (if heat create unconfirmed) Once the cause is mended, send the request again. If it left a stack in
      CREATE_FAILED, update that one instead, which builds what is missing.
    - >-
      (if heat update !scaling) Once the cause is mended, repeat the update in the same way: by the tool that made the
      stack, or by `stack update` with the same template and parameters.
    - (reads, if stack update rolled-back) Heat has rolled the update back, so the stack is as it was.
    - (reads, if heat update !scaling !rolled-back !unconfirmed) What the update has changed so far stays.
    - (if stack scaling) The group keeps its size. Once the cause is mended, send the scaling signal again.
    - >-
      (if stack snapshot failed) The stack is unharmed. Repeat the snapshot: `openstack stack snapshot create
      {stack_id}`.
    - "(if stack suspend failed) Once the cause is mended, repeat the suspend: `openstack stack suspend {stack_id}`."
    - "(if stack resume failed) Once the cause is mended, repeat the resume: `openstack stack resume {stack_id}`."
    - >-
      (if heat check failed) The check changed nothing, but the next update replaces each resource that failed it. For
      one that is well after all, repeat the check first: `openstack stack check {stack_id}`.
    - >-
      (if magnum-heat check failed) The check changed nothing, but the next resize or upgrade replaces each resource
      that failed it. For one that is well after all, repeat the check first: `openstack stack check {stack_id}`.
    - (if stack restore|adopt failed) Once the cause is mended, repeat the request.
    - >-
      (destroys, if heat delete failed) Then repeat the delete, which removes all that is left of the stack:
      `openstack stack delete {stack_id}`.

    - >-
      (if magnum resize failed) The nodes that were there keep working. Once the cause is mended, repeat the resize,
      or go back to the earlier count: `openstack coe cluster resize[[ --nodegroup {nodegroup}]] {cluster_id} N`.
    - >-
      (if magnum-heat upgrade failed) Keep the cluster, and mend the cause on the node that failed first: the next step
      skips that node's script and upgrades the other nodes, and no worker may be newer than a master.
    - >-
      (if magnum upgrade failed) Magnum refuses an upgrade in UPDATE_FAILED. A resize to the count that the cluster has
      clears that status: `openstack coe cluster resize {cluster_id} N`.
    - >-
      (if magnum-heat upgrade failed) Then repeat the upgrade, to a template with yet another kube_tag, since a node
      runs its script only when that changes: `openstack coe cluster upgrade {cluster_id} TEMPLATE`.
    - >-
      (if magnum !magnum-heat upgrade failed) Then repeat the upgrade: `openstack coe cluster upgrade {cluster_id}
      TEMPLATE`.
    - >-
      (if magnum certificate-rotation) Once the cluster can take it, repeat the rotation: `openstack coe ca rotate
      {cluster_id}`.
    - >-
      (if magnum update !resize !upgrade !certificate-rotation !scaling failed) Keep the cluster. Once the cause is
      mended, repeat the request: in UPDATE_FAILED Magnum takes only a resize, which clears that status.
    - >-
      (if magnum node-group-create failed) The cluster's other node groups keep working. Once the cause is mended, have
      Magnum build this node group's missing nodes: `openstack coe cluster resize --nodegroup {nodegroup} {cluster_id}
      N`.
    - >-
      (destroys, if magnum node-group-delete failed) Then repeat the request, which removes what is left of the node
      group: `openstack coe nodegroup delete {cluster_id} {nodegroup}`.
    - >-
      (destroys, if magnum delete failed) Then repeat the delete, which removes all that is left of the cluster:
      `openstack coe cluster delete {cluster_id}`.
    - >-
      (destroys, if magnum create failed) Magnum cannot resume a create. Once the cause is mended, delete the cluster
      and create it again; its nodes go, with their logs: `openstack coe cluster delete {cluster_id}`.
    - >-
      (if failed stack !heat !magnum create|update|delete) Nothing retries this. Once the cause is mended, repeat the
      request.
    - (if failed stack|magnum unknown-operation) Nothing retries this. Once the cause is mended, repeat the request.
  stall: *operations
  cluster: *operations
  never: *operations
  "": *operations
  request:
    - Nothing was changed. Once the cause is mended, send the request again.
  reconcile:
    - (reads) The controller retries by itself, with pauses of up to some minutes, so only the cause needs mending.
  machine:
    - >-
      (destroys) The controller does not retry this. Once the cause is mended, remove the Machine, with its server and
      that server's disk, and its owner makes a new one: `kubectl -n {namespace} delete machine {machine}`.
  service:
    - (controller) The service reconnects by itself if it is running. Otherwise start it again.

# The first check where the logs do not show the cause.
inspect:
  - (if stack|magnum) loglens inspect {whole}
  - (if capi !magnum) loglens inspect {whole} -n {namespace}

# Where the logs do not show the cause: what is likely, and the commands that fetch it. By kind of subject or
# draft.Tools. `driver` is what that tells of the driver, where the subject's cluster does not.
tools:
  stack:
    driver: heat
    likely: A resource below the stack failed or is waiting, and its own service or node has the reason.
    check:
      - openstack stack failures list --long {stack_id}
      - openstack stack resource list -n 5 {stack_id} | grep -v _COMPLETE
  magnum:
    driver: magnum
    likely: A node's script is failing or waiting, or the node cannot reach Keystone and Heat.
    check:
      - openstack coe cluster show -c status_reason -c faults -c stack_id {cluster_id}
      - openstack stack resource list -n 5 {stack_id} | grep -v _COMPLETE
  cluster:
    driver: capi
    likely: >-
      A network, router or load balancer of the cluster did not come up, and Neutron's or Octavia's log has the
      reason.
    check:
      - kubectl -n {namespace} describe openstackcluster {cluster}
      - kubectl -n capo-system logs deploy/capo-controller-manager
  machine:
    driver: capi
    likely: >-
      Its server did not boot, or booted and could not join the cluster: Nova's fault or the console log has the
      reason.
    check:
      - kubectl -n {namespace} describe machine {machine}
      - openstack server show -c status -c fault {server}
      - openstack console log show {server}
  image:
    driver: capi
    check:
      - kubectl -n {namespace} describe images.openstack.k-orc.cloud {subject}
  pool:
    driver: capi
    check:
      - kubectl -n {namespace} describe openstackfloatingippool {subject}
      - openstack floating ip list
  template:
    check:
      - openstack coe cluster template list
  node:
    likely: >-
      kubelet has stopped or cannot reach the API, or the node has no pod network: its conditions say which.
    check:
      - kubectl describe node {node}
      - kubectl -n kube-system logs ds/openstack-cloud-controller-manager
  pod:
    likely: "No node accepts it, or its image, volume or network is not ready: its events say which."
    check:
      - kubectl -n {namespace} describe pod {subject}
      - kubectl -n {namespace} logs --previous {subject}
  service:
    check:
      - loglens search --from LOGS -C 20 service:{subject} level:error
  openshift:
    driver: openshift
    likely: >-
      Its server did not boot, cannot fetch its Ignition config, or waits for its certificate requests to be
      approved.
    check:
      - oc -n openshift-machine-api describe machine {machine}
      - oc -n openshift-machine-api logs deploy/machine-api-controllers -c machine-controller --tail=200
      - openstack server show -c status -c fault {server}
      - openstack console log show --lines 200 {server}
  octavia:
    check:
      - openstack loadbalancer status show {balancer}
      - "grep -i error {log:octavia-worker}  # on each controller"
  installer:
    driver: openshift
    check:
      - openshift-install gather bootstrap --dir DIR
      - oc -n openshift-machine-api get machines
  balancer:
    likely: >-
      The cloud controller manager is not running, or Octavia refused or has not finished the load balancer: the
      Service's events say which.
    check:
      - kubectl -n {namespace} describe service {service}
      - kubectl -n kube-system logs daemonset/openstack-cloud-controller-manager --tail=100
  cluster-api:
    driver: capi
    check:
      - kubectl get clusters,machines,openstackmachines -A
      - kubectl -n capo-system logs deploy/capo-controller-manager
  kubernetes:
    check:
      - kubectl get nodes,pods -A -o wide
      - kubectl get events -A --field-selector type=Warning
  boot:
    check:
      - openstack console log show {server}
      - "sudo journalctl -b -p warning --no-pager; sudo tail -n 100 /var/log/cloud-init-output.log  # on the node"
  unknown:
    check:
      - "loglens diagnose LOG  # with the whole log that these lines are from"

# The check for a Magnum node whose logs were not given.
node_logs: >-
  (if magnum-heat create|update|node-group-create|unknown-operation) sudo journalctl -u heat-container-agent --no-pager;
  sudo sh -c "tail -n 200 /var/log/heat-config/heat-config-script/*.log"  # on the node
node_address: "openstack server show -c addresses {server}  # for ssh, if the node's name does not resolve"
no_reason: >-
  These lines say that something failed but not why: the reason is in earlier lines, or in the log of the program that
  was called.
no_signature: >-
  (reads) No signature knows this error. `loglens signatures new` drafts one, so that the next report has the fix.

# The classes of Heat resource whose physical ID is the value of a name.
classes:
  volume: [CinderVolume, Volume]
  balancer: [LoadBalancer]
  port: [Port]
  network: [Net, ProviderNet]
  subnet: [Subnet]
  router: [Router]
  security_group: [SecurityGroup]

# What Heat heard of a server, by draft.Contact. That says more than any general list of likely causes.
contacts:
  refused: {note: heat-api refused its last call.}
  signalled: {note: It signalled Heat.}
  completed: {note: Its stack completed.}
  stopped-polling:
    note: "It fetched its work, then stopped polling and sent no signal: its script is probably hanging."
    likely: "fetched its work and then fell silent: its script is hanging."
  only-polled: {note: "It polled Heat, but sent no signal."}
  polled-at-least: {note: "It polled Heat. These API logs have no signal from it, but do not cover the whole wait."}
  never-called:
    note: "It never reached Heat: the API logs cover the whole wait, and have no call from it."
    likely: >-
      never called heat-api: it did not boot, or cannot resolve, reach or trust the public Keystone and Heat endpoints.
  not-known: {note: "No API log here covers the wait, so whether it reached Heat is not known."}

# The categories of cause that fail many operations at once.
outages: [control-plane, connectivity, dns, tls]
