package pipeline

import (
	"io"

	"github.com/cespare/xxhash/v2"

	"github.com/loglens/loglens/internal/read/source"
)

// copies are the last few logs that began with one line. They belong to whoever has waited for last to be closed.
type copies struct {
	cursors []*cursor
	logs    []original
	last    chan struct{}
	// tails is set where they are one log in several sosreports, which may begin with any line.
	tails *overlap
}

// original is a log that has been read. plain is set if it is a file that can be read again.
type original struct {
	file, stem string
	plain      source.Disk
}

// read reads what none of the earlier copies had.
func (c *copies) read(e *engine, entry *source.Entry, log *source.Log, f *feed, in *input) {
	at := newCursor()
	f.text, f.cursor, f.tally = log.Text, &at, &in.tally
	f.tails = c.tails
	if len(c.cursors) > 0 {
		var r resumed
		if log.File != nil {
			r = resumeFile(log.File, 1<<62, c.cursors)
		} else {
			r = resumeStream(log.Text, c.cursors)
		}
		if r.partOf >= 0 && c.logs[r.partOf].beginsWith(log, r.identity) {
			in.Note = "lines that " + c.logs[r.partOf].file + " has too count once"
			_, err := io.Copy(io.Discard, log.Text)
			in.fail(err)
			return
		}
		if f.text = r.rest; r.continues >= 0 {
			at = c.cursors[r.continues].clone()
			in.Note = "lines that " + c.logs[r.continues].file + " has too count once"
		}
	}
	start := at.offset
	_, err := e.drain(f)
	if in.fail(err); at.offset > start {
		const kept = 16
		from, read := max(len(c.cursors)+1-kept, 0), original{file: in.File, stem: log.Stem}
		if log.File != nil {
			read.plain = entry.Disk()
		}
		c.cursors, c.logs = append(c.cursors[from:], &at), append(c.logs[from:], read)
	}
}

// beginsWith reports whether a shorter log, of which at least half agrees with o, is a copy of its beginning.
// Where o cannot be read again, equal dated lines under one name have to do.
func (o original) beginsWith(log *source.Log, id identity) bool {
	if o.plain == "" {
		return log.Dated && log.Stem == o.stem
	}
	file, err := o.plain.Open()
	if err != nil {
		return false
	}
	defer file.Close()
	digest := xxhash.New()
	_, err = io.CopyN(digest, file, id.read)
	return err == nil && digest.Sum64() == id.sum
}
