package source

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sort"
	"strings"
)

// ErrEmptyDir is the Problem of a directory argument that holds no file to read.
var ErrEmptyDir = errors.New("the directory holds no log files")

type listing struct {
	ctx     context.Context
	opts    Options
	entries []*Entry
	seen    map[string]bool // the real paths of the files and directories met so far
	trees   map[string]*tree
	all     neighbours
	gather  Bundle
	// links wait until the argument's other files are listed, so that a file goes by its own name where it can.
	links []func()
	// found counts files, those met twice too.
	found int
}

// List returns the files below paths, each once, with the files of one log from the oldest to the newest.
// It costs one stat for each file, and fails only if ctx ends.
func List(ctx context.Context, paths []string, opts Options) ([]*Entry, error) {
	opts.Limits = opts.Limits.orDefault()
	l := &listing{ctx: ctx, opts: opts, gather: Bundle{MustGather: true}}
	l.seen, l.trees = map[string]bool{}, map[string]*tree{}
	for _, arg := range paths {
		l.argument(arg)
	}
	if opts.Siblings {
		l.siblings(paths)
	}
	entries := l.entries
	for _, e := range entries {
		l.all.add(e)
	}
	l.entries, l.seen, l.trees = nil, nil, nil // so that the caller can let go of each entry that it is done with
	return entries, ctx.Err()
}

func (l *listing) argument(arg string) {
	if arg == "-" {
		l.add(&Entry{Path: arg, Arg: arg, abs: arg, real: arg})
		return
	}
	e := locate(arg)
	info, err := os.Stat(arg)
	switch {
	case err != nil:
		l.fail(e, err)
	case info.IsDir():
		e.tree = l.treeAbove(e.real)
		before := l.found
		l.directory(e)
		for i := 0; i < len(l.links); i++ {
			l.links[i]()
		}
		if l.links = nil; l.found == before {
			l.fail(e, &problem{ErrEmptyDir.Error(), ErrEmptyDir})
		}
	case info.Mode()&(fs.ModeDevice|fs.ModeSocket) != 0 && arg != "/dev/stdin":
		l.fail(e, problemf("a device or socket, not a log"))
	default:
		e.Info, e.tree = info, l.treeAbove(filepath.Dir(e.real))
		l.add(e)
	}
}

func (l *listing) directory(dir *Entry) {
	if l.seen[dir.real] || l.ctx.Err() != nil {
		if dir.Named() {
			l.found++
		}
		return
	}
	l.seen[dir.real] = true
	children, err := os.ReadDir(dir.Path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		l.fail(dir, err)
	}
	if isStore(dir.Path, children) {
		return
	}
	if slices.ContainsFunc(children, func(c fs.DirEntry) bool { return isSosDir(c.Name()) }) {
		dir.tree = l.treeAt(dir.real)
	}
	slices.SortFunc(children, func(a, b fs.DirEntry) int { return compareAge(a.Name(), b.Name()) })
	beside := &neighbours{}
	for _, c := range children {
		e := dir.child(c.Name())
		e.dir = beside
		switch {
		case l.ctx.Err() != nil:
			return
		case l.opts.excludes(filepath.ToSlash(e.abs)) || l.opts.excludes(filepath.ToSlash(e.real)):
		case c.Type()&fs.ModeSymlink != 0:
			l.links = append(l.links, func() { l.link(e) })
		case c.IsDir() && !notLogDir(c.Name()):
			l.directory(e)
		case c.Type().IsRegular() && e.wanted():
			l.file(e)
		}
	}
}

// isStore reports whether a directory is a loglens store, which may lie among the logs that it is fed from.
func isStore(dir string, children []fs.DirEntry) bool {
	isStamp := func(c fs.DirEntry) bool { return c.Name() == "format" && c.Type().IsRegular() }
	if !slices.ContainsFunc(children, isStamp) {
		return false
	}
	f, err := os.Open(filepath.Join(dir, "format"))
	if err != nil {
		return false
	}
	defer f.Close()
	var format int
	_, err = fmt.Fscanf(f, "loglens store, format %d", &format)
	return err == nil
}

// link follows a symbolic link, unless it dangles, loops, or leads out of an unpacked report.
func (l *listing) link(e *Entry) {
	target, err := filepath.EvalSymlinks(e.real)
	if errors.Is(err, fs.ErrPermission) && e.tree == nil {
		l.fail(e, err)
	}
	if err != nil || e.tree != nil && !within(e.tree.root, target) || inMustGather(filepath.ToSlash(e.abs)) {
		return
	}
	info, err := os.Stat(target)
	switch {
	case err != nil:
	case info.IsDir() && !notLogDir(filepath.Base(e.Path)) && !within(target, e.real):
		e.real = target
		l.directory(e)
	case info.Mode().IsRegular() && e.wanted():
		e.real, e.Info = target, info
		l.add(e)
	}
}

func within(dir, file string) bool {
	const separator = string(filepath.Separator)
	return strings.HasPrefix(file, strings.TrimSuffix(dir, separator)+separator)
}

func (e *Entry) wanted() bool {
	if e.tree != nil {
		return sosLog(e.tree.rel(e.real))
	}
	return !notLog(filepath.ToSlash(e.abs), e.system)
}

func (l *listing) file(e *Entry) {
	info, err := os.Lstat(e.Path)
	if err == nil {
		e.Info = info
		l.add(e)
	} else if !errors.Is(err, fs.ErrNotExist) {
		l.fail(e, err)
	}
}

// siblings adds the rotated files of the logs that are arguments, even of one that has just been renamed away.
func (l *listing) siblings(paths []string) {
	listed := map[string][]fs.DirEntry{}
	for _, arg := range paths {
		named := locate(arg)
		stem, suffix := splitRotation(filepath.Base(named.real))
		if info, err := os.Stat(arg); arg == "-" || suffix != "" || err == nil && !info.Mode().IsRegular() {
			continue
		}
		dir := &Entry{Path: filepath.Dir(arg), Arg: arg, abs: filepath.Dir(named.abs), real: filepath.Dir(named.real)}
		if info, err := os.Lstat(arg); err == nil && info.Mode()&fs.ModeSymlink != 0 {
			dir.Path = dir.real
		}
		dir.tree = l.treeAbove(dir.real)
		children, ok := listed[dir.real]
		if !ok {
			children, _ = os.ReadDir(dir.real) // the file may be readable where its directory is not
			listed[dir.real] = children
		}
		first := sort.Search(len(children), func(i int) bool { return children[i].Name() >= stem })
		for _, c := range children[first:] {
			if !strings.HasPrefix(c.Name(), stem) {
				break
			}
			if s, suffix := splitRotation(c.Name()); s == stem && suffix != "" && c.Type().IsRegular() {
				e := dir.child(c.Name())
				e.Sibling = true
				l.file(e)
			}
		}
	}
}

func (l *listing) fail(e *Entry, err error) {
	e.Problem, e.listing = explain(err, l.opts.Limits), l
	e.setName()
	l.entries = append(l.entries, e)
	l.found++
}

func (l *listing) add(e *Entry) {
	if l.found++; l.seen[e.real] {
		return
	}
	l.seen[e.real] = true
	e.listing = l
	e.setName()
	if e.dir != nil {
		e.dir.add(e)
	}
	if n := len(l.entries); n > 0 && l.entries[n-1].Key == e.Key && OlderFirst(l.entries[n-1], e) < 0 {
		l.entries[n-1].newer = e
	}
	l.entries = append(l.entries, e)
}
