package incident_test

import (
	"fmt"
	"log"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/parser"
	"github.com/loglens/loglens/signatures"
)

func Example() {
	const text = `2026-03-02 09:14:02.000 21 INFO heat.engine.service [-] Creating stack shop
2026-03-02 09:14:31.000 21 INFO heat.engine.stack [-] Stack CREATE FAILED (shop): Resource CREATE failed: Forbidden: resources.web: Quota exceeded for cores: Requested 8, but already used 18 of 20 cores (HTTP 403)
`
	db, err := signatures.Load()
	if err != nil {
		log.Fatal(err)
	}
	extractor := incident.NewExtractor(db)
	parser.New(&parser.Origin{File: "heat-engine.log"}).Parse([]byte(text), 1, extractor.Add)

	correlator := incident.NewCorrelator(db)
	if err := correlator.Add(extractor.Flush()); err != nil {
		log.Fatal(err)
	}
	for _, i := range correlator.Report(incident.Options{}).Incidents {
		proof := i.Finding.Evidence[0]
		fmt.Printf("%s %s at %s: %s (%s:%d)\n", i.Subject.Name, i.Status, i.Finding.Resource, i.Finding.Category, proof.File, proof.Line)
	}
	// Output: shop failed at web: quota (heat-engine.log:2)
}
