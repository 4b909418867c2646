package incident_test

import (
	"strings"
	"testing"
)

const (
	masterHost = "lab-aaaaaaaaaaaa-master-0"
	agentLog   = masterHost + "/heat-container-agent.log"
	badTag     = "Error: initializing source docker://example/kube:v9: reading manifest v9 in docker.io/example/kube: manifest unknown\n"
	apiRefused = "++ kubectl get --raw=/healthz\nThe connection to the server 127.0.0.1:6443 was refused - did you specify the right host or port?\n+ sleep 5\n"
)

var (
	scriptLog   = masterHost + "/heat-config-script/" + uuid(60) + "-" + master.name + "-master_config-dddddddddddd.log"
	quietWork   = strings.Repeat("+ mkdir -p /etc/kubernetes\n", 40)
	scriptBegan = journal(30, agent(30, "DEBUG", "Running /var/lib/heat-config/hooks/script < /var/lib/heat-config/deployed/"+uuid(60)+".json"))

	failedDeployment = waitingCluster +
		master.fault(90, "SoftwareDeployment", "master_config_deployment", 61, "heat.common.exception.Error: Deployment to server failed: deploy_status_code : Deployment exited with non-zero status code: 1") +
		master.failed(90, "CREATE", "Resource CREATE failed: Error: resources.master_config_deployment: Deployment to server failed: deploy_status_code : Deployment exited with non-zero status code: 1")
)

// scriptEnded is the journal of a script that printed output and then failed or succeeded.
func scriptEnded(output string, failed bool) string {
	text := scriptBegan + journal(89, agent(89, "INFO", "Completed /var/lib/heat-config/hooks/script")) +
		journal(89, strings.Split(strings.TrimSpace(output), "\n")...)
	if failed {
		text += journal(89, agent(89, "ERROR", "Error running /var/lib/heat-config/heat-config-script/"+uuid(60)+". [1]"))
	}
	return text + journal(89, agent(89, "DEBUG", "Running heat-config-notify /var/lib/heat-config/deployed/"+uuid(60)+".json < x"))
}

func collectorErrors(from, n int) string {
	var text string
	for i := range n {
		text += journal(from+30*i, "Authorization failed: Unable to establish connection to https://keystone:5000/v3/auth/tokens", "Source [heat] Unavailable.")
	}
	return text
}

var nodeScenarios = []scenario{
	{"script log", logs{engineLog: failedDeployment, scriptLog: quietWork + badTag + "+ exit 1\n"}, "failed stack lab-aaaaaaaaaaaa root-cause registry", "manifest unknown"},
	{"journal alone", logs{agentLog: scriptEnded(badTag+"+ exit 1", true)}, "failed stack lab-aaaaaaaaaaaa root-cause registry", "manifest unknown"},
	{"an early error is not why it died", logs{engineLog: failedDeployment, scriptLog: badTag + quietWork + "+ disk=\n"}, "failed stack lab-aaaaaaaaaaaa symptoms-only", "+ disk="},
	{"a script that succeeded is no evidence", logs{engineLog: timedOutCluster, agentLog: scriptEnded(badTag, false), scriptLog: badTag}, "failed stack lab-aaaaaaaaaaaa symptoms-only", "timed out"},
	{"hung in a loop", logs{engineLog: timedOutCluster, agentLog: scriptBegan, scriptLog: quietWork + strings.Repeat(apiRefused, 5)}, "failed stack lab-aaaaaaaaaaaa symptoms-only", "6443 was refused"},
	{"logs end in a loop", logs{engineLog: waitingCluster, scriptLog: strings.Repeat(apiRefused, 5)}, "stuck stack lab-aaaaaaaaaaaa symptoms-only", "6443 was refused"},
	{"a loop that ended", logs{scriptLog: strings.Repeat(apiRefused, 5) + quietWork}, "", ""},
	{"never got its script", logs{engineLog: timedOutCluster, agentLog: collectorErrors(30, 5)}, "failed stack lab-aaaaaaaaaaaa root-cause connectivity", "Unable to establish"},
	{
		"an early line in another zone",
		logs{engineLog: timedOutCluster, agentLog: journal(1, `time="2026-03-02T18:00:01Z" level=info msg="started"`) + collectorErrors(30, 5)},
		"failed stack lab-aaaaaaaaaaaa root-cause connectivity", "Unable to establish",
	},
	{"the collector got through", logs{agentLog: collectorErrors(0, 4) + scriptEnded("done", false)}, "", ""},
	{
		"a waiting node is a consequence of another failure",
		logs{engineLog: waitingCluster + cluster.fault(50, "LoadBalancer", "lb", 70, noReason) + cluster.failed(50, "CREATE", "Resource CREATE failed: resources.lb: "+noReason), agentLog: collectorErrors(30, 5)},
		"failed stack lab-aaaaaaaaaaaa symptoms-only", `due to "Unknown"`,
	},
	{
		"the API's line for a failed call",
		logs{
			engineLog: failedDeployment, scriptLog: "+ curl -X GET https://magnum:9511/v1/certificates/" + uuid(80) + "\nKeyError: 'pem'\n",
			"ctl1/magnum/magnum-api.log": access(80, 600, "GET /v1/certificates/"+uuid(80), 403) + access(81, 601, "GET /v1/certificates/"+uuid(81), 500),
		},
		"failed stack lab-aaaaaaaaaaaa root-cause auth", `HTTP/1.1" 403`,
	},
	{
		"Keystone's line for a failed login",
		logs{
			engineLog: failedDeployment, scriptLog: `    "id": "` + strings.Repeat("ab", 16) + "\",\n+ USER_TOKEN=\nKeyError: 'pem'\n",
			"ctl1/keystone/keystone.log": oslo(80, "ERROR", "keystone.server.flask.application", 600, "The account is disabled for user: %s.", strings.Repeat("ab", 16)),
		},
		"failed stack lab-aaaaaaaaaaaa root-cause auth", "account is disabled",
	},
}

func TestNodes(t *testing.T) { check(t, nodeScenarios) }
