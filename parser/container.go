package parser

import "bytes"

// The streams of a container.
const (
	stdout = iota
	stderr
)

// maxInterleaved is how many lines of the other stream may stand between two pieces of one line.
const maxInterleaved = 8

// peelCRI reads the "stdout F " that follows a CRI line's time.
func (w *wrapper) peelCRI(b []byte) ([]byte, bool) {
	if !hasAnyPrefix(b, "stdout F", "stdout P", "stderr F", "stderr P") || (len(b) > 8 && b[8] != ' ') {
		return b, false
	}
	w.mix(b[:6])
	w.partial, w.stream = b[7] == 'P', stdout
	if b[3] == 'e' {
		w.stream = stderr
	}
	w.container = true
	return skipSpace(b[8:]), true
}

// peelPod reads the "[pod/name/container] " of kubectl logs --prefix.
func (w *wrapper) peelPod(b []byte) ([]byte, bool) {
	inside, rest, ok := cutEnclosed(b, '[', ']')
	if !ok || !hasPrefix(inside, "pod/") {
		return b, false
	}
	w.mix(inside)
	pod, container, _ := cutByte(inside[len("pod/"):], '/')
	if w.program = container; len(container) == 0 || string(container) == "manager" {
		w.program = pod // every controller-runtime container is called manager
	}
	return skipSpace(rest), true
}

// peelPebble reads the "[service] " that follows Pebble's time.
func (w *wrapper) peelPebble(b []byte) ([]byte, bool) {
	inside, rest, ok := cutEnclosed(b, '[', ']')
	if name, other := cutName(inside); !ok || len(name) == 0 || len(other) > 0 || levelOf(name) != NoLevel {
		return b, false
	}
	w.mix(inside)
	w.program = inside
	return skipSpace(rest), true
}

func isJSONWrapper(body []byte) bool {
	return hasPrefix(body, `{"`) && (isDocker(body) || contains(body, `"`+exportTime+`"`))
}

func isDocker(body []byte) bool {
	return hasAnyPrefix(body, `{"log":`, `{"stream":`, `{"time":`, `{"attrs":`) &&
		contains(body, `"log":`) && contains(body, `"stream":`)
}

// appendUnwrapped appends text, with a docker or journal JSON object in it rewritten as a prefixed line.
func (d *decoder) appendUnwrapped(dst, text []byte) []byte {
	var w wrapper
	body := w.peel(text)
	dst = append(dst, text[:len(text)-len(body)]...)
	switch {
	case !isJSONWrapper(body):
		return append(dst, body...)
	case isDocker(body):
		return appendDocker(dst, body)
	}
	return d.appendJournalJSON(dst, body)
}

// appendDocker appends a line of docker's json-file driver as the CRI would write it.
func appendDocker(dst, object []byte) []byte {
	var text, stream, when []byte
	for m := range members(object) {
		switch string(m.key) {
		case "log":
			text = m.text()
		case "stream":
			stream = m.text()
		case "time":
			when = m.text()
		}
	}
	var s stamp
	rest, dated := s.cutISO(when)
	if !dated || len(rest) > 0 || when[10] != 'T' || (string(stream) != "stdout" && string(stream) != "stderr") {
		return append(dst, object...)
	}
	dst = append(append(append(append(dst, when...), ' '), stream...), " P "...)
	flag := len(dst) - 2
	if dst = appendUnescaped(dst, text); hasSuffix(dst, "\n") {
		dst[flag] = 'F'
		dst = dst[:len(dst)-1]
	}
	return dst
}

// piece reads one physical line as a container runtime's. The results are valid until the next call.
func (d *decoder) piece(text []byte, w *wrapper) (prefix, body []byte) {
	*w = wrapper{}
	if body = w.peelOuter(text); !w.container && isDocker(body) {
		d.scratch = appendDocker(append(d.scratch[:0], text[:len(text)-len(body)]...), body)
		text, *w = d.scratch, wrapper{}
		body = w.peelOuter(text)
	}
	return text[:len(text)-len(body)], body
}

// appendJoined appends the first line of chunk with all its pieces, and returns what follows the last.
// Lines of the other stream that stand between them come out as further lines of the same unit.
func (d *decoder) appendJoined(chunk []byte, u *unit) []byte {
	var w wrapper
	var pending [2]bool
	var since [2]int
	start := len(d.plain)
	finish := func(stream uint8) {
		if len(d.plain) > start {
			d.plain = append(d.plain, '\n')
		}
		d.plain, pending[stream] = append(d.plain, d.streams[stream]...), false
	}
	for u.lines = 0; len(chunk) > 0 && (u.lines == 0 || pending[stdout] || pending[stderr]); u.lines++ {
		text, rest := cutLine(chunk)
		prefix, body := d.piece(text, &w)
		if !w.container && u.lines > 0 {
			break
		}
		if !pending[w.stream] {
			d.streams[w.stream] = append(d.streams[w.stream][:0], prefix...)
			if w.partial {
				d.streams[w.stream][bytes.LastIndexByte(prefix, 'P')] = 'F'
			}
		}
		d.streams[w.stream] = append(d.streams[w.stream], body...)
		pending[w.stream], since[w.stream] = true, 0
		if !w.partial {
			finish(w.stream)
		}
		other := 1 - w.stream
		if since[other]++; pending[other] && since[other] > maxInterleaved {
			finish(other)
		}
		chunk = rest
	}
	for stream := range uint8(len(pending)) {
		if pending[stream] {
			finish(stream)
		}
	}
	return chunk
}
