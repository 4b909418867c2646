package pipeline

import (
	"context"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/index"
)

// Rebuild is the store's Rebuild, which also redacts again the records of an older release. It then replaces that
// release's events and report, since they quote those records.
func Rebuild(ctx context.Context, store *index.Store, opts Options) (losses []string, err error) {
	if losses, err = store.Rebuild(ctx); err != nil {
		return losses, err
	}
	_, stamp, err := store.Report(ctx)
	if err != nil || stamp.Logic == incident.LogicVersion {
		return losses, err
	}
	return losses, Refresh(ctx, store, opts)
}
