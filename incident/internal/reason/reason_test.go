package reason

import "testing"

func TestFind(t *testing.T) {
	f := func(line, want, category string) {
		t.Helper()
		r := Find(line)
		if got := line[r.Start:r.End]; !r.Specific || got != want || r.Category != category {
			t.Errorf("%s\ngot %q, specific %v, category %q; want %q, %q", line, got, r.Specific, r.Category, want, category)
		}
	}
	f("Resource CREATE failed: BadRequest: resources.a.resources[0]: The shelf is sideways (HTTP 400) (Request-ID: req-1)", "The shelf is sideways (HTTP 400)", "invalid-config")
	f(`ResourceInError: resources.a: Went to status ERROR due to "Message: The moon is full, Code: 500"`, "The moon is full", "")
	f("acme.exceptions.ShelfInUse: Shelf 7 has a tenant", "Shelf 7 has a tenant", "conflict")
	f("KeyError: 'shelf'", "KeyError: 'shelf'", "software-bug")
	f("Reconciler error: failed to reconcile shelf: creating bracket: the wall is made of paper", "the wall is made of paper", "")
	f(`failed to add: Expected HTTP response code [201] when accessing [POST https://x/y], but got 409 instead: {"Error": {"type": "X", "message": "Shelf \"a\" is full"}}`, `Shelf \"a\" is full`, "conflict")
	f(`error: Bad request with: [POST https://x/y], error message: {\"badRequest\": {\"message\": \"Wrong way up\"}}`, "Wrong way up", "invalid-config")
	f("ConnectionError: Max retries exceeded with url: /v3 (Caused by gaierror(-2, 'Name or service not known'))", "gaierror(-2, 'Name or service not known')", "dns")
	f("OSError: [Errno 5] Input/output trouble", "[Errno 5] Input/output trouble", "")
	f(`Remote error: ShelfError the shelf must be level [u'Traceback (most recent call last):`, "ShelfError the shelf must be level", "invalid-config")
	f("The run has stopped acme.exceptions.ShelfError: 'wall' is undefined", "'wall' is undefined", "invalid-config")
	f(`failed: [a] => {"rc": 3, "stderr": "the shelf must be level"}`, "the shelf must be level", "invalid-config")
	f("failed to attach volume: the lid is shut", "the lid is shut", "storage")
}

func TestFindNoReason(t *testing.T) {
	for _, line := range []string{
		"Timed out",
		"Resource CREATE failed: resources[0]: Stack CREATE cancelled",
		`ResourceInError: resources.a: Went to status ERROR due to "Message: Unknown, Code: Unknown"`,
		"Error: resources.a: Deployment to server failed: deploy_status_code : Deployment exited with non-zero status code: 2",
		"WaitConditionTimeout: resources.wait: 0 of 1 received",
		"failed to reconcile shelf: timed out waiting for the condition",
		"failed to get shelf: Resource not found",
		"Error: Failed to start the shelf",
		"Failed to delete the shelf",
		`ResourceInError: resources.a: Went to status ERROR due to "Messa`,
		"Failed to paint the shelf: 0a1b2c3d-1111-42 22-8333-444455556666",
		"Error: resources.a: Server a delete failed: (None) Unknown",
		"WaitConditionFailure: resources.wait: shelf service failed to start.",
	} {
		if r := Find(line); r.Specific {
			t.Errorf("%s\ngot the reason %q, want none", line, line[r.Start:r.End])
		}
	}
}

func TestFailing(t *testing.T) {
	for line, want := range map[string]bool{
		"cp: cannot stat 'x': No such file or directory": true,
		"acme.exceptions.Sideways: the shelf":            true,
		"Conflict: resources.shelf: Twin shelf":          true,
		"set -o PIPEFAIL; Access DENIED":                 true,
		"set -o pipefail":                                false,
		"ok=3 changed=1 failed=0":                        false,
		"Trying to pull docker.io/example/kube:v9...":    false,
	} {
		if got := Failing(line); got != want {
			t.Errorf("Failing(%q) = %v", line, got)
		}
	}
}

func FuzzFind(f *testing.F) {
	f.Add(`x failed: Went to status ERROR due to "Message: {'message': u'a b'}, Code: 500" (Caused by y)`)
	f.Fuzz(func(t *testing.T, line string) {
		if r := Find(line); r.Start < 0 || r.Start > r.End || r.End > len(line) {
			t.Errorf("%q gives the bounds %d, %d", line, r.Start, r.End)
		}
	})
}
