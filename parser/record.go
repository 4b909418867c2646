package parser

import (
	"bytes"
	"time"
)

// Origin is what is known of a log before its first line is read. It must not change once a Parser has it.
type Origin struct {
	// File opens as printed; inside an archive it is "archive!member".
	File string
	// Host is the machine that wrote the log, where its place or its archive tells.
	Host string
	// Service is the program that wrote the log, such as "heat-engine", where its name tells.
	Service string
	// Namespace, Pod and Container are set for a container's log.
	Namespace, Pod, Container string

	// Zone applies to times that carry none. Nil means UTC.
	Zone *time.Location
	// Written is a time at or after the log's last line. It gives a year to times that carry none.
	Written time.Time
	// Format overrides detection unless it is empty.
	Format Format
	// MaxRecord is the size in bytes at which a record is cut and marked. Zero means 1 MiB.
	MaxRecord int

	// Paste names the argument that the log came from, if that is small enough to be lines that somebody chose.
	// Logs with the same Paste are judged together.
	Paste string
	// ForcePaste makes it a paste whatever it holds.
	ForcePaste bool
	// Mixed is set for a part of a log of any size that [IsMixed].
	Mixed bool
}

// Format names the shape of a record's body, whatever wraps it.
type Format string

// The formats that a Record can have.
const (
	Text      Format = "text"       // no known shape
	Oslo      Format = "oslo"       // oslo.log text, devstack's forms too
	OsloJSON  Format = "oslo-json"  // oslo.log's JSON and Fluent formatters
	Journal   Format = "journal"    // a journal or syslog line whose body has no shape of its own
	Agent     Format = "agent"      // heat-config, os-refresh-config and their kin
	Script    Format = "script"     // the output of a deployment script
	Klog      Format = "klog"       // classic, old klogr and structured
	KlogJSON  Format = "klog-json"  // Kubernetes' JSON and zap's
	GoPanic   Format = "go-panic"   // a panic with its goroutine dump
	CloudInit Format = "cloud-init" // cloud-init.log and cloud-init's output
	Console   Format = "console"    // a server's console: kernel, Ignition, DHCP
	HTTP      Format = "http"       // Apache and uWSGI access and error logs
	CLI       Format = "cli"        // one row or object that openstack, kubectl, oc or clusterctl printed
)

// Level is a record's severity.
type Level uint8

// The levels, in rising order.
const (
	NoLevel Level = iota
	Debug
	Info
	Warning
	Error
	Critical
)

var levelNames = [...]string{"", "debug", "info", "warning", "error", "critical"}

// String returns the level's name in lower case, or "" for NoLevel.
func (l Level) String() string {
	if int(l) >= len(levelNames) {
		return ""
	}
	return levelNames[l]
}

// Field is one key and value of a structured record, with its quoting undone.
type Field struct {
	Key, Value []byte
}

// Record is one log entry, already redacted: a line, or a line with its traceback or continuation lines.
//
// A Record and its slices are valid only until the function that received it returns. Its strings may be kept.
type Record struct {
	Origin *Origin
	// Line is the first physical line, counted from 1, and Lines is how many the record covers.
	Line, Lines int
	// Time is zero where the record has none.
	Time   time.Time
	Level  Level
	Format Format
	// Host and Service come from the record's wrapper or logger, or else from Origin.
	Host, Service string
	PID           int

	// Logger is oslo's module, klog's logger name or the agent's program.
	Logger []byte
	// RequestID is the service's own ID with its "req-", or a reconcileID. GlobalRequestID is the caller's.
	RequestID, GlobalRequestID []byte
	// User and Project are names or IDs, and empty where the log has a dash.
	User, Project []byte
	// Instance is the UUID of oslo's "[instance: ...]".
	Instance []byte
	// Fields holds the pairs of a structured record in order. A key may repeat.
	Fields []Field

	// Text is the record as the log has it, without the final newline.
	Text []byte
	// Message is what the program said: wrappers, header, traceback prefixes and DEBUG suffix removed, quoting undone.
	Message []byte
	// LineMap gives, for each line of Message, its distance in physical lines from Line.
	// It is nil where line i of Message stands on physical line Line+i.
	LineMap []int
}

// PassedOver reports whether [Parser.Pick] left r unread. It then has only its Origin, Line, Time, Level, Format,
// Host, Service, PID and Logger, and stands for one like record on each of its Lines.
func (r *Record) PassedOver() bool { return r.Text == nil && r.Message == nil }

// Field returns the value of the first field with that key, or nil.
func (r *Record) Field(key string) []byte {
	for i := range r.Fields {
		if string(r.Fields[i].Key) == key {
			return r.Fields[i].Value
		}
	}
	return nil
}

// LineAt returns the number of the physical line that holds the byte of Message at offset.
func (r *Record) LineAt(offset int) int {
	i := bytes.Count(r.Message[:min(offset, len(r.Message))], []byte{'\n'})
	if len(r.LineMap) > 0 {
		i = r.LineMap[min(i, len(r.LineMap)-1)]
	}
	return r.Line + min(i, max(r.Lines-1, 0))
}
