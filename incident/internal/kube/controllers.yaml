# Which controller reconciles which kind of subject, by its name in lower case, and the keys that name its object.
# The key named after the controller comes before these: "name" is often an OpenStack resource.
controllers:
  openstackmachine: {kind: machine, controller: machine, keys: [openStackMachine, request, name]}
  openstackserver: {kind: machine, controller: server, keys: [name]}
  openstackcluster: {kind: cluster, controller: cluster, keys: [openStackCluster, request, name]}
  machine-controller: &machine-api {kind: machine, controller: machine-api, keys: [request, name]}
  machine_controller: *machine-api

# The phrases after which a classic klog line names its object. Those marked are the cloud controller's.
classic:
  - {kind: machine, controller: machine-api, after: "Machine error "}
  - {kind: machine, controller: machine, after: "unable to create machine "}
  - {kind: service, controller: service, after: "error processing service ", cloud: true}
  - {kind: service, controller: service, after: "load balancer exists for service ", cloud: true}
  - {kind: service, controller: service, after: "load balancer hosts for service ", cloud: true}
  - {kind: node, controller: node, after: "error syncing '", cloud: true}
  - {kind: node, controller: node, after: "Successfully initialized node ", cloud: true}
# machine-api puts its machine's name before such a message.
prefixed: {has: [achine, into phase, instance, no node yet]}

# How the controllers report on an object.
says:
  # A failure, at any level.
  failed:
    has: [state is ERROR, state is DELETED, 'phase "Failed"', 'gone "Failed"', failed to create machine,
          unable to create machine, "unhealthy: "]
  # A failure that they will not retry.
  terminal: {has: ["state is ", '"Failed"', terminal error, cannot continue]}
  # That they have given up earlier, with no reason.
  abandoned: {has: [in error state, Error state detected, in failed state]}
  # machine-api has its server, so earlier errors are over, and waits for the node.
  nodeless: {has: [has no node yet, addresses has not been given]}
  # machine-api asks for another pass by returning an error.
  requeued: {has: ["requeue in: "]}
  deleted:
    has: [deletion successful]
    or: {starts: ["Reconciled "], with: {ends: [" successfully"], with: {has: [" delete"]}}, unless: {has: [Bastion]}}
  ready:
    starts: [reconciling machine triggers idempotent update]
    has: ['phase "Provisioned"', 'phase "Running"', "created instance, requeuing", Successfully initialized,
          Ensured load balancer]
    or: {starts: ["Reconciled "], with: {ends: [" successfully"]}, unless: {has: [Bastion]}}
  deleting:
    has: [triggers delete]
    or: {starts: ["Reconciling "], with: {ends: [" delete"]}}
  waiting:
    starts: [Waiting for]
    has: [not ready yet, not yet available, lifecycle blocked]
