package clioutput

// apiPrefix begins the Kind of each object that loglens inspect fetched. Its api_object key gives the rest.
const apiPrefix = "api-"

// apiFields gives each field of such an object, and the keys that may hold it.
var apiFields = [][]string{
	{"name", "resourcename", "stackname", "name", "resource"},
	{"id", "physicalresourceid", "uuid", "id", "instanceuuid", "resourceuuid"},
	{"status", "resourcestatus", "stackstatus", "status", "provisioningstatus"},
	{"health", "healthstatus"},
	{"type", "resourcetype"},
	{"project", "project", "projectid"},
	{"request", "requestid"},
	{"address", "address"},
	{"host", "hostname"},
	// What it was fetched for.
	{"cluster_id", "clusteruuid"},
	{"stack_id", "rootstackid", "stackid"},
	{"path", "resourcepath"},
	{"machine", "machine"},
}

// readAPI adds e if it is an object of a bundle of loglens inspect.
func (r *reader) readAPI(e *entry) bool {
	kind := e.get("apiobject")
	if kind == "" {
		return false
	}
	o := Object{Kind: apiPrefix + kind, From: e.from, To: e.to}
	for _, keys := range apiFields {
		o.set(keys[0], e.get(keys[1:]...))
	}
	o.Time = e.get("eventtime", "updatedtime", "updatedat", "creationtime", "createdat", "starttime", "time")
	if said := e.kid("summary", "what"); said != nil {
		o.Message = appendValues(nil, said)
	} else {
		o.Message = appendReasons(nil, e)
	}
	row := e.from
	if k := e.kid("resourcestatus", "stackstatus", "status", "time"); k != nil {
		row = k.from
	}
	r.add(o, r.lines[row])
	if missing := e.kid("missing"); missing != nil {
		r.readEntry(missing)
	}
	return true
}
