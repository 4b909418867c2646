# The Heat agent on a node: os-collect-config, os-refresh-config and the heat-config hooks.

- id: agent-script-failed
  role: symptom
  match: 'Error running (?!heat-config-notify)(?<script>[^\s\[]+?)[.:]? \[(?<code>-?\d+)\]'
  title: A deployment script failed on the node[[ with exit code {code}]]
  why: The agent ran a script from Heat and it exited with an error. The reason, if it printed one, is in the script's last lines.
  likely:
    - The last command of the script failed, often a download, an image pull or a call to Keystone or Magnum.
    - The script ended silently under errexit, for example on a volume that is not attached.
  check:
    - openstack stack failures list --long {stack_id}
    - 'sudo sh -c "tail -n 50 /var/log/heat-config/heat-config-script/*.log"  # on the node'
  upstream: openstack/heat-agents heat-config-script/install.d/hook-script.py
  examples:
    match: ['Error running /var/lib/heat-config/heat-config-script/0a1b2c3d-1111-4222-8333-444455556666. [1]']
    no_match: ['Error running heat-config-notify. [1]']

- id: agent-source-unavailable
  role: symptom
  match: 'Source \[heat\] Unavailable'
  title: The node's agent cannot fetch its configuration from Heat
  why: The agent polls Heat for its scripts. While this repeats it runs nothing, and the stack waits until it times out. The line before each one gives the error.
  likely:
    - The node cannot reach or resolve the public endpoint of Keystone or Heat.
    - The node does not trust the endpoint's certificate.
    - Heat gave the node a wrong Keystone URL or region.
  check:
    - openstack catalog list
    - 'sudo journalctl -u heat-container-agent --no-pager -n 100  # on the node'
  persistent: true
  upstream: openstack/os-collect-config os_collect_config/collect.py
  examples:
    match: ['Source [heat] Unavailable.']
    no_match: ['Source [request] Unavailable.']

- id: agent-notify-failed
  role: symptom
  match: 'Error running heat-config-notify\.?(?: \[-?\d+\])?'
  title: The node could not signal its result to Heat
  why: The script ended but its signal was not delivered, so Heat waits until it times out. The traceback that follows gives the reason.
  likely:
    - The node cannot reach, resolve or trust the public endpoint of Heat or Keystone.
    - The region in Heat's configuration is not in the catalog.
  check:
    - openstack catalog list
    - 'sudo journalctl -u heat-container-agent --no-pager -n 100  # on the node'
  upstream: openstack/heat-agents heat-config/os-refresh-config/configure.d/55-heat-config
  examples:
    match: ['Error running heat-config-notify. [1]']
    no_match: ['Running heat-config-notify /var/lib/heat-config/deployed/a1.json']

- id: agent-hook-missing
  role: cause
  category: bootstrap
  match: 'Skipping group (?!os-apply-config|Heat::Ungrouped)(?<group>\S+) with no hook script'
  title: The node's image has no Heat hook for the group {group}
  why: Each software config names a group, and the agent runs the hook of that name. Without it the config is skipped and no signal is sent, so the deployment times out.
  check:
    - 'ls /var/lib/heat-config/hooks /usr/libexec/heat-config/hooks  # on the node'
  fix:
    - Install the hook for {group} in the image, or correct the `group` of the software config.
  upstream: openstack/heat-agents heat-config/os-refresh-config/configure.d/55-heat-config
  examples:
    match: ['Skipping group ansible with no hook script None']
    no_match:
      - 'Skipping group os-apply-config with no hook script None'
      - 'Skipping group Heat::Ungrouped with no hook script None'

- id: agent-hook-tool-missing
  role: cause
  category: bootstrap
  match: '(?<tool>ansible|puppet) not installed yet'
  title: The node has the {tool} hook but not {tool} itself
  why: The hook only starts the tool, which must already be in the image.
  check:
    - 'command -v {tool}  # on the node'
  fix:
    - Install {tool} in the image, or in a deployment that this one depends on.
  upstream: openstack/heat-agents heat-config-ansible/install.d/hook-ansible.py
  examples:
    match: ['ansible not installed yet']
    no_match: ['ansible already installed']

- id: agent-refresh-failed
  role: symptom
  match: 'during (?:pre-configure|configure|post-configure|migration) phase\.(?: \[Command .{0,200}?exit status \d+\.?\])?|Command failed, will not cache new data\.(?: Command .{0,100}?exit status \d+)?'
  title: A phase of os-refresh-config failed on the node
  why: One of the scripts under os-refresh-config exited with an error. Its own output stands just before this line.
  likely:
    - The script named by the last "dib-run-parts Running" line failed.
  check:
    - 'sudo journalctl -u os-collect-config -u heat-container-agent --no-pager -n 200  # on the node'
  upstream: openstack/os-refresh-config os_refresh_config/os_refresh_config.py
  examples:
    match:
      - 'during configure phase. [Command ''[''dib-run-parts'', ''/opt/stack/os-config-refresh/configure.d'']'' returned non-zero exit status 1]'
      - 'Command failed, will not cache new data. Command ''os-refresh-config'' returned non-zero exit status 1'
    no_match: ['Completed phase configure']

- id: agent-unused-source
  role: noise
  match: 'Source \[(?:request|local|ec2|cfn|zaqar|heat_local)\] Unavailable|Source \[\w+\] Not configured|No (?:auth_url|metadata_url) configured\.|404 Client Error.{0,40}?169\.254\.169\.254/latest/meta-data'
  title: A collector that this node does not use
  why: The agent tries every collector it knows, and those that are not set up say so at each poll.
  upstream: openstack/os-collect-config os_collect_config/collect.py
  examples:
    match:
      - '404 Client Error: Not Found for url: http://169.254.169.254/latest/meta-data/placement'
      - 'Source [request] Unavailable.'
      - 'No auth_url configured.'
    no_match: ['Source [heat] Unavailable.']

- id: agent-no-local-data
  role: noise
  match: 'local-data not found\. Skipping|No local metadata found'
  title: The node has no local metadata
  why: The local collector is optional, and reports this at each poll on healthy nodes.
  upstream: openstack/os-collect-config os_collect_config/local.py
  examples:
    match: ['/var/lib/os-collect-config/local-data not found. Skipping']
    no_match: ['metadata not found']

- id: agent-config-skipped
  role: noise
  match: 'Skipping config \S+ already deployed|To force-deploy, rm |Skipping group (?:os-apply-config|Heat::Ungrouped) with no hook script'
  title: A config that needs no run
  why: The agent sees every config at each poll, and passes over those that it has run or that another tool handles.
  upstream: openstack/heat-agents heat-config/os-refresh-config/configure.d/55-heat-config
  examples:
    match: ['Skipping config 0a1b2c3d, already deployed']
    no_match: ['Skipping group script with no hook script None']
