package advice

import "testing"

func testValue(name string) string {
	return map[string]string{
		"id": "7d1c-a.b", "words": "it's two", "option": "--delete", "evil": "x; $(reboot)", "lines": "a\nb`c\x1b", "again": "{id}",
	}[name]
}

func TestText(t *testing.T) {
	for template, want := range map[string]string{
		"{words} and {absent}":             "it's two and ABSENT",
		"Full[[: {id}]][[ of {absent}]].":  "Full: 7d1c-a.b.",
		"Free {words}: `rm {words}` {id}.": "Free it's two: `rm 'it'\\''s two'` 7d1c-a.b.",
		"{lines}":                          "a b'c",
		"{again} {} {a b} {1}":             "{id} {} {a b} {1}",
	} {
		if got := Text(template, testValue); got != want {
			t.Errorf("%s: got %q, want %q", template, got, want)
		}
	}
}

func TestCommand(t *testing.T) {
	for template, want := range map[string]string{
		"show {id} {absent}":                           "show 7d1c-a.b ABSENT",
		"show {evil}":                                  "show 'x; $(reboot)'",
		"show {option}":                                "show OPTION",
		"show {lines}":                                 `show 'a b'\''c'`,
		`grep "{evil}" '{evil}' '{id}' {evil}`:         `grep "EVIL" 'EVIL' '7d1c-a.b' 'x; $(reboot)'`,
		"ssh core@{id} cat {evil}":                     "ssh core@7d1c-a.b cat EVIL",
		"ls  # on {evil}":                              "ls  # on EVIL",
		"show[[ --in {absent}]] | tr -d [[:space:]]":   "show | tr -d [[:space:]]",
		"curl -w %{http_code} ${id} {{id}}":            "curl -w %{http_code} ${id} {{id}}",
		"get -o jsonpath='{range .items[*]}{.a}{end}'": "get -o jsonpath='{range .items[*]}{.a}{end}'",
	} {
		if got := Command(template, testValue); got != want {
			t.Errorf("%s: got %q, want %q", template, got, want)
		}
	}
}
