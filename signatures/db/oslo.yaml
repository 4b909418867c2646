- id: oslo-messaging-unreachable
  role: cause
  category: control-plane
  match: 'AMQP server (?:on )?(?<broker>\S+(?: \d+)?) (?:is unreachable|closed the connection)|Unable to connect to AMQP server|Connection failed\s*:\s*.{0,200}?\(retrying in [\d.]+ seconds\)'
  title: The message queue[[ at {broker}]] is unreachable
  why: OpenStack services pass work to each other through RabbitMQ. Without it, operations stall and time out.
  check:
    - '{in:rabbitmq} rabbitmqctl cluster_status  # on the controller'
  fix:
    - (operator) Bring RabbitMQ back, or correct `transport_url`.
  explains: [generic-connection-refused, generic-unreachable, generic-connect-timeout, oslo-messaging-timeout]
  upstream: openstack/oslo.messaging oslo_messaging/_drivers/impl_rabbit.py
  examples:
    match:
      - '[9a] AMQP server on 192.0.2.7:5672 is unreachable: [Errno 111] ECONNREFUSED. Trying again in 1 seconds.'
    no_match:
      - 'Reconnected to AMQP server on 192.0.2.7:5672'

- id: oslo-messaging-timeout
  role: cause
  category: control-plane
  match: 'Timed out waiting for a reply|MessagingTimeout(?!\(|.{0,300}Timed out waiting for a reply)'
  title: A service did not answer over the message queue
  why: The called service (an engine, conductor, scheduler or agent) is down or overloaded, or RabbitMQ lost the reply.
  check:
    - openstack orchestration service list
    - openstack compute service list
    - '{in:rabbitmq} rabbitmqctl list_queues name messages consumers  # on the controller'
  fix:
    - (controller) Start or restart the service that is silent, which for Heat's API is heat-engine, or mend RabbitMQ. If it is only slow, add workers or raise `rpc_response_timeout`.
  upstream: openstack/oslo.messaging oslo_messaging/_drivers/amqpdriver.py
  examples:
    match:
      - 'MessagingTimeout: Timed out waiting for a reply to message ID 9a3b'
      - '<class ''oslo_messaging.exceptions.MessagingTimeout''> (HTTP 500)'
    no_match:
      - 'Received a reply to message ID 9a3b'

- id: oslo-messaging-login-refused
  role: cause
  category: auth
  match: 'Login was refused using authentication mechanism|NOT_ALLOWED - (?:access to )?vhost'
  title: RabbitMQ refused the service's login
  why: The user, password or virtual host in transport_url is wrong.
  check:
    - '{in:rabbitmq} rabbitmqctl list_users  # on the controller'
  fix:
    - (operator) Correct `transport_url`, or create the user and its permissions in RabbitMQ.
  explains: [oslo-messaging-unreachable, oslo-messaging-timeout]
  upstream: rabbitmq/rabbitmq-server deps/rabbit/src/rabbit_reader.erl
  examples:
    match:
      - 'AccessRefused: (403) ACCESS_REFUSED - Login was refused using authentication mechanism AMQPLAIN.'
    no_match:
      - 'Login succeeded'

- id: oslo-messaging-queue-broken
  role: cause
  category: control-plane
  match: 'NOT_FOUND - (?:no exchange|no queue|home node|queue)|PRECONDITION_FAILED - inequivalent arg|due to a missing queue|MessageDeliveryFailure(?!\()|MessageUndeliverable'
  title: A RabbitMQ queue is missing or has the wrong settings
  why: This follows a broker restart, a partition or a change of queue type. Messages to that queue are lost.
  check:
    - '{in:rabbitmq} rabbitmqctl cluster_status  # on the controller'
  fix:
    - (controller) Mend the RabbitMQ cluster, and restart the services that use the queue.
    - (controller, destroys) If the queue stays broken, delete it; the messages in it are lost.
  explains: [oslo-messaging-timeout]
  upstream: openstack/oslo.messaging oslo_messaging/_drivers/amqpdriver.py
  examples:
    match:
      - 'Queue.declare: (404) NOT_FOUND - home node ''rabbit@c1'' of durable queue ''engine'' is down'
    no_match:
      - 'Declared queue engine'

- id: oslo-version-mismatch
  role: cause
  category: software-bug
  match: 'Endpoint does not support RPC (?:version|method)|IncompatibleObjectVersion(?!\()|Specified RPC version cap, \S+ is too low'
  title: Services of different releases are talking to each other
  why: One side was upgraded and the other was not, or was not restarted.
  check:
    - openstack orchestration service list
    - openstack compute service list
  fix:
    - (operator) Bring all processes of the service to one release and restart them.
  upstream: openstack/oslo.messaging oslo_messaging/rpc/dispatcher.py
  examples:
    match:
      - 'UnsupportedVersion: Endpoint does not support RPC version 1.36.'
    no_match:
      - 'Using RPC version 1.36'

