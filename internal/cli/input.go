package cli

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/index"
	"github.com/loglens/loglens/internal/advice"
	"github.com/loglens/loglens/internal/present/report"
	"github.com/loglens/loglens/internal/read/flog"
	"github.com/loglens/loglens/internal/read/osclient"
	"github.com/loglens/loglens/internal/read/source"
	"github.com/loglens/loglens/internal/run/pipeline"
	"github.com/loglens/loglens/parser"
)

// inputFlags say how logs are read.
type inputFlags struct {
	paste      *bool
	format     parser.Format
	stuckAfter time.Duration
	deployment string
	limits     source.Limits
	exclude    []string
	// central is the URL of Kolla's central logs.
	central string
	now     string
}

func (in *inputFlags) register(cmd *cobra.Command) {
	in.limits = source.DefaultLimits()
	flags := cmd.Flags()
	flags.Var(choice(&in.format, parser.Formats()...), "input-format",
		"read every log as this `FORMAT`, such as oslo or klog, and detect nothing")
	pathsFlag(flags, &in.exclude, "exclude",
		"leave out what matches this `PATTERN`, such as mariadb or '*-access.log*'; may be repeated")
	flags.Var(duration(&in.stuckAfter, "20m"), "stuck-after",
		"an operation is stuck after this `DURATION` without progress")
	flags.Var(choice(&in.deployment, advice.Deployments()...), "deployment",
		"give paths and commands for this `KIND` of cloud: kolla, packages or kubernetes (default: as the paths tell)")
	flags.Var(size(&in.limits.MaxRecord), "max-record", "cut and mark a record longer than this `SIZE`")
	flags.Var(whole(&in.limits.MaxDepth, 1), "max-depth", "refuse archives nested more than `N` deep")
	flags.Var(whole(&in.limits.MaxMembers, 1), "max-members", "refuse an archive of more than `N` members")
	flags.Var(size(&in.limits.MaxExpanded), "max-expanded", "refuse an archive that expands beyond this `SIZE`")
	flags.Var(whole(&in.limits.MaxRatio, 1), "max-ratio", "refuse an archive that expands more than `N` times")
	flags.Var(size(&in.limits.MaxDecoderMemory), "max-decoder-memory",
		"refuse a stream whose decompressor needs more than this `SIZE`")
}

// registerPaste adds --paste, which is true, false, or left to the input.
func (in *inputFlags) registerPaste(cmd *cobra.Command) {
	paste := &value[*bool]{target: &in.paste, kind: "bool", parse: func(text string) (*bool, error) {
		paste, err := strconv.ParseBool(text)
		if err != nil {
			return nil, errors.New("want true or false")
		}
		return &paste, nil
	}}
	const usage = "somebody chose these lines, so an error with no subject is an incident too (default: by size)"
	cmd.Flags().VarPF(paste, "paste", "", usage).NoOptDefVal = "true"
}

func (in *inputFlags) registerNow(cmd *cobra.Command) {
	cmd.Flags().StringVar(&in.now, "now", "",
		"judge the input as of this `TIME`, such as when objects were dumped (default: the end of its logs)")
}

func (in *inputFlags) registerCentral(cmd *cobra.Command) {
	cmd.Flags().StringVar(&in.central, "opensearch", "",
		"read Kolla's central logs (flog-*) at this `URL`, for the period of --since and --until")
}

// needsLogs checks that a command has a path or central logs to read. It runs before variables are applied to flags.
func (a *App) needsLogs(in *inputFlags) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 && cmp.Or(in.central, a.Getenv("LOGLENS_OPENSEARCH")) != "" {
			return nil
		}
		return needs("a file, directory or archive, or - for standard input", false)(cmd, args)
	}
}

// centralLead is how long before --since the central logs are read from. It is more than Heat's timeout of an hour, so
// that a stack that timed out within the period comes with its beginning.
const centralLead = 90 * time.Minute

// withCentral adds the central logs of --opensearch, if that is given, to the inputs of a pass.
func (a *App) withCentral(in *inputFlags, period incident.Filter, inner pass) pass {
	if in.central == "" {
		return inner
	}
	if !period.Since.IsZero() {
		period.Since = period.Since.Add(-centralLead)
	}
	return func(options pipeline.Options) (*incident.Report, error) {
		access, err := a.serverAccess()
		if err != nil {
			return nil, err
		}
		options.Central, err = flog.Open(in.central, osclient.Access(access), period.Since, period.Until)
		if err != nil {
			return nil, err
		}
		defer options.Central.Close()
		return inner(options)
	}
}

// pass reads logs once.
type pass = func(pipeline.Options) (*incident.Report, error)

// pipelineOptions loads the signatures and gathers what reading needs. The caller sets the period and the progress.
func (a *App) pipelineOptions(in *inputFlags) (pipeline.Options, error) {
	for _, pattern := range in.exclude {
		if _, err := path.Match(pattern, ""); err != nil {
			return pipeline.Options{}, usagef("--exclude %q: %w", pattern, err)
		}
	}
	var end time.Time
	if in.now != "" {
		var err error
		if end, err = parseMoment(in.now, a.Now(), a.common.shownZone(), false); err != nil {
			return pipeline.Options{}, usagef("invalid --now %q: %w", in.now, err)
		}
	}
	db, err := a.loadSignatures()
	return pipeline.Options{
		DB: db, Jobs: a.common.jobs, Zone: a.common.zone, Stdin: a.In,
		Paste: in.paste, Format: in.format, Limits: in.limits, Exclude: in.exclude,
		StuckAfter: in.stuckAfter, End: end, Deployment: in.deployment,
	}, err
}

// read runs one pass over paths, with a progress bar if it takes long, and warns of each input that could not be read.
// It fails where nothing at all could be; partial says that something was left out.
func (a *App) read(paths []string, options pipeline.Options, run pass) (r *incident.Report, partial bool, err error) {
	if isTerminal(a.In) && slices.Contains(paths, "-") {
		a.warn("reading standard input: paste the lines, then press Ctrl-D")
	}
	bar := a.newProgress()
	options.Progress = bar.update
	r, err = run(options)
	bar.clear()
	nothing, damaged := errors.Is(err, pipeline.ErrNothingRead), errors.Is(err, index.ErrDamaged)
	if r == nil || err != nil && !nothing && !damaged {
		return nil, false, err
	}
	if damaged {
		a.warn("%v", err)
	}
	a.warnOfTimeouts(options.DB)

	const shown = 10
	problems := 0
	for _, in := range r.Inputs {
		if in.Problem != "" || nothing && in.Note != "" {
			if problems++; problems <= shown {
				a.warn("%s: %s", in.File, cmp.Or(in.Problem, in.Note))
			}
		}
	}
	if problems > shown {
		a.warn("and %s could not be read", report.Count(problems-shown, "more input"))
	}
	switch {
	case nothing && problems == 0:
		return nil, false, fmt.Errorf("%s: no log found there", strings.Join(paths, ", "))
	case nothing:
		return nil, false, exitStatus(exitFailed)
	}
	return r, problems > 0 || damaged, nil
}
