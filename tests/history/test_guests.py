"""Guests who stay away."""

import pytest

from ddz_history.periods import DAY_MS
from ddz_runtime.config.settings import Settings
from ddz_runtime.process.service import Context
from ddz_store.audit import audit
from ddz_timer.guests import GuestSweeper
from tests.harness.stage import until


async def test_only_a_guest_who_has_stayed_away_is_deleted(lobby):
    stage, probe = lobby.stack, lobby.stack.probe
    lapsed, member, returned = [await lobby.sign_up() for _ in range(3)]
    on_line, just_left = await lobby.connect(), await lobby.connect()
    login = {"username": "lin", "password": "correct horse"}
    await lobby.http.post("/api/me/password", json=login, headers={"X-DDZ-Token": member.token})
    everybody = probe.ids("player")
    for player in everybody:
        probe.player(player).add("seen_at", -8 * DAY_MS)
    await lobby.get("/api/me", headers={"X-DDZ-Token": returned.token})
    await just_left.close()
    await until(lambda: not probe.player(just_left.account.id)["gateway"])

    sweeper = GuestSweeper(Context(Settings(keep_guests_days=7), {}, stage.store, stage.bus))
    while await sweeper.sweep_page() < 1:
        pass
    assert set(everybody) - set(probe.ids("player")) == {lapsed.id}
    assert (await lobby.me(on_line))["balance"] == probe.house() == 10_000
    assert (await audit(stage.store)).problems == []


@pytest.mark.parametrize("setting", ["keep_guests_days", "keep_new_guests_days"])
async def test_the_timer_sweeps_where_it_is_set(open_lobby, monkeypatch, setting):
    monkeypatch.setattr("ddz_timer.guests._NEW_GUESTS_SECONDS", 0.1)
    opened = await open_lobby(**{setting: 1 / 864_000})
    guest = await opened.sign_up()
    await until(lambda: opened.stack.probe.house() == 10_000)
    refused = await opened.http.get("/api/me", headers={"X-DDZ-Token": guest.token})
    assert refused.status_code == 401


async def test_by_default_a_guest_who_never_finished_a_game_lapses_after_a_week(lobby):
    stage, probe = lobby.stack, lobby.stack.probe
    lapsed, member, returned = [await lobby.sign_up() for _ in range(3)]
    on_line, resigned, game = await lobby.connect(), await lobby.connect(), await lobby.new_game()
    login = {"username": "lin", "password": "correct horse"}
    await lobby.http.post("/api/me/password", json=login, headers={"X-DDZ-Token": member.token})
    table = await resigned.do("practice", room=lobby.room)
    await resigned.do("resign", table=table["table"])
    await game.pass_three_times()
    for socket in (resigned, *game.seats):
        await socket.expect("finished")
        await socket.close()
        await until(lambda socket=socket: not probe.player(socket.account.id)["gateway"])
    probe.player("of-a-release").update(name="Wu", epoch=0, balance=0, games=0, wins=0, seen_at=1)
    everybody = set(probe.ids("player"))
    sweeper = GuestSweeper(Context(Settings(), {}, stage.store, stage.bus))

    async def gone_after(days):
        probe.stored("health").add("clock_offset", days * DAY_MS)
        await sweeper.sweep_new_guests()
        return everybody - set(probe.ids("player"))

    await stage.stop("timer")
    assert await gone_after(6) == set()
    await lobby.get("/api/me", headers={"X-DDZ-Token": returned.token})
    assert await gone_after(2) == {lapsed.id, resigned.account.id}
    assert on_line.account.id in everybody - await gone_after(6)
    assert await gone_after(0) == {lapsed.id, resigned.account.id, returned.id}
    assert (await audit(stage.store)).problems == []
