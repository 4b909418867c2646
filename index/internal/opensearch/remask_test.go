package opensearch

import (
	"fmt"
	"testing"

	"github.com/loglens/loglens/index/internal/block"
	"github.com/loglens/loglens/internal/read/osclient/ostest"
)

func TestRebuildRedactsStaleBlocks(t *testing.T) {
	s := open(t, ostest.Prefix(t))
	old := batch("a", 1, day(1), "started", "rabbitmqctl add_user openstack hunter2")
	body := &old.Blocks[0].Body
	*body = (*body)[:len(*body)-1] // without the version of its redaction
	put(t, s, old)
	const shown = "[started rabbitmqctl add_user openstack [redacted]] <nil>"
	expect(t, "records", fmt.Sprint(texts(t, s)), shown)

	expect(t, "losses", fmt.Sprint(s.Rebuild(t.Context())), "[] <nil>")
	expect(t, "records", fmt.Sprint(texts(t, s)), shown)
	check(t, s.read(t.Context(), func(v *view) error {
		return v.eachRun(t.Context(), func(batches []string, blocks map[string][]*stored) error {
			reader := block.NewReader()
			check(t, reader.Open(blocks[batches[0]][0].body))
			text, err := reader.Text()
			expect(t, "the stored text", string(text), "started\nrabbitmqctl add_user openstack [redacted]\n")
			return err
		})
	}))
}
