# promtool test rules test/monitoring/alerts.test.yml
rule_files: [../../deploy/alerts.yml]
tests:
  - name: one page for all processes, and none while money may rightly wait
    interval: 1m
    input_series:
      - { series: 'pakka_unended_oldest_age_seconds{instance="a"}', values: 0+60x20 }
      - { series: 'pakka_unended_oldest_age_seconds{instance="b"}', values: 0+60x20 }
    alert_rule_test:
      - { alertname: PakkaPaymentWithoutEnding, eval_time: 10m, exp_alerts: [] }
      - alertname: PakkaPaymentWithoutEnding
        eval_time: 12m
        exp_alerts:
          - exp_labels: { severity: page }
            exp_annotations:
              summary: A customer paid 12m 0s ago and has no booking, refund or case.
              runbook: docs/runbook.md#pakkapaymentwithoutending

  - name: a stall that passes pages nobody
    interval: 1m
    input_series:
      - { series: 'pakka_stalled{cause="orders_due"}', values: 0 1 1 0 1x5 }
      - { series: 'pakka_stalled{cause="cases_untold"}', values: 1x9 }
    alert_rule_test:
      - { alertname: PakkaStalled, eval_time: 2m, exp_alerts: [] }
      - alertname: PakkaStalled
        eval_time: 6m
        exp_alerts:
          - exp_labels: { severity: page, cause: orders_due }
            exp_annotations:
              summary: Pakka has stalled (orders_due).
              runbook: docs/runbook.md#pakkastalled

  - name: one process is enough
    interval: 1m
    input_series:
      - { series: 'pakka_postgres_up{instance="a"}', values: 1 stale }
      - { series: 'pakka_postgres_up{instance="b"}', values: 1x4 stale }
    alert_rule_test:
      - { alertname: PakkaDown, eval_time: 4m, exp_alerts: [] }
      - alertname: PakkaDown
        eval_time: 8m
        exp_alerts:
          - exp_labels: { severity: page }
            exp_annotations:
              summary: No Pakka process can be scraped.
              runbook: docs/runbook.md#pakkadown

  - name: the process that is cut off is named
    interval: 1m
    input_series:
      - { series: 'pakka_postgres_up{instance="a"}', values: 1x9 }
      - { series: 'pakka_postgres_up{instance="b"}', values: 1 1 0x7 }
    alert_rule_test:
      - { alertname: PakkaPostgresUnreachable, eval_time: 3m, exp_alerts: [] }
      - alertname: PakkaPostgresUnreachable
        eval_time: 5m
        exp_alerts:
          - exp_labels: { severity: page, instance: b }
            exp_annotations:
              summary: b cannot read its database.
              runbook: docs/runbook.md#pakkapostgresunreachable

  - name: junk neither raises nor hides refusals
    interval: 1m
    input_series:
      - { series: 'pakka_webhook_duration_seconds_count{provider="stripe",status="200"}', values: 0+10x30 }
      - { series: 'pakka_webhook_duration_seconds_count{provider="stripe",status="401"}', values: 0+9000x30 }
      - {
          series: 'pakka_webhook_duration_seconds_count{provider="stripe",status="503"}',
          values: 0x10 5+5x19,
        }
    alert_rule_test:
      - { alertname: PakkaWebhooksRefused, eval_time: 10m, exp_alerts: [] }
      - alertname: PakkaWebhooksRefused
        eval_time: 20m
        exp_alerts:
          - exp_labels: { severity: page, provider: stripe }
            exp_annotations:
              summary: Signed stripe webhooks are not being recorded.
              runbook: docs/runbook.md#pakkawebhooksrefused

  - name: the 99th percentile passes a second
    interval: 1m
    input_series:
      - { series: 'pakka_webhook_duration_seconds_bucket{status="200",le="1"}', values: 0+100x15 1550+50x19 }
      - { series: 'pakka_webhook_duration_seconds_bucket{status="200",le="2.5"}', values: 0+100x35 }
      - { series: 'pakka_webhook_duration_seconds_bucket{status="200",le="+Inf"}', values: 0+100x35 }
    alert_rule_test:
      - { alertname: PakkaWebhooksSlow, eval_time: 15m, exp_alerts: [] }
      - alertname: PakkaWebhooksSlow
        eval_time: 30m
        exp_alerts:
          - exp_labels: { severity: ticket }
            exp_annotations:
              summary: The slowest webhooks take over a second to record.
              runbook: docs/runbook.md#pakkawebhooksslow

  - name: junk beside good webhooks is ignored
    interval: 1m
    input_series:
      - { series: 'pakka_signature_failures_total{provider="stripe"}', values: 0+10x50 }
      - {
          series: 'pakka_webhook_duration_seconds_count{provider="stripe",status="200"}',
          values: 0+1x20 20x29,
        }
    alert_rule_test:
      - { alertname: PakkaSignaturesFailing, eval_time: 20m, exp_alerts: [] }
      - alertname: PakkaSignaturesFailing
        eval_time: 45m
        exp_alerts:
          - exp_labels: { severity: ticket, provider: stripe }
            exp_annotations:
              summary: Every stripe webhook is refused for its signature.
              runbook: docs/runbook.md#pakkasignaturesfailing

  - name: good signatures that are too old are blamed on the clock
    interval: 1m
    input_series:
      - { series: 'pakka_signature_failures_total{provider="stripe"}', values: 0+10x30 }
      - { series: 'pakka_stale_signatures_total{provider="stripe"}', values: 0+1x30 }
    alert_rule_test:
      - { alertname: PakkaSignaturesFailing, eval_time: 20m, exp_alerts: [] }
      - alertname: PakkaClockAhead
        eval_time: 20m
        exp_alerts:
          - exp_labels: { severity: ticket, provider: stripe }
            exp_annotations:
              summary: Good stripe signatures are too old by Pakka’s clock.
              runbook: docs/runbook.md#pakkaclockahead

  - name: the app’s failures are not the bank’s
    interval: 1m
    input_series:
      - {
          series: 'pakka_answer_duration_seconds_count{provider="stripe",step="charge",answer="charged"}',
          values: 0+1x40,
        }
      - {
          series: 'pakka_answer_duration_seconds_count{provider="stripe",step="ask_app",answer="unknown"}',
          values: 0+50x40,
        }
      - {
          series: 'pakka_answer_duration_seconds_count{provider="stripe",step="charge",answer="unreachable"}',
          values: 0x15 9+9x24,
        }
    alert_rule_test:
      - { alertname: PakkaBankFailing, eval_time: 15m, exp_alerts: [] }
      - alertname: PakkaBankFailing
        eval_time: 30m
        exp_alerts:
          - exp_labels: { severity: ticket, provider: stripe }
            exp_annotations:
              summary: Most calls to stripe get no usable answer.
              runbook: docs/runbook.md#pakkabankfailing

  - name: a case passes a day
    interval: 1m
    input_series:
      - { series: 'pakka_open_case_oldest_age_seconds{reason="dispute"}', values: 85800+60x20 }
      - { series: 'pakka_stalled{cause="cases_untold"}', values: 0x20 }
    alert_rule_test:
      - { alertname: PakkaCaseWaiting, eval_time: 10m, exp_alerts: [] }
      - alertname: PakkaCaseWaiting
        eval_time: 18m
        exp_alerts:
          - exp_labels: { severity: ticket }
            exp_annotations:
              summary: A case has been open for a day, or nobody has been told of one.
              runbook: docs/runbook.md#pakkacasewaiting

  - name: nobody has been told of a case
    interval: 1m
    input_series:
      - { series: 'pakka_open_case_oldest_age_seconds{reason="dispute"}', values: 0+60x20 }
      - { series: 'pakka_stalled{cause="cases_untold"}', values: 0x7 1x12 }
    alert_rule_test:
      - { alertname: PakkaCaseWaiting, eval_time: 7m, exp_alerts: [] }
      - alertname: PakkaCaseWaiting
        eval_time: 18m
        exp_alerts:
          - exp_labels: { severity: ticket }
            exp_annotations:
              summary: A case has been open for a day, or nobody has been told of one.
              runbook: docs/runbook.md#pakkacasewaiting

  - name: a deadline comes within two days
    interval: 1m
    input_series:
      - { series: 'pakka_open_case_deadline_timestamp_seconds{reason="dispute"}', values: 173100x10 }
    alert_rule_test:
      - { alertname: PakkaDeadlineNear, eval_time: 4m, exp_alerts: [] }
      - alertname: PakkaDeadlineNear
        eval_time: 6m
        exp_alerts:
          - exp_labels: { severity: ticket, reason: dispute }
            exp_annotations:
              summary: An open dispute case is within two days of its deadline, or past it.
              runbook: docs/runbook.md#pakkadeadlinenear

  - name: a pause passes half an hour
    interval: 1m
    input_series:
      - { series: 'pakka_pause_age_seconds', values: 0+60x40 }
    alert_rule_test:
      - { alertname: PakkaLeftPaused, eval_time: 30m, exp_alerts: [] }
      - alertname: PakkaLeftPaused
        eval_time: 31m
        exp_alerts:
          - exp_labels: { severity: page }
            exp_annotations:
              summary: Charges, captures and refunds have been paused for 31m 0s.
              runbook: docs/runbook.md#pakkaleftpaused
