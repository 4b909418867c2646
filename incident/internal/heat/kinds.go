package heat

import "github.com/loglens/loglens/incident/internal/event"

// These events are stored, so their numbers must not change.
const (
	// identified gives the UUID of the stack that a request works on. Name may be empty.
	identified event.Kind = iota + 30
	// cancelled is a request to cancel the running action.
	cancelled
	// hookReached is Heat pausing at Resource, and hookCleared the end of that.
	hookReached
	hookCleared
	// rolledBack is a rollback completing. It is the tail of the action that failed, and no recovery.
	rolledBack
	// clusterOperation is Magnum taking up Action on the cluster with that ID, whose stack is Target if it says so.
	// Resource names the operation. With a Status, it is magnum-api's answer to such a request.
	clusterOperation
)

// scaling is the action of a run that a scaling policy's signal began.
const scaling = "SIGNAL"
