package parser

import (
	"reflect"
	"strings"
	"testing"
)

func skimAll(origin *Origin, text string) (records []Record) {
	New(origin).Skim([]byte(text), 1, func(r *Record) { records = append(records, keep(r)) })
	return records
}

// checkSkim checks that Skim gives what Parse gives, but for what it may leave out of a DEBUG record.
func checkSkim(t *testing.T, origin *Origin, text string) {
	t.Helper()
	outline := func(records []Record) []Record {
		for i, r := range records {
			if r.Level == Debug && r.Format == Oslo {
				records[i] = Record{Line: r.Line, Lines: r.Lines, Time: r.Time, PID: r.PID, Level: r.Level, Logger: r.Logger, Service: r.Service}
			}
		}
		return records
	}
	if got, want := outline(skimAll(origin, text)), outline(parseAll(origin, text)); !reflect.DeepEqual(got, want) {
		t.Fatalf("skimming changed the records of %q\n%s", text, firstDifference(got, want))
	}
}

const (
	osloDebug = osloAt + "DEBUG a.b [None " + testRequest + " alice - - - - -] "
	osloInfo  = osloAt + "INFO a.b [-] password=hunter22 next\n"
)

func skimSamples() []string {
	return []string{
		osloDebug + "one f /x.py:1\n" + osloDebug + "two\r\n" + osloInfo,
		osloInfo + osloDebug + "last, with no newline",
		osloAt + "DEBUG a.b [-]\n" + osloAt + "DEBUG plain words\n" + osloInfo,
		osloDebug + "raised\n" + osloAt + "ERROR a.b Traceback (most recent call last):\n" + osloAt + "ERROR a.b E: x\n" + osloInfo,
		osloDebug + "Using Certificate Key: f /x.py:1\n" + osloAt + "INFO a.b [-] with " + strings.Repeat("f8902e11", 8) + "\n" + osloInfo,
		osloDebug + "-----BEGIN RSA PRIVATE KEY-----\nMIIEowIBAAKCAQEAq7Zx0Lk2Vb9Tn4Ru8Wc1\n" + osloInfo + "Qe5Yh3Jm6Pd0Sa2Fg7Kl9Zx4Cv8Bn1Mq3We5Rt7Y\n",
	}
}

func TestSkimKeepsAllButDebugMessages(t *testing.T) {
	for _, text := range skimSamples() {
		checkSkim(t, testOrigin(), text)
	}
	records := skimAll(testOrigin(), skimSamples()[0])
	if len(records[0].Message) > 0 || len(records[1].Message) > 0 || strings.Contains(string(records[2].Text), "hunter22") {
		t.Errorf("the messages are %q, %q and %q", records[0].Message, records[1].Message, records[2].Message)
	}
}

func FuzzSkim(f *testing.F) { fuzzFrom(f, skimSamples()...) }
