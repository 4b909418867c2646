package index_test

import (
	"context"
	"fmt"
	"log"

	"github.com/loglens/loglens/index"
	"github.com/loglens/loglens/parser"
)

func Example() {
	const text = `2026-03-02 09:14:02.005 7 INFO heat.engine.stack [-] Stack CREATE IN_PROGRESS (birch): Stack CREATE started
2026-03-02 09:14:31.120 7 INFO heat.engine.stack [-] Stack CREATE FAILED (birch): Timed out
`
	ctx := context.Background()
	store := index.OpenMemory()
	defer store.Close()

	batch := store.NewBatch()
	parser.New(&parser.Origin{File: "heat-engine.log"}).Parse([]byte(text), 1, batch.Add)
	batch.Seal(nil, index.Position{Log: "heat-engine.log", Offset: int64(len(text))})
	if err := store.Append(ctx, batch); err != nil {
		log.Panic(err)
	}
	if err := store.Commit(ctx); err != nil {
		log.Panic(err)
	}

	query, err := index.ParseQuery(`birch "timed out"`)
	if err != nil {
		log.Panic(err)
	}
	if err := store.Search(ctx, index.Search{Query: query}, func(hit index.Hit) error {
		fmt.Printf("%s:%d %s\n", hit.File, hit.Line, hit.Message)
		return nil
	}); err != nil {
		log.Panic(err)
	}
	// Output: heat-engine.log:2 Stack CREATE FAILED (birch): Timed out
}
