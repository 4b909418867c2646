package extract

import (
	"strings"

	"github.com/loglens/loglens/parser"
)

// Fetched returns the kind of the record, if it is an object in a bundle of loglens inspect.
func (x *Extractor) Fetched() (kind string, ok bool) {
	kind, ok = strings.CutPrefix(View(x.Record.Logger), "api-")
	return kind, ok && x.Record.Format == parser.CLI
}
