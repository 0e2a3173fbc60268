"""Frames as the client sees them: plain JSON objects, so that new fields cost nothing."""

from typing import Any, Protocol

Frame = dict[str, Any]


class Observer(Protocol):
    """Sees a client's traffic, to log or check it. An exception from here stops the client."""

    def opened(self) -> None:
        """A new socket has replaced the last one."""

    def sent(self, frame: Frame) -> None:
        """A request is going out. `hello` holds the token, so take care when logging it."""

    def received(self, frame: Frame) -> None:
        """A frame has come, and the client has not yet acted on it."""
