- id: heat-engine-went-down
  role: cause
  category: control-plane
  match: 'Engine went down during (?:stack|resource)|went down when stack'
  title: A Heat engine stopped in the middle of the operation
  why: heat-engine was restarted or killed while it held the stack, often for lack of memory. The work was not resumed.
  check:
    - openstack orchestration service list
    - 'journalctl -k --no-pager | grep -i oom  # on the controller'
  fix:
    - (controller) Find why heat-engine stopped, and keep it running.
  upstream: openstack/heat heat/engine/service.py
  examples:
    match:
      - 'Engine went down during stack UPDATE'
    no_match:
      - 'Engine 9a started'

- id: heat-action-in-progress
  role: cause
  category: conflict
  match: 'already has an action \((?<action>\w+)\) in progress|has an action \((?<action>\w+)\) in progress or failed state|Updating a stack when (?:it is|another action)'
  title: The stack is busy with another operation[[ ({action})]]
  why: Heat runs one operation on a stack at a time. A dead engine can leave one in progress for good.
  check:
    - openstack stack event list --nested-depth 5 {stack_id}
    - openstack orchestration service list
  fix:
    - (reads) Wait for it to end.
    - 'Or stop it, if it is a create or an update; what it has done stays: `openstack stack cancel --no-rollback {stack_id}`.'
    - '(destroys) If its engine is gone, stop every heat-engine and mark the stack as failed. Heat warns that this can destroy, since it drops the locks of work in progress: `{in:heat-api} heat-manage reset_stack_status {stack_id}`.'
  upstream: openstack/heat heat/common/exception.py
  examples:
    match:
      - 'Stack shop already has an action (UPDATE) in progress.'
    no_match:
      - 'Stack shop has no action in progress'

- id: heat-stack-exists
  role: cause
  category: conflict
  match: 'The Stack \((?<name>[^\s"''\\,;()]*[^\s"''\\,;().:])\) already exists'
  title: A stack named {name} exists already
  why: Stack names are unique in a project, and a failed stack keeps its name.
  check:
    - openstack stack show {name}
  fix:
    - Use another name, or update the stack that has this one.
  upstream: openstack/heat heat/common/exception.py
  examples:
    match:
      - 'The Stack (shop) already exists.'
    no_match:
      - 'The Stack (shop) could not be found.'

- id: heat-stack-limit
  role: cause
  category: quota
  match: 'You have reached the maximum (?!clusters)(?<what>[\w ]+?) per (?:tenant|project|stack)'
  title: The project has as many {what} as Heat allows
  why: Heat has limits of its own, set in heat.conf and not in the project's quotas.
  check:
    - openstack stack list
  fix:
    - Raise `max_stacks_per_tenant`, or its counterpart for {what}, in {settings:heat-engine}.
    - (destroys) As a last resort, remove those that are no longer needed, with all that they hold.
  upstream: openstack/heat heat/engine/service.py
  examples:
    match:
      - 'Request limit exceeded: You have reached the maximum stacks per tenant, 100. Please delete some stacks.'
    no_match:
      - 'You have 12 stacks'

- id: heat-resource-limit
  role: cause
  category: quota
  match: 'Maximum resources per stack exceeded'
  title: The stack has more resources than Heat allows
  why: The limit counts the resources of all nested stacks together.
  check:
    - 'grep max_resources_per_stack {conf:heat-engine}  # on the controller'
  fix:
    - Split the stack.
    - Or raise `max_resources_per_stack` in {settings:heat-engine}.
  upstream: openstack/heat heat/common/exception.py
  examples:
    match:
      - 'Maximum resources per stack exceeded.'
    no_match:
      - 'max_resources_per_stack = 1000'

