"""Parses a few connections' requests in each round of the event loop, in the order that they came.

A thousand requests that arrive together would otherwise hold up every game for a tenth of a second.
"""

import asyncio
from collections import OrderedDict
from collections.abc import Callable

Parse = Callable[[bytes], None]

_PARSED_IN_A_ROUND = 2


class ParsingTurns:
    def __init__(self, most_bytes: int) -> None:
        """A connection that has sent more than `most_bytes` is parsed at once, to bound memory."""
        self._most_bytes = most_bytes
        self._unparsed: OrderedDict[Parse, bytes] = OrderedDict()
        self._parsed_in_round = 0

    def add(self, parse: Parse, data: bytes) -> None:
        self._unparsed[parse] = self._unparsed.get(parse, b"") + data
        if len(self._unparsed[parse]) > self._most_bytes:
            parse(self._unparsed.pop(parse))
        else:
            self._parse_some()

    def discard(self, parse: Parse) -> None:
        self._unparsed.pop(parse, None)

    def _parse_some(self) -> None:
        while self._unparsed and self._parsed_in_round < _PARSED_IN_A_ROUND:
            if not self._parsed_in_round:
                asyncio.get_running_loop().call_soon(self._begin_round)
            self._parsed_in_round += 1
            parse, data = self._unparsed.popitem(last=False)
            parse(data)

    def _begin_round(self) -> None:
        self._parsed_in_round = 0
        self._parse_some()
