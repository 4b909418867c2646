// Package source finds the logs in what an operator brings: files, directories, stdin, and archives nested in any way.
//
// List names the files on disk without opening them. Entry.Walk then streams the logs in one of them. Nothing is
// written to disk, and no path or link inside an archive is ever resolved.
package source

import (
	"io"
	"os"
	"sync/atomic"
	"time"

	"github.com/loglens/loglens/parser"
)

// HeadSize is how much of a log Log.Head shows.
const HeadSize = 64 << 10

// Options apply to every file of a listing.
type Options struct {
	Limits Limits
	// Zone overrides an archive's own record of its zone. Without either, the zone is the local one.
	Zone *time.Location
	// Host is for the logs whose place names no host.
	Host string
	// Base, if set, is a directory that holds all the paths. It is left out of file names, and names no host.
	Base string
	// Stdin is what "-" reads. Nil means os.Stdin.
	Stdin io.Reader
	// Exclude has patterns of path.Match for the files and directories to leave out below the paths, and in archives.
	Exclude []string
	// Siblings adds the rotated files beside a file that is named as an argument, marked Sibling.
	Siblings bool
	// Consumed, if set, counts the bytes read from disk and stdin.
	Consumed *atomic.Int64
}

// Log is one stream of text, or the reason why a file gives none.
// Head, Text and File are valid only until the function that received the Log returns.
type Log struct {
	Origin parser.Origin
	Name
	// Bundle is the sosreport or must-gather that holds the log, or nil. It is complete once the walk has ended.
	Bundle *Bundle
	// Member is set for a file inside an archive.
	Member bool
	// Note is something to know that is no fault.
	Note string
	// Problem says why the file cannot be read.
	Problem error

	// Text is the whole log in UTF-8. It is nil if there is a Problem, or if Note says why the file was passed over.
	Text io.Reader
	// Head is the start of Text, valid until Text is read. If it is shorter than HeadSize, no more can be read.
	Head []byte
	// File is set if Text is exactly the bytes of this regular file.
	File *os.File
	// Framed is set if Text comes out of an archive or decompressor, and so ends with an error unless it is complete.
	Framed bool
	// Dated is set if Head holds a time with a year.
	Dated bool

	dated evidence
	entry *Entry
}

// Name is what a file's path says about the log that it belongs to.
type Name struct {
	// Key is the log's host, directory and name without the rotation suffix. It leaves out the archive's own name.
	Key string
	// Stem is the file's name without the rotation suffix.
	Stem string
	// Rotated is set if there is such a suffix.
	Rotated bool
	// Journal is set for journal dumps and syslog files, which repeat each other's lines.
	Journal bool
}
