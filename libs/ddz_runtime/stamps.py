"""The Python side of `lua/stamps.lua`."""

from typing import Literal, NamedTuple

from ddz_protocol.errors import Refusal

Verdict = Literal["stale", "again", "repeat", "new"]


class StampOutcome(NamedTuple):
    refusal: Refusal | None = None
    detail: str = ""

    @classmethod
    def parse(cls, stored: str) -> "StampOutcome":
        code, _, detail = stored.partition(":")
        return cls(None if code == "ok" else Refusal(code), detail)

    def __str__(self) -> str:
        return f"{self.refusal or 'ok'}:{self.detail}".removesuffix(":")
