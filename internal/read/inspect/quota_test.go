package inspect_test

import (
	"regexp"
	"slices"
	"testing"
)

func TestTheQuotasThatARefusalNames(t *testing.T) {
	use := func(inUse int, reserved any) obj { return obj{"limit": 10, "in_use": inUse, "reserved": reserved} }
	summary := regexp.MustCompile(`quota of (.+) in use now`)
	for reason, want := range map[string][]string{
		"exceeds allowed gigabytes_ssd quota.":             {"gigabytes_ssd: 2 of 10"},
		"exceeds allowed gigabytes_ssd-2 quota.":           {"gigabytes_ssd-2: 3 of 10"},
		"exceeds allowed gigabytes___DEFAULT__ quota.":     {"gigabytes___DEFAULT__: 4 of 10"},
		"Quota exceeded for resources: ['volumes_gp2']":    {"volumes_gp2: 5 of 10"},
		"Unexpected over quota on snapshots_Fast (EU).":    {"snapshots_Fast (EU): 6 of 10"},
		"exceeds allowed Backup gigabytes quota.":          {"backup_gigabytes: 7 of 10"},
		"Quota exceeded, too many server groups.":          {"server_groups: 8 of 10"},
		"Quota exceeded for cores, key_pairs":              {"cores: 9 of 10"},
		"Quota exceeded for server_group_members":          nil,
		"Quota exceeded for resources: ['port', 'router']": {"port: 10 of 10", "router: 1 of 10"},
	} {
		t.Run(reason, func(t *testing.T) {
			w := newWorld(t)
			w.routes["/cinder/os-quota-sets/p1"] = obj{"quota_set": obj{
				"id": "p1", "gigabytes": use(1, 0), "gigabytes_ssd": use(2, 0), "gigabytes_ssd-2": use(3, 0),
				"gigabytes___DEFAULT__": use(4, 0), "volumes_gp2": use(5, 0), "snapshots_Fast (EU)": use(6, nil),
				"backup_gigabytes": use(7, 0),
			}}
			w.routes["/nova/os-quota-sets/p1/detail"] = obj{"quota_set": obj{
				"server_groups": use(8, 0), "cores": use(5, 4),
				"key_pairs": use(0, 0), "server_group_members": use(0, 0),
			}}
			w.routes["/neutron/v2.0/quotas/p1/details"] = obj{"quota": obj{
				"port":   obj{"limit": 10, "used": 7, "reserved": "3"},
				"router": obj{"limit": 10, "used": 1, "reserved": ""},
			}}
			w.stack("CREATE_FAILED", "x", resource("thing", "OS::Heat::None", "", "CREATE_FAILED", reason))
			w.inspect("web")
			var got []string
			for _, content := range w.files {
				for _, match := range summary.FindAllStringSubmatch(content, -1) {
					got = append(got, match[1])
				}
			}
			if slices.Sort(got); !slices.Equal(got, want) {
				t.Errorf("got %q, want %q", got, want)
			}
		})
	}
}
