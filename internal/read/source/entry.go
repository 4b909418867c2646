package source

import (
	"io/fs"
	"path/filepath"
	"strings"
)

// Entry is a file on disk, a pipe or stdin: a log, an archive of logs, or something that cannot be read.
type Entry struct {
	// Path opens as printed. Arg is the argument that led to it.
	Path, Arg string
	Name
	// Info is nil for stdin, and where there is a Problem.
	Info    fs.FileInfo
	Problem error
	// Sibling is set for a file that was not asked for: see Options.Siblings.
	Sibling bool

	disk      string // the path to open
	abs, real string // the absolute path before and after links are resolved
	host      string
	system    bool // it lies below a systemDir
	tree      *tree
	dir       *neighbours
	newer     *Entry // the next file of the same log
	listing   *listing
}

// Named reports whether the entry is itself an argument.
func (e *Entry) Named() bool { return e.Path == e.Arg }

// Pipe reports whether the entry can be read only once.
func (e *Entry) Pipe() bool { return e.Problem == nil && (e.Info == nil || !e.Info.Mode().IsRegular()) }

// Archive reports whether the entry's name is an archive's. Only its bytes decide how it is read.
func (e *Entry) Archive() bool {
	_, ok := archiveStem(filepath.Base(e.Path))
	return ok
}

// SosHost returns the host in the name of a packed sosreport, or "".
func (e *Entry) SosHost() string {
	host, _ := splitSosName(filepath.Base(e.Path))
	return host
}

// Sosreport returns the host and path of the sosreport that the entry is or lies in, or "" for the host.
func (e *Entry) Sosreport() (host, report string) {
	if e.tree == nil {
		return e.SosHost(), e.real
	}
	host, _, _ = strings.Cut(e.host, ".")
	return host, e.tree.root
}

// locate resolves an argument. A path that does not exist is resolved as far as its directory.
func locate(arg string) *Entry {
	abs, err := filepath.Abs(arg)
	if err != nil {
		abs = arg
	}
	e := &Entry{Path: arg, Arg: arg, abs: abs, real: abs}
	if resolved, err := filepath.EvalSymlinks(abs); err == nil {
		e.real = resolved
	} else if dir, err := filepath.EvalSymlinks(filepath.Dir(abs)); err == nil {
		e.real = filepath.Join(dir, filepath.Base(abs))
	}
	return e
}

func (e *Entry) child(name string) *Entry {
	return &Entry{
		Path: filepath.Join(e.Path, name), abs: filepath.Join(e.abs, name), real: filepath.Join(e.real, name),
		Arg: e.Arg, tree: e.tree, system: e.system || systemDir(name),
	}
}

// OlderFirst compares two files of one log by their rotation suffixes.
func OlderFirst(a, b *Entry) int { return compareAge(filepath.Base(a.real), filepath.Base(b.real)) }

func (e *Entry) setName() {
	e.disk = e.Path
	if base := e.listing.opts.Base; base != "" && e.Path != "-" {
		path, err := filepath.Rel(base, e.Path)
		if arg, argErr := filepath.Rel(base, e.Arg); err == nil && argErr == nil {
			e.Path, e.Arg, e.abs = path, arg, string(filepath.Separator)+path
		}
	}
	switch {
	case e.Pipe():
		e.Name = nameOf("", "-")
	case e.tree != nil:
		rel := untail(e.tree.rel(e.real))
		e.host = e.tree.bundle.Host()
		e.Name = nameOf(e.host, rel)
	default:
		e.host = hostOf(strings.Split(filepath.ToSlash(e.abs), "/"))
		e.Name = nameOf("", filepath.ToSlash(e.real)) // the path holds the host
	}
}
