package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/signatures"
)

// Statuses lists the statuses that a filter may choose.
func Statuses() []string {
	return []string{string(incident.Failed), string(incident.Stuck), string(incident.Recovered)}
}

// Roles lists the roles of signatures.
func Roles() []string {
	return []string{string(signatures.Cause), string(signatures.Symptom), string(signatures.Noise)}
}

// number writes n with commas between thousands.
func number(n int) string {
	s := strconv.Itoa(n)
	for i := len(s) - 3; i > 0; i -= 3 {
		s = s[:i] + "," + s[i:]
	}
	return s
}

// Count gives a number with its noun, which takes an s in the plural.
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return number(n) + " " + noun
}

// Size gives a number of bytes in its largest binary unit.
func Size(bytes int64) string {
	amount, unit := float64(bytes), "B"
	for _, next := range []string{"KiB", "MiB", "GiB", "TiB"} {
		if amount >= 1024 {
			amount, unit = amount/1024, next
		}
	}
	return strings.TrimSuffix(fmt.Sprintf("%.1f", amount), ".0") + " " + unit
}

// Lasted gives the time between two moments in its two largest units, or "" where it is not known.
func Lasted(from, to *time.Time) string {
	if from == nil || to == nil || !to.After(*from) {
		return ""
	}
	s := int(to.Sub(*from).Round(time.Second) / time.Second)
	switch {
	case s < 1:
		return "under 1 s"
	case s < 120:
		return fmt.Sprintf("%d s", s)
	case s < 3600:
		return strings.TrimSuffix(fmt.Sprintf("%d min %d s", s/60, s%60), " 0 s")
	case s < 48*3600:
		return strings.TrimSuffix(fmt.Sprintf("%d h %d min", s/3600, s/60%60), " 0 min")
	}
	return strings.TrimSuffix(fmt.Sprintf("%d d %d h", s/86400, s/3600%24), " 0 h")
}

// join joins the parts that are not empty.
func join(separator string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(parts), func(s string) bool { return s == "" }), separator)
}

// First returns at most the first n of a list.
func First[T any](list []T, n int) []T { return list[:min(len(list), n)] }

// Window returns one page of a list.
func Window[T any](list []T, offset, limit int) []T {
	return First(list[min(offset, len(list)):], limit)
}

// groupBy puts the items that have one key together, in the order of the first of each. An item with no key is alone.
func groupBy[S ~[]T, T any](items S, keyOf func(T) string) (groups []S) {
	places := map[string]int{}
	for _, item := range items {
		key := keyOf(item)
		if at, ok := places[key]; ok && key != "" {
			groups[at] = append(groups[at], item)
		} else {
			places[key], groups = len(groups), append(groups, S{item})
		}
	}
	return groups
}

// each words every item of a list.
func each[T any](list []T, word func(T) string) []string {
	texts := make([]string, len(list))
	for n, item := range list {
		texts[n] = word(item)
	}
	return texts
}

// named puts a word before a value, unless the value is empty.
func named(word, value string) string {
	if value == "" {
		return ""
	}
	return word + " " + value
}

// some lists up to limit names and counts the rest.
func some(names []string, limit int) string {
	if len(names) <= limit+1 {
		return strings.Join(names, ", ")
	}
	return strings.Join(names[:limit], ", ") + " and " + number(len(names)-limit) + " more"
}

func subject(s incident.Subject) string {
	switch {
	case s.Kind == "unknown" && s.Name == "":
		return "an unnamed subject"
	case s.Kind == "unknown":
		return s.Name
	case s.Name == "":
		return join(" ", s.Kind, s.ID)
	}
	return s.Kind + " " + s.Name
}

func owner(s incident.Subject) string {
	project := s.Project
	if s.ProjectName != "" {
		project = s.ProjectName + " (" + s.Project + ")"
	}
	return join(", ", named("user", s.User), named("project", project))
}

// course says which operation it was, when it ended and how long it took.
func (o Options) course(i *incident.Incident) string {
	action, deleted := i.Action, ""
	if i.Operation != "" && !strings.EqualFold(i.Operation, action) {
		action = i.Operation
	}
	if i.Subject.Deleted {
		deleted = "since deleted"
	}
	return join(", ", action, o.stamp(new(i.Time())), Lasted(i.Started, i.Ended), deleted)
}

// findingLabel names the finding by how much it is worth, and caveat says what a weaker verdict means.
func findingLabel(v incident.Verdict) (label, caveat string) {
	switch v {
	case incident.Unrecognised:
		return "Reason", "These are the log's own words: no signature knows this error."
	case incident.SymptomsOnly:
		return "Seen", "These logs do not show the cause."
	}
	return "Cause", ""
}

// way returns the steps from the subject down to the resource that failed.
func way(f *incident.Finding) []string {
	if len(f.Path) == 0 && f.Resource != "" {
		return []string{f.Resource}
	}
	return f.Path
}

func where(f *incident.Finding) string { return strings.Join(way(f), " > ") }

func symptom(s incident.Symptom) string {
	if s.Count > 1 {
		return s.Title + " (" + number(s.Count) + " times)"
	}
	return s.Title
}

func place(file string, line int) string {
	if file == "-" || strings.HasPrefix(file, "-!") {
		file = "stdin" + file[1:]
	}
	if line <= 0 {
		return file
	}
	return file + ":" + strconv.Itoa(line)
}

// Split cuts a line of evidence where the part that is worth reading begins.
func Split(e *incident.Evidence) (lead, gist string) {
	if e.Focus <= 0 || e.Focus >= len(e.Text) || !utf8.RuneStart(e.Text[e.Focus]) {
		return "", e.Text
	}
	return e.Text[:e.Focus], e.Text[e.Focus:]
}

func gist(e *incident.Evidence) string {
	_, gist := Split(e)
	return strings.TrimSpace(gist)
}

// BaseName returns a file's name without its archive and folders.
func BaseName(file string) string { return file[strings.LastIndexAny(file, "/!")+1:] }
