// Package node fetches the ends of a node's own logs through the user's ssh.
//
// Of all that an API said, only an IP address reaches ssh, parsed and printed anew. What runs on the node is fixed.
package node

import (
	"bytes"
	"context"
	"crypto/rand"
	_ "embed"
	"errors"
	"fmt"
	"io"
	"net/netip"
	"os/exec"
	"path"
	"strings"
	"time"

	"github.com/loglens/loglens/internal/read/inspect/bundle"
)

//go:embed collect.sh
var script string

const (
	timeout = time.Minute
	// maxAddresses bounds the addresses of one node that are tried.
	maxAddresses = 2
	// maxComplaint bounds what is kept of ssh's standard error.
	maxComplaint = 64 << 10
)

// SSH says how to reach nodes.
type SSH struct {
	User string
	// Options are given to ssh with -o, ahead of the defaults, and so win.
	Options []string
}

// Gather adds a node's logs to the bundle, or notes why it could not.
func (s *SSH) Gather(ctx context.Context, n bundle.Node, b *bundle.Bundle) {
	why, tried := "it has no address that can be dialled", 0
	for _, text := range n.Addresses {
		// Link-local addresses, the metadata service's among them, and loopback are not global.
		address, err := netip.ParseAddr(text)
		if err != nil || !address.IsGlobalUnicast() || address.Zone() != "" || tried == maxAddresses {
			continue
		}
		tried++
		logs, err := s.run(ctx, n.User, address)
		if err != nil {
			b.Asked("ssh "+address.String(), "none")
			why = fmt.Sprintf("ssh to %s: %v", address, err)
			continue
		}
		b.Asked("ssh "+address.String(), fmt.Sprintf("%d logs", len(logs)))
		for name, text := range logs {
			b.Text(bundle.NodeFile(n.Name, name), text)
		}
		if len(logs) > 0 {
			return
		}
		why = "it has none of them, or this user may not read them and has no sudo"
		break
	}
	if ctx.Err() == nil {
		b.Missf("The logs of node %s were not fetched: %s", n.Name, why)
	}
}

func (s *SSH) arguments(user string, address netip.Addr) []string {
	var args []string
	if s.User != "" {
		args = append(args, "-l", s.User)
	}
	for _, option := range s.Options {
		args = append(args, "-o", option)
	}
	if user != "" {
		args = append(args, "-o", "User="+user)
	}
	return append(args, "-o", "BatchMode=yes", "-o", "ConnectTimeout=10", "-o", "ClearAllForwardings=yes",
		"-a", "-x", "-T", "--", address.String(), "sh -s")
}

// run returns the logs that are not empty, by their paths below /var/log.
func (s *SSH) run(ctx context.Context, user string, address netip.Addr) (map[string]string, error) {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	mark := rand.Text() // no log can hold it
	output, complaint := &limited{left: bundle.MaxAnswer}, &limited{left: maxComplaint}
	cmd := exec.CommandContext(ctx, "ssh", s.arguments(user, address)...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader("mark="+mark+"\n"+script), output, complaint
	cmd.WaitDelay = time.Second // a ControlMaster or a ProxyCommand may outlive ssh, and hold its pipes
	err := cmd.Run()

	logs := map[string]string{}
	for _, section := range strings.Split(output.kept.String(), "\n"+mark+" ")[1:] {
		if name, text, _ := strings.Cut(section, "\n"); strings.TrimSpace(text) != "" {
			logs[safePath(name)] = text
		}
	}
	said := strings.Split(strings.TrimSpace(complaint.kept.String()), "\n")
	switch last := strings.TrimRight(said[len(said)-1], ".\r"); {
	case err == nil, errors.Is(err, exec.ErrWaitDelay), len(logs) > 0:
		return logs, nil
	case ctx.Err() != nil:
		return nil, errors.New("no answer in time")
	case last != "":
		return nil, errors.New(last)
	}
	return nil, err
}

// safePath keeps a path that a node gave inside that node's directory.
func safePath(name string) string {
	parts := strings.SplitN(name, "/", 3)
	for i, part := range parts {
		parts[i] = bundle.Name(part)
	}
	return path.Join(parts...)
}

// limited keeps what is written to it, and fails beyond a size.
type limited struct {
	kept bytes.Buffer
	left int
}

func (l *limited) Write(p []byte) (int, error) {
	if l.left -= len(p); l.left < 0 {
		return 0, io.ErrShortWrite
	}
	return l.kept.Write(p)
}
