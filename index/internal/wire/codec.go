// Package wire holds the checksum and the compression that the store's files share. All is safe for concurrent use.
package wire

import (
	"fmt"
	"hash/crc32"
	"runtime"
	"sync"

	"github.com/klauspost/compress/zstd"

	"github.com/loglens/loglens/internal/varint"
)

// maxExpanded bounds what one damaged or hostile frame can make a reader allocate.
const maxExpanded = 1 << 30

// zstd's constructors fail only on an option out of range, and these are constants.
var (
	encoders = sync.Pool{New: func() any {
		// With the window set before the level, zstd's blocks stay at 128 KiB, and it builds half as many tables.
		// Callers keep checksums of their own.
		encoder, _ := zstd.NewWriter(nil, zstd.WithWindowSize(512<<10), zstd.WithEncoderLevel(zstd.SpeedFastest),
			zstd.WithEncoderConcurrency(1), zstd.WithEncoderCRC(false), zstd.WithAllLitEntropyCompression(true))
		return encoder
	}}
	decoder = sync.OnceValue(func() *zstd.Decoder {
		decoder, _ := zstd.NewReader(nil, zstd.WithDecoderMaxMemory(maxExpanded),
			zstd.WithDecoderConcurrency(min(runtime.GOMAXPROCS(0), 16)))
		return decoder
	})
)

// Checksum returns the CRC-32C of data.
func Checksum(data []byte) uint32 { return crc32.Checksum(data, crc32.MakeTable(crc32.Castagnoli)) }

// Compress appends the compressed form of data to dst.
func Compress(dst, data []byte) []byte {
	encoder := encoders.Get().(*zstd.Encoder)
	defer encoders.Put(encoder)
	return encoder.EncodeAll(data, dst)
}

// Expand appends what Compress was given to dst.
func Expand(dst, data []byte) ([]byte, error) {
	out, err := decoder().DecodeAll(data, dst)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", varint.ErrCorrupt, err)
	}
	return out, nil
}
