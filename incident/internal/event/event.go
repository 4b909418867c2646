// Package event holds the small facts that records are reduced to, and their stored form.
//
// An event depends on one record alone, so it does not matter how a log was cut into chunks.
// Stores keep events: the numbers of kinds, flags and grades, and the encoding, must not change.
package event

// Kind says what an event tells. A new analyser declares its kinds in its own package, with numbers that are free.
type Kind uint8

// The kinds of event. Name is a stack's name for those of Heat, and "namespace/name" for those of an object.
const (
	// Begin is Heat accepting Action on a stack.
	Begin Kind = iota + 1
	// Activity is Heat starting on Resource, of Class, in the stack with that ID.
	Activity
	// Fault is Resource failing. Target is its physical ID.
	Fault
	// Timeout is Resource running out of time.
	Timeout
	// Complete is a stack finishing Action.
	Complete
	// Failure is a stack failing Action.
	Failure
	// Consequence is a line about a stack that follows from a failure and changes nothing.
	Consequence
	// EngineStart is a heat-engine process starting. With Whole, all of the host's were replaced.
	EngineStart
	// Request is a call to heat-api that changes a stack, with its Status where the line has one.
	Request
	// Poll is a server fetching the metadata of Resource.
	Poll
	// Signal is a server reporting on Resource.
	Signal

	// ScriptStart is the agent handing the script with that ID to its hook.
	ScriptStart
	// ScriptEnd is the hook returning, which does not mean success.
	ScriptEnd
	// ScriptFailure is the script with that ID exiting with an error.
	ScriptFailure
	// ScriptNotify is the agent going on to signal Heat.
	ScriptNotify
	// ScriptOwner names the stack that the running script belongs to.
	ScriptOwner
	// Output is a line of a node's log.
	Output

	// ObjectFault is a controller failing on an object of kind Class. Resource names the controller.
	ObjectFault
	// ObjectReady is a controller finishing with it.
	ObjectReady
	// ObjectWait is a controller waiting for something.
	ObjectWait
	// ObjectDeleting is a controller starting to delete it.
	ObjectDeleting
	// ObjectDeleted is the end of that.
	ObjectDeleted
	// ObjectOwns ties Target, a server, port or volume, to it.
	ObjectOwns

	// Error is an error that names no subject. Its Keys may tie it to one.
	Error
	// Reconnect is a service getting its queue back.
	Reconnect
	// Row is the state of something of kind Class as a client printed it. Action holds its status.
	Row
	// Excerpt is a line of a paste that may be evidence.
	Excerpt
)

// MachineAPI is the Resource of an object's event that comes from OpenShift's machine controller.
const MachineAPI = "machine-api"

// Link is the Action of an Error that is no error, and only ties its Keys to its Refs or its Name.
const Link = "link"

// Flags qualify an event.
type Flags uint16

// The flags.
const (
	// Whole marks the start of a service rather than of one worker.
	Whole Flags = 1 << iota
	// Terminal marks a fault that the controller will not retry.
	Terminal
	// Repeats marks a wait that is logged again for as long as it lasts.
	Repeats
	// Erroneous marks a record of level ERROR or above.
	Erroneous
	// Chatter marks a record below WARNING.
	Chatter
	// Down marks a service that cannot start or has lost its queue.
	Down
	// Trace marks a command of a shell trace.
	Trace
	// Prose marks a person's own words.
	Prose
	// Access marks an HTTP access line.
	Access
	// MagnumStack marks Magnum's report that the stack with that ID failed.
	MagnumStack
	// MagnumCall marks a failed call to Magnum's conductor.
	MagnumCall
	// Queue marks an error in reaching the message queue.
	Queue
	// Success marks a pasted line by which a program says that it got through.
	Success
	// Passed marks a line by which a node shows that it got past what it was waiting for.
	Passed
)

// Has reports whether any of the flags in mask is set.
func (f Flags) Has(mask Flags) bool { return f&mask != 0 }

// Grade says how much a line tells of why something failed.
type Grade uint8

// The grades, in rising order.
const (
	// Plain says nothing of a failure.
	Plain Grade = iota
	// Vague says that something failed.
	Vague
	// Symptom is a known way of saying so.
	Symptom
	// Reason gives a reason that no signature knows.
	Reason
	// Generic matches a broad cause, such as an errno.
	Generic
	// Cause matches a specific cause.
	Cause
)

// Quote is the most telling line of a record.
type Quote struct {
	Grade Grade
	// Signature is the ID of the rule that matched, and Values holds its groups as name, value, name, value.
	Signature string
	Values    []string
	// Summary is the innermost reason word for word, or else the start of the line. A cause has none.
	Summary string
	// Category is what a Reason suggests.
	Category string
	// Text is the physical line, cut, and Focus is where its telling part begins.
	Text  string
	Focus int
	// Shape is equal for quotes that differ only in their names and numbers.
	Shape uint64
}

// Source is the part of one file that one service on one host wrote.
type Source struct {
	File, Host, Service string
	// Paste and ForcePaste are those of the file's origin. For mixed text that is too long to have been chosen line by
	// line, such as a job's output, Paste is the file and Long is set.
	Paste            string
	ForcePaste, Long bool
}

// Span is what a batch covers of a source.
type Span struct {
	Source
	// First and Last are in nanoseconds since 1970, or zero.
	First, Last int64
	LastLine    int
	// Workers holds the last time of each heat-engine process.
	Workers []Worker
}

// Worker is one process of a service.
type Worker struct {
	PID  int
	Last int64
}

// Event is one fact from one record. Its Kind says which fields it has.
type Event struct {
	Kind  Kind
	Flags Flags
	// Span indexes the batch's spans.
	Span int
	// Line is the physical line of Quote, or else the record's first.
	Line int
	// Time is in nanoseconds since 1970, or zero.
	Time   int64
	PID    int
	Status int

	Request, ID, Target ID
	// Keys holds the IDs under which an Error can be found.
	Keys []ID
	// Refs holds the requests, servers, ports and volumes that the record names as its own.
	Refs []Ref

	Name, Action, Class, Resource string
	// Parent is an object's cluster, the stack of a row, or the object of kind Class that a pasted line is about.
	Parent        string
	User, Project string

	Quote *Quote
}

// Ref is an ID that another service's log may know, with the word for what it identifies.
type Ref struct {
	What string
	ID   ID
}

// These are the kinds of Ref that code treats in a way of its own. The others are named by a log.
const (
	RequestRef = "request"
	ServerRef  = "server"
	// CallRef is a UUID in a URL that a script called, and UserRef the user that it logged in as.
	CallRef = "call"
	UserRef = "user"
)

// Is reports whether s is that part of that file.
func (s *Source) Is(file, host, service string) bool {
	return s.Service == service && s.Host == host && s.File == file
}

// IsServer reports whether a Heat resource of that class is a server.
func IsServer(class string) bool { return class == "Server" || class == "Instance" }
