# Shells, package managers, Puppet, Ansible and systemd in deployment scripts.

- id: shell-command-missing
  role: cause
  category: bootstrap
  match: 'command not found(?<=(?<command>[\w./+-]+)\s*:\s*command not found)|: not found(?<=(?:sh|/\S+): (?:line )?\d+: (?:\S+: )?(?<command>[\w./+-]+): not found)|bad interpreter\s*:\s*No such file|/usr/bin/env\s*:\s*\S+ No such file or directory|No such file or directory(?<=(?:line \d+|bash): (?<command>/[\w./-]*bin/[\w.+-]+): No such file or directory)'
  title: 'A script calls a program that the node lacks[[: {command}]]'
  why: The image is not the kind that the script was written for, or an earlier step failed to install the program.
  check:
    - openstack stack failures list --long {stack_id}
    - 'sudo tail -n 100 /var/log/cloud-init-output.log  # on the node'
  fix:
    - Use an image that has the program, or install it before the script runs.
  generic: true
  upstream: bminor/bash execute_cmd.c
  examples:
    match:
      - 'userdata: line 2: /opt/aws/bin/cfn-signal: No such file or directory'
      - '/var/lib/cloud/instance/scripts/runcmd: line 3: kubeadm: command not found'
      - '/bin/sh: 1: crictl: not found'
    no_match:
      - 'command found'
      - 'registry.example.org/pause:9: not found'

- id: shell-permission-denied
  role: cause
  category: bootstrap
  match: 'Permission denied(?<=(?:line \d+: \S+|/returns: .{0,200}|cannot (?:create|touch|open|remove) .{1,200}) Permission denied)'
  title: A command in a deployment script is denied a file
  why: The user that runs it lacks the right, the file is not executable, or SELinux forbids the access.
  check:
    - openstack stack failures list --long {stack_id}
    - 'sudo ausearch -m avc -ts today  # on the node'
  fix:
    - Correct the file's owner, mode or SELinux label in the image, or in the step that creates it.
  generic: true
  upstream: bminor/bash execute_cmd.c
  examples:
    match:
      - '/var/lib/cloud/instance/scripts/part-002: line 8: /opt/setup.sh: Permission denied'
      - 'Notice: /Stage[main]/Db/Exec[sync]/returns: IOError: [Errno 13] Permission denied: ''/var/log/db.log'''
    no_match: ['Permission denied (publickey).']

- id: shell-syntax-error
  role: cause
  category: invalid-config
  match: 'syntax error near unexpected token|syntax error\s*:\s*unexpected end of file|unexpected EOF while looking for matching|Syntax error\s*:\s*(?:\S+ unexpected|Unterminated quoted string)'
  title: A script on the node is not valid shell
  why: The script is wrong, or a parameter or label with quotes or spaces was put into it.
  check:
    - openstack stack failures list --long {stack_id}
  fix:
    - Correct the script, or the value that was substituted at that line.
  upstream: bminor/bash parse.y
  examples:
    match: ['line 41: syntax error near unexpected token `(''']
    no_match: ['syntax is valid']

- id: shell-unbound-variable
  role: cause
  category: bootstrap
  match: 'unbound variable(?<=(?<name>\w+)\s*:\s*unbound variable)'
  title: A script uses {name}, which is not set
  why: The script runs with `set -u`, and the template passed no such input.
  check:
    - openstack stack failures list --long {stack_id}
  fix:
    - Pass the input or label, or give the variable a default in the script.
  upstream: bminor/bash subst.c
  examples:
    match: ['line 12: CLUSTER_SUBNET: unbound variable']
    no_match: ['variable is bound']

- id: shell-read-only
  role: cause
  category: bootstrap
  match: 'cannot (?:create|touch|remove) .{1,200}?Read-only file system|line \d+\s*:\s*/\S+ Read-only file system'
  title: A script writes to a read-only file system
  why: On CoreOS and Atomic images only /etc and /var can be written. Elsewhere a disk error may have made it read-only.
  check:
    - 'findmnt  # on the node'
  fix:
    - Use the image that the script was written for, or write under /var.
  generic: true
  upstream: coreutils/coreutils src/mkdir.c
  examples:
    match: ['mkdir: cannot create directory ''/usr/lib/kubelet'': Read-only file system']
    no_match: ['mounted read-only']

