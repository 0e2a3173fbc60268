"""Which sockets a gateway has room for. One that has not said `hello` gives way to a player."""

import asyncio
from collections import OrderedDict

from ddz_gateway.sockets.client import Client
from ddz_protocol.public.errors import Close
from ddz_runtime.config.settings import Settings
from ddz_runtime.process import metrics

# Silent sockets that may be open beyond the limit. Without them, a flood of new sockets would push
# a player's out before their `hello` had crossed the network.
_SPARE_SOCKETS = 1_000


class Admission:
    def __init__(self, settings: Settings) -> None:
        self._most = settings.max_sockets
        self._most_from_an_address = settings.sockets_per_address
        metrics.SOCKET_LIMIT.set(self._most)
        # All three hold sockets, oldest first. Closing a socket leads to `remove` at once.
        self._open: dict[Client, None] = {}
        self._silent: OrderedDict[Client, None] = OrderedDict()
        self._by_address: dict[str, list[Client]] = {}
        self.has_sockets = asyncio.Event()

    def make_room(self, address: str) -> str | None:
        """Returns None if a new socket may open, and otherwise the reason why not."""
        if self._is_full_of_players:
            return "this gateway is full"
        neighbours = self._by_address.get(address, ())
        if neighbours and len(neighbours) >= self._most_from_an_address:
            silent = next((client for client in neighbours if client in self._silent), None)
            if silent is None:
                return "too many sockets from this address"
            _turn_out(silent)
        elif len(self._open) >= self._most + _SPARE_SOCKETS:
            _turn_out(next(iter(self._silent)))
        return None

    def add(self, client: Client) -> None:
        self._open[client] = self._silent[client] = None
        self.has_sockets.set()
        metrics.SOCKETS.inc()
        if self._most_from_an_address:
            self._by_address.setdefault(client.address, []).append(client)

    def take_hello(self, client: Client) -> bool:
        """If players have filled the gateway since the socket opened, it is closed instead."""
        if self._is_full_of_players:
            _turn_out(client)
            return False
        del self._silent[client]
        if len(self._open) > self._most:
            _turn_out(next(iter(self._silent)))
        return True

    def remove(self, client: Client) -> None:
        del self._open[client]
        self._silent.pop(client, None)
        if not self._open:
            self.has_sockets.clear()
        metrics.SOCKETS.dec()
        if neighbours := self._by_address.get(client.address):
            neighbours.remove(client)
            if not neighbours:
                del self._by_address[client.address]

    def close_all(self, reason: str) -> None:
        for client in list(self._open):
            client.close(Close.RESTARTING, reason)

    @property
    def _is_full_of_players(self) -> bool:
        return len(self._open) - len(self._silent) >= self._most


def _turn_out(client: Client) -> None:
    client.close(Close.TRY_AGAIN, "there is no room for this socket")
