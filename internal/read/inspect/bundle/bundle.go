// Package bundle holds what inspect has fetched, redacted, and writes it as an archive that diagnose reads.
package bundle

import (
	"archive/tar"
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/loglens/loglens/internal/text/redact"
)

// Bundle is a set of files and the manifest of how they came to be. It is safe for concurrent use.
type Bundle struct {
	// Now is the clock.
	Now func() time.Time
	// Progress, if set, hears of each request as it ends.
	Progress func(request string)

	mu       sync.Mutex
	files    map[string][]byte
	hosts    map[string]string
	requests []Request
	missing  []Missing
	sources  []string
}

// Request is one question to an API or a node.
type Request struct {
	Time    time.Time `json:"time"`
	Request string    `json:"request"`
	Answer  string    `json:"answer"`
}

// Missing is something that would have told more and was not to be had.
type Missing struct {
	Object string `json:"api_object"`
	What   string `json:"what"`
}

// Text adds a file, unless it is blank.
func (b *Bundle) Text(name, text string) {
	if strings.TrimSpace(text) == "" {
		return
	}
	content := []byte(redact.String(strings.TrimSuffix(text, "\n") + "\n"))
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.files == nil {
		b.files = map[string][]byte{}
	}
	b.files[name] = content
}

// Add adds a file of objects, unless there are none.
func Add[T any](b *Bundle, name string, objects ...T) {
	if len(objects) > 0 {
		b.Text(name, encode(objects))
	}
}

func encode(value any) string {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	_ = encoder.Encode(value) // only structs of strings, numbers and times come here
	return text.String()
}

// Missf notes what was not to be had, in a sentence.
func (b *Bundle) Missf(format string, args ...any) {
	m := Missing{"missing", strings.TrimSuffix(fmt.Sprintf(format, args...), ".") + "."}
	b.mu.Lock()
	defer b.mu.Unlock()
	if !slices.Contains(b.missing, m) {
		b.missing = append(b.missing, m)
	}
}

// Missing returns what has been noted as missing, in an order that does not depend on timing.
func (b *Bundle) Missing() []Missing {
	b.mu.Lock()
	defer b.mu.Unlock()
	return slices.SortedFunc(slices.Values(b.missing), func(x, y Missing) int { return cmp.Compare(x.What, y.What) })
}

// Source notes a cloud or a management cluster that is asked.
func (b *Bundle) Source(description string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.sources = append(b.sources, description)
}

// Asked notes a request and how it was answered.
func (b *Bundle) Asked(request, answer string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.requests = append(b.requests, Request{b.Now().UTC().Truncate(time.Millisecond), request, answer})
	if b.Progress != nil {
		b.Progress(request)
	}
}

// Tar writes the manifest and then the files, by name.
func (b *Bundle) Tar(w io.Writer) error {
	missing := b.Missing()
	b.mu.Lock()
	defer b.mu.Unlock()
	now := b.Now().UTC().Truncate(time.Second)
	manifest := redact.String(encode(struct {
		Object   string    `json:"api_object"`
		Time     time.Time `json:"time"`
		Sources  []string  `json:"sources"`
		Missing  []Missing `json:"missing,omitempty"`
		Requests []Request `json:"requests"`
	}{"manifest", now, b.sources, missing, b.requests}))

	archive := tar.NewWriter(w)
	write := func(name string, content []byte) error {
		header := &tar.Header{Name: name, Size: int64(len(content)), Mode: 0o600, ModTime: now}
		if err := archive.WriteHeader(header); err != nil {
			return err
		}
		_, err := archive.Write(content)
		return err
	}
	if err := write("manifest.json", []byte(manifest)); err != nil {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(b.files)) {
		if err := write(name, b.files[name]); err != nil {
			return err
		}
	}
	return archive.Close()
}

var unsafeInName = regexp.MustCompile(`^[.-]|[^A-Za-z0-9._-]`)

// Name makes one part of a file's path from a name that somebody else chose.
func Name(name string) string {
	const longest = 150
	name = unsafeInName.ReplaceAllString(name, "_")
	return cmp.Or(name[:min(len(name), longest)], "_")
}

// Host returns the name under which a server's logs lie: its own, unless another server has taken that.
func (b *Bundle) Host(name, id string) string {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.hosts == nil {
		b.hosts = map[string]string{}
	}
	name = Name(name)
	if owner, taken := b.hosts[name]; taken && owner != id {
		return Name(name + "-" + id)
	}
	b.hosts[name] = id
	return name
}

// NodeFile returns where a log of a node lies. The layout tells a reader whose log it is.
func NodeFile(host, file string) string { return "nodes/" + Name(host) + "/var/log/" + file }
