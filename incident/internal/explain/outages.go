package explain

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/loglens/loglens/incident/internal/draft"
	"github.com/loglens/loglens/incident/internal/evidence"
)

// outageGap is the longest pause between two failures of one outage.
const outageGap = 15 * evidence.Minute

// Blame is the broken host or service that an incident may share with others. The zero Blame is none.
type Blame struct{ how, signature string }

// Blame returns what else would fail in the same way.
func (a *Answer) Blame() Blame {
	switch host := a.failingHost(); {
	case !a.Unresolved() || a.Verdict != RootCause || a.End == 0:
	case host != "":
		return Blame{how: "on host " + host}
	case slices.Contains(general().Outages, a.Category):
		return Blame{"from one outage", a.Finding.Signature}
	}
	return Blame{}
}

// Outages returns for each draft the sentence that it shares with those that failed together with it, or "".
func Outages(drafts []*draft.Draft, blames []Blame) []string {
	sentences, groups := make([]string, len(drafts)), map[Blame][]int{}
	for i, blame := range blames {
		groups[blame] = append(groups[blame], i)
	}
	delete(groups, Blame{})
	for blame, members := range groups {
		slices.SortStableFunc(members, func(a, b int) int { return cmp.Compare(drafts[a].End, drafts[b].End) })
		for len(members) > 0 {
			n, first := 1, drafts[members[0]]
			for n < len(members) && drafts[members[n]].End-drafts[members[n-1]].End <= outageGap {
				n++
			}
			isAnother := func(i int) bool { return drafts[i].Subject.Name != first.Subject.Name }
			if slices.ContainsFunc(members[:n], isAnother) {
				began := evidence.Time(first.End).Format("2006-01-02 15:04:05 MST")
				for _, i := range members[:n] {
					sentences[i] = fmt.Sprintf("Failed together %s, beginning %s", blame.how, began)
				}
			}
			members = members[n:]
		}
	}
	return sentences
}
