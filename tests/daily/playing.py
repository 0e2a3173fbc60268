"""Daily deals over a checked socket, and their scores over HTTP."""

from ddz_ai import choose_move
from ddz_client import fetch_daily_deal
from tests.harness.stage import until


def signed(player):
    return {"X-DDZ-Token": player.account.token}


async def play_as_par(player):
    """Plays the present table out with the moves that set par."""
    while True:
        await player.until(lambda: player.table.my_turn or player.table.finished)
        if player.table.finished:
            return player.table.id
        turn = player.table.turn
        request = player.table.request_for(choose_move(player.table.view(), "strong"))
        await player.do(request.pop("type"), **request)
        await player.until(lambda turn=turn: player.table.turn != turn or player.table.finished)


async def give_up_a_deal(player):
    table = (await player.do("daily"))["table"]
    await player.do("resign", table=table)
    await player.until(lambda: player.table.finished)
    return table


async def match_par(lobby, player):
    await player.do("daily")
    return await scored(lobby, player, await play_as_par(player))


async def scored(lobby, player, table):
    await until(lambda: table not in lobby.stack.probe.unscored_daily_deals())
    return await fetch_daily_deal(lobby.stack.urls[0], player.account.token, table)
