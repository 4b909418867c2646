- id: generic-connection-refused
  role: cause
  category: connectivity
  match: 'connection refused(?<!(?:127\.0\.0\.1|localhost|\[::1\])(?::| port |'', port=)(?:6443|8080|8443|443|102\d\d)\b.{0,300})|ECONNREFUSED|actively refused it'
  title: A connection was refused
  why: The address answers, but nothing listens on that port, or a firewall rejects it.
  check:
    - openstack catalog list
    - 'ss -ltnp  # on the host that refused'
  fix:
    - Start the service at the address in the message[[ ({host_port})]].
    - (operator) If it is running, correct the endpoint or the firewall rule.
  generic: true
  explains: [keystone-login-failed, magnum-checksum-mismatch]
  upstream: golang/go src/syscall/zerrors_linux_amd64.go
  examples:
    match:
      - 'dial tcp 192.0.2.7:9696: connect: connection refused'
      - 'Failed to establish a new connection: [Errno 111] ECONNREFUSED'
      - 'dial tcp 127.0.0.1:5000: connect: connection refused'
    no_match:
      - 'dial tcp 127.0.0.1:6443: connect: connection refused'
      - 'Failed to connect to localhost port 8080: Connection refused'

- id: generic-unreachable
  role: cause
  category: connectivity
  match: 'no route to host|network is unreachable|EHOSTUNREACH|ENETUNREACH|host is unreachable'
  title: There is no route to the address
  why: The target is down, or no router connects the caller's network to it.
  check:
    - 'ip route  # on the host that made the call'
    - openstack router list --long
  fix:
    - Bring the target up, or give the caller's subnet a router with an external gateway and a route to that address.
  generic: true
  explains: [keystone-login-failed, systemd-unit-missing, magnum-checksum-mismatch]
  upstream: golang/go src/syscall/zerrors_linux_amd64.go
  examples:
    match:
      - 'dial tcp 192.0.2.7:5000: connect: no route to host'
      - '[Errno 101] Network is unreachable'
    no_match:
      - 'Adding route to host 192.0.2.7'

- id: generic-connect-timeout
  role: cause
  category: connectivity
  match: 'dial tcp \S+(?: \d+:)? i/o timeout|connection timed out|ETIMEDOUT|ConnectTimeout(?:Error)?\b(?!=)|connect timeout=|Failed to connect to \S+ port \d+.{0,30}(?:Timeout was reached|timed out)|request canceled while waiting for connection'
  title: A connection attempt got no answer
  why: Packets to that address are dropped, most often by a security group, a firewall or a missing route or proxy.
  check:
    - openstack security group list
    - 'ip route  # on the host that made the call'
  fix:
    - Open the path to the address and port in the message, or set the HTTP proxy that this network needs.
  generic: true
  explains: [keystone-login-failed, systemd-unit-missing, magnum-checksum-mismatch]
  upstream: urllib3/urllib3 src/urllib3/connection.py
  examples:
    match:
      - 'dial tcp 192.0.2.7:5000: i/o timeout'
      - '[Errno 110] Connection timed out'
    no_match:
      - 'dial tcp: lookup api.example.org: i/o timeout'
      - 'ssh -o ConnectTimeout=5 web'

- id: generic-cannot-connect
  role: cause
  category: connectivity
  match: 'Unable to establish connection to(?: (?=https?://)(?<url>[^\s"''\\,;()]*[^\s"''\\,;().:]))?|Error finding address for http|curl: \(7\)(?!.{0,40}(?:127\.0\.0\.1|localhost)(?::| port )(?:6443|8080|8443|443|102\d\d)\b)|connection\.ConnectFailure(?='')'
  title: A service could not be reached[[ at {url}]]
  why: The client could not open a connection. The service is down, or its address cannot be reached from the caller.
  check:
    - openstack catalog list
    - 'curl -sS -m 10 -i {url}  # on the host that made the call'
  fix:
    - 'Give the caller a route to that address: servers need one to the public endpoints.'
    - (operator) Start the service, or correct its endpoint.
  generic: true
  explains: [magnum-checksum-mismatch]
  upstream: openstack/keystoneauth keystoneauth1/session.py
  examples:
    match:
      - 'Unable to establish connection to http://192.0.2.7:8774/v2.1/servers'
      - 'curl: (7) Couldn''t connect to server'
    no_match:
      - 'Established connection to 192.0.2.7'
      - 'curl: (7) Failed to connect to 127.0.0.1 port 8080'

