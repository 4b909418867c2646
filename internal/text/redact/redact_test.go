package redact

import (
	"encoding/json"
	"strconv"
	"strings"
	"testing"
)

// A sample is text in which each secret stands between « and ».
type sample string

func (s sample) input() string { return strings.NewReplacer("«", "", "»", "").Replace(string(s)) }

func (s sample) want() string {
	parts := strings.Split(string(s), "«")
	for i := 1; i < len(parts); i++ {
		_, after, _ := strings.Cut(parts[i], "»")
		parts[i] = Mask + after
	}
	return strings.Join(parts, "")
}

const (
	body1  = "MIIEowIBAAKCAQEAu7Zk3QpX9rT2mWc5LbYd8HsJ0vNfGe4AiKo1UxEqRzD6tPlB"
	body2  = "/q8XbN2+LmT5RcVw0YhJd7KsEa3GuZ9PfOi6xBn1CtWy4MlSeD0rHgUjQvAkIz5F"
	fernet = "gAAAAABmQ7x-Lk2Vd9RtYp0_sHc4NwZe8JuBf1GiOa5KqXm3TnEy6rDlWbSvUo"
	begin  = "-----BEGIN RSA PRIVATE KEY-----"
	end    = "-----END RSA PRIVATE KEY-----"
	oslo   = "2026-03-02 09:14:02.118 21 ERROR heat.engine.resource "
	syslog = "Mar  2 09:14:02 birch-master-0 podman[2101]: "
)

