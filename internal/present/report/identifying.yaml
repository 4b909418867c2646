# What --anonymize knows about the names that identify a site.

# Each named group of a pattern holds a name of that kind. NAME stands for any name. A pattern runs only on text that
# holds its hint, and accept names a further test in identifying.go.
finders:
  - hint: req-
    pattern: 'req-[0-9a-f-]{36} (?P<user>[^\s\]]+) (?P<project>[^\s\]]+)(?: [^\s\]]+ (?P<domain>[^\s\]]+) (?P<domain>[^\s\]]+))?(?: [^\s\]]+)?\]'
  - {hint: ., accept: address, pattern: '(?:^|[^\w.]|[a-z]_)(?P<ip>\d{1,3}(?:\.\d{1,3}){3})\b'}
  - {hint: ':', pattern: '(?i)\b(?P<mac>[0-9a-f]{2}(?::[0-9a-f]{2}){5})(?:$|[^\w:])'}
  - {hint: ':', accept: address, pattern: '(?i)(?:^|[^\w:])(?P<ip>[0-9a-f]{1,4}:[0-9a-f:]*:[0-9a-f]{0,4})(?:$|\W)'}
  - {hint: '-', pattern: '\b(?P<host>(?:ip|host)(?:-\d{1,3}){4})\b'}
  - {hint: '@', accept: domain, pattern: '(?P<email>[\w.+-]+@[\w-]+(?:\.[\w-]+)+)'}
  - {hint: '://', accept: host, pattern: '://(?:[^/\s@]*@)?(?P<host>[A-Za-z][\w.-]*\w)'}
  - {hint: ., accept: domain, pattern: '(?i)\b(?P<host>[a-z0-9][\w-]*(?:\.[a-z0-9][\w-]*)+)'}
  - accept: host
    pattern: (?i)(?:\b|_)(?:host|hostname|hypervisor|nodename)\\?["']?\s*[=:]\s*u?\\?["'](?P<host>NAME)
  - accept: numbered-host
    pattern: (?i)\b(?:host|hostname|hypervisor|node|lookup|server on)[ :=]+["'(]?(?P<host>NAME)
  - {accept: host, pattern: '(?i)\b(?:on|to|from) (?P<host>[a-z][\w.-]*\w):\d{2,5}\b'}
  - {hint: '@', accept: host, pattern: '\brabbit@(?P<host>NAME)'}
  - pattern: (?i)\buser(?:_?name|_id)?\\?["']?(?:\s*[=:]\s*u?\\?["']|=| ["'])(?P<user>NAME)
  - pattern: (?i)\b(?:project|tenant)(?:_?name|_?id)?\\?["']?(?:\s*[=:]\s*u?\\?["']|=| ["'])(?P<project>NAME)
  - {hint: /home/, pattern: '/home/(?P<user>NAME)'}
  # Keystone's IDs, of projects and users alike, are the ones written without dashes.
  - pattern: '(?:\b|_)(?P<id>[0-9a-f]{32})\b'

# Names that every cloud has, and that advice uses as plain words.
common: [admin, default, none, "null", root, core, service, services, localhost, controller, heat, magnum, nova,
  neutron, cinder, glance, octavia, keystone, barbican, placement, kubernetes]

# The domains of public projects.
public: [k8s.io, x-k8s.io, kubernetes.io, openshift.io, openstack.org, opendev.org, docker.io, quay.io, gcr.io,
  ghcr.io, etcd.io, github.com, golang.org, sqlalche.me]

# A dotted name is a domain if it has one of these endings, or one of two letters that is no file's or module's.
domains: [com, net, org, edu, gov, mil, biz, cloud, local, localdomain, internal, intra, corp, lan, lab, example,
  invalid, novalocal, openstacklocal]
files: [py, go, sh, db, gz, xz, so, md, js, id, ip, os, rb, pp, rc, ok, ks]
