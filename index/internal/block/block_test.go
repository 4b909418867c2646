package block

import (
	"fmt"
	"math/rand/v2"
	"sync"
	"testing"
	"time"

	"github.com/loglens/loglens/index/internal/wire"
	"github.com/loglens/loglens/internal/text/redact"
	"github.com/loglens/loglens/internal/varint"
	"github.com/loglens/loglens/parser"
)

func sampleRecords(n int) (records []parser.Record, size int) {
	rng := rand.New(rand.NewPCG(1, 1))
	origin := &parser.Origin{File: "heat-engine.log"}
	at := time.Date(2026, 3, 2, 9, 0, 0, 0, time.UTC)
	for i := range n {
		at = at.Add(time.Duration(rng.IntN(40)) * time.Millisecond)
		id := rand.NewPCG(uint64(i/30), 0).Uint64()
		text := fmt.Appendf(nil, "%s 27252 DEBUG heat.engine.scheduler [None req-%016x-4f00-%016x bob - - - - -] Task create from ResourceGroup \"kube_masters\" "+
			"Stack \"birch-%x\" running step %d /usr/lib/python3/dist-packages/heat/engine/scheduler.py:%d", at.Format("2006-01-02 15:04:05.000"), id, ^id, id>>16, rng.IntN(9), 200+rng.IntN(9))
		records = append(records, parser.Record{
			Origin: origin, Line: i + 1, Lines: 1, Time: at, Level: parser.Level(1 + i%3), Service: fmt.Sprint("service", i%5), PID: 27252,
			Logger: text[36:57], RequestID: text[64:106], User: text[107:110], Text: text, Message: text[122:],
		})
		size += len(text) + 1
	}
	return records, size
}

func TestRoundTrip(t *testing.T) {
	records, size := sampleRecords(2500)
	builder, reader := NewBuilder(), NewReader()
	for i := range records {
		builder.Add(&records[i])
	}
	blocks := builder.Finish(1)
	next, counted := 0, 0
	for _, b := range blocks {
		if err := reader.Open(b.Body); err != nil {
			t.Fatal(err)
		}
		if err := reader.Records(func(_ int, got *parser.Record) {
			want := records[next]
			if want.Origin, next = got.Origin, next+1; fmt.Sprint(*got) != fmt.Sprint(want) {
				t.Fatalf(" got %v\nwant %v", *got, want)
			}
		}); err != nil {
			t.Fatal(err)
		}
		encoded := varint.NewReader(b.Append(nil))
		if meta := ReadMeta(&encoded); fmt.Sprint(meta) != fmt.Sprint(b.Meta) || meta.LastLine != next {
			t.Errorf("Meta = %v, want %v", meta, b.Meta)
		}
		for _, g := range b.Groups {
			counted += g.Count
		}
	}
	if len(blocks) != size/Size+1 || next != len(records) || counted != next {
		t.Errorf("%d blocks with %d records, %d by their counts", len(blocks), next, counted)
	}
}

// FuzzReader takes the parts of a body before compression, which would hide them from the fuzzer.
func FuzzReader(f *testing.F) {
	builder := NewBuilder()
	records, _ := sampleRecords(2)
	records[1].Fields, records[1].LineMap = []parser.Field{{Key: []byte("k"), Value: records[1].User}}, []int{0}
	builder.Add(&records[0])
	builder.Add(&records[1])
	f.Add(builder.appendRows(nil), builder.text, builder.details.finish(builder.origins))
	f.Fuzz(func(t *testing.T, rows, text, details []byte) {
		var body []byte
		for _, part := range [][]byte{rows, text, details} {
			body = varint.AppendBytes(body, wire.Compress(nil, part))
		}
		reader, size := NewReader(), 0
		_ = reader.Open(body) == nil && reader.Records(func(int, *parser.Record) {}) == nil // as a stale block
		body = varint.AppendInt(body, redact.Version)
		if reader.Open(body) == nil && reader.Records(func(_ int, r *parser.Record) { size += len(r.Text) + 1 }) == nil && size != len(text) {
			t.Errorf("the records have %d of %d bytes", size, len(text))
		}
	})
}

func BenchmarkBuilder(b *testing.B) {
	records, size := sampleRecords(4000)
	for name, get := range map[string]func() *Builder{"new": NewBuilder, "reused": sync.OnceValue(NewBuilder)} {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(size))
			b.ReportAllocs()
			for b.Loop() {
				builder := get()
				for i := range records {
					builder.Add(&records[i])
				}
				builder.Finish(1)
			}
		})
	}
}
