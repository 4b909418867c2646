package manual

import (
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/index"
	"github.com/loglens/loglens/signatures"
)

const schemaFile = "docs/schema.json"

// validate checks a JSON text against one of the schema's definitions.
func validate(t *testing.T, definition, text string) error {
	t.Helper()
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	schema, err := compiler.Compile(top + "/" + schemaFile + "#/$defs/" + definition)
	must(t, err)
	value, err := jsonschema.UnmarshalJSON(strings.NewReader(text))
	must(t, err)
	return schema.Validate(value)
}

func TestOutputFitsTheSchema(t *testing.T) {
	sh := shell{dir: top, env: []string{"LOGLENS_STORE=" + t.TempDir(), "LOGLENS_FORMAT=json"}}
	f := func(definition, line string) {
		t.Helper()
		values := json.NewDecoder(strings.NewReader(sh.run(t, line)))
		for first := true; first || values.More(); first = false {
			var value json.RawMessage
			must(t, values.Decode(&value))
			if err := validate(t, definition, string(value)); err != nil {
				t.Errorf("%s: %v", line, err)
			}
		}
	}
	f("report", "loglens diagnose testdata/kolla")
	f("report", "loglens diagnose parser/testdata/pastes/*")
	f("report", "echo nothing happened | loglens diagnose -")
	f("report", "head -n 8 testdata/kolla/heat/heat-engine.log | loglens diagnose --paste=false -")
	f("report", "loglens ingest testdata/kolla testdata/node testdata/capo")
	f("report", "loglens close rowan --note why")
	f("timeline", "loglens timeline rowan")
	f("mutes", "loglens mute rowan --until 2h")
	f("counts", "loglens incidents --group-by cause")
	f("report", "loglens incidents quota")
	f("report", "loglens explain rowan")
	f("hit", "loglens search -C 1 --limit 3 quota")
	f("record", "loglens trace hornbeam")
	f("signatures", "loglens signatures list")
	f("signature", "loglens signatures show nova-quota-exceeded")
}

func TestSchemaRefusesWhatIsNeverPrinted(t *testing.T) {
	good := shell{dir: top}.run(t, "loglens diagnose testdata/capo --format json")
	must(t, validate(t, "report", good))
	f := func(old, bad string) {
		t.Helper()
		if validate(t, "report", strings.Replace(good, old, bad, 1)) == nil {
			t.Errorf("%s in place of %s is valid", bad, old)
		}
	}
	f(`"schema": 1`, `"schema": 2`)
	f(`"root-cause"`, `"guess"`)
	f(`"open": []`, `"open": null`)
	f(`"finding"`, `"found"`)
	f(`"time": "`, `"time": "at `)
}

// node is the part of a schema that says what shape a value has.
type node struct {
	Ref                  string `json:"$ref"`
	Type                 any
	Items                *node
	AdditionalProperties *node
	Properties           map[string]*node
	Required             []string
	Enum                 []string
}

// definitions holds the schema's $defs.
type definitions map[string]*node

func TestSchemaDescribesTheGoTypes(t *testing.T) {
	var schema struct {
		Defs definitions `json:"$defs"`
	}
	must(t, json.Unmarshal([]byte(read(t, schemaFile)), &schema))
	defs := schema.Defs
	defs.compare(t, "report", defs["report"], reflect.TypeFor[incident.Report]())
	defs.compare(t, "hit", defs["hit"], reflect.TypeFor[index.Hit]())
	defs.compare(t, "signatures", defs["signatures"], reflect.TypeFor[[]signatures.Signature]())
	if got, want := defs["category"].Enum, append(signatures.Categories(), ""); !slices.Equal(got, want) {
		t.Errorf("%s has the categories %q, and Go has %q", schemaFile, got, want)
	}
}

// resolve returns a copy of n merged with the definition that it refers to.
func (defs definitions) resolve(n *node) node {
	merged := *n
	merged.Properties = maps.Clone(n.Properties)
	if n.Ref != "" {
		merged = defs.resolve(defs[strings.TrimPrefix(n.Ref, "#/$defs/")])
		maps.Copy(merged.Properties, n.Properties)
		merged.Required = slices.Concat(merged.Required, n.Required)
	}
	return merged
}

// compare reports where described differs from what encoding/json makes of typ.
func (defs definitions) compare(t *testing.T, where string, described *node, typ reflect.Type) {
	if typ.Kind() == reflect.Pointer {
		typ = typ.Elem()
	}
	want := map[reflect.Kind]string{
		reflect.String: "string", reflect.Bool: "boolean", reflect.Int: "integer", reflect.Int64: "integer", reflect.Float64: "number",
		reflect.Slice: "array", reflect.Map: "object", reflect.Struct: "object",
	}[typ.Kind()]
	if typ == reflect.TypeFor[time.Time]() {
		want = "string"
	}
	n := defs.resolve(described)
	either, _ := n.Type.([]any)
	switch {
	case n.Type != want && !slices.Contains(either, any(want)):
		t.Errorf("%s says that %s is %v, and in Go it is %v", schemaFile, where, n.Type, typ)
	case want == "array":
		defs.compare(t, where+"[]", n.Items, typ.Elem())
	case typ.Kind() == reflect.Map:
		defs.compare(t, where+".*", n.AdditionalProperties, typ.Elem())
	case want == "object":
		defs.compareFields(t, where, n, typ)
	}
}

func (defs definitions) compareFields(t *testing.T, where string, n node, typ reflect.Type) {
	for _, field := range reflect.VisibleFields(typ) {
		name, options, _ := strings.Cut(field.Tag.Get("json"), ",")
		if field.Anonymous || !field.IsExported() || name == "-" {
			continue
		}
		property := n.Properties[name]
		delete(n.Properties, name)
		if property == nil {
			t.Errorf("%s lacks %s.%s, which is %v.%s in Go", schemaFile, where, name, typ, field.Name)
			continue
		}
		if always := !strings.Contains(options, "omit"); always != slices.Contains(n.Required, name) {
			t.Errorf("%s and Go differ on whether %s.%s is always there", schemaFile, where, name)
		}
		defs.compare(t, where+"."+name, property, field.Type)
	}
	for name := range n.Properties {
		t.Errorf("%s has %s.%s, which %v lacks", schemaFile, where, name, typ)
	}
}
