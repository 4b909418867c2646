package cloud

import (
	"bytes"
	"cmp"
	"crypto/tls"
	"errors"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/gophercloud/gophercloud/v2"
	"github.com/gophercloud/gophercloud/v2/openstack/config/clouds"
	"go.yaml.in/yaml/v3"
)

// Credentials say how to log in, and which of the catalogue's endpoints to use.
type Credentials struct {
	// name is that of the entry in clouds.yaml, or empty for the OS_ variables.
	name     string
	auth     gophercloud.AuthOptions
	endpoint gophercloud.EndpointOpts
	tls      *tls.Config
}

// FindCredentials reads the named cloud, or else OS_CLOUD's, or else the OS_ variables. It returns nil if nothing
// names a cloud; no file is then opened.
func FindCredentials(name string, getenv func(string) string) (*Credentials, error) {
	c := &Credentials{name: cmp.Or(name, getenv("OS_CLOUD"))}
	options := []clouds.ParseOption{
		clouds.WithRegion(getenv("OS_REGION_NAME")),
		clouds.WithEndpointType(cmp.Or(getenv("OS_INTERFACE"), getenv("OS_ENDPOINT_TYPE"))),
		clouds.WithCACertPath(getenv("OS_CACERT")),
		clouds.WithClientCertPath(getenv("OS_CERT")),
		clouds.WithClientKeyPath(getenv("OS_KEY")),
	}
	if insecure, _ := strconv.ParseBool(getenv("OS_INSECURE")); insecure {
		options = append(options, clouds.WithInsecure(true))
	}
	switch {
	case c.name != "":
		options = append(options, clouds.WithCloudName(c.name),
			clouds.WithLocations(locations(getenv, "clouds", getenv("OS_CLIENT_CONFIG_FILE"))...),
			clouds.WithSecureLocations(locations(getenv, "secure", getenv("OS_CLIENT_SECURE_FILE"))...),
			clouds.WithPublicLocations(locations(getenv, "clouds-public", "")...))
	case getenv("OS_AUTH_URL") != "":
		options = append(options, clouds.WithCloudName("env"), clouds.WithCloudsYAML(fromVariables(getenv)))
	default:
		return nil, nil
	}
	if err := c.parse(options); err != nil {
		return nil, fmt.Errorf("%s: %w", c.origin(), err)
	}
	// The clouds.yaml that Horizon hands out has no password.
	c.auth.Password = cmp.Or(c.auth.Password, getenv("OS_PASSWORD"))
	if err := settle(&c.auth); err != nil {
		return nil, fmt.Errorf("%s: %w", c.origin(), err)
	}
	return c, nil
}

// parse is clouds.Parse, which dereferences nil for a cloud that has no auth section.
func (c *Credentials) parse(options []clouds.ParseOption) (err error) {
	defer func() {
		if recover() != nil {
			err = errors.New("it has no auth section")
		}
	}()
	c.auth, c.endpoint, c.tls, err = clouds.Parse(options...)
	return err
}

func (c *Credentials) origin() string {
	if c.name == "" {
		return "the OS_ variables"
	}
	return fmt.Sprintf("cloud %q of clouds.yaml", c.name)
}

// locations lists where the openstack client looks for one of its files. OS_CLIENT_CONFIG_FILE confines the search to
// its own directory.
func locations(getenv func(string) string, stem, named string) []string {
	if named != "" {
		return []string{named}
	}
	config := cmp.Or(getenv("XDG_CONFIG_HOME"), filepath.Join(getenv("HOME"), ".config"))
	dirs := []string{".", filepath.Join(config, "openstack"), "/etc/openstack"}
	if file := getenv("OS_CLIENT_CONFIG_FILE"); file != "" {
		dirs = []string{filepath.Dir(file)}
	}
	var files []string
	for _, dir := range dirs {
		files = append(files, filepath.Join(dir, stem+".yaml"), filepath.Join(dir, stem+".yml"))
	}
	return files
}

// fromVariables writes the OS_ variables as a clouds.yaml. gophercloud's own reader of them knows no
// OS_USER_DOMAIN_NAME, which every openrc sets.
func fromVariables(getenv func(string) string) *bytes.Reader {
	auth := map[string]string{}
	for _, key := range []string{
		"auth_url", "token", "username", "user_id", "password", "user_domain_id", "user_domain_name", "trust_id",
		"project_id", "project_name", "project_domain_id", "project_domain_name", "domain_id", "domain_name",
		"application_credential_id", "application_credential_name", "application_credential_secret",
	} {
		auth[key] = getenv("OS_" + strings.ToUpper(key))
	}
	auth["project_id"] = cmp.Or(auth["project_id"], getenv("OS_TENANT_ID"))
	auth["project_name"] = cmp.Or(auth["project_name"], getenv("OS_TENANT_NAME"))
	text, _ := yaml.Marshal(map[string]any{"clouds": map[string]any{"env": map[string]any{"auth": auth}}})
	return bytes.NewReader(text)
}

// settle drops what the openstack client overlooks and gophercloud refuses: a name beside an ID, a password beside a
// token, a scope beside an application credential.
func settle(a *gophercloud.AuthOptions) error {
	switch {
	case a.IdentityEndpoint == "":
		return errors.New("there is no auth_url")
	case a.ApplicationCredentialSecret != "":
		a.Password, a.TokenID, a.TenantID, a.TenantName, a.Scope = "", "", "", "", nil
	case a.Password != "":
		a.TokenID = ""
	case a.TokenID != "":
		a.Username, a.UserID = "", ""
	default:
		return errors.New("there is no password, application credential or token: set OS_PASSWORD or OS_TOKEN")
	}
	a.AllowReauth = a.TokenID == ""
	if a.UserID != "" || a.Username == "" {
		a.Username, a.DomainID, a.DomainName = "", "", ""
	} else {
		a.DomainID, a.DomainName = oneDomain(a.DomainID, a.DomainName)
	}
	if s := a.Scope; s != nil && s.ProjectName != "" {
		s.DomainID, s.DomainName = oneDomain(s.DomainID, s.DomainName)
	}
	return nil
}

func oneDomain(id, name string) (string, string) {
	if id != "" || name == "" {
		return cmp.Or(id, "default"), ""
	}
	return "", name
}
