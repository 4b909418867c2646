package explain

import (
	"crypto/sha256"
	"encoding/hex"
	"strconv"

	"github.com/loglens/loglens/incident/internal/draft"
	"github.com/loglens/loglens/internal/naming"
)

// IDs returns an ID for each draft. It comes from the subject and the operation alone: more logs do not change it.
func IDs(drafts []*draft.Draft) []string {
	ids, taken := make([]string, len(drafts)), make(map[string]bool, len(drafts))
	for i, d := range drafts {
		ids[i] = id(d, "")
		for n := d.Start; taken[ids[i]]; n++ {
			ids[i] = id(d, strconv.FormatInt(n, 10))
		}
		taken[ids[i]] = true
	}
	return ids
}

func id(d *draft.Draft, salt string) string {
	name := d.Subject.Name
	if d.Subject.Kind == "machine" {
		// Not every line of a machine gives its namespace.
		name = naming.Bare(name)
	}
	sum := sha256.Sum256([]byte(d.Subject.Kind + "\n" + name + "\n" + d.Action + "\n" + d.Key + "\n" + salt))
	return hex.EncodeToString(sum[:6])
}
