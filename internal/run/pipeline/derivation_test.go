package pipeline

import (
	"context"
	"reflect"
	"strings"
	"testing"

	"github.com/loglens/loglens/index"
)

func TestDerivationInStepsEqualsOneAtOnce(t *testing.T) {
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for name, second := range map[string]context.Context{"sound": t.Context(), "a step fails": cancelled} {
		s := index.OpenMemory()
		d := newDerivation(s, options(t))
		ingest(t, s, failure("one"), "-")
		d.advance(t.Context())
		ingest(t, s, strings.ReplaceAll(failure("two"), "5c1e", "6d2f"), "-")
		d.advance(second)
		ingest(t, s, strings.ReplaceAll(failure("three"), "5c1e", "7e3a"), "-")
		got, stamp, err := d.finish(t.Context())
		must(t, err)
		want, wantStamp, err := newDerivation(s, options(t)).finish(t.Context())
		must(t, err)
		if len(got.Incidents) != 3 || !reflect.DeepEqual(got, want) || stamp != wantStamp {
			t.Errorf("%s: got %+v at %v, want %+v at %v", name, got, stamp, want, wantStamp)
		}
	}
}
