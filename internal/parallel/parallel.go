// Package parallel shares a loop out among the cores.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// For calls fn for each number below n. fn may read what is shared, and change only what belongs to its number.
func For(n int, fn func(i int)) {
	cores := runtime.GOMAXPROCS(0)
	step := min(1+n/(16*cores), 128) // so that the cores finish together, and seldom meet at next
	var next atomic.Int64
	work := func() {
		for end := int(next.Add(int64(step))); end-step < n; end = int(next.Add(int64(step))) {
			for i := end - step; i < min(end, n); i++ {
				fn(i)
			}
		}
	}
	var group sync.WaitGroup
	for range min(cores-1, n/16) {
		group.Go(work)
	}
	work()
	group.Wait()
}
