package web

import (
	"cmp"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/internal/present/report"
	"github.com/loglens/loglens/signatures"
)

// The bounds on what one request may ask for.
const (
	maxQueries = 4
	maxQuery   = 4096
	maxLimit   = 1000
	maxOffset  = 100_000
	maxContext = 20
)

func (q *request) mistake(format string, args ...any) {
	q.bad = cmp.Or(q.bad, failf(http.StatusBadRequest, format, args...))
}

func (q *request) text(name string) string { return strings.TrimSpace(q.Here.Get(name)) }

// number reads a whole number. After a mistake it returns the usual one.
func (q *request) number(name string, usual, least, most int) int {
	text := q.Here.Get(name)
	if text == "" {
		return usual
	}
	n, err := strconv.Atoi(text)
	if err != nil || n < least || n > most {
		q.mistake("%s must be a whole number from %d to %d", name, least, most)
		return usual
	}
	return n
}

func (q *request) paging(usual int) (offset, limit int) {
	return q.number("offset", 0, 0, maxOffset), q.number("limit", usual, 1, maxLimit)
}

func (q *request) flag(name string) bool {
	value, err := strconv.ParseBool(cmp.Or(q.Here.Get(name), "false"))
	if err != nil {
		q.mistake("%s must be true or false", name)
	}
	return value
}

func (q *request) words() string {
	words := q.text("q")
	if len(words) > maxQuery {
		q.mistake("the query is longer than %d bytes", maxQuery)
		return ""
	}
	return words
}

// choices reads a parameter that may be repeated, or hold several values between commas.
func (q *request) choices(name string, allowed ...string) []string {
	values := strings.FieldsFunc(strings.Join(q.Here.Query[name], ","), func(r rune) bool { return r == ',' })
	for _, value := range values {
		if !slices.Contains(allowed, value) {
			q.mistake("%s must be one of %s", name, strings.Join(allowed, ", "))
		}
	}
	return values
}

func (q *request) moment(name string) time.Time {
	text := q.text(name)
	if text == "" {
		return time.Time{}
	}
	t, err := q.server.config.ParseTime(text, name == "until")
	if err != nil {
		q.mistake("%s: %w", name, err)
	}
	return t
}

func (q *request) filter() incident.Filter {
	f := incident.Filter{
		Since: q.moment("since"), Until: q.moment("until"), Project: q.text("project"), Host: q.text("host"),
		Status: q.choices("status", report.Statuses()...), Category: q.choices("category", signatures.Categories()...),
		Triage: q.choices("triage", report.TriageStates()...),
	}
	if !f.Until.IsZero() && f.Until.Before(f.Since) {
		q.mistake("the period ends before it begins")
	}
	return f
}
