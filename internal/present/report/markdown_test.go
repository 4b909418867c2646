package report

import "testing"

func TestMarkdownKeepsLogTextAsText(t *testing.T) {
	f := func(got, want string) {
		t.Helper()
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	f(markdownText("<img src=x> *a* [b](c) a|b &lt;"), `\<img src=x\> \*a\* \[b\](c) a\|b \&lt;`)
	f(markdownText("see https://x.example/a|b or @team #12"), "see `https://x.example/a`\\|`b` or `@team` `#12`")
	f(markdownText("- item\n# head"), "\\- `item\\n#` head")
	f(markdownText("12. item"), `12\. item`)
	f(markdownSentence("Run `a <b>`, then <c>."), "Run `a <b>`, then \\<c\\>.")
	f(markdownSentence("odd ` <b>"), "odd \\` \\<b\\>")
	f(markdownSentence("`a``<b>`"), "`a` `<b>`")
	f(markdownCode("a`b"), "`` a`b ``")
	f(markdownBlock("text", []string{"```\n<b>"}), "````text\n```\\n<b>\n````")
}

func TestMarkdown(t *testing.T) {
	inOrder(t, render(t, markdown, reportOf(failure("birch")), Options{Width: 20, Color: true}),
		"- Read ctl1: heat-engine", "## FAILED: stack birch\n", "**Cause:** The project is out of Nova quota for cores (quota)",
		`kube\_masters \> 0`, "```text\n/srv/cases/4711/", "```sh\nopenstack quota show --usage acme\n```",
		"`openstack quota set --cores N acme`.", "### Nested stacks", "| Time | Where | Role | What |\n|---|---|---|---|\n| 2026-03-02 09:14:02 |")
}
