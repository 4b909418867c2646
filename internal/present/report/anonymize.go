package report

import (
	"reflect"

	"github.com/loglens/loglens/incident"
)

// Anonymize returns a copy of r in which addresses and the names of hosts, users and projects are replaced,
// each by the same stand-in wherever it occurs: in fields, log lines, commands and file names.
func Anonymize(r *incident.Report) *incident.Report {
	names := newPseudonyms()
	// Fields come before free text, so that a name gets the kind that its field gives it.
	rewritten(r, func(field, text string) string {
		switch field {
		case "Host", "Hosts":
			names.learn("host", text)
		case "User":
			names.learn("user", text)
		case "Project":
			names.learn("project", text)
		}
		return text
	})
	for n := range r.Incidents {
		i := &r.Incidents[n]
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
	r = rewritten(r, func(_, text string) string { return names.replace(text) })
	for _, i := range Pointers(r.Incidents) {
		if i.Triage != nil { // people's names and words have no shape to go by
			i.Triage.By, i.Triage.Note = "", ""
		}
	}
	return r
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
		case "Kind", "Status", "Verdict", "Signature", "Category", "Action", "State", "Role", "Format":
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