- id: heat-depth-limit
  role: cause
  category: quota
  match: 'Recursion depth exceeds \d+'
  title: Stacks are nested deeper than Heat allows
  why: Each group and nested template adds a level. A template that includes itself never ends.
  check:
    - 'grep max_nested_stack_depth {conf:heat-engine}  # on the controller'
  fix:
    - Flatten the templates.
    - Or raise `max_nested_stack_depth` in {settings:heat-engine}.
  upstream: openstack/heat heat/engine/resources/stack_resource.py
  examples:
    match:
      - 'Request limit exceeded: Recursion depth exceeds 5.'
    no_match:
      - 'maximum recursion depth exceeded'

- id: heat-size-limit
  role: cause
  category: quota
  match: 'exceeds maximum allowed size \(\d+ bytes|Template exceeds maximum allowed size|Permissible download limit exceeded'
  title: The template or request is larger than Heat allows
  why: Heat limits the size of one template and of a request with all its files.
  check:
    - 'grep -E ''max_template_size|max_json_body_size'' {conf:heat-engine}  # on the controller'
  fix:
    - Make the files smaller.
    - Or raise `max_template_size` and `max_json_body_size` in {settings:heat-engine}.
  upstream: openstack/heat heat/common/template_format.py
  examples:
    match:
      - 'JSON body size (2200000 bytes) exceeds maximum allowed size (1048576 bytes).'
    no_match:
      - 'Template size is 2000 bytes'

- id: heat-service-unavailable
  role: cause
  category: missing-resource
  match: 'Service (?<service>[^\s"''\\,;()]*[^\s"''\\,;().:]) is not available for resource type|endpoint is not in service catalog|Required extension \S+ in \S+ service is not available|Service (?<service>[^\s"''\\,;()]*[^\s"''\\,;().:]) does not have required endpoint in service catalog'
  title: The cloud lacks the service or extension that a resource needs[[ ({service})]]
  why: Heat offers a resource type only when its service is in the catalog for Heat's region and has the needed extension.
  check:
    - openstack catalog list
    - openstack extension list --network
  fix:
    - Leave the resource out.
    - (if !heat) In Magnum, turn off the load balancer or the volumes that need it.
    - (operator) Or deploy the service and register it.
  upstream: openstack/heat heat/common/exception.py
  examples:
    match:
      - 'HEAT-E99001 Service octavia is not available for resource type OS::Octavia::Pool, reason: Service endpoint not in service catalog.'
    no_match:
      - 'Service nova is available'

- id: heat-entity-missing
  role: cause
  category: missing-resource
  match: 'The (?!Stack|Resource)(?<what>\w+(?: \w+)?) \((?<name>[^)]{1,200})\) could not be found'
  title: The {what} {name} does not exist
  why: Heat looked it up by name and ID, and the project can see neither.
  check:
    - openstack stack resource show {resource_stack} {resource}
  fix:
    - Create it, or correct the name in the template or parameters.
  generic: true
  upstream: openstack/heat heat/common/exception.py
  examples:
    match:
      - 'The KeystoneRole (auditor) could not be found.'
    no_match:
      - 'The Stack (shop) could not be found.'

- id: heat-forbidden
  role: cause
  category: auth
  match: 'You are not authorized to use (?<action>[^\s"''\\,;()]*[^\s"''\\,;().:])|You are not authorized to complete this action'
  title: 'Heat''s policy forbids this[[: {action}]]'
  why: Some resource types and actions need the admin role, and users that Heat made for servers may do very little.
  check:
    - openstack role assignment list --names --project {project}
  fix:
    - Use an account with the needed role.
    - (operator) Or change Heat's policy file.
  upstream: openstack/heat heat/common/exception.py
  examples:
    match:
      - 'You are not authorized to use OS::Nova::Flavor.'
    no_match:
      - 'You are authorized'

