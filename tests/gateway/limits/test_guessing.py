"""Whoever guesses at a password is slowed down, and its owner is not."""

import pytest
from argon2 import PasswordHasher

from ddz_admin.acting import Acting

LOGIN = {"username": "lin", "password": "correct horse"}
HOME, STRANGER, ABROAD = "203.0.113.1", "203.0.113.2", "203.0.113.3"


@pytest.fixture
async def lobby(open_lobby, monkeypatch):
    monkeypatch.setattr("ddz_accounts.passwords._HASHER", PasswordHasher(1, 8, 1))
    return await open_lobby(trusted_proxies="127.0.0.1")


async def call(lobby, method, path, address, token="none", cookies=None, **body):
    """From a new device, unless it is given that of an earlier call."""
    headers = {"X-Forwarded-For": address, "X-DDZ-Token": token}
    lobby.http.cookies = cookies
    response = await lobby.http.request(method, f"/api/{path}", headers=headers, json=body)
    return response.json().get("cause") or response.json().get("code") or "ok"


async def sign_in(lobby, address, password=LOGIN["password"], cookies=None, username="lin"):
    login = {"username": username, "password": password}
    return await call(lobby, "POST", "sessions", address, cookies=cookies, **login)


async def owners_token(lobby):
    token = (await lobby.sign_up()).token
    assert await call(lobby, "POST", "me/password", HOME, token, **LOGIN) == "ok"
    return token


@pytest.mark.parametrize("exists", [True, False])
async def test_guesses_are_limited_and_do_not_show_whether_a_user_exists(lobby, exists):
    if exists:
        await owners_token(lobby)
    for _ in range(10):
        assert await sign_in(lobby, STRANGER, "no such user") == "wrong_password"
    assert await sign_in(lobby, STRANGER) == "too_many_passwords"


async def test_a_guesser_stops_neither_a_sign_in_elsewhere_nor_a_device_beside_them(lobby):
    token = await owners_token(lobby)
    for _ in range(11):
        await sign_in(lobby, STRANGER, "a guess")
    assert await sign_in(lobby, ABROAD) == "ok"
    assert await sign_in(lobby, STRANGER) == "too_many_passwords"
    assert await call(lobby, "DELETE", "me", STRANGER, token, **LOGIN) == "ok"


async def test_guessers_at_many_addresses_share_a_limit_that_spares_the_owners(lobby, monkeypatch):
    monkeypatch.setattr("ddz_gateway.accounts.guessing._FROM_ALL_STRANGERS", 4)
    await owners_token(lobby)
    assert await sign_in(lobby, ABROAD) == "ok"
    answers = [await sign_in(lobby, f"198.51.100.{host}", "a guess") for host in range(4)]
    assert answers == ["wrong_password"] * 3 + ["too_many_passwords"]
    assert [await sign_in(lobby, HOME), await sign_in(lobby, ABROAD)] == ["ok", "ok"]


async def test_a_stolen_token_gets_ten_guesses_and_the_owner_can_still_sign_in(lobby):
    token = await owners_token(lobby)
    answers = [await call(lobby, "DELETE", "me", HOME, token, password="x") for _ in range(11)]
    assert answers == ["wrong_present_password"] * 10 + ["too_many_passwords"]
    assert await sign_in(lobby, HOME) == "ok"


@pytest.mark.parametrize("known_by", ["adding the password", "signing in", "signing out"])
async def test_a_device_that_has_signed_in_before_still_can_beside_a_guesser(lobby, known_by):
    token = await owners_token(lobby)
    if known_by == "signing in":
        await sign_in(lobby, HOME)
    elif known_by == "signing out":
        await call(lobby, "DELETE", "sessions/current", HOME, token)
    own = {"ddz_device": lobby.http.cookies["ddz_device"]}
    for guess in range(60):
        await sign_in(lobby, HOME, "a guess", username="lin" if guess < 10 else f"user{guess}")
    assert await sign_in(lobby, HOME) == "too_many_passwords"
    assert await sign_in(lobby, HOME, cookies={"ddz_device": "0" * 32}) == "too_many_passwords"
    assert await sign_in(lobby, HOME, cookies=own, username="mei") == "too_many_passwords"
    assert await sign_in(lobby, HOME, cookies=own) == "ok"
    answers = [await sign_in(lobby, HOME, "a guess", own) for _ in range(10)]
    assert answers == ["wrong_password"] * 9 + ["too_many_passwords"]


async def test_a_schools_right_passwords_are_not_counted_as_guesses(lobby):
    await owners_token(lobby)
    assert {await sign_in(lobby, HOME) for _ in range(70)} == {"ok"}


async def test_a_reset_code_works_again_only_on_its_device_and_until_it_is_replaced(lobby):
    await owners_token(lobby)
    for _ in range(2):
        code = (await Acting(lobby.stack.store, "ops").reset_password("lin"))["code"]
        await call(lobby, "GET", "sessions/current", HOME)
        own = {"ddz_device": lobby.http.cookies["ddz_device"]}
        assert await sign_in(lobby, HOME, code, own) == "ok"  # The page never hears this.
        assert await sign_in(lobby, HOME, code) == "wrong_password"
        assert await sign_in(lobby, HOME, code, own) == "ok"
    change = {"password": code, "new_password": "battery staple"}
    token = lobby.http.cookies["ddz_token"]
    assert await call(lobby, "PUT", "me/password", HOME, token, **change) == "ok"
    assert await sign_in(lobby, HOME, code, own) == "wrong_password"


async def test_another_site_cannot_replace_a_devices_cookie(lobby):
    for headers in ({}, {"X-DDZ-Token": "none", "Sec-Fetch-Site": "cross-site"}):
        response = await lobby.http.get("/api/sessions/current", headers=headers)
        assert "Set-Cookie" not in response.headers
