package evidence

import (
	"fmt"
	"time"
)

// Times in the engine are nanoseconds since 1970, and zero where unknown.
const (
	Second = int64(time.Second)
	Minute = int64(time.Minute)
	Hour   = int64(time.Hour)
)

// RetryPause is longer than Heat or a client library ever pauses between two attempts.
const RetryPause = 2 * Minute

// Time returns a time as a report has it.
func Time(at int64) *time.Time {
	if at == 0 {
		return nil
	}
	t := time.Unix(0, at).UTC()
	return &t
}

// Earliest returns the smaller of two times, passing over an unknown one.
func Earliest(a, b int64) int64 {
	if a == 0 || b != 0 && b < a {
		return b
	}
	return a
}

// Cutoff is the time before which things are forgotten.
type Cutoff int64

// Old reports whether a time is known, and before the cutoff.
func (c Cutoff) Old(at int64) bool { return at != 0 && at < int64(c) }

// Roughly puts a duration into words.
func Roughly(duration int64) string {
	if duration >= 2*Hour {
		return fmt.Sprintf("%d hours", duration/Hour)
	}
	return fmt.Sprintf("%d min", duration/Minute)
}
