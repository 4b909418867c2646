package source

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"

	"github.com/klauspost/compress/zstd"
	"github.com/mikelolasagasti/xz"
)

// problem is an error already worded for the operator. It follows the file's name, so it does not repeat it.
type problem struct {
	text  string
	cause error
}

func (p *problem) Error() string { return p.text }
func (p *problem) Unwrap() error { return p.cause }

func problemf(format string, args ...any) error { return &problem{text: fmt.Sprintf(format, args...)} }

// explain words an error from the file system or a decoder.
func explain(err error, limits Limits) error {
	is := func(targets ...error) bool {
		return slices.ContainsFunc(targets, func(target error) bool { return errors.Is(err, target) })
	}
	_, worded := errors.AsType[*problem](err)
	path, onDisk := errors.AsType[*fs.PathError](err)
	switch {
	case err == nil, worded, is(context.Canceled, context.DeadlineExceeded):
		return err
	case is(fs.ErrPermission):
		return &problem{"permission denied; run with sudo, or as a member of the group that owns it", err}
	case is(fs.ErrNotExist):
		return &problem{"no such file or directory", err}
	case onDisk:
		return &problem{path.Err.Error(), err}
	case is(xz.ErrMemlimit, zstd.ErrWindowSizeExceeded, zstd.ErrDecoderSizeExceeded):
		most := sizeText(limits.MaxDecoderMemory)
		return pastLimit("--max-decoder-memory", "it needs more than %s of memory to unpack", most)
	case is(io.ErrUnexpectedEOF, io.EOF, xz.ErrBuf):
		return &problem{"truncated: it ends before its data does; copy or download it again", io.ErrUnexpectedEOF}
	}
	return &problem{"corrupt: " + err.Error(), err}
}

// explained is the reader of a log's text. It words its errors, and tells the walker that they have been seen.
type explained struct {
	r io.Reader
	w *walker
}

func (e explained) Read(p []byte) (int, error) {
	n, err := e.r.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		err = explain(err, e.w.limits)
		e.w.reported = err.Error()
	}
	return n, err
}

// sticky repeats the first error of r, which a bufio.Reader would hand out only once.
type sticky struct {
	r   io.Reader
	err error
}

func (s *sticky) Read(p []byte) (n int, err error) {
	if s.err == nil {
		n, s.err = s.r.Read(p)
	}
	return n, s.err
}