- id: generic-name-resolution
  role: cause
  category: dns
  match: 'no such host|Name or service not known|Temporary failure in name resolution|Temporary failure resolving|Could not resolve (?:host|proxy)|Couldn''t resolve host|No address associated with hostname|nodename nor servname provided|server misbehaving|NameResolutionError|No address found(?! for host)|Lookup timed out|tcp: lookup \S+(?: on .{1,60}? (?:read|dial|write) (?:udp|tcp)| i/o timeout)'
  title: A host name does not resolve
  why: The caller's DNS server does not know the name or does not answer. Names from a controller's /etc/hosts are unknown to servers and pods.
  check:
    - 'cat /etc/resolv.conf  # on the host that made the call'
    - openstack subnet list --long
    - openstack catalog list
  fix:
    - 'Give the subnet a DNS server that knows the name: `openstack subnet set --dns-nameserver ADDRESS {subnet}`.'
    - (operator) Or publish the endpoints under names that resolve.
  generic: true
  explains: [keystone-login-failed, systemd-unit-missing, generic-connection-refused, generic-unreachable, generic-connect-timeout, generic-cannot-connect, magnum-checksum-mismatch]
  upstream: golang/go src/net/net.go
  examples:
    match:
      - 'dial tcp: lookup api.example.org on 192.0.2.2:53: no such host'
      - 'Unable to establish connection to http://ctl:5000: [Errno -2] Name or service not known'
      - 'dial tcp: lookup api.example.org on [::1]:53: read udp [::1]:4->[::1]:53: read: connection refused'
    no_match:
      - 'Resolved host api.example.org'

- id: generic-tls-untrusted
  role: cause
  category: tls
  match: 'signed by unknown authority|CERTIFICATE_VERIFY_FAILED|certificate verify failed|unable to get local issuer certificate|SSL certificate problem|signed certificate in certificate chain|issuer is not recognized|issuer has been marked as not trusted|certificate is not trusted|server certificate verification failed'
  title: The server's certificate is not trusted
  why: The caller does not have the CA that signed the certificate, or the server does not send its intermediate certificates.
  check:
    - openssl s_client -showcerts -connect {host_port} </dev/null
  fix:
    - Give the caller the bundle of the CA that signed the certificate.
    - (operator, if !capi !openshift) Heat reads it from `ca_file` under `[clients]` in heat.conf.
    - (operator, if !heat !cluster-api !openshift) Magnum gives its nodes the file in `openstack_ca_file` under `[drivers]` in magnum.conf.
    - (if !stack !magnum !openshift) CAPO reads it from the `cacert` key of the secret that holds its credentials.
    - (if openshift) OpenShift takes it from `cacert` in clouds.yaml at the install, and later from `ca-bundle.pem` in the ConfigMap cloud-provider-config.
  generic: true
  explains: [keystone-login-failed, systemd-unit-missing, generic-cannot-connect, generic-tls-failed, magnum-checksum-mismatch]
  upstream: golang/go src/crypto/x509/verify.go
  examples:
    match:
      - 'x509: certificate signed by unknown authority'
      - 'Unable to establish connection to https://a.example.org: [SSL: CERTIFICATE_VERIFY_FAILED]'
    no_match:
      - 'certificate signed by the cluster CA'

