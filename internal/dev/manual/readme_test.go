package manual

import (
	"cmp"
	"net"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"
)

// readmeCommands returns the command lines of the README, in order.
func readmeCommands(t *testing.T) (lines []string) {
	comment := regexp.MustCompile(` +# .*`)
	for _, block := range blocks(read(t, "README.md"), "sh") {
		lines = append(lines, strings.Split(strings.TrimSpace(comment.ReplaceAllString(block, "")), "\n")...)
	}
	return lines
}

// The README's first command prints its first block of text, in which "..." stands for any lines.
func TestReadmeShowsRealOutput(t *testing.T) {
	got := shell{dir: top}.run(t, readmeCommands(t)[0])
	want := blocks(read(t, "README.md"), "text")[0]
	pattern := strings.ReplaceAll(regexp.QuoteMeta(want), `\.\.\.`+"\n", `(.*\n)*`)
	if !regexp.MustCompile(`\A` + pattern + `\z`).MatchString(got) {
		t.Errorf("the README shows:\n%s\nbut its command prints:\n%s", want, got)
	}
}

func TestReadmeCommandsWork(t *testing.T) {
	// These would run this test again, or change the machine. .ci/run does them.
	leftToCI := []string{"go test ", "go install ", "scripts/release", "sudo apt install "}
	const shownAddress = "127.0.0.1:8427"
	address := freeAddress(t)
	sh := shell{dir: top, env: newHome(t)}

	for _, line := range readmeCommands(t)[1:] {
		switch {
		case slices.ContainsFunc(leftToCI, func(start string) bool { return strings.HasPrefix(line, start) }):
		case strings.HasPrefix(line, "loglens follow "):
			t.Run("follow", func(t *testing.T) { followReportsAFailure(t, line) })
		case strings.HasPrefix(line, "loglens serve"):
			start(t, sh, "LOGLENS_LISTEN="+address+" exec "+line)
			eventually(t, "the server listens", func() bool {
				conn, err := net.Dial("tcp", address)
				return err == nil && conn.Close() == nil
			})
		case strings.Contains(line, "curl "):
			t.Run("upload", func(t *testing.T) {
				need(t, "curl")
				answer := sh.run(t, strings.ReplaceAll(line, shownAddress, address))
				id := regexp.MustCompile(`"id": ?"([\w-]+)"`).FindStringSubmatch(answer)
				if id == nil {
					t.Fatalf("%s printed %s", line, answer)
				}
				eventually(t, "the upload is diagnosed", func() bool {
					return strings.Contains(sh.run(t, "curl -s http://"+address+"/api/v1/uploads/"+id[1]), "nova-quota-exceeded")
				})
			})
		case strings.HasSuffix(line, " --for cedar"):
			contains(t, sh.run(t, line), "Cause   A service could not be reached")
		default:
			contains(t, sh.run(t, line), "Quota exceeded for cores")
		}
	}
}

// newHome returns the environment of a user who has never run loglens.
func newHome(t *testing.T) []string {
	return []string{"HOME=" + t.TempDir(), "XDG_DATA_HOME=", "XDG_STATE_HOME=", "no_proxy=127.0.0.1"}
}

// followReportsAFailure runs line on an empty sample, and then writes the sample's log.
func followReportsAFailure(t *testing.T, line string) {
	sh := shell{dir: t.TempDir(), env: newHome(t)}
	const log = "testdata/kolla/heat/heat-engine.log"
	write(t, filepath.Join(sh.dir, log), "")
	output := start(t, sh, "exec "+line)
	eventually(t, "follow starts", func() bool { return output() != "" })
	write(t, filepath.Join(sh.dir, log), read(t, log))
	eventually(t, "follow prints the failure", func() bool { return strings.Contains(output(), "Quota exceeded for cores") })
}

// start runs a line until the test ends, when it must exit cleanly on SIGTERM. It returns a reader of all that it has printed.
func start(t *testing.T, sh shell, line string) func() string {
	file, err := os.Create(filepath.Join(t.TempDir(), "output"))
	must(t, err)
	defer file.Close()
	output := func() string {
		text, err := os.ReadFile(file.Name())
		must(t, err)
		return string(text)
	}
	cmd := sh.command(t, line)
	cmd.Stdout, cmd.Stderr, cmd.WaitDelay = file, file, time.Minute
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGTERM) }
	must(t, cmd.Start())
	t.Cleanup(func() {
		if err := cmd.Wait(); !cmd.ProcessState.Success() || t.Failed() {
			t.Errorf("%s ended with %v, and printed:\n%s", line, err, output())
		}
	})
	return output
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("waited in vain until", what)
		}
	}
}

func freeAddress(t *testing.T) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	defer listener.Close()
	return listener.Addr().String()
}

func TestLinksLeadToFilesAndHeadings(t *testing.T) {
	pages, err := filepath.Glob(filepath.Join(top, "docs", "*.md"))
	must(t, err)
	link := regexp.MustCompile(`\]\(([\w./-]*)(?:#([\w-]+))?\)`)
	for _, page := range append(pages, filepath.Join(top, "README.md")) {
		text, err := os.ReadFile(page)
		must(t, err)
		for _, match := range link.FindAllStringSubmatch(string(text), -1) {
			target, err := os.ReadFile(filepath.Join(filepath.Dir(page), cmp.Or(match[1], filepath.Base(page))))
			heading := regexp.MustCompile(`(?im)^#+ ` + strings.ReplaceAll(match[2], "-", `\W+`) + `$`)
			if err != nil || match[2] != "" && !heading.Match(target) {
				t.Errorf("%s links to %s, which is not there", filepath.Base(page), match[0][1:])
			}
		}
	}
}
