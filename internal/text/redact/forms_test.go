package redact

import (
	"encoding/base64"
	"strings"
	"testing"
)

const (
	cephSecret = "AQBvaBFZAAAAABAA9VHgwCg3rWn8fMaX8KL01A=="
	joinToken  = "k3x9qa.0123456789abcdef"
)

func encoded(text string) string { return base64.StdEncoding.EncodeToString([]byte(text)) }

// In these samples @@ is a password.
var furtherSecrets = []string{
	`{"auths": {"quay.example": {"auth": "«` + encoded("svc:hunter") + `»"}}}`,
	`pullSecret: '«{"auths":{"quay.example":{"auth":"` + encoded("svc:hunter") + `","email":"a@example.org"}}}»'`,
	`[plugins.cri.registry.configs."quay.example".auth] auth = "«` + encoded("svc:hunter") + `»"`,
	`wsrep_sst_auth=«sst:hunter»`,
	`[client.cinder]\n\tkey = «` + cephSecret + `»\n`,
	`virsh secret-set-value --secret 457eb676-33da-42ec-9a8c-9293d545c337 --base64 «` + cephSecret + `»`,
	`stdout: «` + cephSecret + `»`,
	`{&quot;user&quot;: &quot;svc&quot;, &quot;password&quot;: &quot;«a&amp;b c»&quot;}`,
	`{&#39;password&#39;: &#39;@@&#39;} {&#34;token&#34;:&#34;@@&#34;}`,
	`{&amp;quot;password&amp;quot;: &amp;quot;@@&amp;quot;}`,
	`{\u0022password\u0022:\u0022@@\u0022}`,
	`[{"value": "small", "name": "flavor"}, {"value": "«a}b»", "name": "DB_PASSWORD"}, {"value": "x", "name": "y"}]`,
	`{u'type': u'String', u'value': u'@@', u'name': u'admin_password'}`,
	"- value: @@\n  name: DB_PASSWORD\n- value: small\n  name: FLAVOR",
	`{"ParameterKey": "DBPassword", "ParameterValue": "@@"}`,
	`{"output_value": "@@", "description": "for root", "output_key": "admin_password"}`,
	`ParameterKey=DBPassword,ParameterValue=@@`,
	`EnvVar{Name:DB_PASSWORD,Value:@@,ValueFrom:nil,},EnvVar{Name:API_TOKEN,Value:,ValueFrom:&EnvVarSource{}}`,
	`[('username', 'svc'), ('password', '«hunter»')] [["password", "@@"]]`,
	"chpasswd:\n  list: |\n    root:@@\n    ubuntu:«hunter»\n  expire: false\nowner: root:root",
	`#cloud-config\nchpasswd:\n  expire: false\n  list:\n  - root:@@\n`,
	`{'chpasswd': {'expire': False, 'list': ['ubuntu:@@', 'root:@@']}}`,
	syslog + "chpasswd:\n" + syslog + "  list: |\n" + syslog + "    root:@@",
	`echo 'root:«two words»' | sudo chpasswd`,
	"+ echo root:@@\n+ chpasswd",
	`chpasswd <<< "root:@@"`,
	"chpasswd <<EOF\nroot:@@\nEOF",
	`echo @@ | passwd --stdin root`,
	`echo -n "@@" | podman login -u bob --password-stdin quay.example`,
	`htpasswd -b /etc/registry/htpasswd svc @@`,
	`htpasswd -c -B -b users svc @@ failed`,
	`htpasswd -Bbn svc @@ failed`,
	`rabbitmqctl -n rabbit add_user openstack @@`,
	`['rabbitmqctl', 'change_password', 'openstack', '@@']`,
	`['ipmitool', '-I', 'lanplus', '-p', '623', '-P', '@@', 'power']`,
	"etcdctl --endpoints " + strings.Repeat("https://192.0.2.10:2379,", 30) + " -u root:@@ get /",
	`redis-cli -h cache -A @@ ping`,
	`["mysql", "-u", "root", "-p@@"]`,
	`mysqladmin -u root password «hunter»`,
	`SET PASSWORD FOR bob = PASSWORD('«hunter»')`,
	`openssl pkcs12 -export -passin pass:@@ -passout pass:@@`,
	`openssl passwd -6 -salt xy «hunter»`,
	`iscsiadm -m node --op update -n node.session.auth.password -v @@`,
	`redis-cli -h cache -a @@ ping`,
	`AUTH @@`, "+ AUTH default «hunter2»\r\nPING", `failed to send "AUTH @@" to the cache`, `AUTH "@@"`,
	`printf 'AUTH @@\r\nPING\r\n' | nc cache 6379`,
	`redis-cli -h cache auth «hunter»`, `192.0.2.7:6379[2]> AUTH bob «hunter»`,
	`1772442842.107412 [0 192.0.2.7:60866] "AUTH" "«hunter»"`, `[0 192.0.2.7:60866] "auth" "bob" "«hunter»"`,
	`b'*2\r\n$4\r\nAUTH\r\n$6\r\n«hunter»\r\n'`, `*3\r\n$4\r\nAUTH\r\n$3\r\nbob\r\n$6\r\n«hunter»\r\n*1\r\n$4\r\nPING`,
	`Password for admin@EXAMPLE.ORG: «hunter»`, syslog + "Password for user postgres: «a-b.c»\nnext",
	`Password for 'https://bob@git.example.org': @@`, `[sudo] password for bob: «hunter»`,
	`{"stdout": "Password for bob: «hunter»\n", "rc": 0}`, `Generated password for the admin user: @@`,
	`ldapsearch -x -D cn=admin -w @@ -b dc=example`,
	`smbclient //files/share -U bob%@@`,
	`keytool -list -storepass «hunter»`,
	`useradd -m -p '«$6$salt$hash»' bob`,
	`sshpass -p@@ ssh -p 22 node`,
	`ctr images pull -u bob:@@ quay.example/app`,
	`crudini --set nova.conf neutron password «hunter»`,
	`openstack secret store --name db --payload @@`,
	`curl -sku bob:@@ https://grafana`,
	`iscsiadm -m node -o update --name=node.session.auth.password --value=@@`,
	`provider_auth='CHAP volume1 @@'`,
	`192.0.2.1 192.0.2.7 : PSK "@@"`,
	`{"payload": "@@", "payload_content_type": "text/plain"}`,
	`swift -A http://proxy/auth -U a:b -K @@ list`,
	`echo -n @@ | cryptsetup luksOpen /dev/vdb data`,
	`net user Administrator @@ /add`,
	`db_pw=@@ bind_pw: @@`,
	"chpasswd:\r\n  list: |\r\n    root:«pässwörd»\r\n",
	"kind: Secret\r\ndata:\r\n  a: «aHVudGVy»\r\ntype: Opaque\r\n",
	`stats auth admin:@@`,
	`dial heat:@@@tcp(db:3306)/heat`,
	`{"peer_id": "192.0.2.7", "psk": "«hunter»"} --psk=@@ psk=@@ psk = @@`,
	`{"user": "bob", "pass": "@@"} admin_pwd: @@`,
	`heartbeat_key = «insecure»`,
	`kek = «dGhpcnR5X3R3b19ieXRlX2tleWJsYWhibGFoYmxhaGg=»`,
	`{"key": "«Zk3QpX9rT2mWc5LbYd8HsJ0v»"}`,
	`cloning with «ghp_Zk3QpX9rT2mWc5LbYd8HsJ0v» and «hvs.CAESIJ3QpX9rT2mWc5LbYd8Hs»`,
	`POST https://hooks.slack.com/services/«T0123/B0456/Zk3QpX9rT2mWc5Lb»`,
	`K10` + strings.Repeat("0f", 32) + `::server:@@`,

	`kubeadm token create «` + joinToken + `» --ttl 1h`,
	`«` + joinToken + `»   23h   authentication,signing   system:bootstrappers:kubeadm:default-node-token`,
	"  discovery:\n    bootstrapToken:\n      apiServerEndpoint: 192.0.2.1:6443\n      token: «" + joinToken + "»",
	"      Bootstrap Token:\n        Token:      «" + joinToken + "»\n        Unsafe Skip CA Verification:  false",
	`{"bootstrapToken":{"token":"«` + joinToken + `»"},"tlsBootstrapToken":"«` + joinToken + `»"}`,
	"  - content: «" + encoded("# for the cloud controller\npassword = hunter\n") + "»\n    encoding: base64",
	`{"source": "data:;base64,«` + encoded("user = bob\npassword = hunter\n") + `»"}`,
	"apiVersion: v1\ndata:\n  format: «Y2xvdWQ=»\n  value: «aHVudGVy»\nkind: Secret\nmetadata:\n  name: md-0",
	"- data:\n    a: kept\n  kind: ConfigMap\n- data:\n    a: «aHVudGVy»\n  kind: Secret\n- data:\n    a: kept",
	"kind: Secret\nstringData:\n  a: \"«b c»\"\n  file: |\n    «one: two»\ntype: Opaque\n---\ndata:\n  a: kept",
	`{"data": {"a": "«aHVudGVy»", "b": "«eA==»"}, "kind": "Secret", "metadata": {"name": "x"}}, {"data": {"a": "b"}}`,
	`{"kind":"Secret","metadata":{"labels":{"a":"b"}},"data":{"value":"«aHVudGVy»"},"type":"Opaque"}`,
}

