package redact

import (
	"bytes"
	"os"
	"strings"
	"testing"
)

const ordinary = `2026-03-02 09:14:02.118 21 DEBUG heat.engine.scheduler [req-5c1e0b9a-7c1d-4e2f-9a3b-0123456789ab bob demo - - - -] Task create from Server "web" running step /usr/lib/python3/dist-packages/heat/engine/scheduler.py:214
2026-03-02 09:14:02.120 21 DEBUG novaclient.v2.client [-] REQ: curl -g -i -X GET http://nova:8774/v2.1/servers -H "Accept: application/json" -H "X-Auth-Token: {SHA256}0123456789abcdef" _http_log_request /usr/lib/python3/dist-packages/keystoneauth1/session.py:511
`

func TestCleanTextIsNotCopied(t *testing.T) {
	text, scratch := []byte(ordinary), []byte(nil)
	if n := testing.AllocsPerRun(100, func() { Bytes(&scratch, text) }); n > 1 || scratch != nil {
		t.Errorf("%v allocations", n)
	}
}

// BenchmarkBytes reads the log that LOGLENS_BENCH_LOG names, if it is set.
func BenchmarkBytes(b *testing.B) {
	text := bytes.Repeat([]byte(ordinary), 2000)
	if file := os.Getenv("LOGLENS_BENCH_LOG"); file != "" {
		var err error
		if text, err = os.ReadFile(file); err != nil {
			b.Fatal(err)
		}
		text = text[:min(len(text), 1<<20)]
	}
	benchmark(b, text)
}

// BenchmarkAwkward shows that text made of triggers still takes linear time.
func BenchmarkAwkward(b *testing.B) {
	for _, unit := range []string{"password=", "secret:", `token="`, "@", "://a:b@", `\`, begin, end, end + "\n", "gAAAAA", "bearer a", "curl ", "  password: |\n", "cookie: ", "authorization:", "password   ",
		"chpasswd: ", "&quot;", "kind: Secret\n", `"kind":"Secret",`, `"name":"token",`, "mysql -p", ";base64,"} {
		b.Run(unit, func(b *testing.B) { benchmark(b, []byte(strings.Repeat(unit, 1<<20/len(unit)))) })
	}
}

func BenchmarkNewScanner(b *testing.B) {
	for b.Loop() {
		newScanner()
	}
}

func benchmark(b *testing.B, text []byte) {
	var scratch []byte
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		Bytes(&scratch, text)
	}
}
