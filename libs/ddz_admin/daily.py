"""The daily challenge, as staff see it. With no `day`, it is today in the server's time zone."""

from datetime import date, tzinfo

from msgspec.structs import asdict

from ddz_admin.looking import Found, Looking
from ddz_admin.refusals import CannotDo
from ddz_history.periods import date_of, recent_day, today_in
from ddz_store.home.daily import standings
from ddz_store.policy import DAILY_DAYS_SHOWN


async def daily_list(looking: Looking, zone: tzinfo, day: date | None, count: int) -> Found:
    wanted = _kept_day(day, today_in(zone))
    found = await standings.read_list(looking.store, day=wanted, most=count, player="")
    return {"day": date_of(wanted).isoformat(), "players": list(map(asdict, found.players))}


async def daily_of(looking: Looking, zone: tzinfo, day: date | None, who: str) -> Found:
    """One player's deals and streak, even if they are banned."""
    player, today = await looking.find_player(who, by_part=True), today_in(zone)
    wanted = _kept_day(day, today)
    found = await standings.read_day(looking.store, player=player, day=wanted, today=today, id="")
    return {
        "id": player,
        **asdict(found),
        "day": date_of(wanted).isoformat(),
        "deals": list(map(asdict, found.deals)),
    }


def _kept_day(day: date | None, today: int) -> int:
    try:
        return recent_day(day, today, DAILY_DAYS_SHOWN)
    except ValueError as error:
        raise CannotDo("no_day", str(error)) from None
