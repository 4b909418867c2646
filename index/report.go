package index

import (
	"context"
	"errors"
	"sync"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/index/internal/finder"
	"github.com/loglens/loglens/index/internal/reportfile"
)

// Stamp says what a report was derived from. It is stored as JSON, under these names.
type Stamp struct {
	// Signatures is the fingerprint of the database that made the events.
	Signatures string
	Cursor     Cursor
	// Follower is set while a follower keeps the report up to date, and holds its own state.
	Follower string
	// Logic is the version of the logic that derived the report. It is zero in a store that has never recorded one.
	Logic int
}

// savedReport is what a Store remembers of the report between calls.
type savedReport struct {
	writing sync.Mutex
	encoder reportfile.Encoder

	reading sync.Mutex
	version string
	report  *incident.Report
	stamp   Stamp
}

// SaveReport replaces the saved report, durably. It encodes again only the pages whose incidents have changed.
// On OpenSearch, another writer's report with a later cursor stays.
func (s *Store) SaveReport(ctx context.Context, report *incident.Report, stamp Stamp) error {
	if err := s.mayWrite(ctx); err != nil {
		return err
	}
	// The decoded report is about to be out of date, and a writer that never asks again would hold it for good.
	s.report.reading.Lock()
	s.report.version, s.report.report = "", nil
	s.report.reading.Unlock()

	s.report.writing.Lock()
	defer s.report.writing.Unlock()
	data, err := s.report.encoder.Encode(report, stamp)
	if err != nil {
		return err
	}
	return s.backend.SaveReport(ctx, data, string(stamp.Cursor))
}

// Report returns the saved report. Callers share it until it changes, and so must not change it.
// If there is none, or it is damaged, the report is empty and the Stamp is zero.
func (s *Store) Report(ctx context.Context) (*incident.Report, Stamp, error) {
	saved := &s.report
	saved.reading.Lock()
	defer saved.reading.Unlock()
	data, version, err := s.backend.Report(ctx, saved.version)
	if err != nil {
		return nil, Stamp{}, err
	}
	if version == "" || version != saved.version {
		var stamp Stamp
		report, err := reportfile.Decode(data, &stamp)
		if err != nil {
			saved.version, saved.report = "", nil
			return &incident.Report{
				Schema: incident.Schema, Incidents: []incident.Incident{}, Open: []incident.Open{},
				OtherErrors: []incident.OtherError{}, Inputs: []incident.Input{},
			}, Stamp{}, nil
		}
		saved.version, saved.report, saved.stamp = version, report, stamp
	}
	return saved.report, saved.stamp, nil
}

func (s *Store) reportIsSound(ctx context.Context) (bool, error) {
	data, version, err := s.backend.Report(ctx, "")
	if err != nil || version == "" {
		return true, err
	}
	_, damage := reportfile.Decode(data, new(Stamp))
	return damage == nil, nil
}

// FindIncidents returns the report's incidents that match all the words, the best first, forgiving typos.
// With no words it returns them all. The index behind it is built when first needed, and kept in the store if this
// user may write there. Too many words are an [ErrBadQuery].
func (s *Store) FindIncidents(ctx context.Context, report *incident.Report, words string) ([]incident.Incident, error) {
	found, err := s.finder.Find(ctx, report.Incidents, words)
	if errors.Is(err, finder.ErrTooManyWords) {
		err = queryError{err}
	}
	return found, err
}
