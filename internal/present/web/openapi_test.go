package web

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
)

type schema struct {
	Ref        string `yaml:"$ref"`
	Type       any
	Required   []string
	Properties map[string]*schema
	Items      *schema
	Enum       []string
}

type specification struct {
	Paths map[string]map[string]struct {
		Responses map[string]struct {
			Ref     string `yaml:"$ref"`
			Content map[string]struct{ Schema *schema }
		}
	}
	Components struct{ Schemas map[string]*schema }
}

func readSpecification(t *testing.T) (spec specification) {
	if err := yaml.Unmarshal([]byte(read(t, "../../../docs/openapi.yaml")), &spec); err != nil {
		t.Fatal(err)
	}
	return spec
}

func TestOpenAPIHasTheRoutes(t *testing.T) {
	var described, served []string
	for path, operations := range readSpecification(t).Paths {
		for method := range operations {
			described = append(described, strings.ToUpper(method)+" "+path)
		}
	}
	for pattern := range start(t).routes() {
		if _, path, _ := strings.Cut(pattern, " "); forProgram(httptest.NewRequest(http.MethodGet, path, nil)) {
			served = append(served, pattern)
		}
	}
	slices.Sort(described)
	if slices.Sort(served); !slices.Equal(described, served) {
		t.Errorf("described: %q\nserved: %q", described, served)
	}
}

func TestOpenAPIHasTheAnswers(t *testing.T) {
	spec, s := readSpecification(t), start(t)
	u := s.upload("logs.tar.xz", read(t, sosreport))
	f := func(pattern, id, query string) {
		t.Helper()
		method, path, _ := strings.Cut(pattern, " ")
		got := s.ask(strings.Replace(pattern, "{id}", id, 1)+query, form("a.log", "text"), formHeader)
		response, ok := spec.Paths[path][strings.ToLower(method)].Responses[strconv.Itoa(got.status)]
		wanted := response.Content["application/json"].Schema
		if response.Ref != "" {
			wanted = spec.Components.Schemas["Error"]
		}
		if !ok {
			t.Errorf("%s: status %d is not described", pattern, got.status)
		} else if got.status != http.StatusNoContent {
			for _, fault := range spec.faults("answer", wanted, decode[any](s, got)) {
				t.Errorf("%s: %s", pattern, fault)
			}
		}
	}
	in := "?upload=" + u.ID
	f("POST /api/v1/uploads", "", "")
	f("GET /api/v1/uploads", "", "")
	f("GET /api/v1/uploads/{id}", u.ID, "")
	f("GET /api/v1/uploads/{id}", "none", "")
	f("GET /api/v1/incidents", "", in)
	f("GET /api/v1/incidents/{id}", u.Result.Incidents[0].ID, in)
	f("GET /api/v1/search", "", in+"&q=quota&context=1")
	f("GET /api/v1/search", "", in+"&q=OR")
	f("GET /api/v1/timeline", "", in+"&what="+u.Result.Incidents[0].ID)
	f("GET /api/v1/report", "", in+"&format=json")
	f("DELETE /api/v1/uploads/{id}", u.ID, "")
}

// faults lists where a value differs from its schema.
func (spec *specification) faults(where string, s *schema, value any) (faults []string) {
	if s != nil && s.Ref != "" {
		s = spec.Components.Schemas[strings.TrimPrefix(s.Ref, "#/components/schemas/")]
	}
	if s == nil {
		return []string{where + " has no schema"}
	}
	kind := "null"
	switch v := value.(type) {
	case string:
		if kind = "string"; s.Enum != nil && !slices.Contains(s.Enum, v) {
			faults = append(faults, where+" is "+v)
		}
	case float64:
		if kind = "integer"; strings.Contains(fmt.Sprint(s.Type), "number") {
			kind = "number"
		}
	case bool:
		kind = "boolean"
	case []any:
		kind = "array"
		for _, item := range v {
			faults = append(faults, spec.faults(where+"[]", s.Items, item)...)
		}
	case map[string]any:
		kind = "object"
		for _, name := range s.Required {
			if _, ok := v[name]; !ok {
				faults = append(faults, where+" lacks "+name)
			}
		}
		for name := range v {
			if s.Properties[name] != nil {
				faults = append(faults, spec.faults(where+"."+name, s.Properties[name], v[name])...)
			}
		}
	}
	if !strings.Contains(fmt.Sprint(s.Type), kind) {
		faults = append(faults, fmt.Sprintf("%s is %s, not %v", where, kind, s.Type))
	}
	return faults
}