- id: generic-tls-expired
  role: cause
  category: tls
  match: 'certificate has expired|certificate is not yet valid|alert certificate expired|tls: expired certificate'
  title: A certificate has expired or is not yet valid
  why: The current time is outside the certificate's dates, or one side's clock is wrong.
  check:
    - openssl s_client -connect {host_port} </dev/null | openssl x509 -noout -dates
    - 'timedatectl  # on the host that made the call'
  fix:
    - Have the certificate's owner renew it, or correct the clock.
  generic: true
  explains: [keystone-login-failed, generic-cannot-connect, generic-tls-failed, generic-tls-untrusted, magnum-checksum-mismatch]
  upstream: golang/go src/crypto/x509/verify.go
  examples:
    match:
      - 'x509: certificate has expired or is not yet valid'
      - 'certificate verify failed: certificate has expired'
    no_match:
      - 'certificate expires in 300 days'

- id: generic-tls-wrong-name
  role: cause
  category: tls
  match: 'certificate is valid for .{1,400}?, not |certificate is not valid for|contain any IP SANs|relies on legacy Common Name|hostname \S+ doesn''t match|no alternative certificate subject name|Hostname mismatch'
  title: The certificate is for another name
  why: The name or address that the caller used is not among the certificate's subject alternative names.
  check:
    - openssl s_client -connect {host_port} </dev/null | openssl x509 -noout -ext subjectAltName
  fix:
    - Call the service by a name in its certificate, or have the certificate reissued with this one.
  generic: true
  explains: [keystone-login-failed, generic-cannot-connect, generic-tls-failed, generic-tls-untrusted, magnum-checksum-mismatch]
  upstream: golang/go src/crypto/x509/verify.go
  examples:
    match:
      - 'x509: certificate is valid for a.example.org, not b.example.org'
      - 'hostname ''192.0.2.7'' doesn''t match ''a.example.org'''
    no_match:
      - 'certificate is valid for 365 days'

- id: generic-tls-wrong-scheme
  role: cause
  category: tls
  match: 'server gave HTTP response to HTTPS client|WRONG_VERSION_NUMBER|wrong version number|first record does not look like a TLS handshake|plain HTTP request was sent to HTTPS port|sent an HTTP request to an HTTPS server|speaking plain HTTP to an SSL|SSL: UNKNOWN_PROTOCOL|SERVER_HELLO:unknown protocol'
  title: One side speaks TLS and the other plain HTTP
  why: The URL's scheme does not fit what listens on that port.
  check:
    - openstack catalog list
  fix:
    - Correct http:// or https:// in the endpoint or setting.
    - (operator) Behind a TLS proxy, set `enable_proxy_headers_parsing = true` under `[oslo_middleware]`.
  generic: true
  explains: [keystone-login-failed, generic-cannot-connect, generic-tls-failed, magnum-checksum-mismatch]
  upstream: golang/go src/net/http/client.go
  examples:
    match:
      - '[SSL: WRONG_VERSION_NUMBER] wrong version number'
    no_match:
      - 'Using protocol version number 3'

- id: generic-tls-failed
  role: cause
  category: tls
  match: 'SSL exception connecting to|remote error: tls: (?:handshake failure|protocol version)|alert handshake failure|alert unknown ca|Could not find a suitable TLS CA certificate bundle|error setting certificate verify locations|connection\.SSLError(?='')'
  title: A TLS connection could not be set up
  why: The two sides did not agree on certificates or protocol, or the CA file cannot be read.
  check:
    - openssl s_client -connect {host_port} </dev/null
  fix:
    - Correct the CA file, client certificate or TLS version in the caller's settings.
  generic: true
  explains: [generic-cannot-connect, magnum-checksum-mismatch]
  upstream: openstack/keystoneauth keystoneauth1/session.py
  examples:
    match:
      - 'SSL exception connecting to https://a.example.org:5000/v3'
    no_match:
      - 'TLS handshake error from 192.0.2.7:5512: EOF'

