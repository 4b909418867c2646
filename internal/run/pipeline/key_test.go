package pipeline

import (
	"fmt"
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
