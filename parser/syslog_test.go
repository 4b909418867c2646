package parser

import (
	"slices"
	"testing"
)

func TestJournalInAnotherLanguageKeepsItsSenders(t *testing.T) {
	for _, month := range []string{"Mär", "déc.", "мар", "12月"} {
		header := month + " 02 09:14:02 node-0 podman[7]: "
		text := header + "[2026-03-02 09:14:02,476] (os-refresh-config) [INFO] Completed phase migration\n" +
			header + "Authorization failed: Unable to establish connection to https://keystone.example.org:5000/v3\n" +
			header + "Source [heat] Unavailable.\n"
		var got []string
		New(testOrigin()).ParseMixed([]byte(text), 1, func(r *Record) { got = append(got, r.Host+" "+string(r.Message[:6])) })
		if want := []string{"node-0 Comple", "node-0 Author", "node-0 Source"}; !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", month, got, want)
		}
	}
}
