package view

import (
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Links makes the site's addresses for one upload, or for the server's store if Upload is empty.
// A nil Links, as in a report, makes every address empty.
type Links struct {
	// Prefix is the path that the site is under.
	Upload, Prefix string
}

// To returns a path with the upload and further pairs of name and value. Empty values are left out.
func (l *Links) To(path string, pairs ...string) string {
	if l == nil {
		return ""
	}
	return Address{path, url.Values{"upload": {l.Upload}}, l.Prefix}.With(pairs...)
}

// Incident returns the address of an incident.
func (l *Links) Incident(id string) string { return l.To("/incidents/" + url.PathEscape(id)) }

// Trace returns the address of every record of a name or ID.
func (l *Links) Trace(what string) string { return l.To("/trace", "what", what) }

// TraceWithin is Trace for a name that several stacks may have had. hint is the UUID or a request of the one meant.
func (l *Links) TraceWithin(what, hint string) string {
	return l.To("/trace", "what", what, "within", hint)
}

// Line returns the address of a line in its surrounding log.
func (l *Links) Line(file string, line int, at *time.Time) string { return l.proof(file, line, at, "") }

// proof is Line with a part of the line marked.
func (l *Links) proof(file string, line int, at *time.Time, part string) string {
	if l == nil || file == "" || line <= 0 {
		return ""
	}
	moment := ""
	if at != nil && !at.IsZero() {
		moment = at.UTC().Format(time.RFC3339Nano)
	}
	return l.To("/log", "file", file, "line", strconv.Itoa(line), "at", moment, "proof", part) + "#here"
}

// Address is where a page is.
type Address struct {
	Path  string
	Query url.Values
	// Prefix is the path that the site is under.
	Prefix string
}

// Get returns the first value of a parameter.
func (a Address) Get(name string) string { return a.Query.Get(name) }

// On returns the same parameters on another path.
func (a Address) On(path string) Address { return Address{path, a.Query, a.Prefix} }

// With returns the address with pairs of name and value changed, and back at its first page unless they say otherwise.
func (a Address) With(pairs ...string) string {
	query := url.Values{}
	maps.Copy(query, a.Query)
	query.Del("offset")
	for n := 0; n+1 < len(pairs); n += 2 {
		query.Set(pairs[n], pairs[n+1])
	}
	maps.DeleteFunc(query, func(name string, _ []string) bool { return query.Get(name) == "" })
	if len(query) == 0 {
		return a.Prefix + a.Path
	}
	return a.Prefix + a.Path + "?" + query.Encode()
}

// Chip is a filter in force, with the address that lifts it.
type Chip struct{ Name, Value, Href string }

// Chips returns those of these filters that are in force.
func (a Address) Chips(names ...string) (chips []Chip) {
	for _, name := range names {
		if value := strings.Trim(strings.Join(a.Query[name], ","), ","); value != "" {
			chips = append(chips, Chip{name, value, a.With(name, "")})
		}
	}
	return chips
}

// Several returns those of these filters that have several values, which a list to choose from cannot show.
func (a Address) Several(names ...string) []Chip {
	return slices.DeleteFunc(a.Chips(names...), func(c Chip) bool { return !strings.Contains(c.Value, ",") })
}

// Pager says which part of a list a page shows, and links to the parts beside it.
type Pager struct {
	From, To       int
	Previous, Next string
}

// NewPager describes shown items from offset on, in pages of limit.
func NewPager(here Address, offset, limit, shown int, more bool) Pager {
	p := Pager{From: offset + 1, To: offset + shown}
	if offset > 0 {
		p.Previous = here.With("offset", strconv.Itoa(max(offset-limit, 0)))
	}
	if more {
		p.Next = here.With("offset", strconv.Itoa(offset+limit))
	}
	return p
}
