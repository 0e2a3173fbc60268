"""Writes the present format's dump: `python -m tests.formats.make_dump`.

Run it once for each new format. A released dump is never rewritten: it stands for people's data.
"""

import asyncio
import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from ddz_launcher.servers.redis import PrivateRedis
from ddz_store.policy import STORED_FORMAT
from tests.formats.features import (
    play_a_tournament_but_for_one_game,
    play_a_wild_game_and_a_daily_deal,
)
from tests.harness.friends import gather, party_where, start
from tests.harness.game import longest_lead
from tests.harness.lobby import Lobby
from tests.harness.servers import installed_binaries
from tests.harness.stage import Stage


async def play_and_dump(redis_url):
    async with Stage(redis_url) as stage, Lobby(stage) as lobby:
        first = await lobby.new_game()
        await first.run_out(await first.bid_top())
        record = await lobby.record(first.id)

        game = await lobby.new_game(first.seats)
        landlord = await game.bid_top()
        await game.move("play", cards=longest_lead(landlord.table.hand))
        await game.move("pass")
        seats = [
            {
                "token": player.account.token,
                "me": await lobby.me(player),
                "table": await player.snapshot(),
            }
            for player in game.seats
        ]
        host = await lobby.connect()
        await gather(lobby, [host])
        await host.do("party_bots", on=True)
        for _ in range(2):  # One game is then in the state, and the other's result beside it.
            await start([host])
            await host.play_to_the_end()
        party = await party_where(host, lambda party: party["played"] == 2)
        records = await play_a_wild_game_and_a_daily_deal(lobby)
        cup, ended, last = await play_a_tournament_but_for_one_game(lobby)
        tokens = [player.account.token for player in last.seats]
        # With the sockets still open, as a crash or a backup finds them.
        return {
            "keys": stage.probe.dump(),
            "finished_game": record,
            "seats": seats,
            "records": records,
            "tournament": {"id": cup.id, "withheld": ended.id, "tokens": tokens},
            "host": {"token": host.account.token, "party": party},
        }


def one_entry_a_line(dump):
    keys = ",\n".join(f"  {json.dumps(key)}: {json.dumps(v)}" for key, v in dump["keys"].items())
    seats = ",\n".join(f"  {json.dumps(seat)}" for seat in dump["seats"])
    return (
        f'{{\n"keys": {{\n{keys}\n}},\n"finished_game": {json.dumps(dump["finished_game"])},\n'
        f'"host": {json.dumps(dump["host"])},\n'
        f'"records": {json.dumps(dump["records"])},\n'
        f'"tournament": {json.dumps(dump["tournament"])},\n'
        f'"seats": [\n{seats}\n]\n}}\n'
    )


def main():
    path = Path(__file__).with_name(f"format-{STORED_FORMAT}.json")
    if path.exists():
        sys.exit(f"{path.name} exists; a change to what is stored needs a new STORED_FORMAT")
    with TemporaryDirectory() as folder, PrivateRedis(installed_binaries(), Path(folder)) as redis:
        path.write_text(one_entry_a_line(asyncio.run(play_and_dump(redis.url))), "utf-8")


if __name__ == "__main__":
    main()
