# Errors that gophercloud, the Go client for OpenStack, makes up itself.

- id: gophercloud-image-not-found
  role: cause
  category: missing-resource
  match: 'Unable to find image with name (?!or id|[IWEF]\d{4} |\d{4}-\d\d-\d\d[T ]\d)(?:\\*["''])?(?<image>[\w<*$][^\s"\\,]*)'
  title: Glance has no image named {image}
  why: No image that this project can see has the name in the machine's spec.
  check:
    - openstack image list --name {image}
  fix:
    - Upload the image or share it with the project, or correct its name in the spec.
  upstream: gophercloud/gophercloud errors.go
  examples:
    match: ['Create new server err: Unable to find image with name rhcos-shop']
    no_match:
      - 'Unable to find image with name'
      - 'Unable to find image with name  W0102 03:04:05.000006 1 controller.go:7] next'

- id: gophercloud-image-name-empty
  role: cause
  category: software-bug
  match: 'Unable to find image with name(?:[\s"''\\.,|`*]*$|\s{2,}|\s+(?:[IWEF]\d{4} |\d{4}-\d\d-\d\d[T ]\d)|\s*\\*"(?:\s|,|\})|\s*\\n)'
  title: The controller looked up an image with an empty name
  why: The name is blank in the request. Old machine controllers look the image up even when the machine boots from a volume and so names none.
  check:
    - oc -n openshift-machine-api get machine {machine} -o yaml
  fix:
    - Upgrade the machine controller. Until then, also set `image` in the provider spec to an image that exists.
  upstream: gophercloud/gophercloud errors.go
  examples:
    match:
      - 'Create new server err: Unable to find image with name'
      - 'Unable to find image with name W0102 03:04:05.000006 1 controller.go:7] next'
    no_match: ['Unable to find image with name rhcos-shop']

- id: gophercloud-name-not-found
  role: cause
  category: missing-resource
  match: 'Unable to find (?<kind>flavor|network|subnet|security group|port|volume|server|snapshot|share) with name(?! or id)(?: (?<name>[^\s"\\,]+))?'
  title: 'There is no {kind} of that name[[: {name}]]'
  why: The client listed what the project can see and found nothing with the name in the spec.
  check:
    - openstack flavor list
    - openstack network list
  fix:
    - Correct the name in the spec, or create the {kind} or share it with the project.
  upstream: gophercloud/gophercloud errors.go
  examples:
    match: ['error getting flavor id from flavor name m7.huge: Unable to find flavor with name m7.huge']
    no_match: ['Unable to find flavor m7.huge.']

- id: gophercloud-name-ambiguous
  role: cause
  category: invalid-config
  match: 'Found \d+ (?:images matching|flavors matching|networks matching|subnets matching|security groups matching|volumes matching|ports matching)(?: (?<name>[^\s"\\,]+))?'
  title: 'Several resources have the name in the spec[[: {name}]]'
  why: OpenStack allows duplicate names, and the client will not choose among them.
  check:
    - openstack image list --sort name:asc
    - openstack network list
  fix:
    - Use the ID in the spec, or rename the duplicates.
  upstream: gophercloud/gophercloud errors.go
  examples:
    match: ['Found 2 images matching rhcos']
    no_match: ['Found 2 images']

- id: gophercloud-endpoint-missing
  role: cause
  category: missing-resource
  match: 'No suitable endpoint could be found in the service catalog'
  title: A service that is needed is not in the catalog
  why: The catalog has no endpoint of that type for the region and interface in the credentials. Often the region is wrong, or the cloud has no Octavia.
  check:
    - openstack catalog list
  fix:
    - Correct the region or interface in clouds.yaml or cloud.conf, or turn off the feature that needs the service.
    - (operator) Or register the service.
  upstream: gophercloud/gophercloud openstack/errors.go
  examples:
    match: ['failed to create load balancer service client: No suitable endpoint could be found in the service catalog.']
    no_match: ['endpoint found in the service catalog']

- id: gophercloud-endpoint-ambiguous
  role: cause
  category: invalid-config
  match: 'Discovered \d+ matching endpoints'
  title: The catalog has several endpoints for one service
  why: With no region set, the client cannot choose among them.
  check:
    - openstack catalog list
  fix:
    - Set the region in clouds.yaml or cloud.conf.
  upstream: gophercloud/gophercloud openstack/errors.go
  examples:
    match: ['Discovered 2 matching endpoints: []tokens.Endpoint{}']
    no_match: ['Discovered endpoint']

- id: gophercloud-credentials-incomplete
  role: cause
  category: invalid-config
  match: 'You must provide (?:exactly one of DomainID or DomainName|a password to authenticate|at most one of ProjectID|either a Project or Domain|an Application Credential Secret)|Exactly one of (?:Username and UserID|PasswordCredentials and TokenCredentials) must be provided|may not be provided when authenticating with a|ProjectID must be supplied alone|Missing input for argument \[(?:auth_url|authURL|Username|Password)\]'
  title: The OpenStack credentials are incomplete or contradictory
  why: The client refused them before calling Keystone. A domain, password or URL is missing, or the cloud's name is not in the file.
  check:
    - openstack token issue -c project_id
  fix:
    - Complete clouds.yaml or cloud.conf as the message says, check the cloud's name, and update the secret.
  upstream: gophercloud/gophercloud errors.go
  examples:
    match:
      - 'You must provide exactly one of DomainID or DomainName to authenticate by Username'
      - 'auth option failed for cloud : Missing input for argument [auth_url]'
    no_match: ['Missing input for argument [Name]']

