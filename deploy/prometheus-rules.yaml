# For a scrape job named loglens. Leave out the group loglens-incidents if --webhook posts to the same Alertmanager.
groups:
  - name: loglens-incidents
    rules:
      - alert: LoglensUnresolvedIncidents
        expr: sum by (instance, category, status) (loglens_unresolved_incidents) > 0
        labels: {severity: warning}
        annotations:
          summary: "{{ $value }} {{ $labels.status }} ({{ $labels.category }}) on {{ $labels.instance }}: run loglens incidents"
  - name: loglens-health
    rules:
      - alert: LoglensDown
        expr: up{job="loglens"} == 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "loglens on {{ $labels.instance }} does not answer"
      - alert: LoglensNotReading
        expr: time() - loglens_last_success_timestamp_seconds > 300
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "loglens on {{ $labels.instance }} is not keeping up, or cannot write its store: is the disk full?"
      - alert: LoglensCannotReadLogs
        expr: loglens_unreadable_files > 0 or loglens_files == 0
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: "loglens on {{ $labels.instance }} cannot read some logs: its own log names them; let it, or --exclude them"
      - alert: LoglensWebhookFailing
        expr: (loglens_webhook_queued > 0 and increase(loglens_webhook_failures_total[15m]) > 0) or increase(loglens_webhook_dropped_total[1h]) > 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "loglens on {{ $labels.instance }} cannot deliver its alerts"
