"""Passwords, devices, deletion and the top-up."""

import unicodedata

import pytest

from ddz_accounts.passwords import clean_username
from ddz_admin.acting import Acting
from ddz_admin.refusals import CannotDo
from ddz_client import Account
from ddz_store.audit import audit
from ddz_store.home import accounts
from tests.harness.stage import until

LOGIN = {"username": "Lin.林", "password": "correct horse"}


async def call(lobby, method, path, account=None, **body):
    headers = {"Authorization": f"Bearer {account.token}"} if account else {}
    response = await lobby.http.request(method, f"/api/{path}", headers=headers, json=body)
    return response.status_code, response.json()


async def refusal(*arguments, **body):
    status, reply = await call(*arguments, **body)
    assert status >= 400
    assert reply["message"]
    return reply["code"]


def keys_naming(lobby, text):
    return [name for name in lobby.stack.probe.names() if text in name]


async def test_a_guest_adds_a_password_signs_in_elsewhere_and_signs_out(lobby):
    guest = await lobby.sign_up()
    assert await refusal(lobby, "DELETE", "sessions/current", guest) == "no_password"
    assert (await call(lobby, "POST", "me/password", guest, **LOGIN))[1]["username"] == "lin.林"
    assert await refusal(lobby, "POST", "me/password", guest, **LOGIN) == "has_password"
    other = await lobby.sign_up()
    assert await refusal(lobby, "POST", "me/password", other, **LOGIN) == "username_taken"
    [key] = keys_naming(lobby, "username:")
    assert lobby.stack.probe.stored(key)["password"].startswith("$argon2id$")

    status, session = await call(lobby, "POST", "sessions", **LOGIN | {"username": " ＬＩＮ.林"})
    assert (status, session["id"]) == (201, guest.id)
    phone = Account(guest.id, guest.name, session["token"])
    socket = await lobby.connect(phone)
    assert await call(lobby, "DELETE", "sessions/current", phone) == (200, {})
    assert await socket.close_code() == 1012
    assert await refusal(lobby, "GET", "me", phone) == "unauthorized"
    await lobby.connect(guest)


async def test_a_field_that_will_not_do_is_refused_with_its_cause(lobby):
    guest = await lobby.sign_up()
    for method, path, body, cause in [
        ("POST", "me/password", LOGIN | {"username": "a"}, "bad_username"),
        ("POST", "me/password", LOGIN | {"username": "a b c"}, "bad_username"),
        ("POST", "me/password", LOGIN | {"password": "short"}, "password_too_short"),
        ("POST", "me/password", LOGIN | {"password": "x" * 129}, "password_too_long"),
        ("POST", "me/password", LOGIN | {"password": 12345678}, None),
        ("POST", "players", {"name": " "}, "name_length"),
        ("PATCH", "me", {"name": ""}, "name_length"),
        ("PATCH", "me", {"name": "a\nb"}, "name_characters"),
        ("PATCH", "me", {"name": "\u200b"}, "name_invisible"),
        ("PATCH", "me", {"avatar": 6}, None),
        ("PATCH", "me", {"avatar": True}, None),
    ]:
        status, reply = await call(lobby, method, path, guest, **body)
        assert (status, reply["code"], reply.get("cause")) == (422, "malformed", cause), body


async def test_a_new_password_signs_the_other_devices_out(lobby):
    laptop = await lobby.sign_up()
    change = {"password": LOGIN["password"], "new_password": "battery staple"}
    assert await refusal(lobby, "PUT", "me/password", laptop, **change) == "no_password"
    await call(lobby, "POST", "me/password", laptop, **LOGIN)
    token = (await call(lobby, "POST", "sessions", **LOGIN))[1]["token"]
    phone = await lobby.connect(Account(laptop.id, laptop.name, token))
    for wrong, cause in [
        ("password", "wrong_present_password"),
        ("new_password", "password_too_short"),
    ]:
        _, reply = await call(lobby, "PUT", "me/password", laptop, **change | {wrong: "oops"})
        assert reply["cause"] == cause
    old = await accounts.find_credentials(lobby.stack.store, username="lin.林")

    changed = await call(lobby, "PUT", "me/password", laptop, **change)
    assert changed == await call(lobby, "GET", "me", laptop)
    assert await phone.close_code() == 1012
    assert await refusal(lobby, "GET", "me", phone.account) == "unauthorized"
    assert await refusal(lobby, "POST", "sessions", **LOGIN) == "wrong_password"
    # A sign-in whose password was checked just before the change.
    late = await accounts.sign_in(
        lobby.stack.store,
        player=laptop.id,
        digest="ab",
        checked_hash=old.password_hash,
        forgiven_tries="none",
        address_mark="cd",
    )
    assert late.refusal == "wrong_password"
    status, _ = await call(lobby, "POST", "sessions", **LOGIN | {"password": "battery staple"})
    assert status == 201


