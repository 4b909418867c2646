//go:build unix

package source

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
)

func TestLinksAndFIFOsNeverHangAWalk(t *testing.T) {
	dir := unpacked(t,
		"volume/heat/x.log", line, "volume/heat/again.log", "-> x.log", "volume/heat/up", "-> ..", "volume/heat/self", "-> self",
		"volume/dangling", "-> gone", "volume/more", "-> ../elsewhere", "elsewhere/y.log", line, "elsewhere/back", "-> ../volume",
		"volume/pipe-link", "-> pipe", "kolla", "-> volume")
	must(t, syscall.Mkfifo(dir+"/volume/pipe", 0o600))
	var got []string
	for _, log := range walkAll(t, Options{}, dir+"/kolla") {
		got = append(got, strings.TrimPrefix(log.Origin.File, dir))
	}
	if want := []string{"/kolla/heat/x.log", "/kolla/more/y.log"}; !slices.Equal(got, want) {
		t.Errorf("%q", got)
	}
}

func TestNamedFIFOIsRead(t *testing.T) {
	fifo := filepath.Join(t.TempDir(), "63")
	must(t, syscall.Mkfifo(fifo, 0o600))
	go func() { _ = os.WriteFile(fifo, []byte(gzipped(line)), 0o600) }()
	if logs := walkAll(t, Options{}, fifo); len(logs) != 1 || logs[0].text != line {
		t.Errorf("%+v", logs)
	}
}
