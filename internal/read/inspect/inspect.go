// Package inspect follows a failure through a cloud's APIs, a management cluster and the nodes, and makes a bundle of
// ordinary inputs from what it finds. It only reads, and it judges nothing: that is left to the pipeline.
package inspect

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/loglens/loglens/internal/read/inspect/bundle"
	"github.com/loglens/loglens/internal/read/inspect/cloud"
	"github.com/loglens/loglens/internal/read/inspect/kube"
	"github.com/loglens/loglens/internal/read/inspect/node"
)

// maxNodes bounds the nodes that one run logs in to.
const maxNodes = 12

// ErrNoCredentials is returned when nothing says what to ask.
var ErrNoCredentials = errors.New("there are no credentials: source an openrc, or give --os-cloud NAME, " +
	"or for Cluster API --kubeconfig FILE, --context NAME or -n NAMESPACE")

// Options say what to inspect, and where.
type Options struct {
	// What names a cluster, a root stack or a Machine. Empty means all that has failed or is under way.
	What        string
	Cloud       string
	AllProjects bool
	Kube        kube.Options
	// SSH is nil unless nodes may be asked.
	SSH    *node.SSH
	Getenv func(string) string
	// Asking hears of each cloud and management cluster that is asked.
	Asking func(description string)
}

type run struct {
	*Options
	bundle  *bundle.Bundle
	cloud   *cloud.Cloud
	manager *kube.Manager
	// answered is set once anything has listed its clusters or stacks.
	answered bool

	targets  []*cloud.Target
	clusters []*kube.Target
}

// Gather fills b, and returns the subjects that it looked at. What cannot be had is noted in b as missing; an error
// means that there was nothing to look at.
func Gather(ctx context.Context, o *Options, b *bundle.Bundle) ([]bundle.Subject, error) {
	r := &run{Options: o, bundle: b}
	if err := r.open(ctx); err != nil {
		return nil, err
	}
	if err := r.find(ctx); err != nil {
		return nil, err
	}
	r.visit(ctx, r.gather(ctx))
	if errors.Is(ctx.Err(), context.DeadlineExceeded) {
		b.Missf("Time ran out before all was fetched; --timeout allows more")
	}
	return r.subjects(), nil
}

func (r *run) open(ctx context.Context) error {
	credentials, err := cloud.FindCredentials(r.Cloud, r.Getenv)
	if err != nil {
		return err
	}
	r.manager, err = kube.Open(r.Kube, r.Getenv, r.bundle)
	switch {
	case err != nil && (credentials == nil || r.Kube != kube.Options{}):
		return err
	case err != nil:
		r.bundle.Missf("Kubernetes was not asked: %v", err) // a KUBECONFIG that was set for something else
	case credentials == nil && r.manager == nil:
		return ErrNoCredentials
	case credentials == nil:
		return nil
	}
	if r.cloud, err = cloud.Login(ctx, credentials, r.bundle); err != nil {
		return err
	}
	r.asking(r.cloud.Description)
	return nil
}

func (r *run) asking(description string) {
	r.bundle.Source(description)
	r.Asking(description)
}

// find settles what to look at.
func (r *run) find(ctx context.Context) error {
	if r.cloud != nil {
		r.targets, r.answered = r.cloud.Find(ctx, r.What, r.AllProjects)
	}
	if r.What != "" && len(r.targets) > 1 {
		return &bundle.Ambiguous{What: r.What, Candidates: r.subjects()}
	}
	var behind []string
	for _, t := range r.targets {
		if name := t.ClusterAPIName(); name != "" {
			behind = append(behind, name)
		}
	}
	byName := r.What == "" || len(r.targets) == 0 || r.Kube != kube.Options{} && len(behind) == 0
	if err := r.findClusters(ctx, behind, byName); err != nil {
		return err
	}
	subjects := r.subjects()
	switch {
	case len(subjects) == 0 && (r.What != "" || !r.answered):
		return r.notFound()
	case r.What != "" && (len(r.clusters) > 1 || len(subjects) > 1 && len(behind) == 0):
		return &bundle.Ambiguous{What: r.What, Candidates: subjects}
	}
	return nil
}

