package reason

import (
	"slices"
	"strings"

	"github.com/loglens/loglens/internal/text/stringsutil"
)

func startsAny(s string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(p string) bool { return strings.HasPrefix(s, p) })
}

func endsAny(s string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(p string) bool { return strings.HasSuffix(s, p) })
}

// Failing reports whether a line with no level of its own reads like an error.
func Failing(line string) bool {
	line = line[:min(len(line), maxLine)]
	lower := stringsutil.LowerASCII(line)
	for _, harmless := range [...]string{"failed=0", "unreachable=0", "failed: 0", "failures: 0", "0 failed", "error=null", "err=nil", "pipefail", "errexit", "--fail", "on-failure", "no error", "failure-domain", "failuredomain", "failurepolicy", "failurethreshold", "error.log"} {
		lower = strings.ReplaceAll(lower, harmless, "")
	}
	if stringsutil.ContainsAny(lower, "error", "fail", "exception", "fatal", "panic", "timed out", "traceback", "unable to", "could not", "couldn't", "abort") || states(lower) {
		return true
	}
	class, rest, ok := strings.Cut(line, ": ")
	return ok && (strings.Contains(class, ".") || startsAny(rest, "resources.", "resources[")) && IsClass(class)
}

// states reports whether lower-case text says what is wrong, rather than only what could not be done.
func states(lower string) bool {
	return stringsutil.ContainsAny(lower, "cannot ", "can't ", "can not ", "denied", "refused", "not found", "no such ", "invalid ", "unreachable",
		"forbidden", "unauthorized", "exceed", "does not ", "doesn't ", "not allowed", "not permitted", "not supported", "unsupported",
		"is not ", "are not ", "must ", "already ", "missing ", "is required", "unknown flag", "unrecognized ", "not be found", "unable to find", "could not find",
		"not enough ", "too many ", "insufficient ", "no suitable ", "no valid ")
}

// IsClass reports whether s is the name of an exception class, with or without its module.
func IsClass(s string) bool {
	dot := strings.LastIndexByte(s, '.')
	name := s[dot+1:]
	if len(name) < 5 || strings.HasPrefix(s, "resources") || strings.Contains(s, "Properties") {
		return false
	}
	for i := range len(s) {
		if c := s[i] | 0x20; (c < 'a' || c > 'z') && !isDigit(s[i]) && s[i] != '.' && s[i] != '_' {
			return false
		}
	}
	if name[0] < 'A' || name[0] > 'Z' {
		return dot > 0 && endsAny(name, "error", "timeout")
	}
	return dot > 0 && stringsutil.ContainsAny(s[:dot], "exc", "error", "_") || name != "Error" && stringsutil.ContainsAny(name,
		"Error", "Exception", "Fail", "NotFound", "Invalid", "Timeout", "Conflict", "Forbidden", "Unauthorized", "BadRequest",
		"Exceed", "OverQuota", "OverLimit", "InUse", "NotSupported", "Unavailable", "Denied", "Missing", "NoValid", "Duplicate", "_Remote")
}

// isWrapperClass reports whether an exception class only carries another error.
func isWrapperClass(class string) bool {
	return endsAny(class, "ResourceFailure", "ResourceInError", "ResourceUnknownStatus", "RemoteError", ".Error", "CalledProcessError",
		"CreateError", "UpdateError", "DeleteError", "CreateFailed", "ReconcileFailed") || strings.HasPrefix(class, "Failed") || class == "Exception"
}

// isLabel reports whether a lower-case clause is only a severity.
func isLabel(clause string) bool {
	return slices.Contains([]string{"error", "fatal", "critical", "err", "e"}, strings.Trim(clause, " []*"))
}

// isWrapper reports whether a lower-case clause only introduces the one after it.
func isWrapper(clause string) bool {
	if isLabel(clause) || startsAny(clause, "resources.", "resources[", "error ", "failed ", "unable to ", "could not ", "couldn't ", "cannot ", "can't ") ||
		endsAny(clause, "failed", "failure", " error", " err", " instead", "error message", "reason", "exception", "cannot be created", "cannot continue", "deploy_status_code", "/returns", "serving api") ||
		stringsutil.ContainsAny(clause, " failed to ", " unable to ", " could not ", "machine error ", "_failed ", "error occurred") {
		return true
	}
	verb, object, _ := strings.Cut(clause, " ")
	return object != "" && (strings.HasSuffix(verb, "ing") && verb != "missing" && verb != "nothing" && verb != "warning" ||
		slices.Contains([]string{"create", "delete", "reconcile", "get", "update", "associate", "ensure", "resolve"}, verb))
}

// IsWarning reports whether a line calls itself a warning, as those of Puppet, Ansible and kubectl do.
func IsWarning(line string) bool {
	if stringsutil.ContainsAny(line, `"Warning: `, `\Warning: `) && !stringsutil.ContainsAny(line, "Error", "error") {
		return true // a script's output, with the remains of the JSON that held it
	}
	return startsAny(strings.TrimLeft(line, ` "`), "Warning: ", "WARNING: ", "[WARNING]: ", "[DEPRECATION WARNING]", "warning: ")
}

// isIdentifier reports whether lower-case text is only a UUID, whole or in pieces.
func isIdentifier(text string) bool {
	return len(text) >= 8 && strings.Trim(text, "0123456789abcdef- .") == ""
}

// isVague reports whether a lower-case reason only says that something failed, ran out of time or was given up.
func isVague(text string) bool {
	text = strings.Trim(text, ` ."'()[]\`)
	last := text
	if i := strings.LastIndex(text, ": "); i >= 0 {
		last = strings.Trim(text[i+2:], ` ."'`)
	}
	if slices.Contains([]string{"", "unknown", "none", "null", "error", "failed", "failure", "state changed", "resource not found", "not found",
		"eof", "createerror", "updateerror", "deleteerror", "unknown error", "failed to find object", "none) unknown", "deploy_status_code", "internal error", "timeout", "timed out"}, last) {
		return last != "not found" || last == text
	}
	if stringsutil.ContainsAny(text, "dial ", "connect", "handshake", "reply to message") {
		return false
	}
	return Waiting(text) || endsAny(text, "timeout occurred", "service failed to start", "could not be completed", " unhealthy", "unhealthy cluster", "% complete") ||
		endsAny(text, "timed out", " cancelled", " canceled", " aborted", " received", "deadline exceeded", " failed", "_failed", "is not ready", "not yet available", "not ready yet") ||
		stringsutil.ContainsAny(text, "timed out waiting", "timeout waiting", "timed out (", "non-zero status code", "non-zero exit", "exit status ", "exit code", "exited with",
			"instead of one of [", "traceback (most recent", "state is error", "state \"error\"", "status error", "error state", "changed to error", "back-off restarting", "unknown, code: unknown")
}
