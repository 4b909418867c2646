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

// FormerIDs returns the ID that earlier releases gave an incident, if that was another.
func FormerIDs(d *draft.Draft) []string {
	if d.FormerName == "" || d.FormerName == fullName(d) {
		return nil
	}
	return []string{hash(d, d.FormerName, "")}
}

func fullName(d *draft.Draft) string {
	if d.Namespace != "" && naming.Namespace(d.Subject.Name) == "" {
		return d.Namespace + "/" + d.Subject.Name
	}
	return d.Subject.Name
}

func id(d *draft.Draft, salt string) string { return hash(d, fullName(d), salt) }

func hash(d *draft.Draft, name, salt string) string {
	sum := sha256.Sum256([]byte(d.Subject.Kind + "\n" + name + "\n" + d.Action + "\n" + d.Key + "\n" + salt))
	return hex.EncodeToString(sum[:6])
}
