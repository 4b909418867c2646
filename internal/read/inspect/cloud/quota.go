package cloud

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/loglens/loglens/internal/read/inspect/bundle"
)

type quota struct {
	place
	Summary  string `json:"summary"`
	Resource string `json:"resource"`
	Limit    int    `json:"limit"`
	Used     int    `json:"in_use"`
}

var overQuota = regexp.MustCompile(`(?i)quota|over ?limit|LimitExceeded`)

// quotaPhrases turns the phrases by which refusals name a quota into its key.
var quotaPhrases = strings.NewReplacer(
	"Backup gigabytes quota", "backup_gigabytes quota",
	"too many server groups", "server_groups",
)

// quotaSet is one service's quotas: how to ask for them, and which of them are worth showing.
type quotaSet struct {
	call
	key       string
	resources []string
	// perType has the prefixes of the quotas that end in the name of a volume type.
	perType []string
}

func quotaSets(project string) []quotaSet {
	return []quotaSet{{
		call: nova.get("its quotas", "os-quota-sets", project, "detail"), key: "quota_set",
		// Nova always reports the use of key_pairs and server_group_members as 0.
		resources: []string{"cores", "ram", "instances", "server_groups"},
	}, {
		call: cinder.get("its quotas", "os-quota-sets", project).with(url.Values{"usage": {"True"}}), key: "quota_set",
		resources: []string{"volumes", "gigabytes", "snapshots", "backups", "backup_gigabytes"},
		perType:   []string{"volumes_", "gigabytes_", "snapshots_"},
	}, {
		call: neutron.get("its quotas", "quotas", project, "details"), key: "quota",
		resources: []string{
			"port", "network", "subnet", "router", "floatingip", "security_group", "security_group_rule",
		},
	}}
}

// namedIn reports whether a text names any quota of the set.
func (s quotaSet) namedIn(text string) bool {
	return slices.ContainsFunc(s.resources, func(resource string) bool { return namesQuota(text, resource) }) ||
		slices.ContainsFunc(s.perType, func(prefix string) bool { return strings.Contains(text, prefix) })
}

// has reports whether a key of the service's answer is a quota of the set.
func (s quotaSet) has(key string) bool {
	return slices.Contains(s.resources, key) ||
		slices.ContainsFunc(s.perType, func(prefix string) bool { return strings.HasPrefix(key, prefix) })
}

// namesQuota reports whether a text holds a key whole: gigabytes_ssd-2 names neither gigabytes nor gigabytes_ssd.
func namesQuota(text, key string) bool {
	return regexp.MustCompile(`(?:^|[^\w-])` + regexp.QuoteMeta(key) + `\.?(?:$|[^\w.-])`).MatchString(text)
}

// quotaUse is a service's answer about one quota. Neutron says used, and the others in_use; -1 is no limit.
type quotaUse struct {
	Limit, Used int
	InUse       int `json:"in_use"`
	Reserved    json.RawMessage
}

// total is what counts against the limit.
func (u quotaUse) total() int {
	// Neutron may send a string. What is no number counts as none.
	reserved, _ := strconv.Atoi(strings.Trim(string(u.Reserved), `"`))
	return u.Used + u.InUse + reserved
}

// quotas gathers the use of the quotas that a reason names, if it speaks of a quota at all.
func (w *walk) quotas(ctx context.Context, reason string, at place) {
	if !overQuota.MatchString(reason) {
		return
	}
	reason = quotaPhrases.Replace(reason)
	for _, set := range quotaSets(w.project) {
		if !set.namedIn(reason) {
			continue
		}
		answer := one[map[string]json.RawMessage](ctx, w.Cloud, set.call, set.key)
		if answer == nil {
			continue
		}
		var quotas []quota
		for _, key := range slices.Sorted(maps.Keys(*answer)) {
			var use quotaUse
			wanted := set.has(key) && namesQuota(reason, key)
			if wanted && json.Unmarshal((*answer)[key], &use) == nil && use.Limit >= 0 {
				q := quota{place: at.of("quota"), Resource: key, Limit: use.Limit, Used: use.total()}
				q.Summary = fmt.Sprintf("%s's quota of %s: %d of %d in use now", set.name, key, q.Used, q.Limit)
				quotas = append(quotas, q)
			}
		}
		bundle.Add(w.bundle, "quotas/"+bundle.Name(at.Stack+at.Machine)+"/"+set.kind+".json", quotas...)
	}
}
