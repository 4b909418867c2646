# What loglens inspect writes of its own: a line for each port that Neutron lists on something that Heat is deleting.
- id: neutron-port-holds-resource
  role: cause
  category: conflict
  match: '^port (?<port>[0-9a-f-]{36})\b.*, holds (?<held>network|subnet|router|security group) [0-9a-f-]{36}'
  title: 'A port keeps the {held} from being deleted'
  why: Neutron deletes nothing that a port still uses, and Heat removes only the ports that it made.
  check:
    - openstack port show {port}
  fix:
    - 'Remove what owns the port: a server, a load balancer or a router''s interface. Whatever uses the port loses its connection.'
  upstream: openstack/neutron neutron/db/db_base_plugin_v2.py
  examples:
    match:
      - 'port 0b6f1c52-3f0b-4b6e-9d55-0d3c1f6a9e21 (vip) at 10.0.0.7, of no device, holds subnet 7c0e5a52-3f0b-4b6e-9d55-0d3c1f6a9e21'
    no_match:
      - 'port 0b6f1c52-3f0b-4b6e-9d55-0d3c1f6a9e21 is ACTIVE'
