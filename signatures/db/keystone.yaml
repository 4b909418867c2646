- id: keystone-endpoint-missing
  role: cause
  category: missing-resource
  match: 'endpoint for (?<service>[^\s"''\\,;()]*[^\s"''\\,;().:]) service(?: named \S+)?(?: in (?<region>[^\s"''\\,;()]*[^\s"''\\,;().:]) region)? not found|Could not find requested endpoint in Service Catalog|No suitable endpoint could be found in the service catalog|The service catalog is empty|catalog\.EndpointNotFound(?='')'
  title: The catalog has no endpoint[[ for {service}]][[ in region {region}]]
  why: The service is not registered for that interface and region, or the caller's region name is wrong or unset.
  check:
    - openstack catalog list
    - openstack region list
  fix:
    - Correct the caller's region and interface.
    - (if !capi !openshift) Servers get their region from `region_name_for_services` in {settings:heat-engine}.
    - (operator) Or add the endpoint.
  upstream: openstack/keystoneauth keystoneauth1/access/service_catalog.py
  examples:
    match:
      - 'internalURL endpoint for volumev2 service in west region not found'
    no_match:
      - 'Using the endpoint for compute service'

- id: keystone-discovery-failed
  role: cause
  category: invalid-config
  match: 'Could not determine a suitable URL for the plugin|Could not find versioned identity endpoints|Authorization failed\s*:\s*(?:Not Found|The resource could not be found\.?) \(HTTP 404\)|discovery\.DiscoveryFailure(?='')'
  title: The authentication URL does not lead to Keystone
  why: 'The client found no identity API there: the host, port or /v3 path is wrong, or Keystone is down.'
  check:
    - openstack catalog show identity
  fix:
    - Correct the caller's auth URL.
    - (if !capi !openshift) Servers get theirs from `auth_uri` under `[clients_keystone]` in {settings:heat-engine}.
  generic: true
  upstream: openstack/keystoneauth keystoneauth1/identity/generic/base.py
  examples:
    match:
      - 'DiscoveryFailure: Could not determine a suitable URL for the plugin'
    no_match:
      - 'Discovered identity v3'

- id: keystone-auth-options-missing
  role: cause
  category: invalid-config
  match: 'Auth plugin requires parameters which were not given|An auth plugin is required to|Missing value auth-url required|Expecting to find (?:domain|id or name) in (?:project|user|domain)|Authentication cannot be scoped to multiple targets|Unknown auth (?:type|plugin)|You must provide (?:a username|a password|a tenant id|an auth url) via'
  title: The login settings are incomplete
  why: Keystone v3 needs an auth type, a URL, and a domain for each user or project that is given by name.
  check:
    - openstack configuration show
  fix:
    - Add the missing option to clouds.yaml or to the service's configuration.
  upstream: openstack/keystoneauth keystoneauth1/exceptions/auth_plugins.py
  examples:
    match:
      - 'You must provide a password via either --os-password or env[OS_PASSWORD]'
      - 'Expecting to find domain in project. The server could not comply with the request'
    no_match:
      - 'Loaded auth plugin password'

- id: keystone-policy-denied
  role: cause
  category: auth
  match: 'not authorized to perform the requested action(?:\s*:\s*(?<action>\w+\s*:\s*\w+))?'
  title: Keystone's policy forbids the request[[ ({action})]]
  why: The caller has no role that allows it on this project or domain.
  check:
    - openstack role assignment list --names --user {user}
  fix:
    - (operator) Grant the role; the domain admins of Heat and Magnum need admin on their own domains.
  upstream: openstack/keystone keystone/exception.py
  examples:
    match:
      - 'You are not authorized to perform the requested action: identity:create_user. (HTTP 403)'
    no_match:
      - 'Authorized the requested action'

- id: keystone-password-wrong
  role: cause
  category: auth
  match: 'Invalid username or password(?!\. To create a login)|Invalid user / password'
  title: The user name or password is wrong
  why: Keystone checked the login and refused it.
  check:
    - openstack token issue
  fix:
    - Correct the password in the caller's settings.
    - 'Or reset it, which locks out all that use the present one: `openstack user set --password-prompt USER`.'
  explains: [generic-unauthorized]
  upstream: openstack/keystone keystone/auth/plugins/password.py
  examples:
    match:
      - 'Authorization failed. Invalid username or password from 192.0.2.7'
    no_match:
      - 'Invalid username or password. To create a login, please visit the portal'
      - 'Password changed'

- id: keystone-account-unusable
  role: cause
  category: auth
  match: 'The account is (?:locked|disabled) for user|password is expired and needs to be changed'
  title: The account is locked, disabled or has an expired password
  why: Keystone's security rules block the user, often after repeated logins with an old password.
  check:
    - (operator) openstack user show {user}
  fix:
    - Update the stored password.
    - 'Then unlock the account: `openstack user set --enable USER`.'
  explains: [generic-unauthorized]
  upstream: openstack/keystone keystone/exception.py
  examples:
    match:
      - 'The account is locked for user: 9a3b.'
    no_match:
      - 'The account is enabled for user 9a3b'

