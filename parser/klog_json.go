package parser

// beginKlogJSON fills the record from the members that Kubernetes' JSON logger, zap, logrus or slog wrote.
func (p *Parser) beginKlogJSON(l *line) {
	r := &p.rec
	said := statement{message: value{text: l.message}}
	verbose := false
	for i := range p.members {
		m := &p.members[i]
		switch string(m.key) {
		case "ts", "time", "timestamp":
			if !l.stamp.valid() && p.readTime(&l.stamp, m.text()) {
				continue
			}
		case "v":
			verbose = true
			continue
		case "level", "severity":
			if r.Level == NoLevel {
				if r.Level = levelOf(m.text()); r.Level == NoLevel {
					r.Level = Debug // zap's name for a verbosity is a number
				}
				continue
			}
		case "message":
			if said.message.text == nil {
				said.message.text = p.memberText(m)
				continue
			}
		}
		p.addMember(&said, m)
	}
	if r.Level == NoLevel {
		// Kubernetes' logger writes no level. It gives a verbosity to all but errors.
		if r.Level = Info; !verbose && (len(said.err.text) > 0 || r.Field("caller") != nil) {
			r.Level = Error
		}
	}
	said.liftEvent(r)
	p.say(&said)
}

func (p *Parser) addMember(said *statement, m *member) {
	text := m.value
	if m.quoted() {
		text = p.unescape(m.text())
	} else {
		text = p.reference(m.key, text)
	}
	p.addPair(said, m.key, value{text: text}, true)
}
