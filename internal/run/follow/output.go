package follow

import (
	"bytes"
	"errors"
	"io"
	"sync/atomic"
	"time"
)

const (
	// A write is waited for during writePatience, and what is still unwritten at the end during closePatience.
	writePatience, closePatience = 100 * time.Millisecond, 2 * time.Second
	// An Output holds at most so many writes and bytes.
	maxWrites, maxUnwritten = 1 << 14, 16 << 20
)

var errNotRead = errors.New("the output is not being read")

// Output keeps a stream that nobody reads, such as a full pipe or a paused terminal, from stopping the follower.
// Each Write arrives whole and in order, or else fails. It is safe for concurrent use.
type Output struct {
	writes    chan write
	unwritten atomic.Int64
	closed    chan struct{}
}

// write is text for the stream. One with none ends the Output.
type write struct {
	text []byte
	done chan error
}

// NewOutput returns an Output to w. The caller closes it.
func NewOutput(w io.Writer) *Output {
	o := &Output{writes: make(chan write, maxWrites), closed: make(chan struct{})}
	go func() {
		defer close(o.closed)
		for next := <-o.writes; next.text != nil; next = <-o.writes {
			_, err := w.Write(next.text)
			o.unwritten.Add(-int64(len(next.text)))
			next.done <- err
		}
	}()
	return o
}

// Write waits a moment for a stream that keeps up, and not at all for one that is behind.
func (o *Output) Write(text []byte) (int, error) {
	size := int64(len(text))
	if size == 0 {
		return 0, nil
	}
	next, ahead := write{bytes.Clone(text), make(chan error, 1)}, o.unwritten.Add(size)-size
	if ahead > maxUnwritten || !o.offer(next) {
		o.unwritten.Add(-size)
		return 0, errNotRead
	}
	if ahead == 0 {
		select {
		case err := <-next.done:
			return len(text), err
		case <-time.After(writePatience):
		}
	}
	return len(text), nil
}

func (o *Output) offer(w write) bool {
	select {
	case o.writes <- w:
		return true
	default:
		return false
	}
}

// Unwritten returns how many bytes wait for the stream.
func (o *Output) Unwritten() int64 { return o.unwritten.Load() }

// Close gives the stream a last moment to take what waits.
func (o *Output) Close() {
	o.offer(write{})
	select {
	case <-o.closed:
	case <-time.After(closePatience):
	}
}
