package reason

import "github.com/loglens/loglens/internal/text/stringsutil"

// Waiting reports whether a line says that something has yet to happen, which tells where work stands but not why.
func Waiting(line string) bool {
	lower := stringsutil.LowerASCII(line[:min(len(line), maxLine)])
	return startsAny(lower, "waiting for ", "waiting on ", "waiting up to ", "waiting until ", "failed waiting for ", "still waiting", `"back-off `, "back-off ") ||
		endsAny(lower, ", retrying", ", requeuing", ", requeueing", ", waiting") ||
		stringsutil.ContainsAny(lower, "requeuing until", "already being initialized", "is still being", "is still provisioning", "not yet initialized", "not yet ready", "not yet been", "is not ready after")
}
