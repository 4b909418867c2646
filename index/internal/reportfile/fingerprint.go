package reportfile

import (
	"encoding/binary"
	"fmt"
	"reflect"
	"time"

	"github.com/cespare/xxhash/v2"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/internal/varint"
)

// fingerprint hashes all that the incidents hold. It goes by reflection, so that no field can be forgotten.
func fingerprint(incidents []*incident.Incident) uint64 {
	var digest xxhash.Digest
	digest.Reset()
	var buf []byte
	for _, one := range incidents {
		buf = appendValue(buf[:0], reflect.ValueOf(one).Elem())
		_, _ = digest.Write(buf) // never fails
	}
	return digest.Sum64()
}

func appendValue(dst []byte, v reflect.Value) []byte {
	switch v.Kind() {
	case reflect.String:
		return varint.AppendBytes(dst, v.String())
	case reflect.Int, reflect.Int64:
		return binary.AppendVarint(dst, v.Int())
	case reflect.Bool:
		return varint.AppendBool(dst, v.Bool())
	case reflect.Pointer:
		if v.IsNil() {
			return append(dst, 0)
		}
		return appendValue(append(dst, 1), v.Elem())
	case reflect.Slice:
		dst = varint.AppendInt(varint.AppendBool(dst, v.IsNil()), v.Len())
		for i := range v.Len() {
			dst = appendValue(dst, v.Index(i))
		}
		return dst
	case reflect.Struct:
		if v.Type() == reflect.TypeFor[time.Time]() && v.CanInterface() {
			t, _ := reflect.TypeAssert[time.Time](v)
			_, offset := t.Zone()
			return binary.AppendVarint(binary.AppendVarint(dst, t.UnixNano()), int64(offset))
		}
		for i := range v.NumField() {
			dst = appendValue(dst, v.Field(i))
		}
		return dst
	default:
		return fmt.Appendf(dst, "%#v;", v)
	}
}
