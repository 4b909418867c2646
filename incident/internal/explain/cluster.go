package explain

import (
	_ "embed"

	"github.com/loglens/loglens/incident/internal/draft"
	"github.com/loglens/loglens/internal/data"
	"github.com/loglens/loglens/signatures"
)

//go:embed cluster.yaml
var clusterFile []byte

var clusterWords = data.Load[struct {
	Inferences map[draft.Inference]*signatures.Signature
	Notes      map[draft.Note]string
}](clusterFile)
