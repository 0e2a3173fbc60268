import json
import subprocess
import sys

import pytest
from structlog.testing import capture_logs

from ddz_protocol.internal.deliveries import BatchTimes
from ddz_runtime.bus.queues import BOT, Mail, gateway_queue, in_batches
from ddz_runtime.timing.batches import Timed
from ddz_runtime.timing.sampling import share_to_trace
from ddz_runtime.timing.stages import Timeline
from ddz_runtime.timing.stopwatch import Asked, Stopwatch

ENDPOINT = {"OTEL_EXPORTER_OTLP_ENDPOINT": "http://127.0.0.1:4318"}
RATIO = {**ENDPOINT, "OTEL_TRACES_SAMPLER": "parentbased_traceidratio"}


def stages_with_worker_ahead_by(skew):
    waits = [(first + skew, last + skew) for first, last in [(90, 95), (99, 103), (106, 108)]]
    return Timeline.of(100, 101, 112, BatchTimes("", (105 + skew, 110 + skew), waits)).seconds()


def test_waiting_behind_a_batch_that_redis_held_counts_as_redis():
    expected = {"batch": 1, "broker": 2, "worker": 3, "redis": 2 + 2, "return": 2}
    assert stages_with_worker_ahead_by(0) == expected


@pytest.mark.parametrize("skew", [-3600, -5, 5, 3600])
def test_the_stages_add_up_whatever_the_workers_clock_says(skew):
    stages = stages_with_worker_ahead_by(skew)
    assert (sum(stages.values()), stages["batch"], stages["worker"]) == (12, 1, 3)
    assert min(stages.values()) >= 0


@pytest.mark.parametrize("count", [1, 255, 256, 510, 511, 1000])
async def test_every_message_to_a_gateway_begins_with_the_batchs_times(count):
    async def handle(_commands):
        mail = Mail()
        mail.lines.update({gateway_queue("a"): [b"{}"] * count, BOT: [b"{}"]})
        return mail

    lines = (await Timed(handle)([])).lines
    for first, *rest in in_batches(lines[gateway_queue("a")]):
        assert json.loads(first)["type"] == "times"
        assert set(rest) == {b"{}"}
    assert (lines[gateway_queue("a")].count(b"{}"), lines[BOT]) == (count, [b"{}"])


def test_slow_moves_are_logged_once_a_second_and_the_rest_are_counted():
    stopwatch = Stopwatch()
    with capture_logs() as lines:
        for now in sorted([3, 4, 5] * 500):
            if stopwatch.wants(1, now, is_move=True):
                stopwatch.describe(Asked("play", "p", "t", 1, 1, 1, now))
    assert [line["others_unlogged"] for line in lines] == [0, 499, 499]


@pytest.mark.parametrize(
    ("environment", "share", "named"),
    [
        ({}, 0, ""),
        (ENDPOINT, 1, ""),
        ({"OTEL_EXPORTER_OTLP_TRACES_ENDPOINT": "https://127.0.0.1/v1/traces"}, 1, ""),
        ({**ENDPOINT, "OTEL_SDK_DISABLED": "True"}, 0, ""),
        ({**ENDPOINT, "OTEL_TRACES_EXPORTER": "none"}, 0, ""),
        ({**ENDPOINT, "OTEL_TRACES_SAMPLER": "always_off"}, 0, ""),
        ({**RATIO, "OTEL_TRACES_SAMPLER_ARG": " 0.01\n"}, 0.01, ""),
        ({**RATIO, "OTEL_TRACES_SAMPLER_ARG": "1%"}, 0, "SAMPLER_ARG"),
        ({**RATIO, "OTEL_TRACES_SAMPLER_ARG": "nan"}, 0, "SAMPLER_ARG"),
        ({**ENDPOINT, "OTEL_TRACES_SAMPLER": "xray"}, 0, "SAMPLER must"),
        ({**ENDPOINT, "OTEL_EXPORTER_OTLP_PROTOCOL": "grpc"}, 0, "PROTOCOL"),
        ({"OTEL_EXPORTER_OTLP_ENDPOINT": "127.0.0.1:4318"}, 0, "ENDPOINT"),
    ],
)
def test_the_standard_variables_are_followed_or_the_log_says_why_not(environment, share, named):
    with capture_logs() as lines:
        assert share_to_trace(environment) == share
    assert [named in line["reason"] for line in lines] == ([True] if named else [])


def test_a_gateway_without_traces_does_not_import_the_sdk():
    program = """
import sys, ddz_cli.serve, ddz_runtime.process.lifecycle, ddz_gateway.service
from ddz_runtime.timing.stopwatch import Stopwatch
Stopwatch()
print([name for name in sys.modules if name.startswith(("opentelemetry.sdk", "google"))])
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "[]\n"
