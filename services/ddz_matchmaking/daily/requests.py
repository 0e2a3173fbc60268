"""Beginning the day's next deal."""

from random import Random

from msgspec.structs import replace

from ddz_matchmaking.daily.scoring import BIDS
from ddz_matchmaking.tables import new_table
from ddz_protocol.internal.commands import Terms
from ddz_protocol.messages import to_text
from ddz_protocol.public.errors import Refusal
from ddz_protocol.public.requests import Daily
from ddz_store.home.lobby import Change, Place, Situation
from ddz_store.policy import DAILY_DEALS, DAILY_ROOM

# They are no room's, so that everybody's margins are alike whatever the operator offers.
_TERMS = to_text(Terms(BIDS, practice=True, level="strong"))


def begin_deal(
    request: Daily, situation: Situation, day: int, random: Random
) -> Change | Refusal | None:
    """The commit that seats the player also counts the deal, and fails if they sat down since."""
    if situation.daily_deals >= DAILY_DEALS:
        return Refusal.NO_DEALS_LEFT
    if not situation.may_open_tables:
        return None
    player = replace(situation.player, entropy=request.entropy)
    table = new_table([player], random, room=DAILY_ROOM, terms=_TERMS)
    return Change(places=[Place(player.id)], tables=[replace(table, daily_day=day)])
