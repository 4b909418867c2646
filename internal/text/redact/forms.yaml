# The forms of credential that loglens masks. Case matters only in shapes. After a change that masks more, raise Version.

# The endings of names whose value is a secret, by how sure that is (see kind in names.go).
# A space within one stands for an underscore, a hyphen or nothing.
names:
  password: [password, passwd, passphrase, passcode, passkey, _pass, -pass, .pass, pass=, '"pass', "'pass", adminpass,
    rootpass, userpass, dbpass, bindpass, storepass, keypass, requirepass, masterauth, db_pwd, mysql_pwd, pwd,
    ;pwd=, db_pw, ssh_pw, bind_pw, admin_pw, root_pw, user_pw,
    bindpw, rootpw, psk, ' psk=', ' pwd=', heartbeat key, lang cookie, ster_cookie, snmp community, community_string,
    hash_path_prefix, hash_path_suffix]
  token: [token, trust id, api key, auth key, access key, secret key, ceph_key, add-key, vation key, account key,
    unseal key]
  reference: [secret, credential, credentials]
  key: [private key, ca_key, tls_key, ssl_key, ssh_key, client key, encryption key, ficate key, signing key,
    temp url key, hmac key, hmac keys, shared key, master key, session key, license key, fernet key, _key=]
  random: [key, kek, secret data]
  login: [auth, ' auth=', creds]
  blob: [user data, key data, clouds.yaml, clouds_yaml, cloud.conf, cloud_conf, tls.key, ca.key, sa.key, configjson,
    dockercfg, kubeconfig, bootstrap data, keytab, .keyring]
  signature: [signature, url_sig, '&sig=', '?sig=']
  authorization: [authorization]
  cookie: [cookie]

# The beginnings of secrets that need no name.
shapes:
  tokens:
    - gAAAAA # Fernet: Keystone's tokens and Heat's encrypted values
    - eyJhbGci # this and the next three: JSON Web Tokens
    - eyJ0eXAi
    - eyJraWQi
    - eyJ4NWMi
    - eyJrIjoi # Grafana
    - glsa_
    - glpat- # GitLab
    - gldt-
    - glrt-
    - glcbt-
    - glptt-
    - glagent-
    - GR1348941
    - github_pat_
    - ghp_
    - gho_
    - ghs_
    - dckr_pat_ # Docker Hub
    - cmVmdGtu # Artifactory
    - hvs. # Vault
    - hvb.AA
    - AIzaSy # Google
    - ya29.a
    - xoxb- # Slack
    - xoxp-
    - pypi-AgE
    - AGE-SECRET-KEY-
  base64:
    - Q29udGVudC1UeX # Content-Type, as multipart user data begins
    - I2Nsb3VkLWNvbm # #cloud-config
    - IyMgdGVtcGxhdG # ## template, as Cluster API's bootstrap data begins
    - IyEvYmluL # #!/bin/
    - IyEvdXNyL # #!/usr/
    - eyJpZ25pdGlvbi # {"ignition"
    - H4sIAAAA # gzip, as packed user data is
    - SDRzSUFBQU # the same encoded again: a Helm release
    - Y2xvdWRzO # clouds:
    - LS0tCmNsb3Vkcz # the same after ---
    - W0dsb2JhbF # [Global]
    - W2NsaWVudC # [client. as in a Ceph keyring
    - YXBpVmVyc2lvbj # apiVersion: as in a kubeconfig
    - eyJhdXRocy # {"auths"
    - ewoJImF1dGhz # the same, indented
    - ewogICJhdXRocy
    - ZXlKaGJHY2lP # a JSON Web Token

