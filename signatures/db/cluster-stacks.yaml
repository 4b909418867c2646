# The Cluster Stacks provider for OpenStack, which turns a release into node images in Glance.

- id: cluster-stack-node-images-missing
  role: cause
  category: missing-resource
  match: 'failed to read node-images file (?<file>[^\s:"]+)'
  title: The cluster stack's release has no {file}
  why: The provider downloads a release and reads from its node-images.yaml which images Glance needs. This release was published without that file, or the download was incomplete.
  check:
    - kubectl get openstackclusterstackreleases -A
  fix:
    - 'Use a release that has a node-images.yaml, or publish this one again with it. A stack that brings its images by other means needs no provider: set `noProvider: true` in the ClusterStack.'
  upstream: SovereignCloudStack/cluster-stack-provider-openstack internal/controller/openstackclusterstackrelease_controller.go
  examples:
    match:
      - 'failed to get node images from local: failed to read node-images file /tmp/r/node-images.yaml: open /tmp/r/node-images.yaml: no such file or directory'
    no_match:
      - 'read node-images file /tmp/r/node-images.yaml'

- id: cluster-stack-release-invalid
  role: cause
  category: invalid-config
  match: 'failed to unmarshal node-images|failed to cut release tag'
  title: The cluster stack's release is malformed
  why: Its node-images.yaml is not the YAML that the provider expects, or its tag is not of the form PROVIDER-NAME-MAJOR-MINOR-VERSION.
  check:
    - kubectl get openstackclusterstackreleases -A
  fix:
    - Correct the release and publish it under a new version.
  upstream: SovereignCloudStack/cluster-stack-provider-openstack internal/controller/openstackclusterstackrelease_controller.go
  examples:
    match:
      - 'failed to get node images from local: failed to unmarshal node-images: yaml: line 3: did not find expected key'
    no_match:
      - 'unmarshalled node-images'

- id: cluster-stack-download-failed
  role: symptom
  match: 'failed to download release assets'
  title: The cluster stack's release could not be downloaded
  why: The provider fetches each release from its Git host or OCI registry.
  likely:
    - The release does not exist, or the provider's token is wrong or rate-limited.
  check:
    - kubectl get openstackclusterstackreleases -A
  upstream: SovereignCloudStack/cluster-stack-provider-openstack internal/controller/openstackclusterstackrelease_controller.go
  examples:
    match:
      - 'failed to download release assets: failed to fetch release tag "a-b-1-30-v1"'
    no_match:
      - 'downloaded release assets'

- id: cluster-stack-image-import-slow
  role: symptom
  match: 'wait for the image (?<image>\S+) to transition to the ACTIVE status exceeds the timeout'
  title: Glance did not finish importing the node image {image}
  why: The provider has Glance download the image from its URL, and stopped waiting.
  likely:
    - Glance cannot reach the image's URL, or its web-download import method is off.
  check:
    - openstack image show {image} -c status -c properties
  upstream: SovereignCloudStack/cluster-stack-provider-openstack internal/controller/openstacknodeimagerelease_controller.go
  examples:
    match:
      - 'timeout - wait for the image node-v1 to transition to the ACTIVE status exceeds the timeout duration 30 minutes'
    no_match:
      - 'waiting for the image node-v1 to become ACTIVE'
