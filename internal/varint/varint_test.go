package varint

import (
	"encoding/binary"
	"errors"
	"math"
	"slices"
	"testing"
)

func readAll[T Data](data T) ([]any, error) {
	r := NewReader(data)
	return []any{r.Int(), r.Uint(), r.Signed(), r.Fixed64(), r.Bool(), r.Text(), r.Len()}, r.Err()
}

func TestValuesComeBackAndEveryCutIsNoticed(t *testing.T) {
	data := AppendInt(AppendInt(nil, 300), uint64(math.MaxUint64))
	data = binary.LittleEndian.AppendUint64(binary.AppendVarint(data, -5), 1<<40)
	data = AppendBytes(AppendBool(data, true), "stack")
	want := []any{300, uint64(math.MaxUint64), int64(-5), uint64(1 << 40), true, "stack", 0}
	if got, err := readAll(data); err != nil || !slices.Equal(got, want) {
		t.Errorf("from bytes: got %v, %v; want %v", got, err, want)
	}
	if got, err := readAll(string(data)); err != nil || !slices.Equal(got, want) {
		t.Errorf("from a string: got %v, %v; want %v", got, err, want)
	}
	for n := range data {
		if _, err := readAll(data[:n]); !errors.Is(err, ErrCorrupt) {
			t.Errorf("cut to %d bytes: got %v", n, err)
		}
	}
}
