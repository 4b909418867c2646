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
	record := Record{
		File: r.Origin.File, Line: r.Line, Lines: r.Lines, Level: r.Level.String(), Service: r.Service, Host: r.Host,
		Logger: string(r.Logger), RequestID: string(r.RequestID), GlobalRequestID: string(r.GlobalRequestID),
		User: string(r.User), Project: string(r.Project), Text: string(r.Text), Message: string(r.Message),
	}
	if !r.Time.IsZero() {
		record.Time = new(r.Time)
	}
	return record
}
