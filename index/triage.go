package index

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/loglens/loglens/incident"
)

// The names of the small documents that any process may change.
const (
	triageDocument    = "triage"
	heartbeatDocument = "heartbeat"
)

// Decision is what somebody on call has decided: about one incident, or as a mute about all that match.
type Decision struct {
	// ID is the incident's, or the mute's own.
	ID string `json:"id"`
	incident.Triage
	// Subject and Failed are the name of the incident's subject, and its last line when this was decided.
	// They tell it from another with the same ID.
	Subject string    `json:"subject,omitempty"`
	Failed  time.Time `json:"failed,omitzero"`
	// A mute is for the incidents that match each of these that is set. What is a name or an ID.
	What      string `json:"what,omitempty"`
	Signature string `json:"signature,omitempty"`
	Project   string `json:"project,omitempty"`
	// Owner is the project whose name What was. Unlike Project, it also matches an incident whose project is unknown.
	Owner string `json:"owner,omitempty"`
}

// Decisions returns what Decide has stored. Nothing else changes it: not Trim, nor Replay, nor a new report.
func (s *Store) Decisions(ctx context.Context) ([]Decision, error) {
	return s.decodeDecisions(s.backend.Document(ctx, triageDocument))
}

// Decide replaces the decisions with what change makes of them, atomically and durably. It may call change again, if
// another process came first. It works in a store that is open for reading, and while another process writes to it.
func (s *Store) Decide(ctx context.Context, change func([]Decision) []Decision) error {
	return s.backend.Amend(ctx, triageDocument, func(data []byte, err error) ([]byte, error) {
		decisions, err := s.decodeDecisions(data, err)
		if err != nil {
			return nil, err
		}
		return json.Marshal(change(decisions))
	})
}

func (s *Store) decodeDecisions(data []byte, err error) (decisions []Decision, _ error) {
	if errors.Is(err, ErrDamaged) || err == nil && data != nil && json.Unmarshal(data, &decisions) != nil {
		return nil, fmt.Errorf("%w: the triage of %s cannot be read; run `loglens store rebuild`",
			ErrDamaged, s.Location())
	}
	return decisions, err
}

// rebuildDecisions writes the decisions anew, or none if they are damaged.
func (s *Store) rebuildDecisions(ctx context.Context) (losses []string, err error) {
	err = s.backend.Amend(ctx, triageDocument, func(data []byte, err error) ([]byte, error) {
		decisions, err := s.decodeDecisions(data, err)
		if errors.Is(err, ErrDamaged) {
			losses = []string{"the triage was damaged: all acknowledgements, mutes and closings are dropped"}
		} else if err != nil {
			return nil, err
		}
		return json.Marshal(decisions)
	})
	return losses, err
}

// Beat notes that a follower is at work now.
func (s *Store) Beat(ctx context.Context, now time.Time) error {
	if err := s.mayWrite(ctx); err != nil {
		return err
	}
	return s.backend.Amend(ctx, heartbeatDocument, func([]byte, error) ([]byte, error) { return now.MarshalText() })
}

// Followed returns the time of the last Beat of any follower, or zero.
func (s *Store) Followed(ctx context.Context) (last time.Time, err error) {
	data, err := s.backend.Document(ctx, heartbeatDocument)
	if data != nil {
		err = last.UnmarshalText(data)
	} else if errors.Is(err, ErrDamaged) { // the next beat mends it
		err = nil
	}
	return last, err
}
