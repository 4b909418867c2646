package cli

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/loglens/loglens/index"
	"github.com/loglens/loglens/parser"
)

// passwordVariable has no flag: a command line shows in the list of processes.
const passwordVariable = "LOGLENS_OPENSEARCH_PASSWORD"

// serverFlags say how to reach OpenSearch, as a store or as a source.
type serverFlags struct {
	access       index.Access
	passwordFile string
	writer       string
}

func (s *serverFlags) register(root *cobra.Command) {
	flags := root.PersistentFlags()
	flags.StringVar(&s.access.User, "opensearch-user", "",
		"log in to OpenSearch as this `USER`, with $"+passwordVariable)
	flags.StringVar(&s.passwordFile, "opensearch-password-file", "", "read that password from this `FILE` instead")
	flags.StringVar(&s.access.CAFile, "opensearch-ca", "", "verify OpenSearch with the certificates in this `FILE`")
	flags.StringVar(&s.access.CertFile, "opensearch-cert", "", "show OpenSearch the client certificate in this `FILE`")
	flags.StringVar(&s.access.KeyFile, "opensearch-key", "", "the `FILE` with that certificate's key")
	flags.BoolVar(&s.access.Insecure, "opensearch-insecure", false, "do not verify OpenSearch's certificate")
	flags.StringVar(&s.writer, "writer", "", "this machine's `NAME` in a store on OpenSearch (default: its host name)")
}

func (a *App) serverAccess() (index.Access, error) {
	flags := &a.common.server
	access := flags.access
	if access.Password = a.Getenv(passwordVariable); flags.passwordFile != "" {
		text, err := os.ReadFile(flags.passwordFile)
		if err != nil {
			return access, fmt.Errorf("the password file: %w", err)
		}
		text, _ = io.ReadAll(parser.Decode(bytes.NewReader(text))) // memory cannot fail to be read
		access.Password = strings.TrimRight(string(text), "\r\n")
	}
	return access, nil
}

// sharedStore reports whether the store is on OpenSearch.
func (a *App) sharedStore() bool { return strings.Contains(a.common.store, "://") }

// writer is the host of the logs whose place names none.
// A shared store needs one, since every controller has the same paths.
func (a *App) writer() string {
	if !a.sharedStore() {
		return a.common.server.writer
	}
	name, _ := os.Hostname() // without one, the store refuses the second writer of a path and names the flag
	return cmp.Or(a.common.server.writer, name)
}

// followerName tells apart one machine's followers of a shared store. A new password does not change it.
func followerName(location string, paths []string) string {
	parts := []string{location[strings.LastIndexByte(location, '@')+1:]}
	for _, path := range paths {
		absolute, _ := filepath.Abs(path) // without a working directory there is only the path as given
		parts = append(parts, cmp.Or(absolute, path))
	}
	slices.Sort(parts)
	return fmt.Sprintf("%x", sha256.Sum256([]byte(strings.Join(parts, "\x00"))))[:12]
}
