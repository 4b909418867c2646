package live

import (
	"bytes"
	"crypto/rand"
	"crypto/rsa"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"github.com/loglens/loglens/internal/dev/testkit"
)

// management is kube-apiserver with etcd, and no controller.
type management struct {
	*testing.T
	dir, api, etcd string
	client         *http.Client
	// served has the version in which each kind is served.
	served map[string]string
}

func startManagement(t *testing.T) *management {
	needsServers(t)
	t.Parallel()
	m := &management{T: t, dir: t.TempDir(), api: freeAddress(t), etcd: "http://" + freeAddress(t), served: map[string]string{}}
	m.client = &http.Client{Transport: &http.Transport{TLSClientConfig: &tls.Config{InsecureSkipVerify: true}}}
	key, err := rsa.GenerateKey(rand.Reader, 2048)
	must(t, err)
	signing := m.write("signing.key", string(pem.EncodeToMemory(&pem.Block{Type: "RSA PRIVATE KEY", Bytes: x509.MarshalPKCS1PrivateKey(key)})))
	peer := "http://" + freeAddress(t)
	serve(t, testkit.Tool(t, "etcd"), "--data-dir", m.dir+"/etcd", "--unsafe-no-fsync", "--listen-client-urls", m.etcd,
		"--advertise-client-urls", m.etcd, "--listen-peer-urls", peer, "--initial-advertise-peer-urls", peer,
		"--initial-cluster", "default="+peer)
	_, port, _ := net.SplitHostPort(m.api)
	serve(t, testkit.Tool(t, "kube-apiserver"), "--etcd-servers", m.etcd, "--cert-dir", m.dir, "--bind-address", "127.0.0.1",
		"--secure-port", port, "--advertise-address", "127.0.0.1", "--endpoint-reconciler-type", "none", "--watch-cache=false",
		"--service-cluster-ip-range", "10.0.0.0/24", "--service-account-issuer", "https://127.0.0.1",
		"--service-account-key-file", signing, "--service-account-signing-key-file", signing, "--authorization-mode", "RBAC",
		"--token-auth-file", m.write("tokens", "admin-token,admin,1,system:masters\nguest-token,guest,2\n"))
	await(t, "kube-apiserver", func() bool { return m.call("GET", "https://"+m.api+"/readyz", nil) == "ok" })
	return m
}

func (m *management) write(name, text string) string {
	must(m, os.WriteFile(filepath.Join(m.dir, name), []byte(text), 0o600))
	return filepath.Join(m.dir, name)
}

func (m *management) kubeconfig(token, namespace string) string {
	return m.write(token+".yaml", fmt.Sprintf(`{"current-context": "lab", "users": [{"name": "u", "user": {"token": %q}}],
"clusters": [{"name": "c", "cluster": {"server": "https://%s", "certificate-authority": "apiserver.crt"}}],
"contexts": [{"name": "lab", "context": {"cluster": "c", "user": "u", "namespace": %q}}]}`, token, m.api, namespace))
}

// call returns the body of a success, or "".
func (m *management) call(method, url string, body any) string {
	text, err := json.Marshal(body)
	must(m, err)
	request, err := http.NewRequestWithContext(m.Context(), method, url, bytes.NewReader(text))
	must(m, err)
	if strings.HasPrefix(url, "https:") {
		request.Header.Set("Authorization", "Bearer admin-token")
	}
	if method == http.MethodPatch {
		request.Header.Set("Content-Type", "application/apply-patch+yaml")
	}
	response, err := m.client.Do(request)
	if err != nil {
		return ""
	}
	defer response.Body.Close()
	if text, _ = io.ReadAll(response.Body); response.StatusCode >= 300 {
		return ""
	}
	return string(text)
}

func (m *management) apply(path, manifest string) {
	var object unstructured.Unstructured
	must(m, yaml.Unmarshal([]byte(manifest), &object.Object))
	object.SetName(filepath.Base(path))
	if m.call("PATCH", "https://"+m.api+path+"?fieldManager=test", object.Object) == "" {
		m.Fatalf("the server refused %s", manifest)
	}
}

