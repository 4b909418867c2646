package incident_test

import (
	"strings"
	"testing"
)

// In each scenario the line that must win comes last, so that only the rule in its name can put it first.
func TestRanking(t *testing.T) {
	const (
		unknown = "acme.ShelfError: The shelf fell over"
		errno   = "OSError: [Errno 111] Connection refused"
		waited  = "failed stack lab-aaaaaaaaaaaa symptoms-only"
	)
	faults := func(first, second string) logs {
		return engine(shop.begin(0, "Creating"), shop.fault(2, "Net", "a", 50, first), shop.fault(2, "Net", "b", 51, second),
			shop.failed(2, "CREATE", "Resource CREATE failed"))
	}
	errorLine := func(seconds int, message string) string {
		return oslo(seconds, "ERROR", "acme.shelf", 0, "%s", message)
	}
	otherScript := strings.NewReplacer("master-0/", "master-1/", uuid(60), uuid(62)).Replace(scriptLog)
	check(t, []scenario{
		{"a reason over a symptom", faults(noReason, unknown), "failed stack shop unrecognised", "fell over"},
		{"a known cause over an unknown one", faults(unknown, errno), "failed stack shop root-cause connectivity", "refused"},
		{"a specific cause over a general one", faults(errno, noHost), "failed stack shop root-cause capacity", "No valid host"},
		{
			"a failed script over one that waits",
			logs{engineLog: failedDeployment, scriptLog: strings.Repeat(apiRefused, 5), otherScript: "+ level\n+ exit 1\n"},
			waited, "exit 1",
		},
		{
			"a resource's error over a timeout",
			engine(waitingCluster, master.timeout(600, "SoftwareDeployment", "x"), cluster.fault(601, "Net", "net", 50, noReason),
				cluster.failed(601, "CREATE", "Timed out")),
			waited, "Unknown",
		},
		{
			"a wait for a signal over a deeper timeout",
			engine(waitingCluster, master.timeout(600, "Server", "slow"), cluster.timeout(601, "HeatWaitCondition", "wait"),
				cluster.failed(601, "CREATE", "Timed out")),
			waited, `"wait"`,
		},
		{
			"a timeout over a nested stack's failure",
			engine(waitingCluster, masters.fault(600, "TemplateResource", "0", 5, noReason), cluster.timeout(601, "Net", "net"),
				cluster.failed(601, "CREATE", "Timed out")),
			waited, `"net"`,
		},
		{
			"a nested stack's failure over a stack's own word",
			engine(waitingCluster, master.failed(600, "CREATE", "Timed out"), cluster.fault(601, "ResourceGroup", "kube_masters", 4, noReason)),
			waited, "Unknown",
		},
		{
			"the deeper of two stacks",
			engine(waitingCluster, cluster.failed(600, "CREATE", "Timed out"), master.failed(601, "CREATE", "Timed out")),
			waited, "-0-cccccccccccc",
		},
		{
			"the later line of a script",
			logs{engineLog: failedDeployment, scriptLog: "shelf: error: the bracket is not level\nshelf: error: the wall is not there\n+ exit 1\n"},
			"failed stack lab-aaaaaaaaaaaa unrecognised", "the wall",
		},
		{
			"an error over a bare line",
			paste("acme.ShelfError: The bracket bent", errorLine(1, unknown)),
			"failed unknown unrecognised", "fell over",
		},
		{
			"an error with a category over one without",
			paste(errorLine(1, unknown), errorLine(2, "acme.ShelfError: The shelf is in use")),
			"failed unknown unrecognised conflict", "in use",
		},
		{
			"a bare line with a category over one without",
			paste(unknown, "", "acme.BracketError: The bracket is in use"),
			"failed unknown unrecognised conflict", "in use",
		},
	})
}
