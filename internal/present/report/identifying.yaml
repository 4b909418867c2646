# What --anonymize knows about the names that identify a site.

# Each named group of a pattern holds a name of that kind. Case does not matter. A pattern runs only on text that holds
# one of its hints, and accept names a further test in identifying.go. <name> is any name, and <is> what ties a quoted
# value to its key.
finders:
  - hints: [req-]
    pattern: 'req-[0-9a-f-]{36} (?P<user>[^\s\]]+) (?P<project>[^\s\]]+)(?: [^\s\]]+ (?P<domain>[^\s\]]+) (?P<domain>[^\s\]]+))?(?: [^\s\]]+)?\]'
  - {hints: [.], accept: address, pattern: '(?:^|[^\w.]|[^\d][._])(?P<ip>\d{1,3}(?:\.\d{1,3}){3})'}
  - {hints: [':', '-'], pattern: '(?:^|[^0-9a-z])(?P<mac>[0-9a-f]{2}(?:(?::[0-9a-f]{2}){5}|(?:-[0-9a-f]{2}){5}))\b'}
  - {hints: [fa16], pattern: '\b(?P<mac>fa16\.?3e[0-9a-f]{2}\.?[0-9a-f]{4})\b'}
  - hints: [':']
    accept: address
    pattern: '(?:^|[^0-9a-z])(?P<ip>[23f][0-9a-f]{3}(?::[0-9a-f]{0,4}){0,6}(?::[0-9a-f]{1,4}|::))'
  - {hints: [ip-, host-], pattern: '\b(?P<host>(?:ip|host)(?:-\d{1,3}){4})\b'}
  # An address in a name. Unless it is a private one, a word must come before it: a date looks much the same.
  - {hints: ['-', _], accept: address, pattern: '(?:^|\D)(?P<ip>(?:10|172|192)(?:[-_]\d{1,3}){3})(?:$|[^0-9a-z])'}
  - {hints: ['-'], accept: address, pattern: '(?:^|[a-z]-|[ "''/])(?P<ip>\d{2,3}(?:-\d{1,3}){3})(?:$|[^0-9a-z])'}
  - {hints: ['@'], accept: mail, pattern: '(?P<email>[\w\pL.+-]+@[\w-]+(?:\.[\w-]+)+)'}
  - {hints: ['://'], accept: host, pattern: '://(?:[^/\s@]*@)?(?P<host>[a-z][\w.-]*\w)'}
  - {hints: ['://'], pattern: '(?:://|\d,)(?P<user><name>)(?::[^/\s@]*)?@'}
  - {hints: [.], accept: domain, pattern: '\b(?P<host>[a-z0-9][\w-]*(?:\.[a-z0-9][\w-]*)+)'}
  - hints: [host, hypervisor, nodename]
    accept: host
    pattern: (?:\b|_)(?:host|host_?name|hypervisor|nodename|binding:host_id)<is>(?P<host><name>)
  - hints: [host, hypervisor, node, lookup, server on]
    accept: host-shaped
    pattern: (?:\b|_)(?:hosts?|hostname|hypervisor|nodes?|lookup|server on)[ :=]+["'(]?(?P<host><name>)
  # A name that reads like a word is taken only where a sentence leaves little doubt.
  - hints: [host, hypervisor, resolve, lookup]
    accept: unusual
    pattern: (?:(?:\b|_)(?:host|hostname|hypervisor)(?:[:=] ?| ["'])|\b(?:on|to|from|for) (?:host|hypervisor) |\bresolve ["']|\blookup )(?P<host><name>)
  - hints: [host, hypervisor]
    accept: unusual
    pattern: \b(?:host|hypervisor) (?P<host><name>) <verb>
  - {hints: [':'], accept: host, pattern: '\b(?:on|to|from) (?P<host>[a-z][\w.-]*\w):\d{2,5}\b'}
  - {hints: [' port '], accept: unusual, pattern: '(?P<host>[a-z][\w.-]*\w) port \d{2,5}:'}
  - {hints: ['@'], accept: unusual, pattern: '(?:\b(?:rabbit|core|root|ubuntu)@|''@'')(?P<host><name>)'}
  - {hints: ['#'], accept: unusual, pattern: '(?P<host><name>)@[\w-]+#'} # Cinder's host@backend#pool
  - {hints: ['dns:', 'system:node:'], accept: unusual, pattern: '\b(?:dns|system:node):(?:\*\.)?(?P<host><name>)'}
  - {hints: [cn=, uid=], accept: unusual, pattern: '\b(?:cn|uid)=(?P<user><name>),(?:ou|cn|dc)='}
  - {hints: [dc=], accept: unusual, pattern: '\bdc=(?P<domain>[\w-]+),dc='}
  - hints: [user]
    pattern: (?:(?:\b|_)user(?:[_-]?name|_id)?(?:<is>|=| ["'])|find user:? )(?P<user><name>)
  - hints: [project, tenant]
    pattern: (?:(?:\b|_)(?:project|tenant)(?:[_-]?name|_?id)?(?:<is>|=| ["'])|find project:? )(?P<project><name>)
  - {hints: [domain], pattern: '(?:(?:\b|_)domain[_-]?name(?:<is>|=)|find domain:? )(?P<domain><name>)'}
  - hints: [user]
    accept: unusual
    pattern: (?:(?:\b|_)user(?:[_ ]?name)?:|\b(?:for|by|of|as|to) user|--(?:os-)?username|user with a name or id of) ["']?(?P<user><name>)
  - {hints: ['user '], accept: unusual, pattern: '\buser (?P<user><name>) <verb>'}
  - hints: [project, tenant]
    accept: unusual
    pattern: (?:(?:\b|_)(?:project|tenant)(?:[_ ]?name)?:|\b(?:for|of|in|on|to) (?:project|tenant)|--os-project-name|project with a name or id of) ["']?(?P<project><name>)
  - {hints: ['project ', 'tenant '], accept: unusual, pattern: '\b(?:project|tenant) (?P<project><name>) <verb>'}
  - {hints: [/home/, /users/], pattern: '(?:/home|(?-i:/Users))/(?P<user><name>)'}
  # Keystone's IDs, of projects and users alike, are the ones written without dashes.
  - pattern: '(?:\b|_)(?P<id>[0-9a-f]{32})(?:\b|_)'
  # Where advice puts a name. These teach none, but show where one that is also a plain word is meant.
  - {hints: [--project, --user], shows: true, pattern: '--(?:project[ =]''?(?P<project><name>)|user[ =]''?(?P<user><name>))'}
  - {hints: [openstack quota], shows: true, pattern: 'openstack quota \w+(?: --\S+(?: N| \d+)?)* ''?(?P<project><name>)'}
  - {hints: [--host], shows: true, pattern: '--host[ =]''?(?P<host><name>)'}

# Names that every cloud has.
common: [admin, default, none, "null", root, core, service, services, localhost, controller, heat, magnum, nova,
  neutron, cinder, glance, octavia, keystone, barbican, placement, kubernetes, openstack, ubuntu, guest]

# The domains of public projects.
public: [k8s.io, x-k8s.io, kubernetes.io, openshift.io, openstack.org, opendev.org, docker.io, quay.io, gcr.io,
  ghcr.io, etcd.io, github.com, golang.org, sqlalche.me, k-orc.cloud, cert-manager.io]

# A dotted name is a domain if it has one of these endings. Of the other public endings, those of files never count,
# and long ones count unless a plain word comes before them, as in a Python module.
domains: [com, net, org, edu, gov, mil, biz, cloud, local, localdomain, internal, intra, intranet, corp, lan, lab,
  example, invalid, novalocal, openstacklocal, maas]
files: [py, go, sh, db, gz, xz, so, md, js, id, ip, os, rb, pp, rc, ok, ks, tf, zip, java, target, new, run, name, data]

# Plain words, beside those of the built-in signatures' titles and advice.
words: >-
  accessor amqp beginning binary buffered cause chzf cleaned cls cmd completed confirmed controlplaneinitialized
  convergence cookie cover covers ctl dangling debug detected died drafts ds dump ensured evicting evidence fell fix
  followed general gz hanging hassuffix idempotent infrastructureprovisioned infrastructureready initialization
  initialized initializing logging machinesets mended milestone mst nearer ns ode outage outranks passing pauses polling
  probably processing recent reconciles reconciling reconnected reconnects recorded refreshing remediating remediation
  repair replacing requeuing resolved resumes rewritten rotated self shown signatures skipping sleep sos sosreport
  specific startuptimeout strings subprocess successfully symptom syncing thread told traced triggers unable updating
  whether young
  gigabytes impact unusable operator
