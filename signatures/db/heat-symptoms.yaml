- id: heat-resource-failed
  role: symptom
  match: 'Resource (?:CREATE|UPDATE|DELETE|ROLLBACK|SUSPEND|RESUME|CHECK|ADOPT|SNAPSHOT|RESTORE) failed'
  title: A resource of the stack failed
  why: Heat repeats a resource's failure in every stack above it. The reason is in the innermost stack.
  likely:
    - A service refused or failed the request for the innermost failed resource.
    - A script on a server failed or never reported back.
  check:
    - openstack stack failures list --long {stack_id}
    - openstack stack resource list -n 5 --filter status=FAILED {stack_id}
  upstream: openstack/heat heat/engine/check_resource.py
  examples:
    match:
      - 'Resource CREATE failed: resources.web'
    no_match:
      - 'Resource CREATE completed'

- id: heat-timed-out
  role: symptom
  match: '(?:create|update|delete|rollback|suspend|resume|adopt|restore|check) timed out(?<!Task \w+ timed out)|Timed out(?<=(?:^|[:|]\s*|_FAILED\s+|["''])Timed out)(?=\s*(?:$|[|"''\\]))'
  title: The stack ran out of time
  why: The stack's timeout passed while a resource was still in progress. The timeout does not say what that resource was waiting for.
  likely:
    - A server booted but could not reach Heat or Keystone to fetch its configuration or signal back.
    - A script on the server hung, often on an image pull or on the Kubernetes API.
    - A Heat engine or the message queue went down during the operation.
    - The timeout is too short for this stack.
  check:
    - openstack stack resource list -n 5 {stack_id} | grep -v _COMPLETE
    - openstack stack event list --nested-depth 5 {stack_id}
    - openstack orchestration service list
  upstream: openstack/heat heat/engine/stack.py
  examples:
    match:
      - 'Stack CREATE FAILED (shop): Timed out'
      - 'Create timed out'
    no_match:
      - 'Task pause timed out'
      - 'Timed out waiting for a reply'
      - 'read timed out'

- id: heat-task-timed-out
  role: symptom
  match: 'Task (?:create|update|delete|suspend|resume|check|stack_task|\w+_convergence|_?\w+_task) from (?:(?<type>\w+) \\?"(?<name>[^"\\]+))?.{0,400}? timed out|Stack \\?"[^"]{1,300}" (?:\[[\w-]+\] )?timed out'
  title: Heat gave up waiting[[ for {name}]]
  why: This resource was still in progress when the time ran out. Heat does not know why.
  likely:
    - 'The server never fetched its deployment: it cannot reach, resolve or trust the public Heat and Keystone endpoints.'
    - The deployment's script hung on the server.
    - The service behind the resource left it in a pending state.
  check:
    - openstack stack resource list -n 5 {stack_id} | grep -v _COMPLETE
    - '(if magnum-heat) sudo journalctl -u heat-container-agent --no-pager  # on the node'
    - '(if magnum-heat) sudo sh -c "tail -n 40 /var/log/heat-config/heat-config-script/*.log"  # on the node'
    - '(if !magnum-heat) sudo journalctl -u os-collect-config --no-pager -n 200  # on the node'
  upstream: openstack/heat heat/engine/scheduler.py
  examples:
    match:
      - 'Task create from SoftwareDeployment "install" Stack "shop-web-abc" [1f0c] timed out'
    no_match:
      - 'Task pause timed out'
      - 'Task create from Server "web" Stack "shop" running'

- id: heat-stack-cancelled
  role: symptom
  match: 'Stack (?:CREATE|UPDATE|DELETE|ROLLBACK|SUSPEND|RESUME|CHECK) cancelled|Operation cancelled|CREATE aborted|UPDATE aborted|DELETE aborted'
  title: Heat stopped this work because of something else
  why: When one resource fails or the root stack times out, Heat cancels whatever is still running beside it.
  likely:
    - A sibling resource failed.
    - The root stack timed out.
    - Someone cancelled, updated or deleted the stack.
  check:
    - openstack stack failures list --long {stack_id}
    - openstack stack event list --nested-depth 5 {stack_id}
  upstream: openstack/heat heat/engine/worker.py
  examples:
    match:
      - 'Stack CREATE cancelled'
      - 'resources.db: CREATE aborted'
      - 'Operation cancelled'
    no_match:
      - 'Stack CREATE started'

