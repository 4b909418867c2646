package source

import (
	"bufio"
	"cmp"
	"io"
	"path"
	"slices"
	"strings"
	"time"
	_ "time/tzdata" // a report names its zone, and the machine that reads it may have no zone files

	"github.com/loglens/loglens/internal/text/stringsutil"
)

// Bundle is a sosreport or a must-gather.
type Bundle struct {
	// MustGather is false for a sosreport.
	MustGather bool
	// Skipped lists the files that sos left out for their size.
	Skipped []string

	name     string // of the top directory
	used     bool   // set once a log in it has been opened
	hostname string
	zone     *time.Location
	// local and utc are the clock's two readings, both held as UTC.
	local, utc time.Time
}

const noLogsNote = "the sosreport holds no log files"

// The files that a sosreport's facts come from.
const (
	sosHostname  = "sos_commands/host/hostname"
	sosDate      = "sos_commands/date/date"
	sosDateUTC   = "sos_commands/date/date_--utc"
	sosLocaltime = "etc/localtime"
	sosOwnLog    = "sos_logs/sos.log"
)

var sosFacts = []string{
	sosHostname, "sos_commands/general/hostname", "hostname", sosDate, "sos_commands/general/date", "date",
	sosDateUTC, sosLocaltime, "etc/timezone", "sos_commands/systemd/timedatectl", sosOwnLog,
}

func isSosDir(name string) bool {
	return oneOf(name, "sos_commands", "sos_strings", "sos_logs", "sos_reports")
}

// Host returns the short name of the machine that a sosreport was made on, or "".
func (b *Bundle) Host() string {
	host, _ := splitSosName(b.name)
	return cmp.Or(b.hostname, host)
}

// Obfuscated reports whether the report has been through sos clean, which removes compressed logs.
func (b *Bundle) Obfuscated() bool { return strings.Contains(b.name, "-obfuscated") }

// settled reports whether nothing later in the archive can change the host, zone or date.
func (b *Bundle) settled() bool { return b.hostname != "" && b.zone != nil && !b.local.IsZero() }

func (b *Bundle) location() *time.Location {
	if b.zone != nil || b.local.IsZero() || b.utc.IsZero() {
		return b.zone
	}
	return time.FixedZone("", int(b.local.Sub(b.utc).Round(15*time.Minute).Seconds()))
}

// written returns a time soon after the report was made, whatever its zone, or zero.
func (b *Bundle) written() time.Time {
	_, named := splitSosName(b.name)
	if t := cmp.Or(b.local, b.utc, named); !t.IsZero() {
		return t.Add(48 * time.Hour)
	}
	return time.Time{}
}

// splitSosName reads sosreport-HOST-YYYY-MM-DD-xxxxxxx and the older sosreport-HOST.CASE-YYYYMMDDHHMMSS.
func splitSosName(name string) (string, time.Time) {
	rest, ok := strings.CutPrefix(name, "sosreport-")
	for i := 0; ok && i < len(rest); i++ {
		for _, layout := range []string{"-2006-01-02", "-20060102150405"} {
			if t, err := time.Parse(layout, rest[i:min(i+len(layout), len(rest))]); err == nil {
				host, _, _ := strings.Cut(rest[:i], ".")
				return host, t
			}
		}
	}
	return "", time.Time{}
}

// learn takes what it can from one of sosFacts. A file that cannot be read teaches nothing.
func (b *Bundle) learn(rel string, r io.Reader) {
	if rel == sosOwnLog {
		b.learnSkipped(r)
		return
	}
	data, _ := io.ReadAll(io.LimitReader(r, HeadSize))
	text := strings.TrimSpace(string(data))
	switch base := path.Base(rel); {
	case base == "hostname":
		if host, _, _ := strings.Cut(text, "."); host != "" && len(host) < 64 && !strings.ContainsAny(text, " /\n") {
			b.hostname = host
		}
	case rel == sosLocaltime && hasPrefix(data, "TZif"):
		if zone, err := time.LoadLocationFromTZData("", data); err == nil {
			b.zone = zone
		}
	case rel == sosLocaltime: // the target of the link
		_, name, _ := strings.Cut(text, "zoneinfo/")
		b.learnZone(name)
	case base == "timezone":
		if b.zone == nil {
			b.learnZone(text)
		}
	case rel == sosDateUTC:
		b.utc = cmp.Or(parseDate(text), b.utc)
	default:
		if _, rest, ok := strings.Cut(text, "Time zone: "); ok {
			name, _, _ := strings.Cut(rest, " ")
			b.learnZone(name)
		}
		first, _, _ := strings.Cut(strings.TrimPrefix(text, "Local time: "), "\n")
		b.local = cmp.Or(parseDate(first), b.local)
	}
}

