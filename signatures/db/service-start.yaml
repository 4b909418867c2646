# Faults in a service's own set-up, and the client errors that hide them.

- id: service-file-denied
  role: cause
  category: invalid-config
  match: '\[Errno 13\] Permission denied\s*:\s*u?\W?(?<file>/(?:var/(?:log|lib|cache|run)|etc|run)/(?:kolla/)?(?:heat|magnum)[\w./-]*)'
  title: The service may not open {file}
  why: The file or its directory belongs to another user, often because a management command was run as root.
  check:
    - '{in:heat-engine} namei -l {file}  # on the controller; for Magnum''s files, look where it runs'
  fix:
    - (operator) Give the file back to the service's user.
  generic: true
  upstream: python/cpython Objects/exceptions.c
  examples:
    match:
      - 'IOError: [Errno 13] Permission denied: ''/var/log/magnum/magnum-api.log'''
    no_match: ['[Errno 13] Permission denied: ''/home/a''']

- id: service-database-url-invalid
  role: cause
  category: invalid-config
  match: 'Could not parse (?:rfc1738|SQLAlchemy) URL from string|No sql_connection parameter is established'
  title: The address of the database is missing or malformed
  why: '`connection` under `[database]` is unset or is no URL, or the service did not read the file that sets it.'
  check:
    - 'grep -c ''^connection'' {conf:heat-engine} {conf:magnum-conductor}  # on the controller'
  fix:
    - (operator) Set it, in the form `mysql+pymysql://USER:PASSWORD@HOST/NAME`.
  upstream: openstack/oslo.db oslo_db/sqlalchemy/enginefacade.py
  examples:
    match:
      - 'CantStartEngineError: No sql_connection parameter is established'
    no_match: ['SQL connection failed']

- id: service-url-unset
  role: cause
  category: invalid-config
  match: 'Invalid URL u?\W?(?<url>[^\s\x27"]*)\W?: No (?:schema|scheme) supplied'
  title: 'An address in the settings is empty or lacks its scheme[[: {url}]]'
  why: An option such as auth_url or www_authenticate_uri is unset, or does not begin with http:// or https://.
  check:
    - openstack endpoint list
  fix:
    - (operator) Give the whole URL in the option or endpoint.
  upstream: psf/requests src/requests/models.py
  examples:
    match:
      - 'MissingSchema: Invalid URL ''None/v3'': No scheme supplied.'
    no_match: ['Invalid URL path']

- id: heat-internal-error
  role: symptom
  match: 'ERROR\s*:\s*Internal Error\b(?!\s*:)'
  title: Heat failed on the request and did not say why
  why: Heat hides unexpected exceptions from its clients. The traceback is in its own log.
  likely:
    - Heat's trustee or stack domain settings are wrong.
    - heat-engine cannot reach its database or Keystone.
  check:
    - openstack orchestration service list
    - 'loglens diagnose {log:heat-engine} {log:heat-api}  # on each controller'
  upstream: openstack/python-heatclient heatclient/exc.py
  examples:
    match:
      - 'ERROR: Internal Error'
    no_match: ['error: internal error: process exited']

- id: client-plugin-missing
  role: cause
  category: invalid-config
  match: '\W(?:coe|stack|orchestration|software|overcloud)\b[^\n]{0,200}? is not an openstack command'
  title: The openstack client does not know this command
  why: Heat, Magnum and TripleO each need a plug-in beside the client. A mistyped command gives the same answer.
  check:
    - openstack module list
  fix:
    - Install python-heatclient or python-magnumclient where the client is.
  upstream: openstack/cliff cliff/app.py
  examples:
    match:
      - 'openstack: ''stack list'' is not an openstack command.'
    no_match: ['openstack stack list']

- id: magnum-helm-missing
  role: cause
  category: missing-resource
  match: 'No such file or directory\s*:\s*\W{1,2}helm\W'
  title: magnum-conductor cannot find the helm program
  why: Magnum's Cluster API drivers run helm, which is not installed with them.
  check:
    - '{in:magnum-conductor} helm version  # on the controller'
  fix:
    - (operator) Install helm in magnum-conductor's host or image.
  upstream: openstack/magnum-capi-helm magnum_capi_helm/helm.py
  examples:
    match:
      - 'FileNotFoundError: [Errno 2] No such file or directory: ''helm'''
    no_match: ['No such file or directory: ''helmet''']
