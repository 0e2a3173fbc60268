"""The `ddz admin` commands that find and help players."""

import pytest
from argon2 import PasswordHasher

from ddz_client import Account
from ddz_launcher.ports import free_port
from tests.gateway.test_accounts import LOGIN, call, refusal


@pytest.fixture(autouse=True)
def cheap_hashes(monkeypatch):
    monkeypatch.setattr("ddz_accounts.passwords._HASHER", PasswordHasher(1, 8, 1))


async def test_live_tables_are_listed_filtered_and_paged(lobby, admin):
    first, second = await lobby.new_game(), await lobby.new_game()
    await second.bid_top()

    async def listed(*options):
        return [row["table"] for row in (await admin("tables", *options))["tables"]]

    page = await admin("tables", "--count=1")
    assert (page["live"], page["next"], page["tables"][0]["phase"]) == (2, first.id, "bidding")
    assert await listed("--after", page["next"]) == await listed("--phase=playing") == [second.id]
    assert await listed("--player=YER 2", "--room", lobby.room) == [first.id]
    assert (
        await listed("--room=1-2-3") == await listed("--stuck") == await listed("--shard=1") == []
    )
    await first.pass_three_times()
    assert await listed() == [second.id]


async def test_players_are_found_by_part_of_a_name_but_changed_only_by_all_of_it(lobby, admin):
    ids = {}
    for name in ("Big ＢＡＤ Wolf", "badger", "林小明"):
        ids[name] = (await call(lobby, "POST", "players", name=name))[1]["id"]
    page = await admin("players", "bad", "--count=1")
    rest = await admin("players", "bad", "--after", page["next"])
    assert {one["name"] for one in page["players"] + rest["players"]} == ids.keys() - {"林小明"}
    assert (len(rest["players"]), rest["next"]) == (1, None)

    assert (await admin("player", "小明"))["id"] == ids["林小明"]
    assert ids["badger"] in (await admin("rename", "badg", "Bo", status=1))["error"]
    assert "1 to 20" in (await admin("rename", "badger", " ", status=1))["error"]
    await admin("rename", "badger", "Bo", "--reason=rude")
    assert (await admin("player", ids["badger"]))["name"] == "Bo"
    [logged] = (await admin("log"))["actions"]
    assert (logged["was"], logged["name"], logged["reason"]) == ("badger", "Bo", "rude")


async def test_a_reset_code_signs_in_once_and_lets_that_device_choose_a_password(lobby, admin):
    stolen = await lobby.sign_up()
    await call(lobby, "POST", "me/password", stolen, **LOGIN)
    thief = await lobby.connect(stolen)
    for _ in range(10):
        await call(lobby, "POST", "sessions", **LOGIN | {"password": "a guess"})

    code = (await admin("reset-password", stolen.id))["code"]
    assert await thief.close_code() == 1012
    assert await refusal(lobby, "GET", "me", stolen) == "unauthorized"
    assert await refusal(lobby, "POST", "sessions", **LOGIN) == "wrong_password"
    assert code not in str(await admin("log"))

    with_code = LOGIN | {"password": f" {code.replace('-', ' ')} "}
    _, session = await call(lobby, "POST", "sessions", **with_code)
    assert (session["id"], session["with_reset_code"]) == (stolen.id, True)
    assert await refusal(lobby, "POST", "sessions", **with_code) == "wrong_password"
    owner, new = Account(stolen.id, stolen.name, session["token"]), "battery staple"
    assert (await call(lobby, "PUT", "me/password", owner, password=code, new_password=new))[
        0
    ] == 200
    _, session = await call(lobby, "POST", "sessions", **LOGIN | {"password": new})
    assert not session["with_reset_code"]


async def test_a_guest_needs_a_free_user_name_for_a_code_which_then_expires(lobby, admin):
    guest, member = await lobby.sign_up(), await lobby.sign_up()
    await call(lobby, "POST", "me/password", member, **LOGIN)
    for who, options, why in [
        (guest, [], "is a guest"),
        (guest, ["--username", LOGIN["username"]], "somebody else"),
        (member, ["--username=ann"], "another user name"),
    ]:
        assert why in (await admin("reset-password", who.id, *options, status=1))["error"]
    code = (await admin("reset-password", guest.id, "--username=Ann"))["code"]
    stored, login = (
        lobby.stack.probe.stored("username", "ann"),
        {"username": "ann", "password": code},
    )
    stored.add("code_until", -86_400_001)
    assert await refusal(lobby, "POST", "sessions", **login) == "wrong_password"
    stored.add("code_until", 86_400_001)
    assert (await call(lobby, "POST", "sessions", **login))[1]["id"] == guest.id


async def test_a_large_adjustment_asks_first_at_a_terminal(lobby, admin, monkeypatch):
    adjust = "adjust", (await lobby.sign_up()).id, "--reason=a prize"
    assert (await admin(*adjust, "100000"))["balance"] == 110_000
    monkeypatch.setattr("ddz_cli.admin.players._is_at_a_terminal", lambda: True)
    assert "Take 100,000 chips" in await admin(*adjust, "-100000", typed="n\n", status=1)
    assert (await admin(*adjust, "-100000", typed="y\n"))["balance"] == 10_000
    assert (await admin(*adjust, "100000", "--yes"))["balance"] == 110_000
    assert (await admin(*adjust, "5"))["balance"] == 110_005


async def test_an_action_that_failed_is_not_logged(admin, monkeypatch, caplog):
    caplog.set_level("CRITICAL", "aiormq")  # As the command itself sets it.
    monkeypatch.setenv("DDZ_AMQP_URL", f"amqp://127.0.0.1:{free_port()}")
    await admin("dead-letters", "drop", status=1)
    await admin("abort", "nosuchtable", status=1)
    assert (await admin("log"))["actions"] == []
