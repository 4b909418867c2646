package parser_test

import (
	"fmt"

	"github.com/loglens/loglens/parser"
)

func ExampleParser_Parse() {
	log := []byte(`2026-03-02 09:14:02.123 77 INFO heat.engine.resource [None req-5c1e bob - - - - -] CREATE: Server "web"
2026-03-02 09:14:02.123 77 ERROR heat.engine.resource Traceback (most recent call last):
2026-03-02 09:14:02.123 77 ERROR heat.engine.resource Forbidden: Quota exceeded for cores
`)
	parser.New(&parser.Origin{File: "heat-engine.log"}).Parse(log, 1, func(r *parser.Record) {
		fmt.Printf("%s %s, %d lines\n%s\n", r.Service, r.RequestID, r.Lines, r.Message)
	})
	// Output:
	// heat-engine req-5c1e, 3 lines
	// CREATE: Server "web"
	// Traceback (most recent call last):
	// Forbidden: Quota exceeded for cores
}
