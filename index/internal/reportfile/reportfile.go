// Package reportfile encodes a report so that saving it again after a small change costs little.
//
// Incidents are dealt to pages by their ID. A page is compressed JSON, and is encoded again only when its fingerprint
// changes. The encoded form is a checksum, the page of each incident in order, the rest of the report, and the pages.
package reportfile

import (
	"cmp"
	"encoding/binary"
	"encoding/json"

	"github.com/cespare/xxhash/v2"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/index/internal/wire"
	"github.com/loglens/loglens/internal/parallel"
	"github.com/loglens/loglens/internal/varint"
)

const pages = 64

// head is all but the incidents. Stamp points to the caller's own type, which is kept as JSON.
type head struct {
	Stamp  any
	Report incident.Report
}

// Encoder remembers the pages of the last report. The zero value is ready. It is not safe for concurrent use.
type Encoder struct {
	pages [pages]struct {
		fingerprint uint64
		data        []byte
	}
}

// Encode returns the report's encoded form, which begins with eight bytes of checksum.
func (e *Encoder) Encode(report *incident.Report, stamp any) ([]byte, error) {
	var dealt [pages][]*incident.Incident
	order := make([]byte, len(report.Incidents))
	// Few pages compress better, and are as cheap while they are short.
	used := uint64(1)
	for used < pages && used*64 < uint64(len(order)) {
		used *= 4
	}
	for i := range report.Incidents {
		order[i] = byte(xxhash.Sum64String(report.Incidents[i].ID) % used)
		dealt[order[i]] = append(dealt[order[i]], &report.Incidents[i])
	}
	rest := head{stamp, *report}
	rest.Report.Incidents = report.Incidents[:0]
	packed, err := pack(&rest)
	if err != nil {
		return nil, err
	}
	var errs [pages]error
	parallel.For(pages, func(p int) {
		page := &e.pages[p]
		if sum := fingerprint(dealt[p]); len(dealt[p]) == 0 {
			page.data = nil
		} else if page.data == nil || page.fingerprint != sum {
			page.fingerprint = sum
			page.data, errs[p] = pack(dealt[p])
		}
	})
	if err := cmp.Or(errs[:]...); err != nil {
		return nil, err
	}
	data := varint.AppendBytes(varint.AppendBytes(make([]byte, 8), order), packed)
	for _, page := range &e.pages {
		data = varint.AppendBytes(data, page.data)
	}
	binary.LittleEndian.PutUint64(data, xxhash.Sum64(data[8:]))
	return data, nil
}

func pack(value any) ([]byte, error) {
	text, err := json.Marshal(value)
	if err != nil {
		return nil, err
	}
	return wire.Compress(nil, text), nil
}

func unpack(packed []byte, into any) error {
	if len(packed) == 0 {
		return nil
	}
	text, err := wire.Expand(nil, packed)
	if err != nil {
		return err
	}
	return json.Unmarshal(text, into)
}

// Decode reads what Encode returned, its pages on all cores, and fills in the stamp.
func Decode(data []byte, stamp any) (*incident.Report, error) {
	if len(data) < 8 || binary.LittleEndian.Uint64(data) != xxhash.Sum64(data[8:]) {
		return nil, varint.ErrCorrupt
	}
	r := varint.NewReader(data[8:])
	order := r.Bytes()
	rest := head{Stamp: stamp}
	var dealt [256][]incident.Incident
	var packed [pages][]byte
	var errs [pages]error
	err := unpack(r.Bytes(), &rest)
	for p := range packed {
		packed[p] = r.Bytes()
	}
	parallel.For(pages, func(p int) { errs[p] = unpack(packed[p], &dealt[p]) })
	if err = cmp.Or(err, cmp.Or(errs[:]...)); err != nil {
		return nil, err
	}
	if len(order) > 0 {
		rest.Report.Incidents = make([]incident.Incident, len(order))
	}
	for i, p := range order {
		if len(dealt[p]) == 0 {
			return nil, varint.ErrCorrupt
		}
		rest.Report.Incidents[i], dealt[p] = dealt[p][0], dealt[p][1:]
	}
	return &rest.Report, r.Err()
}
