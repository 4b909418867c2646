// Package backend is the contract between a Store and the place that holds its data.
package backend

import (
	"context"
	"slices"
	"time"

	"github.com/cespare/xxhash/v2"

	"github.com/loglens/loglens/index/internal/block"
	"github.com/loglens/loglens/index/internal/query"
	"github.com/loglens/loglens/parser"
)

// Backend holds a store's data. All methods are safe for concurrent use, and behave as the Store's of the same name.
// The Store calls those that change something only if it was opened for writing, but for Replay and Amend.
type Backend interface {
	Searcher

	// Append takes over a batch. After an error from it or from Commit, Positions says what has to be read again.
	Append(ctx context.Context, b *Batch) error
	Commit(ctx context.Context) error
	Positions(ctx context.Context, log string) ([]Position, error)
	DropPosition(log, generation string)

	// Events gives the events committed after a cursor, each in a slice of its own, and returns the cursor of the last.
	Events(ctx context.Context, after string, fn func([]byte) error) (string, error)
	// Replay gives all records, those of one stream in order, and calls end after each run of one stream.
	// With replace, what end returns takes the place of the stored events.
	Replay(ctx context.Context, replace bool, fn func(*parser.Record), end func() []byte) error

	// SaveReport replaces the encoded report, which is opaque and carries its own checksum.
	// Where there are several writers, it leaves in place one that was derived at a later cursor.
	SaveReport(ctx context.Context, data []byte, cursor string) error
	// Report returns the encoded report and a name for that version of it, which is empty if there is none.
	// It need return no data if the version is the one that the caller knows.
	Report(ctx context.Context, known string) (data []byte, version string, err error)

	// Document returns a small document, or nil if there is none. Amend replaces it atomically, also for a reader.
	Document(ctx context.Context, name string) ([]byte, error)
	Amend(ctx context.Context, name string, amend Amendment) error

	Claim(ctx context.Context, key string) (bool, error)
	Trim(ctx context.Context, before time.Time, maxBytes int64) error
	Size(ctx context.Context) (int64, error)
	// Check returns a sentence for each damage found, and Rebuild one for each loss.
	Check(ctx context.Context) ([]string, error)
	Rebuild(ctx context.Context) ([]string, error)
	// CacheDir returns a directory for derived files, which may not be writable, or "".
	CacheDir() string
	Location() string
	Close() error
}

// Amendment makes a document's new content of what Document returns. It may be called again after a conflict.
type Amendment func(old []byte, err error) ([]byte, error)

// Searcher finds committed records. However it picks candidates, the filter's Matcher decides what is a hit.
// Where data is damaged it answers from the rest, and then returns an error that wraps ErrDamaged.
type Searcher interface {
	// Search gives the hits in the order of moment, file, stream and line, or the reverse.
	Search(ctx context.Context, f *query.Filter, page Page, fn func(*Hit) error) error
	// Tally counts the hits in each bucket. The filter's times lie within the buckets.
	Tally(ctx context.Context, f *query.Filter, buckets Buckets) ([]int, error)
	// Around returns the record that covers a line and n on each side. Where several generations of the file have that
	// line, it takes the one whose record is nearest to the time, or the newest if that is zero.
	Around(ctx context.Context, at Place, n int) ([]Record, error)
}

// Place is a line of a file, at about a time.
type Place struct {
	File string
	Line int
	Time time.Time
}

// Batch is one chunk of one log. A block.Reader gives the records of its blocks.
type Batch struct {
	Blocks   []*block.Block
	Events   []byte
	Position Position
}

// Position is index.Position.
type Position struct {
	Log, Generation string
	Start, Offset   int64
	State           []byte
}

// Stream returns the block.Meta.Stream of the position's generation.
func (p *Position) Stream() uint64 { return xxhash.Sum64String(p.Log + "\x00" + p.Generation) }

// Without returns a copy of one log's positions that lacks a generation.
func Without(positions []Position, generation string) []Position {
	return slices.DeleteFunc(slices.Clone(positions), func(p Position) bool { return p.Generation == generation })
}

// Page says which of the hits are wanted. A Limit of zero means all.
type Page struct {
	Offset, Limit, Context int
	Newest                 bool
}

// Buckets divides time, in Unix microseconds, into Count equal parts. A single bucket takes in all of time.
type Buckets struct {
	Start, Width int64
	Count        int
}

// Of returns the bucket that a moment falls in.
func (b Buckets) Of(moment int64) int {
	if b.Count == 1 {
		return 0
	}
	return int(max(min((moment-b.Start)/b.Width, int64(b.Count-1)), 0))
}
