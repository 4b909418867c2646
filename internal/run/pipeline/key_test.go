package pipeline

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"
)

func TestKeyStaysMaskedWhenItsWriterPauses(t *testing.T) {
	const secret = "TWFkZVVwRm9yVGhpc1Rlc3RPbmx5QW5kTm90QUtleUF0QWxsMDEyMzQ1Njc4OWFi"
	for name, format := range map[string]string{
		"plain":   "%s\n",
		"journal": "Mar  2 09:14:02 birch-master-0 podman[2101]: %s\n",
		"split":   "2026-03-02T09:14:02.000000000Z stdout P %s\n",
		"export":  "__CURSOR=s=1\n__REALTIME_TIMESTAMP=1772442842000000\n_PID=7\n_HOSTNAME=a\nMESSAGE=%s\n\n",
	} {
		f, file := liveLog(t)
		write(t, file, "")
		for _, line := range []string{
			"-----BEGIN RSA PRIVATE KEY-----", secret, secret, secret[:20], "-----END RSA PRIVATE KEY-----", "Zk3QpX9rIsKept",
		} {
			appendTo(t, file, fmt.Sprintf(format, line))
			f.settle()
			f.after(time.Hour)
			f.restart(false)
		}
		if got := fmt.Sprint(stored(t, f.store)); strings.Contains(got, secret[:12]) || !strings.Contains(got, "IsKept") {
			t.Errorf("%s: %s", name, got)
		}
	}
}

func TestKeyStaysMaskedAcrossARotation(t *testing.T) {
	const secret = "TWFkZVVwRm9yVGhpc1Rlc3RPbmx5QW5kTm90QUtleUF0QWxsMDEyMzQ1Njc4OWFi"
	for name, meanwhile := range map[string]func(*follower){
		"unread":  func(*follower) {},
		"held":    func(f *follower) { f.after(0) },
		"stored":  func(f *follower) { f.settle(); f.after(time.Hour) },
		"restart": func(f *follower) { f.settle(); f.after(time.Hour); f.restart(false) },
	} {
		f, file := liveLog(t)
		write(t, file, numbered(0, 2))
		f.settle()
		appendTo(t, file, "-----BEGIN RSA PRIVATE KEY-----\n"+secret+"\n")
		meanwhile(f)
		must(t, os.Rename(file, file+".1"))
		write(t, file, secret+"\n"+secret+"\n")
		f.settle()
		f.after(time.Hour)
		appendTo(t, file, "-----END RSA PRIVATE KEY-----\nZk3QpX9rIsKept\n")
		f.settle()
		if got := fmt.Sprint(stored(t, f.store)); strings.Contains(got, secret[:12]) || !strings.Contains(got, "IsKept") {
			t.Errorf("%s: %s", name, got)
		}
	}
}
