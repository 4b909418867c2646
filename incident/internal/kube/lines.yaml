# How each controller reports on an object. The first rule that fits a line decides.
#
#   confirms    it logs each success, so an error stands until one follows. Otherwise an error is over when its
#               retries stop
#   sequential  it logs only the one thing that it waits for now
#   errors      rules for errors and warning events. One that no rule fits is a fault
#   lines       rules for the rest
#
# A rule `tells` fault, terminal (a fault that is not retried), abandoned (an earlier one was), wait, repeated wait
# (logged for as long as it lasts), reached, ready, unhealthy, deleting or deleted. It is `about` the controller's own
# object unless it names another kind, and quotes the fields listed under `with`. Whatever it tells, even just
# owners, it ties its object to the owners that the line names.
controllers:
  capo:
    confirms: true
    sequential: true
    errors:
      - &requeued {says: {has: ["requeue in: "]}}
      - says: {has: ["cannot continue: Image "]}
        tells: [terminal]
        uses: {kind: Image, after: "cannot continue: Image "}
      - &terminal {says: {has: ["state is ", '"Failed"', terminal error, cannot continue]}, tells: [terminal]}
    lines:
      - {says: {starts: ["Reconciling "], with: {ends: [" delete"]}}, tells: [deleting]}
      - {says: {is: [Reconciling Cluster]}, tells: [owners]}
      # Most lines end here.
      - {says: {starts: ["Reconciling ", "Creat", "Initial ", "metadata.", "Associat", "Delet"], ends: [" is ACTIVE"]}}
      - says: {starts: ["Reconciled "], with: {ends: [" delete successfully", " deleted successfully"]},
               unless: {has: [Bastion]}}
        tells: [deleted]
      - {says: {starts: ["Reconciled "], with: {ends: [" successfully"]}, unless: {has: [Bastion]}}, tells: [ready]}
      - {says: {starts: [Bootstrap data secret reference is not, Waiting for bootstrap data]}, tells: [wait],
         milestone: bootstrap data}
      - {says: {starts: [Cluster infrastructure is not ready]}, tells: [wait], milestone: infrastructure}
      - {says: {has: [state is ERROR, state is DELETED]}, tells: [terminal]}
      - {says: {has: [Unable to get OpenStack instance, unable to create machine, "unhealthy: "]}, tells: [fault]}
      - &abandoned {says: {has: [in error state, Error state detected, in failed state]}, tells: [abandoned]}
      - {says: {has: [is marked as paused]}, tells: [wait], milestone: pause}
      - &waiting {says: {starts: [Waiting for], has: [not ready yet, not yet available, lifecycle blocked]}, tells: [wait]}

  machine-api:
    confirms: true
    sequential: true
    errors:
      # It has its server by now, so earlier errors are over.
      - &nodeless {says: {has: [has no node yet, addresses has not been given]}, tells: [ready, repeated wait],
                   milestone: node}
      - *requeued
      - {says: {has: ['evicting pods/"']}, tells: [fault], uses: {kind: Pod, after: 'evicting pods/"'}}
      - *terminal
    lines:
      - *nodeless
      - *requeued
      - {says: {has: [state is ERROR, state is DELETED, 'phase "Failed"', 'gone "Failed"']}, tells: [terminal]}
      - {says: {has: [failed to create machine, unable to create machine, "unhealthy: "]}, tells: [fault]}
      - *abandoned
      - {says: {has: [deletion successful]}, tells: [deleted]}
      - says:
          starts: [reconciling machine triggers idempotent update]
          has: ['phase "Provisioned"', 'phase "Running"', "created instance, requeuing"]
        tells: [ready]
      - {says: {has: [triggers delete]}, tells: [deleting]}
      - *waiting

  # The core, bootstrap and control plane managers.
  cluster-api:
    errors:
      - says:
          starts: [Connect failed]
          has: [connection to the workload cluster is down, failed to create cluster accessor, cluster is locked already,
                failed to create remote cluster client, error creating client and cache for remote cluster,
                '-kubeconfig" not found']
        tells: [repeated wait]
        milestone: control plane
    lines:
      - {says: {is: [Connected], starts: [ControlPlane has completed initialization],
                ends: [ControlPlaneInitialized is now True]}, tells: [reached], milestone: control plane}
      - {says: {starts: ["Machine ", Created machine], with: {has: [" created (", Created machine]}}, about: Machine,
         tells: [reached], milestone: created}
      - {says: {starts: ["Cluster "], with: {ends: [" is Pending", " is Provisioning"]}}, only: Cluster, tells: [reached],
         milestone: created}
      - {says: {starts: [Creating BootstrapData]}, tells: [reached], milestone: created}
      - {says: {is: [Reconcile KubeadmControlPlane deletion]}, about: Cluster, tells: [deleting]}
      - {says: {starts: [Waiting for bootstrap provider]}, tells: [wait], milestone: bootstrap data}
      - {says: {starts: [Bootstrap provider generated data secret]}, tells: [reached], milestone: bootstrap data}
      - {says: {starts: [Waiting for infrastructure provider]}, only: Machine, tells: [wait], milestone: server}
      - {says: {starts: [Infrastructure provider has completed]}, only: Machine, tells: [reached], milestone: server}
      - says:
          starts: [Infrastructure provider has completed, Initializing control plane]
          ends: [InfrastructureProvisioned is now True, InfrastructureReady is now True]
        tells: [reached]
        milestone: infrastructure
      - {says: {starts: [Cluster infrastructure is not ready]}, only: KubeadmControlPlane, tells: [wait],
         milestone: infrastructure}
      - {says: {starts: [Could not find OpenStackCluster, Waiting for the topology]}, tells: [repeated wait],
         milestone: infrastructure}
      - {says: {starts: [Infrastructure provider reporting], with: {has: [not yet available]}}, tells: [wait],
         milestone: node}
      - {says: {starts: [Infrastructure provider reporting], with: {has: [now available]}}, tells: [reached],
         milestone: node}
      - {says: {starts: [Refreshing token until]}, tells: [repeated wait], milestone: node}
      - {says: {starts: [Scale up on hold, Waiting for control plane to pass preflight checks]},
         tells: [repeated wait], milestone: ready}
      - {says: {starts: [Machine has failed health check], has: [has been marked as unhealthy],
                unless: {has: [skipping remediation]}}, about: Machine, with: [reason, message], tells: [unhealthy]}
      - {says: {starts: [Deleting unhealthy Machine, Remediating unhealthy machine],
                ends: [(remediating unhealthy Machine)]}, about: Machine, tells: [unhealthy, deleting]}
      - {says: {starts: [Drain not completed yet]}, with: [podsFailedEviction, podsWithDeletionTimestamp],
         tells: [deleting, repeated wait], milestone: drain}
      - {says: {starts: [Drain completed, Drain successful]}, tells: [reached], milestone: drain}
      - {says: {starts: [Waiting for pre-drain hooks, Waiting for pre-terminate hooks],
                has: [ode volumes to be detached]}, with: [hooks], tells: [deleting, repeated wait], milestone: delete}
      - says:
          starts: [Deleting Machine, Deleting machine, Draining, Waiting for infrastructure to be deleted,
                   Skipping deletion of Kubernetes Node]
          has: [" deleting (scale down"]
        about: Machine
        tells: [deleting]
      # Only a machine with no infrastructure left gets this far, and nothing is logged when it is gone.
      - {says: {starts: [Waiting for bootstrap to be deleted, Deleting node, Deleting Node]}, tells: [deleted]}
      - {says: {starts: [Cluster still has, Waiting for MachineSets to be deleted, Waiting for Machines to be deleted],
                ends: [" is Deleting"]}, tells: [deleting]}
      - {says: {starts: ["Cluster "], with: {ends: [" has been deleted"]}}, only: Cluster, tells: [deleted]}
      # An error names no owner, so these lines must tell whose it is.
      - {says: {starts: ["MachineSet ", Reconcile KubeadmControlPlane]}, tells: [owners]}

  orc:
    lines:
      - {says: {starts: [Creating resource, Adopted previously]}, tells: [ready]}
      - {says: {has: [reconciles for terminal error]}, tells: [terminal]}
      - {says: {starts: [Resource deletion confirmed]}, tells: [deleted]}

  floating-ip-pool:
    confirms: true
    lines:
      - says: {starts: [Maximum number of IPs reached]}
        tells: [fault]
        used_by: {kind: OpenStackServer, key: claim, suffix: -floating-ip-address}
      - {says: {starts: [MaxIPs reached]}, tells: [fault]}
      - {says: {starts: [Claimed IP]}, tells: [ready]}

  cloud:
    confirms: true
    sequential: true
    errors: [*terminal]
    lines:
      - {says: {has: [Successfully initialized, Ensured load balancer]}, tells: [ready]}
      - *waiting

  eviction: {}
  magnum: {confirms: true}

