"""What dumps and backups hold beside ordinary games."""

from tests.harness.stage import until
from tests.tournaments.cup import Cup, games_of, landlord_wins


async def play_a_wild_game_and_a_daily_deal(lobby):
    """Returns their records."""
    player, records = await lobby.connect(), []
    for request, fields in (("practice", {"room": "wild-10"}), ("daily", {})):
        table = await player.do(request, **fields)
        await player.play_to_the_end()
        records.append(await lobby.record(table["table"]))
    await until(lambda: not lobby.stack.probe.unscored_daily_deals())
    return records


async def play_a_tournament_but_for_one_game(lobby):
    """It is duplicate, so the other game's record is withheld."""
    cup, players = await Cup.started(lobby, 6, scoring="duplicate")
    ended, last = await games_of(players)
    await landlord_wins(ended)
    await cup.until(tables_playing=1)
    return cup, ended, last
