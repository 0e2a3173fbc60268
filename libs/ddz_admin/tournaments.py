"""Staff make tournaments for the lobby, and may run anybody's."""

from random import SystemRandom

from msgspec import to_builtins

from ddz_admin.acting import Acting
from ddz_admin.looking import Found, Looking
from ddz_protocol.internal.errors import Unavailable
from ddz_runtime.config.rooms import Rooms
from ddz_store.home.tournaments import heads
from ddz_store.home.tournaments.heads import StoredHead
from ddz_store.policy import MOST_ENTRANTS
from ddz_tournament_state import actions, spreadsheet
from ddz_tournament_state.making import Wanted as Wanted
from ddz_tournament_state.reading import Reader, Reading, as_stored, listed

_ENDED_LISTED = 50


async def create(acting: Acting, rooms: Rooms, wanted: Wanted, reason: str = "") -> Found:
    by = _staff(acting, "tournament-create", reason, name=wanted.name)
    id = await actions.create(acting.store, SystemRandom(), rooms, wanted, by)
    return await show(acting.looking, id)


async def start(acting: Acting, given: str, reason: str = "") -> Found:
    by, id = _staff(acting, "tournament-start", reason), await _find(acting, given)
    await actions.start(acting.store, SystemRandom(), id, by)
    return await show(acting.looking, id)


async def call_off(acting: Acting, given: str, reason: str = "") -> Found:
    """Calling off the open one of a series ends the series."""
    by, id = _staff(acting, "tournament-call-off", reason), await _find(acting, given)
    await actions.call_off(acting.store, SystemRandom(), id, by)
    return await show(acting.looking, id)


async def remove(acting: Acting, given: str, player: str, reason: str = "") -> Found:
    """The player by id, which may be a deleted account's; or by name."""
    acting.check_reason(reason)
    reading = await _read(acting.looking, given)
    if player not in reading.sheet.standing_of:
        player = await acting.looking.find_player(player)
    by = _staff(acting, "tournament-remove", reason, player=player)
    await actions.remove(acting.store, reading.head.id, player, by)
    return await show(acting.looking, given)


async def show(looking: Looking, given: str) -> Found:
    """As anybody may see it, with all of its standings and none of its games."""
    found: Found = to_builtins(
        (await _read(looking, given)).tournament(range(MOST_ENTRANTS), range(0))
    )
    return found


async def standings_csv(looking: Looking, given: str) -> str:
    return spreadsheet.standings_csv((await _read(looking, given)).sheet)


async def list_all(looking: Looking) -> Found:
    """The unfinished, the earliest first; and then the latest that have ended."""
    store, is_away = looking.store, False
    read = await heads.read_many(store, await heads.list_ids(store))
    stored = [one for one in read if isinstance(one, StoredHead)]
    try:
        archived = await looking.history.list_tournaments(_ENDED_LISTED) if looking.history else []
    except Unavailable:
        archived, is_away = [], True
    stored += [as_stored(head, entrants) for head, entrants in archived]
    found = {one.id: one for one in await listed(store, stored)}.values()
    ended = sorted((one for one in found if one.ended_at), key=lambda one: -(one.ended_at or 0))
    shown = [*(one for one in found if not one.ended_at), *ended[:_ENDED_LISTED]]
    return {"tournaments": to_builtins(shown), "database_away": is_away}


async def _read(looking: Looking, given: str) -> Reading:
    return await Reader(looking.store, looking.history).read(given)


async def _find(acting: Acting, given: str) -> str:
    return await Reader(acting.store, acting.looking.history).find_id(given)


def _staff(acting: Acting, action: str, reason: str, **details: object) -> actions.Staff:
    acting.check_reason(reason)
    return actions.Staff(lambda id: acting.entry(action, id, reason, **details))
