package flog

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/loglens/loglens/incident"
)

const heldBack = "Kolla's Fluentd sends a log's last record only when the next one begins, so the final FAILED of a " +
	"quiet engine may be absent. To cure that, add `multiline_flush_interval 5s` to the <source> in a copy of " +
	"kolla-ansible's 00-global.conf, kept in /etc/kolla/config/fluentd/input/, and reconfigure."

// Gaps says what the central logs may lack of the period, and how to get it.
func (s *Source) Gaps(ctx context.Context) (gaps []incident.Missing) {
	closed, err := s.closedIndices(ctx)
	switch {
	case err != nil:
		gaps = append(gaps, incident.Missing{What: fmt.Sprintf("Closed indices, if any, were not read: %v.", err)})
	case len(closed) > 0:
		what := "The index " + closed[0] + " is closed, and was not read."
		if len(closed) > 1 {
			what = fmt.Sprintf("%d indices, from %s to %s, are closed, and were not read.",
				len(closed), closed[0], closed[len(closed)-1])
		}
		command := fmt.Sprintf("curl -X POST '%s/%s/_open'", s.client.Address(), strings.Join(closed, ","))
		gaps = append(gaps, incident.Missing{What: what, Command: command})
	}
	return append(gaps, incident.Missing{What: heldBack, Command: "kolla-ansible reconfigure --tags common,fluentd"})
}

// closedIndices returns, in order, those that may hold a part of the period. Kolla closes an index after 30 days.
func (s *Source) closedIndices(ctx context.Context) (names []string, err error) {
	var listing struct {
		Indices []struct {
			Name       string
			Attributes []string
		}
	}
	err = s.client.Do(ctx, http.MethodGet, "/_resolve/index/"+s.pattern+"?expand_wildcards=open,closed", nil, &listing)
	for _, index := range listing.Indices {
		if slices.Contains(index.Attributes, "closed") && indexName.MatchString(index.Name) && s.mayCover(index.Name) {
			names = append(names, index.Name)
		}
	}
	return slices.Sorted(slices.Values(names)), err
}

// mayCover reports whether an index is of a day of the period, or its name does not end in a day.
func (s *Source) mayCover(index string) bool {
	const layout = "2006.01.02"
	day, err := time.Parse(layout, index[max(len(index)-len(layout), 0):])
	return err != nil || day.AddDate(0, 0, 1).After(s.since) && (s.until.IsZero() || !day.After(s.until))
}
