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
      - openstack stack create --dry-run -t TEMPLATE -e ENVIRONMENT {stack}
      - "grep -r {request} /var/log/kolla/heat  # on each controller"
    fix:
      - Ask the user for the client's error, or repeat the request with the same template to see it.
  stalled:
    why: Heat logs when it starts on a resource, and nothing while it waits for one.
    likely:
      - A server is not running its script, or cannot reach Heat to say that it has.
      - Nova, Cinder or Octavia still has the resource pending.
      - "heat-engine lost the work: its queue was down, or a worker was killed."
    check:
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
      - >-
        An operator should find why heat-engine stopped, and can mark the stack as failed with `heat-manage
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
      - openstack console log show {node}

# What happens once the cause is mended, by draft.Retry.
retries:
  stack: "Heat does not retry a failed operation: update the stack, or delete and create it again."
  request: "Heat changed nothing: send the request again."
  stall: Heat waits until the stack's timeout. Cancel or update the stack, or delete and create it again.
  cluster: "Magnum does not retry: delete the cluster and create it again, or repeat the request."
  reconcile: The controller retries by itself, with growing pauses of up to some minutes.
  machine: "The controller does not retry this: delete the Machine, and its owner makes a new one."
  never: "Nothing retries this: repeat the request once the cause is mended."
  service: The service reconnects by itself if it is running. Otherwise start it again.

# Where the logs do not show the cause: what is likely, and the commands that fetch it. By kind of subject or draft.Tools.
tools:
  stack:
    likely: A resource below the stack failed or is waiting, and its own service or node has the reason.
    check:
      - openstack stack failures list --long {stack}
      - openstack stack resource list -n 5 {stack_id}
  magnum:
    likely: A node's script is failing or waiting, or the node cannot reach Keystone and Heat.
    check:
      - openstack coe cluster show -c status_reason -c faults -c stack_id {cluster}
      - openstack stack resource list -n 5 {stack_id}
    nodes: true
  cluster:
    likely: >-
      A network, router or load balancer of the cluster did not come up, and Neutron's or Octavia's log has the
      reason.
    check:
      - kubectl -n {namespace} describe openstackcluster {cluster}
      - kubectl -n capo-system logs deploy/capo-controller-manager
  machine:
    likely: >-
      Its server did not boot, or booted and could not join the cluster: Nova's fault or the console log has the
      reason.
    check:
      - kubectl -n {namespace} describe machine {machine}
      - openstack server show -c status -c fault {server}
      - openstack console log show {server}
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
    likely: >-
      Its server did not boot, cannot fetch its Ignition config, or waits for its certificate requests to be
      approved.
    check:
      - oc -n openshift-machine-api describe machine {machine}
      - oc -n openshift-machine-api logs deploy/machine-api-controllers -c machine-controller --tail=200
      - openstack server show -c status -c fault {machine}
      - openstack console log show --lines 200 {machine}
    kubectl: oc
  octavia:
    check:
      - openstack loadbalancer status show LOADBALANCER
      - "grep -i error /var/log/kolla/octavia/octavia-worker.log  # on each controller"
  installer:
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
    check:
      - kubectl get clusters,machines,openstackmachines -A
      - kubectl -n capo-system logs deploy/capo-controller-manager
  kubernetes:
    check:
      - kubectl get nodes,pods -A -o wide
      - kubectl get events -A --field-selector type=Warning
  boot:
    check:
      - openstack console log show {node}
      - "sudo journalctl -b -p warning --no-pager; sudo tail -n 100 /var/log/cloud-init-output.log  # on the node"
  unknown:
    check:
      - "loglens diagnose /var/log/kolla  # on each controller, or with the whole log that these lines are from"

# The check for a Magnum node whose logs were not given.
node_logs: ssh core@{node} 'sudo journalctl -u heat-container-agent --no-pager; sudo tail -n 200 /var/log/heat-config/heat-config-script/*.log'
no_reason: >-
  These lines say that something failed but not why: the reason is in earlier lines, or in the log of the program that
  was called.
no_signature: No signature knows this error. `loglens signatures new` drafts one, so that the next report has the fix.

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