- id: heat-traversal-inactive
  role: symptom
  match: 'traversal \S+ no longer active(?:; not setting state to \w+)?'
  title: Heat dropped a late change of state, since the operation had ended
  why: The stack had already failed or begun another operation, so Heat dropped this late state change.
  likely:
    - The stack failed or timed out a moment earlier.
    - A new update or delete began.
  check:
    - openstack stack event list --nested-depth 5 {stack_id}
  upstream: openstack/heat heat/engine/stack.py
  examples:
    match:
      - 'Stack shop traversal 77aa no longer active; not setting state to CREATE_FAILED'
    no_match:
      - 'Starting traversal 77aa with dependencies'

- id: heat-deployment-failed
  role: symptom
  match: 'Deployment exited with non-zero status code(?:\s*:\s*(?<code>-?\d+))?|Deployment to server failed(?!.{0,40}Deployment exited)|deploy_status_code\\?"?\s*:\s*(?<code>-?[1-9]\d*)'
  title: A script on the server failed[[ with exit code {code}]]
  why: Heat logs only the exit code. What the script printed is kept with the deployment and on the server.
  likely:
    - A command in the script failed; its last lines of output say which.
    - The server could not download a package or an image.
  check:
    - openstack stack failures list --long {stack_id}
    - '[[openstack software deployment output show {resource_id} --all --long]]'
    - '(if magnum-heat) sudo sh -c "tail -n 40 /var/log/heat-config/heat-config-script/*.log"  # on the node'
    - '(if !magnum-heat) sudo journalctl -u os-collect-config -u heat-container-agent --no-pager -n 200  # on the node'
  upstream: openstack/heat heat/engine/service_software_config.py
  examples:
    match:
      - 'deploy_status_code: 6'
      - 'Deployment to server failed: deploy_status_code : Deployment exited with non-zero status code: 2'
    no_match:
      - 'deploy_status_code : 0'

- id: heat-wait-condition-timeout
  role: symptom
  match: '(?<got>\d+) of (?<wanted>\d+) received|WaitConditionTimeout(?!\(|.{0,300}\d received)'
  title: 'A server never signalled that it was ready[[: {got} of {wanted} signals came]]'
  why: A wait condition expects a call from a script on the server, and the call did not come in time.
  likely:
    - The boot script failed or hung before its last step, which sends the signal.
    - The server cannot resolve, reach or trust Heat's public endpoint.
    - The server got no address or no user data.
  check:
    - openstack stack resource list -n 5 {stack_id} | grep -v _COMPLETE
    - openstack console log show {server}
    - 'sudo tail -n 60 /var/log/cloud-init-output.log  # on the node'
  upstream: openstack/heat heat/engine/resources/wait_condition.py
  examples:
    match:
      - 'WaitConditionTimeout: resources.ready: 0 of 1 received'
    no_match:
      - 'Signal received'

- id: heat-wait-condition-failed
  role: symptom
  match: 'WaitConditionFailure'
  title: A server signalled a failure
  why: A script on the server reported FAILURE to its wait condition. Any reason given is the script's own text.
  likely:
    - A step of the boot script failed.
  check:
    - openstack console log show {server}
    - 'sudo tail -n 60 /var/log/cloud-init-output.log  # on the node'
  upstream: openstack/heat heat/engine/resources/wait_condition.py
  examples:
    match:
      - 'WaitConditionFailure: resources.ready: setup step 3'
    no_match:
      - 'WaitConditionHandle "ready" created'

- id: heat-resource-in-error
  role: symptom
  match: 'Went to status \w+ due to [\\"'']*(?:Unknown|None)(?=[\\"'']|\s*$)|Message\s*:\s*Unknown, Code\s*:\s*Unknown|Unknown status \w+ due to [\\"'']*Unknown'
  title: A resource went into an error state, and its service gave Heat no reason
  why: Cinder and Octavia tell Heat only the status, and Nova sometimes has no fault to show. The reason is in that service's own log.
  likely:
    - 'For a volume: no Cinder back end has room, or the back end is down.'
    - 'For a load balancer: Octavia could not boot or reach its amphora.'
    - 'For a server: the build failed on the compute host.'
  check:
    - openstack stack resource show {resource_stack} {resource}
    - openstack --os-volume-api-version 3.3 volume message list
    - '[[openstack loadbalancer status show {balancer}]]'
    - '[[openstack server event list {server}]]'
  upstream: openstack/heat heat/common/exception.py
  examples:
    match:
      - 'ResourceInError: resources.data: Went to status error due to "Unknown"'
      - 'Went to status ERROR due to "Message: Unknown, Code: Unknown"'
    no_match:
      - 'Went to status ERROR due to "Message: Disk broke, Code: 500"'

