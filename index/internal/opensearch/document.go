package opensearch

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/loglens/loglens/index/internal/backend"
	"github.com/loglens/loglens/index/internal/block"
	"github.com/loglens/loglens/index/internal/wire"
	"github.com/loglens/loglens/internal/read/osclient"
	"github.com/loglens/loglens/internal/varint"
)

const dayLayout = "2006.01.02"

// blockDocument is a block as it is written. Its ID is its batch's, a colon and its place in the batch.
type blockDocument struct {
	ID     string `json:"id"`
	Batch  string `json:"batch"`
	Stream string `json:"stream"`
	// File is a digest. Start is the offset of the block's batch, which orders a stream.
	File      string   `json:"file"`
	Start     int64    `json:"start"`
	FirstLine int      `json:"first_line"`
	LastLine  int      `json:"last_line"`
	Oldest    int64    `json:"oldest"`
	Newest    int64    `json:"newest"`
	Labels    []string `json:"labels"`
	Tokens    string   `json:"tokens"`
	Meta      []byte   `json:"meta"`
	Body      []byte   `json:"body"`
}

// eventsDocument has its batch's ID. A batch with no events need have none.
type eventsDocument struct {
	Events []byte `json:"events"`
}

// digest returns a short name for text of any length and encoding.
func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:12])
}

// batchID is the day of the batch's newest record, a dash, and a digest of its place in its log and its records.
func batchID(b *backend.Batch, now time.Time) string {
	at, sum := &b.Position, sha256.New()
	fmt.Fprintf(sum, "%q %q %d %d\n", at.Log, at.Generation, at.Start, at.Offset)
	if at.Log == "" { // it is no log's, so the same text again is more text
		sum.Write([]byte(nonce()))
	}
	newest := int64(block.NoTime)
	for _, one := range b.Blocks {
		sum.Write(one.Body)
		newest = max(newest, one.Newest)
	}
	day := time.UnixMicro(newest)
	if newest < 0 || day.After(now.Add(24*time.Hour)) { // a wrong clock must not put it beyond retention
		day = now
	}
	return day.UTC().Format(dayLayout) + "-" + hex.EncodeToString(sum.Sum(nil)[:12])
}

func dayOf(batch string) string {
	day, _, _ := strings.Cut(batch, "-")
	return day
}

func batchOf(blockID string) string {
	batch, _, _ := strings.Cut(blockID, ":")
	return batch
}

func streamName(stream uint64) string { return strconv.FormatUint(stream, 16) }

func (s *Store) encodeBatch(b *backend.Batch) (id string, items []osclient.Item, err error) {
	id = batchID(b, time.Now())
	reader := block.NewReader()
	for i, one := range b.Blocks {
		item, err := s.encodeBlock(reader, &stored{one.Meta, fmt.Sprintf("%s:%05d", id, i), b.Position.Start, one.Body})
		if err != nil {
			return "", nil, err
		}
		items = append(items, item)
	}
	if len(b.Events) > 0 {
		item, err := s.encodeEvents(id, b.Events)
		return id, append(items, item), err
	}
	return id, items, nil
}

func (s *Store) encodeBlock(reader *block.Reader, b *stored) (osclient.Item, error) {
	tokens, err := tokensOf(reader, b.body)
	if err != nil {
		return nil, err
	}
	return osclient.Put(s.batchIndex(b.id), b.id, &blockDocument{
		ID: b.id, Batch: batchOf(b.id), Stream: streamName(b.Stream), File: digest(b.File), Start: b.start,
		FirstLine: b.FirstLine, LastLine: b.LastLine, Oldest: b.Oldest, Newest: b.Newest,
		Labels: labelsOf(&b.Meta), Tokens: tokens, Meta: seal(b.Append(nil)), Body: seal(b.body),
	})
}

func (s *Store) encodeEvents(batch string, events []byte) (osclient.Item, error) {
	return osclient.Put(s.batchIndex(batch), batch, eventsDocument{pack(events)})
}

// seal returns a copy of data behind its checksum, and unseal checks it.
func seal(data []byte) []byte {
	return append(binary.LittleEndian.AppendUint32(make([]byte, 0, 4+len(data)), wire.Checksum(data)), data...)
}

func unseal(sealed []byte) ([]byte, error) {
	if len(sealed) < 4 || binary.LittleEndian.Uint32(sealed) != wire.Checksum(sealed[4:]) {
		return nil, varint.ErrCorrupt
	}
	return sealed[4:], nil
}

// pack compresses and seals.
func pack(data []byte) []byte { return seal(wire.Compress(nil, data)) }

func unpack(packed []byte) ([]byte, error) {
	data, err := unseal(packed)
	if err != nil {
		return nil, err
	}
	return wire.Expand(nil, data)
}

// damaged returns the error for a document that cannot be read.
func (s *Store) damaged(id string, cause error) error {
	return &backend.DamageError{Part: s.Location(), Cause: fmt.Errorf("document %s: %w", id, cause)}
}
