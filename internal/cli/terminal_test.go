package cli

import (
	"errors"
	"io"
	"os/exec"
	"strings"
	"testing"
	"time"
)

func TestPagerStartsOnlyForMoreThanAScreen(t *testing.T) {
	if _, err := exec.LookPath("tr"); err != nil {
		t.Skip("there is no tr to stand in for a pager")
	}
	f := func(command, text, want string) {
		t.Helper()
		var out strings.Builder
		environment := map[string]string{"PAGER": command}
		p := &pager{app: &App{Out: &out, Getenv: func(name string) string { return environment[name] }}, rows: 3}
		_, err := io.WriteString(p, text)
		if err := errors.Join(err, p.close()); err != nil || out.String() != want {
			t.Errorf("%s: got %q, %v", command, &out, err)
		}
	}
	f("tr a-z A-Z", "a\nb\n", "a\nb\n")
	f("tr a-z A-Z", "a\nb\nc\n", "A\nB\nC\n")
	f("no-such-pager", "a\nb\nc\n", "a\nb\nc\n")
}

func TestProgressShowsOnlyOnALongRead(t *testing.T) {
	var out strings.Builder
	now := time.Unix(0, 0)
	p := &progress{now: func() time.Time { return now }, started: now, to: &out}
	if p.update(10, 100); out.Len() > 0 {
		t.Errorf("a short read drew %q", &out)
	}
	now = now.Add(progressAfter)
	if p.update(50, 100); !strings.Contains(out.String(), "50%") {
		t.Errorf("a long read drew %q", &out)
	}
	p.clear()
	out.Reset()
	if p.update(90, 100); out.Len() > 0 {
		t.Errorf("a cleared bar drew %q", &out)
	}
}
