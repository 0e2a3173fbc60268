"""Parses a few connections' requests in each round of the event loop, in the order that they came.

A thousand requests that arrive together would otherwise hold up every game for a tenth of a second.
"""

import asyncio
from collections import OrderedDict
from collections.abc import Callable

Parse = Callable[[bytes], None]

_PARSED_IN_A_ROUND = 4


class ParsingTurns:
    def __init__(self, most_bytes: int) -> None:
        """A connection that has sent more than `most_bytes` is parsed at once, to bound memory."""
        self._most_bytes = most_bytes
        self._unparsed: OrderedDict[Parse, bytes] = OrderedDict()
        self._next_round: asyncio.Handle | None = None

    def add(self, parse: Parse, data: bytes) -> None:
        self._unparsed[parse] = self._unparsed.get(parse, b"") + data
        if len(self._unparsed[parse]) > self._most_bytes:
            parse(self._unparsed.pop(parse))
        elif not self._next_round:
            self._next_round = asyncio.get_running_loop().call_soon(self._parse_some)

    def discard(self, parse: Parse) -> None:
        self._unparsed.pop(parse, None)

    def _parse_some(self) -> None:
        self._next_round = None
        if self._unparsed:
            # First, so that one connection's failure strands no other.
            self._next_round = asyncio.get_running_loop().call_soon(self._parse_some)
        for _ in range(min(_PARSED_IN_A_ROUND, len(self._unparsed))):
            parse, data = self._unparsed.popitem(last=False)
            parse(data)
