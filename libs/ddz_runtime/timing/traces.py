"""Sends a request's timeline as one trace. This is imported only where traces are wanted."""

from collections.abc import Mapping
from importlib.metadata import version

from opentelemetry.context import Context
from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
from opentelemetry.sdk.resources import OTELResourceDetector, Resource
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import BatchSpanProcessor
from opentelemetry.sdk.trace.sampling import ALWAYS_ON
from opentelemetry.trace import SpanKind, StatusCode, format_trace_id, set_span_in_context

from ddz_runtime.timing.stages import Timeline

_NANOSECONDS = 10**9


class Traces:
    def __init__(self) -> None:
        defaults = {"service.name": "ddz-gateway", "service.version": version("ddz")}
        resource = Resource.create(defaults).merge(OTELResourceDetector().detect())
        # The provider is not made global, or FastAPI would trace every URL with its codes.
        # Requests come here already sampled.
        provider = TracerProvider(ALWAYS_ON, resource)
        provider.add_span_processor(BatchSpanProcessor(OTLPSpanExporter()))
        self._start_span = provider.get_tracer("ddz").start_span

    def send(
        self, name: str, timeline: Timeline, facts: Mapping[str, str | int], failed: bool
    ) -> str:
        """Returns the trace's id. A thread exports it, and drops it if its queue is full."""
        attributes = {f"ddz.{fact}": value for fact, value in facts.items()}
        asked, ended = map(_nanoseconds, timeline.period)
        root = self._start_span(name, Context(), SpanKind.SERVER, attributes, start_time=asked)
        in_root = set_span_in_context(root)
        for stage in timeline.stages:
            start, end = map(_nanoseconds, stage.period)
            span = self._start_span(stage.name, in_root, start_time=start)
            for first, last in stage.redis:
                in_stage, began = set_span_in_context(span), _nanoseconds(first)
                wait = self._start_span("redis", in_stage, SpanKind.CLIENT, start_time=began)
                wait.end(_nanoseconds(last))
            span.end(end)
        if failed:
            root.set_status(StatusCode.ERROR)
        root.end(ended)
        return format_trace_id(root.get_span_context().trace_id)


def _nanoseconds(seconds: float) -> int:
    return round(seconds * _NANOSECONDS)
