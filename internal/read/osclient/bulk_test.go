package osclient

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"testing"
)

func TestBulk(t *testing.T) {
	const count = 40
	// whole gives the status of a request of so many bytes, and item that of a document on its nth arrival.
	f := func(name string, whole func(size int64) int, item func(id, nth int) int, want string) {
		t.Run(name, func(t *testing.T) {
			var mu sync.Mutex
			var arrived, written [count]int
			c := mock(t, func(w http.ResponseWriter, r *http.Request) {
				mu.Lock()
				defer mu.Unlock()
				if status := whole(r.ContentLength); status != http.StatusOK {
					w.WriteHeader(status)
					return
				}
				var results []Object
				for lines := json.NewDecoder(r.Body); lines.More(); {
					var document struct{ N int }
					if lines.Decode(new(any)) != nil || lines.Decode(&document) != nil {
						t.Error("the body is not pairs of JSON lines")
						return
					}
					arrived[document.N]++
					status := item(document.N, arrived[document.N])
					if status == http.StatusCreated {
						written[document.N]++
					}
					if status != 0 {
						results = append(results, Object{"index": Object{"status": status, "error": Object{"reason": "because"}}})
					}
				}
				_ = json.NewEncoder(w).Encode(Object{"items": results})
			})
			items := make([]Item, count)
			for n := range items {
				items[n], _ = Put("x", fmt.Sprint(n), Object{"N": n, "text": strings.Repeat("a\n", 300)})
			}
			wantError(t, c.Bulk(t.Context(), items), want)
			for n, times := range written {
				if want == "" && times != 1 {
					t.Errorf("document %d was written %d times", n, times)
				}
			}
		})
	}
	over := func(limit int64, status int) func(int64) int {
		return func(size int64) int { return map[bool]int{true: status, false: http.StatusOK}[size > limit] }
	}
	some := func(times, status int) func(id, nth int) int {
		return func(id, nth int) int {
			return map[bool]int{true: status, false: http.StatusCreated}[id%3 == 1 && nth <= times]
		}
	}
	anySize, all := over(MaxBulk, 413), some(0, 0)
	f("413 makes requests smaller", over(3000, 413), all, "")
	f("429 makes requests smaller", over(12000, 429), all, "")
	f("a document too large", over(100, 413), all, "one document of")
	f("items turned away are sent again", anySize, some(2, 429), "")
	f("items of a shard that is not ready", anySize, some(1, 503), "")
	f("an item refused for good", anySize, some(1, 400), "400 Bad Request: because")
	f("items not acknowledged", anySize, some(1, 0), "acknowledged 27 of 40")
}
