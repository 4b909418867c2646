package parser

import (
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/unicode"
)

func TestDamagedBytes(t *testing.T) {
	f := recordChecker(t, testOrigin())
	const text, got = osloAt + "INFO x.y [-] ", "oslo info 09:14:02.123 x #77 logger=x.y "
	f(byteOrderMark+text+"a\r\n"+text+"b\r\r\n", got+"«a»", got+"«b»")
	f(strings.Repeat("\x00", 5000)+text+"a", got+"«a»")
	f(text+"caf\xe9 é \x93q\x94 \x81", got+"«café é “q” \ufffd»")
	f("ack-1 started\n"+text+"a\rb", "text «ack-1 started»", got+"«a\rb»")
	f("a\n\n\x00", "text «a»", "text «»", "text «»")
}

func TestDecode(t *testing.T) {
	const text = "2026-03-02 café 🙂\r\nnext\n"
	inputs := map[string]string{text: text, byteOrderMark + text: text, "": "", "a": "a", "\x00\x00\x00\x00\x00\x00\x00\x00ab": "\x00\x00\x00\x00\x00\x00\x00\x00ab"}
	for _, order := range []unicode.Endianness{unicode.LittleEndian, unicode.BigEndian} {
		for _, mark := range []unicode.BOMPolicy{unicode.UseBOM, unicode.IgnoreBOM} {
			wide, err := unicode.UTF16(order, mark).NewEncoder().String(text)
			if err != nil {
				t.Fatal(err)
			}
			inputs[wide] = text
		}
	}
	for input, want := range inputs {
		if got, err := io.ReadAll(Decode(iotest.OneByteReader(strings.NewReader(input)))); err != nil || string(got) != want {
			t.Errorf("Decode(%q) = %q, %v", input, got, err)
		}
	}
	got, err := io.ReadAll(Decode(iotest.TimeoutReader(strings.NewReader("ab"))))
	if string(got) != "ab" || !errors.Is(err, iotest.ErrTimeout) {
		t.Errorf("an early error gave %q, %v", got, err)
	}
}
