package flog

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/loglens/loglens/internal/read/osclient"
)

// shard pages through the unread documents of one shard, by time and then by arrival.
type shard struct {
	*Source
	target  string
	request object
	mark    *mark
	page    []document
	done    bool
}

func (s *Source) openShard(ctx context.Context, index string, number int, marks Marks) (*shard, error) {
	one := &shard{Source: s, target: fmt.Sprintf("%s?preference=_shards:%d", index, number)}
	place := fmt.Sprintf("%s/%d/", index, number)
	one.mark = &mark{name: place}
	for name, state := range marks {
		anchor, ok := strings.CutPrefix(name, place)
		if !ok {
			continue
		}
		// An index of that name on another cluster, or one that was made anew, numbers other documents.
		byID := object{"ids": object{"values": []string{anchor}}}
		found, err := osclient.Search[struct{}](ctx, s.client, one.target, object{"query": byID, "size": 0})
		if err != nil {
			return nil, err
		}
		if found.Hits.Total.Value > 0 {
			if one.mark, err = loadMark(name, state); err != nil {
				return nil, err
			}
			break
		}
	}
	var read []object
	for _, span := range one.mark.longest(256) {
		read = append(read, osclient.Range("_seq_no", object{"gte": span[0], "lte": span[1]}))
	}
	one.request = object{
		"query": osclient.All(s.period, osclient.Not(read...)), "size": s.pageSize, "track_total_hits": false,
		"sort": []object{{"@timestamp": object{"order": "asc", "numeric_type": "date"}}, {"_seq_no": "asc"}},
	}
	return one, nil
}

// fill gets the next page if the last is used up. The page stays empty at the shard's end.
func (s *shard) fill(ctx context.Context) error {
	for len(s.page) == 0 && !s.done {
		result, err := osclient.Search[document](ctx, s.client, s.target, s.request)
		if err != nil {
			return err
		}
		hits := result.Hits.Hits
		s.page, s.done = make([]document, 0, len(hits)), len(hits) < s.pageSize
		for i := range hits {
			hit, d := &hits[i], &hits[i].Source
			if len(hit.Sort) != 2 || json.Unmarshal(hit.Sort[0], &d.millis) != nil ||
				json.Unmarshal(hit.Sort[1], &d.sequence) != nil {
				return fmt.Errorf("document %s of %s has no place in the order", hit.ID, hit.Index)
			}
			if d.id, s.request["search_after"] = hit.ID, hit.Sort; !s.mark.has(d.sequence) {
				s.page = append(s.page, *d)
			}
		}
	}
	return nil
}
