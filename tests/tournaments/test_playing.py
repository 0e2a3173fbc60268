"""Whole tournaments, over HTTP and sockets."""

import asyncio
import csv
from hashlib import sha256

from ddz_engine import draw_deck
from ddz_store.audit import audit
from tests.harness.checked_socket import WAIT_S
from tests.harness.game import Game
from tests.harness.stage import until
from tests.tournaments.cup import Cup, games_of, landlord_wins, refusal, token_of


def hashed(*parts):
    return sha256(":".join(map(str, parts)).encode()).hexdigest()


async def test_chips_add_up_over_rounds_and_the_ended_tournament_moves_to_the_database(
    archiving_lobby,
):
    lobby, totals = archiving_lobby, {}
    cup, players = await Cup.started(lobby, 6, rounds=2, deals=2)
    for round, deal in ((1, 1), (1, 2), (2, 1), (2, 2)):
        games = await games_of(players, round, deal)
        assert await games[0].mover.refusal("resign", table=games[0].id) == "not_practice"
        for game, play in zip(games, (landlord_wins, Game.pass_three_times), strict=True):
            await play(game)
            ending = await game.seats[0].expect("finished", table=game.id)
            for player, score in zip(game.seats, ending["scores"], strict=True):
                totals[player.account.id] = totals.get(player.account.id, 0) + score
    ended = await cup.until(state="finished")
    assert {one["id"]: one["score"] for one in ended["standings"]} == totals
    assert [one["score"] for one in ended["standings"]] == sorted(totals.values(), reverse=True)
    assert (ended["game_count"], ended["ending"]) == (8, "played")
    assert {(await lobby.me(player))["balance"] for player in players} == {10_000}

    await until(lambda: not [name for name in lobby.stack.probe.names() if cup.id in name])
    assert await cup.read() | {"now": 0} == ended | {"now": 0}
    winner = ended["standings"][0]
    [place] = (await lobby.get(f"/api/players/{winner['id']}/places"))["places"]
    assert (place["tournament"], place["rank"], place["entrants"]) == (cup.id, 1, 6)
    mine = await lobby.get("/api/me/games", headers=token_of(players[0]))
    assert [game["tournament"]["round"] for game in mine["games"]] == [2, 2, 1, 1]
    assert refusal(await cup.ask("join")) == refusal(await cup.ask("start")) == (409, "has_ended")
    assert (await audit(lobby.stack.store)).problems == []

    assert (await lobby.http.delete("/api/me", headers=token_of(players[0]))).status_code == 200
    await cup.until(lambda read: "(deleted)" in [one["name"] for one in read["standings"]])
    async with asyncio.timeout(WAIT_S):
        while await lobby.stack.history.list_places(players[0].account.id, 1):  # noqa: ASYNC110
            await asyncio.sleep(0.05)


async def test_duplicate_tables_get_the_same_cards_which_the_proof_bears_out(lobby):
    players = [await lobby.connect() for _ in range(6)]
    cup = await Cup.made(lobby, scoring="duplicate", size=6)
    entropy = [hashed(number) for number in range(6)]
    for player, given in zip(players, entropy, strict=True):
        await cup.do("join", player, entropy=given)
    won, passed = await games_of(players)
    assert [one.table.hand for one in won.seats] == [one.table.hand for one in passed.seats]
    ending = await landlord_wins(won)
    await passed.pass_three_times()

    ended = await cup.until(state="finished")
    scores = {one["id"]: one["score"] for one in ended["standings"]}
    expected = [100 if score > 0 else 0 for score in ending["scores"]]
    assert [scores[player.account.id] for player in won.seats] == expected
    assert [100 - scores[player.account.id] for player in passed.seats] == expected
    round = await cup.read("/rounds/1", player=won.seats[0].account.id)
    assert round["yours"]["games"][0]["shares"] == expected
    best, worst = round["comparisons"][0]["seats"][expected.index(100)]
    assert (best["table"], worst["table"], worst["score"]) == (won.id, passed.id, 0)

    proof = await cup.read("/proof")
    assert (hashed(proof["secret"]), proof["entropy"]) == (ended["commitment"], entropy)
    key = hashed(hashed(proof["secret"], *entropy), 1, 1)
    assert (await lobby.record(passed.id))["deck"] == list(draw_deck(key))


async def test_a_wild_rooms_terms_hold_and_a_bot_fills_the_table(lobby):
    cup, players = await Cup.started(lobby, 2, room="wild-10")
    for player in players:
        table = await player.expect("table")
        assert (table["mode"], table["open_hand"]) == ("wild", True)
        await player.do("autoplay", table=table["table"], on=True)
    ended = await cup.until(state="finished")
    assert (ended["games"][0]["players"].count(None), len(ended["standings"])) == (1, 2)


async def test_standings_download_with_every_name_as_text(lobby):
    names = ["=1+1", "\u200b@sum", "＋小林", 'a,"b";=c']
    players = [await lobby.sign_up() for _ in names]
    cup = await Cup.made(lobby, players)
    for player, name in zip(players, names, strict=True):
        await lobby.http.patch("/api/me", json={"name": name}, headers=token_of(player))
    await cup.until(lambda read: [one["name"] for one in read["standings"]] == names)
    file = await lobby.http.get(f"{cup.path}/standings.csv")
    rows = list(csv.DictReader(file.content.decode("utf-8-sig").splitlines()))
    assert [row["name"] for row in rows] == ["'=1+1", "'\u200b@sum", "'＋小林", 'a,"b";=c']
    assert [row["id"] for row in rows] == [player.id for player in players]
