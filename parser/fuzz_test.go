package parser

import (
	"io"
	"strings"
	"testing"
)

// fuzzFrom checks the contract of Parse and Boundary on mutations of the seeds, with each format forced in turn.
func fuzzFrom(f *testing.F, seeds ...string) {
	for _, seed := range seeds {
		f.Add(seed+"\n"+seed, uint8(0))
	}
	f.Fuzz(func(t *testing.T, text string, choice uint8) {
		origin := testOrigin()
		if formats := Formats(); choice >= 192 {
			origin.Format = formats[int(choice)%len(formats)]
		} else if choice >= 128 {
			origin.MaxRecord = int(choice) - 100
		}
		checkContract(t, origin, text)
	})
}

func FuzzOslo(f *testing.F) {
	fuzzFrom(f, append(sampleEntries()[:4:4], "DEBUG a.b [None req-1 Ann Lee p - - - -] [instance: 1] x {{(pid=1) f /x.py:1}}")...)
}

func FuzzKlog(f *testing.F) {
	fuzzFrom(f, append(sampleEntries()[4:7:7], klogAt+`a/b=c "msg"="x" "o"={"name":"n"} "k"={Name:n}`, `time="2026-03-02T09:14:02Z" level=info msg=x y`,
		"1.7e+09\tINFO\ta\tb\t{\"k\": 1}", "panic: x\ngoroutine 1 [running]:")...)
}

func FuzzJSON(f *testing.F) {
	fuzzFrom(f, append(sampleEntries()[7:9:9], `{"message":"\ud83d\ude42\xe9","asctime":"","error_summary":"e","context":{"instance":"[instance: 1] "}}`)...)
}

func FuzzAgent(f *testing.F) {
	fuzzFrom(f, sampleEntries()[9], "[2026/03/02 12:14:02 AM] [INFO] INFO:heat-config:x", "dib-run-parts Mon Mar  2 09:14:02 UTC 2026 x",
		"Traceback (most recent call last):\n  f()\nE: x")
}

func FuzzHTTP(f *testing.F) {
	fuzzFrom(f, `1.1.1.1 - - [02/Mar/2026:10:14:02 +0100] "GET / HTTP/1.1" 404 1`, "[Mon Mar 02 09:14:02 2026] [a:error] [pid 7] x",
		"[pid: 7|app: 0] ::1 () {} [Mon Mar  2 09:14:02 2026] GET / => (HTTP/1.1 404)")
}

func FuzzConsoleAndDated(f *testing.F) {
	fuzzFrom(f, "[  1.5] cloud-init[9]: x", "2026-03-02 09:14:02,500 - a.py[DEBUG]: x", "2026-03-02  9:14:02 1 [Note] <0.1.0> x",
		"=INFO REPORT==== 2-Mar-2026::09:14:02 ===", "-- Logs begin at Tue 2022-02-01 07:12:45 UTC. --")
}

func FuzzWrappers(f *testing.F) {
	var seeds []string
	for _, w := range wrappings() {
		seeds = append(seeds, w.wrap("E0302 09:14:02.1 1 a.go:1] x\ny"), wrapAll(w, []string{infoAt + keyBegin, infoAt + keyLine, infoAt + keyLine}))
	}
	fuzzFrom(f, seeds...)
}

func FuzzDecode(f *testing.F) {
	f.Add("\xff\xfea\x00\n\x00")
	f.Add("plain text")
	f.Fuzz(func(t *testing.T, text string) {
		got, err := io.ReadAll(Decode(strings.NewReader(text)))
		marked := hasAnyPrefix([]byte(text), "\xff\xfe", "\xfe\xff", byteOrderMark) || strings.Contains(text, "\x00")
		if err != nil || (!marked && string(got) != text) {
			t.Errorf("Decode(%q) = %q, %v", text, got, err)
		}
	})
}
