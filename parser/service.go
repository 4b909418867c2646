package parser

import (
	"bytes"
	"strings"

	"github.com/loglens/loglens/internal/naming"
)

const (
	agentService     = "heat-container-agent"
	scriptService    = "heat-config-script"
	cloudInitService = "cloud-init"
)

// names turns the few names that a log repeats into strings, without allocating for each.
type names struct{ known map[string]string }

func (n *names) intern(name []byte) string {
	const maxNames = 4096
	name = head(name, maxTag)
	if s, ok := n.known[string(name)]; ok {
		return s
	}
	if n.known == nil || len(n.known) == maxNames {
		n.known = make(map[string]string)
	}
	s := strings.ToValidUTF8(string(name), "")
	n.known[s] = s
	return s
}

// service names the program that wrote the open record, whose first line is l.
func (p *Parser) service(l *line) string {
	r, w, known := &p.rec, &l.wrapper, p.origin.Service
	if known == agentService || (known != "" && len(w.tag) == 0 && len(w.program) == 0) {
		return known
	}
	oslo := l.format == Oslo || l.format == OsloJSON
	agent := l.format == Agent || (oslo && isAgentProgram(r.Logger))
	tag := bytes.TrimSuffix(w.tag[bytes.LastIndexByte(w.tag, '/')+1:], []byte(".service"))
	switch {
	case len(tag) == 0:
	case isAgentProgram(tag) || string(tag) == agentService:
		return agentService
	case isRuntimeTag(tag):
		// A node's other containers write klog, and podman's own events have a date.
		unheaded := l.format == "" || (l.format == Klog && startsLogfmt(l.message))
		if agent || (unheaded && (naming.IsMagnumNode(string(w.host)) || soundsLikeAgent(l.body))) {
			return agentService
		}
		if !oslo {
			return p.names.intern(tag)
		}
	case !oslo || !isLauncherTag(tag):
		return p.programName(tag, oslo)
	}
	switch {
	case agent || contains(w.path, agentService):
		return agentService
	case len(w.program) > 0 && (!oslo || !isLauncherTag(w.program)):
		return p.programName(w.program, oslo)
	case oslo:
		return p.loggerService(r.Logger)
	case r.Format == CloudInit:
		return cloudInitService
	case r.Format == Script:
		return scriptService
	}
	return known
}

// programName returns a tag as a service's name. Kolla and TripleO call heat-engine's container heat_engine.
func (p *Parser) programName(tag []byte, oslo bool) string {
	if !oslo {
		return p.names.intern(tag)
	}
	return strings.ReplaceAll(p.names.intern(tag), "_", "-")
}

// isRuntimeTag reports whether a tag names what runs a container, or the container's ID, and not the program in it.
func isRuntimeTag(tag []byte) bool {
	switch string(tag) {
	case "podman", "conmon", "runc", "crun", "docker", "dockerd", "dockerd-current", "containerd", "atomic", "bash",
		"sh":
		return true
	}
	return len(tag) == 12 && isHex(tag)
}

// isLauncherTag reports whether a tag says less about an OpenStack service than its logger does.
func isLauncherTag(tag []byte) bool {
	return hasAnyPrefix(tag, "devstack@", "python", "uwsgi", "httpd", "apache", "wsgi-", "journal")
}

// isNodeTag reports whether a tag is one that a cluster node's journal is known to have.
func isNodeTag(tag []byte) bool {
	return isRuntimeTag(tag) || isAgentProgram(tag) ||
		hasAnyPrefix(tag, agentService, cloudInitService, "kube", "systemd", "ignition")
}

var loggerServices = [...]struct{ prefix, service string }{
	{"heat.engine", "heat-engine"},
	{"heat.api", "heat-api"},
	{"heat.common.wsgi", "heat-api"},
	{"magnum.api", "magnum-api"},
	{"magnum.conductor", "magnum-conductor"},
	{"magnum.drivers", "magnum-conductor"},
	{"magnum.service", "magnum-conductor"},
	{"nova.api", "nova-api"},
	{"nova.osapi_compute", "nova-api"},
	{"nova.compute", "nova-compute"},
	{"nova.virt", "nova-compute"},
	{"nova.conductor", "nova-conductor"},
	{"nova.scheduler", "nova-scheduler"},
	{"cinder.api", "cinder-api"},
	{"cinder.scheduler", "cinder-scheduler"},
	{"cinder.volume", "cinder-volume"},
	{"octavia.api", "octavia-api"},
	{"octavia.controller", "octavia-worker"},
}

// loggerService guesses a service from an oslo logger: by the table, or else its first word.
func (p *Parser) loggerService(logger []byte) string {
	for i := range loggerServices {
		if s := &loggerServices[i]; hasPrefix(logger, s.prefix) {
			return s.service
		}
	}
	word, _, _ := cutByte(logger, '.')
	return p.names.intern(word)
}
