import asyncio
import subprocess
import sys
from urllib.parse import urlsplit

import pytest

from ddz_store.audit import audit
from ddz_store.home import accounts
from tests.sim.party import Party
from tests.sim.world import simulated

DAMAGE = {
    "chips do not add up": lambda probe, player, table: player.add("balance", 7),
    "no number of chips": lambda probe, player, table: player.update(balance="many"),
    "has a balance of -1": lambda probe, player, table: player.update(balance=-1),
    "no live table of theirs": lambda probe, player, table: probe.seating(player["table"]).delete(),
    "has lost it": lambda probe, player, table: table.delete(),
    "is not listed": lambda probe, player, table: probe.stored("seatings").delete(),
    "who is not there": lambda probe, player, table: player.remove("table"),
    "is not due": lambda probe, player, table: probe.in_shard(0, "due").delete(),
    "cannot be read": lambda probe, player, table: probe.table("odd").replace_with_text(),
    "is not waiting there": lambda probe, player, table: probe.put_in_queue("10-20", "x"),
    "has no lease": lambda probe, player, table: player.update(gateway="gone"),
}


@pytest.mark.parametrize("words", DAMAGE)
@simulated()
async def test_each_kind_of_damage_is_named(world, words):
    party = await Party.playing(world)
    store = world.outside().store
    found = await audit(store)
    assert (found.players, found.live_tables, found.problems) == (3, 1, [])
    probe = world.probe
    DAMAGE[words](probe, probe.player(party.players[0].id), probe.table(party.id))
    assert any(words in problem for problem in (await audit(store)).problems)


@simulated()
async def test_chips_add_up_though_a_game_is_paid_between_two_pages(world):
    party = await Party.playing(world)
    await party.play_to_last_move()
    world.database.rewrite = lambda source: source.replace("PAGE = 500", "PAGE = 1")
    read = []

    async def pay_after_the_first_player(step):
        if step.startswith("after"):
            read.append(step)
            keys = [name for name in world.probe.names() if not name.startswith("{")]
            if not party.finished and keys[len(read) - 1].startswith("player:"):
                await party.finish()
                await world.sign_up()

    found = await audit(world.context(pay_after_the_first_player).store)
    assert party.finished
    assert (found.players, found.problems) == (4, [])


async def test_the_command_exits_with_what_is_wrong(servers, store, probe):
    async def check(**environment):
        done = await asyncio.to_thread(
            subprocess.run,
            [sys.executable, "-m", "ddz_cli", "check", "--data-dir", "/nonexistent"],
            env={"DDZ_NAMESPACE": store.namespace, **environment},
            capture_output=True,
            text=True,
        )
        return done.returncode, done.stdout + done.stderr

    address = urlsplit(servers.redis_url).netloc.rpartition("@")[2]
    await accounts.sign_up(
        store,
        player="ann",
        digest="digest",
        name="Ann",
        balance=10_000,
        address="",
        most_a_minute=None,
    )
    assert await check(DDZ_REDIS_URL=servers.redis_url) == (
        0,
        f"home is on {address}\nshard 0 is on {address}, with 0 live tables\n"
        "players: 1, live tables: 0, chips issued: 10,000; all is well\n",
    )
    probe.player("ann").add("balance", 5)
    status, output = await check(DDZ_REDIS_URL=servers.redis_url)
    assert status == 1
    assert "but 10,000 were issued (+5)" in output
    status, output = await check()
    assert status == 78
    assert "set DDZ_REDIS_URL" in output


async def test_an_empty_namespace_is_not_reported_as_well(store):
    [problem] = (await audit(store)).problems
    assert "no ddz data" in problem
