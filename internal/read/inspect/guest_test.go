package inspect_test

import (
	"encoding/pem"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
)

func TestPagesAreFollowedByMarkerAndNeverByLink(t *testing.T) {
	w := newWorld(t)
	w.handle("/magnum/v1/clusters/detail", func(out http.ResponseWriter, r *http.Request) {
		page := obj{"clusters": []obj{{"uuid": id("c1", 2), "name": "last", "status": "CREATE_FAILED"}}}
		if r.FormValue("marker") != id("c1", 1) {
			page = obj{"next": "http://magnum.invalid/", "clusters": []obj{{"uuid": id("c1", 1), "name": "first", "status": "CREATE_COMPLETE"}}}
		}
		send(out, page)
	})
	w.inspect("last")
	w.wantFile("cluster.json", `"name": "last"`)
}

func TestPagesWithoutEndAreCutOff(t *testing.T) {
	w := newWorld(t)
	var pages atomic.Int32
	w.handle("/heat/stacks", func(out http.ResponseWriter, _ *http.Request) {
		send(out, obj{"links": []obj{{"rel": "next"}}, "stacks": []obj{{"id": id("57", int(pages.Add(1))), "stack_status": "CREATE_COMPLETE"}}})
	})
	stdout, _, _ := w.run("inspect")
	w.wantText(stdout, "as far as could be seen", "Only the first 20 of the stacks")
}

func TestRetryAfterIsHonouredAndBounded(t *testing.T) {
	for _, c := range []struct {
		header          string
		busy, wantAsked int32
	}{{"0", 2, 3}, {"Mon, 02 Mar 2026 10:00:00 GMT", 1, 2}, {"0", 99, 4}, {"3600", 99, 1}} {
		w := newWorld(t)
		var asked atomic.Int32
		w.handle(w.stack("CREATE_FAILED", "x")+"/resources", func(out http.ResponseWriter, _ *http.Request) {
			if asked.Add(1) <= c.busy {
				out.Header().Set("Retry-After", c.header)
				out.WriteHeader(http.StatusTooManyRequests)
			}
			send(out, obj{})
		})
		w.inspect("web")
		if gaveUp := strings.Contains(w.files["manifest.json"], "429 Too Many Requests"); asked.Load() != c.wantAsked || gaveUp != (c.busy == 99) {
			t.Errorf("%+v: asked %d times, gave up: %t", c, asked.Load(), gaveUp)
		}
	}
}

func TestAnExpiredTokenIsRenewed(t *testing.T) {
	w := newWorld(t)
	w.handle(w.stack("CREATE_FAILED", "x")+"/resources", func(out http.ResponseWriter, r *http.Request) {
		if r.Header.Get("X-Auth-Token") != "made-up-token-2" {
			out.WriteHeader(http.StatusUnauthorized)
		}
		send(out, obj{"resources": []obj{resource("key", "OS::Nova::KeyPair", "", "CREATE_FAILED", "y")}})
	})
	w.inspect("web")
	w.wantFile("resources.json", "OS::Nova::KeyPair")
}

func TestWhatCannotBeHadIsNamedAndTheRestIsKept(t *testing.T) {
	elsewhere := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("a redirect was followed") }))
	defer elsewhere.Close()
	for why, handler := range map[string]http.HandlerFunc{
		"403 Forbidden":                    func(out http.ResponseWriter, _ *http.Request) { out.WriteHeader(http.StatusForbidden) },
		"it redirects to another server":   http.RedirectHandler(elsewhere.URL, http.StatusFound).ServeHTTP,
		"the answer is not JSON":           func(out http.ResponseWriter, _ *http.Request) { fmt.Fprint(out, "<html>") },
		"the answer is larger than 32 MiB": func(out http.ResponseWriter, _ *http.Request) { fmt.Fprint(out, strings.Repeat(" ", 33<<20)) },
		"the answer broke off":             func(out http.ResponseWriter, _ *http.Request) { fmt.Fprint(out, `{"server": {`) },
	} {
		w := newWorld(t)
		w.stack("UPDATE_FAILED", "x", w.deployment(0, exited, "it broke\n"))
		w.handle("/nova/servers/"+id("5e", 0), handler)
		w.inspect("web")
		w.wantFile("manifest.json", "Nova did not give server "+id("5e", 0)+": "+why)
		w.wantFile(".log", "it broke")
	}
}

