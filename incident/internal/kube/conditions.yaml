# These are quiet when False, and the others when True.
inverted: [Paused, Deleting, ScalingUp, ScalingDown, RollingOut]
# These say nothing that is wrong, or nothing that another does not say.
ignored: [UpToDate, MachinesUpToDate, MachinesSpecUpToDate, ControlPlaneMachinesUpToDate, WorkerMachinesUpToDate,
          Updating, Remediating, Progressing, NodeReady, RefVersionsUpToDate]
# What a condition of any kind waits for.
waits:
  Paused: [pause]
  Deleting: [delete]
# What a reason waits for, whatever its condition. A reason whose first milestone has been reached is stale:
# CAPO leaves it standing when the server fails.
reasons:
  WaitingForClusterInfrastructure: [infrastructure, server]
  WaitingForBootstrapData: [bootstrap data, server]
  DrainingNode: [drain]
  WaitingForPreDrainHook: [drain]
# Reasons that somebody chose.
intended: [MachineDeploymentsUpgradeDeferred, MachinePoolsUpgradeDeferred]
# Reasons that report an error, whatever their severity. The controller retries the first, and not the second.
failed: [ReconcileFailed, OpenStackError, TransientError, MaxIPsReached]
terminal: [InstanceCreateFailed, InstanceStateError, InstanceNotFound, InstanceDeleted, InvalidConfiguration,
           UnrecoverableError]
