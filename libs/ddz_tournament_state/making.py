"""A new tournament: what may be asked for, and the head that it begins with."""

import math
from dataclasses import dataclass
from random import Random
from typing import cast, get_args

from msgspec.structs import replace

from ddz_accounts.names import clean_name
from ddz_engine import commitment_of
from ddz_protocol.codes import new_code
from ddz_protocol.public.frames import Scoring
from ddz_protocol.public.tournaments import Repeat
from ddz_runtime.config.rooms import Rooms
from ddz_runtime.http.refusals import Refused
from ddz_store.home.tournaments.heads import HeadChange
from ddz_store.policy import MOST_ENTRANTS
from ddz_store.proofs import new_secret
from ddz_tournament_state.head import Head

MOST_NAME_CHARS = 40
# A start may be set this far ahead. One that has none lapses after as long.
MOST_DAYS_OPEN = 30
MOST_MS_OPEN = MOST_DAYS_OPEN * 86_400_000
_RANGES = {
    "rounds": (1, 9),
    "deals": (1, 6),
    "size": (2, MOST_ENTRANTS),
    "break_seconds": (0, 3600),
}


@dataclass(frozen=True)
class Wanted:
    name: str
    room: str
    rounds: int = 4
    deals: int = 3
    scoring: str = "chips"
    # Unix milliseconds.
    starts_at: float | None = None
    size: int = MOST_ENTRANTS
    break_seconds: float = 30
    repeats: str | None = None


def new_head(wanted: Wanted, rooms: Rooms, organiser: str | None, now: int) -> Head:
    """It has no id or commitment until `first_change`. Raises `Refused`."""
    name = clean_name(wanted.name, MOST_NAME_CHARS)
    room = rooms.get(wanted.room.strip())
    if room is None:
        raise _malformed("unknown_room", f"room: there is no such room; try {next(iter(rooms))}")
    for term, (least, most) in _RANGES.items():
        if not least <= getattr(wanted, term) <= most:
            raise _malformed(f"bad_{term}", f"{term}: give a number from {least} to {most:,}")
    starts_at = _start_of(wanted, now)
    repeats = wanted.repeats and _one_of("repeats", wanted.repeats, get_args(Repeat))
    if repeats and starts_at is None:
        raise _malformed("bad_repeats", "repeats: one that repeats needs a time to start at")
    return Head(
        id="",
        name=name,
        organiser=organiser,
        room=room.id,
        # Three passes are a deal, so that all tables play as many.
        terms=replace(room.terms(practice=True), redeal=False),
        rounds=wanted.rounds,
        deals=wanted.deals,
        scoring=cast("Scoring", _one_of("scoring", wanted.scoring, get_args(Scoring))),
        size=wanted.size,
        break_ms=round(wanted.break_seconds * 1000),
        repeats=cast("Repeat | None", repeats or None),
        created_at=now,
        starts_at=starts_at,
        commitment="",
    )


def first_change(head: Head, random: Random) -> HeadChange:
    """Gives the head its id, and commits it to a secret."""
    secret = new_secret(random)
    head.id, head.commitment = new_code(random), commitment_of(secret)
    change = head.change("", random)
    change.secret = secret
    return change


def _start_of(wanted: Wanted, now: int) -> int | None:
    if wanted.starts_at is None:
        return None
    if not wanted.starts_at > now:
        message = f"starts_at: that is in the past. It is in Unix milliseconds, and now is {now}"
        raise _malformed("start_in_past", message)
    if wanted.starts_at > now + MOST_MS_OPEN:
        raise _malformed("start_too_far", f"starts_at: at most {MOST_DAYS_OPEN} days from now")
    return math.ceil(wanted.starts_at)


def _one_of(term: str, typed: str, allowed: tuple[str, ...]) -> str:
    if (plain := typed.strip().lower()) not in allowed:
        raise _malformed(f"bad_{term}", f"{term}: give {' or '.join(allowed)}")
    return plain


def _malformed(cause: str, message: str) -> Refused:
    return Refused("malformed", message=message, cause=cause)
