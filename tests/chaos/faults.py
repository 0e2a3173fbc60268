"""Each fault does its harm, puts everything back, and asserts what is particular to it."""

import asyncio
import json
import shutil
from contextlib import ExitStack
from time import monotonic

import aio_pika
import psutil

from ddz_launcher.child import stop_together
from ddz_runtime.bus.amqp import command_message

# Far above a service's ordinary swings, and far below what an unbounded queue would reach.
_MEMORY_SLACK_BYTES = 40 * 2**20


def kill_one_of(services):
    async def fault(scene):
        victims = [scene.stack.copies_of(service)[0] for service in services]
        await scene.kill(*victims)
        await scene.every_table_moves()
        await scene.revive_in_turn(victims)
        assert not scene.seen.close_codes

    return fault


def freeze_one_of(services, seconds):
    async def fault(scene):
        victims = [scene.stack.copies_of(service)[0] for service in services]
        with scene.frozen(*victims):
            await asyncio.gather(asyncio.sleep(seconds), scene.every_table_moves())
        await scene.revive(*victims)
        assert not scene.seen.close_codes

    return fault


def terminate_one_of(services):
    async def fault(scene):
        victims = [scene.stack.copies_of(service)[0] for service in services]
        await asyncio.to_thread(stop_together, victims)
        assert {victim.exit_status for victim in victims} == {0}
        await scene.revive_in_turn(victims)
        assert set(scene.seen.close_codes) == ({1012} if "gateway" in services else set())

    return fault


async def kill_gateway(scene):
    """Some of its players never come back."""
    crowd, victim = scene.crowd, scene.stack.copies_of("gateway")[1]
    [loner] = await crowd.add("loner", 1, gateway=1)
    await scene.until(lambda: loner.client.state.status == "queued", "the loner is queued")
    [leaver] = await crowd.add("player", 1, gateway=1)
    # Early in a game, which must outlast the leaver's grace.
    await scene.until(lambda: leaver.table and leaver.table.landlord is not None, "they play")
    seat = leaver.table.id, leaver.table.seat
    killed_at = monotonic()
    victim.kill()
    for member in (loner, leaver):
        crowd.vanish(member)
    await scene.until(lambda: seat in scene.testimony.autoplay_at, "autoplay takes over")
    assert scene.probe.waiting("50-100") == []
    await scene.revive(victim)
    scene.seen.counts["seconds to autoplay"] = scene.testimony.autoplay_at[seat] - killed_at


def away(part, seconds=0, erase=False):
    """Kill "rabbitmq", "redis", or every copy of a service, and start it again."""

    async def fault(scene):
        victims = scene.part(part)
        await scene.kill(*victims)
        if erase:
            scene.layout.brokers[0].erase_data()
        await asyncio.sleep(seconds)
        await scene.revive(*victims)
        scene.note_return()
        await scene.every_table_moves()
        assert not scene.seen.close_codes
        assert scene.seen.counts["clock"] or not seconds

    return fault


def stalled(part, seconds):
    """Freeze it instead, which lets an outage end at a chosen moment."""

    async def fault(scene):
        victims = scene.part(part)
        with scene.frozen(*victims):
            await asyncio.sleep(seconds)
        scene.note_return()
        await scene.every_table_moves()
        assert scene.seen.counts["clock"]
        assert not scene.seen.close_codes

    return fault


async def kill_everything(scene):
    everything = [*scene.part("redis"), *scene.part("rabbitmq"), *scene.stack.services]
    await scene.kill(*everything)
    tables = scene.crowd.tables
    await scene.revive(*everything)
    scene.note_return()
    await scene.every_table_moves()
    ended = [scene.testimony.results[table] for table in tables & set(scene.testimony.results)]
    assert all(result["reason"] != "aborted" for result in ended)


async def last_move_without_broker(scene):
    """Last moves reach the workers while those are frozen; the broker freezes as they thaw."""
    crowd, stack = scene.crowd, scene.stack
    for _attempt in range(8):
        crowd.may_go_out.clear()
        await scene.until(lambda: crowd.at_last_move, "somebody is about to go out")
        crowd.may_move.clear()
        await asyncio.sleep(0.3)
        ending = set(crowd.at_last_move)
        with ExitStack() as broker_frozen:
            with scene.frozen(*stack.copies_of("table")):
                crowd.may_go_out.set()
                await asyncio.sleep(0.2)
                broker_frozen.enter_context(scene.frozen(*scene.part("rabbitmq")))
            await asyncio.sleep(0.5)
            paid = {table for table in ending if scene.probe.record(table)}
            await scene.until(lambda paid=paid: not crowd.tables & paid, "they get `finished`")
        crowd.may_move.set()
        scene.note_return()
        if paid:
            assert all(table in scene.testimony.results for table in paid)
            return
    raise AssertionError("no last move was committed while the broker was away")


