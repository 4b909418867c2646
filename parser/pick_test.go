package parser

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"
)

func pickAll(origin *Origin, text string, wants func(*Record) bool) (records []Record) {
	New(origin).Pick([]byte(text), 1, wants, func(r *Record) { records = append(records, keep(r)) })
	return records
}

func saysNeeded(r *Record) bool { return contains(r.Message, "needed") }

// outline is all that a caller learns from the records which it does not want.
type outline struct {
	lines, records int
	first          time.Time
	lastByPID      map[int]time.Time
}

func outlineOf(records []Record) outline {
	o := outline{lastByPID: map[int]time.Time{}}
	for _, r := range records {
		if o.lines, o.records = o.lines+r.Lines, o.records+1; r.Text == nil && r.Level != NoLevel {
			o.records += r.Lines - 1
		}
		if o.first.IsZero() || r.Time.Before(o.first) {
			o.first = r.Time
		}
		if r.Time.After(o.lastByPID[r.PID]) {
			o.lastByPID[r.PID] = r.Time
		}
	}
	return o
}

func TestPickGivesWantedRecordsWholeAndCountsTheRest(t *testing.T) {
	const request = " [None " + testRequest + " alice - - - - -] "
	oslo := []string{
		"DEBUG a.b" + request + "dull f /x.py:1", "DEBUG a.bc [-] dull", "DEBUG a.b" + request + "password=hunter22",
		"DEBUG a.b" + request + "two\nlines", "DEBUG chosen.one [-] f /x.py:1", "INFO a.b" + request + "dull",
		"INFO a.b" + request + "needed", "WARNING a.b [-] needed, password=hunter22", "ERROR a.b" + request + "failed",
	}
	klog := []string{
		`"dull" a="b"`, `"needed" a="b" c="d"`, `"dull" a="b" err="needed"`, `"dull" "error"="needed"`, `dull text`,
		`"Warning" message="needed"`, `"dull" a=is: needed`, `"needed" password="hunter22"`, `"dull" error=<` + "\n\tneeded\n >",
	}
	wants := func(r *Record) bool { return saysNeeded(r) || string(r.Logger) == "chosen.one" }
	folded := 0
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 0))
		var text strings.Builder
		for second, pid := 30, 77; second < 59; second += random.IntN(3) - random.IntN(6)/5 {
			if random.IntN(8) == 0 {
				pid = 7 + 70*random.IntN(2)
			}
			if n := random.IntN(40); n < len(klog) {
				fmt.Fprintf(&text, "I0302 09:14:%02d.000000 1 a.go:1] %s\n", second, klog[n])
			} else if n -= len(klog); n < len(oslo) {
				fmt.Fprintf(&text, "2026-03-02 09:14:%02d.000 %d %s\n", second, pid, oslo[n])
			} else {
				fmt.Fprintf(&text, "2026-03-02 09:14:%02d.000 %d %s\n", second, pid, oslo[n%2])
			}
		}
		origin := testOrigin()
		origin.Service = "heat-engine"
		whole, picked := parseAll(origin, text.String()), pickAll(origin, text.String(), wants)
		if got, want := outlineOf(picked), outlineOf(whole); !reflect.DeepEqual(got, want) {
			t.Fatalf("seed %d: got %v, want %v", seed, got, want)
		}
		folded += len(whole) - len(picked)
		picked = slices.DeleteFunc(picked, func(r Record) bool { return r.Text == nil })
		whole = slices.DeleteFunc(whole, func(r Record) bool { return r.Level < Error && r.Lines == 1 && !wants(&r) })
		if !reflect.DeepEqual(picked, whole) {
			t.Fatalf("seed %d:\n%s", seed, firstDifference(picked, whole))
		}
	}
	if folded == 0 {
		t.Error("no run of records was folded")
	}
}

