package advice

import (
	_ "embed"
	"regexp"
	"strings"
	"sync"

	"github.com/loglens/loglens/internal/data"
)

var (
	//go:embed commands.yaml
	commandsFile []byte
	//go:embed deployments.yaml
	deploymentsFile []byte

	commands    = data.Load[commandTable](commandsFile)
	deployments = data.Load[deploymentTable](deploymentsFile)
)

// commandTable is commands.yaml, which explains each part.
type commandTable struct {
	Facts    map[string][]string
	Programs []string
	Logins   map[string]string
	Rules    []struct {
		Marks, When  string
		data.Phrases `yaml:",inline"`
	}
	Quotas map[string]struct{ Flag, List string }
	Values map[string][]string
}

// deploymentTable is deployments.yaml, which explains each part.
type deploymentTable struct {
	Deployments []deployment
	Services    map[string]map[string]string
}

type deployment struct {
	Name  string
	Paths []string
	// Remote is true where the services' files and tools are reached without a login to their hosts.
	Remote bool
	Each   map[string]string
	Except map[string]map[string]string
}

// valuePatterns gives the patterns of each value, which are compiled when it is first sought.
var valuePatterns = sync.OnceValue(func() map[string]func() []*regexp.Regexp {
	const uuid = `[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}`
	all := map[string]func() []*regexp.Regexp{}
	for name, patterns := range commands().Values {
		all[name] = sync.OnceValue(func() (compiled []*regexp.Regexp) {
			for _, pattern := range patterns {
				compiled = append(compiled, regexp.MustCompile(strings.ReplaceAll(pattern, "UUID", uuid)))
			}
			return compiled
		})
	}
	return all
})
