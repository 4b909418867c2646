package flog

import (
	"cmp"
	"time"

	"github.com/loglens/loglens/parser"
)

// chunkSize is the text after which a chunk ends at the next record.
const chunkSize = 256 << 10

// Chunk is whole records of one program on one host, not yet redacted. Its file is PREFIX/HOST/PROGRAM.
type Chunk struct {
	Origin parser.Origin
	Text   []byte
}

// Round is a part of the central logs, which its receiver owns. The chunks of one file are in order.
type Round struct {
	Chunks []Chunk
	// Marks replace those of the same names, once the chunks are safe.
	Marks Marks
}

// rounds gathers documents into rounds.
type rounds struct {
	prefix string
	zone   *time.Location
	give   func(*Round) error
	failed error

	chunks []Chunk
	size   int
	// open has the last chunk of each host and program.
	open    map[[2]text]*openChunk
	changed map[*mark]bool
}

type openChunk struct {
	index  int
	offset int
	// header is that of the last document.
	header header
}

func newRounds(prefix string, zone *time.Location, give func(*Round) error) *rounds {
	return &rounds{prefix: prefix, zone: zone, give: give, open: map[[2]text]*openChunk{}, changed: map[*mark]bool{}}
}

func (r *rounds) add(d *document, m *mark) {
	key, offset := [2]text{d.Hostname, d.program()}, d.offset(r.zone)
	open := r.open[key]
	continues := open != nil && d.continues(open.header)
	if open == nil || !continues && (open.offset != offset || len(r.chunks[open.index].Text) >= chunkSize) {
		open = &openChunk{index: len(r.chunks), offset: offset}
		r.open[key] = open
		r.chunks = append(r.chunks, Chunk{Origin: parser.Origin{
			File: r.prefix + "/" + string(cmp.Or(key[0], "unknown")+"/"+cmp.Or(key[1], "unknown")),
			Host: string(key[0]), Service: serviceOf(string(key[1])), Zone: time.FixedZone("", offset),
		}})
	}
	chunk := &r.chunks[open.index]
	before := len(chunk.Text)
	chunk.Text, chunk.Origin.Written = d.appendLines(chunk.Text, continues), time.UnixMilli(d.millis).UTC()
	open.header, r.size = d.header, r.size+len(chunk.Text)-before
	m.add(d.sequence, d.id)
	r.changed[m] = true
}

// flush gives the round, if it has anything, and begins the next.
func (r *rounds) flush() error {
	if len(r.chunks) == 0 {
		return nil
	}
	round := &Round{Chunks: r.chunks, Marks: Marks{}}
	for m := range r.changed {
		round.Marks[m.name] = m.state()
	}
	r.chunks, r.size = nil, 0
	clear(r.open)
	clear(r.changed)
	r.failed = r.give(round)
	return r.failed
}
