package main

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

const pageWidth = 120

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
	for _, cmd := range commands {
		flags := cmd.LocalFlags() // This also gives it the inherited ones, which its usage line counts.
		fmt.Fprintf(&page, "\n## %s\n\n```text\n%s\n\n%s\n",
			cmd.CommandPath(), cmd.UseLine(), cmp.Or(cmd.Long, cmd.Short))
		if cmd.HasExample() {
			fmt.Fprintf(&page, "\nExamples:\n%s\n", cmd.Example)
		}
		if flags.HasAvailableFlags() {
			fmt.Fprintf(&page, "\nFlags:\n%s", usages(flags))
		}
		page.WriteString("```\n")
	}
	return page.String()
}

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
