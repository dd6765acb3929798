"""The Prometheus metrics that each web process keeps about itself."""

from prometheus_client import Counter, Gauge, Histogram

SOCKETS = Gauge("openfour_sockets", "Open WebSockets in this process.")
LONGEST_COLLECTION = Gauge(
    "openfour_longest_gc_seconds", "The longest that garbage collection has stopped this process."
)
REQUESTS = Counter(
    "openfour_requests", "HTTP requests that this process answered.", ["method", "route", "status"]
)
REQUEST_SECONDS = Histogram(
    "openfour_request_seconds",
    "The time to answer a request in this process, without a long poll's wait.",
    buckets=(0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10),
)
_ERRORS = Counter("openfour_errors", "Requests and frames that failed in this process.", ["cause"])
OUTAGES, BUGS = _ERRORS.labels("outage"), _ERRORS.labels("bug")
MOVE_SECONDS = Histogram(
    "openfour_move_seconds",
    "From reading a player's move to its being on disk, in this process.",
    buckets=(0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5),
)
