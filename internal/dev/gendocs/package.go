package main

import (
	"bytes"
	"compress/gzip"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/cobra/doc"
	"github.com/spf13/pflag"
)

// writePackageFiles writes dir/man/*.1.gz and dir/loglens.SHELL. The pages are dated by $SOURCE_DATE_EPOCH.
func writePackageFiles(dir string) error {
	if err := os.MkdirAll(filepath.Join(dir, "man"), 0o755); err != nil {
		return err
	}
	root := commandTree()
	err := errors.Join(
		root.GenBashCompletionFileV2(filepath.Join(dir, "loglens.bash"), true),
		root.GenZshCompletionFile(filepath.Join(dir, "loglens.zsh")),
		root.GenFishCompletionFile(filepath.Join(dir, "loglens.fish"), true),
	)
	for _, cmd := range append(descendants(root), root) {
		err = errors.Join(err, writeManPage(filepath.Join(dir, "man"), cmd))
	}
	return err
}

// writeManPage changes cmd's help, so a command's page can be written only once.
func writeManPage(dir string, cmd *cobra.Command) error {
	cmd.Long = asMarkdown(cmd.Long)
	cmd.Flags().VisitAll(func(f *pflag.Flag) { _, f.Usage = pflag.UnquoteUsage(f) })

	var page bytes.Buffer
	packed := gzip.NewWriter(&page)
	header := &doc.GenManHeader{Source: "loglens", Manual: "loglens manual"}
	if err := errors.Join(doc.GenMan(cmd, header, packed), packed.Close()); err != nil {
		return err
	}
	name := strings.ReplaceAll(cmd.CommandPath(), " ", "-") + ".1.gz"
	return os.WriteFile(filepath.Join(dir, name), page.Bytes(), 0o644)
}

// asMarkdown keeps the look of plain help text, which Cobra takes for Markdown.
func asMarkdown(help string) string {
	markup := regexp.MustCompile(`(?m)[*_<\\]|^[-+#]`)
	paragraphs := strings.Split(help, "\n\n")
	for i, text := range paragraphs {
		if strings.Contains("\n"+text, "\n  ") {
			paragraphs[i] = "```\n" + text + "\n```"
		} else {
			paragraphs[i] = markup.ReplaceAllString(text, `\$0`)
		}
	}
	return strings.Join(paragraphs, "\n\n")
}
