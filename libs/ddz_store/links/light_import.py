"""Imports redis-py without OpenTelemetry's SDK.

It would load the SDK wherever that is installed, for metrics that ddz does not use. Every process
would then start later and be larger, with traces off.
"""

import sys
from importlib import import_module

_SDK = "opentelemetry.sdk.metrics"

if _SDK not in sys.modules:
    sys.modules[_SDK] = None  # type: ignore[assignment]
    import_module("redis")
    del sys.modules[_SDK]
