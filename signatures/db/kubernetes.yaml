# The Kubernetes API, kubectl and controllers in general.

- id: go-panic
  role: cause
  category: software-bug
  match: 'invalid memory address or nil pointer dereference|panic\s*:\s*runtime error|Observed a panic|runtime error\s*:\s*(?:index|slice bounds) out of range|assignment to entry in nil map|fatal error\s*:\s*concurrent map|panic\s*:\s*interface conversion'
  title: The program crashed with a Go panic
  why: This is a defect in the program, often set off by an optional field that is unset. The first frames of the trace below name the function.
  check:
    - kubectl get pods -A -o wide
  fix:
    - Upgrade to a release that mends it, or report the trace upstream. Setting the field that the function reads may avoid it meanwhile.
  upstream: golang/go src/runtime/panic.go
  examples:
    match: ['panic: runtime error: invalid memory address or nil pointer dereference']
    no_match: ['Recovered without panic']

- id: kube-api-refused
  role: symptom
  match: 'The connection to the server \S+ was refused(?: - did you specify the right host or port\?)?|dial tcp (?:\S+:6443|(?:127\.0\.0\.1|localhost|\[::1\]):8080)\s*:\s*(?:connect\s*:\s*|getsockopt\s*:\s*)?(?:connection refused|i/o timeout)|Failed (?:to )?connect to (?:127\.0\.0\.1|localhost)(?: port |:)(?:8080|6443)(?:[^:;]{0,30}[:;] Connection refused)?|Unable to connect to the server\s*:\s*(?:EOF|net/http\s*:\s*TLS handshake timeout)|request canceled while waiting for connection(?<=:6443/.{0,300})(?: \(Client\.Timeout exceeded while awaiting headers\))?'
  title: The cluster's API server does not answer
  why: This is normal while a control plane starts. If it lasts, kube-apiserver is not running, and its own log or etcd's says why.
  likely:
    - kube-apiserver or etcd exits at start, or its image cannot be pulled.
    - On port 8080, the client has no kubeconfig or the server no longer offers the insecure port.
    - A load balancer or security group in front of port 6443 does not pass traffic.
  check:
    - 'systemctl --failed  # on the node'
    - 'sudo crictl ps -a  # on the node'
    - 'sudo journalctl -u kube-apiserver -u etcd -u kubelet --no-pager -n 100  # on the node'
  explains: [generic-connection-refused, generic-connect-timeout, generic-cannot-connect]
  persistent: true
  upstream: kubernetes/kubernetes staging/src/k8s.io/kubectl/pkg/cmd/util/helpers.go
  examples:
    match:
      - 'Get "https://192.0.2.4:6443/api?timeout=10s": net/http: request canceled while waiting for connection'
      - 'The connection to the server 127.0.0.1:6443 was refused - did you specify the right host or port?'
      - 'Get "http://127.0.0.1:8080/healthz": dial tcp 127.0.0.1:8080: connect: connection refused'
    no_match: ['dial tcp 192.0.2.5:5000: connect: connection refused']

- id: kube-api-unhealthy
  role: symptom
  match: '(?:healthz|readyz|livez) check failed|\[-\][\w/-]+ failed\s*:\s*reason withheld|Error from server \(InternalError\)\s*:\s*an error on the server|the server is currently unable to handle the request|resource quota evaluation timed out|the server was unable to return a response in the time allotted'
  title: The cluster's API server is not healthy
  why: It answers, but is still starting or cannot keep up.
  likely:
    - etcd is down or its disk is slow.
    - The control plane node is short of memory or CPU.
  check:
    - kubectl get --raw='/readyz?verbose'
    - 'free -h  # on the node'
  persistent: true
  upstream: kubernetes/kubernetes staging/src/k8s.io/apiserver/pkg/server/healthz/healthz.go
  examples:
    match: ['[-]etcd failed: reason withheld']
    no_match: ['healthz check passed']

