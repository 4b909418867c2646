package parser

// kind says how a line stands to the one before it.
type kind uint8

const (
	// bare is a line with no header. It may continue the open record.
	bare kind = iota
	// headed is a line that starts a record whatever came before.
	headed
	// traced is a line with oslo's traceback prefix. It continues a record with the same time, PID and logger.
	traced
)

// header is what the start of a body says.
type header struct {
	logger, context, instance []byte
	message                   []byte // the rest of the body
	format                    Format
	stamp                     stamp
	pid                       int
	level                     Level
}

// line is one logical line, taken apart. Its slices point into the chunk.
type line struct {
	header
	wrapper  wrapper
	request  request // of an access line
	text     []byte  // all of it
	body     []byte  // without wrappers
	kind     kind
	indented bool // spaces came before the header, so it may be quoted in another record
}

// read takes text apart into p.line. The result depends on text alone, but for a label that the open record has too.
func (p *Parser) read(text []byte) *line {
	l := &p.line
	if l.wrapper.present {
		l.wrapper = wrapper{}
	}
	l.text, l.body, l.indented = text, text, false
	if l.kind = headed; startsPlainly(text) && (text[5] == ' ' && l.readKlog(text) || l.readOslo(text)) {
		return l
	}
	if l.wrapper.labelAbove = 0; p.open.active {
		l.wrapper.labelAbove = p.open.wrapper.label
	}
	l.body = l.wrapper.peel(text)
	body := skipSpaces(l.body)
	l.indented = len(body) < len(l.body)
	if !p.readHeader(l, body) {
		l.header, l.kind = header{message: l.body}, bare
	}
	return l
}

// readHeader tries each format that can begin with the first byte of b.
func (p *Parser) readHeader(l *line, b []byte) bool {
	if len(b) == 0 {
		return false
	}
	if (isDigit(b[0]) || isUpper(b[0])) && l.readOslo(b) {
		return true
	}
	l.kind = headed
	switch c := b[0]; {
	case c == '{':
		return !l.indented && p.readJSON(l, b)
	case c == '[':
		return l.readAgent(b) || l.readUWSGI(b)
	case c == '-':
		return l.readJournalNotice(b) || l.readAccess(b)
	case c == '=':
		return l.readErlangReport(b)
	case isDigit(c):
		return l.readCloudInit(b) || p.readZapConsole(l, b) || l.readDated(b) || l.readAccess(b)
	case c == '\t':
		return false
	}
	return l.readKlog(b) || l.readTrimmedKlog(b) || l.readLogfmt(b) || l.readLevelled(b) ||
		l.readAgent(b) || (!l.indented && l.readGoPanic(b)) || l.readAccess(b) ||
		(p.origin != nil && p.origin.Mixed && l.readDate(b))
}

// restrict applies Origin.Format to a line: one of another format starts a record, and is not taken apart.
func (l *line) restrict(only Format) {
	if only == Script || only == Text {
		if l.wrapper.present || (l.kind != bare && !l.indented) {
			l.kind = headed
		} else {
			l.kind = bare
		}
		if only == Text && l.wrapper.stamp.valid() {
			l.stamp = l.wrapper.stamp
		}
		l.header, l.wrapper, l.body = header{message: l.text, stamp: l.stamp}, wrapper{}, l.text
		if only == Script {
			l.stamp = stamp{}
		}
	} else if l.kind != bare && l.format != only {
		l.header, l.kind = header{message: l.body}, headed
	}
}
