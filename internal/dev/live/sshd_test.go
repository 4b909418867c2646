package live

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	osuser "os/user"
	"path/filepath"
	"strings"

	"github.com/loglens/loglens/internal/dev/testkit"
)

const (
	config  = "5f0c1a52-3f0b-4b6e-9d55-0d3c1f6a9e21"
	journal = "2026-03-02T09:14:02.000000+0000 node podman[2698]: [2026-03-02 09:14:02,599] (heat-config) [DEBUG] Running " +
		"/var/lib/heat-config/hooks/script < /var/lib/heat-config/deployed/" + config + ".json\n"
	turn = "+ curl -s https://keystone.example.org:5000/v3 -H 'X-Auth-Token: made-up-token-0123456789'\n" +
		"curl: (6) Could not resolve host: keystone.example.org\n+ sleep 5\n"
)

// startNode runs sshd on the loopback address as a node whose script hangs, and returns the flags that lead there.
// The node's /var/log, journal and sudo are the test's own, and the user's ssh reads no configuration.
func startNode(u *user) []string {
	sshd, ssh, keygen := testkit.Tool(u, "sshd", "/usr/sbin/sshd"), testkit.Tool(u, "ssh"), testkit.Tool(u, "ssh-keygen")
	root := u.TempDir()
	write := func(file, text string) {
		must(u, os.MkdirAll(filepath.Dir(file), 0o700))
		must(u, os.WriteFile(file, []byte(text), 0o700))
	}
	for _, key := range []string{"host", "client"} {
		must(u, exec.Command(keygen, "-q", "-t", "ed25519", "-N", "", "-f", filepath.Join(root, key)).Run())
	}
	address := freeAddress(u.T)
	_, port, _ := net.SplitHostPort(address)
	hostKey, err := os.ReadFile(root + "/host.pub")
	must(u, err)
	write(root+"/known_hosts", fmt.Sprintf("[127.0.0.1]:%s %s", port, hostKey))
	write(root+"/var/log/heat-config/heat-config-script/"+config+"-script.log", strings.Repeat(turn, 400))
	write(root+"/journal", journal)
	write(root+"/bin/journalctl", "#!/bin/sh\ncase \"$*\" in *heat-container-agent*) cat "+root+"/journal;; esac\n")
	write(root+"/bin/sudo", "#!/bin/sh\nshift\nexec \"$@\"\n")
	write(root+"/login", fmt.Sprintf("#!/bin/sh\nsed 's|/var/log|%[1]s&|' | PATH=%[1]s/bin:$PATH sh -c \"$SSH_ORIGINAL_COMMAND\"\n", root))
	write(root+"/sshd_config", fmt.Sprintf("ListenAddress %s\nHostKey %[2]s/host\nAuthorizedKeysFile %[2]s/client.pub\n"+
		"ForceCommand %[2]s/login\nPidFile none\nStrictModes no\nPermitUserRC no\nPasswordAuthentication no\n", address, root))
	write(u.home+"/ssh", "#!/bin/sh\nexec "+ssh+" -F none \"$@\"\n")

	_ = os.MkdirAll("/run/sshd", 0o755) // sshd needs it only as root
	serve(u.T, sshd, "-D", "-e", "-f", root+"/sshd_config")
	await(u.T, "sshd", func() bool {
		connection, err := net.Dial("tcp", address)
		return err == nil && connection.Close() == nil
	})
	me, err := osuser.Current()
	must(u, err)
	flags := []string{"--ssh", "--ssh-user", me.Username}
	for _, option := range []string{
		"HostName=127.0.0.1", "Port=" + port, "IdentityFile=" + root + "/client", "IdentitiesOnly=yes", "IdentityAgent=none",
		"UserKnownHostsFile=" + root + "/known_hosts", "GlobalKnownHostsFile=none",
	} {
		flags = append(flags, "--ssh-option", option)
	}
	return flags
}