- id: package-missing
  role: cause
  category: bootstrap
  match: 'Unable to find a match\s*:|No package \S+ available|Unable to locate package|has no installation candidate|No matching distribution found for'
  title: A package is not in the node's repositories
  why: Its name or version is wrong for this release, or its repository is not enabled.
  check:
    - openstack stack failures list --long {stack_id}
    - 'sudo tail -n 100 /var/log/cloud-init-output.log  # on the node'
  fix:
    - Correct the package's name, or enable its repository before the install.
  upstream: rpm-software-management/dnf dnf/cli/commands/install.py
  examples:
    match: ['E: Unable to locate package kubeadm']
    no_match: ['Setting up kubeadm']

- id: package-repository-failed
  role: symptom
  match: 'Failed to download metadata for repo|Cannot find a valid baseurl for repo|Cannot retrieve (?:repository metadata|metalink)|Some index files failed to download|No more mirrors to try'
  title: The node cannot read a package repository
  why: The package manager could not fetch the repository's index. The lines above give the error.
  likely:
    - The node has no DNS server or route out, or needs a proxy.
    - The release is past its end of life and its mirrors are gone.
  check:
    - 'cat /etc/resolv.conf  # on the node'
    - 'sudo tail -n 100 /var/log/cloud-init-output.log  # on the node'
  upstream: rpm-software-management/dnf dnf/repo.py
  examples:
    match: ['Cannot find a valid baseurl for repo: base/7/x86_64']
    no_match: ['Metadata cache created.']

- id: package-repository-invalid
  role: cause
  category: bootstrap
  match: 'does not have a Release file|no longer has a Release file|NO_PUBKEY [0-9A-F]+|GPG check FAILED|There are no enabled repos'
  title: A package repository is gone, unsigned or not enabled
  why: The repository has moved, its signing key is not installed, or the node has no subscription.
  check:
    - 'sudo tail -n 100 /var/log/cloud-init-output.log  # on the node'
  fix:
    - Update the repository's URL and key in the image or script.
  upstream: Debian/apt apt-pkg/acquire-item.cc
  examples:
    match: ['E: The repository ''https://apt.example.org stable Release'' does not have a Release file.']
    no_match: ['Get:1 https://apt.example.org stable Release']

- id: package-dependency-conflict
  role: cause
  category: bootstrap
  match: 'packages have unmet dependencies|Transaction (?:check|test) error|nothing provides \S+.{0,60}? needed by|Depsolve Error occur'
  title: Packages on the node conflict or lack a dependency
  why: The enabled repositories belong to different releases, or one is missing.
  check:
    - openstack stack failures list --long {stack_id}
  fix:
    - Enable a consistent set of repositories, or remove the conflicting package.
  upstream: Debian/apt apt-private/private-output.cc
  examples:
    match: ['The following packages have unmet dependencies:']
    no_match: ['Dependencies resolved.']

- id: package-lock-held
  role: cause
  category: conflict
  match: 'Could not get lock /var/(?:lib|cache)/(?:dpkg|apt)|Unable to acquire the dpkg frontend lock'
  title: Another process holds the package manager's lock
  why: Automatic updates often run at first boot, at the same time as the script.
  check:
    - 'sudo fuser -v /var/lib/dpkg/lock-frontend  # on the node'
  fix:
    - Have the script wait for the lock, with the option `-o DPkg::Lock::Timeout=600`, or turn off unattended upgrades in the image.
  upstream: Debian/apt apt-pkg/deb/debsystem.cc
  examples:
    match: ['E: Could not get lock /var/lib/dpkg/lock-frontend. It is held by process 812']
    no_match: ['lock released']

- id: puppet-catalog-invalid
  role: cause
  category: invalid-config
  match: 'Could not find (?:declared )?class \S+|Could not find data item \S+|Duplicate declaration\s*:|Invalid resource type \S+ (?:at|on node)|has no parameter named|expects a value for parameter|Evaluation Error\s*:\s*(?:Unknown (?:function|variable)|Error while evaluating a)'
  title: Puppet cannot compile the node's manifest
  why: A class, parameter or Hiera value is missing or wrong, often because the templates and the image's modules are of different releases.
  check:
    - openstack stack failures list --long {stack_id}
  fix:
    - Set the value that the message names, or use an image that matches the templates.
  upstream: puppetlabs/puppet lib/puppet/parser/compiler.rb
  examples:
    match: ['Error: Could not find class ::example::profile::db for ctl-0']
    no_match: ['Compiled catalog for ctl-0']

