package pipeline

import (
	"cmp"
	"context"
	"time"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/index"
)

// Operations returns the operations in a store that a query asks for. An index.ErrDamaged comes with those of the
// sound part.
func Operations(
	ctx context.Context, store *index.Store, opts Options, q incident.OperationQuery,
) ([]incident.Operation, error) {
	_, stamp, err := store.Report(ctx)
	if err != nil {
		return nil, err
	}
	correlator := incident.NewCorrelator(opts.DB)
	var damage error
	if Outdated(stamp, opts.DB) && !store.Writable() {
		damage = replayInto(ctx, store, opts.DB, correlator)
	} else {
		_, damage = store.Events(ctx, "", correlator.Add)
	}
	if Fatal(damage) {
		return nil, damage
	}
	q.Search = func(words []string, from, to time.Time, found func(time.Time, string)) error {
		search := index.Search{Query: index.AnyOf(words...), Since: from, Until: to}
		err := store.Search(ctx, search, func(h index.Hit) error {
			if h.Time != nil {
				found(*h.Time, h.Message)
			}
			return nil
		})
		if Fatal(err) {
			return err
		}
		damage = cmp.Or(damage, err)
		return nil
	}
	operations, err := correlator.Operations(q)
	return operations, cmp.Or(err, damage)
}

// Present returns the time up to which a store's logs are known: their end, or when a follower last looked at them.
func Present(ctx context.Context, store *index.Store, r *incident.Report) time.Time {
	end, _ := store.Followed(ctx) // without it, the logs still tell
	for _, in := range r.Inputs {
		if in.Last != nil && in.Last.After(end) {
			end = *in.Last
		}
	}
	return end
}
