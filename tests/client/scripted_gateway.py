"""A gateway whose every frame the test writes, for the faults that a real one rarely shows."""

import asyncio
import json
from contextlib import asynccontextmanager

from websockets.asyncio.server import serve

from tests.client.sample_frames import welcome


class Peer:
    """The server's end of one socket."""

    def __init__(self, socket):
        self.close = socket.close
        self._socket = socket

    async def receive(self, kind):
        request = json.loads(await self._socket.recv())
        assert request["type"] == kind
        return request

    async def send(self, *frames):
        for frame in frames:
            await self._socket.send(json.dumps(frame))

    async def answer(self, kind, frame):
        """Wait for such a request, answer it with `frame`, and return it."""
        request = await self.receive(kind)
        await self.send({**frame, "re": request["id"]})
        return request


class ScriptedGateway:
    def __init__(self):
        self.url = None
        self.records = {}
        self.arrivals = asyncio.Queue()

    @asynccontextmanager
    async def listening(self):
        async with serve(self._hold, "127.0.0.1", 0, process_request=self._serve_record) as server:
            self.url = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"
            yield self

    async def accept(self, *greeting):
        """Take the next socket, and answer its hello with these frames or a plain welcome."""
        peer = await self.arrivals.get()
        await peer.receive("hello")
        await peer.send(*greeting or [welcome()])
        return peer

    async def _hold(self, socket):
        self.arrivals.put_nowait(Peer(socket))
        await socket.wait_closed()

    def _serve_record(self, socket, request):
        if request.path == "/ws":
            return None
        if record := self.records.get(request.path.rpartition("/")[2]):
            return socket.respond(200, json.dumps(record))
        return socket.respond(404, json.dumps({"code": "not_found", "message": "No such game."}))
