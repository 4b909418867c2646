
- id: neutron-lookup-not-found
  role: noise
  match: '(?:GET|show|index) failed \(client error\)\s*:\s*The resource could not be found'
  title: A client looked for something that Neutron does not have
  why: Clients try a name as an ID first, probe for extensions, and poll what they have deleted. Each gets a 404.
  upstream: openstack/neutron neutron/pecan_wsgi/hooks/translation.py
  examples:
    match: ['GET failed (client error): The resource could not be found.']
    no_match: ['POST failed (client error): There was a conflict when trying to complete your request.']
