package live

import (
	_ "embed"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/loglens/loglens/internal/advice"
	"github.com/loglens/loglens/signatures"
)

//go:embed testdata/parse_commands.py
var parseCommands string

// builtinTemplates returns every sentence and command of the signatures and of the general advice.
func builtinTemplates(t *testing.T) (templates []string) {
	db, err := signatures.Load()
	must(t, err)
	for _, s := range db.All() {
		templates = slices.Concat(templates, s.Check, s.Fix, s.Likely, []string{s.Why})
	}
	files, err := filepath.Glob("../../../incident/internal/explain/*.yaml")
	must(t, err)
	for _, name := range files {
		var document yaml.Node
		readYAML(t, name, &document)
		templates = appendScalars(templates, &document)
	}
	return templates
}

func readYAML(t *testing.T, name string, into any) {
	file, err := os.ReadFile(name)
	must(t, err)
	must(t, yaml.Unmarshal(file, into))
}

func appendScalars(texts []string, n *yaml.Node) []string {
	for _, child := range n.Content {
		texts = appendScalars(texts, child)
	}
	return append(texts, n.Value)
}

var (
	marksAndConditions = regexp.MustCompile(`^\([^)]*\) `)
	octaviaQuota       = regexp.MustCompile(`^(?:load_?balancer|listener|pool|member|health_?monitor)$`)
	// A command runs from its program to a pipe, a redirection, a comment or the end of what encloses it.
	commandInText = regexp.MustCompile("(?:^|[`(]|; |\\| )((?:openstack|kubectl|oc) " +
		`(?:'[^']*'|"[^"]*"|[^'"|;)#<>` + "`" + `])*)`)
)

// builtinCommands returns each call of a program in the built-in advice: for every deployment and quota, and both
// with its values and without.
func builtinCommands(t *testing.T, programs ...string) []string {
	var table struct{ Quotas map[string]any }
	readYAML(t, "../../advice/commands.yaml", &table)
	found := map[string]bool{}
	for _, template := range builtinTemplates(t) {
		template = marksAndConditions.ReplaceAllString(template, "")
		if strings.HasSuffix(template, ".") {
			template = "A sentence: " + template
		}
		values := []string{"", "a1"}
		switch {
		case strings.Contains(template, "{unresolved}"):
			values = []string{"image", "flavor"}
		case strings.Contains(template, "{list:"):
			values = slices.Collect(maps.Keys(table.Quotas))
		case strings.Contains(template, "{flag:"):
			values = slices.DeleteFunc(slices.Collect(maps.Keys(table.Quotas)), func(name string) bool {
				return octaviaQuota.MatchString(name) != strings.Contains(template, "loadbalancer quota")
			})
		case strings.Contains(template, "--{hook}"):
			values = []string{"", "pre-create", "pre-update", "pre-delete"}
		}
		for _, deployment := range advice.Deployments() {
			for _, value := range values {
				text := advice.New(deployment, func(string) string { return value }).Sentences(template)
				for _, m := range commandInText.FindAllStringSubmatch(strings.Join(text, ""), -1) {
					if program, _, _ := strings.Cut(m[1], " "); slices.Contains(programs, program) {
						found[strings.TrimSpace(strings.TrimSuffix(m[1], " 2"))] = true
					}
				}
			}
		}
	}
	if len(found) < 50 {
		t.Fatalf("found only %d commands of %v", len(found), programs)
	}
	return slices.Sorted(maps.Keys(found))
}

// numbers are what a reader replaces with one.
var numbers = regexp.MustCompile(`\b(?:N|COUNT)\b`)

func TestTheOpenStackClientTakesEveryCommand(t *testing.T) {
	needsServers(t)
	t.Parallel()
	const wrong = "openstack quota show --no-such-flag"
	// This is advice for a Magnum that is newer than Debian's client.
	newer := func(command string) bool { return strings.HasPrefix(command, "openstack coe credential rotate") }
	commands := append(slices.DeleteFunc(builtinCommands(t, "openstack"), newer), wrong)
	cmd := exec.CommandContext(t.Context(), "/usr/bin/python3", "-B", "-c", parseCommands)
	cmd.Env = []string{"HOME=" + t.TempDir()}
	cmd.Stdin = strings.NewReader(numbers.ReplaceAllString(strings.Join(commands, "\n"), "1"))
	output, err := cmd.CombinedOutput()
	if refused := strings.TrimSpace(string(output)); err != nil || !strings.HasPrefix(refused, wrong+":") {
		t.Errorf("of %d commands, only the last should be refused: %v\n%s", len(commands), err, refused)
	}
}

// kubectl reads its flags before it prints its help, and then does nothing. oc is built on it.
func TestKubectlTakesEveryCommand(t *testing.T) {
	needsServers(t)
	t.Parallel()
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/version" { // by which some distributions' kubectl picks its own release
			t.Errorf("kubectl asked for %s", r.URL)
		}
	}))
	defer server.Close()
	config := filepath.Join(t.TempDir(), "config")
	must(t, os.WriteFile(config, fmt.Appendf(nil, "current-context: a\ncontexts: [{name: a, context: {cluster: a}}]\n"+
		"clusters: [{name: a, cluster: {server: %q}}]", server.URL), 0o600))
	refusal := func(command string) string {
		_, arguments, _ := strings.Cut(numbers.ReplaceAllString(command, "1"), " ")
		arguments, _, _ = strings.Cut(arguments+" ", " -- ")
		cmd := exec.CommandContext(t.Context(), "sh", "-fc", "kubectl "+arguments+" --help")
		cmd.Env = []string{"HOME=" + filepath.Dir(config), "KUBECONFIG=" + config, "PATH=" + os.Getenv("PATH")}
		if output, err := cmd.CombinedOutput(); err != nil || strings.Contains(string(output), "kubectl [flags]") {
			return string(output[:min(len(output), 150)])
		}
		return ""
	}
	for _, wrong := range []string{"kubectl get pods --no-such-flag", "kubectl -n a1 descibe pod"} {
		if refusal(wrong) == "" {
			t.Errorf("%s is not refused", wrong)
		}
	}
	// Commands that differ only in their values are tried once.
	tried, names := map[string]bool{}, regexp.MustCompile(`\b(?:a1|[A-Z_]{2,})\b`)
	for _, command := range builtinCommands(t, "kubectl", "oc") {
		if shape := names.ReplaceAllString(command, ""); !tried[shape] && !strings.HasPrefix(command, "oc adm ") {
			if tried[shape] = true; refusal(command) != "" {
				t.Errorf("%s: %s", command, refusal(command))
			}
		}
	}
}
