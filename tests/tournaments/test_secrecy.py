"""Nothing of a duplicate deal gets out until it has ended at every table."""

import asyncio
import json

from ddz_admin import games as console
from ddz_admin.acting import Acting
from ddz_admin.looking import Looking
from ddz_gateway.live_tables import list_live_tables
from ddz_history.export import Selection, export_games
from ddz_store.snapshot.reading import Snapshot
from tests.harness.checked_socket import WAIT_S, new_id
from tests.harness.frame_checker import cards_in
from tests.harness.stage import until
from tests.tournaments.cup import Cup, games_of, landlord_wins, token_of

WHILE_IT_IS_ON = {"watching", "console", "console's turn", "round"}
ONCE_IT_HAS_ENDED = {
    *("record", "review", "my games", "exchange", "export", "console", "console's list"),
    *("standings", "games", "round", "backup"),
}


async def exported(stage, with_names):
    records = export_games(stage.history.database, Selection(), with_names)
    return b"".join([record async for record in records]).decode()


async def in_a_backup(store):
    snapshot = Snapshot(store)
    assert await snapshot.begin()
    entries = [entry async for page in snapshot.pages() for entry in page.entries]
    await snapshot.end()
    return " ".join(item for entry in entries for item in entry.items)


async def ways_out(lobby, cup, game):
    """Those that show anything of that game."""
    stage, player = lobby.stack, game.seats[0]
    looking, watcher = Looking(stage.store, stage.history), await lobby.open()
    watched = await watcher.ask({"type": "watch", "id": new_id(), "table": game.id})
    read, backup = await cup.read(), await in_a_backup(stage.store)
    proof = await cup.read("/proof")
    secrets = stage.probe.stored("tournament", cup.id).fields()
    secrets = [secrets[field] for field in ("secret", "key")]
    shows = {
        "watching": watched["type"] != "error",
        "tables": game.id in json.dumps((await list_live_tables(stage.context)).model_dump()),
        "record": (await lobby.http.get(f"/api/games/{game.id}")).is_success,
        "review": (await lobby.http.get(f"/api/games/{game.id}/review")).is_success,
        "my games": (await lobby.get("/api/me/games", headers=token_of(player)))["games"],
        "exchange": game.id.encode() in b"".join(stage.bus.finished_games),
        "export": game.id in await exported(stage, with_names=True),
        "console": cards_in(await console.watch(looking, game.id)),
        "console's turn": (await looking.table(game.id)).get("to_move") is not None,
        "console's list": (await console.list_games(looking, player.account.id))["games"],
        "standings": any(one["total"] for one in read["standings"]),
        "games": read["games"],
        "round": game.id in (await lobby.http.get(f"{cup.path}/rounds/1")).text,
        "backup": '"deck"' in backup,
        "secret": any(one in f"{backup} {proof} {read}" for one in secrets),
    }
    return {way for way, shown in shows.items() if shown}


async def until_shown_by(ways, lobby, cup, game):
    async with asyncio.timeout(WAIT_S):
        while await ways_out(lobby, cup, game) != ways:  # noqa: ASYNC110
            await asyncio.sleep(0.1)


async def test_a_duplicate_deal_shows_nowhere_until_its_last_table_has_ended(archiving_lobby):
    lobby, stage = archiving_lobby, archiving_lobby.stack
    cup, players = await Cup.started(lobby, 9, scoring="duplicate", rounds=2, break_seconds=3600)
    first, aborted, last = await games_of(players)
    await first.run_out(await first.bid_top(), keep_last_play=True)
    assert await ways_out(lobby, cup, first) == set()

    await first.run_out(first.mover)
    await aborted.bid_top()
    await Acting(stage.store, "mei").abort(aborted.id)
    # A later game has been through the exchange and the archive, so these two have had their time.
    ordinary = await lobby.new_game()
    await ordinary.pass_three_times()
    await until(lambda: stage.probe.archived() and stage.bus.finished_games)
    await cup.until(tables_playing=1)
    assert [await ways_out(lobby, cup, game) for game in (first, aborted)] == [{"backup"}] * 2
    assert (await in_a_backup(stage.store)).count('"deck"') == 1  # The ordinary game's.
    tables = (await cup.read("/rounds/1"))["tables"]
    assert sorted(one["games"][0]["state"] for one in tables) == ["hidden", "hidden", "playing"]

    await last.pass_three_times()
    await until_shown_by(ONCE_IT_HAS_ENDED, lobby, cup, first)
    assert cup.id not in await exported(stage, with_names=False)
    rounds = {one["id"]: one["rounds"] for one in (await cup.read())["standings"]}
    assert [rounds[player.account.id] for player in aborted.seats] == [[None]] * 3


async def test_a_game_with_chips_scoring_may_be_watched_and_has_its_record_at_once(archiving_lobby):
    lobby = archiving_lobby
    cup, players = await Cup.started(lobby, 6)
    game, _ = await games_of(players)
    landlord = await game.bid_top()
    await until_shown_by(WHILE_IT_IS_ON, lobby, cup, game)
    await game.run_out(landlord)
    await until_shown_by(ONCE_IT_HAS_ENDED, lobby, cup, game)


async def test_one_that_loses_its_secret_before_any_deal_is_shown_has_no_winner(lobby):
    cup, players = await Cup.started(lobby, 6, scoring="duplicate")
    first, last = await games_of(players)
    await first.pass_three_times()
    await cup.until(tables_playing=1)
    lobby.stack.probe.stored("tournament", cup.id).remove("secret")  # As a restore does.
    await last.pass_three_times()
    ended = await cup.until(ending="restored")
    assert (ended["state"], ended["games"]) == ("cancelled", [])


async def test_a_name_that_is_deleted_while_its_record_is_withheld_is_taken_out(lobby):
    cup, players = await Cup.started(lobby, 6, scoring="duplicate")
    first, last = await games_of(players)
    await landlord_wins(first)
    assert (await lobby.http.delete("/api/me", headers=token_of(first.seats[0]))).is_success
    await last.pass_three_times()
    await cup.until(state="finished")
    await until(lambda: lobby.stack.probe.record(first.id)["seats"][0]["name"] == "(deleted)")
