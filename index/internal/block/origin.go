package block

import (
	"encoding/binary"
	"time"

	"github.com/loglens/loglens/internal/varint"
	"github.com/loglens/loglens/parser"
)

// The flags of a stored origin.
const (
	forcedPaste = 1 << iota
	mixed
)

func sameOrigin(a, b *parser.Origin) bool { return a != nil && b != nil && *a == *b }

func appendOrigin(dst []byte, o *parser.Origin) []byte {
	if o == nil {
		o = &parser.Origin{}
	}
	texts := [...]string{o.File, o.Host, o.Service, o.Namespace, o.Pod, o.Container, string(o.Format), o.Paste}
	for _, s := range texts {
		dst = varint.AppendBytes(dst, s)
	}
	dst = varint.AppendInt(dst, o.MaxRecord)
	flags := 0
	if o.ForcePaste {
		flags |= forcedPaste
	}
	if o.Mixed {
		flags |= mixed
	}
	dst = varint.AppendInt(dst, flags)
	dst = binary.AppendVarint(dst, o.Written.Unix())
	dst = varint.AppendInt(dst, o.Written.Nanosecond())
	dst = varint.AppendBool(dst, o.Zone != nil)
	if o.Zone != nil {
		_, offset := o.Written.In(o.Zone).Zone()
		dst = binary.AppendVarint(varint.AppendBytes(dst, o.Zone.String()), int64(offset))
	}
	return dst
}

func readOrigin(r *varint.Reader[[]byte], z zones) *parser.Origin {
	o := &parser.Origin{
		File: r.Text(), Host: r.Text(), Service: r.Text(), Namespace: r.Text(), Pod: r.Text(), Container: r.Text(),
		Format: parser.Format(r.Text()), Paste: r.Text(), MaxRecord: r.Int(),
	}
	flags := r.Int()
	o.ForcePaste, o.Mixed = flags&forcedPaste != 0, flags&mixed != 0
	o.Written = time.Unix(r.Signed(), int64(r.Below(1e9))).UTC()
	if r.Bool() {
		o.Zone = z.named(r.Text(), int(r.Signed()), o.Written)
	}
	return o
}

// zones remembers the time zones that a Reader has met.
type zones map[zoneKey]*time.Location

type zoneKey struct {
	name   string
	offset int
}

// named returns the zone of that name if this machine knows it to have that offset at that time, or else a fixed one.
func (z zones) named(name string, offset int, at time.Time) *time.Location {
	key := zoneKey{name, offset}
	if z[key] == nil {
		zone, err := time.LoadLocation(name)
		if err != nil || offsetAt(at, zone) != offset {
			zone = time.FixedZone(name, offset)
		}
		z[key] = zone
	}
	return z[key]
}

// in returns t in the log's own zone if that has the offset at that time, or else in a fixed one.
func (z zones) in(t time.Time, own *time.Location, offset int) time.Time {
	if own != nil && offsetAt(t, own) == offset {
		return t.In(own)
	}
	if offset == 0 {
		return t.UTC()
	}
	return t.In(z.named("", offset, t))
}

func offsetAt(t time.Time, zone *time.Location) int {
	_, offset := t.In(zone).Zone()
	return offset
}
