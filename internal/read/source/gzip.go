package source

import (
	"bufio"
	"bytes"
	"errors"
	"io"

	"github.com/klauspost/compress/gzip"
)

// gzipReader reads the members of a gzip file. Unlike the library's reader, it tells what follows them from damage.
type gzipReader struct {
	*gzip.Reader
	packed *bufio.Reader
}

func newGzipReader(r io.Reader) (io.ReadCloser, error) {
	packed := bufio.NewReader(r)
	z, err := gzip.NewReader(packed)
	if err != nil {
		return nil, err
	}
	z.Multistream(false)
	return gzipReader{z, packed}, nil
}

func (g gzipReader) Read(p []byte) (int, error) {
	n, err := g.Reader.Read(p)
	if !errors.Is(err, io.EOF) {
		return n, err
	}
	rest, err := g.packed.Peek(g.packed.Size())
	switch {
	case hasPrefix(rest, "\x1f"):
		err = g.Reset(g.packed)
		g.Multistream(false)
	case len(bytes.Trim(rest, "\x00\r\n")) > 0 || err == nil:
		err = problemf("other data follows the end of its gzip stream, and was not read")
	}
	return n, err
}
