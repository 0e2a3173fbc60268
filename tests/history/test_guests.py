"""`DDZ_KEEP_GUESTS_DAYS`."""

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


async def test_the_timer_sweeps_where_it_is_set(open_lobby):
    opened = await open_lobby(keep_guests_days=1 / 864_000)
    guest = await opened.sign_up()
    await until(lambda: opened.stack.probe.house() == 10_000)
    refused = await opened.http.get("/api/me", headers={"X-DDZ-Token": guest.token})
    assert refused.status_code == 401
