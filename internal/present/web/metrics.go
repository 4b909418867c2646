package web

import (
	"net/http"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/loglens/loglens/internal/present/web/uploads"
)

type metrics struct {
	registry *prometheus.Registry
	requests *prometheus.CounterVec
	seconds  *prometheus.HistogramVec
}

func newMetrics(shelf *uploads.Shelf) *metrics {
	m := &metrics{
		registry: prometheus.NewRegistry(),
		requests: prometheus.NewCounterVec(prometheus.CounterOpts{Name: "loglens_http_requests_total", Help: "Requests answered, by status."}, []string{"code"}),
		seconds:  prometheus.NewHistogramVec(prometheus.HistogramOpts{Name: "loglens_http_request_duration_seconds", Help: "Time taken to answer."}, []string{"method"}),
	}
	m.registry.MustRegister(m.requests, m.seconds, collectors.NewProcessCollector(collectors.ProcessCollectorOpts{Namespace: "loglens"}),
		prometheus.NewGaugeFunc(prometheus.GaugeOpts{Name: "loglens_uploads_disk_bytes", Help: "Disk space that uploads take."}, func() float64 {
			_, disk := shelf.List()
			return float64(disk)
		}))
	for _, state := range []uploads.State{uploads.Queued, uploads.Running, uploads.Done, uploads.Failed} {
		options := prometheus.GaugeOpts{Name: "loglens_uploads", Help: "Uploads kept, by state.", ConstLabels: prometheus.Labels{"state": string(state)}}
		m.registry.MustRegister(prometheus.NewGaugeFunc(options, func() (count float64) {
			list, _ := shelf.List()
			for _, u := range list {
				if u.State == state {
					count++
				}
			}
			return count
		}))
	}
	return m
}

// count measures every request to next.
func (m *metrics) count(next http.Handler) http.Handler {
	return promhttp.InstrumentHandlerCounter(m.requests, promhttp.InstrumentHandlerDuration(m.seconds, next))
}

func (m *metrics) serve(w http.ResponseWriter, r *http.Request) error {
	promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{}).ServeHTTP(w, r)
	return nil
}