- id: heat-domain-admin-refused
  role: cause
  category: auth
  match: 'Domain admin client authentication failed|Failed to create stack user project'
  title: Heat cannot log in as its stack domain's admin
  why: Heat makes users for servers in a Keystone domain of its own, with the account named in heat.conf.
  check:
    - openstack user list --domain heat
    - 'grep -E ''^stack_(user_domain|domain_admin\b)'' {conf:heat-engine}  # on the controller'
  fix:
    - Correct `stack_domain_admin`, its password and the domain in {settings:heat-engine}, and give it the admin role on that domain.
  upstream: openstack/heat heat/engine/clients/os/keystone/heat_keystoneclient.py
  examples:
    match:
      - 'Domain admin client authentication failed'
    no_match:
      - 'Using the domain admin client'

- id: heat-domain-unset
  role: cause
  category: invalid-config
  match: 'no stack domain id configured|heat\.conf misconfigured, cannot'
  title: Heat's stack domain is not set up
  why: Wait conditions and deployments need the stack user domain and its admin in heat.conf.
  check:
    - 'grep -E ''^stack_(user_domain|domain_admin\b)'' {conf:heat-engine}  # on the controller'
  fix:
    - Set `stack_user_domain_name`, `stack_domain_admin` and `stack_domain_admin_password` in {settings:heat-engine}.
  upstream: openstack/heat heat/engine/clients/os/keystone/heat_keystoneclient.py
  examples:
    match:
      - 'Cannot get stack domain user token, no stack domain id configured, please fix your heat.conf'
    no_match:
      - 'Using stack domain heat'

- id: heat-stack-user-role-missing
  role: cause
  category: auth
  match: 'Can''t find role (?<role>[^\s"''\\,;()]*[^\s"''\\,;().:])|to role (?<role>[^\s"''\\,;()]*[^\s"''\\,;().:]), check role exists'
  title: The role {role} does not exist in Keystone
  why: Heat gives this role to the users that it makes for servers.
  check:
    - openstack role list
  fix:
    - 'Create the role: `openstack role create {role}`.'
  upstream: openstack/heat heat/engine/clients/os/keystone/heat_keystoneclient.py
  examples:
    match:
      - 'Can''t find role heat_stack_user'
    no_match:
      - 'Found role heat_stack_user'

- id: heat-credential-missing
  role: cause
  category: auth
  match: 'Missing required credential(?:\s*:\s*roles \[u?\W{1,2}(?<role>[\w-]+))?'
  title: 'The request lacks a role or credential that Heat needs[[: {role}]]'
  why: To act later for the user, Heat needs a trust with the roles in trusts_delegated_roles, or the user's password.
  check:
    - openstack role assignment list --names --project {project}
  fix:
    - 'Grant the role: `openstack role add --project {project} --user {user} {role}`.'
    - Or leave `trusts_delegated_roles` empty in {settings:heat-engine}, so that the user's own roles are used.
  upstream: openstack/heat heat/common/exception.py
  examples:
    match:
      - 'Missing required credential: roles [''heat_stack_owner'']'
    no_match:
      - 'Stored the credential'

- id: heat-trust-failed
  role: cause
  category: auth
  match: 'Trust impersonation failed|trust token re-scoping failed|Keystone client authentication failed|no password, trust_id or token found'
  title: Heat cannot act for the stack's owner
  why: The stack's stored trust or credentials are missing or no longer work.
  check:
    - openstack trust list
    - 'grep -A8 -F ''[trustee]'' {conf:heat-engine} | grep -v password  # on the controller'
  fix:
    - Correct `[trustee]` in {settings:heat-engine}, and restore the owner's account and roles.
  upstream: openstack/heat heat/engine/clients/os/keystone/heat_keystoneclient.py
  examples:
    match:
      - 'Trust impersonation failed'
    no_match:
      - 'Created a trust for the stack'

