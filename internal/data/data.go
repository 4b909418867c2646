// Package data reads the YAML files in which the other packages keep what they know about each program.
package data

import (
	"bytes"
	"slices"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"

	"github.com/loglens/loglens/internal/text/stringsutil"
)

// Load returns a function that decodes an embedded file when it is first called. A key that T lacks is a bug,
// and panics.
func Load[T any](file []byte) func() *T {
	return sync.OnceValue(func() *T {
		decoder := yaml.NewDecoder(bytes.NewReader(file))
		decoder.KnownFields(true)
		value := new(T)
		if err := decoder.Decode(value); err != nil {
			panic(err)
		}
		return value
	})
}

// Phrases is the ways in which programs say one thing. Text says it if it is, starts with, ends with or has
// one of the phrases, also matches With, and does not match Unless; or else if it matches Or.
type Phrases struct {
	Is, Starts, Ends, Has []string
	With, Unless, Or      *Phrases
}

// Match reports whether text says it.
func (p *Phrases) Match(text string) bool {
	found := slices.Contains(p.Is, text) || stringsutil.ContainsAny(text, p.Has...) ||
		slices.ContainsFunc(p.Starts, func(phrase string) bool { return strings.HasPrefix(text, phrase) }) ||
		slices.ContainsFunc(p.Ends, func(phrase string) bool { return strings.HasSuffix(text, phrase) })
	if found && (p.With == nil || p.With.Match(text)) && (p.Unless == nil || !p.Unless.Match(text)) {
		return true
	}
	return p.Or != nil && p.Or.Match(text)
}

// Literals returns phrases of which a text that says it has at least one.
func (p *Phrases) Literals() []string {
	all := slices.Concat(p.Is, p.Starts, p.Ends, p.Has)
	if p.Or != nil {
		all = append(all, p.Or.Literals()...)
	}
	return all
}