- id: kubectl-no-configuration
  role: cause
  category: bootstrap
  match: 'no configuration has been provided|Missing or incomplete configuration info'
  title: kubectl runs without a kubeconfig
  why: kubectl 1.18 and later no longer fall back on localhost:8080, so a script that sets no KUBECONFIG fails at each call.
  check:
    - openstack coe cluster show {cluster_id} -c labels
    - 'sudo ls -l /etc/kubernetes/admin.conf  # on the node'
  fix:
    - (if !heat !capi !openshift) Use a kube_tag that this Magnum release supports.
    - (operator, if !heat !capi !openshift) Or upgrade Magnum.
    - In a script of your own, export KUBECONFIG.
  upstream: kubernetes/kubernetes staging/src/k8s.io/client-go/tools/clientcmd/validation.go
  examples:
    match: ['error: no configuration has been provided, try setting KUBERNETES_MASTER environment variable']
    no_match: ['configuration loaded']

- id: kube-flag-unknown
  role: cause
  category: invalid-config
  match: 'unknown flag\s*:\s*(?<flag>--[\w-]+)|flag provided but not defined\s*:\s*(?<flag>-[\w-]+)|unrecognized feature gate|unknown admission plugin|admission-plugins plugin \S+ is unknown|cannot set feature gate \S+ to \w+, feature is locked'
  title: 'A component is started with an option that its version lacks[[: {flag}]]'
  why: Options are removed between releases, and the template or manifest was written for another version.
  check:
    - 'systemctl --failed  # on the node'
    - 'sudo journalctl -u kubelet --no-pager -n 100  # on the node'
  fix:
    - Remove the option, or use a version that the template supports (kube_tag in Magnum).
  upstream: spf13/pflag flag.go
  examples:
    match: ['failed to parse kubelet flag: unknown flag: --network-plugin']
    no_match: ['FLAG: --network-plugin="cni"']

- id: kube-flag-required
  role: cause
  category: invalid-config
  match: 'service-account-issuer is a required flag|--service-account-signing-key-file and --service-account-issuer are required|specified --service-cluster-ip-range is too large|unknown reserved labels? specified|--node-labels in the \S+ namespace must begin with'
  title: A component refuses its options
  why: This Kubernetes version needs an option that is not set, or no longer accepts a value.
  check:
    - 'systemctl --failed  # on the node'
    - 'sudo journalctl -u kubelet --no-pager -n 100  # on the node'
  fix:
    - Set the option as the message says, or use a version that the template supports.
  upstream: kubernetes/kubernetes pkg/kubeapiserver/options/authentication.go
  examples:
    match: ['Error: [service-account-issuer is a required flag]']
    no_match: ['service-account-issuer=https://kubernetes.default.svc']

- id: kube-kind-unknown
  role: cause
  category: invalid-config
  match: 'no matches for kind \\*"(?<kind>\w+)\\*" in (?:version|group)|no kind \\*"(?<kind>\w+)\\*" is registered for version|if kind is a CRD, it should be installed before calling Start'
  title: The API server does not serve that version of the kind[[ {kind}]]
  why: The version was removed from Kubernetes, or the CRD is not installed. CAPO 0.12 and later needs the CRDs of the OpenStack Resource Controller.
  check:
    - kubectl api-resources
  fix:
    - Install the CRD or its controller, update the manifest's apiVersion, or use a Kubernetes version that the template supports.
  upstream: kubernetes/kubernetes staging/src/k8s.io/apimachinery/pkg/api/meta/errors.go
  examples:
    match: ['no matches for kind "PodSecurityPolicy" in version "policy/v1beta1"']
    no_match: ['kind "Pod" created']

