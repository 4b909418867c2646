package pipeline

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"github.com/loglens/loglens/index"
	"github.com/loglens/loglens/internal/text/redact"
	"github.com/loglens/loglens/internal/varint"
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
	Key     int       `json:"key,omitempty"`
	Born    time.Time `json:"born"`
	Touched time.Time `json:"touched"`
	Counts  tally     `json:"counts"`
}

// state returns a batch's state for the generation as it stands now.
func (g *generation) state() func(tally) any {
	s := savedGeneration{Newlines: g.lines, MidLine: g.midLine, CutLine: g.cutLine, Key: int(g.key)}
	s.Born, s.Touched = storable(g.born), storable(g.touched)
	s.Digest, _ = g.digest.MarshalBinary() // never fails
	for _, m := range slices.Concat([]mark{g.tail}, g.marks) {
		s.Marks = binary.LittleEndian.AppendUint64(binary.AppendUvarint(s.Marks, uint64(m.offset)), m.sum)
	}
	return func(counts tally) any {
		s.Counts = counts
		return &s
	}
}

func loadGeneration(p index.Position) (*generation, error) {
	var s savedGeneration
	g := &generation{id: p.Generation}
	err := json.Unmarshal(p.State, &s)
	if err == nil {
		err = g.digest.UnmarshalBinary(s.Digest)
	}
	marks := varint.NewReader(s.Marks)
	for marks.Len() > 0 && marks.Err() == nil {
		g.marks = append(g.marks, mark{int64(marks.Uint()), marks.Fixed64()})
	}
	if err == nil && (marks.Err() != nil || len(g.marks) == 0) {
		err = errors.New("bad marks")
	}
	if err != nil {
		return nil, damagedPosition(p.Log, err)
	}
	g.tail, g.marks = g.marks[0], g.marks[1:]
	g.offset, g.lines, g.midLine, g.cutLine = p.Offset, s.Newlines, s.MidLine, s.CutLine
	g.born, g.touched, g.tally = s.Born, s.Touched, &s.Counts
	g.key = redact.UnfinishedKey(max(s.Key, 0))
	return g, nil
}
