package cloud

import (
	"cmp"
	"context"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/loglens/loglens/internal/read/inspect/bundle"
	"github.com/loglens/loglens/internal/text/redact"
)

const (
	// maxResources bounds the resources of one target that are followed to other services, and maxAlike those among
	// them that stand the same. The nodes of a cluster mostly fail for one reason.
	maxResources = 9
	maxAlike     = 3
)

// follower fetches what a resource stands for.
type follower func(w *walk, ctx context.Context, dir string, r *resource)

// followerOf returns the follower for a type of resource, or nil.
func followerOf(r *resource) follower {
	switch r.class() {
	case "SoftwareDeployment", "StructuredDeployment":
		return (*walk).deployment
	case "WaitCondition":
		return (*walk).waitCondition
	case "Server", "Instance":
		return func(w *walk, ctx context.Context, _ string, r *resource) { w.server(ctx, r.ID, r.place, false) }
	case "Volume":
		return (*walk).volume
	case "LoadBalancer":
		return (*walk).loadBalancer
	case "Subnet", "Net", "ProviderNet", "SecurityGroup", "Router":
		if strings.HasPrefix(r.Status, "DELETE") {
			return (*walk).ports
		}
	}
	return nil
}

// follow fetches what a resource stands for. One with no ID stands for nothing yet, but a wait condition needs none.
func (w *walk) follow(ctx context.Context, dir string, r *resource) {
	if r.ID != "" || r.class() == "WaitCondition" {
		followerOf(r)(w, ctx, dir, r)
	}
}

var particulars = regexp.MustCompile(`"[^"]*"|[0-9a-f-]{36}`)

// sample chooses the resources to follow: one of each kind of trouble before a second of any, and those that failed
// by themselves before those that wait or were cancelled.
func (w *walk) sample(s *stack, resources []*resource) []*resource {
	leaves := slices.DeleteFunc(slices.Clone(resources), func(r *resource) bool {
		return r.nested != "" || followerOf(r) == nil
	})
	alike, order := map[string]int{}, map[*resource]int{}
	for _, r := range leaves {
		kind := r.Type + r.Status + particulars.ReplaceAllString(r.Reason, "")
		order[r] = 2 * alike[kind]
		if alike[kind]++; !strings.HasSuffix(r.Status, "_FAILED") || strings.Contains(r.Reason, " aborted") {
			order[r]++
		}
	}
	chosen := slices.DeleteFunc(slices.Clone(leaves), func(r *resource) bool { return order[r] >= 2*maxAlike })
	slices.SortStableFunc(chosen, func(a, b *resource) int { return cmp.Compare(order[a], order[b]) })
	chosen = chosen[:min(len(chosen), w.budget)]
	if w.budget -= len(chosen); len(chosen) < len(leaves) {
		w.bundle.Missf("Of the %d resources of %s that failed or wait, %d were looked into",
			len(leaves), s.Name, len(chosen))
	}
	return chosen
}

type deployment struct {
	place
	ID      string `json:"id"`
	Server  string `json:"server_id"`
	Config  string `json:"config_id"`
	Action  string `json:"action"`
	Status  string `json:"status"`
	Reason  string `json:"status_reason,omitempty"`
	Updated string `json:"updated_time,omitempty"`
}

// scriptLines bounds each of a script's two outputs.
const scriptLines = 500

func (w *walk) deployment(ctx context.Context, dir string, r *resource) {
	d := one[struct {
		deployment
		Inputs  map[string]any `json:"input_values"`
		Outputs map[string]any `json:"output_values"`
	}](ctx, w.Cloud, heat.get("deployment "+r.ID, "software_deployments", r.ID), "software_deployment")
	if d == nil {
		return
	}
	d.place = r.of("deployment")
	name := "deployment-" + bundle.Name(r.ID)
	bundle.Add(w.bundle, dir+"/"+name+".json", d.deployment)

	// Until the node signals, Heat keeps the outputs of the run before.
	exited := d.Status == "FAILED" && strings.Contains(d.Reason, "deploy_status_code")
	signalled := exited || d.Reason == "Outputs received"
	host := w.server(ctx, d.Server, r.place, !signalled)
	if !signalled {
		return
	}
	var output string
	for _, stream := range []string{"deploy_stdout", "deploy_stderr"} {
		text, _ := d.Outputs[stream].(string)
		// Redacted before it is cut, since a cut may part a secret from what marks it.
		output += lastLines(redact.String(withoutInputs(text, d.Inputs)), scriptLines)
	}
	w.bundle.Text(bundle.NodeFile(host, "heat-config-script/"+name+".log"), output)
}

var secretName = regexp.MustCompile(`(?i)key(_input)?$|passw|secret|token`)

// withoutInputs masks the values of a deployment's secret inputs, which a script may print with nothing to mark them.
func withoutInputs(text string, inputs map[string]any) string {
	const shortest = 8
	for name, value := range inputs {
		if secret, ok := value.(string); ok && len(secret) >= shortest && secretName.MatchString(name) {
			text = strings.ReplaceAll(text, secret, redact.Mask)
		}
	}
	return text
}

func lastLines(text string, n int) string {
	if text == "" {
		return ""
	}
	lines := strings.Split(strings.TrimSuffix(text, "\n"), "\n")
	return strings.Join(lines[max(0, len(lines)-n):], "\n") + "\n"
}

// waitCondition follows the servers of its own stack, since Heat does not know who is meant to signal.
func (w *walk) waitCondition(ctx context.Context, _ string, r *resource) {
	query := url.Values{"type": {"OS::Nova::Server"}, "nested_depth": {anyDepth}}
	servers := w.resources(ctx, r.Owner, r.ownerID, query)
	for i, server := range servers {
		if i > 0 {
			if i == maxAlike || w.budget == 0 {
				w.bundle.Missf("Of the %d servers that may signal %s, %d were looked into", len(servers), r.Name, i)
				return
			}
			w.budget--
		}
		w.server(ctx, server.ID, r.place, true)
	}
}
