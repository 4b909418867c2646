# Image pulls and container runtimes: podman, Docker, containerd and CRI-O.

- id: registry-tag-unknown
  role: cause
  category: registry
  match: 'manifest unknown(?:(?<=docker://(?<container_image>[^\s"]+): .{0,400}))?|MANIFEST_UNKNOWN|manifest for (?<container_image>\S+) not found|failed to resolve (?:reference|image) \\*"(?<container_image>[^"\\]+).{1,400}?: not found|Tag \S+ not found in repository|unknown\s*:\s*Tag \S+ was deleted or has expired'
  title: 'The registry has no such image tag[[: {container_image}]]'
  why: The registry answered, but holds no image under that tag. The version is mistyped, was never published there, or is missing from a mirror.
  check:
    - skopeo inspect docker://{container_image}
    - (if magnum-heat) openstack coe cluster show -c labels {cluster_id}
  fix:
    - Push the image to the registry under that tag, or use a tag that exists.
    - (reads, if magnum-heat) Magnum builds the name from the labels kube_tag (or the add-on's tag) and hyperkube_prefix or container_infra_prefix. A cluster that exists changes them only by an upgrade.
  upstream: containers/image docker/docker_client.go
  examples:
    match:
      - 'Error: initializing source docker://registry.example.org/hyperkube:v1.99.0: reading manifest v1.99.0 in registry.example.org/hyperkube: manifest unknown'
      - 'failed to resolve reference "registry.example.org/pause:9": registry.example.org/pause:9: not found'
    no_match: ['Writing manifest to image destination']

- id: registry-repository-unknown
  role: cause
  category: registry
  match: 'repository name not known to registry|NAME_UNKNOWN|name unknown\s*:|unknown\s*:\s*(?:repository|artifact) \S+ not found|Error\s*:\s*image \S+ not found'
  title: The registry has no such repository
  why: The image's name is wrong, or it was never copied to this registry.
  check:
    - skopeo inspect docker://{container_image}
  fix:
    - Correct the image prefix, or push the image to the registry under that name.
  upstream: distribution/distribution registry/api/errcode/register.go
  examples:
    match: ['reading manifest v1 in registry.example.org/k8s/etcd: name unknown: repository name not known to registry']
    no_match: ['repository is up to date']

- id: registry-rate-limit
  role: cause
  category: registry
  match: 'toomanyrequests\s*:|reached your (?:unauthenticated )?pull rate limit|too many requests to registry|received unexpected HTTP status\s*:\s*429'
  title: The registry is rate-limiting image pulls
  why: Docker Hub and others limit pulls by source address, and all nodes behind one router share the limit.
  check:
    - skopeo inspect docker://{container_image}
  fix:
    - Pull through a mirror (container_infra_prefix in Magnum, imageRepository in kubeadm), log in to the registry, or wait for the limit to reset.
  upstream: containers/image docker/errors.go
  examples:
    match: ['toomanyrequests: You have reached your pull rate limit.']
    no_match: ['pull completed']

- id: registry-access-denied
  role: cause
  category: registry
  match: 'pull access denied|requested access to the resource is denied|unauthorized\s*:\s*(?:authentication required|access to the requested resource is not authorized|incorrect username or password|Please login to the Red Hat Registry|unauthorized to access repository)|no basic auth credentials|unable to retrieve auth token|failed to authorize\s*:\s*failed to fetch \w+ token\s*:\s*unexpected status.{0,300}?40[13](?: Unauthorized| Forbidden)?'
  title: The registry refused the pull
  why: The image is private and the node has no valid login. Many registries give the same answer for a repository that does not exist.
  check:
    - skopeo inspect docker://{container_image}
  fix:
    - Correct the image's name, or give the node a valid pull secret.
  upstream: containers/image docker/errors.go
  examples:
    match: ['pull access denied for example/agent, repository does not exist or may require ''docker login''']
    no_match: ['access granted']

- id: registry-plain-http
  role: cause
  category: tls
  match: 'pinging (?:container|docker) registry.{0,300}?server gave HTTP response to HTTPS client|/v2/\S{0,200} http\s*:\s*server gave HTTP response to HTTPS client'
  title: The registry speaks plain HTTP but the node expects TLS
  why: Container runtimes use HTTPS unless the registry is listed as insecure.
  check:
    - 'cat /etc/containers/registries.conf  # on the node'
  fix:
    - Serve the registry over TLS, or list it as insecure (`--insecure-registry` in a Magnum cluster template).
  upstream: containers/image docker/docker_client.go
  examples:
    match: ['pinging container registry 192.0.2.9:5000: Get "https://192.0.2.9:5000/v2/": http: server gave HTTP response to HTTPS client']
    no_match: ['pinging container registry quay.io']

- id: registry-wrong-platform
  role: cause
  category: registry
  match: 'no image found in (?:manifest list|image index) for architecture|no matching manifest for \S+ in the manifest list|no match for platform in manifest'
  title: The image is not built for the node's architecture
  why: The tag exists, but has no variant for this CPU.
  check:
    - skopeo inspect --raw docker://{container_image}
  fix:
    - Use an image built for the node's architecture, or a flavor of the image's.
  upstream: containers/image internal/manifest/docker_schema2_list.go
  examples:
    match: ['no matching manifest for linux/arm64/v8 in the manifest list entries']
    no_match: ['manifest list pulled']

- id: registry-format-unsupported
  role: cause
  category: registry
  match: 'Pulling Schema 1 images have been deprecated|unsupported schema version \d|unsupported docker v2s2 media type|missing signature key|manifest\.v1\+prettyjws\\?" is no longer supported'
  title: The runtime cannot read the image's format
  why: The image is too old for this runtime, or the runtime is too old for the image.
  check:
    - skopeo inspect --raw docker://{container_image}
  fix:
    - Push the image again in a format that the runtime reads, or use a newer node image.
  upstream: containerd/containerd core/remotes/docker/resolver.go
  examples:
    match: ['Error response from daemon: missing signature key']
    no_match: ['signature verified']

- id: registry-bad-reference
  role: cause
  category: invalid-config
  match: 'invalid reference format|InvalidImageName'
  title: An image name is malformed
  why: A prefix or tag is empty, has upper-case letters or a URL scheme, or lacks its slash.
  check:
    - openstack coe cluster show {cluster_id} -c labels
  fix:
    - Correct the image name. In Magnum, container_infra_prefix has no scheme and ends with a slash.
  upstream: containers/image docker/reference/reference.go
  examples:
    match: ['Error: invalid reference format']
    no_match: ['reference resolved']

- id: registry-short-name
  role: cause
  category: invalid-config
  match: 'short-name \S+ did not resolve to an alias|short-name resolution enforced but cannot prompt'
  title: An image is named without its registry
  why: Podman and CRI-O do not guess which registry a short name is on.
  check:
    - 'cat /etc/containers/registries.conf  # on the node'
  fix:
    - Give the image's full name, with the registry's host.
  upstream: containers/image pkg/shortnames/shortnames.go
  examples:
    match: ['Error: short-name resolution enforced but cannot prompt without a TTY']
    no_match: ['Resolved "fedora" as an alias']

- id: registry-pull-failed
  role: symptom
  match: 'ImagePullBackOff|ErrImagePull|Back-off pulling image(?: \S+)?|failed to pull (?:and unpack )?image(?: \S+)?|initializing source docker://\S+|unable to pull \S+'
  title: A container image cannot be pulled
  why: The pull failed and is retried. The text after the image's name, or the pod's events, give the reason.
  likely:
    - The tag does not exist in that registry.
    - The node cannot resolve or reach the registry, or needs a proxy.
    - The registry wants a login or limits the rate.
  check:
    - kubectl get events -A --field-selector reason=Failed
    - skopeo inspect docker://{container_image}
  persistent: true
  upstream: kubernetes/kubernetes pkg/kubelet/images/image_manager.go
  examples:
    match: ['Back-off pulling image "registry.example.org/cni:v3"']
    no_match: ['Successfully pulled image "registry.example.org/cni:v3"']

- id: container-name-in-use
  role: cause
  category: conflict
  match: 'the container name \S+ is already in use by'
  title: A container of that name is left from an earlier run
  why: The unit cannot create its container while the old one holds the name, which often follows an unclean reboot.
  check:
    - 'sudo podman ps -a --external  # on the node'
  fix:
    - '(node) Remove the old container and restart its unit: `sudo podman rm -f NAME`.'
  upstream: containers/storage containers.go
  examples:
    match: ['error creating container storage: the container name "etcd" is already in use by "9f1c"']
    no_match: ['container name is etcd']

- id: container-runtime-down
  role: cause
  category: bootstrap
  match: 'container runtime is not running|Cannot connect to the Docker daemon|Failed to start (?:Docker Application Container Engine|containerd container runtime)|dial unix (?:/var)?/run/(?:containerd/containerd|crio/crio|dockershim)\.sock\s*:\s*connect\s*:\s*[a-z ]+'
  title: The container runtime is not running on the node
  why: Nothing answers on the runtime's socket, so no container can start. It failed to start, or the socket's path is wrong.
  check:
    - 'sudo journalctl -u containerd -u crio -u docker --no-pager -n 100  # on the node'
  fix:
    - Mend what the runtime's log reports and start it, or point criSocket at the runtime that the image has.
  generic: true
  upstream: kubernetes/kubernetes cmd/kubeadm/app/util/runtime/runtime.go
  examples:
    match: ['Cannot connect to the Docker daemon at unix:///var/run/docker.sock. Is the docker daemon running?']
    no_match: ['container runtime initialized']

- id: container-cri-unavailable
  role: cause
  category: bootstrap
  match: 'unknown service runtime\.v1\w*\.(?:Runtime|Image)Service|CRI v1 (?:runtime|image) API is not implemented'
  title: The runtime does not offer the CRI version that kubelet needs
  why: containerd's CRI plugin is disabled, or containerd is older than 1.6 under Kubernetes 1.26 or later.
  check:
    - 'containerd --version  # on the node'
    - 'grep disabled_plugins /etc/containerd/config.toml  # on the node'
  fix:
    - Enable the CRI plugin or use a newer containerd. In Magnum, set the containerd_version label.
  explains: [container-runtime-down]
  upstream: kubernetes/kubernetes pkg/kubelet/cri/remote/remote_runtime.go
  examples:
    match: ['rpc error: code = Unimplemented desc = unknown service runtime.v1.RuntimeService']
    no_match: ['Using CRI v1 runtime API']

- id: container-storage-driver
  role: cause
  category: bootstrap
  match: 'error initializing graphdriver|is not supported over (?:xfs|overlayfs|btrfs|extfs)|backing xfs filesystem is formatted without d_type support|Failed to start Docker Storage Setup'
  title: The container runtime cannot set up its storage
  why: The storage driver does not suit the disk or the image. With devicemapper, Magnum needs a separate Docker volume.
  check:
    - 'sudo journalctl -u docker -u docker-storage-setup --no-pager -n 100  # on the node'
  fix:
    - Use the overlay2 driver (`--docker-storage-driver overlay2` in a Magnum cluster template).
  explains: [container-runtime-down]
  upstream: moby/moby daemon/internal/layer/layer_store.go
  examples:
    match: ['Error starting daemon: error initializing graphdriver: driver not supported']
    no_match: ['using graphdriver overlay2']

- id: container-config-invalid
  role: cause
  category: invalid-config
  match: 'containerd\s*:\s*failed to load TOML|unable to configure the Docker daemon with file|failed to load plugin io\.containerd\.grpc\.v1\.cri.{0,40}?invalid plugin config'
  title: The container runtime's configuration is invalid
  why: The runtime refuses a setting in its file, often a registry mirror added at boot.
  check:
    - 'sudo journalctl -u containerd -u docker --no-pager -n 50  # on the node'
  fix:
    - Correct config.toml or daemon.json in the bootstrap configuration.
  explains: [container-runtime-down, container-cri-unavailable]
  upstream: moby/moby daemon/config/config.go
  examples:
    match: ['containerd: failed to load TOML: /etc/containerd/config.toml: (12, 2): duplicated tables']
    no_match: ['containerd successfully booted']

- id: container-entrypoint-missing
  role: cause
  category: bootstrap
  match: 'executable file (?:\S+ )?not found in \$PATH|exec (?:user process caused|/\S+)\W{1,4}exec format error'
  title: A program is missing from its image or cannot run there
  why: The image is not the one that the unit or pod was written for, or is built for another CPU.
  check:
    - 'systemctl --failed  # on the node'
  fix:
    - Use an image and tag that hold the program for this architecture.
  upstream: golang/go src/os/exec/lp_unix.go
  examples:
    match: ['exec: "kube-apiserver": executable file not found in $PATH']
    no_match: ['executable found in $PATH']

- id: container-sandbox-failed
  role: symptom
  match: 'Failed (?:to )?create pod sandbox|FailedCreatePodSandBox'
  title: The runtime cannot set up a pod
  why: Before any container starts, the runtime pulls the pause image and has the CNI plugin connect the pod.
  likely:
    - The CNI plugin is not running on the node.
    - The pause image cannot be pulled.
  check:
    - kubectl get pods -A -o wide
    - 'sudo journalctl -u kubelet --no-pager -n 100  # on the node'
  persistent: true
  upstream: kubernetes/kubernetes pkg/kubelet/kuberuntime/kuberuntime_manager.go
  examples:
    match: ['Failed to create pod sandbox']
    no_match: ['Created pod sandbox']

- id: container-nothing-to-remove
  role: noise
  match: 'No such container\s*:\s*(?:kube|etcd|heat-container)|no container with (?:name or ID|ID or name) \\?"?(?:kube|etcd|heat-container)[\w-]*\\?"? found'
  title: There is no old container to remove
  why: Magnum's units remove their container before each start, and the first time there is none.
  upstream: containers/podman libpod/define/errors.go
  examples:
    match: ['Error: no container with name or ID "etcd" found: no such container']
    no_match: ['container etcd died']
