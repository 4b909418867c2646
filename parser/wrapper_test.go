package parser

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
)

// A wrapping writes one entry, which may have many lines, as some tool would. The result has no final newline.
type wrapping struct {
	name string
	wrap func(entry string) string
}

func eachLine(wrap func(string) string) func(string) string {
	return func(entry string) string {
		lines := strings.Split(entry, "\n")
		for i := range lines {
			lines[i] = wrap(lines[i])
		}
		return strings.Join(lines, "\n")
	}
}

func prefixed(prefix string) func(string) string { return func(s string) string { return prefix + s } }

func jsonText(v any) string {
	b, err := json.Marshal(v)
	if err != nil {
		panic(err)
	}
	return string(b)
}

const (
	shortPrefix = "Mar 02 09:14:02 ctl1 svc[7]: "
	criTime     = "2026-03-02T09:14:02.123999999Z"
)

func inPieces(text string, piece func(text string, last bool) string) string {
	var out []string
	for runes := []rune(text); ; runes = runes[13:] {
		if len(runes) <= 13 {
			return strings.Join(append(out, piece(string(runes), true)), "\n")
		}
		out = append(out, piece(string(runes[:13]), false))
	}
}

func criPiece(text string, last bool) string {
	return criTime + map[bool]string{true: " stderr F ", false: " stderr P "}[last] + text
}

func dockerPiece(text string, last bool) string {
	if last {
		text += "\n"
	}
	return `{"log":` + jsonText(text) + `,"stream":"stderr","time":"` + criTime + `"}`
}

func journalJSON(message any) string {
	return `{"__CURSOR":"s=1","MESSAGE":` + jsonText(message) + `,"_PID":"7","__REALTIME_TIMESTAMP":"1772442842123999","_HOSTNAME":"ctl1","SYSLOG_IDENTIFIER":"svc"}`
}

func journalExport(entry string) string {
	field := "MESSAGE=" + entry
	if strings.Contains(entry, "\n") {
		field = "MESSAGE\n" + string(binary.LittleEndian.AppendUint64(nil, uint64(len(entry)))) + entry
	}
	return "__CURSOR=s=1\n__REALTIME_TIMESTAMP=1772442842123999\n_HOSTNAME=ctl1\n" + field + "\nSYSLOG_IDENTIFIER=svc\n_PID=7\n"
}

func journalJSONPiece(text string, last bool) string {
	if last {
		return journalJSON(text)
	}
	return `{"CONTAINER_PARTIAL_MESSAGE":"true",` + journalJSON(text)[1:]
}

func journalExportPiece(text string, last bool) string {
	if last {
		return journalExport(text)
	}
	return journalExport(text) + "CONTAINER_PARTIAL_MESSAGE=true\n"
}

