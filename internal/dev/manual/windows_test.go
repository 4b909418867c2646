package manual

import "testing"

// A shell keeps the carriage returns of a file of settings that was saved on Windows.
func TestSettingsSavedOnWindows(t *testing.T) {
	const line = `set -a; . <(printf 'LOGLENS_STATUS=recovered\r\nLOGLENS_EXCLUDE=heat-api.log\r\n'); loglens diagnose testdata/kolla`
	contains(t, shell{dir: top}.run(t, line), "Read heat-engine, ", "RECOVERED  stack hornbeam")
}
