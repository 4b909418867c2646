rule_files: [prometheus-rules.yaml]
tests:
  # ctl1 is healthy, and ctl2 has every fault.
  - interval: 1m
    input_series:
      - {series: 'up{job="loglens",instance="ctl1"}', values: 1x60}
      - {series: 'up{job="loglens",instance="ctl2"}', values: 0x60}
      - {series: 'loglens_unresolved_incidents{instance="ctl1",category="quota",status="failed"}', values: 0x60}
      - {series: 'loglens_unresolved_incidents{instance="ctl2",category="quota",status="failed"}', values: 2x60}
      - {series: 'loglens_last_success_timestamp_seconds{instance="ctl1"}', values: 0+60x60}
      - {series: 'loglens_last_success_timestamp_seconds{instance="ctl2"}', values: 0x60}
      - {series: 'loglens_unreadable_files{instance="ctl1"}', values: 0x60}
      - {series: 'loglens_unreadable_files{instance="ctl2"}', values: 1x60}
      - {series: 'loglens_webhook_queued{instance="ctl1"}', values: 0x60}
      - {series: 'loglens_webhook_queued{instance="ctl2"}', values: 3x60}
      - {series: 'loglens_webhook_failures_total{instance="ctl1"}', values: 0+1x60}
      - {series: 'loglens_webhook_failures_total{instance="ctl2"}', values: 0+1x60}
    promql_expr_test:
      - expr: count by (alertname, instance) (ALERTS{alertstate="firing"})
        eval_time: 45m
        exp_samples:
          - {labels: '{alertname="LoglensUnresolvedIncidents",instance="ctl2"}', value: 1}
          - {labels: '{alertname="LoglensDown",instance="ctl2"}', value: 1}
          - {labels: '{alertname="LoglensNotReading",instance="ctl2"}', value: 1}
          - {labels: '{alertname="LoglensCannotReadLogs",instance="ctl2"}', value: 1}
          - {labels: '{alertname="LoglensWebhookFailing",instance="ctl2"}', value: 1}
