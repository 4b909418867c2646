// Package accuracy holds only tests: they judge whole diagnoses against labelled cases.
//
// LOGLENS_CASES names a directory that is searched for case.json files, each with its logs in input/ beside it.
// Without it the tests skip.
package accuracy