var secrets = []sample{
	`GET /login?next=%2Fin%3Fuser%3Dbob%26password%3D«p%2540ss1»%26x%3D1&y=2`,
	`body=%7B%22password%22%3A+%22«two%20words»%22%2C%22token%22%3A%22«Zk3QpX9r»%22%7D`,
	`url=amqp%3A%2F%2Fbob%3A«hunter2»%40mq%3A5672`,
	`next=x%253Fpassword%253D«hunter2»`,
	"  password:\n    «q8Wn2LxT0bVr»\n  user: bob",
	"TRUSTEE_PASSWORD=\r\n«q8Wn2LxT0bVr»\r\n",
	"{\"password\":\n \"«hunter»\", \"user\": \"bob\"}",
	"| password | «q8Wn2LxT» |\n|          | «0bVrq8Wn» |\n|          | «ab»       |\n| user     | bob      |",
	"| inputs | {\"password\": \"«q8W» |\n|        | «n2LxT0bVrq8Wn2LxT» |\n|        | «bV»\", \"a\": \"b\"}    |",
	"| inputs | {\"password\":   |\n|        | \"«hunter»\", \"a\": |",
	"| 1 | use OS_PASSWORD=«q8W» | x |\n|   | «n2Lx» to log in      | y |",
	`++ TRUSTEE_PASSWORD=«q8Wn2LxT0bVr»`,
	`[INFO] deploy_password=«*@Wk!x#9&b^Q%m»`,
	`PASSWORD=«ChangeMe» ./setup --quiet`,
	`+ export OS_PASSWORD='«two words»'`,
	`+ DB_PASS='«it'\''s»' next`,
	`PASS=«hunter» PASSWORD_ADMIN=«Zk3QpX9r» SECRET_NAME=Zk3QpX9r`,
	`login with password «Hunter2Xyz» failed; the password is «hunter2».`,
	`login with password '«hunter»' failed`,
	`token «0123456789abcdef0123456789abcdef» is invalid`,
	`{"token": {"id": "«0123456789abcdef»"}, "secret": "«hunter»", "signature": "«Zk3QpX9rT2mW=»"}`,
	"  token: «abcdefghij»",
	`http_proxy=bob:«hunter»@proxy:3128`,
	begin + `«abc123»` + end,
	begin + "\n  «odd-looking»\n«material»\n" + end,
	`password = «hunter2»`,
	`password=«ab"cd» user=bob`,
	`connect(user=bob, password=«s3cret»)`,
	`TRUST_ID=«5f0c1d2e3b4a59687766554433221100»`,
	`--from-literal=os-trustID=«5f0c1d2e3b4a» --from-literal=os-trusteePassword=«q8Wn2L» --from-literal=os-region=One`,
	`kube_service_account_private_key_input=«Zk3QpX9rT2mWc5Lb»`,
	`{"user": {"id": "7d1c", "password": "«a \"b\" c»"}}`,
	`{"adminPass":"«eK4mT7pQ»","id":"1"}`,
	`body="{\"adminPass\": \"«eK4m\\\"T7pQ»\",\n \"id\": \"1\"}"`,
	`{'password': '«hunter»', 'name': 'x'}`,
	`{u'admin_password': u'«hunter»'}`,
	`os.environ['OS_PASSWORD'] = '«hunter»'`,
	"auth:\n  password: «correct horse battery»\n  username: bob",
	syslog + "password: «hunter»",
	"  password: |\n    «first»\n    «second»\n  user: bob",
	"- name: OS_PASSWORD\n  value: «hunter»\n- name: OS_USERNAME\n  value: bob",
	`[{"name": "deploy_password", "type": "String", "value": "«hunter»"}, {"name": "x", "value": "y"}]`,
	`| adminPass | «eK4mT7pQ» |`,
	`<password>«hunter»</password>`,
	`openstack --os-password «hunter» stack list`,
	`['openstack', '--os-password', '«hunter»', 'stack']`,
	`Parameter 'db_password' is invalid: "«short»" does not match pattern`,
	`curl -H 'X-Auth-Token: «0123456789abcdef0123456789abcdef»' -H 'Accept: x'`,
	`-H "X-Auth-Key: «hunter»" -H "X-Auth-User: bob"`,
	`map[X-Auth-Token:[«0123456789abcdef»] Accept:[x]]`,
	`{"X-Subject-Token":["«0123456789abcdef»"]}`,
	`Authorization: Basic «Ym9iOmh1bnRlcg==»`,
	`{"Authorization": "Bearer «abc123»"}`,
	`OAuth oauth_token="«Kg7Qm2ymzn»", oauth_signature="«%267zDvV2x»", oauth_signature_method="PLAINTEXT"`,
	`Cookie: «sessionid=abc; csrftoken=def»`,
	`Could not find token «` + fernet + `».`,
	`jwt «eyJhbGciOiJSUzI1NiJ9.eyJzdWIiOiJ4In0.c2ln» expired`,
	`oc whoami -t: sha256~«Zk3QpX9rT2mWc5LbYd8HsJ0vNfGe4AiK»`,
	`kubeadm join 10.0.0.5:6443 --token «k3x9qa.0123456789abcdef» --discovery-token-ca-cert-hash sha256:ab12 --certificate-key «` + sample(strings.Repeat("0f", 32)) + `»`,
	`[bootstrap-token] Using token: «k3x9qa.0123456789abcdef»`,
	`the token "«k3x9qa.0123456789abcdef»" has expired`,
	syslog + "[upload-certs] Using certificate key:\n" + syslog + "«" + sample(strings.Repeat("a7", 32)) + "»",
	`application_credential_secret: «lower-case-words»`,
	`application-credential-secret=«Zk3QpX9r»`,
	`{"application_credential": {"id": "7d1c", "secret": "«Zk3QpX9rT2m-Wc5Lb»"}}`,
	`AWS_SECRET_ACCESS_KEY=«wJal/K7MDENG+bPx»`,
	`auth_encryption_key = «notgood_but_long_enough»`,
	`msg="Login to the console with user: \"kubeadmin\", and password: \"«aBcDe-FgHiJ-kLmNo-PqRsT»\""`,
	`Login to the console with user: kubeadmin, password: «aBcDe-FgHiJ-kLmNo-PqRsT»`,
	`{"user_data": "«` + body1 + `»", "name": "x"}`,
	`{"user_data": "«#!/bin/sh\necho hunter»"}`,
	`Invalid input for field/attribute user_data. Value: «I2Nsb3VkLWNvbmZpZwp1c2VyczoK». It is too long`,
	"  clouds.yaml: «" + body1 + "»\n«" + body2 + "»\nkind: Secret",
	`    client-key-data: «` + body1 + `»`,
	`  value: «YXBpVmVyc2lvbjogdjEKY2x1c3RlcnM6Cg==»`,
	`  tls: «LS0tLS1CRUdJTiBSU0EgUFJJVkFURSBLRVktLS0tLQpNSUlF»`,
	"«" + body1 + body2 + body1 + body2 + `»", "key_name": null}`,
	`Fetching data from http://deploy:«hN3x»@10.0.0.1:8700/a.yaml`,
	`for url: http: //deploy: «hN3x»@10.0.0.1: 8700/a.yaml`,
	`mysql+pymysql://heat:«p@ss:rd»@db/heat`,
	`rabbit://os:«one»@10.0.0.1:5672,os:«two»@10.0.0.2:5672//`,
	`redis://:«hunter»@cache:6379`,
	`https://«ghp_Zk3QpX9rT2mWc5LbYd8Hs»@example.org/r.git`,
	`Signaling to http://h:8000/v1/signal/arn%3Aopenstack?SignatureMethod=HmacSHA256&Signature=«Zk3%2BQpX9r%3D»&SignatureVersion=2 via POST`,
	`https://swift/v1/c/o?temp_url_sig=«0123456789abcdef0123»&temp_url_expires=2147483647`,
	`+ curl --user admin:«hunter» -X POST http://grafana`,
	`+ curl -s -u 'admin:«two words»' http://grafana`,
	`podman login -u bob -p «hunter» quay.io`,
	`mysql -u root -p«hunter» heat`,
	`CREATE USER bob IDENTIFIED BY '«hunter»';`,
	`KEY='` + begin + `\n«` + body1 + `\n` + body2 + `\nAb3=»\n` + end + `\n'`,
	`key ` + begin + ` «` + body1 + ` ` + body2 + ` Ab3=» ` + end + ` is bad`,
	`key: "` + begin + "\n«" + body1 + "»\n«" + body2 + "»\n«abcd»\n" + end + `" does not match pattern`,
	oslo + begin + "\n" + oslo + "«" + body1 + "»\n" + oslo + "«Ab3=»\n" + oslo + end + `" does not match pattern`,
	syslog + begin + "\r\n" + syslog + "«" + body1 + "»\r\n" + syslog + "Started 0123456789abcdef0123456789abcdef\r\n" + syslog + "«" + body2 + "»\r\n" + syslog + end,
	begin + "\nProc-Type: 4,ENCRYPTED\nDEK-Info: AES-128-CBC,0F\n\n«" + body1 + "»\n" + end,
	begin + "\n«" + body1 + "»\n«" + body2 + "»\n" + oslo + "Quota exceeded for cores",
	`'` + begin + `\n«` + body1 + `»...' is too long`,
	syslog + "«" + body1 + "»\n" + syslog + "«" + body2 + "»\n" + syslog + end,
}

