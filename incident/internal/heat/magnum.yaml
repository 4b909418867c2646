# The lines by which the conductor says what it has been asked to do. Heat logs "Updating stack" for most of these.
conductor:
  - {starts: ["Resizing cluster ", "Updating cluster "], operation: resize, action: UPDATE}
  - {starts: ["Upgrading cluster "], operation: upgrade, action: UPDATE}
  - {starts: ["start rotate_ca_certificate for cluster"], operation: certificate rotation, action: UPDATE}
  - {starts: ["Starting to delete cluster "], action: DELETE}

# The calls on a cluster that magnum-api passes to the conductor, as "METHOD /path" without the UUID.
calls:
  POST /clusters/actions/resize: {operation: resize, action: UPDATE}
  POST /clusters/actions/upgrade: {operation: upgrade, action: UPDATE}
  PATCH /clusters: {operation: resize, action: UPDATE}
  PATCH /certificates: {operation: certificate rotation, action: UPDATE}
  POST /clusters/nodegroups: {operation: node group create, action: CREATE}
  DELETE /clusters/nodegroups: {operation: node group delete, action: DELETE}
  PATCH /clusters/nodegroups: {operation: resize, action: UPDATE}
  DELETE /clusters: {action: DELETE}

# The conductor found that a cluster's stack is no longer there.
stack_gone: {has: ["_FAILED due to stack with id "]}
