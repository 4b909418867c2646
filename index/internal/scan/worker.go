package scan

import (
	"github.com/loglens/loglens/index/internal/backend"
	"github.com/loglens/loglens/index/internal/block"
	"github.com/loglens/loglens/index/internal/query"
	"github.com/loglens/loglens/parser"
)

// worker holds one goroutine's buffers.
type worker struct {
	reader       *block.Reader
	filter       *query.Filter
	matcher      *query.Matcher
	needsDetails bool
	body         []byte
	verdicts     []query.Verdict
	matched      []int
}

func (w *worker) open(b ref) error {
	body, err := b.part.Body(b.index, &w.body)
	if err != nil {
		return err
	}
	return b.damaged(w.reader.Open(body))
}

// expand calls fn with each record of a block.
func (w *worker) expand(b ref, fn func(*block.Row, *parser.Record)) error {
	if err := w.open(b); err != nil {
		return err
	}
	return b.damaged(w.reader.Records(func(i int, r *parser.Record) { fn(&w.reader.Rows[i], r) }))
}

// damaged turns an error from a block.Reader into one that names the block's part.
func (b ref) damaged(err error) error {
	if err == nil {
		return nil
	}
	return &backend.DamageError{Part: b.part.Name(), Cause: err}
}

// match opens a block and returns the indexes of its rows that are hits, valid until the next call.
func (w *worker) match(b ref) ([]int, error) {
	if err := w.open(b); err != nil {
		return nil, err
	}
	w.verdicts, w.matched = w.verdicts[:0], w.matched[:0]
	for _, k := range w.reader.Kinds {
		w.verdicts = append(w.verdicts, w.filter.Query.Judge(k.Level, k.Service, k.Host, nil))
	}
	rows := w.reader.Rows
	if w.needsDetails {
		err := w.reader.Records(func(i int, r *parser.Record) {
			if w.verdict(&rows[i]) != query.None && w.matcher.Match(r) {
				w.matched = append(w.matched, i)
			}
		})
		return w.matched, b.damaged(err)
	}
	var r parser.Record
	for i := range rows {
		verdict := w.verdict(&rows[i])
		if verdict == query.Some {
			text, err := w.reader.Text()
			if err != nil {
				return nil, b.damaged(err)
			}
			k := &w.reader.Kinds[rows[i].Kind]
			r.Level, r.Service, r.Host, r.Text = k.Level, k.Service, k.Host, text[rows[i].Start:rows[i].End]
		}
		if verdict == query.All || verdict == query.Some && w.matcher.Match(&r) {
			w.matched = append(w.matched, i)
		}
	}
	return w.matched, nil
}

func (w *worker) verdict(row *block.Row) query.Verdict {
	if row.Moment < w.filter.From || row.Moment > w.filter.To {
		return query.None
	}
	return w.verdicts[row.Kind]
}
