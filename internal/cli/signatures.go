package cli

import (
	"cmp"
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
	words           []string
	roles, category []string
	format          string
}

func (a *App) signaturesListCommand() *cobra.Command {
	var o signaturesListOptions
	cmd := &cobra.Command{
		Use:   "list [WORDS...]",
		Short: "List the signatures, or those whose ID, title or pattern has all the words",
		Example: `  loglens signatures list --category quota
  loglens signatures list octavia --format json`,
		RunE: func(_ *cobra.Command, args []string) error {
			o.words = args
			return a.listSignatures(&o)
		},
	}
	roles := []string{string(signatures.Cause), string(signatures.Symptom), string(signatures.Noise)}
	cmd.Flags().Var(choices(&o.roles, roles...), "role", "only signatures of this `ROLE`: "+alternatives(roles))
	cmd.Flags().Var(choices(&o.category, signatures.Categories()...), "category", "only signatures of this `CATEGORY`")
	complete(cmd, "role", roles)
	complete(cmd, "category", signatures.Categories())
	formatFlag(cmd, &o.format, "text", "json")
	return cmd
}

func (a *App) listSignatures(o *signaturesListOptions) error {
	db, err := a.loadSignatures()
	if err != nil {
		return err
	}
	list := []*signatures.Signature{}
	for _, s := range db.All() {
		text := strings.ToLower(s.ID + " " + s.Title + " " + s.Match)
		if (o.roles == nil || slices.Contains(o.roles, string(s.Role))) && (o.category == nil || slices.Contains(o.category, s.Category)) &&
			!slices.ContainsFunc(o.words, func(word string) bool { return !strings.Contains(text, strings.ToLower(word)) }) {
			list = append(list, s)
		}
	}
	if o.format == "json" {
		return report.JSONValue(a.Out, list, true)
	}
	if len(list) == 0 {
		a.warn("no signature matches")
	}
	return a.page(func(w io.Writer) error { return report.Signatures(w, list, a.style()) })
}

type signaturesShowOptions struct {
	id, format string
}

func (a *App) signaturesShowCommand() *cobra.Command {
	var o signaturesShowOptions
	cmd := &cobra.Command{
		Use:     "show ID",
		Short:   "Print one signature with its advice and examples",
		Example: "  loglens signatures show nova-quota-exceeded",
		Args:    needs("a signature's ID", true),
		ValidArgsFunction: func(_ *cobra.Command, _ []string, prefix string) ([]cobra.Completion, cobra.ShellCompDirective) {
			db, err := a.loadSignatures()
			if err != nil {
				return nil, cobra.ShellCompDirectiveError
			}
			return slices.DeleteFunc(signatureIDs(db), func(id string) bool { return !strings.HasPrefix(id, prefix) }), cobra.ShellCompDirectiveNoFileComp
		},
		RunE: func(_ *cobra.Command, args []string) error {
			o.id = args[0]
			return a.showSignature(&o)
		},
	}
	formatFlag(cmd, &o.format, "text", "json")
	return cmd
}

func signatureIDs(db *signatures.DB) []string {
	var ids []string
	for _, s := range db.All() {
		ids = append(ids, s.ID)
	}
	return ids
}

func (a *App) showSignature(o *signaturesShowOptions) error {
	db, err := a.loadSignatures()
	if err != nil {
		return err
	}
	s := db.Get(o.id)
	switch {
	case s == nil:
		ids := signatureIDs(db)
		slices.SortStableFunc(ids, func(x, y string) int { return cmp.Compare(likeness(o.id, y), likeness(o.id, x)) })
		return fmt.Errorf("no signature has the ID %q\nThe nearest:\n  %s", o.id, strings.Join(ids[:min(len(ids), 5)], "\n  "))
	case o.format == "json":
		return report.JSONValue(a.Out, s, true)
	}
	return a.page(func(w io.Writer) error { return report.Signature(w, s, a.style()) })
}

type signaturesTestOptions struct {
	paths  []string
	format string
}

func (a *App) signaturesTestCommand() *cobra.Command {
	var o signaturesTestOptions
	cmd := &cobra.Command{
		Use:   "test [PATH...]",
		Short: "Check the signatures, your own too, against their examples",
		Long: `Check every signature, and run each example against the whole database so that
overlap shows. Your own files come from each PATH and from --signatures.
The exit code is 2 if there is a fault, and 0 if there are only warnings.`,
		Example: `  loglens signatures test
  loglens signatures test ./my-signatures`,
		RunE: func(_ *cobra.Command, args []string) error {
			o.paths = args
			return a.testSignatures(&o)
		},
	}
	formatFlag(cmd, &o.format, "text", "json")
	return cmd
}

func (a *App) testSignatures(o *signaturesTestOptions) error {
	db, err := signatures.Load(slices.Concat(a.common.signatures, o.paths)...)
	if err != nil {
		return err
	}
	problems := append([]signatures.Problem{}, db.Check()...)
	var text strings.Builder
	faults, examples, own := 0, 0, 0
	for _, problem := range problems {
		kind := "warning: "
		if !problem.Warning {
			kind = ""
			faults++
		}
		fmt.Fprintln(&text, kind+report.Safe(problem.Error()))
	}
	for _, s := range db.All() {
		examples += len(s.Examples.Match) + len(s.Examples.NoMatch)
		if s.File != "" {
			own++
		}
	}
	if o.format == "json" {
		err = report.JSONValue(a.Out, problems, true)
	} else {
		_, err = fmt.Fprintf(a.Out, "%s%s (%d of your own), %s: %s, %s.\n", &text, report.Count(len(db.All()), "signature"), own,
			report.Count(examples, "example"), report.Count(faults, "fault"), report.Count(len(problems)-faults, "warning"))
	}
	if err == nil && faults > 0 {
		return exitStatus(exitFailed)
	}
	return err
}