func TestPickShowsNoSecret(t *testing.T) {
	const info, failed = osloAt + "INFO a.b [-] ", osloAt + "ERROR a.b [-] "
	const keyLine = "MIIEowIBAAKCAQEAq7Zx0Lk2Vb9Tn4Ru8Wc1Qe5Yh3Jm6Pd0Sa2Fg7Kl9Zx4Cv8B"
	const token = "gAAAAABlq7Zx0Lk2Vb9Tn4Ru8Wc1Qe5Yh3Jm6Pd0Sa2Fg7Kl9Zx4Cv8Bn1Mq3We5Rt7Y"
	hexKey := strings.Repeat("f8902e11", 8)
	for name, c := range map[string]struct{ text, secret string }{
		"in a later record": {info + "needed\n" + info + "dull\n" + info + "needed: password=hunter22\n", "hunter22"},
		"in a context":      {info + "needed\n" + osloAt + "INFO a.b [None " + testRequest + " " + token + "] needed\n", token},
		"in a pair":         {`I0302 09:14:02.000000 1 a.go:1] "needed" a="b" password="hunter22"`, "hunter22"},
		"behind a wrapper":  {criPiece(info+"needed token="+token, true), token},
		"in a key whose marker is not wanted": {
			info + "-----BEGIN RSA PRIVATE KEY-----\n" + info + "needed: " + keyLine + "\n", keyLine,
		},
		"in a key whose beginning is lost": {
			failed + "b'" + keyLine + "\\n' (ctl1)\n" + strings.Repeat(failed+keyLine[8:]+"Zx4Cv8Bn\n", 9) +
				failed + "-----END RSA PRIVATE KEY-----\n", keyLine,
		},
		"in such a key, as lists": {
			failed + "['" + keyLine + "']\n" + failed + "['Zk9qXw==']\n" + failed + "['-----END RSA PRIVATE KEY-----']\n", keyLine,
		},
		"announced by an unwanted record": {info + "Using certificate key:\n" + info + "needed " + hexKey + "\n", hexKey},
		"before its name, in errors":      {failed + `{"value": "hunter22",` + "\n" + failed + `"name": "DB_PASSWORD"}`, "hunter22"},
		"below its name, with no header":  {"password:\n  hunter22\n" + strings.Repeat(info+"dull\n", 3), "hunter22"},
	} {
		var shown string
		for _, r := range pickAll(testOrigin(), c.text, saysNeeded) {
			shown += summary(&r) + string(r.Text) + "\n"
		}
		if strings.Contains(shown, c.secret) || !strings.Contains(shown, "[redacted]") {
			t.Errorf("%s: %s", name, shown)
		}
	}
}

func TestPickReadsMixedTextAsSuch(t *testing.T) {
	const entry = shortPrefix + "Started a unit.\n"
	for text, mixed := range map[string]bool{
		"$ openstack stack list\n" + osloInfo: true,
		osloInfo + osloInfo:                   false,
		entry + "-- Subject: A start job has finished\n-- Defined-By: systemd\n-- \n-- The job identifier is 7.\n": false,
	} {
		if got := pickAll(testOrigin(), text, nil)[0].Origin.Mixed; got != mixed {
			t.Errorf("mixed is %v for %q", got, text)
		}
	}
}

func TestPlainPairsAreReadAsAnyOthers(t *testing.T) {
	pieces := []string{` a="b"`, ` long.key="x y"`, ` e=""`, ` n=1`, ` a key="v"`, ` q="x\"y"`, ` o={"name":"n"}`, `"`, ` `, `=`, ` err="e"`}
	read := func(text string, quick bool) string {
		p := New(nil)
		s, said := pairScanner{parser: p, text: []byte(text), rest: []byte(text)}, statement{}
		if quick {
			s.addPlainPairs(&said)
		}
		for key, v, ok := s.next(); ok; key, v, ok = s.next() {
			p.addPair(&said, key, v, false)
		}
		return fmt.Sprintf("%q %q %q", p.rec.Fields, said.err.text, s.rest)
	}
	random := rand.New(rand.NewPCG(1, 1))
	for range 5000 {
		text := ""
		for range random.IntN(6) {
			text += pieces[random.IntN(len(pieces))]
		}
		if got, want := read(text, true), read(text, false); got != want {
			t.Fatalf("%q: got %s, want %s", text, got, want)
		}
	}
}
