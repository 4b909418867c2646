package opensearch

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/loglens/loglens/index/internal/backend"
	"github.com/loglens/loglens/index/internal/block"
	"github.com/loglens/loglens/internal/read/osclient"
	"github.com/loglens/loglens/internal/varint"
)

// The blocks of one request for bodies are at most this many, with about this much text.
const groupBlocks, groupText = 256, 8 << 20

// stored is a committed block. Its body is nil until it is fetched, and stays so if it cannot be read.
type stored struct {
	block.Meta
	id    string
	start int64
	body  []byte
}

// view is one read of the store, which sees the commits up to head.
type view struct {
	*Store
	head   mark
	damage backend.Damage
	// onDamage, if set, is told the ID of each damaged document.
	onDamage func(id string)
}

// read calls fn with a view, and returns its error or else that of the damage it met.
func (s *Store) read(ctx context.Context, fn func(*view) error) error {
	head, err := s.head(ctx)
	if err != nil {
		return err
	}
	v := &view{Store: s, head: head}
	if err := fn(v); err != nil {
		return err
	}
	return v.damage.Err()
}

// pager lists the committed blocks that a query finds, however many they are. Blocks do not change and the order is
// total, so it needs no state on the server.
type pager struct {
	*view
	query object
	// The order is by field, and then by ID.
	field    string
	reversed bool
	// size is that of the next page. It grows, since many searches need only the first.
	size  int
	after []json.RawMessage
	done  bool
}

// next returns the next page, which may be empty before the pager is done.
func (p *pager) next(ctx context.Context) ([]*stored, error) {
	order, size := "asc", min(p.size, p.pageSize)
	if p.reversed {
		order = "desc"
	}
	request := object{
		"query": osclient.All(p.query, object{"exists": object{"field": "id"}}), "size": size,
		"sort": []object{{p.field: order}, {"id": order}}, "track_total_hits": false,
		"docvalue_fields": []any{"id", "meta", object{"field": "start", "format": "0"}}, "stored_fields": "_none_",
	}
	if p.after != nil {
		request["search_after"] = p.after
	}
	result, err := osclient.Search[struct{}](ctx, p.client, p.dayIndex("*"), request)
	if err != nil {
		return nil, err
	}
	hits := result.Hits.Hits
	p.size, p.done = 4*size, len(hits) < size
	var batches []string
	for _, hit := range hits {
		p.after, batches = hit.Sort, append(batches, batchOf(strings.Join(hit.Fields["id"], "")))
	}
	committed, err := p.committed(ctx, batches, p.head)
	if err != nil {
		return nil, err
	}
	var page []*stored
	for i, hit := range hits {
		if !committed[batches[i]] {
			continue
		}
		if b, err := decodeListed(hit.Fields); err == nil {
			page = append(page, b)
		} else {
			p.note(b.id, err)
		}
	}
	return page, nil
}

// each calls fn with every page.
func (p *pager) each(ctx context.Context, fn func([]*stored) error) error {
	for !p.done {
		page, err := p.next(ctx)
		if err == nil {
			err = fn(page)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// decodeListed returns at least the block's ID.
func decodeListed(fields map[string][]string) (*stored, error) {
	b := &stored{id: strings.Join(fields["id"], "")}
	data, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(strings.Join(fields["meta"], ""), "="))
	if err == nil {
		data, err = unseal(data)
	}
	if err != nil {
		return b, err
	}
	r := varint.NewReader(data)
	b.Meta = block.ReadMeta(&r)
	return b, errors.Join(r.Err(), json.Unmarshal([]byte(strings.Join(fields["start"], "")), &b.start))
}

// note records that a document is damaged.
func (v *view) note(id string, cause error) {
	_ = v.damage.Note(v.damaged(id, cause)) // it returns only other errors
	if v.onDamage != nil {
		v.onDamage(id)
	}
}

// groups cuts blocks into runs whose bodies make one request.
func groups(blocks []*stored) (runs [][]*stored) {
	for len(blocks) > 0 {
		n := 0
		for text := 0; n < min(len(blocks), groupBlocks) && text < groupText; n++ {
			text += blocks[n].TextSize
		}
		runs, blocks = append(runs, blocks[:n]), blocks[n:]
	}
	return runs
}

// fetch gets the bodies that the blocks lack. A block that is gone or damaged is noted.
func (v *view) fetch(ctx context.Context, blocks []*stored) error {
	lacking := slices.DeleteFunc(slices.Clone(blocks), func(b *stored) bool { return b.body != nil })
	for _, group := range groups(lacking) {
		var refs []osclient.Ref
		for _, b := range group {
			refs = append(refs, osclient.Ref{Index: v.batchIndex(b.id), ID: b.id})
		}
		documents, err := osclient.Get[struct{ Body []byte }](ctx, v.client, refs)
		if err != nil {
			return err
		}
		for i, b := range group {
			if documents[i] == nil {
				v.note(b.id, errors.New("it was removed during the read"))
			} else if b.body, err = unseal(documents[i].Body); err != nil {
				v.note(b.id, err)
			}
		}
	}
	return nil
}
