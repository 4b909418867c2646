package incident_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/loglens/loglens/incident"
)

func TestTimelineLooksUpTheResourcesOfEveryAction(t *testing.T) {
	f := func(action, verb string) {
		t.Helper()
		want := []string{"first", "second", "third"}
		log, messages := shop.starts(0, action), []string(nil)
		for n, name := range want {
			messages = append(messages, verb+" "+shop.part("Server", name))
			log += shop.says(1+n, "%s", messages[n])
		}
		search := func(words []string, from, _ time.Time, found func(time.Time, string)) error {
			for n, message := range messages {
				if slices.Contains(words, strings.Fields(message)[0]) {
					found(from.Add(time.Duration(1+n)*time.Second), message)
				}
			}
			return nil
		}
		operations, err := engine(log).correlator(t).Operations(incident.OperationQuery{What: "shop", Search: search})
		if err != nil || len(operations) != 1 {
			t.Fatalf("%s: got %+v, %v", action, operations, err)
		}
		var got []string
		for _, s := range operations[0].Steps {
			got = append(got, s.Path...)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: got the steps %q, want %q", action, got, want)
		}
	}
	f("SUSPEND", "suspending")
	f("SNAPSHOT", "snapshotting")
	f("CHECK", "Checking")
}
