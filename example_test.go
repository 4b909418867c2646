package loglens_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"testing"

	"github.com/loglens/loglens"
	"github.com/loglens/loglens/signatures"
)

func ExampleDiagnose() {
	report, err := loglens.Diagnose(context.Background(), "testdata/kolla")
	if err != nil {
		log.Fatal(err)
	}
	for _, i := range report.Incidents {
		fmt.Println(i.Subject.Name, i.Status, i.Verdict)
	}
	// Output:
	// rowan failed root-cause
	// tagus failed root-cause
	// cedar-olfrtjncrutz failed symptoms-only
	// hornbeam recovered root-cause
}

func TestOwnSignaturesAreUsed(t *testing.T) {
	db, err := signatures.Load()
	if err != nil {
		t.Fatal(err)
	}
	db = db.Without(func(s *signatures.Signature) bool { return s.Category == "quota" })
	report, err := loglens.Options{Signatures: db}.Diagnose(t.Context(), "testdata/kolla")
	if err != nil || len(report.Incidents) != 4 {
		t.Fatalf("got %+v, %v", report, err)
	}
	for _, i := range report.Incidents {
		if i.Subject.Name == "rowan" && i.Verdict == "root-cause" {
			t.Errorf("the cause %s was known", i.Finding.Signature)
		}
	}
}

func TestNothingReadNamesTheCause(t *testing.T) {
	report, err := loglens.Diagnose(t.Context(), "testdata/absent.log")
	if !errors.Is(err, loglens.ErrNothingRead) || len(report.Inputs) != 1 || report.Inputs[0].Problem == "" {
		t.Errorf("got %+v, %v", report, err)
	}
}
