//go:build unix

package main

import (
	"encoding/json"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/internal/dev/testkit"
	"github.com/loglens/loglens/internal/read/osclient/ostest"
	"github.com/loglens/loglens/parser"
)

// cloud is three controllers that share out the records of one set of logs, each with a follow process.
type cloud struct {
	*testing.T
	store, dir, whole string
	// records are in the order of time.
	records   []dealt
	followers []*exec.Cmd
}

type dealt struct {
	at         time.Time
	file, text string
}

func (c *cloud) check(err error) {
	c.Helper()
	if err != nil {
		c.Fatal(err)
	}
}

// newCloud deals out the samples, or with LOGLENS_CASES the busiest recorded case.
func newCloud(t *testing.T, store string) *cloud {
	c := &cloud{T: t, store: store, dir: t.TempDir(), whole: "../../testdata/kolla/heat"}
	if cases := os.Getenv("LOGLENS_CASES"); cases != "" {
		c.whole = filepath.Join(cases, "recorded", "heat-busy", "input", "heat")
	}
	files, err := filepath.Glob(c.whole + "/*.log")
	c.check(err)
	for _, file := range files {
		text, err := os.ReadFile(file)
		c.check(err)
		parser.New(&parser.Origin{}).Parse(text, 1, func(r *parser.Record) {
			c.records = append(c.records, dealt{r.Time, fmt.Sprintf("%d/heat/%s", len(c.records)%3, filepath.Base(file)), string(r.Text) + "\n"})
		})
	}
	slices.SortStableFunc(c.records, func(a, b dealt) int { return a.at.Compare(b.at) })
	return c
}

func (c *cloud) command(args ...string) *exec.Cmd {
	cmd := exec.CommandContext(c.Context(), "loglens", args...)
	cmd.Env = append(os.Environ(), "TZ=UTC", "XDG_STATE_HOME="+c.dir+"/state", "LOGLENS_STORE="+c.store)
	return cmd
}

func (c *cloud) output(args ...string) string {
	out, _ := c.command(args...).Output() // a failure shows as the wrong answer
	return string(out)
}

func (c *cloud) file(name string, n int) string {
	text, _ := os.ReadFile(fmt.Sprint(c.dir, "/", name, n)) // it may not be there yet
	return string(text)
}

func (c *cloud) await(what string, done func() bool) {
	c.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !done(); time.Sleep(300 * time.Millisecond) {
		if time.Now().After(deadline) {
			c.Fatalf("waited in vain for %s; the followers said:\n%s%s%s", what, c.file("err", 0), c.file("err", 1), c.file("err", 2))
		}
	}
}

func (c *cloud) awaitSaid(word string) {
	c.Helper()
	for n := range c.followers {
		c.await(word, func() bool { return strings.Contains(c.file("err", n), word) })
	}
}

func (c *cloud) follow() {
	for n := range 3 {
		dir := fmt.Sprint(c.dir, "/", n)
		c.check(os.MkdirAll(dir+"/heat", 0o700))
		cmd := c.command("follow", "heat", "--writer", fmt.Sprint("ctl", n), "--format", "json")
		out, err := os.Create(fmt.Sprint(c.dir, "/out", n))
		c.check(err)
		said, err := os.Create(fmt.Sprint(c.dir, "/err", n))
		c.check(err)
		cmd.Dir, cmd.Stdout, cmd.Stderr = dir, out, said
		c.check(cmd.Start())
		c.Cleanup(func() { _, _, _ = cmd.Wait(), out.Close(), said.Close() })
		c.followers = append(c.followers, cmd)
	}
}

