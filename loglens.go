// Package loglens reads the logs of OpenStack Heat, Magnum, their nodes and Cluster API, and says what failed and why.
//
// Diagnose does what the command "loglens diagnose" does. Its parts are the packages parser, signatures and incident.
package loglens

import (
	"context"
	"time"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/internal/run/pipeline"
	"github.com/loglens/loglens/signatures"
)

// ErrNothingRead comes with a report whose Inputs give the causes, when no log at all could be read.
var ErrNothingRead = pipeline.ErrNothingRead

// Options say how to read. The zero value has the command's defaults.
type Options struct {
	// Signatures are the known messages. Nil means the built-in ones.
	Signatures *signatures.DB
	// Zone applies to times that carry none. Nil means an archive's own record, or else the local zone.
	Zone *time.Location
	// StuckAfter is how long an operation may make no progress. Zero means twenty minutes.
	StuckAfter time.Duration
	// Deployment is kolla, packages or kubernetes, for the paths and commands in advice. Empty lets the paths tell.
	Deployment string
	// Jobs is how many cores to use. Zero means all.
	Jobs int
}

// Diagnose is Options.Diagnose with the defaults.
func Diagnose(ctx context.Context, paths ...string) (*incident.Report, error) {
	return Options{}.Diagnose(ctx, paths...)
}

// Diagnose reports on files, directories and archives, "-" being standard input. Secrets are redacted, and nothing is
// written to disk. A file that cannot be read is one of the report's Inputs, with a Problem.
func (o Options) Diagnose(ctx context.Context, paths ...string) (_ *incident.Report, err error) {
	if o.Signatures == nil {
		if o.Signatures, err = signatures.Load(); err != nil {
			return nil, err
		}
	}
	reading := pipeline.Options{
		DB: o.Signatures, Zone: o.Zone, StuckAfter: o.StuckAfter, Deployment: o.Deployment, Jobs: o.Jobs,
	}
	return pipeline.Diagnose(ctx, paths, reading)
}
