package engine

import (
	"github.com/loglens/loglens/incident/internal/api"
	"github.com/loglens/loglens/incident/internal/draft"
	"github.com/loglens/loglens/incident/internal/heat"
	"github.com/loglens/loglens/incident/internal/kube"
	"github.com/loglens/loglens/incident/internal/node"
	"github.com/loglens/loglens/incident/internal/service"
	"github.com/loglens/loglens/incident/internal/snapshot"
)

// programs lists the analysers. They are offered records, and give drafts, in this order.
// A new one goes before service, which takes every record that is left.
var programs = []draft.Program{
	api.Clock,
	node.Program,
	kube.Program,
	heat.Program,
	api.Program,
	service.Program,
	snapshot.Program,
}
