package block

import (
	"slices"
	"time"

	"github.com/loglens/loglens/index/internal/token"
	"github.com/loglens/loglens/index/internal/wire"
	"github.com/loglens/loglens/internal/varint"
	"github.com/loglens/loglens/parser"
)

// Reader expands one block at a time. What it returns is valid until the next Open. It is not safe for concurrent use.
type Reader struct {
	Rows                      []Row
	Kinds                     []Kind
	zones                     zones
	packedText, packedDetails []byte
	scratch, text             []byte
	hasText, stale            bool
	remasker                  remasker
}

// NewReader returns a Reader with no block.
func NewReader() *Reader {
	return &Reader{zones: zones{}}
}

// Open expands the rows of a block's body, which must not change while the Reader has it. There is at least one row.
func (b *Reader) Open(body []byte) (err error) {
	parts := varint.NewReader(body)
	rows := parts.Bytes()
	b.packedText, b.packedDetails, b.hasText = parts.Bytes(), parts.Bytes(), false
	b.stale = Stale(body)
	if err := parts.Err(); err != nil {
		return err
	}
	if b.scratch, err = wire.Expand(b.scratch[:0], rows); err != nil {
		return err
	}
	r := varint.NewReader(b.scratch)
	b.Kinds = b.Kinds[:0]
	for range r.Count() {
		b.Kinds = append(b.Kinds, Kind{
			Level: parser.Level(r.Uint()), Format: parser.Format(r.Text()),
			Service: r.Text(), Host: r.Text(),
			timed: r.Bool(), offset: int(r.Signed()), origin: r.Below(Size + 1),
		})
	}
	n := r.Count()
	if n == 0 {
		return varint.ErrCorrupt
	}
	b.Rows = slices.Grow(b.Rows[:0], n)[:n]
	b.readRows(&r)
	return r.Err()
}

func (b *Reader) readRows(r *varint.Reader[[]byte]) {
	rows := b.Rows
	unit, moment := int64(r.Uint()), int64(0)
	for i := range rows {
		moment += r.Signed() * unit
		rows[i].Moment = moment
	}
	line := 0
	for i := range rows {
		rows[i].Line, rows[i].Lines = line+r.Int(), r.Int()
		line = rows[i].Line + rows[i].Lines
	}
	for i := range rows {
		rows[i].Kind = r.Below(len(b.Kinds))
	}
	start := 0
	for i := range rows {
		rows[i].Start, rows[i].End = start, start+r.Below(1<<30)
		start = rows[i].End + 1
	}
}

// Text expands the text that the rows point into.
func (b *Reader) Text() (text []byte, err error) {
	if !b.hasText {
		// The decoder is faster with room to copy beyond the end.
		if b.text, err = wire.Expand(slices.Grow(b.text[:0], Size+Size/8), b.packedText); err != nil {
			return nil, err
		}
		if len(b.text) != b.Rows[len(b.Rows)-1].End+1 {
			return nil, varint.ErrCorrupt
		}
		b.hasText = true
	}
	return b.text, nil
}

// Records calls fn with each record as it was added, and its index in Rows. The record is valid until fn returns.
// That of a Stale block is redacted again.
func (b *Reader) Records(fn func(i int, r *parser.Record)) error {
	text, err := b.Text()
	if err != nil {
		return err
	}
	if b.scratch, err = wire.Expand(b.scratch[:0], b.packedDetails); err != nil {
		return err
	}
	r := varint.NewReader(b.scratch)
	var origins []*parser.Origin
	for n := r.Count(); n > 0 && r.Err() == nil; n-- {
		origins = append(origins, readOrigin(&r, b.zones))
	}
	if b.stale {
		b.remasker.start(text)
	}
	var record parser.Record
	var fields []parser.Field
	for i := range b.Rows {
		row := &b.Rows[i]
		k := &b.Kinds[row.Kind]
		if k.origin >= len(origins) {
			return varint.ErrCorrupt
		}
		record = parser.Record{
			Origin: origins[k.origin], Line: row.Line, Lines: row.Lines, Level: k.Level, Format: k.Format,
			Host: k.Host, Service: k.Service, Text: text[row.Start:row.End:row.End], Fields: fields[:0],
		}
		nanoseconds := readDetails(&r, &record)
		if err := r.Err(); err != nil {
			return err
		}
		if fields = record.Fields; len(fields) == 0 {
			record.Fields = nil
		}
		if k.timed {
			at := time.UnixMicro(row.Moment).Add(time.Duration(nanoseconds))
			record.Time = b.zones.in(at, record.Origin.Zone, k.offset)
		}
		if b.stale {
			b.remasker.next(&record)
		}
		fn(i, &record)
	}
	return nil
}

// Tokens returns the block's token filter, made anew with an empty set, which is empty again afterwards.
func (b *Reader) Tokens(set *token.Set) (token.Bloom, error) {
	var searchable []byte
	defer func(stale bool) { b.stale = stale }(b.stale)
	b.stale = false // the filter is of what is stored
	if err := b.Records(func(_ int, r *parser.Record) { searchable = appendSearchable(searchable, r) }); err != nil {
		return nil, err
	}
	set.Add(b.text)
	set.Add(searchable)
	return set.Bloom(), nil
}
