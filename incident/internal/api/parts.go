package api

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/loglens/loglens/incident/internal/draft"
	"github.com/loglens/loglens/incident/internal/event"
	"github.com/loglens/loglens/incident/internal/evidence"
	"github.com/loglens/loglens/internal/naming"
)

// maxBeside bounds the lines of one kind that are quoted beside a reason.
const maxBeside = 3

// below adds c as a step on from the best line so far of the resource that o was fetched for.
func (b *bundle) below(d *draft.Draft, c *draft.Candidate, o *object, by string) {
	same := slices.DeleteFunc(slices.Clone(d.Candidates), func(other *draft.Candidate) bool {
		return other.From != nil || o.path != "" && strings.Join(other.Path, "/") != o.path
	})
	if c.Path = naming.SplitPath(o.path); len(same) > 0 {
		c.From, c.By = slices.MinFunc(same, b.Compare), by
		c.Target, c.Class, c.Part = c.From.Target, c.From.Class, c.From.Part
	}
	d.Add(c)
}

// addParts adds what the other services said of the things that a stack or a machine is made of.
func (b *bundle) addParts(d *draft.Draft, parts objects) {
	for _, o := range parts.of(server, message, port) {
		if d.Alias(o.id.String()); o.kind == server {
			d.Alias(o.name)
		}
		if o.Grade < event.Reason {
			continue
		}
		// The requests that made it lead on to the services' own logs.
		var requests []event.Ref
		for _, call := range parts.of(action, message) {
			if call.id == o.id && !call.request.IsZero() && call.Grade > event.Plain {
				requests = append(requests, event.Ref{What: event.RequestRef, ID: call.request})
			}
		}
		c := &draft.Candidate{Line: o.WithRefs(requests...), Role: draft.Related, Lane: o.kind}
		b.below(d, c, o, strings.Replace(o.kind, message, "volume", 1)+" "+o.id.String())
	}
}

// addBeside quotes with a reason what makes sense of it: the ports that are in the way, the parts of a load balancer
// that are in error, and the use of a quota that it names.
func addBeside(d *draft.Draft, parts objects) {
	details := parts.of(port, loadBalancer, quota)
	for _, c := range d.Candidates {
		own := details.where(func(o *object) bool {
			if o.kind == quota {
				return strings.Contains(c.Text, o.name)
			}
			itself := o.Log == c.Log && o.Number == c.Number
			return o.path == strings.Join(c.Path, "/") && o.status != "ACTIVE" && !itself
		})
		for _, o := range own[:min(len(own), maxBeside)] {
			c.Beside = append(slices.Clip(c.Beside), o.Line)
		}
	}
}

// serverOf returns the one of servers that a log was fetched from, or nil.
func (b *bundle) serverOf(log *evidence.Log, servers objects) *object {
	for _, o := range servers {
		if strings.HasPrefix(log.File, b.root+"nodes/"+o.name+"/") {
			return o
		}
	}
	return nil
}

// script is a node's script, with the deployment or the server that it was fetched for.
type script struct {
	*draft.Script
	owner *object
}

func (s script) isStalled() bool {
	return s.State != draft.ScriptUnknown && s.State != draft.ScriptRunning
}

// scriptsOf returns the output of each deployment that failed, and the last script of each server that is waited for.
func (b *bundle) scriptsOf(parts objects) []script {
	var found []script
	servers, deployments := parts.of(server), parts.of(deployment)
	last := map[*object]*draft.Script{}
	for _, s := range b.Scripts {
		on := b.serverOf(s.Log, servers)
		i := slices.IndexFunc(deployments, func(o *object) bool { return strings.Contains(s.Log.File, o.id.String()) })
		switch {
		case on == nil:
		case i >= 0:
			// Heat has its exit code, whatever its last lines look like.
			s.State = draft.ScriptFailed
			found = append(found, script{s, deployments[i]})
		case last[on] == nil || cmp.Or(cmp.Compare(s.Since, last[on].Since), cmp.Compare(s.State, last[on].State)) > 0:
			last[on] = s
		}
	}
	for _, o := range servers {
		if s := last[o]; s != nil && s.State != draft.ScriptUnknown {
			found = append(found, script{s, o})
		}
	}
	return found
}

// addNodes adds what the nodes' own logs show: their scripts' ends, or else a known cause on a console or in a journal.
func (b *bundle) addNodes(d *draft.Draft, parts objects, scripts []script) {
	// If the stack failed on something else, a node that is still waiting is a consequence.
	explained := d.Explained()
	for _, s := range scripts {
		cited := slices.ContainsFunc(d.Candidates, func(c *draft.Candidate) bool { return c.Log == s.Log })
		if cited || explained && s.owner.kind != deployment {
			continue
		}
		for _, c := range s.Candidates() {
			b.below(d, c, s.owner, s.owner.kind+" "+s.owner.id.String())
		}
	}
	servers, hosts := parts.of(server), map[string]bool{}
	for _, log := range b.Logs {
		if host, _, _ := strings.Cut(log.Host, "."); b.serverOf(log, servers) != nil {
			hosts[cmp.Or(naming.RootOfHost(host), host)] = true
		}
	}
	for _, host := range slices.Sorted(maps.Keys(hosts)) {
		b.Join.ByHost(d, host)
	}
	if len(d.Candidates) > 0 {
		if o := cmp.Or(b.serverOf(b.Finding(d).Log, servers), cmp.Or(servers...)); o != nil {
			d.Set("server", o.id.String())
			d.Set("node", o.name)
			d.Set("node_address", o.address)
		}
	}
}
