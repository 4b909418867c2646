package reason

import "github.com/loglens/loglens/internal/text/stringsutil"

// wordings maps the words of a reason to the category of its fix. The first row that fits wins,
// so rows whose words are rarely used for anything else come first.
var wordings = []struct {
	category string
	words    []string
}{
	{"tls", []string{"x509", "certificate verify", "certificate_verify", "sslerror", "ssl:", "ssl routines", "ssl certificate", "tls:", "self signed", "self-signed", "unknown authority", "https client"}},
	{"dns", []string{"no such host", "name or service not known", "name resolution", "resolve host", "nodename nor servname", "gaierror", "server misbehaving", "nxdomain", "no address associated", "dial tcp: lookup"}},
	{"quota", []string{"quota", "overlimit", "limit exceeded", "limitexceeded", "maximum number of", "exceeds the maximum", "exceeds max"}},
	{"registry", []string{"manifest unknown", "pull access denied", "errimagepull", "imagepullbackoff", "toomanyrequests", "pull image", "pulling image", "pinging container registry", "pinging docker registry"}},
	{"control-plane", []string{"memcache", "queuepool"}},
	{"capacity", []string{"no valid host", "novalidhost", "no more ip", "no space left", "out of memory", "allocate memory", "insufficient", "not enough", "no valid backend", "exhausted", "no available", "no free"}},
	{"control-plane", []string{"amqp", "rabbit", "messagingtimeout", "reply to message", "dbconnection", "dberror", "operationalerror", "programmingerror", "mysql", "deadlock", "wsrep", "service unavailable", "bad gateway", "gateway time", "internal server error"}},
	{"connectivity", []string{"connection refused", "econnrefused", "unreach", "no route to host", "connection reset", "econnreset", "i/o timeout", "connection timed out", "etimedout", "establish connection", "failed to connect", "connect timeout", "connecttimeout", "handshake timeout", "tunnel failed", "connectionerror", "connectfailure", "binding failed", "bind port", "not reachable", "unable to communicate"}},
	{"auth", []string{"unauthorized", "not authorized", "notauthorized", "forbidden", "authenticat", "authoriz", "credential", "access denied", "accessdenied", "by policy", "policy doesn't", "policy does not", "invalid token", "trustee", "trust_id"}},
	{"software-bug", []string{"panic", "nil pointer", "attributeerror", "typeerror", "keyerror", "indexerror", "nameerror", "unboundlocal", "importerror", "modulenotfound", "unicodedecode", "unicodeencode", "assertionerror", "recursionerror", "notimplemented", "has no attribute", "recursion depth", "during iteration", "detachedinstance", "index out of range", "segmentation fault"}},
	{"conflict", []string{"in use", "inuse", "already ", "duplicate", "is locked", "still has", "overlaps", "immutable"}},
	{"bootstrap", []string{"command not found", "kubeadm", "cloud-init", "ignition", "no package", "unable to locate package"}},
	{"invalid-config", []string{"multiple ", "more than one", "too many images", "ambiguous", "nouniquematch", "unknown property", "unknown flag", "unknown field", "not assigned", "not provided", "missing input", "missing required"}},
	{"missing-resource", []string{"not found", "notfound", "not be found", "does not exist", "doesn't exist", "unable to find", "could not find", "couldn't find", "cannot find", "can't find", "no such ", "were found", "could be found", "no matches", "matched no"}},
	{"invalid-config", []string{"invalid", "not valid", "validation", "must ", "not allowed", "not supported", "unsupported", "is required", "requires ", "malformed", "parsing", "unmarshal", "illegal ", "incompatible", "cannot be empty", "incorrect", "not defined", "is undefined", "is not a", "unrecognized", "too small", "too long", "mismatch", "does not match", "badrequest", "bad request", "valueerror"}},
}

// topics place a reason by what it is about, when nothing says what went wrong with it.
var topics = []struct {
	category string
	words    []string
}{
	{"storage", []string{"volume", "cinder", "block device", "iscsi", "mount"}},
	{"load-balancer", []string{"load balancer", "loadbalancer", "amphora", "octavia"}},
	{"cloud-provider", []string{"cloud provider", "cloud-provider", "providerid"}},
	{"bootstrap", []string{"kubelet", "etcd", "puppet", "/stage[", "systemd", "docker", "podman"}},
}

// categorise asks the reason's own words, then its class, then the HTTP status and its wrappers.
func categorise(text, class string, status int, line string) string {
	for _, s := range [...]string{text, stringsutil.LowerASCII(class)} {
		for _, row := range wordings {
			if stringsutil.ContainsAny(s, row.words...) {
				return row.category
			}
		}
	}
	if status == 0 && stringsutil.ContainsAny(line, "property error", "stackvalidationfailed", "validation failed", "bad request with") {
		status = 400
	}
	return StatusCategory(status)
}

// StatusCategory returns the category that an HTTP error status suggests, or "" for 0.
func StatusCategory(status int) string {
	switch {
	case status == 401 || status == 403:
		return "auth"
	case status == 404:
		return "missing-resource"
	case status == 409:
		return "conflict"
	case status == 413 || status == 429:
		return "quota"
	case status >= 500 && status != 501:
		return "control-plane"
	case status != 0:
		return "invalid-config"
	}
	return ""
}

// topic returns the category of the thing that a lower-case line is about, or "".
func topic(line string) string {
	for _, row := range topics {
		if stringsutil.ContainsAny(line, row.words...) {
			return row.category
		}
	}
	return ""
}