// write appends the records of some thirds of the time.
func (c *cloud) write(from, to int) {
	for _, r := range c.records[len(c.records)*from/3 : len(c.records)*to/3] {
		file, err := os.OpenFile(filepath.Join(c.dir, r.file), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
		c.check(err)
		_, err = file.WriteString(r.text)
		c.check(err)
		c.check(file.Close())
	}
}

func gists(incidents []incident.Incident) (all []string) {
	for _, i := range incidents {
		all = append(all, fmt.Sprintln(i.ID, i.Subject.Name, i.Status, i.Verdict, i.Finding.Signature, i.Finding.Title))
	}
	slices.Sort(all)
	return all
}

func (c *cloud) report(args ...string) (r incident.Report) {
	c.check(json.Unmarshal([]byte(c.output(append(args, "--format", "json")...)), &r))
	return r
}

func (c *cloud) alerts() (all []incident.Incident) {
	for n := range c.followers {
		for lines := json.NewDecoder(strings.NewReader(c.file("out", n))); ; {
			var i incident.Incident
			if lines.Decode(&i) != nil {
				break
			}
			all = append(all, i)
		}
	}
	return all
}

func (c *cloud) awaitStored(count int) {
	c.Helper()
	c.await("the records", func() bool { return c.output("search", "--count") == fmt.Sprintln(count) })
}

// verify checks that every record is stored once, and that the incidents and the alerts are those of the whole.
func (c *cloud) verify() {
	whole := c.report("diagnose", c.whole).Incidents
	unresolved := slices.DeleteFunc(slices.Clone(whole), func(i incident.Incident) bool { return !i.Unresolved() })
	c.awaitStored(len(c.records))
	for _, i := range unresolved {
		c.await("an alert for "+i.Subject.Name, func() bool {
			return slices.ContainsFunc(c.alerts(), func(alert incident.Incident) bool { return alert.ID == i.ID })
		})
	}
	time.Sleep(6 * time.Second) // in which a second alert would come
	for _, cmd := range c.followers {
		c.check(cmd.Process.Signal(syscall.SIGTERM))
		c.check(cmd.Wait())
	}
	if got, want := gists(c.alerts()), gists(unresolved); len(want) == 0 || !slices.Equal(got, want) {
		c.Errorf("alerts:\n%s\nwant\n%s", got, want)
	}
	if got, want := gists(c.report("incidents").Incidents), gists(whole); !slices.Equal(got, want) {
		c.Errorf("incidents:\n%s\nwant\n%s", got, want)
	}
	if got := c.output("search", "--count", "host:ctl2"); got != fmt.Sprintln(len(c.records)/3) {
		c.Errorf("one writer has %s of %d records", got, len(c.records))
	}
}

func TestThreeFollowersOnOpenSearch(t *testing.T) {
	c := newCloud(t, ostest.Server(t)+"/"+ostest.Prefix(t))
	c.follow()
	c.awaitSaid("following")
	c.write(0, 3)
	c.verify()
}

func TestThreeFollowersThroughAServerCrash(t *testing.T) {
	if os.Getenv("LOGLENS_TEST_OPENSEARCH_CRASH") == "" {
		testkit.Lacks(t, "OpenSearch: LOGLENS_TEST_OPENSEARCH_CRASH=1 lets this test run, and kill, a server of its own")
	}
	free, err := net.Listen("tcp", "127.0.0.1:0")
	c := newCloud(t, "")
	c.check(err)
	c.check(free.Close())
	c.store = "http://" + free.Addr().String() + "/crash"
	server := func(verb string) {
		cmd := exec.Command("../../scripts/opensearch", verb)
		cmd.Env = append(os.Environ(), "OPENSEARCH_RUN=", fmt.Sprint("OPENSEARCH_PORT=", free.Addr().(*net.TCPAddr).Port))
		if out, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("%s: %v\n%s", verb, err, out)
		}
	}
	t.Cleanup(func() { server("stop") })
	c.follow()
	c.awaitSaid("waiting")
	server("start")
	c.awaitSaid("following")
	c.write(0, 1)
	c.awaitStored(len(c.records) / 3)
	c.write(1, 2)
	time.Sleep(200 * time.Millisecond) // so that writes are under way
	server("kill")
	c.write(2, 3)
	server("start")
	c.verify()
}