func init() {
	for _, s := range furtherSecrets {
		secrets = append(secrets, sample(strings.ReplaceAll(s, "@@", "«Zk3QpX9r»")))
	}
	harmless = append(harmless,
		`{"value": "small", "name": "flavor"} {"key": "dedicated", "effect": "NoSchedule"} key_name = ops`,
		`{"name": "flavor", "value": "small"}, {"name": "DB_PASSWORD", "valueFrom": {"secretKeyRef": {"key": "db"}}}`,
		"- name: FLAVOR\n  value: small\n- name: DB_PASSWORD\n- value: large",
		`{"auth_type": "password", "auth": {"identity": {"methods": ["password", "token"]}}}`,
		`auth: http://keystone:5000 failed; auth=keystone:5000; cephx auth: denied`,
		`{"output_key": "ServerIP4Address", "public_key": "Zk3QpX9rT2mWc5LbYd8HsJ0v"}`,
		`Duplicate entry for key 'uniq_name0Project1Deleted'`,
		`mysql -u root -p -h db`, `mysql --port 3306 --protocol tcp`, `htpasswd -c users svc failed to run`,
		`{"msg":"{\\u0022password\\u0022:","next":"kept"}`,
		`AUTH failed`, `SMTP AUTH extension not supported`, `NOAUTH Authentication required.`, `OAUTH v2beta1`,
		`ERR AUTH <password> called without any password configured for the default user`, `auth v3password`,
		`AUTH failed for user1`, `redis-cli: AUTH failed: WRONGPASS invalid username-password pair`,
		`[sudo] password for bob: Sorry, try again.`, "Password for bob: \nkinit", `Password for bob: can't read it`,
		`Password for admin@EXAMPLE.ORG: kinit: Password incorrect`, `Failed to set password for admin: Unauthorized`,
		`Cannot change password for user: 2ce42711b6924056aa08493510d1a53e`, `No password for server: k8s-node1`,
		`rabbitmqctl add_user failed`, `chpasswd: line 1: missing new password`, `PWD=/root OLDPWD=/tmp`,
		"identityRef:\n  kind: Secret\n  name: cloud\ndata:\n  a: kept",
		`content: `+encoded("nameserver 192.0.2.53\nsearch example.org\n"),
		`laughs_at_a_very_long_function_name in hvs.example.org/some-long-path-name`,
	)
}

