"""Practice games: their level, resigning one, and how they are listed."""

from tests.harness.checked_socket import new_id
from tests.harness.friends import gather, start
from tests.harness.stage import until


async def test_a_practice_game_is_resigned_at_once_and_not_filed(lobby):
    player = await lobby.connect()
    headers = {"X-DDZ-Token": player.account.token}
    await lobby.http.patch("/api/me", json={"avatar": 3}, headers=headers)
    changed = (await lobby.http.patch("/api/me", json={"name": " 小林 "}, headers=headers)).json()
    assert (changed["name"], changed["avatar"]) == ("小林", 3)
    assert await player.refusal("practice", room=lobby.room, level="genius") == "malformed"
    table = await player.do("practice", room=lobby.room, level="easy")
    own = table["seats"][table["seat"]]
    assert (table["level"], own["name"], own["avatar"]) == ("easy", "小林", 3)

    resign = {"type": "resign", "id": new_id(), "table": table["table"]}
    assert (await player.ask(resign))["type"] == "ok"
    assert (await player.expect("finished"))["reason"] == "aborted"
    assert (await player.ask(resign))["type"] == "ok"
    assert await player.refusal("resign", table=table["table"]) == "not_seated"
    await player.do("join", room=lobby.room)

    assert (await lobby.get("/api/me/games", headers=headers))["games"] == []
    assert (await lobby.http.get(f"/api/games/{table['table']}")).status_code == 404
    assert lobby.stack.probe.games() == lobby.stack.probe.ids("game") == []


async def test_practice_that_is_played_out_is_listed_as_not_for_chips(lobby):
    player = await lobby.connect()
    table = await player.do("practice", room=lobby.room, level="easy")
    await player.do("autoplay", table=table["table"], on=True)
    await player.expect("finished")
    [game] = (await lobby.get("/api/me/games", headers={"X-DDZ-Token": player.account.token}))[
        "games"
    ]
    assert (game["table"], game["for_chips"]) == (table["table"], False)
    assert [one["bot"] for one in game["opponents"]] == [True, True]


async def test_no_number_of_practice_games_hides_a_live_game_for_chips(lobby):
    table, probe = (await lobby.new_game()).seats[0].table.id, lobby.stack.probe
    await until(lambda: probe.seating(table)["copied"])
    newer = {f"f{number:019x}": 2**50 for number in range(600)}
    probe.load({"seatings": {"type": "zset", "value": newer}})
    assert [one["table"] for one in (await lobby.get("/api/tables"))["tables"]] == [table]


async def test_no_other_game_can_be_resigned(lobby):
    for_chips = (await lobby.new_game()).seats[0]
    host = await lobby.connect()
    await gather(lobby, [host])
    await host.do("party_bots", on=True)
    await start([host])
    for player in (for_chips, host):
        assert await player.refusal("resign", table=player.table.id) == "not_practice"
    practising = await lobby.connect()
    table = await practising.do("practice", room=lobby.room)
    assert await host.refusal("resign", table=table["table"]) == "not_seated"