- id: generic-unauthorized
  role: cause
  category: auth
  match: 'request you have made requires authentication|\(HTTP 401\)|but got 401 instead|401 Unauthorized(?<!(?:unexpected HTTP status|unexpected status|from registry).{0,300})|401 Client Error|could not verify that you are authorized|Authentication required(?<=Unauthorized.{0,80})|You are not authenticated|exceptions\.(?:http\.)?Unauthorized(?='')'
  title: The credentials were refused
  why: Keystone did not accept the password, application credential, trust or token. It hides which part was wrong, except in its own log.
  check:
    - openstack token issue
    - 'grep -i ''authorization failed'' {log:keystone}  # on each controller'
  fix:
    - Correct the caller's user, password, domain and project in its clouds.yaml, or replace an expired credential.
    - (operator, if !cluster-api !openshift) If the caller is a cloud service, correct its `[keystone_authtoken]` and `[trustee]` sections.
  generic: true
  explains: [keystone-login-failed]
  upstream: openstack/keystone keystone/exception.py
  examples:
    match:
      - 'The request you have made requires authentication. (HTTP 401)'
    no_match:
      - 'Finished in 401 ms'

- id: generic-forbidden
  role: cause
  category: auth
  match: '\(HTTP 403\)(?<!(?:exceed|maximum|quota).{0,300})|but got 403 instead(?!.{0,400}(?:exceed|maximum|quota))|403 Forbidden(?<!(?:unexpected HTTP status|unexpected status|from registry).{0,300})|403 Client Error|Request forbidden: \[(?!.{0,600}(?:exceed|maximum|quota))'
  title: The request was forbidden
  why: The caller is known, but its roles do not allow this request, or a proxy blocks it.
  check:
    - openstack role assignment list --names --project {project}
  fix:
    - Use credentials that have the role that the request needs.
    - 'Or grant it: `openstack role add --project {project} --user {user} ROLE`.'
  generic: true
  upstream: openstack/keystoneauth keystoneauth1/exceptions/http.py
  examples:
    match:
      - 'Forbidden (HTTP 403)'
    no_match:
      - 'Finished in 403 ms'
      - 'Request forbidden: [POST https://n/servers], error message: The maximum number of things has been exceeded'

- id: generic-service-unavailable
  role: cause
  category: control-plane
  match: '\(HTTP 503\)|but got 503 instead|503 Service (?:Temporarily )?Unavailable(?<!(?:unexpected HTTP status|unexpected status|from registry).{0,300})|503 Server Error|No server is available to handle this request|temporary overloading or maintenance|server is currently unavailable'
  title: A cloud service is unavailable
  why: The proxy in front of an API has no working back end, or the API cannot check tokens with Keystone.
  check:
    - openstack versions show
    - '(if kolla) docker ps -a --filter status=exited --filter status=restarting  # on each controller'
    - '(if packages) systemctl --failed  # on each controller'
    - (operator, if kubernetes) kubectl -n openstack get pods
  fix:
    - (operator) Bring the API service back; its own log says why it stopped.
  generic: true
  upstream: openstack/keystoneauth keystoneauth1/exceptions/http.py
  examples:
    match:
      - 'ClientException: Unknown Error (HTTP 503)'
    no_match:
      - 'Finished in 503 ms'

- id: generic-gateway-error
  role: cause
  category: control-plane
  match: '\(HTTP 50[24]\)|but got 50[24] instead|502 Bad Gateway(?<!(?:unexpected HTTP status|unexpected status|from registry).{0,300})|502 Proxy Error|504 Gateway Time-?out(?<!(?:unexpected HTTP status|unexpected status|from registry).{0,300})'
  title: A cloud service did not answer its proxy
  why: The API behind the load balancer closed the connection or took longer than the proxy allows.
  check:
    - openstack versions show
    - 'uptime  # on the controller'
  fix:
    - (operator) Look for an overloaded or crashed API, database or message queue, and raise the proxy's timeout if the call is only slow.
  generic: true
  upstream: openstack/keystoneauth keystoneauth1/exceptions/http.py
  examples:
    match:
      - 'Gateway Timeout (HTTP 504)'
    no_match:
      - 'Finished in 504 ms'

