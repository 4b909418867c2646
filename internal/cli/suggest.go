package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// flagError makes a usage error of err.
// For an unknown flag it names those whose name or help has the most of its words.
func flagError(cmd *cobra.Command, err error) error {
	var unknown *pflag.NotExistError
	if !errors.As(err, &unknown) || unknown.GetSpecifiedShortnames() != "" {
		return usageError{err}
	}
	var nearest []string
	best := 1
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		score := 0
		for word := range strings.SplitSeq(strings.ToLower(unknown.GetSpecifiedName()), "-") {
			switch {
			case len(word) < 3:
			case strings.Contains(flag.Name, strings.TrimSuffix(word, "s")):
				score += 2
			case strings.Contains(strings.ToLower(flag.Usage), word):
				score++
			}
		}
		if flag.Hidden || score < best {
			return
		}
		if score > best {
			best, nearest = score, nil
		}
		nearest = append(nearest, "--"+flag.Name)
	})
	if len(nearest) == 0 || len(nearest) > 3 {
		return usageError{err}
	}
	return usageError{fmt.Errorf("%w; did you mean %s?", err, alternatives(nearest))}
}
