package parser

import (
	"fmt"
	"os"
	"strings"
	"testing"
)

type benchmarkSample struct{ name, text string }

func benchmarkSamples() []benchmarkSample {
	const context = " heat.engine.resource [None " + testRequest + " alice - - - - -] "
	const info = osloAt + "INFO" + context + `creating Server "server" Stack "web-servers-w33ouk2kr6nr" [` + testUUID + "]\n"
	const debug = osloAt + "DEBUG" + context + "Task create from Server running step /usr/lib/python3/dist-packages/heat/engine/scheduler.py:214\n"
	const klog = `I0302 09:14:02.123456       1 machine.go:474] "Reconciling Machine" controller="openstackmachine" controllerGroup="infrastructure.cluster.x-k8s.io" ` +
		`controllerKind="OpenStackMachine" OpenStackMachine="media/web-0" namespace="media" name="web-0" reconcileID="` + testUUID + "\"\n"
	const klogJSON = `{"ts":1772442842123.5,"caller":"machine.go:474","msg":"Reconciling Machine","v":0,"controller":"openstackmachine",` +
		`"OpenStackMachine":{"name":"web-0","namespace":"media"},"namespace":"media","name":"web-0","reconcileID":"` + testUUID + "\"}\n"
	return []benchmarkSample{
		{"oslo", strings.Repeat(info+debug, 500)},
		{"traceback", strings.Repeat(sampleEntries()[1]+"\n", 200)},
		{"klog", strings.Repeat(klog, 500)},
		{"klog-json", strings.Repeat(klogJSON, 500)},
		{"journal", strings.Repeat(shortPrefix+info+shortPrefix+"Started Session 12 of user root.\n", 500)},
		{"labelled", strings.Repeat("ctl1: "+info+"heat-engine-1  | "+debug, 500)},
		{"cri", strings.Repeat(criPiece(klog, true), 500)},
	}
}

// BenchmarkParse also reads the file that LOGLENS_BENCH_LOG names.
func BenchmarkParse(b *testing.B) {
	samples := benchmarkSamples()
	if name := os.Getenv("LOGLENS_BENCH_LOG"); name != "" {
		text, err := os.ReadFile(name)
		if err != nil {
			b.Fatal(err)
		}
		samples = append(samples, benchmarkSample{"file", string(text)})
	}
	for _, s := range samples {
		var chunks [][]byte
		for text := []byte(s.text); len(text) > 0; {
			n := Boundary(head(text, 256<<10))
			if n == 0 || len(text) < 256<<10 {
				n = len(text)
			}
			chunks, text = append(chunks, text[:n]), text[n:]
		}
		for _, picked := range []bool{false, true} {
			b.Run(fmt.Sprintf("%s/picked=%v", s.name, picked), func(b *testing.B) {
				p := New(&Origin{Service: "service"})
				var buffer []byte
				b.SetBytes(int64(len(s.text)))
				b.ReportAllocs()
				for b.Loop() {
					for _, chunk := range chunks {
						if buffer = append(buffer[:0], chunk...); picked {
							p.Pick(buffer, 1, func(*Record) bool { return false }, func(*Record) {})
						} else {
							p.Parse(buffer, 1, func(*Record) {})
						}
					}
				}
			})
		}
	}
}

// BenchmarkAwkward shows that the cost of a byte does not grow with the size of a record.
func BenchmarkAwkward(b *testing.B) {
	for _, s := range []struct{ name, start, repeated string }{
		{"line", osloAt + "DEBUG a.b [-] ", "word "},
		{"traceback", "", osloTrace + "  File \"x.py\", line 1, in f\n"},
		{"pairs", klogAt + `"m"`, ` k="v"`},
		{"quotes", klogAt + `"m" k="`, `a" `},
		{"block", klogAt + "\"m\" err=<\n", "\tline\n"},
		{"pieces", "", criPiece("piece", false) + "\n"},
		{"colours", "", "\x1b[0m["},
		{"backslashes", `{"ts":1,"msg":"`, `\\`},
		{"headers", "", "[2026-03-02 09:14:02,500] (a) [INFO] "},
		{"bare", "", "some text\n"},
	} {
		for _, size := range []int{1 << 20, 8 << 20} {
			b.Run(fmt.Sprintf("%s/%dMB", s.name, size>>20), func(b *testing.B) {
				text, p := s.start+strings.Repeat(s.repeated, size/len(s.repeated))+"\n", New(nil)
				b.SetBytes(int64(len(text)))
				for b.Loop() {
					chunk := []byte(text)
					Boundary(chunk)
					p.Parse(chunk, 1, func(*Record) {})
				}
			})
		}
	}
}
