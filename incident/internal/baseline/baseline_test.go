package baseline

import "testing"

func TestShapeLeavesOutWhatVariesFromRunToRun(t *testing.T) {
	f := func(a, b string, same bool) {
		t.Helper()
		if got := ShapeOf(a) == ShapeOf(b); got != same {
			t.Errorf("%q and %q: the same shape is %v", a, b, got)
		}
	}
	f(`creating Port "p" Stack "alder" [5c1e0b7a-94d2]`, `creating Port "p" Stack "birch" [77aa0b7a-1111]`, true)
	f("Stack CREATE COMPLETE (alder): done", "Stack CREATE COMPLETE (birch): done", true)
	f("+ CLUSTER=alder", "+ CLUSTER=birch", true)
	f("waiting for oak-olfrtjncrutz at 10.0.0.1", "waiting for elm-abcdefghijkl at 10.0.0.22", true)
	f("key MIIBIjANBgkqhkiG9w0BAQEFAAOCAQ8AMIIBCgKCAQEAzjF/bMjd", "key MIIBIjANBgkqhkiG9w0BAQEFAAOCAQ8AMIIBCgKC+xyz", true)
	f("Stack CREATE COMPLETE (alder)", "Stack CREATE FAILED (alder)", false)
	f("the server answered 403", "the server answered 503", false)
	f("Quota exceeded for cores", "Quota exceeded for ram", false)
}
