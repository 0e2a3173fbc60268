"""Starting practice has a limit, and does not make a room look busy."""

import pytest

from ddz_matchmaking.decision import PRACTICE_GAMES_A_MINUTE
from tests.harness.friends import gather, start


async def start_and_resign(player, room):
    table = (await player.do("practice", room=room))["table"]
    await player.do("resign", table=table)
    await player.expect("finished", table=table)


@pytest.mark.parametrize("requests_per_second", [200, 0])
async def test_an_account_starts_only_so_many_games_a_minute(open_lobby, requests_per_second):
    lobby = await open_lobby(requests_per_second=requests_per_second)
    player, other = await lobby.connect(), await lobby.connect()
    for _ in range(PRACTICE_GAMES_A_MINUTE):
        await start_and_resign(player, lobby.room)
    if requests_per_second:
        player = await lobby.connect(player.account)
        assert await player.refusal("practice", room=lobby.room) == "too_many_games"
        await player.do("join", room=lobby.room)
        await other.do("practice", room=lobby.room)
        tries = lobby.stack.probe.stored("tries", "practice", player.account.id)
        assert 0 < tries.seconds_left() <= 60
        tries.delete()
    await player.do("practice", room=lobby.room)


async def test_only_games_for_chips_count_as_playing_in_a_room(lobby):
    practising, host = await lobby.connect(), await lobby.connect()
    table = await practising.do("practice", room=lobby.room)
    await gather(lobby, [host])
    await host.do("party_bots", on=True)
    await start([host])
    game = await lobby.new_game()
    await lobby.expect_counts(waiting=0, playing=3)
    await practising.do("resign", table=table["table"])
    await game.pass_three_times()
    await lobby.expect_counts(waiting=0, playing=0)
