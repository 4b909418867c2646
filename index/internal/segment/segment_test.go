package segment

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"testing"
	"time"

	"github.com/loglens/loglens/index/internal/block"
	"github.com/loglens/loglens/index/internal/scan"
	"github.com/loglens/loglens/index/internal/token"
	"github.com/loglens/loglens/index/internal/wire"
	"github.com/loglens/loglens/parser"
)

type buffer struct{ bytes.Buffer }

func (b *buffer) WriteAt(data []byte, _ int64) (int, error) { return b.Write(data) }

// sample returns a sealed segment of three blocks, of which block i holds "word<i>".
func sample(t testing.TB, codec *wire.Codec) ([]byte, Info) {
	var file buffer
	w, builder := NewWriter(&file, 1, codec), block.NewBuilder(codec)
	for i := range 3 {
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
	codec := new(wire.Codec)
	data, info := sample(t, codec)
	tokens, _ := NewReader("s", bytes.NewReader(data), info, codec, new(Cache)).Tokens(new(scan.Scratch))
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
	codec := new(wire.Codec)
	data, info := sample(f, codec)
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
		r := NewReader("s", bytes.NewReader(data), Info{Size: int64(len(data)), Directory: int64(directory)}, codec, new(Cache))
		damage, _ := r.Check()
		blocks, _ := r.Blocks()
		tokens, _ := r.Tokens(new(scan.Scratch))
		for i := range blocks {
			if tokens != nil {
				tokens(i, uint64(directory)*0x9e3779b97f4a7c15)
			}
			if err := r.OpenBlock(i, block.NewReader(codec), new([]byte)); err != nil && damage == nil {
				t.Errorf("Check missed that block %d cannot be read: %v", i, err)
			}
		}
	})
}
