package cli

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/loglens/loglens/internal/present/report"
)

// value is a flag whose text is checked and converted as it is set.
type value[T any] struct {
	target *T
	kind   string
	text   string
	parse  func(string) (T, error)
	// words are offered to the shell.
	words []string
}

func (v *value[T]) String() string    { return v.text }
func (v *value[T]) Type() string      { return v.kind }
func (v *value[T]) offered() []string { return v.words }

func (v *value[T]) Set(text string) error {
	parsed, err := v.parse(text)
	if err == nil {
		*v.target, v.text = parsed, text
	}
	return err
}

// choice is a flag that takes one of a few words. Its default is what target holds.
func choice[T ~string](target *T, allowed ...T) *value[T] {
	v := &value[T]{target: target, kind: "word", text: string(*target)}
	for _, word := range allowed {
		v.words = append(v.words, string(word))
	}
	v.parse = func(text string) (T, error) { return T(text), oneOf(text, v.words) }
	return v
}

// choices is a flag that takes some of a few words, with commas or by repetition.
func choices(target *[]string, allowed ...string) *value[[]string] {
	return &value[[]string]{target, "words", "", func(text string) ([]string, error) {
		words := strings.Split(text, ",")
		for _, word := range words {
			if err := oneOf(word, allowed); err != nil {
				return nil, err
			}
		}
		return append(*target, words...), nil
	}, allowed}
}

func oneOf(word string, allowed []string) error {
	if slices.Contains(allowed, word) {
		return nil
	}
	return errors.New("want " + alternatives(allowed))
}

func alternatives(words []string) string {
	last := len(words) - 1
	if last == 0 {
		return words[0]
	}
	return strings.Join(words[:last], ", ") + " or " + words[last]
}

// completeWords offers the shell the words of each choice among the flags of cmd and of the commands below it.
func completeWords(cmd *cobra.Command) {
	cmd.LocalFlags().VisitAll(func(flag *pflag.Flag) {
		if v, ok := flag.Value.(interface{ offered() []string }); ok && v.offered() != nil {
			words := cobra.FixedCompletions(v.offered(), cobra.ShellCompDirectiveNoFileComp)
			_ = cmd.RegisterFlagCompletionFunc(flag.Name, words) // it fails only for a flag that has its words already
		}
	})
	for _, child := range cmd.Commands() {
		completeWords(child)
	}
}

// whole is a flag that takes a whole number of at least least.
func whole[T int | int64](target *T, least T) *value[T] {
	return &value[T]{target, "n", strconv.FormatInt(int64(*target), 10), func(text string) (T, error) {
		n, err := strconv.ParseInt(text, 10, 64)
		if err != nil || T(n) < least {
			return 0, fmt.Errorf("want a whole number, %d or more", least)
		}
		return T(n), nil
	}, nil}
}

// size is a flag that takes a number of bytes, such as 512K or 2GB.
func size[T int | int64](target *T) *value[T] {
	text := ""
	if *target > 0 {
		text = strings.ReplaceAll(report.Size(int64(*target)), " ", "")
	}
	return &value[T]{target, "size", text, func(text string) (T, error) {
		n, err := parseSize(text)
		return T(n), err
	}, nil}
}

const sizeUnits = "KMGT"

// parseSize reads a positive size. K, KB and KiB all mean 1024 bytes, and so on up to T.
func parseSize(text string) (int64, error) {
	digits := strings.TrimSuffix(strings.TrimSuffix(strings.ToUpper(text), "IB"), "B")
	unit := 1.0
	if digits != "" {
		if power := strings.IndexByte(sizeUnits, digits[len(digits)-1]); power >= 0 {
			digits, unit = digits[:len(digits)-1], math.Pow(1024, float64(power+1))
		}
	}
	n, err := strconv.ParseFloat(strings.TrimSpace(digits), 64)
	if n *= unit; err != nil || math.IsNaN(n) || n < 1 || n > 1<<62 {
		return 0, errors.New("want a size such as 4096, 512K, 100M or 2G")
	}
	return int64(n), nil
}

// duration is a flag that takes a length of time, in days and weeks too. text is the default as help shows it.
func duration(target *time.Duration, text string) *value[time.Duration] {
	return &value[time.Duration]{target, "duration", text, parseDuration, nil}
}
