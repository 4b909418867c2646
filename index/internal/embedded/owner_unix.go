//go:build unix

package embedded

import (
	"os"
	"path/filepath"
	"syscall"
)

// giveToOwner gives a file that root has made to the owner of its directory, so that a command under sudo does not
// shut out a follower that runs as another user.
func giveToOwner(file *os.File) {
	if os.Geteuid() != 0 {
		return
	}
	if dir, err := os.Stat(filepath.Dir(file.Name())); err == nil {
		owner := dir.Sys().(*syscall.Stat_t)
		_ = file.Chown(int(owner.Uid), int(owner.Gid)) // fails where the file system has no owners
	}
}
