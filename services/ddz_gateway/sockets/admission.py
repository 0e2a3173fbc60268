"""Which sockets a gateway has room for. One that has not said `hello` gives way to a player."""

from collections import OrderedDict

from ddz_gateway.sockets.presence import Caller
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
        self._open: dict[Caller, None] = {}
        self._silent: OrderedDict[Caller, None] = OrderedDict()
        self._by_address: dict[str, list[Caller]] = {}

    def make_room(self, address: str) -> str | None:
        """For a new socket. Returns why not, where there is none."""
        if self._is_full_of_players:
            return "this gateway is full"
        neighbours = self._by_address.get(address, ())
        if neighbours and len(neighbours) >= self._most_from_an_address:
            silent = next((caller for caller in neighbours if caller in self._silent), None)
            if silent is None:
                return "too many sockets from this address"
            _turn_out(silent)
        elif len(self._open) >= self._most + _SPARE_SOCKETS:
            _turn_out(next(iter(self._silent)))
        return None

    def add(self, caller: Caller) -> None:
        self._open[caller] = self._silent[caller] = None
        metrics.SOCKETS.inc()
        if self._most_from_an_address:
            self._by_address.setdefault(caller.address, []).append(caller)

    def take_hello(self, caller: Caller) -> bool:
        """If players have filled the gateway since the socket opened, it is closed instead."""
        if self._is_full_of_players:
            _turn_out(caller)
            return False
        del self._silent[caller]
        if len(self._open) > self._most:
            _turn_out(next(iter(self._silent)))
        return True

    def remove(self, caller: Caller) -> None:
        del self._open[caller]
        self._silent.pop(caller, None)
        metrics.SOCKETS.dec()
        if neighbours := self._by_address.get(caller.address):
            neighbours.remove(caller)
            if not neighbours:
                del self._by_address[caller.address]

    def close_all(self, reason: str) -> None:
        for caller in list(self._open):
            caller.close(Close.RESTARTING, reason)

    @property
    def _is_full_of_players(self) -> bool:
        return len(self._open) - len(self._silent) >= self._most


def _turn_out(caller: Caller) -> None:
    caller.close(Close.TRY_AGAIN, "there is no room for this socket")
