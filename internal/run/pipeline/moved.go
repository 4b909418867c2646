package pipeline

import (
	"cmp"
	"context"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/loglens/loglens/internal/read/source"
)

// beforeExtension matches the names that logrotate's "extension" gives: x.1.log, or with dateext x-20260302.log.
var beforeExtension = regexp.MustCompile(`^(.+?)(?:\.\d{1,3}|[.-]20\d\d(?:[.-]?\d\d){2}(?:[.-]?\d+)?)(\.[a-z]+)$`)

// reunite gives the files that logrotate has renamed under "extension", or moved to an "olddir", the name of the log
// that they came from. Their bytes still decide what was read before.
func (p *pass) reunite(ctx context.Context) error {
	// current has the logs that are being written, by their file's name. One may lack a file for a while.
	current := map[string]map[string]bool{}
	note := func(key string) {
		if name := path.Base(key); current[name] == nil {
			current[name] = map[string]bool{key: true}
		} else {
			current[name][key] = true
		}
	}
	for _, e := range p.entries {
		if !e.Rotated && e.Problem == nil {
			note(e.Key)
			p.log(e.Key).written = e.Key
		}
	}
	for _, l := range p.logs {
		if l.written != "" {
			note(l.written)
		}
	}
	for _, e := range p.entries {
		if e.Problem != nil || e.Pipe() || e.Archive() {
			continue
		}
		home, err := p.homeOf(ctx, e, current)
		if err == nil && home != "" && home != e.Key {
			err = p.inherit(ctx, p.log(home), e.Key)
			e.Key, e.Stem, e.Rotated = home, path.Base(home), true
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// homeOf returns the key of the log that a file was rotated out of, or "". That is one of its name in the same
// directory or the one above, or else the only one of that name anywhere.
func (p *pass) homeOf(ctx context.Context, e *source.Entry, current map[string]map[string]bool) (string, error) {
	dir, name := path.Split(e.Key)
	if m := beforeExtension.FindStringSubmatch(name); m != nil {
		name = m[1] + m[2]
	} else if !e.Rotated {
		return "", nil
	}
	above, _ := path.Split(path.Clean(dir))
	near, namesakes := []string{dir + name, above + name}, current[name]
	if i := slices.IndexFunc(near, func(key string) bool { return namesakes[key] }); i >= 0 {
		return near[i], nil
	}
	for _, key := range slices.Backward(near) {
		l := p.log(key)
		if err := p.load(ctx, l); err != nil || len(l.generations) > 0 && key != e.Key {
			return key, err
		}
	}
	for key := range namesakes {
		if len(namesakes) == 1 && hostOf(key) == hostOf(e.Key) {
			return key, nil
		}
	}
	return "", nil
}

func hostOf(key string) string {
	host, _, _ := strings.Cut(key, ":")
	return host
}

// inherit tells a log of the generations that were stored under another key, before that was known to be its own.
func (p *pass) inherit(ctx context.Context, l *logState, key string) error {
	if slices.Contains(l.inherited, key) {
		return nil
	}
	other := p.log(key)
	if err := cmp.Or(p.load(ctx, l), p.load(ctx, other)); err != nil {
		return err
	}
	for _, g := range other.generations {
		if !slices.ContainsFunc(l.generations, func(own *generation) bool { return own.id == g.id }) {
			l.generations = append(l.generations, g)
		}
	}
	l.inherited = append(l.inherited, key)
	return nil
}
