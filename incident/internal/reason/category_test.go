package reason

import "testing"

func TestCategoriesComeFromWholeWords(t *testing.T) {
	for reason, want := range map[string]string{
		"the admin user has left":                       "",
		"the amount is odd":                             "",
		"no quotation for the shelf":                    "",
		"spec.kubeadmConfigSpec.files: Invalid value":   "invalid-config",
		"the KubeadmControlPlane has an Invalid value":  "invalid-config",
		"the shelf is in use":                           "conflict",
		"the shelf gave SubnetInUse twice":              "conflict",
		"the shelf is beyond its quotas":                "quota",
		"the shelf is unreachable":                      "connectivity",
		"shelf.exceptions.OverQuotaClient: no more now": "quota",
	} {
		if got := Find("Resource CREATE failed: resources.a: " + reason).Category; got != want {
			t.Errorf("%s: got %q, want %q", reason, got, want)
		}
	}
}
