package report

import (
	"reflect"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/internal/text/redact"
)

// Anonymize returns a copy of r in which addresses and the names of hosts, users and projects are replaced,
// each by the same stand-in wherever it occurs: in fields, log lines, commands and file names.
func Anonymize(r *incident.Report) *incident.Report {
	names := newPseudonyms()
	// Fields come before free text, so that a name gets the kind that its field gives it.
	rewritten(r, func(field, text string) string {
		if kind := nameFields[field]; kind != "" {
			names.learn(kind, text)
		}
		return text
	})
	for _, i := range r.Incidents {
		if i.Subject.Kind == "node" {
			names.learn("host", i.Subject.Name)
		}
		for _, node := range i.Nodes {
			names.learn("host", node.Name)
		}
	}
	rewritten(r, func(_, text string) string {
		names.discover(text)
		return text
	})
	out := rewritten(r, func(field, text string) string {
		if nameFields[field] != "" {
			return names.replaceName(text)
		}
		return names.replace(text)
	})
	for _, i := range out.Incidents {
		if i.Triage != nil { // what people wrote can name anybody
			i.Triage.By, i.Triage.Note = "", ""
		}
	}
	return out
}

// nameFields holds the kind of name in each field that has nothing else.
var nameFields = map[string]string{
	"Host": "host", "Hosts": "host", "User": "user", "Project": "project", "ProjectName": "project",
}

// Redact returns a copy of r without the secrets that it shows, for a report that an older release derived.
func Redact(r *incident.Report) *incident.Report {
	return rewritten(r, func(_, text string) string { return redact.String(text) })
}

// RenameFiles returns a copy of r with rename applied to the name of every file.
func RenameFiles(r *incident.Report, rename func(string) string) *incident.Report {
	return rewritten(r, func(field, text string) string {
		if field == "File" {
			return rename(text)
		}
		return text
	})
}

func rewritten(r *incident.Report, change func(field, text string) string) *incident.Report {
	return rewrite(reflect.ValueOf(r), "", change).Interface().(*incident.Report)
}

// rewrite returns a deep copy of v with change applied to all free text. It goes by reflection
// so that a field added to the report cannot be forgotten here.
func rewrite(v reflect.Value, field string, change func(field, text string) string) reflect.Value {
	out := reflect.New(v.Type()).Elem()
	out.Set(v)
	switch v.Kind() {
	case reflect.String:
		switch field {
		case "Kind", "Status", "Verdict", "Signature", "Category", "Action", "State", "Role", "Format",
			"Who", "Where", "Driver", "Impact", "Operation":
		default:
			out.SetString(change(field, v.String()))
		}
	case reflect.Pointer:
		if !v.IsNil() {
			out.Set(rewrite(v.Elem(), field, change).Addr())
		}
	case reflect.Slice:
		if !v.IsNil() {
			out.Set(reflect.MakeSlice(v.Type(), v.Len(), v.Len()))
			for n := range v.Len() {
				out.Index(n).Set(rewrite(v.Index(n), field, change))
			}
		}
	case reflect.Struct:
		for n := range v.NumField() {
			if out.Field(n).CanSet() {
				out.Field(n).Set(rewrite(v.Field(n), v.Type().Field(n).Name, change))
			}
		}
		if e, ok := out.Addr().Interface().(*incident.Evidence); ok {
			old := v.Interface().(incident.Evidence)
			if e.Text != old.Text && old.Focus > 0 && old.Focus < len(old.Text) {
				e.Focus = max(len(e.Text)-len(change("Text", old.Text[old.Focus:])), 0)
			}
		}
	}
	return out
}
