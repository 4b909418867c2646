package incident

import (
	"fmt"
	"time"
)

// Times inside the package are nanoseconds since 1970, and zero where unknown.
const (
	second = int64(time.Second)
	minute = int64(time.Minute)
	hour   = int64(time.Hour)
)

func timeOf(at int64) *time.Time {
	if at == 0 {
		return nil
	}
	t := time.Unix(0, at).UTC()
	return &t
}

// earliest returns the smaller of two times, passing over an unknown one.
func earliest(a, b int64) int64 {
	if a == 0 || b != 0 && b < a {
		return b
	}
	return a
}

// span formats a length of time in whole minutes.
func span(nanoseconds int64) string {
	d := time.Duration(nanoseconds)
	if d >= 2*time.Hour {
		return fmt.Sprintf("%d hours", int(d.Hours()))
	}
	return fmt.Sprintf("%d min", int(d.Minutes()))
}
