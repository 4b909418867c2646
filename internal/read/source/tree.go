package source

import (
	"os"
	"path/filepath"
	"strings"
)

// tree is an unpacked sosreport.
type tree struct {
	root   string // its real path
	bundle *Bundle
}

func (t *tree) rel(file string) string {
	return strings.TrimPrefix(filepath.ToSlash(strings.TrimPrefix(file, t.root)), "/")
}

// treeAbove returns the report that dir is part of, or nil.
func (l *listing) treeAbove(dir string) *tree {
	t, ok := l.trees[dir]
	if ok {
		return t
	}
	if info, err := os.Lstat(filepath.Join(dir, "sos_commands")); err == nil && info.IsDir() {
		return l.treeAt(dir)
	}
	if parent := filepath.Dir(dir); parent != dir {
		t = l.treeAbove(parent)
	}
	l.trees[dir] = t
	return t
}

// treeAt reads the facts of the report whose top directory is dir. No link leads out of it.
func (l *listing) treeAt(dir string) *tree {
	if t := l.trees[dir]; t != nil && t.root == dir {
		return t
	}
	t := &tree{root: dir, bundle: &Bundle{name: filepath.Base(dir)}}
	l.trees[dir] = t
	root, err := os.OpenRoot(dir)
	if err != nil {
		return t
	}
	defer root.Close()
	for _, rel := range sosFacts {
		if target, err := root.Readlink(rel); err == nil && rel == sosLocaltime {
			t.bundle.learn(rel, strings.NewReader(target))
		} else if info, err := root.Lstat(rel); err == nil && info.Mode().IsRegular() {
			if f, err := root.Open(rel); err == nil {
				t.bundle.learn(rel, f)
				f.Close()
			}
		}
	}
	return t
}
