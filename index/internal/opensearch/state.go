package opensearch

import (
	"context"
	"fmt"
	"net/http"
	"time"

	"github.com/loglens/loglens/internal/read/osclient"
)

// stateDocument is the saved report, whose nonce is its version, or a claim, whose nonce tells who made it.
type stateDocument struct {
	Nonce  string `json:"nonce"`
	Report []byte `json:"report,omitempty"`
	// Claimed is in Unix milliseconds.
	Claimed int64 `json:"claimed,omitempty"`
}

// SaveReport implements backend.Backend. The document's version is the last commit that the report covers, so a writer
// that lags cannot hide what another has found. A report with no cursor of this store counts as covering all.
func (s *Store) SaveReport(ctx context.Context, data []byte, cursor string) error {
	return s.read(ctx, func(v *view) error {
		number, _, err := v.parseCursor(cursor)
		if err != nil || number == 0 {
			number = v.head.Number
		}
		path := fmt.Sprintf("/%s/_doc/report?version_type=external_gte&version=%d&timeout=15s", s.stateIndex(), number)
		err = s.client.Do(ctx, http.MethodPut, path, stateDocument{Nonce: nonce(), Report: data}, nil)
		if osclient.HasStatus(err, http.StatusConflict) {
			return nil
		}
		return err
	})
}

// Report implements backend.Backend.
func (s *Store) Report(ctx context.Context, known string) (data []byte, version string, err error) {
	ref := osclient.Ref{Index: s.stateIndex(), ID: "report"}
	if known != "" {
		ref.Fields = []string{"nonce"}
	}
	found, err := osclient.Get[stateDocument](ctx, s.client, []osclient.Ref{ref})
	switch {
	case err != nil || found[0] == nil:
		return nil, "", err
	case known != "" && found[0].Nonce != known:
		return s.Report(ctx, "")
	}
	return found[0].Report, found[0].Nonce, nil
}

// Claim implements backend.Backend. After an error the claim may have been made: the next call for that key finds out.
func (s *Store) Claim(ctx context.Context, key string) (bool, error) {
	claim := stateDocument{Nonce: nonce(), Claimed: time.Now().UnixMilli()}
	if earlier, ok := s.unsure.LoadAndDelete(key); ok {
		claim.Nonce = earlier.(string)
	}
	owner, err := s.createOnce(ctx, s.stateIndex(), "claim-"+digest(key), claim)
	if err != nil {
		s.unsure.Store(key, claim.Nonce)
		return false, err
	}
	return owner == "" || owner == claim.Nonce, nil
}
