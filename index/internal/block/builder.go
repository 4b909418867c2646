package block

import (
	"bytes"
	"encoding/binary"
	"slices"

	"github.com/loglens/loglens/index/internal/token"
	"github.com/loglens/loglens/index/internal/wire"
	"github.com/loglens/loglens/internal/text/redact"
	"github.com/loglens/loglens/internal/varint"
	"github.com/loglens/loglens/parser"
)

// Builder turns records into blocks. It keeps its buffers between uses, and is not safe for concurrent use.
type Builder struct {
	done []*Block
	// moment is that of the last timed record since Finish.
	moment int64

	rows    []Row
	kinds   []Kind
	kindOf  map[Kind]int
	origins []*parser.Origin
	text    []byte
	details detailWriter

	tokens       token.Set
	packed, part []byte
	body         []byte
}

// NewBuilder returns an empty Builder.
func NewBuilder() *Builder {
	return &Builder{moment: NoTime, kindOf: map[Kind]int{}}
}

// Add copies the next record of a log.
func (b *Builder) Add(r *parser.Record) {
	if !r.Time.IsZero() {
		first := b.moment == NoTime
		b.moment = r.Time.UnixMicro()
		for i := 0; first && i < len(b.rows); i++ {
			b.rows[i].Moment = b.moment
		}
	}
	if b.moment == NoTime && r.Origin != nil {
		b.AddAt(r, r.Origin.Written.UnixMicro())
	} else {
		b.AddAt(r, b.moment)
	}
}

// AddAt copies a record whose moment is known from an earlier block.
func (b *Builder) AddAt(r *parser.Record, moment int64) {
	if len(b.rows) > 0 && (len(b.text) >= Size || fileOf(r.Origin) != fileOf(b.origins[0])) {
		b.flush()
	}
	b.add(r, moment)
}

func (b *Builder) add(r *parser.Record, moment int64) {
	start := len(b.text)
	b.text = append(append(b.text, r.Text...), '\n')
	b.rows = append(b.rows, Row{moment, r.Line, r.Lines, start, start + len(r.Text), b.kind(r)})
	b.details.add(r)
}

func fileOf(o *parser.Origin) string {
	if o == nil {
		return ""
	}
	return o.File
}

func (b *Builder) kind(r *parser.Record) int {
	if n := len(b.origins); n == 0 || b.origins[n-1] != r.Origin && !sameOrigin(b.origins[n-1], r.Origin) {
		b.origins = append(b.origins, r.Origin)
	}
	k := Kind{Level: r.Level, Format: r.Format, Service: r.Service, Host: r.Host, origin: len(b.origins) - 1}
	if !r.Time.IsZero() {
		k.timed = true
		_, k.offset = r.Time.Zone()
	}
	if n := len(b.rows); n > 0 && b.kinds[b.rows[n-1].Kind] == k {
		return b.rows[n-1].Kind
	}
	i, ok := b.kindOf[k]
	if !ok {
		i = len(b.kinds)
		b.kinds, b.kindOf[k] = append(b.kinds, k), i
	}
	return i
}

// Finish returns the blocks of the records added, which the caller owns, and empties the Builder.
func (b *Builder) Finish(stream uint64) []*Block {
	if len(b.rows) > 0 {
		b.flush()
	}
	done := b.done
	for _, block := range done {
		block.Stream = stream
	}
	b.done, b.moment = nil, NoTime
	return done
}

func (b *Builder) flush() {
	b.packed = b.appendRows(b.packed[:0])
	b.body = b.body[:0]
	for _, part := range [][]byte{b.packed, b.text, b.details.finish(b.origins)} {
		b.part = wire.Compress(b.part[:0], part)
		b.body = varint.AppendBytes(b.body, b.part)
	}
	b.body = varint.AppendInt(b.body, redact.Version)
	b.tokens.Add(b.text)
	b.tokens.Add(b.details.searchable)
	b.done = append(b.done, &Block{Meta: b.meta(), Tokens: b.tokens.Bloom(), Body: bytes.Clone(b.body)})

	b.rows, b.kinds, b.origins, b.text = b.rows[:0], b.kinds[:0], b.origins[:0], b.text[:0]
	clear(b.kindOf)
	b.details.reset()
}

// appendRows writes the kinds, and then the rows a column at a time, which compresses better.
func (b *Builder) appendRows(dst []byte) []byte {
	dst = varint.AppendInt(dst, len(b.kinds))
	for _, k := range b.kinds {
		dst = varint.AppendInt(dst, int(k.Level))
		dst = varint.AppendBytes(dst, k.Format)
		dst = varint.AppendBytes(dst, k.Service)
		dst = varint.AppendBytes(dst, k.Host)
		dst = varint.AppendBool(dst, k.timed)
		dst = binary.AppendVarint(dst, int64(k.offset))
		dst = varint.AppendInt(dst, k.origin)
	}
	dst = varint.AppendInt(dst, len(b.rows))
	unit := int64(1000)
	if slices.ContainsFunc(b.rows, func(r Row) bool { return r.Moment%1000 != 0 }) {
		unit = 1
	}
	dst = varint.AppendInt(dst, int(unit))
	var moment int64
	for i := range b.rows {
		dst = binary.AppendVarint(dst, (b.rows[i].Moment-moment)/unit)
		moment = b.rows[i].Moment
	}
	line := 0
	for i := range b.rows {
		dst = varint.AppendInt(varint.AppendInt(dst, b.rows[i].Line-line), b.rows[i].Lines)
		line = b.rows[i].Line + b.rows[i].Lines
	}
	for i := range b.rows {
		dst = varint.AppendInt(dst, b.rows[i].Kind)
	}
	for i := range b.rows {
		dst = varint.AppendInt(dst, b.rows[i].End-b.rows[i].Start)
	}
	return dst
}

func (b *Builder) meta() Meta {
	first := b.rows[0]
	m := Meta{File: fileOf(b.origins[0]), FirstLine: first.Line, Oldest: first.Moment, Newest: first.Moment}
	m.TextSize = len(b.text)
	counts := make([]int, len(b.kinds))
	for i := range b.rows {
		row := &b.rows[i]
		m.Oldest, m.Newest = min(m.Oldest, row.Moment), max(m.Newest, row.Moment)
		m.FirstLine, m.LastLine = min(m.FirstLine, row.Line), max(m.LastLine, row.Line+max(row.Lines, 1)-1)
		counts[row.Kind]++
	}
	groupOf := map[Group]int{}
	for i, k := range b.kinds {
		g := Group{Level: k.Level, Service: k.Service, Host: k.Host}
		if _, ok := groupOf[g]; !ok {
			groupOf[g] = len(m.Groups)
			m.Groups = append(m.Groups, g)
		}
		m.Groups[groupOf[g]].Count += counts[i]
	}
	return m
}
