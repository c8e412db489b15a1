# Prometheus alert rules for Pakka. docs/runbook.md has an entry for each.
#
# Every process reports the ledger's gauges alike, so the rules take their `max`. Thresholds suit the default settings.
groups:
  - name: pakka
    rules:
      - alert: PakkaPaymentWithoutEnding
        # Keep this above UNMATCHED_AFTER, for which money with no booking rightly waits.
        expr: max(pakka_unended_oldest_age_seconds) > 600
        for: 1m
        labels: { severity: page }
        annotations:
          summary: A customer paid {{ $value | humanizeDuration }} ago and has no booking, refund or case.
          runbook: docs/runbook.md#pakkapaymentwithoutending

      - alert: PakkaStalled
        expr: max by (cause) (pakka_stalled{cause!="cases_untold"}) == 1
        for: 2m
        labels: { severity: page }
        annotations:
          summary: Pakka has stalled ({{ $labels.cause }}).
          runbook: docs/runbook.md#pakkastalled

      - alert: PakkaDown
        expr: absent(pakka_postgres_up)
        for: 2m
        labels: { severity: page }
        annotations:
          summary: No Pakka process can be scraped.
          runbook: docs/runbook.md#pakkadown

      - alert: PakkaPostgresUnreachable
        expr: pakka_postgres_up == 0
        for: 2m
        labels: { severity: page }
        annotations:
          summary: '{{ $labels.instance }} cannot read its database.'
          runbook: docs/runbook.md#pakkapostgresunreachable

      - alert: PakkaWebhooksRefused
        expr: |
          sum by (provider) (rate(pakka_webhook_duration_seconds_count{status=~"5.."}[5m]))
            / sum by (provider) (rate(pakka_webhook_duration_seconds_count{status=~"200|5.."}[5m])) > 0.05
        for: 5m
        labels: { severity: page }
        annotations:
          summary: Signed {{ $labels.provider }} webhooks are not being recorded.
          runbook: docs/runbook.md#pakkawebhooksrefused

      - alert: PakkaWebhooksSlow
        expr: histogram_quantile(0.99, sum by (le) (rate(pakka_webhook_duration_seconds_bucket{status="200"}[5m]))) > 1
        for: 10m
        labels: { severity: ticket }
        annotations:
          summary: The slowest webhooks take over a second to record.
          runbook: docs/runbook.md#pakkawebhooksslow

      - alert: PakkaSignaturesFailing
        # Anyone can send a bad signature, so this never pages.
        expr: |
          sum by (provider) (increase(pakka_signature_failures_total[15m])) >= 5
            unless sum by (provider) (increase(pakka_webhook_duration_seconds_count{status="200"}[15m])) > 0
            unless sum by (provider) (increase(pakka_stale_signatures_total[15m])) > 0
        for: 5m
        labels: { severity: ticket }
        annotations:
          summary: Every {{ $labels.provider }} webhook is refused for its signature.
          runbook: docs/runbook.md#pakkasignaturesfailing

      - alert: PakkaClockAhead
        expr: sum by (provider) (increase(pakka_stale_signatures_total[15m])) >= 5
        for: 5m
        labels: { severity: ticket }
        annotations:
          summary: Good {{ $labels.provider }} signatures are too old by Pakka’s clock.
          runbook: docs/runbook.md#pakkaclockahead

      - alert: PakkaBankFailing
        expr: |
          sum by (provider) (rate(pakka_answer_duration_seconds_count{step!="ask_app", answer=~"unreachable|unknown"}[10m]))
            / sum by (provider) (rate(pakka_answer_duration_seconds_count{step!="ask_app"}[10m])) > 0.5
        for: 5m
        labels: { severity: ticket }
        annotations:
          summary: Most calls to {{ $labels.provider }} get no usable answer.
          runbook: docs/runbook.md#pakkabankfailing

      - alert: PakkaCaseWaiting
        expr: max(pakka_open_case_oldest_age_seconds) > 86400 or max(pakka_stalled{cause="cases_untold"}) == 1
        for: 5m
        labels: { severity: ticket }
        annotations:
          summary: A case has been open for a day, or nobody has been told of one.
          runbook: docs/runbook.md#pakkacasewaiting

      - alert: PakkaDeadlineNear
        expr: min by (reason) (pakka_open_case_deadline_timestamp_seconds) - time() < 2 * 86400
        labels: { severity: ticket }
        annotations:
          summary: An open {{ $labels.reason }} case is within two days of its deadline, or past it.
          runbook: docs/runbook.md#pakkadeadlinenear

      - alert: PakkaLeftPaused
        expr: max(pakka_pause_age_seconds) > 1800
        labels: { severity: page }
        annotations:
          summary: Charges, captures and refunds have been paused for {{ $value | humanizeDuration }}.
          runbook: docs/runbook.md#pakkaleftpaused
