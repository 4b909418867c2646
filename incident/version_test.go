package incident_test

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/loglens/loglens/incident"
)

// A store derives its answers again only when LogicVersion changes, so no answer may change without it.
// This file sorts last, so that -update has written the answers by now.
func TestAnswersChangeOnlyWithTheLogicVersion(t *testing.T) {
	files, _ := filepath.Glob(goldenDir + "/*.txt")
	digest := sha256.New()
	for _, file := range files {
		answers, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		digest.Write(answers)
	}
	file := goldenDir + "/VERSION"
	version := fmt.Sprintf("%d ", incident.LogicVersion)
	now := fmt.Sprintf("%s%x\n", version, digest.Sum(nil))
	switch recorded, _ := os.ReadFile(file); {
	case string(recorded) == now:
	case strings.HasPrefix(string(recorded), version):
		t.Error("the golden answers have changed: raise LogicVersion, and run go test ./incident -update")
	case !*update:
		t.Error("LogicVersion has changed: run go test ./incident -update")
	default:
		if err := os.WriteFile(file, []byte(now), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}
