package draft

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// InParallel calls fn for each number below n, on every core if there are many.
// fn may read what is shared, and change only what belongs to its number.
func InParallel(n int, fn func(i int)) {
	const step = 128
	var next atomic.Int64
	work := func() {
		for end := int(next.Add(step)); end-step < n; end = int(next.Add(step)) {
			for i := end - step; i < min(end, n); i++ {
				fn(i)
			}
		}
	}
	var group sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0)-1, n/step) {
		group.Go(work)
	}
	work()
	group.Wait()
}