// findClusters finds the Clusters that stand behind Magnum's, and with byName those that What names.
func (r *run) findClusters(ctx context.Context, behind []string, byName bool) error {
	if r.manager == nil {
		for _, name := range behind {
			r.bundle.Missf("Cluster API builds %s; its objects need the management cluster's --kubeconfig", name)
		}
		return nil
	}
	if !byName && len(behind) == 0 {
		return nil
	}
	r.asking(r.manager.Description)
	if err := r.manager.Connect(ctx); err != nil {
		if r.cloud == nil {
			return err
		}
		r.bundle.Missf("%v", err)
		return nil
	}
	if r.answered = true; byName {
		r.clusters = r.manager.Find(ctx, r.What)
		return nil
	}
	if r.clusters = r.manager.Find(ctx, behind[0]); len(r.clusters) == 0 {
		r.bundle.Missf("The management cluster has no Cluster %s, which Magnum names", behind[0])
	}
	return nil
}

func (r *run) notFound() error {
	lines := []string{fmt.Sprintf("found no cluster or stack called %q", r.What)}
	if r.What == "" {
		lines[0] = "could not learn what has failed"
	} else if r.cloud != nil && !r.AllProjects {
		lines[0] += " in this project; with no name, inspect takes all that failed"
	}
	for _, m := range r.bundle.Missing() {
		lines = append(lines, m.What)
	}
	return errors.New(strings.Join(lines, "\n"))
}

func (r *run) subjects() []bundle.Subject {
	var all []bundle.Subject
	for _, t := range r.targets {
		all = append(all, t.Subject)
	}
	for _, t := range r.clusters {
		all = append(all, t.Subject)
	}
	return all
}

// gather asks the APIs, and returns the nodes that are waited on.
func (r *run) gather(ctx context.Context) []bundle.Node {
	var mu sync.Mutex
	var nodes []bundle.Node
	add := func(found []bundle.Node) {
		mu.Lock()
		defer mu.Unlock()
		nodes = append(nodes, found...)
	}
	// Clusters go first, since only their node groups tell which stacks are theirs.
	for _, kind := range []string{"cluster", "stack"} {
		inParallel(r.targets, func(t *cloud.Target) {
			owns := func(c *cloud.Target) bool { return c.Kind == "cluster" && slices.Contains(c.Aliases, t.ID) }
			if t.Kind == kind && (kind == "cluster" || !slices.ContainsFunc(r.targets, owns)) {
				add(r.cloud.Gather(ctx, t))
			}
		})
	}
	inParallel(r.clusters, func(t *kube.Target) { add(r.machines(ctx, t)) })
	if r.manager != nil {
		r.manager.Logs(ctx)
	}
	slices.SortFunc(nodes, func(a, b bundle.Node) int { return strings.Compare(a.Name, b.Name) })
	return nodes
}

// machines gathers a Cluster, and the servers of its machines that have no working node.
func (r *run) machines(ctx context.Context, t *kube.Target) []bundle.Node {
	machines := r.manager.Gather(ctx, t)
	if r.cloud == nil {
		machines = slices.DeleteFunc(machines, func(n bundle.Node) bool { return n.Server == "" })
		if len(machines) > 0 {
			r.bundle.Missf("Nova was not asked for the servers of %s: that needs OpenStack credentials too", t.Name)
		}
		return machines
	}
	project := ""
	for _, magnum := range r.targets {
		if t.Name == t.Owner+"/"+magnum.ClusterAPIName() {
			project = magnum.Owner
		}
	}
	return r.cloud.Machines(ctx, project, machines)
}

// visit asks the nodes, or says that they were not asked.
func (r *run) visit(ctx context.Context, nodes []bundle.Node) {
	if len(nodes) > 0 && r.SSH == nil {
		r.bundle.Missf("The logs on the nodes that are waited for were not fetched: add --ssh")
		return
	}
	if len(nodes) > maxNodes {
		r.bundle.Missf("Of the %d nodes that are waited for, %d were asked", len(nodes), maxNodes)
	}
	inParallel(nodes[:min(len(nodes), maxNodes)], func(n bundle.Node) { r.SSH.Gather(ctx, n, r.bundle) })
}

// inParallel asks about a few items at a time, and returns when all are done.
func inParallel[T any](items []T, ask func(T)) {
	var group errgroup.Group
	group.SetLimit(bundle.Parallel)
	for _, item := range items {
		group.Go(func() error {
			ask(item)
			return nil
		})
	}
	_ = group.Wait()
}
