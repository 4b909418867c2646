package reason

import (
	"strings"

	"github.com/loglens/loglens/internal/text/stringsutil"
)

// Leftover reports whether a line is a command's complaint that its work was done already:
// what it should make exists, or what it should remove is gone. That matters only if the script stops there.
func Leftover(line string) bool {
	if stringsutil.ContainsAny(line, "File exists", "already exists") {
		return stringsutil.ContainsAny(line, "mkdir: ", "ln: ", "mknod: ", "useradd: ", "groupadd: ", "RTNETLINK answers: ", "Error from server (AlreadyExists)")
	}
	return stringsutil.ContainsAny(line, "rm: cannot remove", "rmdir: failed to remove") && strings.Contains(line, "No such file") ||
		strings.Contains(line, "umount: ") && strings.Contains(line, "not mounted")
}

// GoesOn reports whether text begins with a traced command other than those by which a script gives up.
func GoesOn(text string) bool {
	command, traced := strings.CutPrefix(strings.TrimLeft(text, "+"), " ")
	return traced && text[0] == '+' && !startsAny(command, "exit", "return", "echo ", "printf ", "trap ", "'[' ", "[[ ", "rc=", "cleanup")
}
