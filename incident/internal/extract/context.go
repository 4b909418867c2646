package extract

import (
	"slices"
	"strings"

	"github.com/loglens/loglens/internal/text/stringsutil"
	"github.com/loglens/loglens/parser"
)

// passed reports whether a line shows that a node's earlier waits and retries have ended well.
func passed(line string) bool {
	return strings.HasPrefix(line, "Finished running ") || line == "+ '[' ok = ok ']'" || line == "Complete!" ||
		strings.Contains(line, "Cloud-init v. ") && strings.Contains(line, " finished at ") && stringsutil.ContainsAny(line, "DataSourceOpenStack", "DataSourceConfigDrive", "DataSourceEc2")
}

// disowned reports whether a person names an error only to say that it is not theirs, or to guess at it.
func disowned(prose string) bool {
	return stringsutil.ContainsAny(strings.ToLower(prose), "any more", "anymore", "no longer get", "no longer see", "already checked", "ruled out", "could it be", "might it be",
		"do not get", "don't get", "do not see", "don't see", "not seeing", "used to get", "i fixed", "i solved", "i have fixed", "got past", "got rid of")
}

// bystanders are the daemons that complain on any node, and that no stack waits for.
var bystanders = []string{"sshd", "chronyd", "multipathd", "zincati", "rsyslogd", "auditd", "irqbalance", "rngd", "polkitd", "dbus-daemon", "snapd", "kdumpctl", "postfix", "tuned"}

// isBystander reports whether the record is a complaint that belongs to no operation, so that only a signature can make it a reason.
func (x *Extractor) isBystander() bool {
	r := x.record
	if r.Format == parser.Journal && slices.Contains(bystanders, r.Service) {
		return true
	}
	logger := view(r.Logger)
	return r.Level == parser.Warning && (logger == "py.warnings" || strings.HasPrefix(logger, "oslo_policy") || strings.HasPrefix(logger, "oslo_config"))
}
