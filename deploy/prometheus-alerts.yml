groups:
  - name: fairtable
    rules:
      - alert: NobodyServes
        expr: max by (name) (max_over_time(fairtable_serving[1h])) unless on (name) fairtable_serving == 1
        for: 30s
        annotations:
          summary: "No process serves {{ $labels.name }}."
      - alert: StoreFailing
        expr: fairtable_store_failing == 1
        for: 15s
        annotations:
          summary: "{{ $labels.instance }} cannot commit. Any clocks that it keeps are stopped."
      - alert: BusAway
        expr: fairtable_bus_away == 1
        for: 2m
        annotations:
          summary: "{{ $labels.instance }} cannot reach NATS. Facts are a second late."
      - alert: ClockDiffers
        expr: fairtable_clock_difference_seconds != 0
        for: 1m
        annotations:
          summary: "The clock of {{ $labels.instance }} is {{ $value }} s ahead of site time."
      - alert: CutOff
        expr: fairtable_cut_off == 1
        for: 1m
        annotations:
          summary: "{{ $labels.instance }} cannot follow {{ $labels.producer }}."
      - alert: FactSetAside
        expr: delta(fairtable_facts_set_aside[1h]) > 0
        for: 0s
        annotations:
          summary: "{{ $labels.instance }} could not handle a fact of {{ $labels.producer }}."
      - alert: SlowMoves
        expr: histogram_quantile(0.99, sum by (le) (rate(fairtable_action_seconds_bucket[1m]))) > 0.5
        for: 2m
        annotations:
          summary: "One move in a hundred waits over half a second for its receipt."
      - alert: NothingIsSent
        # One dead address is no fault of the site's, so this needs several failures and no success.
        expr: >-
          sum by (queue) (increase(fairtable_sends_total{outcome=~"retried|failed"}[30m])) >= 5
          unless sum by (queue) (increase(fairtable_sends_total{outcome="sent"}[30m])) > 0
        for: 5m
        annotations:
          summary: "Every attempt to send by {{ $labels.queue }} has failed for half an hour. Play is not affected."
      - alert: SendQueueFull
        expr: sum by (queue) (increase(fairtable_sends_total{outcome="no_room"}[10m])) > 0
        for: 0s
        annotations:
          summary: "The {{ $labels.queue }} queue had no room, so something was not sent. Play is not affected."