@pytest.mark.parametrize("name", ["小明", "हिन्दी", "น้ำ", "தமிழ்"])
def test_a_word_of_any_script_will_do_as_a_user_name(name):
    stored = clean_username(name)
    assert stored == unicodedata.normalize("NFKC", name)
    assert clean_username(f"{name[0]}\u200d{name[1:]}\ufe0f") == stored


async def test_a_deleted_account_leaves_nothing_but_its_games_and_the_chips_add_up(lobby):
    game = await lobby.new_game()
    player = game.seats[0]
    await call(lobby, "POST", "me/password", player.account, **LOGIN)
    assert await refusal(lobby, "DELETE", "me", player.account, **LOGIN) == "already_seated"
    await game.run_out(await game.bid_top())
    await player.do("join", room=lobby.room)
    assert await refusal(lobby, "DELETE", "me", player.account) == "wrong_password"

    assert await call(lobby, "DELETE", "me", player.account, **LOGIN) == (200, {})
    assert await player.close_code() == 1012
    await lobby.expect_counts(waiting=0, playing=0)
    await until(lambda: not keys_naming(lobby, player.account.id))
    assert keys_naming(lobby, "username:") == []
    assert len(keys_naming(lobby, "token:")) == 2
    await Acting(lobby.stack.store, "test").refund(game.id)
    assert [(await lobby.me(other))["balance"] for other in game.seats[1:]] == [10_000] * 2
    found = await audit(lobby.stack.store)
    assert (found.players, found.problems) == (2, [])


async def test_a_waiting_player_whose_chips_are_taken_is_not_left_waiting(lobby):
    player = await lobby.connect()
    await player.do("join", room=lobby.room)
    await Acting(lobby.stack.store, "test").adjust(player.account.id, -9_999, "a mistake")
    assert await player.close_code() == 1012
    player = await lobby.connect(player.account)
    assert await player.refusal("join", room=lobby.room) == "insufficient_balance"


async def test_an_operator_is_not_misled_by_a_user_name_that_is_anothers_name(lobby):
    await call(lobby, "POST", "players", name="Lin.林")
    await call(lobby, "POST", "me/password", await lobby.sign_up(), **LOGIN)
    with pytest.raises(CannotDo, match="several players"):
        await Acting(lobby.stack.store, "test").set_ban("Lin.林", True)


async def test_a_player_too_poor_to_play_is_topped_up_once_a_day(lobby):
    player, store = await lobby.sign_up(), lobby.stack.store
    acting = Acting(store, "test")
    assert await refusal(lobby, "POST", "me/top-up", player) == "not_poor"
    await acting.adjust(player.id, -9_990, "unlucky")
    _, topped_up = await call(lobby, "POST", "me/top-up", player)
    assert (topped_up["amount"], topped_up["balance"]) == (990, 1_000)
    due = topped_up["next_top_up_at"]
    assert due == int(lobby.stack.probe.player(player.id)["topped_up_at"]) + 86_400_000

    await acting.adjust(player.id, -1_000, "unlucky again")
    assert await refusal(lobby, "POST", "me/top-up", player) == "topped_up_today"
    lobby.stack.probe.player(player.id).add("topped_up_at", -86_400_000)
    assert (await call(lobby, "GET", "me", player))[1]["next_top_up_at"] is None
    assert (await call(lobby, "POST", "me/top-up", player))[1]["balance"] == 1_000
    assert (await audit(store)).problems == []
