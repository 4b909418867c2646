package cloud

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"net/url"
	"regexp"
	"slices"

	"github.com/loglens/loglens/internal/read/inspect/bundle"
)

type quota struct {
	place
	Summary  string `json:"summary"`
	Resource string `json:"resource"`
	Limit    int    `json:"limit"`
	Used     int    `json:"in_use"`
}

var (
	overQuota = regexp.MustCompile(`(?i)quota|over ?limit|LimitExceeded`)
	word      = regexp.MustCompile(`[a-z_]+`)
)

// quotas gathers the use of the quotas that a reason names, if it speaks of a quota at all.
func (w *walk) quotas(ctx context.Context, reason string, at place) {
	if !overQuota.MatchString(reason) {
		return
	}
	words := word.FindAllString(reason, -1)
	named := func(resource string) bool { return slices.Contains(words, resource) }
	for _, source := range []struct {
		call
		key string
		// resources has the words by which the service's refusals name its quotas.
		resources []string
	}{
		{nova.get("its quotas", "os-quota-sets", w.project, "detail"), "quota_set",
			[]string{"cores", "ram", "instances", "key_pairs", "server_groups", "server_group_members"}},
		{cinder.get("its quotas", "os-quota-sets", w.project).with(url.Values{"usage": {"True"}}), "quota_set",
			[]string{"volumes", "gigabytes", "snapshots", "backups", "backup_gigabytes"}},
		{neutron.get("its quotas", "quotas", w.project, "details"), "quota",
			[]string{"port", "network", "subnet", "router", "floatingip", "security_group", "security_group_rule"}},
	} {
		if !slices.ContainsFunc(source.resources, named) {
			continue
		}
		set := one[map[string]json.RawMessage](ctx, w.Cloud, source.call, source.key)
		if set == nil {
			continue
		}
		var quotas []quota
		for _, resource := range slices.Sorted(maps.Keys(*set)) {
			// Neutron says used, and the others in_use. The set also holds its own ID, and -1 is no limit.
			var use struct {
				Limit, Used int
				InUse       int `json:"in_use"`
			}
			if named(resource) && json.Unmarshal((*set)[resource], &use) == nil && use.Limit >= 0 {
				q := quota{place: at.of("quota"), Resource: resource, Limit: use.Limit, Used: use.Used + use.InUse}
				q.Summary = fmt.Sprintf("%s's quota of %s: %d of %d in use now", source.name, resource, q.Used, q.Limit)
				quotas = append(quotas, q)
			}
		}
		bundle.Add(w.bundle, "quotas/"+bundle.Name(at.Stack+at.Machine)+"/"+source.kind+".json", quotas...)
	}
}
