package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"
)

// protectNegations keeps search's "-word" terms from being read as bundles of short flags,
// by a leading space, which a query ignores.
func protectNegations(cmd *cobra.Command, args []string) []string {
	if cmd == nil || cmd.Name() != "search" {
		return args
	}
	args = slices.Clone(args)
	for n := 0; n < len(args) && args[n] != "--"; n++ {
		arg := args[n]
		if name, long := strings.CutPrefix(arg, "--"); long {
			if flag := cmd.Flag(name); flag != nil && flag.NoOptDefVal == "" {
				n++ // its value
			}
		} else if arg == "-C" {
			n++
		} else if len(arg) > 1 && arg[0] == '-' && strings.TrimRight(arg, "=0123456789") != "-C" && arg != "-h" {
			args[n] = " " + arg
		}
	}
	return args
}
