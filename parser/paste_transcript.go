package parser

import "bytes"

// isTranscript reports whether text is just as a container runtime or journalctl encoded it, with no line from anybody
// else. Its pieces and fields look like damage, and to repair them would part what belongs together.
func isTranscript(text []byte) bool {
	if startsExport(text) {
		return true
	}
	encoded := false
	for line := range bytes.Lines(text) {
		var w wrapper
		body := w.peelOuter(bytes.TrimRight(line, "\r\n"))
		whole := !w.container && isJSONWrapper(body) && hasSuffix(body, "}") && !contains(body, `} {"`)
		if !w.container && !whole {
			return false
		}
		encoded = encoded || whole || w.partial
	}
	return encoded
}