func (b *Bundle) learnZone(name string) {
	if zone, err := time.LoadLocation(name); err == nil && name != "" {
		b.zone = zone
	}
}

func (b *Bundle) learnSkipped(r io.Reader) {
	b.Skipped = nil // the member may come twice, the second time complete
	lines := bufio.NewReader(r)
	for len(b.Skipped) < 10_000 {
		line, _, err := lines.ReadLine()
		if err != nil {
			return
		}
		if _, rest, ok := strings.Cut(string(line), "] skipping '"); ok {
			if file, why, _ := strings.Cut(rest, "'"); strings.Contains(why, "size limit") {
				b.Skipped = append(b.Skipped, file)
			}
		}
	}
}

// parseDate reads the wall clock from the output of date or timedatectl, and returns it as UTC.
func parseDate(text string) time.Time {
	words := slices.DeleteFunc(strings.Fields(text), func(w string) bool { // drop the zone
		return !oneOf(w, "AM", "PM") && (hasPrefix(w, "+", "-") || strings.Trim(w, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") == "")
	})
	for _, layout := range []string{
		"Mon Jan 2 15:04:05 2006", "Mon Jan 2 03:04:05 PM 2006", "Mon 2 Jan 2006 03:04:05 PM",
		"Mon 2 Jan 15:04:05 2006", "Mon 2 Jan 2006 15:04:05", "Mon 2006-01-02 15:04:05",
	} {
		if t, err := time.Parse(layout, strings.Join(words, " ")); err == nil {
			return t
		}
	}
	return time.Time{}
}

// sosLog reports whether the file at rel, below a report's top directory, is worth reading.
func sosLog(rel string) bool {
	rel = untail(rel)
	top, _, _ := strings.Cut(rel, "/")
	base := path.Base(rel)
	if _, ok := archiveStem(base); ok {
		return strings.Contains(base, "sosreport-") || hasPrefix(rel, "var/log/")
	}
	switch top {
	case "sos_commands":
		has := func(parts ...string) bool { return stringsutil.ContainsAny(base, parts...) }
		journal := hasPrefix(base, "journalctl") && !has("--list-boots", "--disk-usage", "verbose")
		container := has("_logs_") && !hasPrefix(base, "ls_")
		client := hasPrefix(base, "openstack_stack_", "openstack_software_deployment_", "openstack_coe_cluster_")
		return journal || container || client && !has("template", "environment")
	case "sos_logs", "sos_reports", "sos_strings", "etc", "proc", "sys", "usr":
		return false
	}
	if below, ok := strings.CutPrefix(rel, "var/log/"); ok {
		return !hasPrefix(below, "journal/", "sa/", "sysstat/", "pcp/", "wtmp", "btmp", "lastlog", "tallylog")
	}
	stem, _ := splitRotation(base)
	return strings.HasSuffix(stem, ".log")
}

// untail returns the path that a tailed file stands for. sos turned the slashes of that path into dots.
func untail(rel string) string {
	name, ok := strings.CutSuffix(path.Base(rel), ".tailed")
	if !ok {
		return rel
	}
	if !strings.HasPrefix(name, "var.") {
		return path.Join("sos_commands", path.Base(path.Dir(rel)), name)
	}
	stem, _ := splitRotation(name)
	dirEnd := strings.LastIndexByte(strings.TrimSuffix(stem, ".log"), '.') + 1
	return strings.ReplaceAll(name[:dirEnd], ".", "/") + name[dirEnd:]
}

// Untailed returns the name of the file whose end sos saved as file.
func Untailed(file string) string { return path.Base(untail(file)) }