- id: kube-manifest-invalid
  role: cause
  category: invalid-config
  match: 'error validating data\s*:\s*\[?ValidationError|strict decoding error|error converting YAML to JSON|field not declared in schema|\\*" is invalid\s*:\s*\[?(?:spec|metadata)[\w.\[\]]*\s*:\s*(?:Invalid|Required|Unsupported|Too long)|is invalid\s*:\s*\[?(?:spec|metadata)[\w.\[\]]*\s*:\s*(?:Forbidden(?!\s*:\s*cannot be (?:modified|set))|Duplicate value)|cannot be handled as an? \w+\s*:|Failed to list \*v1\w+\.\w+.{0,400}?error found in #\d+ byte'
  title: A manifest does not fit its schema
  why: A field is misspelt, has a wrong value, or belongs to another API version. The message names it.
  check:
    - kubectl apply --dry-run=server -f MANIFEST
  fix:
    - Correct the field for the API version in use.
  generic: true
  upstream: kubernetes/kubernetes staging/src/k8s.io/kubectl/pkg/validation/schema.go
  examples:
    match:
      - 'Secret in version "v1" cannot be handled as a Secret: illegal base64 data at input byte 4'
      - 'The KubeadmControlPlane "a" is invalid: spec.replicas: Forbidden: cannot be less than or equal to 0'
      - 'strict decoding error: unknown field "spec.nodeCidr"'
    no_match: ['manifest is valid']

- id: kube-rbac-denied
  role: cause
  category: auth
  match: 'is forbidden\s*:\s*User \\*"(?<user>system:serviceaccount:[^"\\]+)\\*" cannot (?<verb>\w+)'
  title: Kubernetes does not let {user} {verb} what it needs
  why: The service account lacks a role, usually because its RBAC manifests are missing or older than the image.
  check:
    - kubectl auth can-i --list --as {user}
  fix:
    - Apply the roles and bindings that belong to the controller's version.
  persistent: true
  generic: true
  upstream: kubernetes/kubernetes staging/src/k8s.io/apiserver/pkg/endpoints/handlers/responsewriters/errors.go
  examples:
    match: ['leases.coordination.k8s.io "ccm" is forbidden: User "system:serviceaccount:kube-system:ccm" cannot get resource "leases"']
    no_match: ['nodes is forbidden: User "system:anonymous" cannot list resource "nodes"']

- id: kube-client-unauthorized
  role: cause
  category: auth
  match: 'You must be logged in to the server|the server has asked for the client to provide credentials'
  title: The cluster's API server refused the client's credentials
  why: The certificate or token in the kubeconfig has expired, or belongs to another cluster.
  check:
    - kubectl config view --minify
  fix:
    - Fetch a new kubeconfig, with `openstack coe cluster config {cluster}` or `clusterctl get kubeconfig {cluster}`.
  generic: true
  upstream: kubernetes/kubernetes staging/src/k8s.io/kubectl/pkg/cmd/util/helpers.go
  examples:
    match: ['error: You must be logged in to the server (Unauthorized)']
    no_match: ['Logged in to the server']

- id: kube-certificate-unreadable
  role: cause
  category: bootstrap
  match: 'unable to read (?:client-cert|client-key|certificate-authority) /etc/kubernetes|open /etc/(?:kubernetes|etcd)/certs/\S+ no such file or directory|failed to find any PEM data in (?:certificate|key) input|unable to load client CA file'
  title: A component's certificate or key is missing or empty
  why: The step that fetches or writes the node's certificates failed earlier, and the boot went on.
  check:
    - 'sudo ls -lR /etc/kubernetes  # on the node'
    - '(if !capi !openshift) sudo sh -c "tail -n 50 /var/log/heat-config/heat-config-script/*.log"  # on the node'
  fix:
    - Mend that step, which in Magnum is make-cert's call to Keystone and Magnum.
  generic: true
  upstream: kubernetes/kubernetes staging/src/k8s.io/client-go/tools/clientcmd/validation.go
  examples:
    match: ['open /etc/kubernetes/certs/server.crt: no such file or directory']
    no_match: ['Loaded /etc/kubernetes/certs/server.crt']

- id: kube-namespace-terminating
  role: cause
  category: conflict
  match: 'unable to create new content in namespace \S+ because it is being terminated'
  title: The namespace is being deleted
  why: Nothing can be created in it until its remaining objects and their finalizers are gone.
  check:
    - kubectl describe namespace {namespace}
  fix:
    - Let the deletion finish, or use another namespace.
  upstream: kubernetes/kubernetes staging/src/k8s.io/apiserver/pkg/admission/plugin/namespace/lifecycle/admission.go
  examples:
    match: ['unable to create new content in namespace shop because it is being terminated']
    no_match: ['namespace shop created']

