"""OpenTelemetry traces, if a collector is named. Otherwise nothing is loaded, and a span costs one test."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext

HEADER = "traceparent"
_NOTHING = nullcontext()


class _Tracer:
    def __init__(self, service: str) -> None:
        from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
        from opentelemetry.sdk.resources import Resource
        from opentelemetry.sdk.trace import TracerProvider
        from opentelemetry.sdk.trace.export import BatchSpanProcessor
        from opentelemetry.trace import get_current_span
        from opentelemetry.trace.propagation.tracecontext import TraceContextTextMapPropagator

        provider = TracerProvider(resource=Resource.create({"service.name": service, "service.namespace": "fairtable"}))
        provider.add_span_processor(BatchSpanProcessor(OTLPSpanExporter(timeout=2)))
        self.tracer, self.wire = provider.get_tracer("fairtable"), TraceContextTextMapPropagator()
        self.stop: Callable[[], None] = provider.shutdown
        self.rename: Callable[[str], None] = lambda name: get_current_span().update_name(name)


_tracer: _Tracer | None = None


def start(service: str) -> None:
    global _tracer
    _tracer = _Tracer(service)


def stop() -> None:
    """Sends the last spans. The library leaves that to `atexit`, which a forked service does not run."""
    if _tracer:
        _tracer.stop()


def span(name: str) -> AbstractContextManager[object]:
    """The start of a new trace. A span has only its name and times, so it can give nothing away."""
    return _NOTHING if _tracer is None else _span(_tracer, name, "")


def span_under(parent: str, name: str) -> AbstractContextManager[object]:
    """Goes on with a trace from another process, if there is one."""
    return _NOTHING if _tracer is None or not parent else _span(_tracer, name, parent)


def rename(name: str) -> None:
    if _tracer:
        _tracer.rename(name)


def current() -> str:
    """For the next process: the W3C `traceparent` of the span that we are in, or "" if it is not being kept."""
    if _tracer is None:
        return ""
    carrier: dict[str, str] = {}
    _tracer.wire.inject(carrier)
    parent = carrier.get(HEADER, "")
    return parent if parent and int(parent[-2:], 16) & 1 else ""


def _span(tracer: _Tracer, name: str, parent: str) -> AbstractContextManager[object]:
    from opentelemetry.context import Context

    context = tracer.wire.extract({HEADER: parent}, Context())
    return tracer.tracer.start_as_current_span(name, context, record_exception=False, set_status_on_exception=False)
