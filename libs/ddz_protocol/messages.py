"""How a message is written: one JSON object, with its `type` first.

Messages are msgspec structs, which are checked as they are read. A move makes about a dozen, and as
pydantic models they were the largest part of its cost.
"""

from msgspec import DecodeError, Struct
from msgspec.json import Encoder

# Every message between services carries the first. A new field with a default needs no new number,
# since unknown fields are ignored. For anything else, one release learns to read the next number,
# and only the release after it writes that, so that any two in a row can run side by side.
# A release with a new stored format needs no such care, since older services stop for it.
VERSION = 2
VERSIONS_READ = (2,)

# All that a decoder raises on bad input.
UNREADABLE = (DecodeError, UnicodeError, RecursionError)

to_line = Encoder().encode


class Message(Struct, tag_field="type"):
    @property
    def type(self) -> str:
        return str(self.__struct_config__.tag)


def to_text(value: object) -> str:
    return to_line(value).decode()