- id: oslo-db-unreachable
  role: cause
  category: control-plane
  match: 'Can''t connect to (?:local )?MySQL server|Lost connection to MySQL server|MySQL server has gone away|SQL connection failed|DBConnectionError(?!\()|WSREP has not yet prepared node'
  title: The database is unreachable
  why: The service could not connect to MariaDB or lost the connection, so it can neither read nor record state.
  check:
    - '{in:mariadb} mysql -u root -p -e "SHOW STATUS LIKE ''wsrep_cluster_s%''"  # on the controller'
  fix:
    - (operator) Bring the database or its proxy back, or correct `connection` under `[database]`.
  explains: [generic-connection-refused, generic-unreachable, generic-connect-timeout, oslo-messaging-timeout]
  upstream: openstack/oslo.db oslo_db/sqlalchemy/exc_filters.py
  examples:
    match:
      - '(2003, "Can''t connect to MySQL server on ''192.0.2.7'' ([Errno 111] ECONNREFUSED)")'
    no_match:
      - 'Connected to MySQL server'

- id: oslo-db-login-refused
  role: cause
  category: auth
  match: 'Access denied for user'
  title: The database refused the login
  why: The user or password is wrong, or has no grant from the caller's host.
  check:
    - '{in:mariadb} mysql -u root -p -e ''SELECT user, host FROM mysql.user''  # on the database host'
  fix:
    - (controller) Correct the password in the caller's settings, or grant the user access from that host.
  upstream: MariaDB/server sql/share/errmsg-utf8.txt
  examples:
    match:
      - '(1045, "Access denied for user ''heat''@''c1'' (using password: YES)")'
    no_match:
      - 'Access granted for user heat'

- id: oslo-db-schema-outdated
  role: cause
  category: control-plane
  match: 'Table \S+ doesn\\?''t exist|Unknown column \S+ in|Unknown database \\?''|no such table'
  title: The database lacks a table or column that the service needs
  why: The schema was not created or migrated for this release, or the service points at the wrong database.
  check:
    - '{in:heat-engine} heat-manage db_version  # on the controller'
  fix:
    - Back the database up, then run the service's migration, such as `{in:heat-engine} heat-manage db_sync`; Magnum's is `magnum-db-manage upgrade`.
  upstream: openstack/oslo.db oslo_db/sqlalchemy/exc_filters.py
  examples:
    match:
      - '(1146, "Table ''magnum.cluster'' doesn''t exist")'
    no_match:
      - 'Table cluster created'

- id: oslo-db-overloaded
  role: cause
  category: control-plane
  match: '1040, u?[\\"'']*Too many connections|QueuePool limit of size|Lock wait timeout exceeded'
  title: The database cannot keep up
  why: All its connections, or all those of the service's pool, are in use, or a transaction holds a lock too long.
  check:
    - '{in:mariadb} mysql -u root -p -e ''SHOW PROCESSLIST''  # on the controller'
  fix:
    - (operator) Raise `max_connections` or the service's `max_pool_size`, or run fewer workers.
  explains: [oslo-db-unreachable, oslo-messaging-timeout]
  upstream: openstack/oslo.db oslo_db/sqlalchemy/exc_filters.py
  examples:
    match:
      - '(1040, ''Too many connections'')'
      - 'QueuePool limit of size 5 overflow 50 reached, connection timed out'
    no_match:
      - '40 connections open'

- id: oslo-db-deadlock
  role: symptom
  match: 'Deadlock found when trying to get lock'
  title: Two database transactions collided
  why: Services retry a deadlock, so it matters only when the retries run out.
  likely:
    - Writes go to several Galera nodes at once.
  check:
    - '{in:mariadb} mysql -u root -p -e ''SHOW ENGINE INNODB STATUS''  # on the controller'
  upstream: openstack/oslo.db oslo_db/sqlalchemy/exc_filters.py
  examples:
    match:
      - '(1213, ''Deadlock found when trying to get lock; try restarting transaction'')'
    no_match:
      - 'Lock acquired'

- id: oslo-db-value-too-large
  role: cause
  category: invalid-config
  match: 'Data too long for column|packet bigger than \S*max_allowed_packet|Incorrect string value\s*:\s*'
  title: A value does not fit the database
  why: It is too long for its column or packet, or has characters that the table cannot hold.
  check:
    - '{in:mariadb} mysql -u root -p -e "SHOW VARIABLES LIKE ''max_allowed_packet''"  # on the controller'
  fix:
    - Shorten or simplify the value.
    - (operator) Or raise `max_allowed_packet`.
  explains: [oslo-db-unreachable]
  upstream: openstack/oslo.db oslo_db/sqlalchemy/exc_filters.py
  examples:
    match:
      - '(1406, "Data too long for column ''name'' at row 1")'
    no_match:
      - 'Added column name'

