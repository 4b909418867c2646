package incident

import "time"

// Schema is the version of Report's JSON form.
const Schema = 1

// Report is the whole answer for a set of logs.
type Report struct {
	Schema int `json:"schema"`
	// Incidents has the unresolved first, then the newest day, then by verdict, time and ID.
	Incidents   []Incident   `json:"incidents"`
	Open        []Open       `json:"open"`
	OtherErrors []OtherError `json:"other_errors"`
	Inputs      []Input      `json:"inputs"`
	// Seen counts the subjects in the logs by kind, healthy ones too.
	Seen map[string]int `json:"seen,omitempty"`
	// Missing says which logs would have told more.
	Missing []Missing `json:"missing,omitempty"`

	// prefixes holds the names of healthy subjects that begin an incident's name, for Find. JSON does not carry them.
	prefixes []string
}

// Open is an operation that has no outcome in the logs and is not stuck.
type Open struct {
	Subject   Subject    `json:"subject"`
	WaitingOn string     `json:"waiting_on"`
	Since     *time.Time `json:"since"`
}

// OtherError is one kind of error that failed no operation.
type OtherError struct {
	Service  string     `json:"service"`
	Title    string     `json:"title"`
	Count    int        `json:"count"`
	Evidence []Evidence `json:"evidence"`
	// Last is when it was last logged.
	Last *time.Time `json:"last,omitempty"`

	// These are what an incident's would be, if the error had failed an operation.
	Verdict   Verdict  `json:"verdict,omitempty"`
	Signature string   `json:"signature,omitempty"`
	Category  string   `json:"category,omitempty"`
	Why       string   `json:"why,omitempty"`
	NextSteps []string `json:"next_steps,omitempty"`
}

// Input describes one file that was read, or could not be.
type Input struct {
	File    string     `json:"file"`
	Format  string     `json:"format"`
	Host    string     `json:"host"`
	First   *time.Time `json:"first"`
	Last    *time.Time `json:"last"`
	Lines   int        `json:"lines"`
	Records int        `json:"records"`
	// Problem says why the file was not read, or not to its end.
	Problem string `json:"problem"`
	Service string `json:"service,omitempty"`
	// Timed counts the lines that belong to a record with a time.
	Timed int `json:"timed_lines"`
	// Note is something to know that is no fault, such as that sos kept only the file's tail.
	Note string `json:"note,omitempty"`
}

// Missing names logs that are absent or partial, and how to get them.
type Missing struct {
	Host    string `json:"host,omitempty"`
	What    string `json:"what"`
	Command string `json:"command,omitempty"`
}
