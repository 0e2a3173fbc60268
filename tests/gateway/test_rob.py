"""The mode "rob" through all the services."""

import pytest

from ddz_client import Account
from ddz_store.audit import audit
from tests.gateway.test_replays import replay
from tests.harness.friends import start
from tests.harness.game import Game

ROOM = "rob-10"


async def second_device(lobby, player):
    login = {"username": f"user-{player.account.id}", "password": "a long password"}
    headers = {"Authorization": f"Bearer {player.account.token}"}
    (await lobby.http.post("/api/me/password", json=login, headers=headers)).raise_for_status()
    token = (await lobby.http.post("/api/sessions", json=login)).json()["token"]
    return Account(player.account.id, player.account.name, token)


async def test_a_whole_game_is_paid_recorded_reviewed_and_replayed(lobby, tmp_path):
    lobby.room = ROOM
    game = await lobby.new_game([await lobby.connect() for _ in range(3)])
    assert (game.table.mode, game.table.bids, game.table.cap) == ("rob", (10,), 64)
    landlord = game.after(game.mover)
    for amount in (10, 20, 0, 0):
        await game.move("bid", amount=amount)
    bold, wary = game.after(landlord), game.after(landlord, 2)
    await game.move("double", on=True)

    before = await wary.snapshot()
    wary = await lobby.connect(wary.account)
    game.replace(wary)
    assert await wary.snapshot() == before
    assert (before["phase"], before["stake"], before["history"][-1]["on"]) == ("doubling", 20, True)
    await game.move("double", on=False)
    await game.move("double", on=True)
    assert wary.table.doubled == {bold.table.seat, landlord.table.seat}
    finished = await game.run_out(landlord)

    paid = [min(20 * finished["multiplier"] * doubles, 640) for doubles in (4, 2)]
    for player, delta in ((bold, -paid[0]), (wary, -paid[1]), (landlord, sum(paid))):
        assert finished["deltas"][player.table.seat] == delta
        assert (await lobby.me(player))["balance"] == 10_000 + delta
    assert (await audit(lobby.stack.store)).problems == []
    headers = {"Authorization": f"Bearer {bold.account.token}"}
    assert (await lobby.get("/api/me/games", headers=headers))["games"][0]["mode"] == "rob"

    record = await lobby.record(game.id)
    review = (await lobby.get(f"/api/games/{game.id}/review"))["moves"][:7]
    assert [(move["best"]["type"], move["best"]["seat"]) for move in review] == [
        (move["type"], move["seat"]) for move in record["history"][:7]
    ]
    assert all(0 <= move["win_chance"] <= 1 and move["loss"] == 0 for move in review)
    told = replay(tmp_path, record)
    assert told.exit_code == 0, told.output
    for words in ("calls at 10", "robs at 20", "doubles", "does not double"):
        assert words in told.output
    for wrong in ({"cap": 1}, {"cap": 0}, {"mode": "classic", "cap": None}, {"bids": [10, 20]}):
        assert "is wrong" in replay(tmp_path, record | wrong).output


@pytest.mark.parametrize(
    ("asked", "terms"),
    [
        ({"room": ROOM}, ("rob", (10,))),
        ({"room": "50-100", "mode": "rob"}, ("rob", (50,))),
        ({"room": ROOM, "mode": "classic"}, ("classic", (10,))),
    ],
)
async def test_practice_is_in_the_mode_that_is_named_or_else_the_rooms(lobby, asked, terms):
    player = await lobby.connect()
    await player.do("practice", **asked)
    assert (player.table.mode, player.table.bids) == terms
    finished = await player.play_to_the_end()
    assert (finished["reason"], finished["deltas"]) == ("played", [0, 0, 0])
    assert len(player.all("doubled", by="bot")) == (2 if terms[0] == "rob" else 0)


async def test_the_room_is_listed_after_the_classic_ones(lobby):
    rooms = await lobby.get("/api/rooms")
    room = next(room for room in rooms if room["mode"] != "classic")
    assert rooms[0]["mode"] == "classic"
    assert (room["id"], room["mode"], room["cap"], room["min_balance"]) == (ROOM, "rob", 64, 1280)


async def test_a_friends_table_keeps_its_mode_in_a_rematch(lobby):
    host, *guests = friends = [await lobby.connect() for _ in range(3)]
    await host.do("party_open", room="1-2-3", mode="rob")
    party = await host.expect("party", mode="rob")

    for guest in guests:
        await guest.do("party_join", code=party["code"])
    for _ in range(2):
        await start(friends)
        assert (host.table.mode, host.table.bids) == ("rob", (1,))
        await Game(friends).pass_three_times()


async def test_any_device_can_take_over_its_accounts_game(lobby):
    player = await lobby.connect()
    await player.do("practice", room=ROOM)
    other = await second_device(lobby, player)
    assert (await lobby.connect(other)).table.id == player.table.id
