package index

import (
	"testing"

	"github.com/loglens/loglens/internal/osclient/ostest"
)

func TestOpenSearch(t *testing.T) {
	server := ostest.Server(t)
	conformance(t, subject{
		open:   func(t *testing.T) *Store { return openAt(t, server+"/"+ostest.Prefix(t), Options{Write: true}) },
		reopen: func(t *testing.T, s *Store, options Options) *Store { return openAt(t, s.Location(), options) },
	})
}