- id: keystone-no-project-role
  role: cause
  category: auth
  match: 'has no access to (?:project|domain)|is unauthorized for tenant|Trustee has no delegated roles|Could not find role assignment with role'
  title: The user has no role on the project
  why: A token or trust works only while its user holds the roles on that project.
  check:
    - openstack role assignment list --names --project {project}
  fix:
    - 'Give the user a role there: `openstack role add --project {project} --user {user} member`.'
  explains: [generic-unauthorized]
  upstream: openstack/keystone keystone/models/token_model.py
  examples:
    match:
      - 'User 9a3b has no access to project 4be1'
    no_match:
      - 'User 9a3b has access to project 4be1'

- id: keystone-trust-gone
  role: cause
  category: auth
  match: 'Could not find trust|No remaining uses for trust|Trustor is disabled'
  title: The trust no longer works
  why: A stack or cluster acts through a trust from its creator, which ends when that user is removed or loses a role.
  check:
    - openstack trust list
  fix:
    - (operator) Restore the creator's account and roles, or give the stack or cluster a new trust.
  explains: [generic-unauthorized]
  upstream: openstack/keystone keystone/exception.py
  examples:
    match:
      - 'Could not find trust: 9a3b. (HTTP 404)'
    no_match:
      - 'Created trust 9a3b'

- id: keystone-role-missing
  role: cause
  category: auth
  match: 'Could not find role\s*:\s*(?<role>(?>[^\s"''\\,;()]*[^\s"''\\,;().:]))(?:(?=.{0,80}HTTP 40)|(?<=(?:message\\?"|resources\.).{0,300}))|Role (?<role>[^\s"''\\,;()]*[^\s"''\\,;().:]) is not defined'
  title: The role {role} does not exist
  why: 'A setting or template names a role that Keystone does not have. Names differ between clouds: member, Member, _member_.'
  check:
    - openstack role list
  fix:
    - Correct the name.
    - 'Or create the role: `openstack role create {role}`.'
  upstream: openstack/keystone keystone/exception.py
  examples:
    match:
      - 'Could not find role: Member. (HTTP 404)'
    no_match:
      - 'RoleNotFound: Could not find role: member.'

- id: keystone-identity-missing
  role: cause
  category: auth
  match: 'Could not find (?<what>domain|project|user)\s*:\s*(?<name>(?>[^\s"''\\,;()]*[^\s"''\\,;().:]))(?:(?=.{0,80}HTTP 40)|(?<=(?:Authorization failed|message\\?"|resources\.).{0,300}))'
  title: Keystone has no {what} {name}
  why: The credentials or settings name a {what} that does not exist, or give a name where an ID is needed.
  check:
    - openstack domain list
    - openstack project list
    - openstack user list
  fix:
    - Correct the name or ID.
    - (operator) Or create the {what}.
  generic: true
  upstream: openstack/keystone keystone/exception.py
  examples:
    match:
      - 'Could not find domain: heat. (HTTP 404)'
    no_match:
      - 'DomainNotFound: Could not find domain: Default.'

- id: keystone-application-credential
  role: cause
  category: auth
  match: 'Could not find Application Credential|Error authenticating with application credential|Application credentials cannot request a scope|is not allowed for managing (?:trusts|additional application credentials)|Invalid application credential'
  title: The application credential cannot be used for this
  why: It is deleted or expired, was given a project scope as well, or is restricted and so cannot make the trusts that Heat and Magnum need.
  check:
    - openstack application credential list
  fix:
    - Leave project and domain out of its clouds.yaml entry, replace it if it is gone, and use a password login where a trust is needed.
  explains: [generic-unauthorized]
  upstream: openstack/keystone keystone/exception.py
  examples:
    match:
      - 'Using method ''application_credential'' is not allowed for managing trusts. (HTTP 403)'
    no_match:
      - 'Created application credential ci'

- id: keystone-token-invalid
  role: cause
  category: auth
  match: 'Failed to validate token|This is not a recognized Fernet token|Could not recognize Fernet token'
  title: A token was expired or not readable
  why: The operation outlasted its token, or the controllers have different Fernet keys.
  check:
    - '{in:keystone} sh -c ''sha256sum /etc/keystone/fernet-keys/*''  # on each controller'
  fix:
    - (controller) If the keys differ, copy the same ones to every controller.
    - (if !capi !openshift) For long operations, set `reauthentication_auth_method = trusts` in {settings:heat-engine}.
  generic: true
  upstream: openstack/keystone keystone/token/provider.py
  examples:
    match:
      - 'This is not a recognized Fernet token'
    no_match:
      - 'Validated token'

