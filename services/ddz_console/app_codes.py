"""The codes of a one-time-password app (RFC 6238), as every such app makes them by default."""

import hmac
import time
import unicodedata
from base64 import b32decode, b32encode
from random import Random
from urllib.parse import quote

_STEP_SECONDS = 30
_DIGITS = 6


def new_secret(random: Random) -> str:
    return b32encode(random.randbytes(20)).decode()


def link_for_app(secret: str, issuer: str, name: str) -> str:
    issuer = quote(issuer, safe="")
    return f"otpauth://totp/{issuer}:{quote(name)}?secret={secret}&issuer={issuer}"


def code_at(secret: str, step: int) -> str:
    digest = hmac.digest(b32decode(secret), step.to_bytes(8), "sha1")
    start = digest[-1] % 16
    number = int.from_bytes(digest[start : start + 4]) % 2**31
    return f"{number % 10**_DIGITS:0{_DIGITS}}"


def present_step() -> int:
    return int(time.time()) // _STEP_SECONDS


def step_of(secret: str, typed: str) -> int | None:
    """The step that the code is right for. One either way allows for slow hands and clocks."""
    code = "".join(unicodedata.normalize("NFKC", typed).split()).encode()
    now = present_step()
    steps = (now + 1, now, now - 1)
    return next((n for n in steps if hmac.compare_digest(code_at(secret, n).encode(), code)), None)
