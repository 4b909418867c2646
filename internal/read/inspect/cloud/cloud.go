// Package cloud fetches from OpenStack's APIs what tells why a cluster or a stack failed.
//
// Each answer is decoded into a struct that has only the fields that diagnosis needs, so that user data, parameters
// and a deployment's inputs never reach the bundle.
package cloud

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gophercloud/gophercloud/v2"
	"github.com/gophercloud/gophercloud/v2/openstack"
	"github.com/gophercloud/gophercloud/v2/openstack/identity/v3/tokens"

	"github.com/loglens/loglens/internal/read/inspect/bundle"
)

const (
	pageSize = 500
	maxPages = 20
	// answerTimeout is generous because Heat loads every nested stack to list a cluster's resources.
	answerTimeout = 2 * time.Minute
)

// service is an API in the catalogue.
type service struct {
	name, kind string
	// version is added to an endpoint that does not have it. microversion is the lowest that has what is asked for.
	version, microversion string
}

var (
	magnum  = service{"Magnum", "container-infra", "v1", "container-infra latest"}
	heat    = service{"Heat", "orchestration", "", ""}
	nova    = service{"Nova", "compute", "", ""}
	cinder  = service{"Cinder", "block-storage", "", "volume 3.5"}
	neutron = service{"Neutron", "network", "v2.0", ""}
	octavia = service{"Octavia", "load-balancer", "v2", ""}
)

// Cloud is a session with one cloud. It is safe for concurrent use.
type Cloud struct {
	// Description names the cloud, project and user.
	Description string

	bundle   *bundle.Bundle
	provider *gophercloud.ProviderClient
	endpoint gophercloud.EndpointOpts
	project  string
	admin    bool
}

// Login gets a token. Its error holds no secret.
func Login(ctx context.Context, credentials *Credentials, b *bundle.Bundle) (*Cloud, error) {
	address, err := url.Parse(credentials.auth.IdentityEndpoint)
	if err != nil || address.Host == "" {
		return nil, fmt.Errorf("%s: auth_url is no URL such as https://host:5000/v3", credentials.origin())
	}
	provider, err := openstack.NewClient(address.String())
	if err != nil {
		return nil, err
	}
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.TLSClientConfig, transport.ResponseHeaderTimeout = credentials.tls, answerTimeout
	provider.HTTPClient = *b.Client(transport)
	provider.UserAgent.Prepend("loglens")
	if err := openstack.AuthenticateV3(ctx, provider, &credentials.auth, gophercloud.EndpointOpts{}); err != nil {
		return nil, fmt.Errorf("cannot log in to %s with %s: %s", address.Redacted(), credentials.origin(), status(err))
	}
	token, _ := provider.GetAuthResult().(interface {
		ExtractProject() (*tokens.Project, error)
		ExtractRoles() ([]tokens.Role, error)
	})
	project, err := token.ExtractProject()
	if err != nil || project == nil {
		return nil, fmt.Errorf("%s: no project is named; set OS_PROJECT_NAME or project_name", credentials.origin())
	}
	c := &Cloud{bundle: b, provider: provider, endpoint: credentials.endpoint, project: project.ID}
	roles, _ := token.ExtractRoles()
	c.admin = slices.ContainsFunc(roles, func(r tokens.Role) bool { return strings.EqualFold(r.Name, "admin") })
	c.Description = fmt.Sprintf("OpenStack at %s, project %s", address.Redacted(), project.Name)
	if credentials.name != "" {
		c.Description += ", cloud " + credentials.name
	}
	if c.endpoint.Region != "" {
		c.Description += ", region " + c.endpoint.Region
	}
	return c, nil
}

// status says why a request failed. It leaves out the answer's body, which may repeat the request's.
func status(err error) string {
	if again, ok := errors.AsType[*gophercloud.ErrUnableToReauthenticate](err); ok {
		return "the token expired, and logging in again gave " + status(again.ErrReauth)
	}
	if again, ok := errors.AsType[*gophercloud.ErrErrorAfterReauthentication](err); ok {
		return status(again.ErrOriginal)
	}
	if refused, ok := errors.AsType[gophercloud.ErrUnexpectedResponseCode](err); ok {
		return fmt.Sprintf("%d %s", refused.Actual, http.StatusText(refused.Actual))
	}
	if _, ok := errors.AsType[*json.SyntaxError](err); ok {
		return "the answer is not JSON"
	}
	return bundle.Why(err)
}

// call is one request.
type call struct {
	service
	// what completes "Heat did not give ...".
	what  string
	path  []string
	query url.Values
	// body makes it a POST.
	body any
}

func (s service) get(what string, path ...string) call {
	return call{service: s, what: what, path: path}
}

func (r call) with(query url.Values) call {
	r.query = query
	return r
}

