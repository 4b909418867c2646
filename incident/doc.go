// Package incident turns log records into incidents: one for each failed or stuck operation, with its cause.
//
// An [Extractor] reduces the records of a chunk of a log to [Events]. A [Correlator] takes those in any order,
// and derives a [Report] from them. The package does no I/O and has no clock: a report depends only on the
// events and on [Options], not on how the logs were split or in which order they were read.
package incident
