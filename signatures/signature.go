// Package signatures is the database of known log messages, and its matcher.
//
// A signature says what a message means: a cause, a symptom of some cause, or
// noise. [Load] returns the built-in signatures together with the user's own
// YAML files, and [DB.Match] finds the one that best describes a line.
package signatures

// Role says what a matching line proves.
type Role string

// The roles.
const (
	// Cause is a line that alone says what to fix.
	Cause Role = "cause"
	// Symptom is a line that says only that something failed, timed out or waits.
	Symptom Role = "symptom"
	// Noise is a line that is harmless, whatever else it matches.
	Noise Role = "noise"
)

// Signature is one rule. Those that a DB returns are shared: do not change them.
type Signature struct {
	ID   string `json:"id" yaml:"id"`
	Role Role   `json:"role" yaml:"role"`
	// Category names the kind of fix; see [Categories].
	Category string `json:"category" yaml:"category"`
	// Match is a .NET-style pattern, run on one line of a message, ignoring case.
	Match string `json:"match" yaml:"match"`
	// Title, Why, Fix and Likely are templates for [Text]; Check holds templates for [Command].
	Title  string   `json:"title" yaml:"title"`
	Why    string   `json:"why" yaml:"why"`
	Check  []string `json:"check" yaml:"check"`
	Fix    []string `json:"fix" yaml:"fix"`
	Likely []string `json:"likely,omitempty" yaml:"likely"`
	// Explains lists the IDs of the signatures that this one outranks.
	Explains []string `json:"explains" yaml:"explains"`
	// Component limits the rule to services whose name starts with one of these.
	Component []string `json:"component,omitempty" yaml:"component"`
	// Generic marks a broad class that loses to any specific rule of its role.
	Generic bool `json:"generic,omitempty" yaml:"generic"`
	// Persistent marks a retry or wait loop, which is harmless if it ends.
	Persistent bool `json:"persistent,omitempty" yaml:"persistent"`
	// Upstream is the repository and path of the code that emits the message.
	Upstream string   `json:"upstream" yaml:"upstream"`
	Examples Examples `json:"examples" yaml:"examples"`
	// File is the user's file that holds the rule, and empty for a built-in one.
	File string `json:"file,omitempty" yaml:"-"`
}

// Examples are lines for which a signature must be the best match, and lines that it must not match.
type Examples struct {
	Match   []string `json:"match" yaml:"match"`
	NoMatch []string `json:"no_match" yaml:"no_match"`
}

// Categories returns the values that a signature's Category may have.
func Categories() []string {
	return []string{
		"quota", "capacity", "missing-resource", "invalid-config", "auth", "tls", "dns", "connectivity",
		"registry", "storage", "load-balancer", "control-plane", "conflict", "bootstrap", "cloud-provider",
		"software-bug",
	}
}
