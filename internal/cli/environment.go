package cli

import (
	"errors"
	"path/filepath"
	"strings"

	"github.com/spf13/pflag"
)

// pathList is the annotation of a repeatable flag whose variable separates its values as PATH does.
const pathList = "path-list"

// applyEnvironment sets each flag that the command line left alone from its LOGLENS_ variable.
func (a *App) applyEnvironment(flags *pflag.FlagSet) error {
	var errs []error
	flags.VisitAll(func(flag *pflag.Flag) {
		name := "LOGLENS_" + strings.ToUpper(strings.ReplaceAll(flag.Name, "-", "_"))
		value := a.Getenv(name)
		if flag.Changed || value == "" || flag.Name == "help" || flag.Name == "version" {
			return
		}
		values := []string{value}
		if _, ok := flag.Annotations[pathList]; ok {
			values = filepath.SplitList(value)
		}
		for _, value := range values {
			if err := flags.Set(flag.Name, value); err != nil {
				errs = append(errs, usagef("%s: %w", name, err))
			}
		}
	})
	return errors.Join(errs...)
}

// pathsFlag adds a flag that takes a path and may be repeated.
func pathsFlag(flags *pflag.FlagSet, paths *[]string, name, usage string) {
	flags.StringArrayVar(paths, name, nil, usage)
	flags.Lookup(name).Annotations = map[string][]string{pathList: nil}
}
