package cloud

import (
	"context"
	"net/url"

	"github.com/loglens/loglens/internal/read/inspect/bundle"
)

type volume struct {
	place
	Name   string `json:"name"`
	ID     string `json:"id"`
	Status string `json:"status"`
	Size   int    `json:"size"`
	Type   string `json:"volume_type,omitempty"`
	Zone   string `json:"availability_zone,omitempty"`
}

// message is what Cinder tells a user of a failure that came after its API had answered.
type message struct {
	place
	Volume  string `json:"resource_uuid"`
	Request string `json:"request_id,omitempty"`
	Text    string `json:"user_message"`
	Created string `json:"created_at"`
}

func (w *walk) volume(ctx context.Context, _ string, r *resource) {
	dir := "cinder/" + bundle.Name(r.ID)
	if v := one[volume](ctx, w.Cloud, cinder.get("volume "+r.ID, "volumes", r.ID), "volume"); v != nil {
		v.place = r.of("volume")
		bundle.Add(w.bundle, dir+"/volume.json", v)
	}
	request := cinder.get("the messages of volume "+r.ID, "messages").with(url.Values{"resource_uuid": {r.ID}})
	all, _ := list[message](ctx, w.Cloud, request, "messages", nil)
	var own []message
	for _, m := range all {
		if m.place = r.of("message"); m.Volume == r.ID {
			own = append(own, m)
		}
	}
	bundle.Add(w.bundle, dir+"/messages.json", own...)
}
