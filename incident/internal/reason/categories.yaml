# The category of a reason that no signature knows, by its words in lower case. The first row that fits wins,
# so rows whose words are rarely used for anything else come first. Words count only whole, unless they end in *.
wordings:
  - category: tls
    has: [x509, certificate verify, certificate_verify, sslerror, "ssl:", ssl routines, ssl certificate, "tls:",
          self signed, self-signed, unknown authority, https client]
  - category: dns
    has: [no such host, name or service not known, name resolution, resolve host, nodename nor servname, gaierror,
          server misbehaving, nxdomain, no address associated, "dial tcp: lookup"]
  - category: quota
    has: [quota, overquota*, quotaexceeded, overlimit, limit exceeded, limitexceeded, maximum number of,
          exceeds the maximum, exceeds max*]
  - category: registry
    has: [manifest unknown, pull access denied, errimagepull, imagepullbackoff, toomanyrequests, pull image,
          pulling image, pinging container registry, pinging docker registry]
  - category: control-plane
    has: [memcache*, queuepool]
  - category: capacity
    has: [no valid host, novalidhost, no more ip, no space left, out of memory, allocate memory, insufficient,
          not enough, no valid backend, exhausted, no available, no free]
  - category: control-plane
    has: [amqp, rabbit*, messagingtimeout, reply to message, dbconnection*, dberror, operationalerror,
          programmingerror, mysql, pymysql, deadlock*, wsrep, service unavailable, bad gateway, gateway time*,
          internal server error]
  - category: connectivity
    has: [connection refused, econnrefused, unreach*, no route to host, connection reset, econnreset, i/o timeout,
          connection timed out, etimedout, establish connection, failed to connect, connect timeout, connecttimeout*,
          handshake timeout, tunnel failed, connectionerror, connectfailure, binding failed, bind port,
          not reachable, unable to communicate]
  - category: auth
    has: [unauthorized, not authorized, notauthorized, forbidden, authenticat*, unauthenticated, authoriz*,
          credential, access denied, accessdenied, by policy,
          "policy doesn't", policy does not, invalid token, trustee, trust_id]
  - category: software-bug
    has: [panic*, nil pointer, attributeerror, typeerror, keyerror, indexerror, nameerror, unboundlocal*, importerror,
          modulenotfound*, unicodedecode*, unicodeencode*, assertionerror, recursionerror, notimplemented*,
          has no attribute, recursion depth, during iteration, detachedinstance*, index out of range,
          segmentation fault]
  - category: conflict
    has: [in use, inuse, "already ", duplicate*, is locked, still has, overlaps, immutable]
  - category: bootstrap
    has: [command not found, kubeadm, cloud-init, ignition, no package, unable to locate package]
  - category: invalid-config
    has: ["multiple ", more than one, too many images, ambiguous, nouniquematch, unknown property, unknown flag,
          unknown field, not assigned, not provided, missing input, missing required]
  - category: missing-resource
    has: [not found, notfound, not be found, does not exist, "doesn't exist", unable to find, could not find,
          "couldn't find", cannot find, "can't find", "no such ", were found, could be found, no matches, matched no]
  - category: invalid-config
    has: [invalid, not valid, validation, "must ", not allowed, not supported, unsupported, is required, "requires ",
          malformed, parsing, unmarshal*, "illegal ", incompatible, cannot be empty, incorrect, not defined,
          is undefined, is not a, unrecognized, too small, too long, mismatch*, does not match, badrequest,
          bad request, valueerror]

# What a reason is about, when nothing says what went wrong with it.
topics:
  - category: storage
    has: [volume, cinder, block device, iscsi*, mount, mounted, mounting]
  - category: load-balancer
    has: [load balancer, loadbalancer, amphora*, octavia]
  - category: cloud-provider
    has: [cloud provider, cloud-provider, providerid]
  - category: bootstrap
    has: [kubelet, etcd, puppet, "/stage[", systemd, docker, podman]

# Wrappers that stand for HTTP 400.
refusals:
  has: [property error, stackvalidationfailed, validation failed, bad request with]
