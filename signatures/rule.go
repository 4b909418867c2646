package signatures

import (
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/dlclark/regexp2/v2"
)

// matchTimeout is wall time, so it leaves room for a machine that is busy.
const matchTimeout = 500 * time.Millisecond

// A rule is a signature that is decoded and compiled on first use.
type rule struct {
	id      string
	role    Role
	pattern string
	file    string
	line    int
	user    bool
	source  string // the YAML of a built-in entry

	decodeOnce sync.Once
	decoded    *Signature
	problems   []Problem // met while decoding
	doubts     []Problem // warnings about how a user's file is written

	compileOnce sync.Once
	re          *regexp2.Regexp
	compileErr  error
	groups      []string // the named ones

	needsOnce sync.Once
	needs     needs
	verbatim  bool // it sees a line as it stands, since it looks for what normalise would take away

	timedOut atomic.Bool
}

func (r *rule) signature() *Signature {
	r.decodeOnce.Do(func() {
		if r.decoded != nil {
			return
		}
		rules, problems := decodeFile(r.file, []byte(r.source), r.line-1)
		r.decoded, r.problems = &Signature{ID: r.id, Role: r.role, Match: r.pattern}, problems
		if len(rules) > 0 {
			r.decoded = rules[0].decoded
		}
	})
	return r.decoded
}

// required returns the plain text that every match holds, in lower case.
func (r *rule) required() needs {
	r.needsOnce.Do(func() {
		r.needs, r.verbatim = readNeeds(nil, r.pattern), seeksDamage(r.pattern)
		for i, n := range r.needs {
			r.needs[i].text = strings.ToLower(n.literal())
		}
	})
	return r.needs
}

func (r *rule) compile() error {
	r.compileOnce.Do(func() {
		r.re, r.compileErr = regexp2.Compile(r.pattern, regexp2.IgnoreCase)
		if r.compileErr != nil {
			return
		}
		r.re.MatchTimeout = matchTimeout
		for _, name := range r.re.GetGroupNames() {
			if name[0] < '0' || name[0] > '9' {
				r.groups = append(r.groups, name)
			}
		}
	})
	return r.compileErr
}