- id: puppet-resource-failed
  role: symptom
  match: 'returned \d+ instead of one of \[[\d, ]+\]|change from \S+ to .{1,40}? failed|Command exceeded timeout'
  title: A Puppet resource failed on the node
  why: Puppet reports the exit code here. The command's own output is on the Notice lines just above.
  likely:
    - A service did not start, or the database or cluster that it needs is not up.
  check:
    - openstack stack failures list --long {stack_id}
  upstream: puppetlabs/puppet lib/puppet/type/exec.rb
  examples:
    match: ['Error: /usr/bin/db-sync returned 1 instead of one of [0]']
    no_match: ['executed successfully']

- id: puppet-dependency-skipped
  role: noise
  match: 'Skipping because of failed dependencies|Dependency \w+\[.{1,200}?\] has failures'
  title: Puppet passes over what depends on a failed resource
  why: These lines follow a failure and add nothing to it.
  upstream: puppetlabs/puppet lib/puppet/transaction.rb
  examples:
    match: ['Warning: /Stage[main]/Db/Service[db]: Skipping because of failed dependencies']
    no_match: ['Error: Could not start Service[db]']

- id: ansible-task-failed
  role: symptom
  match: 'fatal\s*:\s*\[[^\]]+\]\s*:\s*(?:FAILED|UNREACHABLE)!'
  title: An Ansible task failed
  why: The task's result follows these words, with the reason under msg or stderr.
  likely:
    - The task's command failed, or the host cannot be reached by SSH.
  check:
    - openstack stack failures list --long {stack_id}
  upstream: ansible/ansible lib/ansible/plugins/callback/default.py
  examples:
    match: ['fatal: [ctl-0]: FAILED! => {"changed": false}']
    no_match: ['ok: [ctl-0]']

- id: systemd-unit-missing
  role: cause
  category: bootstrap
  match: 'Failed to (?:start|restart|enable|execute)\b.{0,80}?Unit (?:file )?(?<unit>[\w@.-]+\.service) (?:not found|does not exist)'
  title: The node has no unit {unit}
  why: The image lacks that service, or the step that should have installed it failed.
  check:
    - 'systemctl list-unit-files  # on the node'
  fix:
    - Use an image that has the service, or mend the earlier step that installs it.
  generic: true
  upstream: systemd/systemd src/core/dbus-unit.c
  examples:
    match: ['Failed to start kubelet.service: Unit kubelet.service not found.']
    no_match: ['Started kubelet.service']

- id: systemd-unit-failed
  role: symptom
  match: 'Job for (?<unit>[\w@.-]+) failed(?: because (?:the control process exited with error code|a timeout was exceeded))?|(?<unit>(?:kube[\w-]*|etcd|docker|containerd|crio|flanneld|heat-container-agent|bootkube)\.service)\s*:\s*(?:Failed with result|Main process exited, code=exited, status=[1-9]|Start request repeated too quickly)'
  title: The unit {unit} failed on the node
  why: systemd reports only that it failed. The unit's own log has the reason.
  likely:
    - Its configuration is wrong, its image cannot be pulled, or something that it needs is down.
  check:
    - 'sudo journalctl -u {unit} --no-pager -n 100  # on the node'
  upstream: systemd/systemd src/shared/bus-wait-for-jobs.c
  examples:
    match: ['Job for etcd.service failed because the control process exited with error code.']
    no_match: ['Started etcd.service']

- id: node-gateway-unreachable
  role: cause
  category: connectivity
  match: ' is not pingable(?<=(?<address>[\w.:]+) is not pingable)'
  title: The node cannot ping {address}
  why: The deployment checks its gateway and the other nodes on each network before it goes on.
  check:
    - 'ip route  # on the node'
  fix:
    - Correct the node's interface, VLAN or route settings, or the switch port.
  upstream: openstack/tripleo-heat-templates validation-scripts/all-nodes.sh
  examples:
    match: ['192.0.2.1 is not pingable. Local Network: 192.0.2.0/24']
    no_match: ['Ping to 192.0.2.1 succeeded.']

- id: package-subscription-refused
  role: cause
  category: auth
  match: 'Invalid username or password\. To create a login|None of the activation keys specified exist|Couldn.t find activation key'
  title: The node could not register for its subscription
  why: The portal or Satellite refused the login or activation key, so the node gets no packages.
  check:
    - 'sudo subscription-manager status  # on the node'
  fix:
    - Correct the user, password, organisation or activation key in the registration parameters.
  upstream: candlepin/candlepin src/main/java/org/candlepin/exceptions/mappers/ServiceExceptionMapper.java
  examples:
    match:
      - 'Invalid username or password. To create a login, please visit the portal'
    no_match: ['The system has been registered']