- id: heat-unexpected-exception
  role: symptom
  match: 'Unexpected exception in resource check|Unexpected error occurred serving API|Failed stack pre-ops'
  title: Heat met an exception that it does not handle
  why: The traceback that follows this line ends in the real error.
  likely:
    - The database or message queue failed in the middle of the operation.
    - A defect in Heat or in a resource plug-in.
  check:
    - 'grep -F {request} {log:heat-engine} {log:heat-api}  # on each controller'
  upstream: openstack/heat heat/engine/check_resource.py
  examples:
    match:
      - 'Unexpected exception in resource check.'
    no_match:
      - 'Resource check finished'

- id: heat-stale-lock
  role: symptom
  match: 'Stale lock detected on stack|Failed to stop stack \(\S+\) on other engine'
  title: The engine that held the stack no longer answers
  why: Another Heat engine found the stack locked by one that has stopped or restarted.
  likely:
    - A heat-engine process was restarted or killed.
    - The message queue lost the other engine's replies.
  check:
    - openstack orchestration service list
  upstream: openstack/heat heat/engine/stack_lock.py
  examples:
    match:
      - 'Stale lock detected on stack 5e1f.  Engine 9a will attempt to steal the lock'
    no_match:
      - 'Engine 9a acquired lock on stack 5e1f'

- id: heat-server-action-failed
  role: symptom
  match: 'Resizing to \S+ failed, status|Rebuilding server failed, status|Server \S+ delete failed|Failed to (?:attach|detach) interface \(\S+\) (?:to|from) server'
  title: Nova did not finish a change to a server
  why: Heat asked Nova to resize, rebuild, delete or replug a server, and it did not reach the expected state.
  likely:
    - No host has room for the new flavor.
    - The server's compute host is down.
  check:
    - openstack server event list {server}
    - openstack server show {server} -c fault -c status
  upstream: openstack/heat heat/engine/clients/os/nova.py
  examples:
    match:
      - 'Resizing to ''m2.big'' failed, status ''ACTIVE'''
    no_match:
      - 'Resizing to ''m2.big'''

- id: heat-volume-action-failed
  role: symptom
  match: 'Volume (?:attachment|detachment|create|resize|backup) failed|Failed to attach volume \S+ to server'
  title: A volume operation did not finish
  why: The volume did not reach the expected state. Cinder and nova-compute log why.
  likely:
    - The compute host cannot reach the storage back end.
    - The cinder-volume service is down.
  check:
    - openstack volume show {volume}
    - openstack volume service list
  upstream: openstack/heat heat/engine/clients/os/cinder.py
  examples:
    match:
      - 'Volume attachment failed - Unknown status available'
    no_match:
      - 'Volume attachment complete'

- id: heat-task-pause
  role: noise
  match: 'Task pause timed out|Task (?:create|update|delete) timed out\s*$'
  title: A pause between retries ended
  why: Heat uses a task that times out as its back-off, and as the grace period for cancelled resources.
  upstream: openstack/heat heat/engine/scheduler.py
  examples:
    match:
      - 'Task pause timed out'
      - 'Task create timed out'
    no_match:
      - 'Task create from Server "web" timed out'

- id: heat-startup-notice
  role: noise
  match: 'OS::[\w:]+ is (?:HIDDEN|DEPRECATED|UNSUPPORTED)\.|Encountered exception while loading heat|Guru meditation now registers|Registered: \[|Could not load \W?(?:zaqar|monasca|senlin|sahara|mistral|designate|trove|manila|blazar|vitrage|zun|aodh)\W?:'
  title: A start-up notice about Heat's plug-ins
  why: Heat lists its resource types and skips optional plug-ins at every start.
  upstream: openstack/heat heat/engine/environment.py
  examples:
    match:
      - 'Could not load ''senlin'': No module named senlinclient'
      - 'OS::Heat::HARestarter is HIDDEN. The type is gone.'
    no_match:
      - 'Unknown resource Type : OS::Heat::Nope'

- id: heat-routine-notice
  role: noise
  match: 'Lock was already released on stack|Ignoring error adding implicit dependencies|Tried to delete stack that does not exist|is locked or does not exist|The Resource \S+ requires replacement|Attribute \S+ is not of type|Failed to fetch resource attributes.{0,100}? could not be found'
  title: A routine step of Heat's engine
  why: Heat logs these in healthy operations and carries on.
  upstream: openstack/heat heat/engine/resource.py
  examples:
    match:
      - 'Failed to fetch resource attributes: Instance 7 could not be found.'
      - 'The Resource web requires replacement.'
      - 'Lock was already released on stack 5e1f!'
    no_match:
      - 'The Resource (web) is not available.'