func wrappings() []wrapping {
	all := []wrapping{
		{"none", prefixed("")},
		{"journal, first line only", prefixed(shortPrefix)},
		{"journal, indented", func(s string) string {
			return shortPrefix + strings.ReplaceAll(s, "\n", "\n"+strings.Repeat(" ", len(shortPrefix)))
		}},
		{"rsyslog escapes", func(s string) string { return shortPrefix + strings.NewReplacer("\n", "#012", "\t", "#011").Replace(s) }},
		{"journal json", func(s string) string { return journalJSON(s) }},
		{"journal json, by line", eachLine(func(s string) string { return journalJSON(s) })},
		{"journal json, bytes", func(s string) string {
			var numbers []int
			for _, c := range []byte(s) {
				numbers = append(numbers, int(c))
			}
			return journalJSON(numbers)
		}},
		{"journal export", journalExport},
		{"journal export, by line", eachLine(journalExport)},
		{"journal json pieces", eachLine(func(s string) string { return inPieces(s, journalJSONPiece) })},
		{"journal export pieces", eachLine(func(s string) string { return inPieces(s, journalExportPiece) })},
		{"cri pieces", eachLine(func(s string) string { return inPieces(s, criPiece) })},
		{"docker", eachLine(func(s string) string { return dockerPiece(s, true) })},
		{"docker pieces", eachLine(func(s string) string { return inPieces(s, dockerPiece) })},
		{"crlf", eachLine(func(s string) string { return s + "\r" })},
	}
	for _, escape := range []string{"\x1b", "#033", "^[", "ESC", `\u001b`} {
		all = append(all, wrapping{"colour " + escape, eachLine(func(s string) string { return escape + "[01;31m" + s + escape + "[00m" })})
	}
	for _, prefix := range []string{
		shortPrefix, "Mar  2 09:14:02 ctl1 svc: ", "Mar 02 09:14:02.123999 ctl1 svc[7]: ", "2026-03-02T09:14:02+0000 ctl1 svc[7]: ",
		"2026-03-02T10:14:02.123999+01:00 ctl1 svc: ", "Mon 2026-03-02 09:14:02 UTC ctl1 svc[7]: ", "1772442842.123999 ctl1 svc[7]: ",
		"<14>Mar  2 09:14:02 ctl1 svc[7]: ", `<14>1 2026-03-02T09:14:02.123Z ctl1 svc 7 - [a b="]"][c] `, "<14>1 2026-03-02T09:14:02Z ctl1 svc - - - ",
		criTime + " stdout F ", criTime + " ", "[pod/p-1/manager] ", "[pod/p-1/manager] " + criTime + " ", "2026-03-02T09:14:02.124Z [svc] ",
		"[Mon Mar 02 09:14:02.123999 2026] [wsgi:error] [pid 7] ", "2026-03-02 09:14:02.123999 ",
		"heat/heat-engine.log:12:", "heat/heat-engine.log-12-", "./x.log.2.gz:",
		"ctl1: ", "10.0.0.7: ", "ctl.example.org: " + shortPrefix, "ctl1: heat/heat-engine.log:12:",
		"svc  | ", "svc-1  | " + criTime + " ", "ctl1: svc_1 | ",
	} {
		all = append(all, wrapping{prefix, eachLine(prefixed(prefix))})
	}
	// Stacks: each outer prefix round each of the first wrappings.
	for _, inner := range slices.Clone(all[1:]) {
		if !strings.Contains(inner.name, "export") && !strings.Contains(inner.name, ".log") {
			all = append(all, wrapping{"grep of " + inner.name, func(s string) string { return eachLine(prefixed("a/0.log:3:"))(inner.wrap(s)) }})
		}
		if strings.HasPrefix(inner.name, "journal,") || inner.name == shortPrefix || inner.name == "rsyslog escapes" {
			all = append(all, wrapping{"docker of " + inner.name, func(s string) string {
				return eachLine(func(s string) string { return dockerPiece(s, true) })(inner.wrap(s))
			}})
		}
	}
	return all
}

func sampleEntries() []string {
	return []string{
		osloAt + "INFO heat.engine.service [None " + testRequest + " alice - - - - -] Creating stack café",
		osloAt + "INFO heat.engine.resource [" + testRequest + " u p - - -] CREATE: Port\n" + osloTrace + "Traceback (most recent call last):\n" +
			osloTrace + "  File \"x.py\", line 1, in f\n" + osloTrace + "Conflict: no addresses\n" + osloTrace,
		osloAt + "INFO heat.engine.stack [-] Stack CREATE FAILED (s): no addresses\nNeutron server returns request_ids: ['req-1']",
		osloAt + "DEBUG heat.engine.stack [-] a\n  b run /x.py:1",
		klogAt + `"Reconciler error" err="got \"403\"\nbody" M="ns/n" reconcileID="` + testUUID + `"`,
		klogAt + "\"Reconciler error\" err=<\n\t503: <html>\n\t</html>\n > M=\"ns/n\"",
		klogAt + "m-0: failed\n{\"code\": 409}",
		`{"ts":1772442842123.5,"caller":"c.go:1","msg":"Failed","err":"a\nb"}`,
		`{"message": "a", "name": "heat.x", "levelname": "INFO", "created": 1772442842.5, "traceback": ["T", "E"]}`,
		"[2026-03-02 09:14:02,500] (heat-config) [ERROR] Error running x. [1]",
		"panic: boom\n\ngoroutine 1 [running]:\nmain.f()\n\t/m.go:1 +0x1",
	}
}

func wrapAll(w wrapping, entries []string) string {
	var b strings.Builder
	for _, entry := range entries {
		b.WriteString(w.wrap(entry) + "\n")
	}
	return b.String()
}