var harmless = []string{
	`GET /v1/signal/arn%3Aopenstack%3Aheat%3A%3A7d1c%3Astacks?next=https%3A%2F%2Fcloud%3A5000%2Fv3 token%20expired`,
	"TRUSTEE_PASSWORD=\nTRUST_DOMAIN=d3fault",
	"password:\n  type: string",
	"\"password\":\n  \"user\": \"bob\"",
	"failed to get token:\nUnauthorized",
	"Password:\n" + oslo + "next",
	`secrets "demo-kubeconfig" not found`,
	`failed to get secret: secrets "cloud-config" not found`,
	`failed to get secret: "cloud-config" not found`,
	`"Reconciling" secret="capo/cloud-config" bootstrapSecret=worker-0`,
	`{"cloudsSecret": {"name": "openstack-cloud-credentials"}, "secret":"demo-ca"}`,
	`Invalid token`,
	`token 5c1e0b9a-7c1d-4e2f-9a3b-0123456789ab, password for user1, password is required, bypass=1`,
	`secret="openstack" "secret":"openstack"`,
	`Get "https://auth.example/token": dial tcp: i/o timeout`,
	`Get "https://auth.example/token": x509: certificate has expired`,
	`Post "https://keystone/v3/users/7d1c/password": EOF`,
	`MountVolume.SetUp failed for volume "sa-token" : secret "sa-token" not found`,
	`Invalid token: expired`,
	`failed to get token: Unauthorized`,
	`failed to fetch anonymous token: unexpected status: 401`,
	`failed to fetch oauth token: Post "https://quay.io/auth": EOF`,
	`cannot get token: x509: certificate signed by unknown authority`,
	`cannot get token: HTTPSConnectionPool(host='keystone', port=5000)`,
	`could not find a JWS signature in the cluster-info ConfigMap for token ID "k3x9qa"`,
	`POST http://keystone:5000/v3/auth/tokens: 401`,
	`Access denied for user 'heat'@'10.0.0.1' (using password: YES)`,
	`Property error: resources.db.properties.password: Value must be a string`,
	`could not read password: EOF`,
	`Truncating password to algorithm specific maximum length 72 characters.`,
	`Authorization failed: The request you have made requires authentication.`,
	`Authorization: denied`,
	`bearer token has expired`,
	`failed to load private key: open /etc/kubernetes/pki/ca.key: no such file or directory`,
	`open /etc/openstack/clouds.yaml: permission denied`,
	`Get http://metadata.example.org/openstack/2018-08-27/user_data: dial tcp 192.0.2.9:80`,
	`{"password": {"user": {"name": "bob"}}, "auth_token": null, "trust_id": null, "methods": ["password"]}`,
	`{"password": "***", "token": "<redacted>", "admin_password": ""}`,
	`-H "X-Auth-Token: {SHA256}0123456789abcdef"`,
	`-H "X-Auth-Token: $USER_TOKEN" --password ${PASSWORD}`,
	`CA_KEY= CLUSTER_BASIC_AUTH_SECRET= NEXT=1`,
	`--tls-private-key-file=/etc/certs/server.key --kubelet-client-key=/etc/certs/server.key --token-auth-file=/x`,
	`--authorization-mode=Node,RBAC --kubeconfig=/etc/kubernetes/admin.conf`,
	`password_file=/run/p token_expiration=3600 key_name=ops routing_key=self.routing_key`,
	`    token = self.get_token(session)`,
	`trustee.password =  log_opt_values /usr/lib/python3/cfg.py:2613`,
	`{"msg":"enter password:","level":"info"}`,
	`docker://quay.io/app:v1@sha256:0123 https://registry:5000/app@v1 ssh://git@example.org`,
	`http://keystone:5000: bob@example.org is unknown`,
	`podman run --user 1000:1000 image`,
	`signature=nova-quota-exceeded`,
	"-----BEGIN CERTIFICATE-----\n" + body1 + "\n-----END CERTIFICATE-----",
	`certificate-authority-data: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tCk1JSUM=`,
	`[req-5c1e0b9a-7c1d-4e2f-9a3b-0123456789ab 7d1c0123456789abcdef0123456789ab - - -] Stack CREATE FAILED`,
}

