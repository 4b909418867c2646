package flog

import (
	"fmt"
	"maps"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/loglens/loglens/internal/read/flog/flogtest"
	"github.com/loglens/loglens/internal/read/osclient"
	"github.com/loglens/loglens/internal/read/osclient/ostest"
)

func TestEachDocumentIsReadOnce(t *testing.T) {
	prefix, client, marks := ostest.Prefix(t), ostest.Client(t), Marks{}
	proxy := ostest.Proxy(t, func(w http.ResponseWriter, r *http.Request, server http.Handler) {
		if !strings.HasSuffix(r.URL.Path, "/_search") && r.Method != http.MethodGet {
			t.Errorf("%s %s is no read", r.Method, r.URL)
		}
		server.ServeHTTP(w, r)
	})
	second := func(n int) time.Time { return time.Date(2026, 3, 2, 23, 59, 50+n, 0, time.UTC) }
	load := func(seconds ...int) {
		var log string
		for _, n := range seconds {
			log += fmt.Sprintf("%s.000 7 INFO heat.engine [-] %d\n", second(n).Format(time.DateTime), n)
		}
		flogtest.Load(t, prefix, flogtest.Documents(log, "ctl1", "heat-engine", flogtest.Zed, time.UTC))
	}
	read := func(since, until time.Time, want string) {
		t.Helper()
		s, err := Open(proxy+"/"+prefix, osclient.Access{}, since, until)
		check(t, err)
		defer s.Close()
		s.pageSize, s.roundSize = 2, 100
		var got []string
		err = s.Read(t.Context(), maps.Clone(marks), nil, func(r *Round) error {
			maps.Copy(marks, r.Marks)
			for line := range strings.Lines(string(r.Chunks[0].Text)) {
				got = append(got, strings.Fields(line)[6])
			}
			return nil
		})
		if err != nil {
			got = strings.Fields(err.Error())[:5]
		}
		if strings.Join(got, " ") != want {
			t.Fatalf("got %q, %v; want %s", got, err, want)
		}
	}
	var always time.Time
	read(always, always, "there is no such index:")
	check(t, client.Do(t.Context(), http.MethodPut, "/"+prefix+"-2026.03.02", object{"settings": object{"number_of_shards": 3}}, nil))
	load(9, 2, 3, 3, 3, 4, 5, 8, 11, 12)
	read(second(3), second(11), "3 3 3 4 5 8 9 11")
	read(second(3), second(11), "")
	load(6, 13, 1) // from a Fluentd that was held up
	read(always, always, "1 2 6 12 13")
	read(always, always, "")
	check(t, client.Do(t.Context(), http.MethodDelete, "/"+prefix+"-2026.03.03", nil, nil))
	load(14)
	read(always, always, "14")
}

func TestClosedIndicesOfThePeriodAreNamed(t *testing.T) {
	prefix := ostest.Prefix(t)
	for _, day := range []string{"02", "03"} {
		log := "2026-03-" + day + " 10:00:00.000 7 INFO heat.engine [-] up\n"
		flogtest.Load(t, prefix, flogtest.Documents(log, "ctl1", "heat-engine", flogtest.Zed, time.UTC))
	}
	f := func(since time.Time, want string) {
		t.Helper()
		s, err := Open(ostest.Server(t)+"/"+prefix, osclient.Access{}, since, time.Time{})
		check(t, err)
		defer s.Close()
		check(t, s.Read(t.Context(), nil, nil, func(*Round) error { return nil }))
		gaps := s.Gaps(t.Context())
		if !strings.Contains(gaps[0].What, want) || gaps[len(gaps)-1].What != heldBack {
			t.Errorf("no %q in %+v", want, gaps)
		}
	}
	shut := func(day string) {
		check(t, ostest.Client(t).Do(t.Context(), http.MethodPost, "/"+prefix+"-2026.03."+day+"/_close", nil, nil))
	}
	shut("02")
	f(time.Time{}, "The index "+prefix+"-2026.03.02 is closed")
	f(time.Date(2026, 3, 3, 0, 0, 0, 0, time.UTC), "multiline_flush_interval")
	shut("03")
	f(time.Time{}, "2 indices")
}