// define serves a kind in one version only.
func (m *management) define(group, version, kind, plural string) {
	if group == "" || m.served[kind] == version {
		return
	}
	m.served[kind] = version
	var versions []string
	for _, name := range []string{"v1alpha1", "v1beta1", "v1beta2"} {
		versions = append(versions, fmt.Sprintf(`{name: %s, served: %t, storage: %[2]t, subresources: {status: {}},
  schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}`, name, name == version))
	}
	m.apply("/apis/apiextensions.k8s.io/v1/customresourcedefinitions/"+plural+"."+group, fmt.Sprintf(
		`{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition,
  spec: {group: %s, scope: Namespaced, names: {kind: %s, plural: %s}, versions: [%s]}}`,
		group, kind, plural, strings.Join(versions, ", ")))
	await(m.T, kind, func() bool {
		path := "https://" + m.api + "/apis/" + group + "/" + version
		return strings.Contains(m.call("GET", path, nil), `"`+plural+`/status"`) && m.call("GET", path+"/"+plural, nil) != ""
	})
}

// load puts a dump's objects straight into etcd, since the server would give them new UIDs and times. It returns the
// namespace of the last.
func (m *management) load(t *testing.T, file string) (namespace string) {
	text, err := os.ReadFile(file)
	must(t, err)
	var dump struct{ Items []map[string]any }
	must(t, yaml.Unmarshal(text, &dump))
	for _, fields := range dump.Items {
		o := unstructured.Unstructured{Object: fields}
		kind, plural := o.GroupVersionKind(), strings.ToLower(o.GetKind())+"s"
		m.define(kind.Group, kind.Version, kind.Kind, plural)
		o.SetResourceVersion("")
		namespace = o.GetNamespace()
		key := []byte(filepath.Join("/registry", kind.Group, plural, namespace, o.GetName()))
		value, err := json.Marshal(fields)
		must(t, err)
		if m.call("POST", m.etcd+"/v3/kv/put", map[string][]byte{"key": key, "value": value}) == "" {
			t.Fatalf("etcd refused %s", key)
		}
		t.Cleanup(func() { m.call("POST", m.etcd+"/v3/kv/deleterange", map[string][]byte{"key": key}) })
	}
	return namespace
}

func TestKubernetes(t *testing.T) {
	m := startManagement(t)
	own, err := filepath.Abs("../../read/inspect/testdata/objects.yaml")
	must(t, err)
	dumps := []string{own}
	if dir := os.Getenv("LOGLENS_TEST_OBJECTS"); dir != "" {
		more, _ := filepath.Glob(dir + "/*/input/objects.yaml")
		if dumps = append(dumps, more...); len(more) == 0 {
			t.Errorf("there is no dump in %s", dir)
		}
	}
	for _, dump := range dumps {
		t.Run("as its dump/"+filepath.Base(filepath.Dir(filepath.Dir(dump))), func(t *testing.T) {
			m.load(t, dump)
			u := newUser(t, "KUBECONFIG="+m.kubeconfig("admin-token", ""))
			r, bundle := u.inspect("--stuck-after", "1s")
			wantNone(t, bundle, "made-up-", "bootstrapToken", "/secrets", "admin-token")
			asFile := u.report("diagnose", dump, "--stuck-after", "1s", "--now", time.Now().UTC().Format(time.RFC3339))
			if got, want := answers(r), answers(asFile); got != want {
				t.Errorf("inspect gives\n%s\nand the dump gives\n%s", got, want)
			}
		})
	}

	t.Run("with a role in one namespace", func(t *testing.T) {
		namespace := m.load(t, own)
		rbac := "/apis/rbac.authorization.k8s.io/v1/namespaces/" + namespace
		m.apply("/api/v1/namespaces/"+namespace, `{apiVersion: v1, kind: Namespace}`)
		m.apply(rbac+"/roles/reader", `{apiVersion: rbac.authorization.k8s.io/v1, kind: Role,
  rules: [{apiGroups: [cluster.x-k8s.io, infrastructure.cluster.x-k8s.io], resources: ["*"], verbs: [list]}]}`)
		m.apply(rbac+"/rolebindings/reader", `{apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding,
  roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: reader}, subjects: [{kind: User, name: guest}]}`)
		u := newUser(t, "KUBECONFIG="+m.kubeconfig("guest-token", namespace))
		review := map[string]any{"spec": map[string]any{"user": "guest", "resourceAttributes": map[string]string{
			"namespace": namespace, "verb": "list", "group": "cluster.x-k8s.io", "resource": "clusters",
		}}}
		await(t, "the role", func() bool {
			answer := m.call("POST", "https://"+m.api+"/apis/authorization.k8s.io/v1/subjectaccessreviews", review)
			return strings.Contains(answer, `"allowed":true`)
		})
		r, _ := u.inspect("elm")
		if missing := fmt.Sprint(r.Missing); len(r.Incidents) == 0 || !strings.Contains(missing, "events in tenants: 403 Forbidden") {
			t.Errorf("got\n%s\nand as missing %s", answers(r), missing)
		}
	})
}
