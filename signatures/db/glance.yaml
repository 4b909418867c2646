- id: glance-image-missing
  role: cause
  category: missing-resource
  match: 'No images? matching|The Image \((?<image>[^)]{1,200})\) could not be found|Image (?<image>[^\s"''\\,;()]*[^\s"''\\,;().:]) could not be found|No image found with ID|Can not find requested image|No Image found for(?: (?<image>[^\s"''\\,;()]*[^\s"''\\,;().:]))?'
  title: The image[[ {image}]] does not exist
  why: The project can see no image of that name or ID. It may be private, hidden or deleted.
  check:
    - openstack image list
  fix:
    - Name an image from that list, upload it, or have its owner share it.
  upstream: openstack/heat heat/engine/clients/client_exception.py
  examples:
    match:
      - 'Error validating value ''fcos'': No images matching {''name'': ''fcos''}.'
      - 'Image 4b2c could not be found.'
    no_match:
      - 'Found image fcos'

- id: glance-image-ambiguous
  role: cause
  category: invalid-config
  match: 'No images? unique match found for|Multiple images exist with same name'
  title: Several images have the name that was given
  why: Image names need not be unique, and public images count too.
  check:
    - openstack image list
  fix:
    - Use the image's ID, or rename the duplicates.
  upstream: openstack/heat heat/engine/clients/client_exception.py
  examples:
    match:
      - 'No images unique match found for {''name'': ''fcos''}.'
    no_match:
      - 'One match found for fcos'

- id: glance-image-not-active
  role: cause
  category: missing-resource
  match: 'Image (?<image>[^\s"''\\,;()]*[^\s"''\\,;().:]) is not active|Image status is required to be|requested image has been deactivated'
  title: The image[[ {image}]] is not active
  why: Its upload has not finished or has failed, or it was deactivated.
  check:
    - openstack image show {image} -c status
  fix:
    - Wait for the upload, or repeat it.
    - 'If the image was deactivated, activate it: `openstack image set --activate {image}`.'
  upstream: openstack/nova nova/exception.py
  examples:
    match:
      - 'Image 4b2c is not active. (HTTP 400)'
    no_match:
      - 'Image 4b2c is active'

- id: glance-image-forbidden
  role: cause
  category: auth
  match: 'Not authorized for image'
  title: The project may not use the image
  why: The image is private to another project, or policy forbids its download.
  check:
    - openstack image list --shared
  fix:
    - Have its owner share it (`openstack image add project {image} {project}`), then accept it.
  upstream: openstack/nova nova/exception.py
  examples:
    match:
      - 'Not authorized for image 4b2c.'
    no_match:
      - 'Authorized for image 4b2c'

- id: glance-image-unusable
  role: cause
  category: invalid-config
  match: 'Image \S+ is unacceptable|Image not in a supported format|Image content does not match disk_format'
  title: The image's content cannot be used
  why: The file is not what its disk_format says, is still compressed, or fails the safety check.
  check:
    - qemu-img info IMAGE_FILE
  fix:
    - Unpack the file and upload it again with the right `--disk-format`.
  upstream: openstack/nova nova/exception.py
  examples:
    match:
      - 'Image 4b2c is unacceptable: Image is not raw format'
    no_match:
      - 'Image 4b2c is raw'

- id: glance-image-data-lost
  role: cause
  category: storage
  match: 'Corrupt image download|Image has no associated data'
  title: The image's data is missing or damaged
  why: Glance has the record but not the right bytes. With a file store, controllers may not share the directory.
  check:
    - openstack image show {image}
  fix:
    - Upload the image again.
    - (operator) Check Glance's store.
  upstream: openstack/python-glanceclient glanceclient/common/utils.py
  examples:
    match:
      - '[Errno 32] Corrupt image download. Checksum was 1a expected 2b'
    no_match:
      - 'Image download complete'

- id: glance-store-full
  role: cause
  category: capacity
  match: 'Image storage media is full|not enough disk space on the image storage media'
  title: Glance's store is full
  why: There is no room for the image's data.
  check:
    - '{in:glance-api} df -h /var/lib/glance  # on each controller'
  fix:
    - (operator) Add space to the store.
    - (destroys) As a last resort, delete images that nothing uses; servers cannot be rebuilt from them afterwards.
  upstream: openstack/glance glance/api/v2/image_data.py
  examples:
    match:
      - 'Image storage media is full: There is not enough disk space on the image storage media.'
    no_match:
      - 'Image stored'

- id: glance-quota-exceeded
  role: cause
  category: quota
  match: 'Image exceeds the storage quota|The provided image is too large'
  title: The image is over a Glance limit
  why: Glance limits the size of one image and of all a project's images.
  check:
    - openstack image list --private --long
  fix:
    - Raise `user_storage_quota` or `image_size_cap` in {settings:glance-api}.
    - (destroys) As a last resort, delete images that nothing uses; servers cannot be rebuilt from them afterwards.
  upstream: openstack/glance glance/api/v2/image_data.py
  examples:
    match:
      - 'Image exceeds the storage quota: 2 bytes remain'
    no_match:
      - 'Image is within the storage quota'

- id: glance-unreachable
  role: cause
  category: connectivity
  match: 'Connection to glance (?:host .{1,100}? )?failed'
  title: A service cannot reach Glance
  why: The image could not be fetched from the image endpoint.
  check:
    - openstack catalog show image
  fix:
    - (operator) Start glance-api, or correct the endpoint that the caller uses.
  generic: true
  upstream: openstack/nova nova/exception.py
  examples:
    match:
      - 'Connection to glance host http://192.0.2.7:9292 failed'
    no_match:
      - 'Connected to glance'
