package cli

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/loglens/loglens/internal/present/report"
	"github.com/loglens/loglens/signatures"
)

func (a *App) signaturesCommand() *cobra.Command {
	return parent("signatures", "List, show, test and draft the rules that recognise errors",
		a.signaturesListCommand(), a.signaturesShowCommand(), a.signaturesTestCommand(), a.signaturesNewCommand())
}

type signaturesListOptions struct {
	roles, category []string
	format          string
}

func (a *App) signaturesListCommand() *cobra.Command {
	var o signaturesListOptions
	cmd := &cobra.Command{
		Use:   "list [WORDS...]",
		Short: "List the signatures, or those that match an error or have all the words",
		Example: `  loglens signatures list --category quota
  loglens signatures list octavia --format json`,
		RunE: runs(a.listSignatures, &o),
	}
	roles := report.Roles()
	cmd.Flags().Var(choices(&o.roles, roles...), "role", "only signatures of this `ROLE`: "+alternatives(roles))
	cmd.Flags().Var(choices(&o.category, signatures.Categories()...), "category", "only signatures of this `CATEGORY`")
	formatFlag(cmd, &o.format, "text", "json")
	return cmd
}

func (a *App) listSignatures(_ context.Context, o *signaturesListOptions, words []string) error {
	db, err := a.loadSignatures()
	if err != nil {
		return err
	}
	describe := func(s *signatures.Signature) string { return s.ID + " " + s.Title + " " + s.Match }
	list := report.FindSignatures(db, strings.Join(words, " "), describe)
	list = slices.DeleteFunc(list, func(s *signatures.Signature) bool {
		return !allows(o.roles, string(s.Role)) || !allows(o.category, s.Category)
	})
	if o.format == "json" {
		return report.JSONValue(a.Out, list, true)
	}
	if len(list) == 0 {
		a.warn("no signature matches")
	}
	return a.page(func(w io.Writer) error { return report.Signatures(w, list, a.style()) })
}

// allows reports whether a word passes a flag of choices. One that was not given passes all.
func allows(chosen []string, word string) bool { return chosen == nil || slices.Contains(chosen, word) }

func (a *App) signaturesShowCommand() *cobra.Command {
	var format string
	cmd := &cobra.Command{
		Use:               "show ID",
		Short:             "Print one signature with its advice and examples",
		Example:           "  loglens signatures show nova-quota-exceeded",
		Args:              needs("a signature's ID", true),
		ValidArgsFunction: a.completeSignature,
		RunE:              runs(a.showSignature, &format),
	}
	formatFlag(cmd, &format, "text", "json")
	return cmd
}

func (a *App) completeSignature(_ *cobra.Command, _ []string, prefix string) ([]string, cobra.ShellCompDirective) {
	db, err := a.loadSignatures()
	if err != nil {
		return nil, cobra.ShellCompDirectiveError
	}
	other := func(id string) bool { return !strings.HasPrefix(id, prefix) }
	return slices.DeleteFunc(signatureIDs(db), other), cobra.ShellCompDirectiveNoFileComp
}

func signatureIDs(db *signatures.DB) []string {
	var ids []string
	for _, s := range db.All() {
		ids = append(ids, s.ID)
	}
	return ids
}

func (a *App) showSignature(_ context.Context, format *string, args []string) error {
	db, err := a.loadSignatures()
	if err != nil {
		return err
	}
	id := args[0]
	s := db.Get(id)
	switch {
	case s == nil:
		nearest := mostLike(id, signatureIDs(db), func(id string) string { return id })
		return fmt.Errorf("no signature has the ID %q\nThe nearest:\n  %s", id, strings.Join(nearest, "\n  "))
	case *format == "json":
		return report.JSONValue(a.Out, s, true)
	}
	return a.page(func(w io.Writer) error { return report.Signature(w, s, a.style()) })
}

func (a *App) signaturesTestCommand() *cobra.Command {
	var format string
	cmd := &cobra.Command{
		Use:   "test [PATH...]",
		Short: "Check the signatures, your own too, against their examples",
		Long: `Check every signature, and run each example against the whole database so that
overlap shows. Your own files come from each PATH and from --signatures.
The exit code is 2 if there is a fault, and 0 if there are only warnings.`,
		Example: `  loglens signatures test
  loglens signatures test ./my-signatures`,
		RunE: runs(a.testSignatures, &format),
	}
	formatFlag(cmd, &format, "text", "json")
	return cmd
}

func (a *App) testSignatures(_ context.Context, format *string, paths []string) error {
	paths = slices.Concat(a.common.signatures, paths)
	a.warnOfEmpty(paths)
	db, err := signatures.Load(paths...)
	if err != nil {
		return err
	}
	problems := append([]signatures.Problem{}, db.Check()...)
	var lines []string
	faults, examples, own := 0, 0, 0
	for _, problem := range problems {
		if problem.Warning {
			lines = append(lines, "warning: "+problem.Error())
		} else {
			lines, faults = append(lines, problem.Error()), faults+1
		}
	}
	for _, s := range db.All() {
		examples += len(s.Examples.Match) + len(s.Examples.NoMatch)
		if s.File != "" {
			own++
		}
	}
	if *format == "json" {
		err = report.JSONValue(a.Out, problems, true)
	} else {
		err = a.say(append(lines, fmt.Sprintf("%s (%d of your own), %s: %s, %s.",
			report.Count(len(db.All()), "signature"), own, report.Count(examples, "example"),
			report.Count(faults, "fault"), report.Count(len(problems)-faults, "warning")))...)
	}
	if err == nil && faults > 0 {
		return exitStatus(exitFailed)
	}
	return err
}