- id: shell-not-executable
  role: cause
  category: bootstrap
  match: 'Exec format error'
  title: The node cannot execute a script or program
  why: A script lacks its `#!` line, or a program or image was built for another processor.
  check:
    - 'uname -m  # on the node'
  fix:
    - Begin the script with `#!/bin/bash` on its very first line, or use a build for this processor.
  generic: true
  upstream: bminor/glibc sysdeps/gnu/errlist.h
  examples:
    match:
      - 'OSError: [Errno 8] Exec format error'
    no_match: ['Executing part-001']

- id: node-mount-failed
  role: cause
  category: storage
  match: 'wrong fs type, bad option, bad superblock|special device /dev/\S+ does not exist|is already partitioned and cannot be added to volume group'
  title: A volume cannot be mounted or prepared on the node
  why: The device is not attached under that name, has no file system, or holds an older one.
  check:
    - 'lsblk -f  # on the node'
  fix:
    - Find the device under /dev/disk/by-id, wait until it is attached, and format it before it is mounted.
  generic: true
  upstream: util-linux/util-linux libmount/src/context_mount.c
  examples:
    match:
      - 'mount: /data: wrong fs type, bad option, bad superblock on /dev/vdc'
    no_match: ['mount: /dev/vdc mounted on /data.']

- id: shell-download-not-archive
  role: symptom
  match: 'not in gzip format|This does not look like a tar archive'
  title: A downloaded file is not the archive that was expected
  why: curl saves an error page as it would the file.
  likely:
    - The URL or the version in it is wrong.
    - A proxy answered in place of the server.
  check:
    - openstack stack failures list --long {stack_id}
  upstream: gnu/gzip gzip.c
  examples:
    match:
      - 'gzip: stdin: not in gzip format'
    no_match: ['gzip compressed data']

- id: package-mirror-unreachable
  role: cause
  category: connectivity
  match: '\[Errno 14\] curl#7 - .{0,200}?(?:Network is unreachable|No route to host|Connection refused)'
  title: The node cannot reach a package mirror
  why: yum tries one mirror after another, and fails only if none answers.
  check:
    - 'ip route  # on the node'
  fix:
    - Give the node's subnet a router with a gateway, or set a proxy for yum.
  explains: [generic-unreachable, generic-connection-refused, generic-cannot-connect]
  persistent: true
  generic: true
  upstream: rpm-software-management/urlgrabber urlgrabber/grabber.py
  examples:
    match:
      - '[Errno 14] curl#7 - "Failed to connect to 192.0.2.9: Network is unreachable"'
    no_match: ['[Errno 14] curl#6 - "Could not resolve host"']

- id: package-mirror-stale
  role: symptom
  match: '\[Errno 14\] HTTPS? Error 404[ -]*(?:Not Found)?'
  title: A package mirror lacks a file
  why: yum goes on to the next mirror, and fails only if none has the file.
  likely:
    - The release is past its end of life, or the URL of the repository is wrong.
  check:
    - 'yum repolist -v  # on the node'
  persistent: true
  upstream: rpm-software-management/urlgrabber urlgrabber/grabber.py
  examples:
    match:
      - 'repomd.xml: [Errno 14] HTTP Error 404 - Not Found'
    no_match: ['HTTP Error 404: Not Found']

- id: node-selinux-denied
  role: cause
  category: bootstrap
  match: 'avc: +denied +\{ (?<action>[\w ]+?) \} for .{0,60}?comm=\W{0,2}(?<program>etcd|kube[\w-]+|hyperkube|flanneld|containerd).{0,400}?permissive=0'
  title: SELinux denies {program} the right to {action}
  why: A file or volume lacks the label that the node's containers need.
  check:
    - 'sudo ausearch -m avc -ts boot  # on the node'
  fix:
    - Relabel the path.
    - (if !heat !capi !openshift !update) Or give the next attempt the label `selinux_mode=permissive`.
  generic: true
  upstream: torvalds/linux security/selinux/avc.c
  examples:
    match:
      - 'avc:  denied  { read } for  pid=7 comm="kubelet" name="pki" permissive=0'
    no_match: ['avc:  denied  { read } for  pid=7 comm="kubelet" name="pki" permissive=1']
