package advice

import (
	"cmp"
	"slices"
	"strings"
)

// Deployments returns the kinds of deployment that advice knows. The first is the default.
// Every command's flags need them, so they are not read from the table.
func Deployments() []string { return []string{"kolla", "packages", "kubernetes"} }

// DeploymentOf returns the kind of deployment that the path of a log tells, or "".
func DeploymentOf(path string) string {
	path = "/" + path
	for _, d := range deployments().Deployments {
		if slices.ContainsFunc(d.Paths, func(part string) bool { return strings.Contains(path, part) }) {
			return d.Name
		}
	}
	return ""
}

func deploymentNamed(name string) *deployment {
	all := deployments().Deployments
	return &all[max(0, slices.IndexFunc(all, func(d deployment) bool { return d.Name == name }))]
}

// entry returns what a deployment's table holds for a service, or "" if there is no such service.
func (d *deployment) entry(key, name string) string {
	own, known := deployments().Services[name]
	if !known {
		return ""
	}
	service := cmp.Or(own["service"], name)
	project, part, _ := strings.Cut(service, "-")
	file := cmp.Or(own["file"], project+".conf")
	defaults := map[string]string{
		"service": service, "project": project, "part": part, "container": strings.ReplaceAll(service, "-", "_"),
		"file": file, "path": file, "override": file, "workload": "deploy/" + service,
	}
	return fill(cmp.Or(d.Except[name][key], d.Each[key]), func(name, _ string) string {
		return cmp.Or(own[name], defaults[name])
	})
}

// A lookup is a placeholder that the tables fill: {log:SERVICE}, or {flag:GROUP} for the quota in a group.
type lookup struct{ text, key, name string }

var lookupKeys = []string{"log", "conf", "in", "restart", "settings", "flag", "list"}

func (l lookup) isQuota() bool { return l.key == "flag" || l.key == "list" }

func lookups(template string) (found []lookup) {
	_, rest, _ := strings.Cut(template, "{")
	for part := range strings.SplitSeq(rest, "{") {
		inside, _, closed := strings.Cut(part, "}")
		if key, name, ok := strings.Cut(inside, ":"); ok && closed && slices.Contains(lookupKeys, key) {
			found = append(found, lookup{"{" + inside + "}", key, name})
		}
	}
	return found
}

// anyList stands for the command that lists what a quota counts, where the quota is not known.
const anyList = "openstack RESOURCE list"

// expand replaces the lookups of a template. No text of a log gets in this way: a value only picks a table's row.
func expand(template, deployment string, value func(string) string) string {
	for _, l := range lookups(template) {
		var text string
		switch l.key {
		case "flag":
			text = cmp.Or(quotaEntry(value(l.name), l.key), "--QUOTA N")
		case "list":
			text = cmp.Or(quotaEntry(value(l.name), l.key), anyList)
		default:
			text = cmp.Or(deploymentNamed(deployment).entry(l.key, l.name), l.text)
		}
		template = strings.Replace(template, l.text, text, 1)
	}
	return template
}

// quotaEntry returns the flag of each quota in a list of names, or the command that lists what the first counts.
func quotaEntry(names, key string) string {
	var flags []string
	for name := range strings.SplitSeq(strings.ToLower(names), ",") {
		quota, known := commands().Quotas[strings.ReplaceAll(strings.TrimSpace(name), " ", "_")]
		if key == "list" {
			return quota.List
		} else if known {
			flags = append(flags, quota.Flag)
		}
	}
	return strings.Join(flags, " ")
}
