package follow

import (
	"cmp"
	"fmt"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/internal/present/httpd"
	"github.com/loglens/loglens/internal/present/report"
	"github.com/loglens/loglens/internal/present/webhook"
	"github.com/loglens/loglens/internal/run/pipeline"
	"github.com/loglens/loglens/signatures"
)

// metrics has no label whose values come from a log.
type metrics struct {
	registry *prometheus.Registry

	lines, bytes, rotations, failures                      prometheus.Counter
	lag, files, unreadable, size, behind, lastStep, stalls prometheus.Gauge
	incidents, unresolved                                  *prometheus.GaugeVec
}

func newMetrics(outbox *webhook.Outbox, unprinted func() int64) *metrics {
	registry := httpd.NewRegistry()
	with := promauto.With(registry)
	opts := func(name, help string) prometheus.Opts {
		return prometheus.Opts{Namespace: "loglens", Name: name, Help: help}
	}
	counter := func(name, help string) prometheus.Counter {
		return with.NewCounter(prometheus.CounterOpts(opts(name, help)))
	}
	gauge := func(name, help string) prometheus.Gauge { return with.NewGauge(prometheus.GaugeOpts(opts(name, help))) }
	byKind := func(name, help string) *prometheus.GaugeVec {
		return with.NewGaugeVec(prometheus.GaugeOpts(opts(name, help)), []string{"category", "status"})
	}
	posts := func(name, help string, count *atomic.Int64) {
		with.NewCounterFunc(prometheus.CounterOpts(opts(name, help)), func() float64 { return float64(count.Load()) })
	}
	posts("webhook_sent_total", "Messages that a receiver accepted.", &outbox.Sent)
	posts("webhook_failures_total", "Posts that failed.", &outbox.Failures)
	posts("webhook_dropped_total", "Messages given up: refused as invalid, or pushed out of a full queue.",
		&outbox.Dropped)
	with.NewGaugeFunc(prometheus.GaugeOpts(opts("webhook_queued", "Messages waiting to be posted.")),
		func() float64 { return float64(outbox.Queued()) })
	if unprinted != nil {
		with.NewGaugeFunc(prometheus.GaugeOpts(opts("unprinted_bytes", "Alerts that wait for stdout to be read.")),
			func() float64 { return float64(unprinted()) })
	}
	return &metrics{
		registry:   registry,
		lines:      counter("lines_total", "Lines stored."),
		bytes:      counter("bytes_total", "Bytes of log stored, before compression."),
		rotations:  counter("rotations_total", "Rotations of followed logs."),
		failures:   counter("store_errors_total", "Attempts to use the store or the state directory that failed."),
		lag:        gauge("lag_bytes", "Bytes seen in the logs and not stored yet."),
		files:      gauge("files", "Files that are followed."),
		unreadable: gauge("unreadable_files", "Files and directories that cannot be read."),
		size:       gauge("store_size_bytes", "Size of the store."),
		behind:     gauge("lag_seconds", "How far the stamps of lines were behind the wall clock when they were read."),
		lastStep:   gauge("last_success_timestamp_seconds", "When the follower last had nothing left to do."),
		stalls:     gauge("store_failing", "1 while the store cannot be written, as on a full disk."),
		incidents:  byKind("incidents", "Incidents in the store's report."),
		unresolved: byKind("unresolved_incidents", "Incidents of the last day that are neither recovered nor deleted."),
	}
}

func (m *metrics) read(s pipeline.Stats) {
	m.lines.Add(float64(s.Lines))
	m.bytes.Add(float64(s.Bytes))
	m.rotations.Add(float64(s.Rotations))
	m.lag.Set(float64(s.Lag))
	if s.Inputs != nil {
		m.files.Set(float64(len(s.Files)))
		m.unreadable.Set(float64(report.Unreadable(s.Inputs)))
	}
}

func (m *metrics) stepped(err error, wall time.Time) {
	if err != nil {
		m.failures.Inc()
		m.stalls.Set(1)
		return
	}
	m.stalls.Set(0)
	m.lastStep.Set(float64(wall.Unix()))
}

// evaluated sets every series, zeros too, so that a rule sees a first incident as a rise.
func (m *metrics) evaluated(b *incidentSet, behind time.Duration) {
	type kind struct {
		category string
		status   incident.Status
	}
	all, unresolved := map[kind]float64{}, map[kind]float64{}
	for _, i := range report.Pointers(b.live.Incidents) {
		k := kind{i.Finding.Category, i.Status}
		if all[k]++; i.Unresolved() {
			unresolved[k]++
		}
	}
	for _, i := range b.frozen {
		all[kind{i.Finding.Category, i.Status}]++
	}
	for _, category := range append(signatures.Categories(), "") {
		for _, status := range []incident.Status{incident.Failed, incident.Stuck, incident.Recovered} {
			label := cmp.Or(category, "none")
			m.incidents.WithLabelValues(label, string(status)).Set(all[kind{category, status}])
			if status != incident.Recovered {
				m.unresolved.WithLabelValues(label, string(status)).Set(unresolved[kind{category, status}])
			}
		}
	}
	m.behind.Set(behind.Seconds())
}

// Handler serves /healthz and /metrics. /healthz answers while the process lives: a restart would mend neither a full
// disk nor a long backlog, so those show in the metrics.
func (f *Follower) Handler() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprintln(w, "ok") })
	mux.Handle("GET /metrics", promhttp.HandlerFor(f.metrics.registry, promhttp.HandlerOpts{DisableCompression: true}))
	return mux
}
