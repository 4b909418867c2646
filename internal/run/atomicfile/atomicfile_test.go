package atomicfile

import (
	"os"
	"path/filepath"
	"testing"
)

func TestFailedWriteLeavesTheOldContent(t *testing.T) {
	path := filepath.Join(t.TempDir(), "file")
	for _, text := range []string{"a longer text", "old"} {
		if err := Write(path, []byte(text)); err != nil {
			t.Fatal(err)
		}
	}
	if err := os.Mkdir(path+".tmp", 0o700); err != nil {
		t.Fatal(err)
	}
	err := Write(path, []byte("new"))
	if data, _ := os.ReadFile(path); err == nil || string(data) != "old" {
		t.Errorf("got %q, %v", data, err)
	}
}
