package segment

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"testing"
	"time"

	"github.com/loglens/loglens/index/internal/block"
	"github.com/loglens/loglens/index/internal/token"
	"github.com/loglens/loglens/index/internal/wire"
	"github.com/loglens/loglens/parser"
)

type buffer struct{ bytes.Buffer }

func (b *buffer) WriteAt(data []byte, _ int64) (int, error) { return b.Write(data) }

// sample returns a sealed segment of n blocks, of which block i holds "word<i>".
func sample(t testing.TB, n int) ([]byte, Info) {
	var file buffer
	w, builder := NewWriter(&file, 1), block.NewBuilder()
	for i := range n {
		text := fmt.Append(nil, "req-1 word", i)
		builder.Add(&parser.Record{Origin: &parser.Origin{File: "a"}, Line: i + 1, Time: time.Unix(int64(i), 0), Text: text, RequestID: text[:5]})
		w.AddBlock(builder.Finish(7)[0])
		w.AddEvents(Events{Sequence: uint64(i + 1), Data: text})
	}
	if err := w.Seal(); err != nil {
		t.Fatal(err)
	}
	return file.Bytes(), w.Info
}

func TestTokensPickBlocks(t *testing.T) {
	data, info := sample(t, 3)
	tokens, _ := NewReader("s", bytes.NewReader(data), info, new(Cache)).Tokens()
	for word := range 3 {
		for b := range 3 {
			if got := tokens(b, token.Probes(fmt.Append(nil, "word", word), false)[0]); got != (b == word) {
				t.Errorf("word%d in block %d: %v", word, b, got)
			}
		}
	}
}

// FuzzReader mends the checksums of its input, so that what is behind them gets tried.
func FuzzReader(f *testing.F) {
	data, info := sample(f, 3)
	f.Add(data, uint16(info.Directory))
	f.Add(data[:len(data)/2], uint16(0))
	f.Fuzz(func(t *testing.T, data []byte, directory uint16) {
		data = bytes.Clone(data)
		for rest := data; len(rest) >= headerSize; {
			end := headerSize + int(binary.LittleEndian.Uint32(rest[9:]))
			if end < headerSize || end > len(rest) {
				break
			}
			binary.LittleEndian.PutUint32(rest[4:], wire.Checksum(rest[8:end]))
			rest = rest[end:]
		}
		r := NewReader("s", bytes.NewReader(data), Info{Size: int64(len(data)), Directory: int64(directory)}, new(Cache))
		damage, _ := r.Check()
		blocks, _ := r.Blocks()
		tokens, _ := r.Tokens()
		for i := range blocks {
			if tokens != nil {
				tokens(i, uint64(directory)*0x9e3779b97f4a7c15)
			}
			if err := r.OpenBlock(i, block.NewReader(), new([]byte)); err != nil && damage == nil {
				t.Errorf("Check missed that block %d cannot be read: %v", i, err)
			}
		}
	})
}

// BenchmarkOpen has the two things that a search asks of each segment, with and without the means that make them cheap.
func BenchmarkOpen(b *testing.B) {
	data, info := sample(b, 1000)
	open := func(cache *Cache) *Reader { return NewReader("s", bytes.NewReader(data), info, cache) }
	kept, probe := new(Cache), token.Probes([]byte("word7"), false)[0]
	for name, ask := range map[string]func(){
		"blocks/cached":      func() { _, _ = open(kept).Blocks() },
		"blocks/read":        func() { _, _ = open(new(Cache)).Blocks() },
		"filters/one slice":  func() { mayHold, _ := open(kept).Tokens(); mayHold(7, probe) },
		"filters/all slices": func() { _, _ = open(kept).Filters() },
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				ask()
			}
		})
	}
}
