"""Sends a request's timeline as one trace. This is imported only where traces are wanted.

Every span has ended before it is made. So they go straight to the SDK's exporting processor, which
costs far less than starting and ending each with a tracer. No tracer provider is set either, so
FastAPI does not trace URLs with their codes.
"""

import atexit
from collections.abc import Mapping
from importlib.metadata import version

from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
from opentelemetry.sdk.resources import OTELResourceDetector, Resource
from opentelemetry.sdk.trace import ReadableSpan
from opentelemetry.sdk.trace.export import BatchSpanProcessor
from opentelemetry.sdk.trace.id_generator import RandomIdGenerator
from opentelemetry.sdk.util.instrumentation import InstrumentationScope
from opentelemetry.trace import (
    SpanContext,
    SpanKind,
    Status,
    StatusCode,
    TraceFlags,
    format_trace_id,
)

from ddz_protocol.internal.deliveries import Period
from ddz_runtime.timing.stages import Timeline

_NANOSECONDS = 10**9
_SAMPLED = TraceFlags(TraceFlags.SAMPLED)
_SCOPE = InstrumentationScope("ddz")
_FAILED, _NOT_FAILED = Status(StatusCode.ERROR), Status(StatusCode.UNSET)


class Traces:
    def __init__(self) -> None:
        defaults = {"service.name": "ddz-gateway", "service.version": version("ddz")}
        self._resource = Resource.create(defaults).merge(OTELResourceDetector().detect())
        self._ids = RandomIdGenerator()
        self._processor = BatchSpanProcessor(OTLPSpanExporter())
        atexit.register(self._processor.shutdown)

    def send(
        self, name: str, timeline: Timeline, facts: Mapping[str, str | int], failed: bool
    ) -> str:
        """Returns the trace's id. A thread exports it, and drops spans if its queue is full."""
        attributes = {f"ddz.{fact}": value for fact, value in facts.items()}
        status = _FAILED if failed else _NOT_FAILED
        root = self._add(name, timeline.period, None, SpanKind.SERVER, attributes, status)
        for stage in timeline.stages:
            parent = self._add(stage.name, stage.period, root, SpanKind.INTERNAL)
            for wait in stage.redis:
                self._add("redis", wait, parent, SpanKind.CLIENT)
        return format_trace_id(root.trace_id)

    def _add(
        self,
        name: str,
        period: Period,
        parent: SpanContext | None,
        kind: SpanKind,
        attributes: Mapping[str, str | int] | None = None,
        status: Status = _NOT_FAILED,
    ) -> SpanContext:
        trace_id = parent.trace_id if parent else self._ids.generate_trace_id()
        context = SpanContext(trace_id, self._ids.generate_span_id(), False, _SAMPLED)
        span = ReadableSpan(
            name,
            context,
            parent,
            self._resource,
            attributes,
            kind=kind,
            status=status,
            start_time=round(period[0] * _NANOSECONDS),
            end_time=round(period[1] * _NANOSECONDS),
            instrumentation_scope=_SCOPE,
        )
        self._processor.on_end(span)
        return context
