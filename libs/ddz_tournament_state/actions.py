"""What players and staff do to a tournament. Each raises `Refused` where it cannot be done."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from ddz_runtime.config.rooms import Rooms
from ddz_runtime.http.refusals import Refused
from ddz_store import Store, health
from ddz_store.home.support.actions import is_repeat
from ddz_store.home.tournaments import entrants, heads
from ddz_store.home.tournaments.heads import StoredHead
from ddz_store.policy import TOURNAMENTS_ENTERED, TOURNAMENTS_ORGANISED
from ddz_tournament_state.head import Head, read_head
from ddz_tournament_state.making import Wanted, first_change, new_head

_MOST_TRIES = 8
_WHY_NOT = {
    "already_entered": "You have joined this tournament already.",
    "not_entered": "That player is not an entrant of this tournament.",
    "tournament_full": "This tournament is full.",
    "entry_closed": "Half of this tournament's rounds have begun, so nobody new can join.",
    "removed": "You have been removed from this tournament.",
    "not_open": "This tournament has started already.",
    "has_ended": "This tournament has ended.",
    "too_few": "A tournament needs two entrants to start.",
    "too_many_tournaments": (
        f"You have {TOURNAMENTS_ORGANISED} unfinished tournaments. Call one off, or let it end."
    ),
    "too_many_entered": f"You are in {TOURNAMENTS_ENTERED} unfinished tournaments. Leave one.",
    "server_has_enough": "The server has all the unfinished tournaments that it has room for.",
}


@dataclass(frozen=True)
class Player:
    id: str


@dataclass(frozen=True)
class Staff:
    # Gives the log's entry for a tournament's id.
    entry: Callable[[str], str]


async def create(
    store: Store, random: Random, rooms: Rooms, wanted: Wanted, by: Player | Staff
) -> str:
    """Returns its id."""
    if (await store.condition()).is_nearly_full:
        raise Refused("server_full")
    tick = await health.tick(store)
    organiser = by.id if isinstance(by, Player) else None
    head = new_head(wanted, rooms, organiser, tick.now - tick.clock_offset_ms)
    change = first_change(head, random)
    change.entry = _entry(by, head.id)
    outcome = await heads.commit(store, change)
    if outcome == "repeated":
        raise Refused("cannot_do", message="That tournament has been made.", cause="repeated")
    _check(outcome)
    return head.id


async def join(store: Store, id: str, player: str, entropy: str | None) -> None:
    _check(await entrants.join(store, id=id, player=player, entropy=entropy))


async def leave(store: Store, id: str, player: str) -> None:
    _check(await entrants.leave(store, id=id, player=player))


async def remove(store: Store, id: str, player: str, by: Player | Staff) -> None:
    await _load(store, id, by)
    _check(await entrants.remove(store, id=id, player=player, entry=_entry(by, id)))


async def start(store: Store, random: Random, id: str, by: Player | Staff) -> None:
    def apply(head: Head, stored: StoredHead) -> None:
        _check("not_open" if head.stage != "open" else "too_few" if stored.entrants < 2 else "done")
        head.start(stored)

    await _change(store, random, id, by, apply)


async def call_off(store: Store, random: Random, id: str, by: Player | Staff) -> None:
    """Games that are on are played to their end."""
    await _change(store, random, id, by, lambda head, stored: head.end("called_off", stored))


async def _change(
    store: Store,
    random: Random,
    id: str,
    by: Player | Staff,
    apply: Callable[[Head, StoredHead], None],
) -> None:
    if (entry := _entry(by, id)) and await is_repeat(store, entry):
        return
    outcome = "conflict"
    for _ in range(_MOST_TRIES):
        head, stored = await _load(store, id, by)
        apply(head, stored)
        change = head.change(stored.version, random)
        change.entry = entry
        if (outcome := await heads.commit(store, change)) != "conflict":
            break
    _check(outcome)


async def _load(store: Store, id: str, by: Player | Staff) -> tuple[Head, StoredHead]:
    stored = await heads.read(store, id=id)
    if stored is None:
        raise _refusal("has_ended")
    head = read_head(stored.state)
    if isinstance(by, Player) and by.id != head.organiser:
        message = "Only the tournament's organiser may do that."
        raise Refused("forbidden", message=message, cause="not_organiser")
    if head.is_over:
        raise _refusal("has_ended")
    return head, stored


def _entry(by: Player | Staff, id: str) -> str | None:
    return by.entry(id) if isinstance(by, Staff) else None


def _check(outcome: str) -> None:
    if outcome not in ("done", "repeated"):
        raise _refusal(outcome)


def _refusal(cause: str) -> Refused:
    if cause in _WHY_NOT:
        return Refused("cannot_do", message=_WHY_NOT[cause], cause=cause)
    return Refused("unavailable" if cause == "conflict" else cause)
