package main

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

const (
	pageWidth = 120
	// manyCommands is how many must have a flag for it to be described only once.
	manyCommands = 6
)

// commandReference returns one page with the help of every command.
func commandReference(root *cobra.Command) string {
	var page strings.Builder
	page.WriteString("# Commands\n\n| Command | Does |\n|---|---|\n")
	commands := descendants(root)
	for _, cmd := range commands {
		path := cmd.CommandPath()
		fmt.Fprintf(&page, "| [%s](#%s) | %s |\n", path, strings.ReplaceAll(path, " ", "-"), cell(cmd.Short))
	}
	fmt.Fprintf(&page, "\n## %s\n\n```text\n%s\n\nFlags of every command:\n%s```\n",
		root.Name(), root.Long, usages(root.LocalFlags()))
	shared := sharedFlags(commands)
	page.WriteString("\n## Shared flags\n\nEach command names those that it takes.\n\n")
	fmt.Fprintf(&page, "```text\n%s```\n", usages(shared))
	for _, cmd := range commands {
		flags, names := pflag.NewFlagSet("", pflag.ContinueOnError), []string(nil)
		cmd.LocalFlags().VisitAll(func(f *pflag.Flag) { // This also gives it the inherited ones, for its usage line.
			if same := shared.Lookup(f.Name); same != nil && meaning(same) == meaning(f) {
				names = append(names, "`--"+f.Name+"`")
			} else {
				flags.AddFlag(f)
			}
		})
		fmt.Fprintf(&page, "\n## %s\n\n```text\n%s\n\n%s\n",
			cmd.CommandPath(), cmd.UseLine(), cmp.Or(cmd.Long, cmd.Short))
		if cmd.HasExample() {
			fmt.Fprintf(&page, "\nExamples:\n%s\n", cmd.Example)
		}
		if flags.HasAvailableFlags() {
			fmt.Fprintf(&page, "\nFlags:\n%s", usages(flags))
		}
		if page.WriteString("```\n"); names != nil {
			fmt.Fprintf(&page, "\n[Shared flags](#shared-flags): %s.\n", strings.Join(names, ", "))
		}
	}
	return page.String()
}

// sharedFlags returns the flags that mean the same to many commands.
func sharedFlags(commands []*cobra.Command) *pflag.FlagSet {
	shared, counts := pflag.NewFlagSet("", pflag.ContinueOnError), map[[3]string]int{}
	for _, cmd := range commands {
		cmd.LocalFlags().VisitAll(func(f *pflag.Flag) {
			// Its values differ by command, so each shows its own --format.
			if counts[meaning(f)]++; counts[meaning(f)] == manyCommands && f.Name != "format" {
				shared.AddFlag(f)
			}
		})
	}
	return shared
}

func meaning(f *pflag.Flag) [3]string { return [3]string{f.Name, f.Usage, f.DefValue} }

func usages(flags *pflag.FlagSet) string {
	return flags.FlagUsagesWrapped(pageWidth)
}

// descendants lists the visible commands below parent, depth first.
func descendants(parent *cobra.Command) (all []*cobra.Command) {
	for _, cmd := range parent.Commands() {
		if cmd.IsAvailableCommand() {
			all = append(append(all, cmd), descendants(cmd)...)
		}
	}
	return all
}

// cell makes plain text fit for a cell of a Markdown table.
func cell(text string) string {
	return strings.NewReplacer("|", `\|`, "<", `\<`, "*", `\*`, "\n", " ").Replace(text)
}
