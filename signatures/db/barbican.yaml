- id: barbican-forbidden
  role: cause
  category: auth
  match: 'attempt not allowed - please review your user/project privileges'
  title: Barbican's policy forbids the request
  why: Storing secrets needs the creator role on many clouds. Magnum stores each cluster's CA as the user.
  check:
    - openstack role assignment list --names --project {project}
  fix:
    - 'Give the user the role: `openstack role add --project {project} --user {user} creator`.'
  upstream: openstack/barbican barbican/api/__init__.py
  examples:
    match:
      - 'Secret creation attempt not allowed - please review your user/project privileges'
    no_match:
      - 'Secret creation allowed'

- id: barbican-secret-missing
  role: cause
  category: missing-resource
  match: 'Not Found\W+Secret not found\.|Secrets container not found|Sorry but your (?:secret|container) is in another castle'
  title: A secret is gone from Barbican
  why: The secret or container that holds a certificate was deleted, or belongs to another project.
  check:
    - openstack secret list
    - openstack secret container list
  fix:
    - Store the secret again and refer to the new one.
  upstream: openstack/barbican barbican/api/controllers/secrets.py
  examples:
    match:
      - 'Not Found: Secrets container not found.'
    no_match:
      - 'Secret stored'

- id: barbican-quota-exceeded
  role: cause
  category: quota
  match: 'Quota reached for project'
  title: The project is out of Barbican quota
  why: Each Magnum cluster stores several secrets and containers.
  check:
    - openstack secret list
  fix:
    - Raise the limits under `[quotas]` in {settings:barbican-api}.
    - '(destroys) As a last resort, delete secrets that nothing uses, which cannot be brought back: `openstack secret delete SECRET_URL`.'
  upstream: openstack/barbican barbican/common/exception.py
  examples:
    match:
      - 'Quota reached for project 4be1. Only 20 secrets are allowed.'
    no_match:
      - 'Quota checked for project 4be1'

- id: barbican-store-failed
  role: cause
  category: control-plane
  match: 'failure seen - please contact site administrator|Could not find an enabled crypto plugin backend|Crypto plugin not found|Secret store plugin \S* ?not found'
  title: Barbican's secret store failed
  why: Its plug-in is not set up, or its key or back end cannot be used.
  check:
    - 'grep -F {request} {log:barbican-api}  # on each controller'
  fix:
    - (operator) Mend the secret store; Barbican's log has the traceback.
  upstream: openstack/barbican barbican/api/__init__.py
  examples:
    match:
      - 'Secret creation failure seen - please contact site administrator.'
    no_match:
      - 'Secret creation succeeded'
