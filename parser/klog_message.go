package parser

import "bytes"

// statement is the parts of a structured record that make up its message.
type statement struct{ message, err, leftover value }

// addPair gives one pair to the record. With keyedMessage, the format has its message under "msg".
func (p *Parser) addPair(said *statement, key []byte, v value, keyedMessage bool) {
	r := &p.rec
	switch string(key) {
	case "msg":
		if keyedMessage && said.message.text == nil {
			said.message = v
			return
		}
	case "err", "error", "failures":
		if len(said.err.text) == 0 && string(v.text) != "null" && string(v.text) != "<nil>" {
			said.err = v
		}
	case "logger":
		r.Logger = v.text
	case "reconcileID":
		r.RequestID = v.text
	}
	r.Fields = append(r.Fields, Field{key, v.text})
}

// liftEvent gives an event of old controller-runtime, whose message is its type, the shape of a new one.
func (s *statement) liftEvent(r *Record) {
	if string(s.message.text) != "Warning" && string(s.message.text) != "Normal" {
		return
	}
	if text := r.Field("message"); text != nil {
		r.Fields = append(r.Fields, Field{[]byte("type"), s.message.text})
		s.message.text = text
	}
}

// say sets the record's message to "message: err", and maps its lines.
func (p *Parser) say(said *statement) {
	r := &p.rec
	alone := len(said.err.text) == 0 && len(said.leftover.text) == 0
	if alone && r.LineMap == nil && bytes.IndexByte(said.message.text, '\n') < 0 {
		r.Message = said.message.text
		return
	}
	start := len(p.values)
	p.valueMap = p.valueMap[:0]
	for i, part := range [...]*value{&said.message, &said.err, &said.leftover} {
		text := bytes.TrimRight(part.text, "\n")
		if len(text) == 0 {
			continue
		}
		if len(p.values) > start {
			p.values = append(p.values, ": "[i-1:]...)
			p.valueMap = p.valueMap[:len(p.valueMap)-1] // a shared line stands where its later part does
		}
		p.values = append(p.values, text...)
		for n := range 1 + countNewlines(text) {
			if !part.spread {
				n = 0
			}
			p.valueMap = append(p.valueMap, r.distance(part.line+n))
		}
	}
	r.Message, r.LineMap = p.valuesFrom(start), p.valueMap
}

// key returns a field's name as bytes that last as long as the record.
func (p *Parser) key(name string) []byte {
	start := len(p.values)
	p.values = append(p.values, name...)
	return p.valuesFrom(start)
}
