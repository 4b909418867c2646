# Heat and Magnum, which can themselves be the subject of an incident.
subjects: {starts: [heat, magnum]}

# The cloud controller cannot start, whatever its log is called.
no_provider: {has: [loud provider could not be initialized], with: {has: [openstack]}}
# A controller's manager stops.
manager_stopped: {starts: [problem running manager]}
# Giving up the lead is no failure.
handover: {has: [election lost]}

# Magnum's conductor saw its stack fail.
stack_failed: {has: [" error, stack status: "]}
# The trustee domain is looked up for a user's call, but under a context that has no user.
trustee_failed: {starts: [Keystone client authentication failed]}
# The loggers of the conductor's periodic tasks, which fail no operation.
periodic: {has: [periodic, loopingcall]}
# What stands before a cluster's UUID in Magnum's lines, in lower case.
before_cluster: {ends: [cluster, cluster_uuid, cluster_id]}

# Healthy lines that tie a resource to the request that builds it, or to its amphora, by service.
links:
  octavia-worker: {starts: ["Created Amphora "], ends: ["'..."]}
  cinder-volume: {starts: ["Volume "], with: {has: [": being created as "]}}
