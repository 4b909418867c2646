package parser

import (
	"bytes"
	"strings"
	"unsafe"

	"github.com/loglens/loglens/parser/internal/paste"
)

// IsMixed reports whether a chunk of the log that origin describes needs [Parser.ParseMixed]: whether it holds a
// client's or a job's output, a person's words, or records that mail or a browser has damaged.
func IsMixed(chunk []byte, origin *Origin) bool { return new(lines).split(chunk).mixed(origin) }

func (s *lines) mixed(origin *Origin) bool {
	named := origin.Service != ""
	switch {
	case origin.Format != "":
		return origin.Format == CLI
	case startsExport(s.text):
		return false
	case origin.Service == scriptService, origin.Service == agentService,
		strings.HasPrefix(origin.Service, cloudInitService):
		return s.hasWriter() // whatever else stands there, a script printed it
	}
	lines, bare, inJournal := len(s.ends), 0, false
	for i := range min(lines, 4) {
		if text := s.line(i); hasAnySuffix(text, "<br>", "<br/>", "<br />", "</div>") || contains(text, "=&quot;") {
			return true
		}
	}
	for _, i := range s.irregular {
		text := s.line(i)
		journal := len(text) > 15 && text[3] == ' ' && text[6] == ' ' && text[9] == ':' && text[12] == ':'
		if inJournal = journal || inJournal && isCatalog(text); inJournal {
			continue
		}
		line := unsafe.String(unsafe.SliceData(text), len(text)) // only looked at
		if paste.IsForeign(line) || !named && paste.IsDumped(line) {
			return true
		}
		if !paste.StartsRecord(line) && !isLabelled(text) {
			bare++
		}
	}
	if named {
		// A program's own messages may have many lines, but not nearly all of a long chunk.
		return lines > 1000 && bare*20 > lines*19
	}
	return bare*2 > lines
}

// hasWriter reports whether, in the first or last few lines, somebody speaks in the first person, as no script does.
func (s *lines) hasWriter() bool {
	const edge = 12
	for i := range min(len(s.ends), edge) {
		for _, text := range [...][]byte{s.line(i), s.line(len(s.ends) - 1 - i)} {
			if (hasPrefix(text, "I ") || contains(text, " I ")) && paste.IsProse(string(text)) {
				return true
			}
		}
	}
	return false
}

// MixedBoundary is [Boundary] for mixed text. It returns the offset of the last line of buf at which a command, a task
// or an object begins, or failing those a record or a block. It looks at the second half of buf, and may return 0.
func MixedBoundary(buf []byte) int {
	if mentionsExport(head(buf, exportSample)) {
		return 0
	}
	best, bestRank := 0, 0
	next := ""
	for end := bytes.LastIndexByte(buf, '\n'); end > len(buf)/2 && bestRank < paste.OpensOutput; {
		start := bytes.LastIndexByte(buf[:end], '\n') + 1
		s := string(head(buf[start:end], 300))
		afterBlank := hasAnySuffix(buf[:start], "\n\n", "\n\r\n")
		if rank := paste.Opening(s, next, afterBlank); rank > bestRank && start > 0 {
			best, bestRank = start, rank
		}
		end, next = start-1, s
	}
	if bestRank < paste.OpensOutput {
		if record := Boundary(buf); record > len(buf)/2 {
			return record
		}
	}
	if secret := OpenSecret(buf[:best]); secret >= 0 {
		return secret
	}
	return best
}

// ParseMixed is [Parser.Parse] for text that is not just a program's log. It repairs the damage done by mail, chat and
// terminals, reads the output of the openstack and Kubernetes clients as CLI records, and tells a person's words from
// the programs'. On a clean log it emits exactly what Parse emits.
//
// Line numbers are those of the chunk as given. Records come in the order of their first lines, and may share a line.
// These fields, each with the value 1, mark the Text records that are no program's own: prose, also for a line that
// held only markup; command; source, for a template or a configuration file; and ignored, for an Ansible task that was
// retried or allowed to fail. A message in a sentence has quoted=1, and the output of a failed task has task_host.
// A command has the kind, name and action that it is about, and answered=1 if text that is no table follows it.
func (p *Parser) ParseMixed(chunk []byte, firstLine int, emit func(*Record)) {
	if isTranscript(chunk) {
		p.Parse(chunk, firstLine, emit)
		return
	}
	for passage, repair := range paste.Passages(string(chunk)) {
		if !repair || !p.parseRepaired(passage, firstLine, emit) {
			p.Parse([]byte(passage), firstLine, emit)
		}
		firstLine += strings.Count(passage, "\n")
	}
}

// ParseDocument is [Parser.ParseMixed] for a whole file.
func (p *Parser) ParseDocument(text []byte, emit func(*Record)) { p.ParseMixed(text, 1, emit) }

// isFormatted reports whether a line is in one of the log formats.
func (p *Parser) isFormatted(s string) bool {
	l := p.read([]byte(s))
	return l.kind != bare || l.wrapper.present || isBootMessage(l.body) || isCloudInitOutput(l.body)
}
