package query

import (
	"bytes"

	"github.com/loglens/loglens/index/internal/token"
	"github.com/loglens/loglens/parser"
)

// TracebackToken is in every record that level:error finds by its traceback. oslo.log marks the lines of a traceback
// ERROR whatever the level of their record, and Heat logs a resource's failure at INFO.
const TracebackToken = "traceback"

var tracebackProbe = token.Probes([]byte(TracebackToken), false)[0]

// wantsTraceback reports whether the term matches a record of a lower level that has such a traceback.
func (t *Term) wantsTraceback(level parser.Level) bool {
	return t.Field == Level && t.Level == parser.Error && level < parser.Error
}

func hasErrorTraceback(text []byte) bool {
	_, rest, _ := bytes.Cut(text, []byte("\n"))
	for line := range bytes.Lines(rest) {
		header, _, found := bytes.Cut(line, []byte(" Traceback (most recent call last)"))
		if found && bytes.Contains(header, []byte(" ERROR ")) {
			return true
		}
	}
	return false
}