- id: kube-configmap-missing
  role: cause
  category: missing-resource
  match: 'MountVolume\.SetUp failed for volume .{1,100}?configmap \\*"(?<name>[\w.-]+)\\*" not found|couldn''t find key \S+ in (?:Secret|ConfigMap)|references non-existent (?:secret|config) key'
  title: 'A pod needs a ConfigMap or key that does not exist[[: {name}]]'
  why: The pod cannot start until what it mounts is there.
  check:
    - kubectl -n {namespace} get configmaps,secrets
  fix:
    - Create it in the pod's namespace, or correct the reference.
  persistent: true
  generic: true
  upstream: kubernetes/kubernetes pkg/volume/configmap/configmap.go
  examples:
    match: ['MountVolume.SetUp failed for volume "ca" : configmap "cloud-ca" not found']
    no_match: ['MountVolume.SetUp succeeded for volume "ca"']

- id: kube-host-path-missing
  role: cause
  category: bootstrap
  match: 'hostPath type check failed'
  title: A pod mounts a path that the node lacks
  why: The manifest expects a file or directory that the bootstrap or the image did not make.
  check:
    - kubectl get events -A --field-selector reason=FailedMount
  fix:
    - Create the path on the node, or remove that volume from the manifest.
  upstream: kubernetes/kubernetes pkg/volume/hostpath/host_path.go
  examples:
    match: ['hostPath type check failed: /etc/kubernetes/cloud.conf is not a file']
    no_match: ['hostPath mounted']

- id: kube-pod-crash-loop
  role: symptom
  match: 'CrashLoopBackOff|Back-off (?:\w+ )?restarting failed container'
  title: A container keeps exiting
  why: kubelet restarts it with growing delays. The reason is at the end of the container's previous log.
  likely:
    - Its configuration or credentials are wrong, or it cannot reach a service that it needs.
  check:
    - kubectl get pods -A
    - kubectl -n {namespace} logs --previous POD
  upstream: kubernetes/kubernetes pkg/kubelet/container/sync_result.go
  examples:
    match: ['Back-off restarting failed container']
    no_match: ['Started container']

- id: kube-pod-oom
  role: cause
  category: capacity
  match: 'OOMKilled(?!\\?"?\s*[:=]\s*false)'
  title: A container was killed for lack of memory
  why: It went over its memory limit, or the node ran out.
  check:
    - kubectl describe node {node}
  fix:
    - Raise the container's memory limit, or use a larger flavor.
  generic: true
  upstream: kubernetes/kubernetes pkg/kubelet/kuberuntime/helpers.go
  examples:
    match: ['Reason: OOMKilled']
    no_match: ['"OOMKilled": false']

- id: kube-pod-no-room
  role: cause
  category: capacity
  match: 'nodes are available\s*:.{0,300}?Insufficient (?<what>cpu|memory|ephemeral-storage)'
  title: No node has enough free {what} for a pod
  why: The pod's requests exceed what is left on each node that it may run on.
  check:
    - kubectl describe nodes
  fix:
    - Add nodes, use a larger flavor, or lower the requests.
  persistent: true
  generic: true
  upstream: kubernetes/kubernetes pkg/scheduler/framework/plugins/noderesources/fit.go
  examples:
    match: ['0/2 nodes are available: 2 Insufficient cpu.']
    no_match: ['2/2 nodes are available']

- id: kube-leader-lost
  role: symptom
  match: 'leader ?election lost|failed to renew lease|error retrieving resource lock'
  title: A controller cannot keep its leader lease
  why: It could not reach the API server in time. A controller that loses its lease exits and starts again.
  likely:
    - The API server or etcd is down or slow.
  check:
    - kubectl get --raw='/readyz?verbose'
  upstream: kubernetes/kubernetes staging/src/k8s.io/client-go/tools/leaderelection/leaderelection.go
  examples:
    match: ['leader election lost']
    no_match: ['successfully acquired lease']

