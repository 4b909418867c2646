package source

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/loglens/loglens/internal/text/stringsutil"
)

var (
	compressionSuffixes = []string{".gz", ".xz", ".zst", ".bz2"}
	archiveSuffixes     = []string{".tar", ".tgz", ".txz", ".tbz2", ".tzst", ".zip", ".gpg"}
	syslogNames         = []string{"messages", "syslog", "secure", "kern.log", "daemon.log", "user.log", "auth.log"}
)

func trimAnySuffix(s string, suffixes []string) string {
	for _, suffix := range suffixes {
		if rest, ok := strings.CutSuffix(s, suffix); ok {
			return rest
		}
	}
	return s
}

func oneOf(s string, words ...string) bool { return slices.Contains(words, s) }

// archiveStem returns a name without its archive suffixes, and whether it had any.
func archiveStem(name string) (string, bool) {
	inner := trimAnySuffix(strings.TrimSuffix(name, ".gpg"), compressionSuffixes)
	stem := trimAnySuffix(inner, archiveSuffixes)
	return stem, stem != inner
}

// splitRotation parts "x.log.2.gz" into "x.log" and ".2". Whatever follows ".log" and a separator is a rotation
// suffix, unless it is a file type. In other names it must be a small number or a date.
func splitRotation(name string) (stem, suffix string) {
	name = trimAnySuffix(name, compressionSuffixes)
	if i := strings.LastIndex(name, ".log"); i > 0 && i+4 < len(name) {
		rest := name[i+4:]
		if strings.IndexByte(".-_~", rest[0]) >= 0 && !oneOf(rest, ".txt", ".json", ".html") {
			return name[:i+4], rest
		}
	}
	if i := strings.LastIndexAny(name, ".-"); i > 0 && isDigits(name[i+1:]) {
		digits := len(name) - i - 1
		if name[i] == '.' && digits <= 3 || digits >= 8 && strings.HasPrefix(name[i+1:], "20") {
			return name[:i], name[i:]
		}
	}
	return name, ""
}

func isDigits(s string) bool { return s != "" && strings.Trim(s, "0123456789") == "" }

// compareAge orders file names by log, and the files of one log from the oldest to the newest.
func compareAge(a, b string) int {
	stemA, suffixA := splitRotation(a)
	stemB, suffixB := splitRotation(b)
	return cmp.Or(cmp.Compare(stemA, stemB), cmp.Compare(age(suffixB), age(suffixA)), cmp.Compare(a, b))
}

// age is 0 for the current file, 1 for those with a date or a word, and more for those with a number.
func age(suffix string) int {
	if suffix == "" {
		return 0
	}
	if n, err := strconv.Atoi(suffix[1:]); err == nil && len(suffix) <= 5 {
		return n + 2
	}
	return 1
}

// nameOf describes the log at a slash-separated path.
func nameOf(host, file string) Name {
	dir, base := path.Split(file)
	stem, suffix := splitRotation(base)
	return Name{
		Key:     host + ":" + dir + strings.Replace(stem, ".insecure.log", ".log", 1),
		Stem:    stem,
		Rotated: suffix != "",
		Journal: strings.Contains(stem, "journal") || slices.Contains(syslogNames, strings.TrimSuffix(stem, ".txt")),
	}
}

// notLog reports whether a file met below a directory or in an archive is known by its path to be no log.
// system says that it lies below a systemDir.
func notLog(file string, system bool) bool {
	base := path.Base(file)
	ext := path.Ext(trimAnySuffix(base, compressionSuffixes))
	switch {
	case strings.HasPrefix(base, "."), oneOf(ext, ".sha256", ".md5", ".pid", ".pos"):
		return true
	case strings.Contains(base, ".log"):
		return false
	case system:
		return true
	case inMustGather(file):
		return oneOf(ext, ".yaml", ".yml", ".json", ".html", ".config", ".stderr") && !tellsOfMachines(file) ||
			base == "timestamp" || base == "version" || strings.Contains(file, "/api_priority_and_fairness/")
	case ext == ".json", ext == ".yaml": // the parts of a cluster-info dump that hold no status worth reading
		kind := strings.TrimSuffix(base, ext)
		return oneOf(kind, "daemonsets", "deployments", "replicasets", "replication-controllers", "services")
	}
	return false
}

// tellsOfMachines reports whether a must-gather's manifest holds the objects or events of Cluster API or machine-api.
func tellsOfMachines(file string) bool {
	dir := path.Dir(file) + "/"
	return stringsutil.ContainsAny(dir, "cluster.x-k8s.io/", "openstack.k-orc.cloud/",
		"machine.openshift.io/machines/") ||
		stringsutil.ContainsAny(file, "-machine-api/core/events.yaml", "-cluster-api/core/events.yaml")
}

// notLogDir reports whether a directory of that name is passed over, unless it is the argument itself.
func notLogDir(name string) bool { return oneOf(name, ".git", "__MACOSX", "lost+found", "proc", "sys") }

// systemDir reports whether a directory of that name holds a log only where the file's name says so.
func systemDir(name string) bool { return name == "etc" || name == "usr" }

func inMustGather(file string) bool {
	for part := range strings.SplitSeq(path.Dir(file), "/") {
		if oneOf(part, "namespaces", "cluster-scoped-resources", "host_service_logs") ||
			hasPrefix(part, "must-gather", "inspect.local.") {
			return true
		}
	}
	return false
}
