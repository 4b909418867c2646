package follow

import (
	"errors"
	"log"
	"runtime"
	"sync"

	"github.com/hpcloud/tail/util"
	"github.com/hpcloud/tail/watch"
)

// Of hpcloud/tail only watch.Watch, watch.Events and watch.RemoveWatch are used. They share one tracker goroutine for
// the process, and the one way from them to os.Exit is util.Fatal, which that goroutine calls if it gets no inotify
// instance. Fatal logs first, so its logger is one that ends the goroutine there.

var errNoInotify = errors.New("inotify is not available, or its instances are used up")

// trackerDied starts to guard the tracker, and returns a channel that is closed if it dies.
var trackerDied = sync.OnceValue(func() <-chan struct{} {
	died := make(lastWords)
	util.LOGGER.Logger = log.New(died, "", 0)
	return died
})

type lastWords chan struct{}

func (died lastWords) Write([]byte) (int, error) {
	close(died)
	runtime.Goexit()
	return 0, nil
}

// subscribe calls changed, from another goroutine, whenever the file now at path is written, truncated, renamed or
// deleted. A path has one subscriber at a time.
func subscribe(path string, changed func()) (cancel func(), err error) {
	died := trackerDied()
	select {
	case <-died:
		return nil, errNoInotify
	default:
	}
	// If the tracker dies now, this goroutine waits for good. That happens once at most.
	watching := make(chan error, 1)
	go func() { watching <- watch.Watch(path) }()
	select {
	case <-died:
		return nil, errNoInotify
	case err := <-watching:
		if err != nil {
			return nil, err
		}
	}
	events, ended := watch.Events(path), make(chan struct{})
	go func() {
		defer close(ended)
		for range events {
			changed()
		}
	}()
	return func() {
		watch.RemoveWatch(path)
		<-ended
	}, nil
}
