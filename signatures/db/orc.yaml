# The OpenStack Resource Controller, which uploads and finds the images that CAPO refers to.

- id: orc-image-hash
  role: cause
  category: invalid-config
  match: 'download hash verification failed(?:\. got\s*:\s*(?<got>[0-9a-f]+))?'
  title: The downloaded image does not have the hash in the Image's spec
  why: ORC checks the file as it was published, before it is decompressed, and gives up after five attempts. Every machine that uses the Image fails.
  check:
    - kubectl -n {namespace} describe images.openstack.k-orc.cloud
  fix:
    - Compare spec.resource.content.download.hash with the published checksum[[ (the download has {got})]]. The content cannot be edited, so create the Image again with the right hash or URL.
  upstream: k-orc/openstack-resource-controller internal/controllers/image/upload.go
  examples:
    match: ['error writing data to glance: Put "https://glance/v2/images/1/file": download hash verification failed. got: 6af4']
    no_match: ['download hash verified']

- id: orc-image-compression
  role: cause
  category: invalid-config
  match: 'error opening (?:xz|gz) compression|unsupported compression algorithm|bzip2 data invalid'
  title: The downloaded image is not compressed as the Image's spec says
  why: The URL gives another format, or an error page.
  check:
    - kubectl -n {namespace} describe images.openstack.k-orc.cloud
  fix:
    - Create the Image again with the right URL and spec.resource.content.download.decompress.
  upstream: k-orc/openstack-resource-controller internal/controllers/image/upload.go
  examples:
    match: ['opening https://example.org/a.gz: error opening gz compression: gzip: invalid header']
    no_match: ['opened gz compression']

- id: orc-image-gave-up
  role: symptom
  match: '(?:Image [\w./-]+ failed\s*:\s*)?(?:Unable to download content after \d+ attempts|a glance error occurred while saving image content)'
  title: ORC gave up uploading the image
  why: Each attempt's error is in ORC's own log. Machines that use the Image get no server.
  likely:
    - The file does not have the hash in the spec.
    - ORC or Glance cannot reach the URL, or Glance has no room.
  check:
    - kubectl -n {namespace} describe images.openstack.k-orc.cloud
    - kubectl -n orc-system logs deploy/orc-controller-manager --tail=200
  explains: [capo-step-failed]
  upstream: k-orc/openstack-resource-controller internal/controllers/image/actuator.go
  examples:
    match: ['reconciliation cannot continue: Image shop/node failed: Unable to download content after 5 attempts']
    no_match: ['Downloaded 120MB']

- id: orc-import-waits
  role: cause
  category: missing-resource
  match: 'Waiting for OpenStack resource to be created externally|referenced resource does not exist in OpenStack'
  title: ORC finds nothing in OpenStack that matches the import
  why: An unmanaged object waits, with no error, until its filter or ID finds something that the project can see.
  check:
    - kubectl -n {namespace} describe images.openstack.k-orc.cloud
    - openstack image list
  fix:
    - Upload or share the image, or create the object again with the right spec.import.
  persistent: true
  upstream: k-orc/openstack-resource-controller internal/controllers/generic/reconciler/resource_actions.go
  examples:
    match: ['Waiting for OpenStack resource to be created externally']
    no_match: ['Waiting for OpenStack resource to be ready']

- id: orc-import-ambiguous
  role: cause
  category: invalid-config
  match: 'found more than one matching OpenStack resource'
  title: More than one OpenStack resource matches what ORC looks for
  why: An import or an adoption must find exactly one.
  check:
    - kubectl -n {namespace} describe images.openstack.k-orc.cloud
    - openstack image list
  fix:
    - Import by ID, or rename the duplicates.
  upstream: k-orc/openstack-resource-controller internal/controllers/generic/reconciler/resource_actions.go
  examples:
    match: ['found more than one matching OpenStack resource during import']
    no_match: ['found one matching OpenStack resource']

- id: orc-resource-deleted
  role: cause
  category: missing-resource
  match: 'resource has been deleted from OpenStack'
  title: The resource behind an ORC object was deleted from OpenStack
  why: ORC does not make it again by itself.
  check:
    - kubectl -n {namespace} describe images.openstack.k-orc.cloud
  fix:
    - (destroys) Delete the ORC object, whose resource is gone already, and apply it again. The new resource has another ID.
  upstream: k-orc/openstack-resource-controller internal/controllers/generic/reconciler/resource_actions.go
  examples:
    match: ['resource has been deleted from OpenStack']
    no_match: ['Resource deletion confirmed']

- id: orc-cloud-unknown
  role: cause
  category: invalid-config
  match: 'no cloud named\s*:\s*(?<cloud>[\w.-]+), in the provided config'
  title: The credentials' clouds.yaml has no cloud {cloud}
  why: cloudName must be a key under clouds in the secret.
  check:
    - kubectl -n {namespace} get secrets
  fix:
    - Correct cloudName, or the entry in clouds.yaml.
  upstream: k-orc/openstack-resource-controller internal/scope/provider.go
  examples:
    match: ['no cloud named: prod, in the provided config']
    no_match: ['cloud named prod']

- id: orc-not-installed
  role: cause
  category: missing-resource
  match: 'no matches for kind \\*"Image\\*" in (?:version|group) \\*"openstack\.k-orc\.cloud'
  title: ORC is not installed
  why: CAPO 0.12 and later watch its Image kind, and clusterctl does not install it.
  check:
    - kubectl get crd images.openstack.k-orc.cloud
  fix:
    - Apply the install.yaml of an ORC release to the management cluster.
  explains: [kube-kind-unknown]
  upstream: kubernetes-sigs/cluster-api-provider-openstack controllers/openstackserver_controller.go
  examples:
    match: ['no matches for kind "Image" in version "openstack.k-orc.cloud/v1alpha1"']
    no_match: ['no matches for kind "Image" in version "example.org/v1"']
