package report

import (
	"net/netip"
	"slices"
	"strings"
)

// commonName reports whether a name is one that every cloud has, and that advice uses as a plain word.
func commonName(name string) bool {
	switch name {
	case "admin", "default", "none", "null", "root", "core", "service", "services", "localhost", "controller",
		"heat", "magnum", "nova", "neutron", "cinder", "glance", "octavia", "keystone", "barbican", "placement", "kubernetes":
		return true
	}
	return false
}

func privateAddress(s string) bool {
	a, err := netip.ParseAddr(s)
	return err == nil && !a.IsLoopback() && !a.IsUnspecified() && s != "169.254.169.254" && !strings.HasPrefix(s, "255.")
}

// privateHost reports whether a host name may be the site's own, rather than a public project's.
func privateHost(name string) bool {
	if _, err := netip.ParseAddr(name); err == nil {
		return privateAddress(name)
	}
	name = "." + strings.ToLower(name)
	return !slices.ContainsFunc([]string{".k8s.io", ".x-k8s.io", ".kubernetes.io", ".openshift.io", ".openstack.org", ".opendev.org",
		".docker.io", ".quay.io", ".gcr.io", ".ghcr.io", ".etcd.io", ".github.com", ".golang.org", ".sqlalche.me"},
		func(public string) bool { return strings.HasSuffix(name, public) })
}

// looksLikeHost tells a host name from the word that happens to follow "host" in a sentence.
func looksLikeHost(word string) bool {
	const uuidLength = 36
	uuid := len(word) == uuidLength && strings.Count(word, "-") == 4
	return !uuid && strings.ContainsAny(word, "0123456789") && strings.Trim(word, "0123456789.-_") != "" && privateHost(word)
}

// siteDomain tells a domain name from a Python module, a file name or a version.
func siteDomain(name string) bool {
	last := strings.ToLower(name[strings.LastIndexByte(name, '.')+1:])
	switch last {
	case "com", "net", "org", "edu", "gov", "mil", "biz", "cloud", "local", "localdomain", "internal", "intra", "corp", "lan", "lab",
		"example", "invalid", "novalocal", "openstacklocal":
		return privateHost(name)
	case "py", "go", "sh", "db", "gz", "xz", "so", "md", "js", "id", "ip", "os", "rb", "pp", "rc", "ok", "ks":
		return false
	}
	return len(last) == 2 && !strings.ContainsAny(last, "0123456789_-") && privateHost(name)
}
