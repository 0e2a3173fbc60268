"""What staff are asked to judge: players' reports, and the accounts that the database suspects."""

from collections.abc import Sequence

from msgspec.structs import asdict

from ddz_admin import statistics
from ddz_admin.acting import Acting
from ddz_admin.looking import Found, Looking, time_of
from ddz_admin.refusals import checked
from ddz_history.periods import DAY_MS
from ddz_store import Store
from ddz_store.home.history import people
from ddz_store.home.support import reports
from ddz_store.home.support.reports import Outcome, Report

# Suspects usually come from a week's games, so after a week a dismissed one has only new games.
_SUSPECT_DAYS = 7
_MOST_SUSPECTS = 100


async def list_open(store: Store, count: int) -> Found:
    """Oldest first."""
    found = await _with_names(store, await reports.list_open(store, count))
    return {"open": await reports.count_open(store), "reports": found}


async def list_about(store: Store, player: str) -> list[Found]:
    return await _with_names(store, await reports.list_about(store, player))


async def close(acting: Acting, id: str, outcome: Outcome, reason: str = "") -> Found:
    entry = acting.entry(f"report-{outcome}", id, reason)
    acted = await reports.close(
        acting.store, id=id, outcome=outcome, by=acting.operator, entry=entry
    )
    return {"report": id, "changed": checked(acted, id).result == "done"}


async def find_suspects(looking: Looking, days: int, least_games: int) -> list[Found]:
    """Those whom chips keep reaching one way, and then those who are kept off the boards."""
    found = await statistics.suspects(looking, days, least_games, _MOST_SUSPECTS)
    with looking.database() as history:
        held_back = await history.list_held_back(_MOST_SUSPECTS)
    paid = [
        {
            "kind": "one_giver" if pair["giver"] else "new_givers",
            "player": pair["taker"],
            "giver": pair["giver"],
            "giver_name": pair["giver_name"],
            "games": pair["games_together"],
            "chips": pair["chips_given"] - pair["chips_returned"],
        }
        for pair in found["suspects"]
    ]
    unranked = [
        {
            "kind": "off_the_board",
            "player": one.id,
            "giver": None,
            "giver_name": None,
            "games": one.landlord_games + one.peasant_games,
            "chips": one.chips,
        }
        for one in held_back
    ]
    return paid + unranked


async def still_open(store: Store, suspects: Sequence[Found]) -> list[Found]:
    """Without those who have been dismissed, banned or deleted."""
    dismissed = set(await reports.list_dismissed(store))
    named = await people.find(store, [one["player"] for one in suspects])
    return [
        one | {"name": person.name}
        for one in suspects
        if (person := named.get(one["player"]))
        and not (person.is_banned or one["player"] in dismissed)
    ]


async def dismiss_suspect(acting: Acting, given: str, reason: str = "") -> Found:
    player = await acting.looking.find_player(given)
    entry = acting.entry("dismiss-suspect", player, reason)
    acted = await reports.dismiss_suspect(
        acting.store, suspect=player, for_ms=_SUSPECT_DAYS * DAY_MS, entry=entry
    )
    return {"player": player, "changed": acted.result == "done"}


async def _with_names(store: Store, found: Sequence[Report]) -> list[Found]:
    """A deleted account has none."""
    named = await people.find(
        store, list({id for one in found for id in (one.player, one.reporter)})
    )

    def name_of(player: str) -> str | None:
        return named[player].name if player in named else None

    return [
        asdict(one)
        | {
            "at": time_of(one.at),
            "name": name_of(one.player),
            "reporter_name": name_of(one.reporter),
        }
        for one in found
    ]
