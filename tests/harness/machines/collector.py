"""A real OpenTelemetry collector on loopback, and the spans that it has accepted and passed on."""

import gzip
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from importlib.util import find_spec
from pathlib import Path
from threading import Thread

from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest

from ddz_launcher.child import Child
from ddz_launcher.ports import LOOPBACK, accepts_connections, free_port


class Collector(Child):
    """Rotel, which takes OTLP at `url` and sends it on to `next_url`."""

    def __init__(self, next_url, folder):
        package = find_spec("rotel")
        assert package, "This needs a collector: run `make collector`"
        self._port = free_port()
        self.url = f"http://{LOOPBACK}:{self._port}"
        command = [
            *(Path(package.origin).with_name("rotel-agent"), "start"),
            *("--otlp-http-endpoint", f"{LOOPBACK}:{self._port}"),
            *("--otlp-grpc-endpoint", f"{LOOPBACK}:{free_port()}"),
            *("--otlp-exporter-endpoint", next_url, "--otlp-exporter-protocol", "http"),
        ]
        super().__init__("collector", command, log_folder=folder)

    def is_ready(self):
        return accepts_connections(self._port)


@contextmanager
def span_store():
    """Yields its URL, and a list that gains each `ResourceSpans` that is sent there."""
    received = []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = self.rfile.read(int(self.headers["Content-Length"]))
            body = gzip.decompress(body) if self.headers["Content-Encoding"] == "gzip" else body
            received.extend(ExportTraceServiceRequest.FromString(body).resource_spans)
            self.send_response(200)
            self.send_header("Content-Length", "0")
            self.end_headers()

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer((LOOPBACK, 0), Handler) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://{LOOPBACK}:{server.server_port}", received
        finally:
            server.shutdown()
