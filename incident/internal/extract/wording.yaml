# The words before a UUID that belongs to one operation, and so joins its evidence, each with the kind of thing that
# it names. Networks, images and flavors are shared between tenants, so they join nothing.
own:
  - {word: port, kind: port}
  - {word: instance, kind: server}
  - {word: server, kind: server}
  - {word: volume, kind: volume}
  - {word: snapshot, kind: snapshot}
  - {word: amphora, kind: amphora}
  - {word: load balancer, kind: load balancer}
  - {word: loadbalancer, kind: loadbalancer}

# A node's script calls these services as its cluster's own user, whose ID then joins too.
called_by_nodes:
  starts: [magnum-api, keystone]

# The services and pods that are CAPO, machine-api or the cloud controller.
controllers:
  is: [capo]
  has: [capo-controller, capo-manager, capo-system, capo_, provider-openstack, openstack-cloud-controller, occm, machine-controller]

# Lines that only hold a traceback or a trace together.
scaffolding:
  starts: ["Traceback (most recent", During handling of the above, The above exception was, "+ ", "++", "^^", "~~",
           "goroutine "]

# A clause that only says where in a stack an error arose, which an answer tells apart from its proof.
enclosing:
  starts: ["resources.", "resources[", "Stack ", "Resource ", "CREATE", "UPDATE", "DELETE"]
  has: [_FAILED, ' Stack "', "stack_id"]

# The Go modules that run a controller or catch its panic, and so are not where it broke.
frameworks:
  has: [k8s.io/apimachinery/, k8s.io/client-go/, k8s.io/klog, sigs.k8s.io/controller-runtime/, go-logr/, go.uber.org/]
