package block

import (
	"encoding/binary"
	"unsafe"

	"github.com/loglens/loglens/internal/varint"
	"github.com/loglens/loglens/parser"
)

// detailWriter encodes what a record has beyond its row and its text.
type detailWriter struct {
	data, whole []byte
	// searchable holds the values that queries can ask for and the text lacks, for the block's token filter.
	searchable []byte
}

func (w *detailWriter) add(r *parser.Record) {
	d := varint.AppendInt(w.data, r.PID)
	d = varint.AppendInt(d, r.Time.Nanosecond()%1000)
	d = appendSpan(d, r.Text, r.Logger)
	d = appendSpan(d, r.Text, r.User)
	d = appendSpan(d, r.Text, r.Instance)
	d = appendSpan(d, r.Text, r.RequestID)
	d = appendSpan(d, r.Text, r.GlobalRequestID)
	d = appendSpan(d, r.Text, r.Project)
	w.searchable = appendSearchable(w.searchable, r)
	// A message mostly runs to the end of the text, so its distance from there repeats where its length does not.
	if at := offsetIn(r.Text, r.Message); at >= 0 {
		d = varint.AppendInt(varint.AppendInt(d, at+1), len(r.Text)-at-len(r.Message))
	} else {
		d = appendSpan(append(d, 0), nil, r.Message)
	}
	d = varint.AppendInt(d, len(r.Fields))
	for i := range r.Fields {
		d = appendSpan(appendSpan(d, r.Text, r.Fields[i].Key), r.Text, r.Fields[i].Value)
	}
	d = varint.AppendInt(d, len(r.LineMap))
	for _, distance := range r.LineMap {
		d = varint.AppendInt(d, distance)
	}
	w.data = d
}

func appendSearchable(dst []byte, r *parser.Record) []byte {
	for _, value := range [...][]byte{r.RequestID, r.GlobalRequestID, r.Project} {
		if len(value) > 0 && !wholeTokens(r.Text, value) {
			dst = append(append(dst, value...), '\n')
		}
	}
	return dst
}

// finish returns the encoded details, valid until the next call.
func (w *detailWriter) finish(origins []*parser.Origin) []byte {
	w.whole = varint.AppendInt(w.whole[:0], len(origins))
	for _, o := range origins {
		w.whole = appendOrigin(w.whole, o)
	}
	w.whole = append(w.whole, w.data...)
	return w.whole
}

func (w *detailWriter) reset() { w.data, w.searchable = w.data[:0], w.searchable[:0] }

// offsetIn returns where part begins in text if it is a slice of it that is not empty, or else -1.
func offsetIn(text, part []byte) int {
	at := uintptr(unsafe.Pointer(unsafe.SliceData(part))) - uintptr(unsafe.Pointer(unsafe.SliceData(text)))
	if len(part) == 0 || at > uintptr(len(text)) || int(at)+len(part) > len(text) {
		return -1
	}
	return int(at)
}

// wholeTokens reports whether part is a slice of text that certainly cuts no token of it.
func wholeTokens(text, part []byte) bool {
	at := offsetIn(text, part)
	end := at + len(part)
	return at >= 0 && (at == 0 || separates(text[at-1])) && (end == len(text) || separates(text[end]))
}

func separates(c byte) bool { return c < 0x80 && c|0x20-'a' >= 26 && c-'0' >= 10 }

// appendSpan writes 0 for nil, twice the length and an offset for a slice of text, or else twice the length plus one
// and the bytes.
func appendSpan(dst, text, part []byte) []byte {
	if part == nil {
		return append(dst, 0)
	}
	if at := offsetIn(text, part); at >= 0 {
		return binary.AppendUvarint(binary.AppendUvarint(dst, uint64(len(part))<<1), uint64(at))
	}
	return append(varint.AppendInt(dst, len(part)<<1|1), part...)
}

func readSpan(r *varint.Reader[[]byte], text []byte) []byte {
	tag := r.Uint()
	n := int(tag >> 1)
	switch {
	case tag == 0:
		return nil
	case tag&1 == 1:
		return r.Take(n)
	}
	at := r.Below(len(text) - n + 1)
	if r.Err() != nil {
		return nil
	}
	return text[at : at+n]
}

// readDetails fills in the record, which has its Text already, and returns the nanoseconds beyond its moment.
func readDetails(r *varint.Reader[[]byte], record *parser.Record) int {
	text := record.Text
	record.PID = r.Int()
	nanoseconds := r.Below(1000)
	record.Logger, record.User, record.Instance = readSpan(r, text), readSpan(r, text), readSpan(r, text)
	record.RequestID, record.GlobalRequestID, record.Project = readSpan(r, text), readSpan(r, text), readSpan(r, text)
	if at := r.Below(len(text)+1) - 1; at >= 0 {
		record.Message = text[at : len(text)-r.Below(len(text)-at)]
	} else {
		record.Message = readSpan(r, nil)
	}
	for range r.Count() {
		record.Fields = append(record.Fields, parser.Field{Key: readSpan(r, text), Value: readSpan(r, text)})
	}
	for range r.Count() {
		record.LineMap = append(record.LineMap, r.Int())
	}
	return nanoseconds
}
