package web

import (
	"net/http"
	"slices"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/loglens/loglens/internal/present/httpd"
	"github.com/loglens/loglens/internal/present/web/uploads"
)

type metrics struct {
	registry *prometheus.Registry
	requests *prometheus.CounterVec
	seconds  *prometheus.HistogramVec
}

func newMetrics(kept *uploads.Directory) *metrics {
	m := &metrics{registry: httpd.NewRegistry()}
	add := promauto.With(m.registry)
	m.requests = add.NewCounterVec(prometheus.CounterOpts{
		Name: "loglens_http_requests_total", Help: "Requests answered, by status."}, []string{"code"})
	m.seconds = add.NewHistogramVec(prometheus.HistogramOpts{
		Name: "loglens_http_request_duration_seconds", Help: "Time taken to answer."}, []string{"method"})
	disk := prometheus.GaugeOpts{Name: "loglens_uploads_disk_bytes", Help: "Disk space that uploads take."}
	add.NewGaugeFunc(disk, func() float64 {
		_, bytes := kept.List()
		return float64(bytes)
	})
	count := prometheus.GaugeOpts{Name: "loglens_uploads", Help: "Uploads kept, by state."}
	for _, state := range []uploads.State{uploads.Queued, uploads.Running, uploads.Done, uploads.Failed} {
		count.ConstLabels = prometheus.Labels{"state": string(state)}
		add.NewGaugeFunc(count, func() float64 {
			list, _ := kept.List()
			return float64(len(slices.DeleteFunc(list, func(u uploads.Upload) bool { return u.State != state })))
		})
	}
	return m
}

// count measures every request to next.
func (m *metrics) count(next http.Handler) http.Handler {
	return promhttp.InstrumentHandlerCounter(m.requests, promhttp.InstrumentHandlerDuration(m.seconds, next))
}

func (m *metrics) serve(w http.ResponseWriter, q *request) error {
	promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{}).ServeHTTP(w, q.http)
	return nil
}
