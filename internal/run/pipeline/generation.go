package pipeline

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/index"
	"github.com/loglens/loglens/parser"
)

// generation is what one file of a log held between two rotations, under whatever name and compression.
type generation struct {
	// id is empty until something of it is stored.
	id string
	cursor
	tally *tally
	// born is the modification time of its file when it was first read, and touched is when it was last read.
	born, touched time.Time
	// missed is since when no file has held it, or zero.
	missed time.Time
}

// savedGeneration is the State of a Position.
type savedGeneration struct {
	Newlines int    `json:"newlines"`
	Digest   []byte `json:"digest"`
	// Marks has the tail and then the marks, each as a varint offset and eight bytes of hash.
	Marks   []byte    `json:"marks"`
	MidLine bool      `json:"mid_line,omitempty"`
	CutLine bool      `json:"cut_line,omitempty"`
	Born    time.Time `json:"born"`
	Touched time.Time `json:"touched"`
	Counts  tally     `json:"counts"`
}

func (g *generation) save() savedGeneration {
	s := savedGeneration{Newlines: g.lines, MidLine: g.midLine, CutLine: g.cutLine, Born: storable(g.born), Touched: storable(g.touched)}
	s.Digest, _ = g.digest.MarshalBinary() // never fails
	for _, m := range slices.Concat([]mark{g.tail}, g.marks) {
		s.Marks = binary.LittleEndian.AppendUint64(binary.AppendUvarint(s.Marks, uint64(m.offset)), m.sum)
	}
	return s
}

// storable returns t, or zero if JSON has no form for its year.
func storable(t time.Time) time.Time {
	if t = t.UTC(); t.Year() < 0 || t.Year() > 9999 {
		return time.Time{}
	}
	return t
}

func loadGeneration(p index.Position) (*generation, error) {
	var s savedGeneration
	g := &generation{id: p.Generation}
	err := json.Unmarshal(p.State, &s)
	if err == nil {
		err = g.digest.UnmarshalBinary(s.Digest)
	}
	for b := s.Marks; len(b) > 0; {
		offset, n := binary.Uvarint(b)
		if n <= 0 || len(b) < n+8 {
			g.marks = nil
			break
		}
		g.marks, b = append(g.marks, mark{int64(offset), binary.LittleEndian.Uint64(b[n:])}), b[n+8:]
	}
	if err == nil && len(g.marks) == 0 {
		err = errors.New("bad marks")
	}
	if err != nil {
		return nil, fmt.Errorf("the store's read position for %s is damaged: %w", p.Log, err)
	}
	g.tail, g.marks = g.marks[0], g.marks[1:]
	g.offset, g.lines, g.midLine, g.cutLine = p.Offset, s.Newlines, s.MidLine, s.CutLine
	g.born, g.touched, g.tally = s.Born, s.Touched, &s.Counts
	return g, nil
}

// batch stores one chunk together with the position at its end.
type batch struct {
	*index.Batch
	position index.Position
	state    savedGeneration
	err      error
}

func (b *batch) add(r *parser.Record) { b.Add(r) }

func (b *batch) compress() { b.Seal(nil, b.position) }

func (b *batch) seal(events incident.Events, c *tally) {
	b.state.Counts = *c
	b.state.Counts.First, b.state.Counts.Last = storable(c.First), storable(c.Last)
	b.position.State, b.err = json.Marshal(&b.state)
	b.Seal(events, b.position)
}
