package webhook

import (
	"context"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

// Outbox holds a queue and a sender for each receiver. Adding to it never waits for the network.
type Outbox struct {
	// Site is where messages link to. Set it before the first is added.
	Site Site

	senders []*sender
	warn    func(format string, args ...any)
	client  *http.Client
	// The pause after a failure doubles from firstPause to longestPause. A queue drops its oldest beyond limit.
	firstPause, longestPause time.Duration
	limit                    int

	held atomic.Int64
	// These count messages over all receivers. Failures are attempts.
	Sent, Failures, Dropped atomic.Int64
}

// Open opens the receivers' queues under dir. warn is called from several goroutines.
func Open(dir string, receivers []Receiver, warn func(format string, args ...any)) (*Outbox, error) {
	o := &Outbox{warn: warn, firstPause: time.Second, longestPause: time.Minute, limit: 10_000, client: &http.Client{
		Timeout: 10 * time.Second,
		// A redirect would turn the post into a GET, or take it to a host that the operator did not name.
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}
	var ids []string
	for _, r := range receivers {
		if slices.Contains(ids, r.id()) {
			continue
		}
		q, err := openQueue(filepath.Join(dir, r.id()))
		if err != nil {
			return nil, err
		}
		s := &sender{Outbox: o, to: r, queue: q, wake: make(chan struct{}, 1)}
		ids, o.senders = append(ids, r.id()), append(o.senders, s)
	}
	queues, _ := os.ReadDir(dir) // it is not there if there never was a receiver
	for _, q := range queues {
		// Removing a directory fails unless it is empty.
		if path := filepath.Join(dir, q.Name()); !slices.Contains(ids, q.Name()) && os.Remove(path) != nil {
			warn("%s holds messages for a webhook that is no longer given; "+
				"they wait until it is, or until you delete them", path)
		}
	}
	return o, nil
}

// Add queues a message durably for every receiver. Numbers must rise; one that is still queued may be added again.
func (o *Outbox) Add(number int64, m *Message) error {
	for _, s := range o.senders {
		body, err := m.body(s.to.format, o.Site)
		if err == nil && body != nil {
			err = s.queue.put(number, body)
		}
		if err != nil {
			return err
		}
		if oldest, length := s.queue.first(); length > o.limit {
			o.Dropped.Add(1)
			if err := s.queue.remove(oldest); err != nil {
				return err
			}
		}
	}
	return nil
}

// Hold keeps back the messages from a number on, for as long as a crash would make the caller add them again.
func (o *Outbox) Hold(number int64) { o.held.Store(number) }

// Release ends a Hold, and makes idle senders look at their queues.
func (o *Outbox) Release() {
	o.held.Store(0)
	for _, s := range o.senders {
		s.nudge()
	}
}

// Run sends until ctx ends.
func (o *Outbox) Run(ctx context.Context) {
	var group sync.WaitGroup
	for _, s := range o.senders {
		group.Go(func() { s.run(ctx) })
	}
	group.Wait()
	o.client.CloseIdleConnections()
}

// Queued counts the messages that wait, over all receivers. It is safe to call at any time.
func (o *Outbox) Queued() (n int64) {
	for _, s := range o.senders {
		_, length := s.queue.first()
		n += int64(length)
	}
	return n
}
