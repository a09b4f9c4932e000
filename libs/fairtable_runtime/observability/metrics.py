"""What is counted for Prometheus. No label holds an id or anything that a user wrote."""

from prometheus_client import Counter, Gauge, Histogram, disable_created_metrics

disable_created_metrics()  # type: ignore[no-untyped-call]
_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 30)

SERVING = Gauge("fairtable_serving", "1 if this process serves its name, 0 on standby", ["name"])
EVENTS = Counter("fairtable_events", "Events committed", ["topic"])
COMMITS = Histogram("fairtable_commit_seconds", "One synced transaction", buckets=_SECONDS)
STORE_FAILING = Gauge("fairtable_store_failing", "1 while the store refuses commits, or is slow to make them")
BUS_AWAY = Gauge("fairtable_bus_away", "1 while NATS cannot be reached")
CALLS = Histogram("fairtable_call_seconds", "gRPC calls answered", ["method", "code"], buckets=_SECONDS)
REQUESTS = Histogram(
    "fairtable_request_seconds", "HTTP requests, to the first byte", ["route", "status"], buckets=_SECONDS
)
ACTIONS = Histogram("fairtable_action_seconds", "From an action reaching a gateway to its receipt", buckets=_SECONDS)
FACT_AGE = Histogram("fairtable_fact_age_seconds", "How old facts are once handled", ["producer"], buckets=_SECONDS)
CUT_OFF = Gauge("fairtable_cut_off", "1 while a producer's facts cannot be consumed", ["producer"])
DEAD_LETTERS = Gauge("fairtable_facts_set_aside", "Dead letters: facts that could never be handled", ["producer"])
CLOCK_DIFFERENCE = Gauge("fairtable_clock_difference_seconds", "How far the wall clock is ahead of site time")
SENDS = Counter("fairtable_sends", "Pushes and mails, by how each attempt ended", ["queue", "outcome"])
SENDS_WAITING = Gauge("fairtable_sends_waiting", "Pushes and mails that are yet to be sent", ["queue"])
HELD = Gauge("fairtable_held", "What a service holds now", ["what"])
