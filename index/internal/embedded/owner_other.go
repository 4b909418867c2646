//go:build !unix

package embedded

import "os"

func giveToOwner(*os.File) {}
