"""What the console shows and does."""

import asyncio
import json
from dataclasses import replace

import pytest

from ddz_console.routes.server import _without_contents
from ddz_launcher.ports import free_port
from ddz_protocol.messages import to_text
from ddz_runtime.process.pulse import Pulse
from ddz_runtime.process.storage import open_history
from ddz_store.audit import audit
from ddz_store.home.support import pulses
from tests.gateway.test_accounts import LOGIN, call
from tests.harness.frame_checker import cards_in
from tests.harness.stage import until


async def test_a_repeated_request_is_done_and_logged_once(lobby, console, admin):
    who = (await lobby.sign_up()).id
    twice = [admin.do(f"players/{who}/adjust", key="a", amount=5) for _ in range(2)]
    assert await asyncio.gather(*twice) == [{"balance": 10_005}] * 2
    await admin.do(f"players/{who}/ban", key="b")
    await console.shell.set_ban(who, False)
    await admin.do(f"players/{who}/ban", key="b")
    await admin.do("invitations", key="c")
    assert await admin.refusal("invitations", key="c") == "repeated"

    assert not (await admin.get(f"players/{who}"))["banned"]
    logged = (await admin.get("log"))["actions"][:-1]
    assert [(one["action"], one["by"], one["via"], one["subject_name"]) for one in logged] == [
        ("invite", "Admin", "console", None),
        ("unban", "ops", "shell", "Player 1"),
        ("ban", "Admin", "console", "Player 1"),
        ("adjust", "Admin", "console", "Player 1"),
    ]
    assert (await audit(lobby.stack.store)).problems == []


async def test_search_follows_every_change_of_name(lobby, admin):
    async def found(typed):
        return [one["name"] for one in (await admin.get("players", name=typed))["players"]]

    for name in ("Big ＢＡＤ Wolf", "badger", "林小明", "a*[b]?\\"):
        await call(lobby, "POST", "players", name=name)
    assert await found(" BAD") == ["badger", "Big ＢＡＤ Wolf"]
    assert await found("小") == ["林小明"]
    assert await found("*") == await found("[b]?\\") == ["a*[b]?\\"]
    assert (await admin.get("players", count=3))["has_more"]

    player = await lobby.sign_up()
    await call(lobby, "POST", "me/password", player, username="İpek", password=LOGIN["password"])
    await call(lobby, "PATCH", "me", player, name="Silk")
    assert await found("ipek") == await found("ilk") == await found(player.id) == ["Silk"]
    assert await found("Player") == []
    await call(lobby, "DELETE", "me", player, password=LOGIN["password"])
    assert player.id not in str(lobby.stack.probe.dump().get("names"))
    assert "member-looks" not in lobby.stack.probe.names()


async def test_the_timer_ends_a_ban_when_its_time_is_up(open_lobby, open_console, monkeypatch):
    monkeypatch.setattr("ddz_timer.service.CENSUS_SECONDS", 0.05)
    lobby = await open_lobby()
    admin = await (await open_console(lobby)).hire("admin")
    brief, long = await lobby.sign_up(), await lobby.sign_up()
    await admin.do(f"players/{long.id}/ban", hours=1)
    assert (await admin.do(f"players/{brief.id}/ban", hours=1e-9))["changed"]

    await until(lambda: not lobby.stack.probe.player(brief.id)["banned"])
    await lobby.connect(brief)
    assert (await admin.get(f"players/{long.id}"))["banned_until"]
    assert (await admin.do(f"players/{long.id}/ban"))["changed"]
    shown = await admin.get(f"players/{long.id}")
    assert (shown["banned"], shown["banned_until"]) == (True, None)


async def test_no_reply_has_a_hidden_card_or_a_secret(lobby, admin):
    game = await lobby.new_game()
    who = game.seats[0].account.id
    paths = ["overview", "tables", f"tables/{game.id}", f"players/{who}", f"players/{who}/games"]
    assert cards_in([await admin.get(path) for path in paths]) == set()
    landlord = await game.bid_top()
    played = (await game.move("play", cards=[landlord.table.hand[0]]))["cards"]
    shown = [await admin.get(path) for path in paths]
    assert cards_in(shown) == {*played, *landlord.table.kitty}
    assert sorted(seat["cards_left"] for seat in shown[2]["game"]["seats"]) == [17, 17, 19]

    assert (await admin.do(f"tables/{game.id}/abort"))["reason"] == "aborted"
    ended = await admin.get(f"tables/{game.id}")
    assert (ended["phase"], len(ended["game"]["history"])) == ("finished", 2)
    assert "secret" not in json.dumps(ended)


