package cloud

import (
	"context"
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
	named := word.FindAllString(reason, -1)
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
		if !slices.ContainsFunc(source.resources, func(resource string) bool { return slices.Contains(named, resource) }) {
			continue
		}
		set := one[map[string]any](ctx, w.Cloud, source.call, source.key)
		if set == nil {
			continue
		}
		var quotas []quota
		for _, resource := range slices.Sorted(maps.Keys(*set)) {
			use, _ := (*set)[resource].(map[string]any)
			number := func(key string) int {
				n, _ := use[key].(float64)
				return int(n)
			}
			q := quota{place: at.of("quota"), Resource: resource, Limit: number("limit"), Used: number("in_use") + number("used")}
			if use != nil && q.Limit >= 0 && slices.Contains(named, resource) {
				q.Summary = fmt.Sprintf("%s's quota of %s: %d of %d in use now", source.name, resource, q.Used, q.Limit)
				quotas = append(quotas, q)
			}
		}
		bundle.Add(w.bundle, "quotas/"+bundle.Name(at.Stack+at.Machine)+"/"+source.kind+".json", quotas...)
	}
}
