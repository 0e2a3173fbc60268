"""An operator has bots fill a queue's empty seats."""

import pytest

from tests.harness.stage import Stage


@pytest.fixture
async def stack(servers):
    async with Stage(servers.redis_url, bot_fill_seconds=0.2) as started:
        yield started


async def test_lone_player_gets_two_labelled_bots_and_plays_the_house_for_chips(lobby):
    player = await lobby.connect()
    await player.do("join", room=lobby.room)
    table = await player.expect("table")
    bots = [seat != table["seat"] for seat in range(3)]
    assert [seat["bot"] for seat in table["seats"]] == bots
    finished = await player.play_to_the_end()

    assert all(finished["deltas"])
    assert finished["deltas"] == finished["scores"]
    me = await lobby.me(player)
    assert (me["balance"], me["games"]) == (10_000 + finished["deltas"][table["seat"]], 1)
    record = await lobby.record(table["table"])
    assert (record["practice"], [seat["bot"] for seat in record["seats"]]) == (False, bots)
    for move in player.all("played") + player.all("passed"):
        assert move["by"] == ("bot" if bots[move["seat"]] else "player")
