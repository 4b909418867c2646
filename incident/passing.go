package incident

import (
	"slices"
	"strings"

	"github.com/loglens/loglens/incident/internal/event"
	"github.com/loglens/loglens/incident/internal/reason"
)

// briefDrop is how long a service can be without its queue or database and lose nothing but time.
const briefDrop = 10 * second

// setAsideBriefDrops takes a connection that dropped and was soon back out of the running for a failure that came later.
func (a *analysis) setAsideBriefDrops(q *inquiry) {
	var drops []*candidate
	var first, back int64
	count := 0
	for _, c := range q.candidates {
		switch {
		case c.flags.Has(event.Queue):
			if c.log.place.reconnected < c.last {
				return
			}
			back = max(back, c.log.place.reconnected)
		case strings.Contains(c.Text, "found disconnected; reconnecting"):
			// oslo.db says nothing when it succeeds, and logs another error when it does not.
			back = max(back, c.last)
		default:
			continue
		}
		drops, first, count = append(drops, c), earliest(first, c.at), count+c.count
	}
	if first == 0 || back-first > briefDrop && (count >= 3 || back-first > retryPause) {
		return
	}
	if slices.ContainsFunc(q.candidates, func(c *candidate) bool {
		return !c.aside && !slices.Contains(drops, c) && (c.at == 0 || c.at > back)
	}) {
		for _, c := range drops {
			c.aside = true
		}
	}
}

// wentPast reports whether l is a harmless complaint, after which its script ran other commands.
func wentPast(l *nodeLine, later []*nodeLine) bool {
	return reason.Leftover(l.Text) && slices.ContainsFunc(later, func(next *nodeLine) bool {
		i := strings.Index(next.Text, "+ ")
		return next.flags.Has(event.Trace) && i >= 0 && reason.GoesOn(next.Text[i:])
	})
}

func isDownload(l *nodeLine) bool {
	return l.flags.Has(event.Trace) && strings.Contains(l.Text, " curl ")
}

func isCurlError(l *nodeLine) bool {
	return !l.flags.Has(event.Trace) && strings.Contains(l.Text, "curl: (")
}

// downloadedLater reports whether l is an error of curl's in a retry loop whose last attempt had none.
func downloadedLater(l *nodeLine, later []*nodeLine) bool {
	retry := slices.IndexFunc(later, isDownload)
	return isCurlError(l) && retry > 0 && !slices.ContainsFunc(later[retry:], isCurlError) &&
		strings.Contains(later[retry-1].Text, "+ sleep ") && slices.ContainsFunc(later[retry:], isChecksum)
}

func isChecksum(l *nodeLine) bool {
	return strings.Contains(l.Text, "checksum") || strings.Contains(l.Text, "sha256sum") || strings.HasSuffix(l.Text, "FAILED open or read")
}

// checksLostDownload reports whether l is about the checksum of a file that the last curl before it failed to fetch.
func checksLostDownload(l *nodeLine, earlier []*nodeLine) bool {
	for _, before := range slices.Backward(earlier) {
		if isCurlError(before) || isDownload(before) {
			return isCurlError(before) && isChecksum(l)
		}
	}
	return false
}