func TestAbsentServicesAreNamed(t *testing.T) {
	w := newWorld(t)
	w.env["OS_REGION_NAME"] = "Three"
	w.wantRefusal(nil, "could not learn what has failed",
		"Heat was not asked: the catalogue has no public endpoint for it in Three.", "Magnum was not asked")
}

func TestTheRunEndsInTime(t *testing.T) {
	w := newWorld(t)
	w.handle("/identity/v3/auth/tokens", func(_ http.ResponseWriter, r *http.Request) {
		_, _ = r.Body.Read(make([]byte, 4096)) // or the server would not see the client leave
		<-r.Context().Done()
	})
	w.wantRefusal([]string{"--timeout", "50ms"}, "no answer within --timeout 50ms")
}

func TestNames(t *testing.T) {
	w := newWorld(t)
	w.routes["/magnum/v1/clusters/detail"] = obj{"clusters": []obj{
		{"uuid": id("c1", 1), "name": "twin", "project_id": "p1", "status": "CREATE_FAILED"},
		{"uuid": id("c1", 2), "name": "twin", "project_id": "p1", "status": "CREATE_COMPLETE"},
		{"uuid": id("c1", 3), "name": "theirs", "project_id": "p2", "status": "CREATE_FAILED"},
	}}
	w.wantRefusal([]string{"twin"}, id("c1", 1)+"  cluster twin  CREATE_FAILED", id("c1", 2))
	w.wantRefusal([]string{"theirs"}, `found no cluster or stack called "theirs" in this project`)
	w.inspect("theirs", "--all-projects")
	w.wantFile("cluster.json", id("c1", 3))
	if w.inspect(); len(w.files) != 2 {
		t.Errorf("want the manifest and one cluster, got %v", w.files)
	}
	w.wantFile("cluster.json", id("c1", 1))
}

func TestCredentials(t *testing.T) {
	t.Run("none", func(t *testing.T) {
		w := newWorld(t)
		delete(w.env, "OS_AUTH_URL")
		w.write("clouds.yaml", "not: [read")
		w.wantRefusal(nil, "there are no credentials")
	})
	t.Run("wrong", func(t *testing.T) {
		w := newWorld(t)
		w.env["OS_PASSWORD"] = "made-up-mistake"
		w.wantRefusal(nil, "cannot log in to "+w.URL, "401 Unauthorized")
	})
	t.Run("an openrc with both names and IDs", func(t *testing.T) {
		w := newWorld(t)
		w.env["OS_PROJECT_ID"], w.env["OS_USER_DOMAIN_ID"] = "p1", "d1"
		w.inspect()
		w.wantText(w.logins[0], `"scope":{"project":{"id":"p1"}}`, `"domain":{"id":"d1"}`)
	})
	t.Run("an application credential has no scope", func(t *testing.T) {
		w := newWorld(t)
		w.env["OS_APPLICATION_CREDENTIAL_ID"], w.env["OS_APPLICATION_CREDENTIAL_SECRET"] = "a1", password
		w.inspect()
		w.wantText(w.logins[0], `"application_credential":{"id":"a1"`, "!scope")
	})
	t.Run("a cloud without auth", func(t *testing.T) {
		w := newWorld(t)
		w.write("clouds.yaml", "clouds: {prod: {region_name: One}}")
		w.wantRefusal([]string{"--os-cloud", "prod"}, `cloud "prod" of clouds.yaml: it has no auth section`)
		w.wantRefusal([]string{"--os-cloud", "test"}, `cloud "test" not found`)
	})
	t.Run("clouds.yaml with secure.yaml, a region, an interface and a CA", func(t *testing.T) {
		w := newWorld(t)
		secure := httptest.NewTLSServer(w)
		defer secure.Close()
		ca := w.write("ca.pem", string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: secure.Certificate().Raw})))
		w.write("clouds.yaml", fmt.Sprintf("clouds: {prod: {region_name: Two, interface: internal, cacert: %q,\n"+
			"  auth: {auth_url: %q, username: bea, project_name: research}}}", ca, secure.URL+"/identity/v3"))
		w.write("secure.yaml", "clouds: {prod: {auth: {password: "+password+"}}}")
		w.routes["/two/heat/stacks"], w.routes["/two/magnum/v1/clusters/detail"] = obj{"stacks": []obj{}}, obj{"clusters": []obj{}}
		w.env["OS_CLOUD"], w.env["OS_PASSWORD"] = "prod", ""
		w.inspect()
		w.wantFile("manifest.json", "project research, cloud prod, region Two", "/two/heat/stacks", "!missing")
	})
}
