"""Who may call what, and staff's own accounts."""

import re

import pytest

from ddz_admin import staff
from ddz_admin.refusals import CannotDo
from ddz_console import app_codes
from tests.harness.console import Caller

ROLES = ["viewer", "moderator", "admin"]
OPEN = {"POST sessions", "POST first-admin"}
# A viewer may call every GET, and these.
OWN_ACCOUNT = "me/password me/second-step me/second-step/remove"
MODERATORS = """players/{id}/ban players/{id}/unban players/{id}/rename players/{id}/free-name
    players/{id}/notes reports/{id}/close suspects/{id}/dismiss announcement invitations
    invitations/{id}/withdraw tournaments tournaments/{id}/start tournaments/{id}/cancel
    tournaments/{id}/remove"""


def least_role(method, path):
    """Any route that is not listed here must be for admins alone."""
    if method != "POST" or path in OWN_ACCOUNT.split():
        return "viewer"
    return "moderator" if path in MODERATORS.split() else "admin"


async def routes_of(console):
    paths = (await console.http.get("/openapi.json")).json()["paths"]
    routes = [(way.upper(), path.removeprefix("/api/")) for path in paths for way in paths[path]]
    assert len(routes) > 40
    # Signing out comes last.
    routes.sort(key=lambda route: route[0] == "DELETE")
    return [route for route in routes if " ".join(route) not in OPEN]


async def test_every_route_is_tried_with_every_role_a_players_token_and_none(lobby, console):
    player = await lobby.sign_up()
    outsiders = [console.stranger, Caller(console.http, player.token)]
    hired = {role: await console.hire(role) for role in ROLES}
    for method, path in await routes_of(console):
        asked = method, path.replace("{id}", "nobody")
        for outsider in outsiders:
            assert (await outsider.send(*asked, json={})).status_code == 401, asked
        for role, member in hired.items():
            status = (await member.send(*asked, json={})).status_code
            may = ROLES.index(role) >= ROLES.index(least_role(method, path))
            assert status in ((200, 404, 409, 422) if may else (403,)), (role, asked)
    assert (await lobby.http.get("/api/me", headers={"X-DDZ-Token": hired["admin"].token})).is_error


async def test_no_change_is_made_without_a_reason(lobby, console, admin):
    player, game = await lobby.sign_up(), await lobby.new_game()
    await console.hire("viewer")
    ids = {"players": player.id, "suspects": player.id, "tables": game.id, "staff": "viewer"}
    body = {"name": "Bo", "amount": 5, "role": "admin", "outcome": "acted", "username": "bo"}
    before = await admin.get("log")
    for method, path in await routes_of(console):
        # Without a broker, dead letters are refused sooner.
        if method == "POST" and not path.startswith(("me/", "dead-letters/")):
            filled = path.replace("{id}", ids.get(path.partition("/")[0], "any"))
            assert await admin.refusal(filled, reason=" ", **body) == "no_reason", path
    assert await admin.get("log") == before


async def test_another_site_cannot_even_try_a_password(console, admin):
    login = {"username": admin.name, "password": admin.password}
    for headers, status in [
        ({"Origin": "https://other.example"}, 403),
        ({"Sec-Fetch-Site": "same-site", "X-DDZ-Token": "none"}, 403),
        ({"Origin": "http://console", "Sec-Fetch-Site": "same-origin", "X-DDZ-Token": "none"}, 201),
    ]:
        response = await console.http.post("/api/sessions", json=login, headers=headers)
        assert response.status_code == status
        assert not response.cookies


async def test_sessions_end_with_time_and_with_the_account(lobby, console, admin):
    demoted, removed, reset = [await console.hire("moderator", name) for name in ("Al", "Bo", "Cy")]
    await admin.do("staff/al/role", role="viewer")
    await admin.do("staff/BO/remove")
    password = (await admin.do("staff/Cy/reset"))["password"]
    assert not any([await one.is_signed_in() for one in (demoted, removed, reset)])
    assert (await (await console.sign_in("cy", password)).get("sessions/current"))["name"] == "Cy"

    probe = lobby.stack.probe
    assert probe.stored("staff", "admin")["password_hash"].startswith("$argon2id$")
    for digest in probe.ids("staff-session"):
        assert 0 < probe.stored("staff-session", digest).seconds_left() <= 12 * 3600
        probe.stored("staff-session", digest).delete()
    assert not await admin.is_signed_in()


async def test_the_last_admin_stays(console, admin):
    assert await admin.refusal("staff/admin/remove") == "last_admin"
    assert await admin.refusal("staff/admin/role", role="viewer") == "last_admin"
    with pytest.raises(CannotDo, match="last admin"):
        await staff.set_role(console.shell, "admin", None)
    await admin.do("staff", name="Heir", role="admin")
    await admin.do("staff/admin/remove")


async def test_tries_at_a_password_are_limited_until_it_is_reset(console, admin):
    guess = {"username": "ADMIN", "password": "a guess"}
    causes = [await console.stranger.refusal("sessions", **guess) for _ in range(11)]
    assert causes == ["wrong_password"] * 10 + ["too_many_passwords"]
    await console.sign_in("admin", (await staff.reset(console.shell, "admin"))["password"])


def test_codes_are_those_of_the_standard():
    secret = "GEZDGNBVGY3TQOJQ" * 2  # The key of RFC 6238's examples.
    assert [app_codes.code_at(secret, at // 30) for at in (59, 1111111109)] == ["287082", "081804"]


async def test_a_second_step_takes_each_code_once(console, admin, monkeypatch):
    monkeypatch.setattr(app_codes, "present_step", lambda: 1000)
    other_device = await console.sign_in("admin", admin.password)
    secret = (await admin.get("me/second-step"))["secret"]
    code, stale = app_codes.code_at(secret, 1000), app_codes.code_at(secret, 990)
    adding = {"password": admin.password, "secret": secret}
    assert await admin.refusal("me/second-step", **adding, code=stale) == "wrong_code"
    await admin.do("me/second-step", **adding, code=code)
    assert not await other_device.is_signed_in()

    login = {"username": "admin", "password": admin.password}
    assert await console.stranger.refusal("sessions", **login) == "code_needed"
    assert await console.stranger.refusal("sessions", **login, code=stale) == "wrong_code"
    await console.sign_in("admin", admin.password, code=f"{code[:3]} {code[3:]}")
    assert await console.stranger.refusal("sessions", **login, code=code) == "wrong_code"

    await admin.do("me/second-step/remove", password=admin.password)
    await admin.do("me/password", password=admin.password, new_password="battery staple")
    await console.sign_in("admin", "battery staple")
    assert not re.search(f"{secret}|battery", str(await admin.get("log")))


async def test_the_first_admins_link_works_once(open_lobby, open_console):
    console = await open_console(await open_lobby(console_setup_key="sixteen or more!"))

    async def status(key, username):
        body = {"key": key, "username": username, "password": "correct horse"}
        return (await console.http.post("/api/first-admin", json=body)).status_code

    assert [await status(key, "Lin") for key in ("", "a guess")] == [401, 401]
    assert [await status("sixteen or more!", name) for name in ("Lin", "Mei")] == [201, 401]
    lin = await console.sign_in("lin", "correct horse")
    assert [(one["name"], one["role"]) for one in (await lin.get("staff"))["staff"]] == [
        ("Lin", "admin")
    ]
