package main

import (
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"loglens": main})
}

// TestScripts runs each file in testdata against the real main, with the samples copied to its directory.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata",
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Setenv("TZ", "UTC")
			env.Setenv("HOME", filepath.Join(env.WorkDir, "home"))
			for _, sample := range []string{"kolla", "node", "capo"} {
				if err := os.CopyFS(filepath.Join(env.WorkDir, sample), os.DirFS(filepath.Join("../../testdata", sample))); err != nil {
					return err
				}
			}
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits": exits, "json": isJSON, "unquote-go": unquoteGo, "replace": replace, "damage": damage,
		},
	})
}

// exits CODE ARGS... runs loglens and checks its exact exit code.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	code := 0
	var exit *exec.ExitError
	if err := ts.Exec("loglens", args[1:]...); errors.As(err, &exit) {
		code = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}

// isJSON checks that stdout is one JSON value, or with the argument "lines" one on each line.
func isJSON(ts *testscript.TestScript, _ bool, args []string) {
	values := []string{ts.ReadFile("stdout")}
	if len(args) > 0 {
		values = strings.Split(strings.TrimSpace(values[0]), "\n")
	}
	for _, value := range values {
		if !json.Valid([]byte(value)) {
			ts.Fatalf("not JSON: %s", value)
		}
	}
}

// unquoteGo FILE TARGET writes FILE's text to TARGET, with Go's escapes undone in both the text and the name.
func unquoteGo(ts *testscript.TestScript, _ bool, args []string) {
	unquote := func(s string) string {
		text, err := strconv.Unquote(`"` + strings.NewReplacer("\n", `\n`, `"`, `\"`).Replace(s) + `"`)
		ts.Check(err)
		return text
	}
	ts.Check(os.WriteFile(ts.MkAbs(unquote(args[1])), []byte(unquote(ts.ReadFile(args[0]))), 0o600))
}

// replace FILE OLD NEW edits a file.
func replace(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(strings.ReplaceAll(ts.ReadFile(args[0]), args[1], args[2])), 0o600))
}

// damage DIR flips a byte near the start of the largest file in a store.
func damage(ts *testscript.TestScript, _ bool, args []string) {
	var name string
	var largest []byte
	ts.Check(filepath.WalkDir(ts.MkAbs(args[0]), func(path string, entry os.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(path)
		if len(data) > len(largest) {
			name, largest = path, data
		}
		return err
	}))
	largest[len(largest)/8] ^= 0xff
	ts.Check(os.WriteFile(name, largest, 0o600))
}