- id: heat-encryption-key-wrong
  role: cause
  category: invalid-config
  match: 'decrypt data with the auth_encryption_key|auth_encryption_key\S* option must be 32|AES key must be either 16, 24, or 32 bytes|Invalid key size \(\d+\) for AES'
  title: Heat's encryption key does not fit its data
  why: auth_encryption_key was changed, differs between controllers, or is not 32 characters long.
  check:
    - 'grep auth_encryption_key {conf:heat-engine} | sha256sum  # on each controller'
  fix:
    - 'Put the original `auth_encryption_key` back in {settings:heat-engine}: stacks made with it cannot be read without it.'
  upstream: openstack/heat heat/common/exception.py
  examples:
    match:
      - 'ValueError: AES key must be either 16, 24, or 32 bytes long'
      - 'Can not decrypt data with the auth_encryption_key in heat config.'
    no_match:
      - 'Decrypted 4 parameters'

- id: heat-signal-refused
  role: cause
  category: auth
  match: 'AWS authentication failure|403 Client Error\s*:\s*AccessDenied|request signature we calculated does not match|403 Client Error\s*:\s*SignatureDoesNotMatch'
  title: Heat refused a server's signed request
  why: heat-api-cfn could not check the signature with Keystone, so the server can neither poll nor signal.
  check:
    - 'grep -A4 -F ''[ec2authtoken]'' {conf:heat-engine} | grep -v password  # on the controller'
  fix:
    - Correct `[ec2authtoken]` in {settings:heat-engine}, and check that the stack's user still exists.
  upstream: openstack/heat heat/api/aws/ec2token.py
  examples:
    match:
      - '403 Client Error: SignatureDoesNotMatch'
      - 'AWS authentication failure.'
    no_match:
      - 'AWS authentication successful.'

- id: heat-deployment-undelivered
  role: cause
  category: connectivity
  match: 'Failed to deliver deployment data to server'
  title: Heat could not store a server's deployment data
  why: With temporary URL transport Heat writes the data to Swift, and that write failed.
  check:
    - openstack object store account show
  fix:
    - (operator) Restore Heat's access to Swift.
  generic: true
  upstream: openstack/heat heat/engine/service_software_config.py
  examples:
    match:
      - 'Failed to deliver deployment data to server 5e1f: boom'
    no_match:
      - 'Delivered deployment data to server 5e1f'

- id: heat-server-format-wrong
  role: cause
  category: invalid-config
  match: 'user_data_format should be set to SOFTWARE_CONFIG'
  title: The server is not set up for software deployments
  why: A server takes deployments only when its user data tells its agent where to poll.
  check:
    - openstack stack template show {stack_id}
  fix:
    - 'Set `user_data_format: SOFTWARE_CONFIG` on the server.'
  upstream: openstack/heat heat/engine/resources/openstack/heat/software_deployment.py
  examples:
    match:
      - 'Resource web''s property user_data_format should be set to SOFTWARE_CONFIG since there are software deployments on it.'
    no_match:
      - 'user_data_format: RAW'

- id: heat-concurrent-update
  role: symptom
  match: 'Concurrent transaction for'
  title: Two engines changed the same record at once
  why: Heat retried the write and gave up.
  likely:
    - Many deployments on one server were updated together.
    - The database is slow.
  check:
    - openstack orchestration service list
  upstream: openstack/heat heat/common/exception.py
  examples:
    match:
      - 'Concurrent transaction for deployments of server 5e1f'
    no_match:
      - 'Transaction committed'

- id: heat-api-path-missing
  role: cause
  category: missing-resource
  match: 'NotFound\s*:\s*resources[.\[].{0,300}?The resource could not be found'
  title: A service answered 404 for one of the stack's resources
  why: 'With no object named in the answer, the API path itself is missing: an extension such as LBaaS is not enabled, or the endpoint is wrong.'
  check:
    - openstack extension list --network
    - openstack catalog list
  fix:
    - Use a resource type that this cloud offers.
    - (operator) Or enable the extension or correct the endpoint.
  generic: true
  upstream: openstack/neutron neutron/api/v2/base.py
  examples:
    match:
      - 'NotFound: resources.lb: The resource could not be found.'
    no_match:
      - 'GET /v2.0/floatingips: The resource could not be found.'

