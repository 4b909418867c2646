package parser

// readAgent recognises the lines of os-refresh-config and all that it runs.
// One program logs the output of the next, so headers nest. The innermost counts.
func (l *line) readAgent(b []byte) bool {
	found := false
	for {
		h, ok := agentHeader(b)
		if !ok {
			return found
		}
		if found && !h.stamp.valid() {
			h.stamp = l.stamp
		}
		l.header, b, found = h, h.message, true
	}
}

func agentHeader(b []byte) (h header, ok bool) {
	h.format = Agent
	if when, rest, ok := cutEnclosed(b, '[', ']'); ok {
		return h, h.readBracketed(when, skipSpace(rest))
	}
	// "dib-run-parts Mon Jan  2 15:04:05 UTC 2006 message"
	if rest, ok := skip(b, "dib-run-parts "); ok {
		rest, ok = h.stamp.cutCtime(rest)
		h.logger, h.message = b[:len("dib-run-parts")], skipSpace(rest)
		return h, ok
	}
	// "INFO:os-refresh-config:message", the default of Python's logging
	word, rest := cutName(b)
	if h.level = levelOf(word); h.level == NoLevel || !hasPrefix(rest, ":") {
		return h, false
	}
	h.logger, rest = cutName(rest[1:])
	h.message, ok = skip(rest, ":")
	return h, ok && isAgentProgram(h.logger)
}

// readBracketed reads "[2006-01-02 15:04:05,000] (name) [LEVEL] " and os-apply-config's "[2006/01/02 03:04:05 PM]
// [LEVEL] ".
func (h *header) readBracketed(when, rest []byte) bool {
	half, ok := h.stamp.cutISO(when)
	if !ok {
		return false
	}
	const noon = 12 * 3600
	switch string(half) {
	case " AM":
		h.stamp.second %= noon
	case " PM":
		h.stamp.second = h.stamp.second%noon + noon
	}
	name, rest, named := cutEnclosed(rest, '(', ')')
	word, rest, _ := cutEnclosed(skipSpace(rest), '[', ']')
	h.logger, h.level, h.message = name, levelOf(word), skipSpace(rest)
	if !named {
		h.logger = []byte("os-apply-config")
	}
	return h.level != NoLevel && (named || len(half) > 0)
}

func isAgentProgram(name []byte) bool {
	return hasAnyPrefix(name, "heat-config", "os-collect-config", "os_collect_config", "os-refresh-config",
		"os-apply-config")
}

// soundsLikeAgent reports whether a bare line is one that the agent or a traced script writes.
func soundsLikeAgent(b []byte) bool {
	return hasAnyPrefix(b, "+ ", "++ ", "+++ ", "Source [", "deploy_", "Authorization failed",
		"No local metadata found", "No auth_url") ||
		contains(b, "/var/lib/os-collect-config") || contains(b, "/heat-config/")
}
