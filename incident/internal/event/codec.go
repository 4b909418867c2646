package event

import (
	"encoding/binary"
	"errors"
	"fmt"
	"slices"

	"github.com/loglens/loglens/internal/varint"
)

// version is the first byte of a batch. Then come its spans, then its events.
const version = 1

// These bits say which optional parts follow an event's fixed ones. IDs and strings take the bits below them.
const (
	hasKeys = 1 << (10 + iota)
	hasQuote
)

var errDamaged = errors.New("the events are damaged")

func (e *Event) ids() [3]*ID { return [...]*ID{&e.Request, &e.ID, &e.Target} }

func (e *Event) strings() [7]*string {
	return [...]*string{&e.Name, &e.Action, &e.Class, &e.Resource, &e.User, &e.Project, &e.Parent}
}

// Append adds the stored form of e to b. It keeps nothing of e.
func (e *Event) Append(b []byte) []byte {
	parts, ids, texts := 0, e.ids(), e.strings()
	for i, id := range &ids {
		if !id.IsZero() {
			parts |= 1 << i
		}
	}
	for i, s := range &texts {
		if *s != "" {
			parts |= 1 << (len(ids) + i)
		}
	}
	if len(e.Keys)+len(e.Refs) > 0 {
		parts |= hasKeys
	}
	if e.Quote != nil {
		parts |= hasQuote
	}
	for _, v := range [...]int{int(e.Kind), parts, int(e.Flags), e.Span, e.Line, e.PID, e.Status} {
		b = varint.AppendInt(b, v)
	}
	b = binary.LittleEndian.AppendUint64(b, uint64(e.Time))
	for i, id := range &ids {
		if parts&(1<<i) != 0 {
			b = append(b, id[:]...)
		}
	}
	for _, s := range &texts {
		if *s != "" {
			b = varint.AppendBytes(b, *s)
		}
	}
	if parts&hasKeys != 0 {
		b = varint.AppendInt(b, len(e.Keys))
		for _, key := range e.Keys {
			b = append(b, key[:]...)
		}
		b = varint.AppendInt(b, len(e.Refs))
		for _, ref := range e.Refs {
			b = append(varint.AppendBytes(b, ref.What), ref.ID[:]...)
		}
	}
	if c := e.Quote; c != nil {
		b = varint.AppendInt(varint.AppendInt(b, int(c.Grade)), c.Focus)
		b = binary.LittleEndian.AppendUint64(b, c.Shape)
		for _, s := range [...]string{c.Signature, c.Summary, c.Category, c.Text} {
			b = varint.AppendBytes(b, s)
		}
		b = varint.AppendInt(b, len(c.Values))
		for _, s := range c.Values {
			b = varint.AppendBytes(b, s)
		}
	}
	return b
}

// Seal returns a batch that holds spans and the events that Append wrote. It overwrites spare, if that has room.
func Seal(spare []byte, spans []Span, events []byte) []byte {
	b := varint.AppendInt(append(slices.Grow(spare[:0], len(events)+160*len(spans)), version), len(spans))
	for _, s := range spans {
		for _, text := range [...]string{s.File, s.Host, s.Service, s.Paste} {
			b = varint.AppendBytes(b, text)
		}
		b = varint.AppendInt(b, slices.Index(pasteKinds, [2]bool{s.ForcePaste, s.Long}))
		for _, n := range [...]int64{s.First, s.Last, int64(s.LastLine), int64(len(s.Workers))} {
			b = varint.AppendInt(b, n)
		}
		for _, w := range s.Workers {
			b = varint.AppendInt(varint.AppendInt(b, w.PID), w.Last)
		}
	}
	return append(b, events...)
}

// Decode calls span for each span of batch, and then fn for each event.
// The Event and its slices and Quote are reused, and its strings share memory with batch: copy what is kept.
func Decode(batch string, span func(Span), fn func(*Event)) error {
	if batch == "" {
		return nil
	}
	if batch[0] != version {
		return fmt.Errorf("the events have version %d, and this loglens reads %d: upgrade it", batch[0], version)
	}
	d := decoder{varint.NewReader(batch[1:])}
	spans := d.Count()
	for range spans {
		var s Span
		s.File, s.Host, s.Service, s.Paste = d.Text(), d.Text(), d.Text(), d.Text()
		kind := pasteKinds[d.Below(len(pasteKinds))]
		s.ForcePaste, s.Long = kind[0], kind[1]
		s.First, s.Last, s.LastLine = int64(d.Uint()), int64(d.Uint()), d.Int()
		for range d.Count() {
			s.Workers = append(s.Workers, Worker{PID: d.Int(), Last: int64(d.Uint())})
		}
		if d.Err() != nil {
			return errDamaged
		}
		span(s)
	}
	var e Event
	var quote Quote
	for d.Len() > 0 {
		d.event(&e, &quote)
		if d.Err() != nil || e.Span < 0 || e.Span >= spans {
			return errDamaged
		}
		fn(&e)
	}
	if d.Err() != nil {
		return errDamaged
	}
	return nil
}

type decoder struct{ varint.Reader[string] }

func (d *decoder) id() (id ID) {
	d.Fill(id[:])
	return id
}

func (d *decoder) event(e *Event, c *Quote) {
	*e = Event{Kind: Kind(d.Int()), Keys: e.Keys[:0], Refs: e.Refs[:0]}
	parts := d.Int()
	e.Flags, e.Span, e.Line, e.PID, e.Status = Flags(d.Int()), d.Int(), d.Int(), d.Int(), d.Int()
	e.Time = int64(d.Fixed64())
	ids := e.ids()
	for i, id := range &ids {
		if parts&(1<<i) != 0 {
			d.Fill(id[:])
		}
	}
	for i, s := range e.strings() {
		if parts&(1<<(len(ids)+i)) != 0 {
			*s = d.Bytes()
		}
	}
	if parts&hasKeys != 0 {
		for range d.Count() {
			e.Keys = append(e.Keys, d.id())
		}
		for range d.Count() {
			e.Refs = append(e.Refs, Ref{What: d.Text(), ID: d.id()})
		}
	}
	if parts&hasQuote != 0 {
		*c = Quote{Grade: Grade(d.Int()), Focus: d.Int(), Shape: d.Fixed64(), Values: c.Values[:0]}
		c.Signature, c.Summary, c.Category, c.Text = d.Text(), d.Text(), d.Text(), d.Text()
		for range d.Count() {
			c.Values = append(c.Values, d.Text())
		}
		if c.Focus < 0 || c.Focus > len(c.Text) {
			d.Fail()
		}
		e.Quote = c
	}
}

// pasteKinds lists a Source's ForcePaste and Long by their stored number.
var pasteKinds = [][2]bool{{false, false}, {true, false}, {false, true}}
