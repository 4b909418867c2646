package manual

import (
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/loglens/loglens/"

// layers is the order in which data flows. A package imports only those of earlier layers, and those of its own tree.
var layers = [][]string{
	{"internal/naming", "internal/text/stringsutil", "internal/varint", "internal/parallel", "internal/dev/testkit"},
	{"internal/data", "internal/text/prefilter", "internal/run/atomicfile", "internal/present/httpd", "internal/read/osclient"},
	{"internal/text/redact"},
	{"parser", "internal/advice"},
	{"signatures"},
	{"incident"},
	{"index"},
	{"internal/read/source", "internal/present/trace", "internal/read/flog", "internal/read/inspect"},
	{"internal/run/pipeline", "internal/present/report"},
	{"internal/run/triage", "internal/present/webhook", "loglens.go"},
	{"internal/run/follow", "internal/present/web"},
	{"internal/cli"},
	{"cmd/loglens", "internal/dev/gendocs", "internal/dev/accuracy", "internal/dev/manual", "internal/dev/live"},
}

// place returns the tree that holds a package, and that tree's layer, or -1.
func place(pkg string) (string, int) {
	for layer, trees := range layers {
		if i := slices.IndexFunc(trees, func(tree string) bool { return strings.HasPrefix(pkg+"/", tree+"/") }); i >= 0 {
			return trees[i], layer
		}
	}
	return pkg, -1
}

func TestImportsRunOneWay(t *testing.T) {
	checked := 0
	must(t, filepath.WalkDir(top, func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		name = strings.TrimPrefix(filepath.ToSlash(name), top+"/")
		tree, layer := place(name)
		if layer < 0 {
			t.Errorf("%s is in no layer: add its package to the list in this test", name)
			return nil
		}
		for _, spec := range file.Imports {
			imported, ours := strings.CutPrefix(strings.Trim(spec.Path.Value, `"`), module)
			if !ours {
				continue
			}
			checked++
			if otherTree, otherLayer := place(imported); otherTree != tree && otherLayer >= layer {
				t.Errorf("%s imports %s, which is not in an earlier layer", name, imported)
			}
		}
		return nil
	}))
	if checked == 0 {
		t.Errorf("found no import of %s", module)
	}
}