- id: gophercloud-argument-missing
  role: cause
  category: invalid-config
  match: 'Missing input for argument \[(?!auth_?url|Username|Password)(?<argument>[\w./]+)\]|Invalid input provided for argument|One and only one of the (?:flavor|image) ID and the'
  title: 'A required value is empty in the request[[: {argument}]]'
  why: The client refused to send the request. A field of the spec is unset, or something that the controller should have found was not there.
  check:
    - (if openshift) oc -n openshift-machine-api get machine {machine} -o yaml
    - kubectl -n {namespace} describe openstackcluster {cluster}
  fix:
    - Set the field that supplies the value, such as the external network for a floating IP.
  upstream: gophercloud/gophercloud errors.go
  examples:
    match: ['error creating floating IP: Missing input for argument [FloatingNetworkID]']
    no_match: ['Missing input for argument [auth_url]']

- id: gophercloud-cloud-unknown
  role: cause
  category: invalid-config
  match: 'does not exist in clouds\.yaml|no clouds\.yaml file found|unable to load clouds\.yaml|not found in clouds\.yaml'
  title: The cloud is not defined in clouds.yaml
  why: The file cannot be read, or has no entry of the name asked for.
  check:
    - openstack configuration show
  fix:
    - Make the cloud's name match an entry of clouds.yaml, and put the file where the program reads it.
  upstream: gophercloud/utils openstack/clientconfig/requests.go
  examples:
    match: ['cloud prod does not exist in clouds.yaml']
    no_match: ['loaded clouds.yaml']

- id: gophercloud-auth-failed
  role: cause
  category: auth
  match: '(?:^\s*|[:=]\s*\\*"?)Authentication failed(?!\s+(?:for|to|due|because|with)\b)'
  title: Keystone refused the credentials
  why: This is how the Go client reports HTTP 401. The password or application credential is wrong or has expired, or the user has no role in the project.
  check:
    - openstack token issue -c project_id
  fix:
    - Put working credentials in the secret that holds clouds.yaml or cloud.conf, and restart the controller.
  generic: true
  upstream: gophercloud/gophercloud errors.go
  examples:
    match:
      - 'providerClient authentication err: Authentication failed'
      - 'New openstack client created failed with config: Authentication failed'
    no_match:
      - 'Authentication succeeded'
      - 'fatal: Authentication failed for user git'

- id: gophercloud-identity-url
  role: cause
  category: invalid-config
  match: 'no supported version available from endpoint|unrecognized identity version|(?:Post|Get) \\*"?/(?:v3/)?(?:auth/tokens)?\\*"?\s*:\s*unsupported protocol scheme'
  title: The Keystone URL is empty or does not lead to Keystone
  why: The client found no identity API at auth_url.
  check:
    - openstack catalog show identity
  fix:
    - Set auth_url to Keystone's endpoint, with its scheme and /v3.
  upstream: gophercloud/gophercloud openstack/utils/choose_version.go
  examples:
    match: ['No supported version available from endpoint https://cloud.example.org/']
    no_match: ['supported version v3']

- id: gophercloud-decode-failed
  role: cause
  category: software-bug
  match: 'json\s*:\s*cannot unmarshal \w+(?: \S+)? into Go struct field \.?(?:servers?|flavors?|ports?|volumes?|networks?|images?|subnets?|loadbalancers?|token|tmp)[. ]'
  title: The client cannot decode the cloud's answer
  why: A field has a type that this build of the client does not expect, usually because the cloud is much newer, older or modified.
  check:
    - openstack versions show
  fix:
    - Upgrade the controller, or report the field to its maintainers.
  upstream: golang/go src/encoding/json/decode.go
  examples:
    match: ['json: cannot unmarshal string into Go struct field Server.image of type int']
    no_match: ['json: decoded server']

- id: gophercloud-not-found
  role: symptom
  match: 'Resource not found(?=\\?"|\W*$)'
  title: OpenStack answered 404, and the client dropped the details
  why: Old releases of the Go client print neither the URL nor the body.
  likely:
    - An ID in the spec (network, subnet, image, flavor, security group) does not exist.
    - The cloud lacks an extension or microversion that the controller uses.
  check:
    - openstack versions show
    - openstack extension list --network
  upstream: gophercloud/gophercloud errors.go
  examples:
    match: ['error creating port: Resource not found']
    no_match: ['Resource not found: [GET https://cloud.example.org/v2.0/ports/1], error message: gone']

- id: gophercloud-server-error
  role: symptom
  match: '(?:err|error|instance|server|port|balancer|IP)\s*[:=]\s*\\*"?Internal Server Error(?=\\*"|\W*$)'
  title: OpenStack answered 500, and the client dropped the details
  why: Old releases of the Go client print neither the URL nor the body. The service's own log has the exception.
  likely:
    - The service named by the failed step cannot reach its database, message queue or another service.
  check:
    - openstack compute service list
    - openstack network agent list
  upstream: gophercloud/gophercloud errors.go
  examples:
    match: ['error creating port: Internal Server Error']
    no_match: ['500 Internal Server Error']

- id: gophercloud-not-json
  role: cause
  category: invalid-config
  match: 'invalid character ''<'' looking for beginning of value'
  title: An endpoint answered with a web page instead of JSON
  why: The URL leads to a dashboard or proxy rather than the API, often because auth_url lacks its port or path.
  check:
    - openstack catalog list
  fix:
    - Correct auth_url or the service's endpoint, or exempt it from the proxy.
  generic: true
  upstream: golang/go src/encoding/json/scanner.go
  examples:
    match: ['providerClient authentication err: invalid character ''<'' looking for beginning of value']
    no_match: ['invalid character in name']
