// Package kube fetches a Cluster API cluster from its management cluster: its objects, their events, and what the
// controllers logged of them. It never asks for a Secret or a ConfigMap.
package kube

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"path/filepath"
	"sync"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/loglens/loglens/internal/read/inspect/bundle"
)

const (
	pageSize      = 500
	maxPages      = 20
	answerTimeout = time.Minute
)

// Options choose a management cluster, as kubectl's flags do.
type Options struct{ Kubeconfig, Context, Namespace string }

// Manager is a session with one management cluster. It is safe for concurrent use once Find has returned.
type Manager struct {
	// Description names the context and its server.
	Description string

	bundle  *bundle.Bundle
	rest    *rest.RESTClient
	dynamic *dynamic.DynamicClient
	// namespace is the one asked for, and fallback the context's.
	namespace, fallback string
	// kinds is what the management cluster serves.
	kinds    []resource
	clusters []object

	mu sync.Mutex
	// listed has each namespace's objects and events, which its clusters share.
	listed map[string][]object
	// watched has the names of the gathered objects by namespace, which the controllers' logs are searched for.
	watched map[string]map[string]bool
}

// Open reads a kubeconfig, and contacts nothing. It returns nil unless an option or KUBECONFIG asks for Kubernetes:
// the context that happens to be current in ~/.kube/config may be anybody's production cluster.
func Open(o Options, getenv func(string) string, b *bundle.Bundle) (*Manager, error) {
	if o == (Options{}) && getenv("KUBECONFIG") == "" {
		return nil, nil
	}
	files := cmp.Or(getenv("KUBECONFIG"), filepath.Join(getenv("HOME"), ".kube", "config"))
	rules := &clientcmd.ClientConfigLoadingRules{ExplicitPath: o.Kubeconfig, Precedence: filepath.SplitList(files)}
	files = cmp.Or(o.Kubeconfig, files)
	loaded, err := rules.Load()
	if err != nil {
		return nil, fmt.Errorf("kubeconfig: %w", err)
	}
	name := cmp.Or(o.Context, loaded.CurrentContext)
	if name == "" {
		return nil, fmt.Errorf("%s: there is no such kubeconfig, or it has no current context", files)
	}
	// Not the deferred loader, which falls back to the service account of the pod that it runs in.
	source := clientcmd.NewNonInteractiveClientConfig(*loaded, name, &clientcmd.ConfigOverrides{}, rules)
	config, err := source.ClientConfig()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", files, err)
	}
	m := &Manager{
		bundle: b, namespace: o.Namespace, listed: map[string][]object{}, watched: map[string]map[string]bool{},
	}
	m.Description = fmt.Sprintf("Kubernetes at %s, context %s", config.Host, name)
	m.fallback, _, _ = source.Namespace()
	if err := m.connect(config); err != nil {
		return nil, fmt.Errorf("%s: %w", files, err)
	}
	return m, nil
}

func (m *Manager) connect(config *rest.Config) error {
	config = dynamic.ConfigFor(config)
	config.UserAgent, config.WarningHandler = "loglens", rest.NoWarnings{}
	config.QPS, config.Burst = 20, 60
	transport, err := rest.TransportFor(config)
	if err != nil {
		return err
	}
	client := m.bundle.Client(transport)
	client.Timeout = answerTimeout
	if m.rest, err = rest.UnversionedRESTClientForConfigAndClient(config, client); err != nil {
		return err
	}
	m.dynamic = dynamic.New(m.rest)
	return nil
}

// status says why a request failed.
func status(err error) string {
	if refused, ok := err.(apierrors.APIStatus); ok {
		code := int(refused.Status().Code)
		return fmt.Sprintf("%d %s", code, http.StatusText(code))
	}
	return bundle.Why(err)
}

// miss notes what a request did not give, unless the whole run has ended.
func (m *Manager) miss(ctx context.Context, what string, err error) {
	if ctx.Err() == nil {
		m.bundle.Missf("Kubernetes did not give %s: %s", what, status(err))
	}
}

func (m *Manager) get(ctx context.Context, path string, answer any) error {
	body, err := m.rest.Get().AbsPath(path).Do(ctx).Raw()
	if err != nil {
		return err
	}
	return json.Unmarshal(body, answer)
}

type (
	object   = unstructured.Unstructured
	resource = schema.GroupVersionResource
)

func fullName(o *object) string { return o.GetNamespace() + "/" + o.GetName() }

// list fetches the objects of one kind, page by page. An empty namespace means all.
func (m *Manager) list(ctx context.Context, kind resource, namespace, selector string) ([]object, error) {
	var all []object
	options := metav1.ListOptions{Limit: pageSize, LabelSelector: selector}
	for range maxPages {
		page, err := m.dynamic.Resource(kind).Namespace(namespace).List(ctx, options)
		if err != nil {
			return all, err
		}
		all = append(all, page.Items...)
		if options.Continue = page.GetContinue(); options.Continue == "" {
			return all, nil
		}
	}
	m.bundle.Missf("Only the first %d %s were fetched", len(all), kind.Resource)
	return all, nil
}

func text(o *object, path ...string) string {
	value, _, _ := unstructured.NestedString(o.Object, path...)
	return value
}

// items returns the objects in a list inside o.
func items(o *object, path ...string) []object {
	value, _, _ := unstructured.NestedFieldNoCopy(o.Object, path...)
	list, _ := value.([]any)
	var all []object
	for _, item := range list {
		if fields, ok := item.(map[string]any); ok {
			all = append(all, object{Object: fields})
		}
	}
	return all
}

// condition returns the status of one of an object's conditions, or "".
func condition(o *object, kind string) string {
	for _, c := range items(o, "status", "conditions") {
		if text(&c, "type") == kind {
			return text(&c, "status")
		}
	}
	return ""
}
