package main

import (
	"compress/gzip"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestCheckNamesTheStalePage(t *testing.T) {
	dir := t.TempDir()
	if updatePages(dir, true) == nil {
		t.Error("missing pages passed the check")
	}
	must(t, updatePages(dir, false))
	must(t, updatePages(dir, true))

	for name, want := range map[string]string{"commands.md": "## loglens signatures test\n", "catalogue.md": "| `nova-quota-exceeded` | "} {
		page, err := os.ReadFile(filepath.Join(dir, name))
		must(t, err)
		before, after, found := strings.Cut(string(page), want)
		if !found {
			t.Fatalf("%s lacks %q", name, want)
		}
		must(t, os.WriteFile(filepath.Join(dir, name), []byte(before+after), 0o600))
		if err := updatePages(dir, true); err == nil || !strings.Contains(err.Error(), name+" is stale") {
			t.Errorf("with a line of %s removed, the check gave %v", name, err)
		}
	}
}

func TestSharedFlagIsDescribedOnce(t *testing.T) {
	dir := t.TempDir()
	must(t, updatePages(dir, false))
	text, err := os.ReadFile(filepath.Join(dir, "commands.md"))
	must(t, err)
	_, section, _ := strings.Cut(string(text), "## loglens ingest\n")
	section, _, _ = strings.Cut(section, "\n## ")
	if n := strings.Count(string(text), "--max-depth N"); n != 1 {
		t.Errorf("--max-depth is described %d times", n)
	}
	if !strings.Contains(section, "`--max-depth`") || !strings.Contains(section, "--retain DURATION") || strings.Contains(section, "--paste") {
		t.Errorf("ingest has --max-depth and its own --retain, and no --paste:\n%s", section)
	}
}

func TestManPagesKeepWhatLooksLikeMarkup(t *testing.T) {
	dir := t.TempDir()
	must(t, writePackageFiles(dir))
	f := func(name, want string) {
		t.Helper()
		file, err := os.Open(filepath.Join(dir, "man", name+".1.gz"))
		must(t, err)
		defer file.Close()
		unpacked, err := gzip.NewReader(file)
		must(t, err)
		page, err := io.ReadAll(unpacked)
		must(t, err)
		if !strings.Contains(string(page), want) {
			t.Errorf("%s lacks %q:\n%s", name, want, page)
		}
	}
	f("loglens", "LOGLENS_MAX_RECORD")
	f("loglens-diagnose", "- for standard input")
	f("loglens-search", "\n  kube_mast*  ")
	f("loglens-signatures-test", "--signatures")
}
