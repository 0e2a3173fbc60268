"""Reads from OpenTelemetry's variables how many requests to trace, without importing its SDK."""

from collections.abc import Mapping

from ddz_runtime.process.logs import log


def share_to_trace(environment: Mapping[str, str]) -> float:
    """From 0 to 1. A variable that cannot be followed turns traces off, and never stops play."""

    def read(*names: str, default: str = "") -> str:
        values = (environment.get(f"OTEL_{name}", "").strip().lower() for name in names)
        return next(filter(None, values), default)

    def refuse(problem: str) -> float:
        log.warning("no traces are sent", reason=problem)
        return 0

    endpoint = read("EXPORTER_OTLP_TRACES_ENDPOINT", "EXPORTER_OTLP_ENDPOINT")
    exporters = [one.strip() for one in read("TRACES_EXPORTER", default="otlp").split(",")]
    if not endpoint or read("SDK_DISABLED") == "true" or "none" in exporters:
        return 0
    if "otlp" not in exporters:
        return refuse("OTEL_TRACES_EXPORTER must be otlp or none")
    if not endpoint.startswith(("http://", "https://")):
        return refuse("OTEL_EXPORTER_OTLP_ENDPOINT must be a URL, such as http://collector:4318")
    protocol = read("EXPORTER_OTLP_TRACES_PROTOCOL", "EXPORTER_OTLP_PROTOCOL")
    if protocol not in ("", "http/protobuf"):
        return refuse("OTEL_EXPORTER_OTLP_PROTOCOL must be http/protobuf, usually on port 4318")

    # Every trace begins at the gateway, so there is never a parent to follow.
    sampler = read("TRACES_SAMPLER", default="always_on").removeprefix("parentbased_")
    if sampler in ("always_on", "always_off"):
        return float(sampler == "always_on")
    if sampler != "traceidratio":
        return refuse("OTEL_TRACES_SAMPLER must be always_on, always_off or traceidratio")
    try:
        share = float(read("TRACES_SAMPLER_ARG", default="1"))
    except ValueError:
        share = -1
    if not 0 <= share <= 1:
        return refuse("OTEL_TRACES_SAMPLER_ARG must be a number from 0 to 1, such as 0.01")
    return share
