# The IDs that are not a server's, port's or volume's. Each says how the chain of evidence names it.
# An API also talks of a server when it is polled or deleted afterwards, so its routine lines join by these alone.
calls:
  request: req-{id}
  user: user {hex}
  call: the UUID {id} in its URL

# The services that answer such polls.
apis:
  is: [neutron-server]
  ends: [-api]

# On a node, general causes count too in the logs of its first boot.
first_boot:
  starts: [cloud-init, ignition]

# oslo.db says this when a connection drops. It says nothing when it is back, and logs another error when it is not.
reconnecting:
  has: ["found disconnected; reconnecting"]
