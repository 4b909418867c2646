package extract

import (
	"strconv"
	"strings"

	"github.com/loglens/loglens/incident/internal/event"
	"github.com/loglens/loglens/incident/internal/reason"
	"github.com/loglens/loglens/internal/text/stringsutil"
	"github.com/loglens/loglens/parser"
)

// Call is an HTTP request as an API logged it. Its Status is zero until it is answered.
type Call struct {
	Method, Path string
	Status       int
}

// OnlyReads reports whether the call is a GET.
func (c Call) OnlyReads() bool { return strings.EqualFold(c.Method, "get") }

// Call reads `"GET /path HTTP/1.1" 200` or heat-api's "Processing request: GET /path".
func (x *Extractor) Call() (c Call, ok bool) {
	r := x.Record
	if request, ok := strings.CutPrefix(x.Message, "Processing request: "); ok {
		c.Method, c.Path, _ = strings.Cut(FirstLine(request), " ")
		return c, true
	}
	logged := r.Format == parser.HTTP || strings.IndexByte(x.Message, '"') >= 0 && logsCalls(View(r.Logger))
	if !logged || x.Multiline() {
		return c, false
	}
	if r.Format == parser.HTTP && x.Field("method") != "" {
		status, _ := strconv.Atoi(x.Field("status"))
		return Call{x.Field("method"), x.Field("path"), status}, true
	}
	_, rest, _ := strings.Cut(x.Message, `"`)
	request, rest, _ := strings.Cut(rest, `" `)
	method, path, _ := strings.Cut(request, " ")
	path, _, _ = strings.Cut(path, " ")
	rest = strings.TrimPrefix(rest, "status: ")
	status, err := strconv.Atoi(rest[:min(3, len(rest))])
	return Call{method, path, status}, err == nil && strings.HasPrefix(path, "/")
}

func logsCalls(logger string) bool {
	return stringsutil.ContainsAny(logger, "wsgi", "werkzeug", "requestlog")
}

// Refusal judges the line of a call with an error status, and returns nil for any other.
// Its grade is no higher than limit, unless that is Reason and a signature knows the line.
func (x *Extractor) Refusal(c Call, limit event.Grade) *Judgement {
	if c.Status < 400 {
		return nil
	}
	v := x.JudgeLine(x.Message, Fatal, true)
	if v.Grade >= event.Generic && limit == event.Reason {
		return &v
	}
	v = Judgement{Line: x.Message, Grade: limit}
	v.Reason.Start, v.Reason.End = max(0, strings.IndexByte(v.Line, '"')), len(v.Line)
	if i := strings.Index(v.Line[v.Reason.Start:], " "+strconv.Itoa(c.Status)); i >= 0 {
		v.Reason.End = v.Reason.Start + i + len(" 400")
	}
	v.Reason.Category = reason.StatusCategory(c.Status)
	return &v
}