// url returns the address of a call. It always lies below an endpoint of the catalogue: no link is ever followed.
func (c *Cloud) url(r call) (string, error) {
	where := c.endpoint
	where.ApplyDefaults(r.kind)
	if r.service == cinder {
		where.Type, where.Aliases = "volumev3", []string{r.kind} // an older catalogue lists version 2 first
	}
	address, err := c.provider.EndpointLocator(where)
	if err != nil {
		return "", err
	}
	if address = strings.TrimSuffix(address, "/"); r.version != "" && !strings.Contains(address, "/"+r.version) {
		address += "/" + r.version
	}
	for _, part := range r.path {
		if strings.Trim(part, ".") == "" {
			return "", fmt.Errorf("%q is no ID", part)
		}
		address += "/" + url.PathEscape(part)
	}
	if len(r.query) > 0 {
		address += "?" + r.query.Encode()
	}
	return address, nil
}

// ask decodes the answer to a call, or notes it as missing and returns false.
func (c *Cloud) ask(ctx context.Context, r call, answer any) bool {
	address, err := c.url(r)
	if _, absent := errors.AsType[*gophercloud.ErrEndpointNotFound](err); absent {
		c.bundle.Missf("%s was not asked: the catalogue has no %s endpoint for it%s", r.name, c.endpoint.Availability,
			strings.TrimSuffix(" in "+c.endpoint.Region, " in "))
		return false
	}
	options := &gophercloud.RequestOpts{JSONBody: r.body, JSONResponse: answer, OkCodes: []int{http.StatusOK}}
	if r.microversion != "" {
		options.MoreHeaders = map[string]string{"OpenStack-API-Version": r.microversion}
	}
	method := http.MethodGet
	if r.body != nil {
		method = http.MethodPost
	}
	if err == nil {
		_, err = c.provider.Request(ctx, method, address, options) //nolint:bodyclose // gophercloud closes it
	}
	switch {
	case err == nil:
		return true
	case ctx.Err() == nil:
		c.bundle.Missf("%s did not give %s: %s", r.name, r.what, status(err))
	}
	return false
}

// one fetches the object that an answer has under key, or nil.
func one[T any](ctx context.Context, c *Cloud, r call, key string) *T {
	var answer map[string]*T
	if !c.ask(ctx, r, &answer) {
		return nil
	}
	return answer[key]
}

// list fetches the objects that answers have under key, page by page, until enough says so of a page. enough may be
// nil. whole is false if any page could not be had.
func list[T any](ctx context.Context, c *Cloud, r call, key string, enough func([]T) bool) (all []T, whole bool) {
	query := url.Values{"limit": {strconv.Itoa(pageSize)}}
	maps.Copy(query, r.query)
	for range maxPages {
		var answer map[string]json.RawMessage
		if !c.ask(ctx, r.with(query), &answer) {
			return all, false
		}
		var page []T
		var ids []struct{ ID, UUID any }
		if err := errors.Join(json.Unmarshal(answer[key], &page), json.Unmarshal(answer[key], &ids)); err != nil {
			c.bundle.Missf("%s did not give %s: its answer has no list of %s", r.name, r.what, key)
			return all, false
		}
		if len(page) == 0 {
			return all, true
		}
		marker := fmt.Sprint(cmp.Or(ids[len(ids)-1].UUID, ids[len(ids)-1].ID))
		if marker == query.Get("marker") {
			return all, true // the service does not page, and has said the same again
		}
		all = append(all, page...)
		if len(page) < pageSize && !hasNext(answer, key) || enough != nil && enough(page) {
			return all, true
		}
		query.Set("marker", marker)
	}
	c.bundle.Missf("Only the first %d of %s were fetched", len(all), r.what)
	return all, false
}

// hasNext reports whether an answer links to a next page, in any of the services' three ways.
func hasNext(answer map[string]json.RawMessage, key string) bool {
	links := string(answer["links"]) + string(answer[key+"_links"])
	return strings.Contains(links, `"next"`) || strings.HasPrefix(string(answer["next"]), `"h`)
}

// place says what an object is, and what it was fetched for. It is all that is added to the APIs' own fields.
type place struct {
	Object string `json:"api_object"`
	// Cluster is the name of the Magnum cluster, Stack that of the root stack, and Path leads from there to a resource.
	Cluster   string `json:"cluster_name,omitempty"`
	ClusterID string `json:"cluster_uuid,omitempty"`
	Stack     string `json:"root_stack_name,omitempty"`
	StackID   string `json:"root_stack_id,omitempty"`
	Path      string `json:"resource_path,omitempty"`
	Machine   string `json:"machine,omitempty"`
}

func (p place) of(object string) place {
	p.Object = object
	return p
}
