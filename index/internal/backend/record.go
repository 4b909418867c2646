package backend

import (
	"time"

	"github.com/loglens/loglens/index/internal/block"
	"github.com/loglens/loglens/parser"
)

// Record is index.Record.
type Record struct {
	File                       string
	Line, Lines                int
	Time                       *time.Time
	Level, Service, Host       string
	Logger                     string
	RequestID, GlobalRequestID string
	User, Project              string
	Text, Message              string
}

// Hit is a record that matched, with its neighbours in its log.
type Hit struct {
	Record
	// Moment is as in block.Row.
	Moment        int64
	Before, After []Record
	// Block is the record's block, as its part listed it, and Row its place there.
	Block *block.Meta
	Row   int
}

// NewRecord copies a parser's record.
func NewRecord(r *parser.Record) Record {
	text := string(r.Text)
	// Most values are part of the text, and can share its memory.
	share := func(value []byte) string {
		if at := cap(r.Text) - cap(value); at >= 0 && at+len(value) <= len(text) && text[at:at+len(value)] == string(value) {
			return text[at : at+len(value)]
		}
		return string(value)
	}
	record := Record{
		File: r.Origin.File, Line: r.Line, Lines: r.Lines, Level: r.Level.String(), Service: r.Service, Host: r.Host,
		Logger: share(r.Logger), RequestID: share(r.RequestID), GlobalRequestID: share(r.GlobalRequestID),
		User: share(r.User), Project: share(r.Project), Text: text, Message: share(r.Message),
	}
	if !r.Time.IsZero() {
		record.Time = new(r.Time)
	}
	return record
}