- id: generic-server-error
  role: symptom
  match: '\(HTTP 500\)|but got 500 instead|500 Internal Server Error|server has either erred or is incapable|internal server error while processing your request|unexpected error prevented the server from fulfilling your request|Unexpected API Error\.?(?: Please report this at \S+(?: //\S+)? and attach the Nova API log if possible)?'
  title: A cloud service failed inside
  why: An API met an exception and hid it from the caller. Its own log has the traceback under the request ID it returned.
  likely:
    - The service cannot use its database or message queue.
    - Its credentials or endpoint for another service are wrong.
    - A defect in the service.
  check:
    - openstack versions show
    - '(if kolla) grep -rF {request} /var/log/kolla/  # on each controller'
    - '(if packages) grep -rF {request} /var/log  # on each controller'
    - (if kubernetes) grep -F {request} {log:nova-api} {log:neutron-server}
  upstream: openstack/nova nova/api/openstack/wsgi.py
  examples:
    match:
      - 'Request Failed: internal server error while processing your request.'
    no_match:
      - 'Finished in 500 ms'

- id: generic-connection-dropped
  role: symptom
  match: 'Remote end closed connection without response|Read timed out|Request to http\S+(?: //\S+)?(?: \d\S*)? timed out|Connection aborted\.\W+(?:BadStatusLine|RemoteDisconnected)'
  title: A service took the request and did not answer
  why: The connection opened, then closed or stayed silent.
  likely:
    - The service is overloaded or was restarted.
    - A proxy's timeout is shorter than the call.
    - The path drops large packets (MTU).
  check:
    - openstack versions show
  upstream: openstack/keystoneauth keystoneauth1/session.py
  examples:
    match:
      - 'Request to http://192.0.2.7:9696/v2.0/ports timed out'
    no_match:
      - 'Request to http://192.0.2.7:9696 succeeded'

- id: generic-rate-limited
  role: cause
  category: quota
  match: '\(HTTP 429\)|but got 429 instead|This request was rate-limited'
  title: The cloud is limiting the rate of requests
  why: The API, or a proxy before it, allows fewer calls than the caller makes.
  check:
    - openstack --debug versions show 2>&1 | grep -iE 'retry-after|ratelimit'
  fix:
    - Create fewer resources at once.
    - (operator) Or raise the rate limit.
  generic: true
  upstream: openstack/keystoneauth keystoneauth1/exceptions/http.py
  examples:
    match:
      - 'Too Many Requests (HTTP 429)'
    no_match:
      - 'Finished in 429 ms'

- id: generic-disk-full
  role: cause
  category: capacity
  match: 'No space left on device|Disk quota exceeded|\bENOSPC\b'
  title: A disk is full
  why: A write failed because the file system has no free blocks or inodes.
  check:
    - 'df -h; df -i  # on the host that logged this'
  fix:
    - Free or add space. For a cluster node, choose a larger root disk or container volume.
  generic: true
  explains: [magnum-checksum-mismatch]
  upstream: golang/go src/syscall/zerrors_linux_amd64.go
  examples:
    match:
      - 'OSError: [Errno 28] No space left on device'
    no_match:
      - '20 GB of space left on device vda'

- id: generic-out-of-memory
  role: cause
  category: capacity
  match: 'Cannot allocate memory|out of memory: Kill|runtime: out of memory|invoked oom-killer|\bMemoryError\b'
  title: A host ran out of memory
  why: A process could not get memory, or the kernel killed one to free some.
  check:
    - 'free -h; journalctl -k --no-pager | grep -i oom  # on the host that logged this'
  fix:
    - Add memory or swap, use a larger flavor, or run fewer workers on that host.
  generic: true
  upstream: torvalds/linux mm/oom_kill.c
  examples:
    match:
      - 'OSError: [Errno 12] Cannot allocate memory'
    no_match:
      - 'Allocated memory for 4 workers'

