package source

import "testing"

func TestReturnsAloneEndLines(t *testing.T) {
	for text, want := range map[string]string{"one\rtwo\r": "one\ntwo\n", "1%\r2%\rdone\n": "1%\r2%\rdone\n"} {
		if logs := walkStdin(t, Limits{}, text); len(logs) != 1 || logs[0].text != want {
			t.Errorf("%q gave %+v", text, logs)
		}
	}
}
