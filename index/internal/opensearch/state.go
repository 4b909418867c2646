package opensearch

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"time"

	"github.com/loglens/loglens/index/internal/backend"
	"github.com/loglens/loglens/internal/read/osclient"
)

// stateDocument is the saved report, whose nonce is its version, or a claim or a small document, whose nonce
// tells who wrote it. A small document's content is in Report, since the index of an older store takes no new field.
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

// revision is a small document as the server has it.
type revision struct {
	Found    bool
	Sequence int64         `json:"_seq_no"`
	Term     int64         `json:"_primary_term"`
	Source   stateDocument `json:"_source"`
}

func (s *Store) revision(ctx context.Context, name string) (r revision, err error) {
	var answer struct {
		Docs []struct {
			revision
			Error json.RawMessage
		}
	}
	err = s.client.Do(ctx, http.MethodPost, "/"+s.stateIndex()+"/_mget", object{"ids": []string{name}}, &answer)
	switch {
	case err != nil:
		return r, err
	case len(answer.Docs) != 1 || answer.Docs[0].Error != nil:
		return r, fmt.Errorf("%s: %w: %s cannot be read", s.Location(), osclient.ErrUnavailable, s.stateIndex())
	}
	return answer.Docs[0].revision, nil
}

func (s *Store) content(name string, r revision) ([]byte, error) {
	if !r.Found {
		return nil, nil
	}
	data, err := unpack(r.Source.Report)
	if err != nil {
		return nil, s.damaged(name, err)
	}
	return data, nil
}

// Document implements backend.Backend.
func (s *Store) Document(ctx context.Context, name string) ([]byte, error) {
	r, err := s.revision(ctx, name)
	if err != nil {
		return nil, err
	}
	return s.content(name, r)
}

// Amend implements backend.Backend. The server takes the write only if the document is still as it was read.
func (s *Store) Amend(ctx context.Context, name string, amend backend.Amendment) error {
	for own := nonce(); ; {
		old, err := s.revision(ctx, name)
		if err != nil || old.Source.Nonce == own { // the conflict was with a repeat of this write
			return err
		}
		data, err := amend(s.content(name, old))
		if err != nil {
			return err
		}
		condition := "op_type=create"
		if old.Found {
			condition = fmt.Sprintf("if_seq_no=%d&if_primary_term=%d", old.Sequence, old.Term)
		}
		path := fmt.Sprintf("/%s/_doc/%s?%s&timeout=15s", s.stateIndex(), name, condition)
		err = s.client.Do(ctx, http.MethodPut, path, stateDocument{Nonce: own, Report: pack(data)}, nil)
		if !osclient.HasStatus(err, http.StatusConflict) {
			return err
		}
	}
}