- id: generic-too-many-files
  role: cause
  category: capacity
  match: 'Too many open files'
  title: A process ran out of file descriptors
  why: The process reached its limit on open files and sockets, or on inotify instances.
  check:
    - 'cat /proc/sys/fs/file-nr /proc/sys/fs/inotify/max_user_instances  # on the host that logged this'
  fix:
    - Have the host's operator raise `LimitNOFILE` for the service and restart it.
  generic: true
  upstream: golang/go src/syscall/zerrors_linux_amd64.go
  examples:
    match:
      - '[Errno 24] Too many open files'
    no_match:
      - '12 open files'

- id: generic-python-defect
  role: cause
  category: software-bug
  match: 'object has no attribute|got an unexpected keyword argument|object is not (?:iterable|subscriptable|callable)|referenced before assignment|a bytes-like object is required|is not JSON serializable|required positional argument|codec can''t (?:de|en)code|dictionary changed size during iteration|maximum recursion depth exceeded|is not bound to a Session|unhashable type\s*:|not supported between instances of|unsupported operand type|Textual (?:SQL|column) expression .{1,200}? should be explicitly declared'
  title: The service's code broke on something it did not expect
  why: This is a Python programming error, not a refusal. It often comes from a library whose version does not fit the service's release.
  check:
    - '{in:heat-engine} pip list  # on the controller; if another service raised the error, look there'
  fix:
    - (operator) Search the project's bug tracker for the traceback's last lines, then upgrade or patch the service or the library.
  generic: true
  component: [heat-engine, heat-api, magnum-api, magnum-conductor]
  upstream: python/cpython Objects/object.c
  examples:
    match:
      - 'Textual SQL expression ''id'' should be explicitly declared as text(''id'')'
      - 'RuntimeError: dictionary changed size during iteration'
      - 'AttributeError: ''NoneType'' object has no attribute ''id'''
    no_match:
      - 'The object has an attribute named id'

- id: generic-python-module-missing
  role: cause
  category: software-bug
  match: 'No module named|cannot import name|ContextualVersionConflict|DistributionNotFound'
  title: A Python module that the service needs is missing or of the wrong version
  why: The service's packages are incomplete, or come from different releases.
  check:
    - '{in:heat-engine} pip check  # on the controller; if another service raised the error, look there'
  fix:
    - (operator) Install the module in the version that this release requires, and restart the service.
  generic: true
  component: [heat-engine, heat-api, magnum-api, magnum-conductor]
  upstream: python/cpython Lib/importlib/_bootstrap.py
  examples:
    match:
      - 'ModuleNotFoundError: No module named ''octaviaclient'''
    no_match:
      - 'Loaded module named octaviaclient'

- id: generic-address-in-use
  role: cause
  category: conflict
  generic: true
  match: '(?:listen (?:tcp|udp)[46]? (?<address>\S+?)\s*:\s*)?(?:bind\s*:\s*|\[Errno 98\] )address already in use|EADDRINUSE|Could not bind to (?<address>\S+) after trying'
  title: 'Another process already listens on the port[[ ({address})]]'
  why: A program cannot start because its port is taken, often by an older copy of itself or by a built-in one that does the same job.
  check: ['sudo ss -ltnp  # on the host that logged this']
  fix: ['Whoever runs that host stops the process that holds the port, or gives one of the two another port.']
  upstream: golang/go src/syscall/zerrors_linux_amd64.go
  examples:
    match: ['Could not bind to 0.0.0.0:8000 after trying for 30 seconds', 'listen tcp :9440: bind: address already in use', 'OSError: [Errno 98] Address already in use']
    no_match: ['Listening on address 0.0.0.0:8004']