# Secrets that are known by their place, mostly in a command. A pattern is tried only near one of its hints (`at`), and
# only if the line goes on with one of `needs`: give those for a command that healthy logs are full of, since a try costs
# as much as reading a hundred lines. With `each`, that pattern is tried on what the first one matched.
#
#   <password>  a shell word begins here that is secret       <args>  any arguments, and the space after them
#   <login>     the same, but only what follows "user:" is    <arg>   one argument, and the space after it
#   <file>      base64 begins here that may hold a secret     <sep>   what parts two arguments, in a shell or a list
#   (?P<secret>...)  just this text is secret                 <q>     a quote, escaped or not, or nothing
#   <odd>       a word that no sentence has, nor an ID        <end>   the end of the line, or of the string that it is in
places:
  - {at: [curl -, curl http], needs: [' -u'], pattern: 'curl<args>(?-i:-u)(?:<sep>)?<login>'}
  - at: [curl -su, curl -ku, curl -sku, curl -ksu, "curl', ", 'curl", ', 'curl","', 'curl\"']
    pattern: curl<args>-[a-z]{0,4}(?-i:u)<sep><login>
  - {at: [--user, --proxy-user, -creds], pattern: '(?:--user|--proxy-user|-creds)<sep><login>'}
  - at: [ctr -n, ctr image, 'ctr i ', etcdctl]
    needs: [-u, -U, user add]
    pattern: \b(?:ctr|etcdctl)<args>(?:-u|user add)<sep><login>
  - {at: [stats auth], pattern: 'stats auth <login>'}
  - {at: [sshpass], pattern: 'sshpass<sep><q>-p(?:<sep>)?<password>'}
  - at: [docker login, podman login, buildah login, skopeo login, nerdctl login, crane auth, oras login, try login,
      oc login -, oc login h, az login -, "gin', '-", 'gin", "-', 'gin\", \"-']
    needs: [-p]
    pattern: \b(?:docker|podman|buildah|skopeo|nerdctl|auth|oras|registry|oc|az)<sep><q>login<args>-p<sep><password>
  - at: [rabbitmqadmin, mongosh, mongo -, mongodump, useradd, usermod, pcs host auth, ster auth -]
    needs: [-p]
    pattern: \b(?:rabbitmqadmin|mongo\w*|useradd|usermod|pcs \w+ auth)<args>-p<sep><password>
  - {at: [ipmitool], needs: [-P], pattern: 'ipmitool<args>(?-i:-P)<sep><password>'}
  - at: [mysql -, "mysql', ", 'mysql",', 'mysql\"',
      mysqldump, mysqladmin, mysqlcheck, mariadb -, mariadb-dump, mariabackup]
    needs: [-p]
    pattern: (?:mysql|maria)[\w-]*<args>(?-i:-p)<password>(?:[^\s"'\\]|<q>\w)
  - {at: [mysqladmin], pattern: 'mysqladmin<args>password<sep><password>'}
  - at: ['identified ', 'password(']
    pattern: (?:identified (?:with \w+ )?by (?:password )?|\bpassword\()<password>\\*["']
  - {at: [redis-cli, valkey-cli], needs: [-a, -A], pattern: '-cli<args>-a<sep><password>'}
  - at: [ldapsearch, ldapadd, ldapmodify, ldapdelete, ldapwhoami, ldappasswd]
    pattern: ldap\w+<args>(?-i:-w)<sep><password>
  - {at: [smbclient, net ads], pattern: '(?:smbclient|net ads)<args>-U ?[^\s%]+%<password>'}
  - at: [iscsiadm]
    needs: [password]
    pattern: iscsiadm<args>(?:--name=)?[\w.]*password(?:_in)?<sep><q>(?:-v|--value)<sep><password>
  - at: [rabbitmqctl]
    needs: [_user, _password]
    pattern: rabbitmqctl<args>(?:add_user|change_password|authenticate_user)<sep><arg><password>
  - at: [htpasswd] # with -n it takes no file
    pattern: htpasswd<sep>(?:<q>-\w+<sep>)*?<q>-(?:\w*b\w*n|\w*n\w*b|b -n|n -b)\w*<sep>(?:-\w+ |\d+ )*<arg><password>
  - at: [htpasswd]
    pattern: htpasswd<sep>(?:<q>-[^n\s]+<sep>)*?<q>-[^n\s]*b[^n\s]*<sep>(?:-[^n\s]+ |\d+ )*<arg><arg><password>
  - {at: [' pass:', "'pass:", '"pass:', '=pass:'], pattern: '-pass(?:in|out|word)?<sep><q>pass:<password>'}
  - at: [ssl passwd, 'ssl enc ', ssl aes]
    pattern: openssl (?:passwd (?:-salt \S+ |-\w+ )*|(?:enc|aes\S+)<args>-k )<password>[^-\s]
  - {at: [storepass, keypass, -setcookie], pattern: '-(?:\w*storepass|\w*keypass|setcookie)<sep><password>'}
  - {at: [requirepass, rocommunity, rwcommunity], pattern: '(?:requirepass|r[ow]community) <password>'}
  - {at: [snmpwalk, snmpget], pattern: 'snmp\w+<args>(?-i:-[cAX])<sep><password>'}
  - {at: [secret-set-val], pattern: 'secret-set-value<sep>(?:(?:--secret )?<arg>)(?:--base64[ =])?<password>[^-\s]'}
  - {at: [secret store, secret update], pattern: 'secret (?:store|update)<args>(?:--payload|-p)<sep><password>'}
  - {at: [vault login, operator unseal], pattern: '(?:vault login|operator unseal) <password>[\w.+/=]{16}'}
  - at: [crudini, iniset, config --set, configure set]
    pattern: (?:crudini|iniset|openstack-config|configure set)<args>\w*(?:password|secret|token|_key) +<password>[^-\s]
  - {at: [wpa_passphrase, 'net user '], pattern: '(?:wpa_passphrase|\bnet user) <arg><password>[^/\s]'}
  - {at: [swift -], pattern: 'swift<args>(?-i:-K)<sep><password>'}
  - {at: [mc alias set], pattern: 'mc alias set <arg><arg><arg><password>'}
  - {at: [from-literal], pattern: 'create secret<args>--from-literal[= ]<q>[\w.-]*key=<password>'}
  - {at: [provider_auth], pattern: 'provider_auth<q>[=:] ?u?<q>CHAP \S+ <password>'} # Cinder
  - {at: [': psk "', ': psk \"'], pattern: ': PSK <password>'} # ipsec.secrets
  - at: [payload_cont] # a secret on its way to Barbican
    pattern: payload<q>:\s*u?<password>\\*["'][^{}]*payload_content_type
  - at: [payload_cont]
    pattern: payload_content_type[^{}]*payload<q>:\s*u?<password>\\*["']
  # Redis's AUTH [USER] PASSWORD: given to its client, as MONITOR shows it, on the wire, and anywhere else.
  - at: ['auth ', 'auth "', "auth '", 'auth \']
    needs: ['AUTH ']
    pattern: (?:^|\W|\\n)(?-i:AUTH) (?:\w+ )??<q><password><odd><end>
  - at: [redis-cli, valkey-cli, '> auth ']
    needs: ['auth ', 'AUTH ']
    pattern: (?:(?:redis|valkey)-cli<args>|:\d+(?:\[\d+\])?> )auth (?:\w+ )?<password><q>[^\s"'\\<]+<end>
  - {at: ['] "auth"', '] \"auth', '] \\\"auth'], pattern: '\] <q>auth<q> (?:<q>\w+<q> )?<password>\\*"'}
  - at: ['auth\r', 'auth\\']
    pattern: auth\\+r\\+n(?:\$\d+\\+r\\+n\w+\\+r\\+n)?\$\d+\\+r\\+n(?P<secret>[^\s"'\\]+)
  # The answer to a prompt, as kinit, psql, git and sudo ask, and a password that a script announces.
  - at: ['password for ']
    pattern: (?:(?-i:Password)|(?:\[sudo\]|enter) password) for (?:user )?\S+:[ ]+<password>[^\s"'\\]*[^\s"'\\.:]<end>
  - {at: ['password for '], pattern: 'password for (?:\S+ ){0,2}\S+: +<q><password><odd><end>'}
  # What is piped to a command that reads a password, also as `set -x` shows it.
  - at: [chpasswd]
    pattern: (?:echo|printf) (?:-\w+ |<q>%s\S* )?<login>[^|\n]*(?:\| *|\n.*\+ )(?:sudo )?[\w/]*chpasswd
  - {at: [chpasswd], pattern: 'chpasswd(?: -\w+)* *<<< *<login>'}
  - at: [--stdin, -password-stdin, sudo -S, '| kinit', '| passwd', cryptsetup]
    pattern: (?:echo|printf) (?:-\w+ |<q>%s\S* )?<password>[^|\n]*(?:\| *|\n.*\+ )(?:sudo )?(?:passwd|kinit|cryptsetup|(?-i:-S)|.*--password-stdin)
  # cloud-init's list of user:password, and the same in a here-document.
  - at: [chpasswd]
    pattern: chpasswd(?:(?s:.*?)list<q>:| *<<-? *<q>\w+)(?:(?:[\s,|>\["'-]|\\+[nt"']|u'|\n.*?\]:\s)+[a-z_][\w.-]*:[^\s"'\\]+)+
    each: '[\s"''n][a-z_][\w.-]*:<password>[^\s"''\\]'
  - at: [kubeadm token, kubeadm join, ':bootstrappers'] # the last is in what `kubeadm token list` prints
    pattern: (?:\b|\\n)(?P<secret>[a-z0-9]{6}\.[a-z0-9]{16})\b
  - {at: ['::server:', '::node:'], pattern: 'K10[0-9a-f]{64}::\w+:<password>'} # k3s and RKE2
  - {at: ['@tcp('], pattern: '\w:(?P<secret>[^\s"''\\:]+)@tcp\('} # Go's MySQL driver
  - {at: [hooks.slack, webhookb2/], pattern: '(?:hooks\.slack\.com/\w+|webhookb2)/(?P<secret>[\w/@-]{20,})'}
  - {at: [sha256~], pattern: 'sha256~(?P<secret>[\w-]{24,})'} # OpenShift's tokens
  # Files in cloud-config, Ignition and a KubeadmConfig.
  - at: ['tent: ', 'tent":', "tent':", 'tent\"']
    pattern: 'content<q>: *(?:!!binary )?(?:\|\s+)?u?<q><file>[\w+/]{24}'
  - {at: [';base64,'], pattern: ';base64,<file>'}
  - {at: [base64 -d, base64 --d], pattern: 'echo (?:-n )?<q><file>[\w+/=]+<q> *\| *base64'}