async def test_a_damaged_record_is_left_out_of_a_players_games(lobby, admin):
    game = await lobby.new_game()
    winner = await game.bid_top()
    await game.run_out(winner)
    path = f"players/{winner.account.id}/games"
    assert [one["table"] for one in (await admin.get(path))["games"]] == [game.id]
    lobby.stack.probe.stored("game", game.id)["record"] = "{"
    assert (await admin.get(path))["games"] == []


def test_a_dead_letter_is_shown_without_its_contents():
    item = '{"type":"think","table":"abc","view":{"hand":["3S"]}}'
    letter = _without_contents({"queue": "bot", "reason": "corrupt: not '3S'", "item": item})
    assert dict(letter) == {"queue": "bot", "reason": "corrupt", "type": "think", "table": "abc"}


async def test_the_overview_says_what_is_wrong(lobby, admin):
    async def problems():
        found = (await admin.get("overview"))["health"]["problems"]
        return [" ".join(filter(None, one.values())) for one in found]

    async def tell(process, services, has_broker=True, moves=None):
        pulse = Pulse(
            process, "1", dict.fromkeys(services, has_broker), has_broker, moves or {}, 0, False
        )
        await pulses.add(lobby.stack.store, to_text(pulse))

    await lobby.new_game()
    await tell("a", ["gateway", "table", "timer", "bot"], has_broker=False)
    assert await problems() == ["service_gone matchmaking", "broker_away", "no_backup"]
    await tell("b", ["matchmaking"])
    await tell(
        "c", ["gateway", "table", "timer", "bot"], moves={"0.01": 60, "0.1": 99, "+Inf": 100}
    )
    await pulses.note_backup(lobby.stack.store)
    assert await problems() == []
    shown = await admin.get("overview")
    assert (shown["online"], shown["tables"], len(shown["players"])) == (3, 1, 3)
    assert shown["health"]["move_latency"] == {"median_ms": 10, "p99_ms": 100}


@pytest.mark.parametrize("database", ["sqlite", "postgres"])
async def test_what_needs_the_database(open_lobby, open_console, servers, tmp_path, database):
    url = servers.postgres_url if database == "postgres" else f"sqlite:///{tmp_path}/ddz.sqlite3"
    lobby = await open_lobby(database_url=url, ranked_after_games=1, time_zone="asia/shanghai")
    admin = await (await open_console(lobby)).hire("admin")
    game = await lobby.new_game()
    winner = await game.bid_top()
    await game.run_out(winner)
    await until(lambda: game.id in lobby.stack.probe.archived())

    who = winner.account.id
    assert (await admin.get(f"players/{who}/rating"))["rank"] == 1
    assert (await lobby.get("/api/leaderboard", params={"period": "week"}))["min_games"] == 1
    days = (await admin.get("days"))["days"]
    assert [sum(day[what] for day in days) for what in ("games", "sign_ups")] == [1, 3]
    assert await admin.get("suspects") == {"suspects": []}
    assert (await admin.get("suspects", days=30, min_games=1))["suspects"]
    assert (await admin.get("overview"))["health"]["database"] == "up"
    await admin.do(f"tables/{game.id}/refund")
    [line] = (await admin.get(f"players/{who}/games"))["games"]
    assert (line["table"], line["is_landlord"], line["refunded"]) == (game.id, True, True)


async def test_staff_work_on_while_the_database_is_away(lobby, open_console):
    stage, nobody_listens = lobby.stack, f"postgresql://127.0.0.1:{free_port()}/ddz"
    stage.history = open_history(nobody_listens, stage.context.settings)
    stage.context = replace(stage.context, history=stage.history)
    admin, who = await (await open_console(lobby)).hire("admin"), (await lobby.sign_up()).id
    assert {"code": "database_away", "service": None} in (await admin.get("overview"))["health"][
        "problems"
    ]
    for path in ("days", "suspects", f"players/{who}/rating"):
        response = await admin.send("GET", path)
        assert (response.status_code, response.json()["cause"]) == (503, "database_away")
    assert (await admin.get(f"players/{who}/games"))["database_away"]
    await admin.do(f"players/{who}/ban")