- id: kube-cache-sync-failed
  role: symptom
  match: 'timed out waiting for cache to be synced|failed to wait for \S+ caches to sync|failed waiting for \S+ Informer to sync'
  title: A controller could not list its objects at start
  why: It exits when a kind that it watches cannot be read. An earlier line names the kind.
  likely:
    - A CRD is not installed, a conversion webhook is down, or RBAC forbids the list.
  check:
    - kubectl get crds
    - kubectl -n capo-system logs deploy/capo-controller-manager --tail=200
  upstream: kubernetes-sigs/controller-runtime pkg/internal/controller/controller.go
  examples:
    match:
      - 'Timeout: failed waiting for *v1.Secret Informer to sync'
      - 'timed out waiting for cache to be synced'
    no_match: ['Caches are synced']

- id: kube-routine-noise
  role: noise
  match: 'Neither --kubeconfig nor --master was specified|Generated self-signed cert in-memory|TLS handshake error from \S+ (?:EOF|read tcp .{0,100}?connection reset by peer)|the object has been modified; please apply your changes to the latest version(?<!, (?:error patching|failed to patch|Operation cannot).{0,500})|couldn''t propagate object cache|due to client-side throttling|Flag --[\w-]+ has been deprecated|is deprecated in v1\.\d+\+, unavailable in'
  title: A routine note of a Kubernetes component
  why: 'These appear in healthy clusters: a default in use, a probe that hung up, or a write that is simply retried.'
  upstream: kubernetes/kubernetes staging/src/k8s.io/client-go/tools/clientcmd/client_config.go
  examples:
    match: ['http: TLS handshake error from 192.0.2.7:41234: EOF']
    no_match:
      - 'http: TLS handshake error from 192.0.2.7:41234: remote error: tls: bad certificate'
      - '[create instance: no flavors were found, error patching OpenStackMachine a/b: the object has been modified; please apply your changes to the latest version]'

- id: kube-probe-failed
  role: symptom
  match: '(?:Readiness|Liveness|Startup) probe failed.{0,400}|connection refused(?<=probe failed.{0,400})'
  title: A container does not pass its health probe
  why: The program is not listening or reports that it is unwell. Its own log says why.
  likely:
    - The program exits at start, or cannot reach something that it needs.
  check:
    - kubectl -n {namespace} logs --previous POD
  persistent: true
  explains: [generic-connection-refused]
  upstream: kubernetes/kubernetes pkg/kubelet/prober/prober.go
  examples:
    match:
      - 'Readiness probe failed: dial tcp 10.244.0.7:9440: connect: connection refused'
      - 'Liveness probe failed: HTTP probe failed with statuscode: 500'
    no_match: ['Readiness probe succeeded']

- id: kube-volume-zone-conflict
  role: cause
  category: invalid-config
  match: 'had volume node affinity conflict'
  title: The pod's volume is in a zone that has no node for it
  why: A Cinder volume is tied to its availability zone, whose name need not be that of any Nova zone.
  check:
    - kubectl get nodes --show-labels
    - openstack availability zone list
  fix:
    - Set ignore-volume-az in the BlockStorage section of cloud.conf, or give the StorageClass the zone of the nodes, and create the claim again.
  upstream: kubernetes/kubernetes pkg/scheduler/framework/plugins/volumebinding/binder.go
  examples:
    match:
      - '0/3 nodes are available: 3 node(s) had volume node affinity conflict.'
    no_match: ['1 node(s) had untolerated taint']

- id: kube-volume-wait
  role: symptom
  match: 'waiting for a volume to be created,? either by|pod has unbound immediate PersistentVolumeClaims'
  title: A volume claim has not been served
  why: The storage driver has not made the volume. Its own log, or a later event of the claim, says why.
  likely:
    - The Cinder CSI controller is not running, or cannot log in.
    - Cinder refused the volume for its quota, type or zone.
  check:
    - kubectl get pvc -A
    - kubectl -n kube-system logs deploy/csi-cinder-controllerplugin -c cinder-csi-plugin --tail=100
  persistent: true
  upstream: kubernetes/kubernetes pkg/controller/volume/persistentvolume/pv_controller.go
  examples:
    match:
      - '0/3 nodes are available: pod has unbound immediate PersistentVolumeClaims.'
    no_match: ['Successfully provisioned volume']
