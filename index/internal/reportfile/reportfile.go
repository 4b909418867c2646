// Package reportfile encodes a report so that saving it again after a small change costs little.
//
// Incidents are dealt to pages by their ID. A page is compressed JSON, and is encoded again only when its fingerprint
// changes. The encoded form is a checksum, the page of each incident in order, the rest of the report, and the pages.
package reportfile

import (
	"encoding/binary"
	"encoding/json"
	"runtime"

	"github.com/cespare/xxhash/v2"
	"golang.org/x/sync/errgroup"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/index/internal/wire"
	"github.com/loglens/loglens/internal/varint"
)

const pages = 64

// Stamp is index.Stamp.
type Stamp struct {
	Signatures, Cursor, Follower string
	Logic                        int `json:",omitempty"`
}

type head struct {
	Stamp  Stamp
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
func (e *Encoder) Encode(codec *wire.Codec, report *incident.Report, stamp Stamp) ([]byte, error) {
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
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for p := range dealt {
		group.Go(func() error {
			page := &e.pages[p]
			if len(dealt[p]) == 0 {
				page.data = nil
				return nil
			}
			sum := fingerprint(dealt[p])
			if page.data != nil && page.fingerprint == sum {
				return nil
			}
			text, err := json.Marshal(dealt[p])
			if err == nil {
				page.fingerprint, page.data = sum, codec.Compress(nil, text)
			}
			return err
		})
	}
	rest := head{stamp, *report}
	rest.Report.Incidents = report.Incidents[:0]
	text, err := json.Marshal(&rest)
	if err := group.Wait(); err != nil {
		return nil, err
	}
	if err != nil {
		return nil, err
	}
	data := varint.AppendBytes(varint.AppendBytes(make([]byte, 8), order), codec.Compress(nil, text))
	for _, page := range &e.pages {
		data = varint.AppendBytes(data, page.data)
	}
	binary.LittleEndian.PutUint64(data, xxhash.Sum64(data[8:]))
	return data, nil
}

// Decode reads what Encode returned.
func Decode(codec *wire.Codec, data []byte) (*incident.Report, Stamp, error) {
	if len(data) < 8 || binary.LittleEndian.Uint64(data) != xxhash.Sum64(data[8:]) {
		return nil, Stamp{}, varint.ErrCorrupt
	}
	r := varint.NewReader(data[8:])
	order := r.Bytes()
	var rest head
	var dealt [256][]incident.Incident
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	decode := func(packed []byte, into any) {
		if len(packed) > 0 {
			group.Go(func() error {
				text, err := codec.Expand(nil, packed)
				if err != nil {
					return err
				}
				return json.Unmarshal(text, into)
			})
		}
	}
	decode(r.Bytes(), &rest)
	for p := range pages {
		decode(r.Bytes(), &dealt[p])
	}
	if err := group.Wait(); err != nil {
		return nil, Stamp{}, err
	}
	if len(order) > 0 {
		rest.Report.Incidents = make([]incident.Incident, len(order))
	}
	for i, p := range order {
		if len(dealt[p]) == 0 {
			return nil, Stamp{}, varint.ErrCorrupt
		}
		rest.Report.Incidents[i], dealt[p] = dealt[p][0], dealt[p][1:]
	}
	return &rest.Report, rest.Stamp, r.Err()
}
