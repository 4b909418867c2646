package webhook

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"strconv"
	"time"
)

// lastChance is how long a post may go on after the sender is told to stop. Cutting it off would repeat it.
const lastChance = 2 * time.Second

// sender posts one receiver's queue in order.
type sender struct {
	*Outbox
	to    Receiver
	queue *queue
	wake  chan struct{}
	// repeated is when Repeat last queued for it.
	repeated time.Time
}

// nudge makes an idle sender look at its queue.
func (s *sender) nudge() {
	select {
	case s.wake <- struct{}{}:
	default:
	}
}

// refusal is an answer that is no success.
type refusal struct {
	status     int
	retryAfter time.Duration
}

func (r refusal) Error() string {
	return fmt.Sprintf("HTTP %d %s", r.status, http.StatusText(r.status))
}

// final reports whether the fault is the message's own, so that trying again would only hold up those behind it.
func (r refusal) final() bool {
	return r.status == http.StatusBadRequest || r.status == http.StatusRequestEntityTooLarge ||
		r.status == http.StatusUnprocessableEntity
}

func (s *sender) run(ctx context.Context) {
	var pause time.Duration
	for ctx.Err() == nil {
		number, length := s.queue.first()
		if held := s.held.Load(); length == 0 || held != 0 && number >= held {
			select {
			case <-s.wake:
			case <-ctx.Done():
			}
			continue
		}
		body, unreadable := os.ReadFile(s.queue.path(number))
		err := unreadable
		if err == nil {
			err = s.post(ctx, body)
		}
		var refused refusal
		switch {
		case err == nil:
			s.Sent.Add(1)
			if pause > 0 {
				s.warn("webhook %s works again", s.to)
			}
		case errors.As(err, &refused) && refused.final(), errors.Is(unreadable, os.ErrNotExist):
			s.Failures.Add(1)
			s.Dropped.Add(1)
			s.warn("webhook %s: %v; that message is dropped", s.to, err)
		case ctx.Err() != nil:
			return
		default:
			s.Failures.Add(1)
			if pause == 0 {
				s.warn("webhook %s: %v; messages stay queued and are tried again", s.to, err)
			}
			pause = min(max(2*pause, s.firstPause), s.longestPause)
			select {
			case <-time.After(max(pause, refused.retryAfter)):
			case <-ctx.Done():
			}
			continue
		}
		pause = 0
		if err := s.queue.remove(number); err != nil {
			s.warn("webhook %s: %v", s.to, err)
		}
	}
}

func (s *sender) post(ctx context.Context, body []byte) error {
	lasting, cancel := context.WithCancel(context.WithoutCancel(ctx))
	defer cancel()
	defer context.AfterFunc(ctx, func() { time.AfterFunc(lastChance, cancel) })()
	request, err := http.NewRequestWithContext(lasting, http.MethodPost, s.to.url.String(), bytes.NewReader(body))
	if err != nil {
		return withoutURL(err)
	}
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("User-Agent", "loglens")
	response, err := s.client.Do(request)
	if err != nil {
		return withoutURL(err)
	}
	defer response.Body.Close()
	// The body is read only to reuse the connection, and is never shown: it may repeat the URL.
	_, _ = io.CopyN(io.Discard, response.Body, 64<<10)
	if response.StatusCode/100 == 2 {
		return nil
	}
	seconds, _ := strconv.Atoi(response.Header.Get("Retry-After")) // zero if absent or a date
	return refusal{response.StatusCode, time.Duration(min(max(seconds, 0), 600)) * time.Second}
}

func withoutURL(err error) error {
	if wrapper, ok := errors.AsType[*url.Error](err); ok {
		return wrapper.Err
	}
	return err
}
