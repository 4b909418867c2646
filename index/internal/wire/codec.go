// Package wire holds the checksum and the compression that the store's files share.
package wire

import (
	"fmt"
	"hash/crc32"
	"runtime"
	"sync"

	"github.com/klauspost/compress/zstd"

	"github.com/loglens/loglens/internal/varint"
)

// Checksum returns the CRC-32C of data.
func Checksum(data []byte) uint32 { return crc32.Checksum(data, crc32.MakeTable(crc32.Castagnoli)) }

// maxExpanded bounds what one damaged or hostile frame can make a reader allocate.
const maxExpanded = 1 << 30

// Codec compresses with zstd's fastest level. The zero value is ready, and safe for concurrent use.
type Codec struct {
	encoders  sync.Pool
	decoder   *zstd.Decoder
	decodeErr error
	once      sync.Once
}

// Compress appends the compressed form of data to dst.
func (c *Codec) Compress(dst, data []byte) []byte {
	encoder, ok := c.encoders.Get().(*zstd.Encoder)
	if !ok {
		// NewWriter fails only on an option out of range, and these are constants. Callers keep checksums of their own.
		// With the window set before the level, zstd's blocks stay at 128 KiB, and it builds half as many tables.
		encoder, _ = zstd.NewWriter(nil, zstd.WithWindowSize(512<<10), zstd.WithEncoderLevel(zstd.SpeedFastest),
			zstd.WithEncoderConcurrency(1), zstd.WithEncoderCRC(false), zstd.WithAllLitEntropyCompression(true))
	}
	defer c.encoders.Put(encoder)
	return encoder.EncodeAll(data, dst)
}

// Expand appends what Compress was given to dst.
func (c *Codec) Expand(dst, data []byte) ([]byte, error) {
	c.once.Do(func() {
		c.decoder, c.decodeErr = zstd.NewReader(nil, zstd.WithDecoderMaxMemory(maxExpanded),
			zstd.WithDecoderConcurrency(min(runtime.GOMAXPROCS(0), 16)))
	})
	if c.decodeErr != nil {
		return nil, c.decodeErr
	}
	out, err := c.decoder.DecodeAll(data, dst)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", varint.ErrCorrupt, err)
	}
	return out, nil
}
