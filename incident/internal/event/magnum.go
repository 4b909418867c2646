package event

import "strings"

// MagnumStackID returns the stack_id of the Magnum cluster that a Cluster API object's name begins with, or "".
// One driver makes it of "kube-" and five random characters, the other of the cluster's name and twelve.
func MagnumStackID(name string) string {
	const short, long = len("kube-12345"), 12
	if strings.HasPrefix(name, "req-") || !ParseID(name).IsZero() {
		return ""
	}
	end, found := 0, 0
	for part := range strings.SplitSeq(name, "-") {
		if end += len(part); end > long && len(part) == long && strings.Trim(part, "abcdefghijklmnopqrstuvwxyz234567") == "" && part != "controlplane" {
			found = end
		}
		end++
	}
	if found > 0 {
		return name[:found]
	}
	if rest, ok := strings.CutPrefix(name, "kube-"); ok && (len(name) == short && !strings.Contains(rest, "-") || strings.IndexByte(rest, '-') == short-len("kube-")) {
		return name[:short]
	}
	return ""
}
