package event

import (
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
)

// version is the first byte of a batch. Then come its spans, then its events.
const version = 1

// These bits say which optional parts follow an event's fixed ones. IDs and strings take the bits below them.
const (
	hasKeys = 1 << (10 + iota)
	hasClue
)

var errDamaged = errors.New("the events are damaged")

func (e *Event) ids() [3]*ID { return [...]*ID{&e.Request, &e.ID, &e.Target} }

func (e *Event) strings() [7]*string {
	return [...]*string{&e.Name, &e.Action, &e.Class, &e.Resource, &e.User, &e.Project, &e.Parent}
}

func appendInt[T int | int64](b []byte, v T) []byte { return binary.AppendUvarint(b, uint64(v)) }

func appendString(b []byte, s string) []byte { return append(appendInt(b, len(s)), s...) }

// Append adds the stored form of e to b. It keeps nothing of e.
func (e *Event) Append(b []byte) []byte {
	parts, ids, texts := 0, e.ids(), e.strings()
	for i, id := range ids {
		if !id.IsZero() {
			parts |= 1 << i
		}
	}
	for i, s := range texts {
		if *s != "" {
			parts |= 1 << (len(ids) + i)
		}
	}
	if len(e.Keys)+len(e.Leads) > 0 {
		parts |= hasKeys
	}
	if e.Clue != nil {
		parts |= hasClue
	}
	for _, v := range [...]int{int(e.Kind), parts, int(e.Flags), e.Span, e.Line, e.PID, e.Status} {
		b = appendInt(b, v)
	}
	b = binary.LittleEndian.AppendUint64(b, uint64(e.Time))
	for _, id := range ids {
		if !id.IsZero() {
			b = append(b, id[:]...)
		}
	}
	for _, s := range texts {
		if *s != "" {
			b = appendString(b, *s)
		}
	}
	if parts&hasKeys != 0 {
		b = appendInt(b, len(e.Keys))
		for _, key := range e.Keys {
			b = append(b, key[:]...)
		}
		b = appendInt(b, len(e.Leads))
		for _, lead := range e.Leads {
			b = append(appendString(b, lead.What), lead.ID[:]...)
		}
	}
	if c := e.Clue; c != nil {
		b = appendInt(appendInt(b, int(c.Grade)), c.Focus)
		b = binary.LittleEndian.AppendUint64(b, c.Sort)
		for _, s := range [...]string{c.Signature, c.Summary, c.Category, c.Text} {
			b = appendString(b, s)
		}
		b = appendInt(b, len(c.Values))
		for _, s := range c.Values {
			b = appendString(b, s)
		}
	}
	return b
}

// Seal returns a batch that holds spans and the events that Append wrote. It overwrites spare, if that has room.
func Seal(spare []byte, spans []Span, events []byte) []byte {
	b := appendInt(append(slices.Grow(spare[:0], len(events)+160*len(spans)), version), len(spans))
	for _, s := range spans {
		for _, text := range [...]string{s.File, s.Host, s.Service, s.Paste} {
			b = appendString(b, text)
		}
		forced := 0
		if s.ForcePaste {
			forced = 1
		}
		b = appendInt(appendInt(appendInt(appendInt(b, forced), s.First), s.Last), s.LastLine)
		b = appendInt(b, len(s.Workers))
		for _, w := range s.Workers {
			b = appendInt(appendInt(b, w.PID), w.Last)
		}
	}
	return append(b, events...)
}

// Decode calls span for each span of batch, and then fn for each event.
// The Event and its slices and Clue are reused, and its strings share memory with batch: copy what is kept.
func Decode(batch string, span func(Span), fn func(*Event)) error {
	if batch == "" {
		return nil
	}
	if batch[0] != version {
		return fmt.Errorf("the events have version %d, and this loglens reads %d: upgrade it", batch[0], version)
	}
	d := decoder{rest: batch[1:]}
	spans := d.count()
	for range spans {
		s := Span{Source: Source{File: d.string(), Host: d.string(), Service: d.string(), Paste: d.string(), ForcePaste: d.int() != 0}}
		s.First, s.Last, s.LastLine = int64(d.uint()), int64(d.uint()), d.int()
		for range d.count() {
			s.Workers = append(s.Workers, Worker{PID: d.int(), Last: int64(d.uint())})
		}
		if d.bad {
			return errDamaged
		}
		span(s)
	}
	var e Event
	var clue Clue
	for d.rest != "" && !d.bad {
		d.event(&e, &clue)
		if d.bad || e.Span < 0 || e.Span >= spans {
			return errDamaged
		}
		fn(&e)
	}
	if d.bad {
		return errDamaged
	}
	return nil
}

// decoder reads values off a string. Past its end it sets bad and gives zeros.
type decoder struct {
	rest string
	bad  bool
}

func (d *decoder) event(e *Event, c *Clue) {
	*e = Event{Kind: Kind(d.int()), Keys: e.Keys[:0], Leads: e.Leads[:0]}
	parts := d.int()
	e.Flags, e.Span, e.Line, e.PID, e.Status = Flags(d.int()), d.int(), d.int(), d.int(), d.int()
	e.Time = int64(d.fixed())
	ids := e.ids()
	for i, id := range ids {
		if parts&(1<<i) != 0 {
			*id = d.id()
		}
	}
	for i, s := range e.strings() {
		if parts&(1<<(len(ids)+i)) != 0 {
			*s = d.string()
		}
	}
	if parts&hasKeys != 0 {
		for range d.count() {
			e.Keys = append(e.Keys, d.id())
		}
		for range d.count() {
			e.Leads = append(e.Leads, Lead{What: d.string(), ID: d.id()})
		}
	}
	if parts&hasClue != 0 {
		*c = Clue{Grade: Grade(d.int()), Focus: d.int(), Sort: d.fixed(), Values: c.Values[:0]}
		c.Signature, c.Summary, c.Category, c.Text = d.string(), d.string(), d.string(), d.string()
		for range d.count() {
			c.Values = append(c.Values, d.string())
		}
		d.bad = d.bad || c.Focus < 0 || c.Focus > len(c.Text)
		e.Clue = c
	}
}

func (d *decoder) uint() uint64 {
	var v uint64
	for i := 0; i < len(d.rest) && i < binary.MaxVarintLen64; i++ {
		v |= uint64(d.rest[i]&0x7f) << (7 * i)
		if d.rest[i] < 0x80 {
			d.rest = d.rest[i+1:]
			return v
		}
	}
	d.bad = true
	return 0
}

func (d *decoder) int() int { return int(d.uint()) }

// count reads a number of items, each of which takes at least a byte.
func (d *decoder) count() int {
	n := d.uint()
	if n > uint64(len(d.rest)) {
		d.bad = true
		return 0
	}
	return int(n)
}

func (d *decoder) take(n int) string {
	if n > len(d.rest) {
		d.bad = true
		return ""
	}
	s := d.rest[:n]
	d.rest = d.rest[n:]
	return s
}

func (d *decoder) string() string { return d.take(d.count()) }

func (d *decoder) id() (id ID) {
	copy(id[:], d.take(len(id)))
	return id
}

func (d *decoder) fixed() uint64 {
	var b [8]byte
	copy(b[:], d.take(len(b)))
	return binary.LittleEndian.Uint64(b[:])
}