async def bad_message_and_corrupt_table(scene):
    async with await aio_pika.connect(scene.layout.brokers[0].url) as connection:
        channel = await connection.channel()
        await channel.default_exchange.publish(command_message(b"\xff rubbish"), "ddz.table")
        scene.crowd.may_go_out.clear()
        table = next(m.table.id for m in scene.crowd.present if m.kind == "player" and m.table)
        # With a new version, or a commit under way could write the sound state back.
        scene.probe.table(table).update(state="{broken", version=10**12)
        scene.crowd.may_go_out.set()
        await scene.until(lambda: table in scene.testimony.results, "its players are freed")
        result = scene.testimony.results[table]
        assert (result["reason"], result["deltas"]) == ("aborted", [0, 0, 0])

        reasons = []
        async with (await channel.get_queue("ddz.dead-letters")).iterator(no_ack=True) as letters:
            while not (any(table in r for r in reasons) and any("unread" in r for r in reasons)):
                body = (await asyncio.wait_for(anext(letters), 30)).body
                reasons += [json.loads(line)["reason"] for line in body.splitlines()]

    workers = scene.stack.copies_of("table")
    assert sum([await scene.metric(one, "ddz_dead_letters_total") for one in workers]) >= 2
    assert any(f"{table} is corrupt" in worker.log_file.read_text() for worker in workers)


async def damaged_movements_at_last_move(scene):
    crowd = scene.crowd

    def about_to_go_out():
        seated = (one for one in crowd.present if one.kind == "player" and one.table)
        return next((one for one in seated if one.table.id in crowd.at_last_move), None)

    crowd.may_go_out.clear()
    await scene.until(about_to_go_out, "somebody is about to go out")
    player = about_to_go_out()
    table, movements = player.table.id, scene.probe.stored("movements", player.id)
    movements.replace_with_text()
    crowd.may_go_out.set()
    await scene.until(lambda: table in scene.testimony.results, "the game ends")
    movements.delete()
    result = scene.testimony.results[table]
    assert result["reason"] == "played"
    assert all(result["deltas"])


async def queues_lose_their_logs(scene):
    """As when the broker is killed just after it has made them."""
    [broker] = scene.part("rabbitmq")
    await scene.kill(broker)
    [logs] = broker.folder.glob("store/*/quorum")
    shutil.rmtree(logs)
    await scene.revive(broker)
    scene.note_return()
    await scene.every_table_moves()
    remade = [await scene.metric(one, "ddz_queues_remade_total") for one in scene.stack.services]
    assert sum(remade)


async def redis_is_full(scene):
    """Games under way go on to their end, and no new one starts."""
    tables = scene.crowd.tables
    scene.collect_records()  # Those of practice give way, once they are ten seconds old.
    scene.probe.redis.config_set("maxmemory", 1)
    await scene.until(lambda: scene.crowd.turned_away, "a player is told that the server is full")
    await scene.until(lambda: tables & set(scene.testimony.results), "a game ends")
    scene.probe.redis.config_set("maxmemory", 0)
    scene.collect_records()
    scene.note_return()
    await scene.every_table_moves()
    assert not scene.seen.close_codes


def broker_disk_alarm(seconds):
    async def fault(scene):
        async def limit(free):
            await asyncio.to_thread(scene.layout.brokers[0].control, "set_disk_free_limit", free)

        await _squeezed(scene, seconds, limit("1000000GB"), limit("50MB"))

    return fault


async def _squeezed(scene, seconds, squeeze, release):
    def memory():
        return {child.pid: psutil.Process(child.pid).memory_info().rss for child in services}

    services = scene.stack.services
    before = memory()
    await squeeze
    await asyncio.sleep(seconds)
    during = memory()
    await release
    scene.note_return()
    await scene.every_table_moves()
    assert memory().keys() == before.keys()
    assert max(during[pid] - before[pid] for pid in before) < _MEMORY_SLACK_BYTES
    assert scene.seen.counts["unavailable"], "the squeeze was not felt"
    assert not scene.seen.close_codes


async def no_bots(scene):
    bots = scene.stack.copies_of("bot")
    await scene.kill(*bots)
    tables = scene.crowd.tables
    await scene.until(lambda: tables <= set(scene.testimony.results), "those games have ended")
    assert scene.seen.counts["timeouts"]
    await scene.revive(*bots)
