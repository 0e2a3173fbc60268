import asyncio
import subprocess
import sys

import pytest

from ddz_runtime.audit import audit
from tests.sim.party import Party
from tests.sim.world import simulated

DAMAGE = {
    "chips do not add up": lambda redis, player, table: redis.hincrby(player, "balance", 7),
    "no number of chips": lambda redis, player, table: redis.hset(player, "balance", "many"),
    "has a balance of -1": lambda redis, player, table: redis.hset(player, "balance", -1),
    "no live table of theirs": lambda redis, player, table: redis.delete(table),
    "who is not there": lambda redis, player, table: redis.hdel(player, "table"),
    "is not due": lambda redis, player, table: redis.delete("ddz:due"),
    "cannot be read": lambda redis, player, table: redis.set("ddz:table:odd", "text"),
    "is not waiting there": lambda redis, player, table: redis.zadd("ddz:queue:10-20", {"x": 1}),
    "has no lease": lambda redis, player, table: redis.hset(player, "gateway", "gone"),
}


@pytest.mark.parametrize("words", DAMAGE)
@simulated()
async def test_each_kind_of_damage_is_named(world, words):
    party = await Party.playing(world)
    store = world.outside().store
    found = await audit(store)
    assert (found.players, found.live_tables, found.problems) == (3, 1, [])
    DAMAGE[words](world.redis, f"ddz:player:{party.players[0].id}", f"ddz:table:{party.id}")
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
            keys = sorted(world.redis.keys("ddz:*"))
            if not party.finished and keys[len(read) - 1].startswith("ddz:player:"):
                await party.finish()
                await world.sign_up()

    found = await audit(world.context(pay_after_the_first_player).store)
    assert party.finished
    assert (found.players, found.problems) == (4, [])


async def test_the_command_exits_with_what_is_wrong(servers, store):
    async def check(**environment):
        done = await asyncio.to_thread(
            subprocess.run,
            [sys.executable, "-m", "ddz_cli", "check", "--data-dir", "/nonexistent"],
            env={"DDZ_NAMESPACE": store.namespace, **environment},
            capture_output=True,
            text=True,
        )
        return done.returncode, done.stdout + done.stderr

    await store.script("ddz_gateway", "sign_up")("ann", "digest", "Ann", 10_000, "", 0)
    assert await check(DDZ_REDIS_URL=servers.redis_url) == (
        0,
        "players: 1, live tables: 0, chips issued: 10,000; all is well\n",
    )
    await store.redis.hincrby(f"{store.namespace}:player:ann", "balance", 5)
    status, output = await check(DDZ_REDIS_URL=servers.redis_url)
    assert status == 1
    assert "but 10,000 were issued (+5)" in output
    status, output = await check()
    assert status == 78
    assert "set DDZ_REDIS_URL" in output


async def test_an_empty_namespace_is_not_reported_as_well(store):
    [problem] = (await audit(store)).problems
    assert "no ddz data" in problem
