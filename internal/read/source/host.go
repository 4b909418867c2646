package source

import (
	"slices"
	"strings"
)

var genericDirs = strings.Fields(`log logs kolla kolla_logs kolla-logs containers input inputs output out _data data
	var tmp temp mnt media opt srv home root rootfs host work downloads desktop documents testdata sample samples
	example examples upload uploads archive backup old new copy files openstack case cases corpus tree dump report
	debug shm scratch`)

// genericDir reports whether a directory's name is a common word or a temporary name, and so no machine's.
func genericDir(name string) bool {
	name = strings.ToLower(name)
	return name == "" || slices.Contains(genericDirs, name) || slices.Contains(serviceDirs, name) || isDigits(name) ||
		hasPrefix(name, "tmp", "loglens", "script-", "corpus", "upload-", ".", "$") ||
		strings.ContainsAny(name, " \t") || strings.HasSuffix(name, "-logs") || strings.HasSuffix(name, "_logs")
}

// hostOf returns the directory that holds the var/log tree, the service's directory or the node agent's log.
func hostOf(parts []string) string {
	dirs, base := parts[:len(parts)-1], parts[len(parts)-1]
	holder := len(dirs) - 1
	switch i := lastVarLog(dirs); {
	case i >= 0:
		holder = i - 1
	case holder >= 0 && (slices.Contains(serviceDirs, dirs[holder]) || dirs[holder] == "heat-config-script"):
		for holder--; holder >= 0 && oneOf(dirs[holder], "kolla", "containers", "heat-config"); {
			holder--
		}
	case holder < 0, !strings.HasPrefix(base, "heat-container-agent") && !looksLikeHost(dirs[holder]):
		return ""
	}
	if holder < 0 || genericDir(dirs[holder]) || holder > 0 && oneOf(dirs[holder-1], "home", "Users") {
		return ""
	}
	return dirs[holder]
}

func lastVarLog(dirs []string) int {
	for i := len(dirs) - 2; i >= 0; i-- {
		if dirs[i] == "var" && dirs[i+1] == "log" {
			return i
		}
	}
	return -1
}

// looksLikeHost is the stricter test for a name that has no layout to vouch for it: a role and a number, as in ctl1.
func looksLikeHost(name string) bool {
	label, _, _ := strings.Cut(strings.ToLower(name), ".")
	role := strings.TrimRight(label, "0123456789")
	numbered := role != label
	role = strings.TrimSuffix(role, "-")
	return numbered && oneOf(role[strings.LastIndexByte(role, '-')+1:], "ctl", "ctrl", "control", "controller",
		"compute", "node", "master", "minion", "worker", "host", "infra", "undercloud")
}