func TestEveryFormIsUsable(t *testing.T) {
	all := loadForms()
	for name := range all.Names {
		if _, ok := kinds[name]; !ok {
			t.Errorf("%s is no kind of name", name)
		}
	}
	for _, trigger := range sharedScanner().triggers {
		if len(trigger.literal) < shortest-1 {
			t.Errorf("%q is so short that it takes a further pass", trigger.literal)
		}
	}
	for _, p := range all.Places {
		if p.compile(); len(p.At) == 0 || p.pattern.NumSubexp() == 0 && p.each == nil {
			t.Errorf("%s has no hint, or marks no secret", p.Pattern)
		}
	}
}

func TestKeyStaysHiddenWhereverItsWriterPauses(t *testing.T) {
	for _, format := range []string{syslog + "@\n", `{"log":"@\n"}` + "\n", "_PID=7\nMESSAGE=@\n\n"} {
		lines := []string{begin, body1, "Started a unit", body2, body1[:24], end, body2}
		var key UnfinishedKey
		for i, line := range lines {
			part := []byte(strings.Replace(format, "@", line, 1))
			key.Hide(part)
			key.Note(part)
			if i == 1 || i == 3 || i == 4 {
				line = strings.Repeat("*", len(line))
			}
			if want := strings.Replace(format, "@", line, 1); string(part) != want {
				t.Errorf("got %q, want %q", part, want)
			}
		}
	}
}
