"""What the database says of all players together."""

import time

from ddz_admin.looking import Found, Looking
from ddz_history.periods import DAY_MS, date_of, today_in
from ddz_store.home.history import archive, people


async def stats(looking: Looking, days: int) -> Found:
    """Newest first."""
    with looking.database() as history:
        today = today_in(history.zone)
        wanted = range(today - days + 1, today + 1)
        totals = await history.list_days(wanted)
    sign_ups = await people.count_sign_ups(looking.store, first_day=wanted[0], last_day=wanted[-1])
    rows = [
        vars(day) | {"day": date_of(day.day).isoformat(), "sign_ups": signed_up}
        for day, signed_up in zip(totals, sign_ups, strict=True)
    ]
    backlog = await archive.measure_backlog(looking.store)
    return {"days": rows[::-1], "unarchived": backlog.games}


async def suspects(looking: Looking, days: int, least_games: int, count: int) -> Found:
    since = round(time.time() * 1000) - days * DAY_MS
    with looking.database() as history:
        pairs = await history.list_suspects(since, least_games, count)
    listed = [player for pair in pairs for player in (pair.giver, pair.taker) if player]
    named = await people.find(looking.store, listed)

    def describe(role: str, player: str | None) -> Found:
        person = named.get(player or "")
        return {role: player, f"{role}_name": person and person.name}

    rows = [
        describe("giver", pair.giver) | describe("taker", pair.taker) | pair._asdict()
        for pair in pairs
    ]
    return {"days": days, "suspects": rows}