- id: keystone-service-user-refused
  role: cause
  category: auth
  match: 'Identity server rejected authorization'
  title: Keystone refuses a service's own login
  why: An API checks tokens with its service user. When that login fails, every caller gets 503.
  check:
    - openstack user list --project service
  fix:
    - (operator) Correct `[keystone_authtoken]` in that service's configuration.
  explains: [generic-unauthorized, generic-service-unavailable]
  upstream: openstack/keystonemiddleware keystonemiddleware/auth_token/_identity.py
  examples:
    match:
      - 'Identity server rejected authorization necessary to fetch token data'
    no_match:
      - 'Identity server accepted the token'

- id: keystone-unavailable
  role: cause
  category: control-plane
  match: 'Keystone service is temporarily unavailable|Unable to validate token'
  title: An API cannot check tokens with Keystone
  why: Keystone is down, or the API's settings for it are wrong.
  check:
    - openstack token issue
  fix:
    - (operator) Bring Keystone back, or correct the API's `[keystone_authtoken]` section.
  generic: true
  upstream: openstack/keystonemiddleware keystonemiddleware/auth_token/__init__.py
  examples:
    match:
      - 'The Keystone service is temporarily unavailable.'
    no_match:
      - 'The Keystone service is up'

- id: keystone-duplicate
  role: cause
  category: conflict
  match: 'Conflict occurred attempting to store(?: (?<what>\w+))?'
  title: Keystone has that {what} already
  why: Names are unique within a domain.
  check:
    - openstack user list --domain DOMAIN
    - openstack project list
  fix:
    - Use another name.
    - (operator, destroys) As a last resort, delete the one that an earlier attempt left, once you know that nothing logs in with it.
  upstream: openstack/keystone keystone/exception.py
  examples:
    match:
      - 'Conflict occurred attempting to store user - Duplicate entry found with name ops.'
    no_match:
      - 'Stored user ops'

- id: keystone-ldap-down
  role: cause
  category: control-plane
  match: 'Unable to establish a connection to LDAP Server|Can''t contact LDAP server'
  title: Keystone cannot reach its LDAP server
  why: Users of that domain cannot log in, and their trusts stop working.
  check:
    - openstack user list --domain DOMAIN
  fix:
    - (operator) Restore the LDAP server or the path to it.
  upstream: openstack/keystone keystone/exception.py
  examples:
    match:
      - 'Unable to establish a connection to LDAP Server (ldap://192.0.2.7).'
    no_match:
      - 'Bound to the LDAP server'

- id: keystone-keys-missing
  role: cause
  category: control-plane
  match: 'No encryption keys found|key_repository does not exist or Keystone does not have sufficient permission'
  title: Keystone cannot read its encryption keys
  why: Tokens and stored credentials each need a key repository.
  check:
    - '{in:keystone} ls -l /etc/keystone/fernet-keys /etc/keystone/credential-keys  # on the controller'
  fix:
    - (controller) Restore the keys or their owner, from another controller or a backup.
    - '(destroys) Only on a new cloud, make new ones, which no earlier token fits: `{in:keystone} keystone-manage fernet_setup --keystone-user keystone --keystone-group keystone`.'
  upstream: openstack/keystone keystone/exception.py
  examples:
    match:
      - 'No encryption keys found; run keystone-manage fernet_setup to bootstrap one.'
    no_match:
      - 'Loaded 3 encryption keys'

- id: keystone-routine-notice
  role: noise
  match: 'Truncating (?:user )?password|service_token_roles_required set to False|Using the in-process token cache is deprecated|Configuring (?:auth_uri|www_authenticate_uri) to point to the public identity endpoint'
  title: A routine notice from Keystone or its middleware
  why: It is logged on healthy clouds and no request fails from it.
  upstream: openstack/keystone keystone/common/password_hashing.py
  examples:
    match:
      - 'Configuring www_authenticate_uri to point to the public identity endpoint is required'
      - 'Truncating password to algorithm specific maximum length 72 characters.'
    no_match:
      - 'Invalid username or password'

- id: keystone-login-failed
  role: cause
  category: auth
  match: 'Authorization failed\.(?=\s*(?:$|[|"''\\]))'
  title: Heat could not log in to Keystone
  why: Heat says this when its trustee, its stack domain's administrator or a trust is refused, and sometimes when it cannot reach Keystone. The lines above it in heat-engine's log say which.
  check:
    - openstack domain list
    - openstack user list --domain heat
    - 'grep -i ''authorization failed'' {log:keystone}  # on each controller'
  fix:
    - Correct `[trustee]`, `stack_domain_admin` and its password in {settings:heat-engine}.
  generic: true
  upstream: openstack/heat heat/common/exception.py
  examples:
    match:
      - 'CREATE_FAILED Authorization failed.'
    no_match: ['Authorization failed: Unable to establish connection']