- id: heat-server-gone
  role: cause
  category: missing-resource
  match: 'Instance \S+ could not be found(?<=resources[.\[].{0,500})'
  title: A server of the stack no longer exists
  why: It was deleted outside Heat, which still has its ID.
  check:
    - openstack stack resource show {resource_stack} {resource}
  fix:
    - 'Have the next update make a new one: `openstack stack resource mark unhealthy {resource_stack} {resource}`.'
  upstream: openstack/nova nova/exception.py
  examples:
    match:
      - 'NotFound: resources.web: Instance 5e1f could not be found. (HTTP 404)'
    no_match:
      - 'Instance 5e1f could not be found.'

- id: heat-output-failed
  role: symptom
  match: 'Error in \S+ output \S+'
  title: An output of a nested stack could not be computed
  why: The rest of the message is the error that the output's expression met.
  likely:
    - The output refers to a resource or attribute that is not there.
  check:
    - openstack stack output show --all {stack_id}
  upstream: openstack/heat heat/common/exception.py
  examples:
    match:
      - 'Error in web output address'
    no_match:
      - 'Stored output address'

- id: heat-hook-reached
  role: cause
  category: conflict
  match: 'Reached hook on (?:\w+ \\?"(?<name>[^"\\]+))?|paused until Hook (?<hook>(?:pre|post)-\w+) is cleared'
  title: Heat is waiting for somebody to clear a hook[[ on {name}]]
  why: The stack's environment sets a hook on this resource. Heat pauses there until it is cleared, or the stack times out.
  check:
    - openstack stack event list --nested-depth 5 {stack_id} | grep Hook
  fix:
    - '(resumes, if !failed) If the resource may go ahead, clear the hook: `openstack stack hook clear[[ --{hook}]] {resource_stack} {resource}`.'
    - (reads, if failed) The stack has timed out meanwhile. The next attempt pauses there too, so clear the hook in time with `stack hook clear`.
    - If no pause is wanted, take `hooks` out of the environment's resource_registry.
  persistent: true
  upstream: openstack/heat heat/engine/resource.py
  examples:
    match:
      - 'Reached hook on Port "uplink" Stack "edge" [5c1e0b9a-7c1d-4e2f-9a3b-0123456789ab]'
      - 'UPDATE paused until Hook pre-update is cleared'
    no_match:
      - 'Hook pre-update is cleared'

- id: zun-no-valid-host
  role: cause
  category: capacity
  match: 'Error in creating container.{0,300}?(?:There are not enough hosts available|No valid host was found)'
  title: Zun found no host for the container
  why: No host that runs zun-compute is up and has the CPU, memory, disk and labels that the container asks for.
  check:
    - (operator) openstack appcontainer service list
  fix:
    - Ask for less CPU, memory or disk.
    - (operator) Or start zun-compute, or add hosts.
  upstream: openstack/zun zun/scheduler/filter_scheduler.py
  examples:
    match:
      - 'Went to status Error due to "Error in creating container ''cache'' - There are not enough hosts available."'
    no_match:
      - 'Message: No valid host was found. There are not enough hosts available., Code: 500'

- id: heat-context-without-credentials
  role: cause
  category: auth
  match: 'Keystone API connection failed, no password'
  title: Heat tried to call Keystone with no password, trust or token
  why: 'Keystone refused nothing: Heat had nothing to send it. Either the stack has lost its stored trust, or Heat used a copy of the request from which the credentials had been removed, as it does when it sends a notification with some releases of oslo.messaging.'
  check:
    - 'grep -A60 ''no password trust or auth_token'' {log:heat-engine} | grep -c notif  # on each controller'
  fix:
    - (operator) If the traceback passes through a notification, use releases of Heat and oslo.messaging that belong together. No change to Keystone helps.
    - (operator) Otherwise restore the account and roles of the stack's owner, on which its trust rests.
  explains: [keystone-login-failed]
  upstream: openstack/heat heat/common/context.py
  examples:
    match:
      - 'Keystone API connection failed, no password trust or auth_token!'
    no_match:
      - 'Keystone API connection established'