func TestEveryWrapperGivesTheSameRecords(t *testing.T) {
	entries := sampleEntries()
	want := parseAll(testOrigin(), strings.Join(entries, "\n"))
	if len(want) != len(entries) {
		t.Fatalf("%d records from %d entries", len(want), len(entries))
	}
	describe := func(r *Record) string {
		if r.Format == GoPanic { // which has no time of its own
			return bodySummary(r)
		}
		return fmt.Sprint(r.Format, r.Level, r.Time, bodySummary(r))
	}
	for _, w := range wrappings() {
		text := wrapAll(w, entries)
		got := parseAll(testOrigin(), text)
		for i := range want {
			if len(got) != len(want) || describe(&got[i]) != describe(&want[i]) {
				if i < len(got) && describe(&got[i]) == describe(&want[i]) {
					continue
				}
				t.Errorf("%s: %d records; record %d:\n got %q\nwant %q", w.name, len(got), i, describe(&got[min(i, len(got)-1)]), describe(&want[i]))
				break
			}
		}
		if len(got) != len(want) {
			t.Errorf("%s: %d records, want %d", w.name, len(got), len(want))
			continue
		}
		checkContract(t, testOrigin(), text)
		if strings.Contains(w.name, "pieces") || strings.Contains(w.name, "bytes") {
			continue
		}
		r := got[1]
		if at := r.LineAt(len(r.Message) - 1); !strings.Contains(strings.Split(text, "\n")[at-1], "Conflict: no addresses") {
			t.Errorf("%s: the traceback's cause is not on line %d", w.name, at)
		}
	}
}

func TestNoWrapperIsTakenForDamage(t *testing.T) {
	entries := sampleEntries()[:5]
	for _, w := range wrappings() {
		text := wrapAll(w, entries)
		var got, want []string
		New(testOrigin()).Parse([]byte(text), 1, func(r *Record) { want = append(want, bodySummary(r)) })
		New(testOrigin()).ParseDocument([]byte(text), func(r *Record) { got = append(got, bodySummary(r)) })
		if !slices.Equal(got, want) {
			t.Errorf("%s:\n got %q\nwant %q", w.name, got, want)
		}
	}
}

const keyLine = "MIIEowIBAAKCAQEAzQ8vXk3Wm5Tn7Rp2LyJd4Hs6Gf9Bc1Na0Ue2Io3Pa4Sd5Fg6"

func TestNoWrapperLetsASecretThrough(t *testing.T) {
	const secret = "Zq8vXk3Wm5Tn7Rp2Ly"
	entries := []string{
		osloAt + "INFO heat.x [-] with password=" + secret + " given",
		osloAt + `INFO heat.x [-] body {"password": "` + secret + `"}`,
		"+ TRUSTEE_PASSWORD=" + secret,
		"-----BEGIN RSA PRIVATE KEY-----\n" + keyLine + "\n" + keyLine + "\n-----END RSA PRIVATE KEY-----",
		klogAt + `"m" err="pass\u0077ord=` + secret + `"`,
		klogAt + `"m" body="{\"pass\u0077ord\":\"` + secret + `\"}"`,
		`{"message": "pass\u0077ord=` + secret + `", "levelname": "INFO"}`,
		"pass\x1b[1mword=\x1b[0m" + secret,
	}
	for _, w := range wrappings() {
		for _, r := range parseAll(testOrigin(), wrapAll(w, entries)) {
			shown := string(r.Text) + summary(&r)
			for i := 0; i+5 <= len(secret); i++ {
				if strings.Contains(shown, secret[i:i+5]) || strings.Contains(shown, keyLine[40+i:45+i]) || strings.Contains(shown, "90,113,56,118") {
					t.Errorf("%s: secret in %q", w.name, shown)
					break
				}
			}
		}
	}
}

func TestInterleavedPieces(t *testing.T) {
	recordChecker(t, testOrigin())(criTime+" stderr P one \n"+criTime+" stdout F other\n"+criTime+" stderr F line\n"+criTime+" stderr P cut",
		"text 09:14:02.123999 «other\none line»", "text 09:14:02.123999 «cut»")
}