- id: oslo-policy-denied
  role: cause
  category: auth
  match: 'Policy doesn\\?''t allow (?<action>\S.{0,150}?) to be performed|disallowed by policy|requires a scope of'
  title: Policy forbids the request[[ ({action})]]
  why: The caller's roles do not meet the service's rule for this action or for one of its attributes.
  check:
    - openstack role assignment list --names --project {project}
  fix:
    - Leave out what needs more rights.
    - (operator) Or grant the role or change the policy.
  upstream: openstack/oslo.policy oslo_policy/policy.py
  examples:
    match:
      - 'Policy doesn''t allow volume:create to be performed. (HTTP 403)'
      - '(rule:create_port and rule:create_port:fixed_ips) is disallowed by policy'
    no_match:
      - 'Policy allows volume:create'

- id: oslo-config-unreadable
  role: cause
  category: invalid-config
  match: 'Failed to (?:open|find|read) some config files|Failed to parse \S+\.conf|Unable to locate config file|Unable to load \S+ from configuration file|File contains no section headers'
  title: A service cannot read its configuration
  why: The file is missing, malformed, or not readable by the service's user.
  check:
    - 'ls -lL {conf:heat-engine} {conf:magnum-conductor}  # on the controller'
  fix:
    - (operator) Correct the file, or its owner and mode.
  upstream: openstack/oslo.config oslo_config/cfg.py
  examples:
    match:
      - 'MissingSectionHeaderError: File contains no section headers.'
      - 'Failed to find some config files: /etc/magnum/magnum.conf'
    no_match:
      - 'Loaded config files'

- id: oslo-config-option-wrong
  role: cause
  category: invalid-config
  match: 'value required for option (?<option>[^\s"''\\,;()]*[^\s"''\\,;().:])|Value for option (?<option>[^\s"''\\,;()]*[^\s"''\\,;().:]) (?:from .{0,200}?)?is not valid|no such option (?<option>[^\s"''\\,;()]*[^\s"''\\,;().:]) in group'
  title: The option {option} is missing or not valid
  why: The service's configuration does not fit what this release expects.
  check:
    - 'grep -n {option} {conf:heat-engine} {conf:magnum-conductor}  # on the controller'
  fix:
    - (operator) Correct {option} and restart the service.
  upstream: openstack/oslo.config oslo_config/cfg.py
  examples:
    match:
      - 'RequiredOptError: value required for option auth_url in group [trustee]'
    no_match:
      - 'Using option auth_url'

- id: oslo-routine-notice
  role: noise
  match: 'Using RPCClient manually|run outlasted interval|Option \S+ from group \S+ is deprecated|Policy \S+ was deprecated in|JSON formatted policy_file support is deprecated|ResourceWarning: unclosed|(?:InsecureRequest|Deprecation|Future)Warning: (?<=^.{0,250})(?=.{0,300}$)|Database connection was found disconnected; reconnecting|Unexpected error during heartbear?t thread processing, retrying|does not contain a \W\+drivername\W portion'
  title: A library's routine warning
  why: OpenStack's libraries log these on healthy clouds; no request fails from them.
  upstream: openstack/oslo.messaging oslo_messaging/rpc/client.py
  examples:
    match:
      - 'URL mysql://h/db does not contain a ''+drivername'' portion'
      - 'Unexpected error during heartbeat thread processing, retrying...: [Errno 32] Broken pipe'
      - 'Database connection was found disconnected; reconnecting'
      - 'Using RPCClient manually to instantiate client. Please use get_rpc_client to obtain an RPC client instance.'
    no_match:
      - 'Timed out waiting for a reply'

- id: oslo-driver-missing
  role: cause
  category: invalid-config
  match: 'driver found, looking for(?: u?[\\"'']*(?<name>[^\s"''\\,;()]*[^\s"''\\,;().:]))?'
  title: The service has no driver named {name}
  why: Its configuration names a plug-in that is misspelt or not installed.
  check:
    - 'grep -n {name} {conf:heat-engine} {conf:magnum-conductor}  # on the controller'
  fix:
    - (operator) Correct the name, or install the package that provides it.
  upstream: openstack/stevedore stevedore/driver.py
  examples:
    match:
      - 'NoMatches: No ''magnum.cert_manager.backend'' driver found, looking for ''vault'''
    no_match:
      - 'Loaded driver barbican'

- id: oslo-privsep-failed
  role: cause
  category: invalid-config
  match: 'privsep helper command exited non-zero|FailedToDropPrivileges(?!\()'
  title: A service cannot start its privileged helper
  why: Services do what needs root through privsep-helper, which they start with sudo and rootwrap. The sudoers entry, a rootwrap filter or the helper itself is missing.
  check:
    - 'grep ''privsep log'' {log:nova-compute}  # on the compute host[[ {host}]]'
  fix:
    - '(compute) Mend what the `privsep log` lines report: the service''s sudoers file, `exec_dirs` in its rootwrap.conf, or its filters.'
  explains: [nova-vif-plug-failed]
  upstream: openstack/oslo.privsep oslo_privsep/daemon.py
  examples:
    match:
      - 'oslo_privsep.daemon.FailedToDropPrivileges: privsep helper command exited non-zero (96)'
    no_match:
      - 'Spawned new privsep daemon via rootwrap'