# The phrases after which a classic klog line names its object. Those marked count only in a controller's own log.
classic:
  - {kind: machine-api, after: "Machine error "}
  - {kind: machine, after: "unable to create machine "}
  - {kind: Pod, after: 'error when evicting pods/"', own: true}
  - {kind: service, after: "error processing service ", own: true}
  - {kind: service, after: "load balancer exists for service ", own: true}
  - {kind: service, after: "load balancer hosts for service ", own: true}
  - {kind: node, after: "error syncing '", own: true}
  - {kind: node, after: "Successfully initialized node ", own: true}
# machine-api puts its machine's name before such a message.
prefixed: {has: [achine, into phase, instance, no node yet]}

magnum:
  # The Python package of each driver, and what only its status reasons say.
  drivers:
    magnum-capi-helm: {package: magnum_capi_helm, reason: "'controlplane': "}
    magnum-cluster-api: {package: magnum_cluster_api, reason: "CAPI Cluster status"}
  # The lines by which magnum-capi-helm starts an operation, and says what it waits for.
  starts: {"Starting to create cluster ": CREATE, "Starting to delete cluster ": DELETE}
  waits: {starts: [Node groups are not all ready, capi_cluster, "addon "]}
  # The conductor's handlers, as a traceback names them, with their action and operation.
  handlers:
    cluster_create: CREATE
    cluster_delete: DELETE
    cluster_update: UPDATE
    cluster_resize: UPDATE resize
    cluster_upgrade: UPDATE upgrade
    nodegroup_create: UPDATE node group create
    nodegroup_update: UPDATE
    nodegroup_delete: UPDATE node group delete
