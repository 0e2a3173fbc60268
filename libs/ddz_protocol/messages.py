"""How a message is written: one JSON object, with its `type` first.

Messages are msgspec structs, which are checked as they are read. A move makes about a dozen, and as
pydantic models they were the largest part of its cost.
"""

from msgspec import DecodeError, Struct
from msgspec.json import Encoder

# All that a decoder raises on bad input.
UNREADABLE = (DecodeError, UnicodeError, RecursionError)

to_line = Encoder().encode


class Message(Struct, tag_field="type"):
    @property
    def type(self) -> str:
        return str(self.__struct_config__.tag)


def to_text(value: object) -> str:
    return to_line(value).decode()
