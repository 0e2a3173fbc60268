"""Writes this release's backup, and what it must restore to: `python -m tests.formats.make_backup`.

Run it once for each release. A released file is never rewritten: it stands for people's backups.
"""

import asyncio
import json
import sys
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from pydantic import SecretStr

from ddz_backup.progress import Progress
from ddz_backup.saving import save
from ddz_backup.stores import Stores
from ddz_launcher.servers.redis import PrivateRedis
from tests.formats.features import (
    play_a_tournament_but_for_one_game,
    play_a_wild_game_and_a_daily_deal,
)
from tests.harness.lobby import Lobby
from tests.harness.servers import installed_binaries
from tests.harness.stage import Stage, until


async def play_and_back_up(redis_url, folder, path):
    stage = Stage(redis_url, database_url=SecretStr(f"sqlite:///{folder}/history.db"))
    async with stage, Lobby(stage) as lobby:
        players, tables = await lobby.connect_three(), []
        for _ in range(2):
            game = await lobby.new_game(players)
            await game.run_out(await game.bid_top())
            tables.append(game.id)
        await until(lambda: len(stage.probe.archived()) == 2)
        accounts = [
            {
                "token": player.account.token,
                "balance": (await lobby.me(player))["balance"],
                "rating": (await lobby.get(f"/api/players/{player.account.id}"))["rating"],
            }
            for player in players
        ]
        records = [await lobby.record(table) for table in tables]
        records += await play_a_wild_game_and_a_daily_deal(lobby)
        finished, _, last = await play_a_tournament_but_for_one_game(lobby)
        await last.pass_three_times()
        await until(lambda: not stage.probe.ids("tournament"))
        running, _, _ = await play_a_tournament_but_for_one_game(lobby)
        tournaments = [
            {
                part: (await finished.read())[part]
                for part in ("id", "ending", "standings", "games")
            },
            {"id": running.id, "ending": "restored", "games": []},
        ]
        await (await lobby.new_game(players)).bid_top()  # Under way, as a backup finds some.
        await save(Stores(stage.store, stage.history.database), path, Progress())
    return {"accounts": accounts, "records": records, "tournaments": tournaments}


def main():
    path = Path(__file__).with_name(f"release-{version('ddz')}.backup")
    if path.exists():
        sys.exit(f"{path.name} exists; only before its release may it be deleted and made again")
    with TemporaryDirectory() as folder, PrivateRedis(installed_binaries(), Path(folder)) as redis:
        expected = asyncio.run(play_and_back_up(redis.url, folder, path))
    path.with_suffix(".json").write_text(json.dumps(expected) + "\n", "utf-8")


if __name__ == "__main__":
    main()