func TestSecretsGo(t *testing.T) {
	for _, s := range secrets {
		if got := String(s.input()); got != s.want() {
			t.Errorf("\n got %s\nwant %s", got, s.want())
		}
		if again := String(s.want()); again != s.want() {
			t.Errorf("not idempotent:\n got %s\nwant %s", again, s.want())
		}
	}
}

func TestHarmlessTextStays(t *testing.T) {
	for _, s := range harmless {
		text := []byte(s)
		var scratch []byte
		if got := Bytes(&scratch, text); &got[0] != &text[0] {
			t.Errorf("\n got %s\nwant %s", got, s)
		}
	}
}

func TestQuotingStaysValid(t *testing.T) {
	texts := append([]string{`password='cut`, `password="cut`, `password=`, `token: `, `password=a\`, begin + `\`}, harmless...)
	for _, s := range secrets {
		texts = append(texts, s.input())
	}
	for _, text := range texts {
		for range 2 {
			text = `{"msg":` + strconv.Quote(text) + `,"next":"it's kept"}`
			var got struct{ Next string }
			if err := json.Unmarshal([]byte(String(text)), &got); err != nil || got.Next != "it's kept" {
				t.Errorf("%s\nbecame %s: %v", text, String(text), err)
			}
		}
	}
	if got, want := String(`{"password": 123456, "n": 1}`), `{"password": "[redacted]", "n": 1}`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

// A message that a logger has quoted loses its secrets too.
func TestSecretsGoFromQuotedText(t *testing.T) {
	for _, s := range secrets {
		if strings.Contains(s.input(), "\n") && !strings.Contains(s.input(), begin) || strings.HasPrefix(string(s), "«") || s[0] == '|' {
			continue // known by its place in the lines
		}
		got := String("err=" + strconv.Quote(s.input()))
		for _, part := range strings.Split(string(s), "«")[1:] {
			secret, _, _ := strings.Cut(part, "»")
			if strings.Contains(got, secret[:min(len(secret), 8)]) && !strings.Contains(s.want(), secret[:3]) {
				t.Errorf("%s is still in %s", secret, got)
			}
		}
	}
}

func TestOpen(t *testing.T) {
	const first = "a first line\n"
	f := func(text string, want int) {
		t.Helper()
		if got := Open([]byte(first + text)); got != want {
			t.Errorf("Open(%q) = %d, want %d", text, got, want)
		}
	}
	f("", -1)
	f(syslog+begin+"\n", len(first))
	f(syslog+begin+"\n"+syslog+body1+"\n"+syslog+body2[:9], len(first))
	f(syslog+begin+"\n"+syslog+body1+"\n"+syslog+end+"\n", -1)
	f(begin+"\n"+body1+"\n"+strings.Repeat("other text\n", maxStrays+1), -1)
	f(begin+"\n"+body1+"\nloading the PRIVATE KEY\n"+body2+"\n", len(first))
	f("-----BEGIN CERTIFICATE-----\n"+body1+"\n", -1)
	f(syslog+"Using certificate key:\n", len(first))
	f(syslog+"Using certificate key:\n\t\n", len(first))
}
