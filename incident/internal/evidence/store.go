package evidence

import (
	"maps"
	"path"

	"github.com/loglens/loglens/incident/internal/event"
)

// Log is what one service on one host wrote to one file.
type Log struct {
	event.Source
	Stream   *Stream
	First    int64
	LastLine int
}

// streamKey is the same for a log's rotated files.
type streamKey struct{ host, directory, service string }

// Stream is everything that one service on one host wrote.
type Stream struct {
	Host, Service string
	First, Last   int64
	// Workers holds the last time of each heat-engine process.
	Workers map[int]int64
	// Reconnected is when it last got its queue back.
	Reconnected int64
}

// Store holds the logs and the errors that name no subject.
type Store struct {
	Logs    map[event.Source]*Log
	streams map[streamKey]*Stream
	errors  map[kindKey]*ErrorKind
}

// NewStore returns an empty Store.
func NewStore() *Store {
	return &Store{Logs: map[event.Source]*Log{}, streams: map[streamKey]*Stream{}, errors: map[kindKey]*ErrorKind{}}
}

// Cover returns the log of a span, extended by it.
func (s *Store) Cover(span event.Span) *Log {
	log := s.Logs[span.Source]
	if log == nil {
		log = &Log{Source: span.Source}
		Own(&log.File, &log.Host, &log.Service, &log.Paste)
		key := streamKey{log.Host, path.Dir(log.File), log.Service}
		if s.streams[key] == nil {
			s.streams[key] = &Stream{Host: log.Host, Service: log.Service, Workers: map[int]int64{}}
		}
		log.Stream, s.Logs[log.Source] = s.streams[key], log
	}
	log.First, log.LastLine = Earliest(log.First, span.First), max(log.LastLine, span.LastLine)
	stream := log.Stream
	stream.First, stream.Last = Earliest(stream.First, span.First), max(stream.Last, span.Last)
	for _, w := range span.Workers {
		stream.Workers[w.PID] = max(stream.Workers[w.PID], w.Last)
	}
	return log
}

// Add takes an event that is no analyser's own.
func (s *Store) Add(log *Log, e *event.Event) {
	switch {
	case e.Kind == event.Reconnect:
		log.Stream.Reconnected = max(log.Stream.Reconnected, e.Time)
	case e.Kind == event.Error && e.Quote != nil:
		s.addError(log, e)
	}
}

// Forget drops the errors and logs that ended before the cutoff.
func (s *Store) Forget(c Cutoff) {
	s.errors = Without(s.errors, func(_ kindKey, k *ErrorKind) bool {
		k.errors = Without(k.errors, func(_ errorKey, e *Error) bool { return c.Old(e.Last) })
		return c.Old(k.Last)
	})
	for _, stream := range s.streams {
		maps.DeleteFunc(stream.Workers, func(_ int, last int64) bool { return c.Old(last) })
		if c.Old(stream.First) && !c.Old(stream.Last) {
			stream.First = int64(c)
		}
	}
	s.Logs = Without(s.Logs, func(_ event.Source, log *Log) bool { return c.Old(log.Stream.Last) })
	s.streams = Without(s.streams, func(_ streamKey, stream *Stream) bool { return c.Old(stream.Last) })
}
