package pipeline

import (
	"bytes"
	"strings"

	"github.com/loglens/loglens/parser"
)

// sectionStart begins each container's log in the output of kubectl cluster-info dump.
var sectionStart = []byte("==== START logs for container ")

// isDump reports whether a text begins like that output, or like one pod's file of it.
func isDump(head []byte) bool {
	head = head[:min(len(head), 256)]
	return bytes.HasPrefix(head, sectionStart) || bytes.Contains(head, []byte(`"kind": "NodeList"`))
}

// sectionOrigin returns the origin of a chunk of a dump, given that of the chunk before.
func sectionOrigin(text []byte, before *parser.Origin) *parser.Origin {
	rest, ok := bytes.CutPrefix(text, sectionStart)
	if !ok {
		return before
	}
	line, _, _ := bytes.Cut(rest, []byte{'\n'})
	words := strings.Fields(string(line)) // CONTAINER of pod NAMESPACE/POD ====
	if len(words) < 4 {
		return before
	}
	o := *before
	o.Namespace, o.Pod, _ = strings.Cut(words[3], "/")
	o.Container, o.Service = words[0], words[0]
	return &o
}
