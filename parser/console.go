package parser

import "strings"

// peelUptime reads the kernel's "[  12.345678] ", and the sender that systemd and journalctl put after it.
func (w *wrapper) peelUptime(b []byte) ([]byte, bool) {
	inside, _, _ := cutEnclosed(head(b, 20), '[', ']')
	_, fraction, whole := cutNumber(skipSpaces(inside))
	fraction, dotted := skip(fraction, ".")
	if _, other, ok := cutNumber(fraction); !whole || !dotted || !ok || len(other) > 0 {
		return b, false
	}
	rest := skipSpace(b[len(inside)+2:])
	if w.format == Journal {
		return rest, true
	}
	if host, tag, pid, after, ok := cutSender(rest); ok && (pid > 0 || string(tag) == "kernel") {
		w.setSender(&stamp{}, host, tag, pid)
		rest = after
	}
	w.format = Console
	return rest, true
}

// readCloudInit recognises "2006-01-02 15:04:05,000 - util.py[DEBUG]: message".
func (l *line) readCloudInit(b []byte) bool {
	var s stamp
	rest, dated := s.cutISO(b)
	rest, dashed := skip(rest, " - ")
	if !dated || !dashed {
		return false
	}
	module, rest := cutName(rest)
	word, rest, _ := cutEnclosed(rest, '[', ']')
	rest, ok := skip(rest, ":")
	l.header = header{format: CloudInit, stamp: s, level: levelOf(word), logger: module, message: skipSpace(rest)}
	return ok && l.level != NoLevel
}

// bareFormat returns the format of a record whose first line has no header.
func (p *Parser) bareFormat(l *line) Format {
	b, w := l.body, &l.wrapper
	switch p.only {
	case "":
	case Text, Script, Journal, Agent, CloudInit, Console:
		return p.only
	default:
		return Text
	}
	switch {
	case string(w.tag) == cloudInitService || isCloudInitOutput(b):
		return CloudInit
	case w.format != "":
		return w.format
	case contains(w.path, scriptService+"/"):
		return Script
	case strings.HasPrefix(p.origin.Service, cloudInitService):
		return CloudInit
	case isBootMessage(b):
		return Console
	}
	return Text
}

func isCloudInitOutput(b []byte) bool {
	return hasAnyPrefix(b, "Cloud-init v. ", "ci-info: ", "[CLOUDINIT] ")
}

// isBootMessage reports whether b is what systemd, Ignition or a DHCP client prints on a console.
func isBootMessage(b []byte) bool {
	return hasAnyPrefix(b, "[  OK  ] ", "[ OK ] ", "[FAILED] ", "[DEPEND] ", "[ TIME ] ", "[*", "[ *", "[  *", "[   *",
		"Ignition ", "Ignition: ", "ignition[", "udhcpc", "dhcpcd", "Sending discover", "Sending select for ",
		"No lease, ", "DHCPDISCOVER ", "DHCPREQUEST ", "DHCPOFFER ", "DHCPACK ", "No DHCPOFFERS ", "cirros-ds ")
}
