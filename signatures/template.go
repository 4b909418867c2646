package signatures

import "github.com/loglens/loglens/internal/advice"

// Text fills in a title or sentence. {name} becomes value(name), or NAME in
// capitals if that is empty, and a part in [[double brackets]] is left out if it
// lacks a value. What stands in `backticks` is filled in as by [Command].
// A service's paths and tools, such as {log:heat-engine}, are Kolla's.
func Text(template string, value func(name string) string) string {
	return advice.Text(template, value)
}

// Command fills in a shell command like [Text], and shell-quotes each value.
// A value that quoting cannot make harmless counts as missing: one that would be
// an option, and one that needs quotes but stands inside the template's own
// quotes, in a comment, or in a command for ssh, whose remote shell reads it again.
// The marks that a check begins with become a comment after it.
func Command(template string, value func(name string) string) string {
	return advice.Command(template, value)
}
