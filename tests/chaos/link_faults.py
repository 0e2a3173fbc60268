"""Faults that keep some players or one process from a server, while the rest go on."""

import asyncio
from time import monotonic

from tests.harness.machines.relay import Relay

SILENT, RESET = Relay.go_silent, Relay.reset


def gateway_loses(server, cut):
    async def fault(scene):
        victim = await scene.busiest_gateway()
        [link] = scene.layout.links[victim.name][server]
        players = await scene.metric(victim, "ddz_sockets")
        assert players
        cut(link)
        cut_at = monotonic()
        await scene.until_status(victim, "startedz", 503)
        await scene.until(lambda: scene.seen.close_codes[1012] >= players, "it closes sockets")
        scene.seen.counts["seconds to close"] = monotonic() - cut_at
        await scene.every_table_moves()
        assert await scene.metric(victim, "ddz_sockets") < players / 2, "it takes new sockets"
        assert await scene.status(victim, "readyz") == 503
        link.mend()
        await scene.until_status(victim, "startedz", 200)
        await scene.revive(victim)
        assert set(scene.seen.close_codes) == {1012}

    return fault


def worker_loses(server):
    async def fault(scene):
        victim = scene.stack.copies_of("table")[1]
        [link] = scene.layout.links[victim.name][server]
        link.go_silent()
        await asyncio.gather(scene.until_status(victim, "readyz", 503), scene.every_table_moves())
        link.mend()
        await scene.revive(victim)
        assert not scene.seen.close_codes

    return fault


def no_gateway(seconds, restart_the_rest=False):
    async def fault(scene):
        gateways = scene.stack.copies_of("gateway")
        rest = [one for one in scene.stack.services if one not in gateways and restart_the_rest]
        await scene.kill(*gateways, *rest)
        await scene.revive(*rest)
        # Bots and short clocks may still move until the loss is noticed.
        await asyncio.sleep(3)
        live = set(scene.probe.live_tables())
        await asyncio.sleep(seconds - 3)
        assert live <= set(scene.probe.live_tables()), "a game was played out with nobody there"
        await scene.revive(*gateways)
        scene.note_return()
        await scene.every_table_moves()

    return fault


async def gateways_node_is_killed(scene):
    node = await _node_of_busiest_gateway(scene)
    await scene.kill(node)
    await _all_move_without_it(scene)
    await scene.revive(node)


async def gateways_node_is_frozen(scene):
    node = await _node_of_busiest_gateway(scene)
    with scene.frozen(node):
        await _all_move_without_it(scene)


async def _node_of_busiest_gateway(scene):
    """A gateway's queue is made on the node that it is connected to."""
    relays = scene.layout.links[(await scene.busiest_gateway()).name]["rabbitmq"]
    _, port = max(relays, key=lambda relay: relay.connections).target
    return next(node for node in scene.layout.brokers if node.port == port)


async def _all_move_without_it(scene):
    # Past the moves that were on their way, and the time that it takes to notice.
    await asyncio.sleep(2.5)
    await scene.every_table_moves()
    await scene.revive(*scene.stack.services)
    assert set(scene.seen.close_codes) <= {1012}
