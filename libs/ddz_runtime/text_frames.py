"""WebSocket frames that hold a whole text message, as all of a game's do.

The `websockets` core takes several times as long over each, so it is left everything else: the
handshake, pings, closes, fragments, and whatever is not valid.
"""

from struct import Struct

from websockets.frames import apply_mask  # type: ignore[attr-defined]

WHOLE_TEXT = 0x81
_MASKED = 0x80
_SHORT, _MEDIUM, _LONG = Struct("!BB"), Struct("!BBH"), Struct("!BBQ")


def server_frame(text: bytes) -> bytes:
    size = len(text)
    if size < 126:
        return _SHORT.pack(WHOLE_TEXT, size) + text
    if size < 65_536:
        return _MEDIUM.pack(WHOLE_TEXT, 126, size) + text
    return _LONG.pack(WHOLE_TEXT, 127, size) + text


def measure_frame(data: bytes, start: int) -> tuple[int, int]:
    """Where the payload of the frame at `start` begins and ends; past the data if it is partial."""
    if len(data) < start + 2:
        return start + 2, start + 2
    second = data[start + 1]
    size, begin = second & 0x7F, start + 2
    if size >= 126:
        begin += 2 if size == 126 else 8
        size = int.from_bytes(data[start + 2 : begin]) if len(data) >= begin else 0
    if second & _MASKED:
        begin += 4
    return begin, begin + size


def client_text(data: bytes, start: int, begin: int, end: int) -> bytes | None:
    """The message, if this frame is a client's whole text."""
    if data[start] != WHOLE_TEXT or not data[start + 1] & _MASKED:
        return None
    return apply_mask(data[begin:end], data[begin - 4 : begin])
