"""A gateway asks the bot service for reviews, over a broker that may lose either message."""

import asyncio
import subprocess
import sys

import pytest
from msgspec.json import Decoder
from msgspec.structs import replace

from ddz_bot.reviewer import review_game
from ddz_bot.side_work import SideWork
from ddz_gateway import reviews
from ddz_protocol.internal.commands import ReviewGame
from ddz_protocol.internal.deliveries import Reviewed
from ddz_protocol.public.records import GameRecord
from ddz_protocol.public.reviews import Review
from ddz_runtime.bus.memory import MemoryBus
from ddz_runtime.bus.queues import BOT
from ddz_runtime.http.refusals import Refused
from tests.harness.stage import until
from tests.sim.clock import VirtualLoop, now

EMPTY = Review([], [None] * 3)


def record(table):
    """Without a deal, as a corrupt table leaves it."""
    return GameRecord(
        table=str(table),
        room="",
        finished_at=0,
        reason="aborted",
        winner=None,
        spring=None,
        bombs=0,
        multiplier=1,
        scores=(),
        deltas=(),
        hands=(),
    )


class Broker(MemoryBus):
    def __init__(self):
        super().__init__()
        self.asked, self.answered = [], []

    async def publish(self, queue, lines):
        for line in lines:
            if queue == BOT:
                self.asked.append(Decoder(ReviewGame).decode(line).record.table)
            else:
                self.answered.append((queue, Decoder(Reviewed).decode(line)))


def in_virtual_time(scene):
    with asyncio.Runner(loop_factory=VirtualLoop) as runner:
        return runner.run(scene())


def test_a_gateway_does_not_load_the_bot():
    check = "import sys, ddz_gateway.service; sys.exit('ddz_ai' in sys.modules)"
    subprocess.run([sys.executable, "-c", check], check=True)


async def test_a_game_is_asked_for_once_while_it_is_among_the_last_few(monkeypatch):
    monkeypatch.setattr(reviews, "MOST_KEPT", 2)
    broker = Broker()
    desk = reviews.Reviews(broker, "g")
    for table in "ababca":
        players = asyncio.gather(*(desk.of(record(table)) for _ in range(3)))
        await asyncio.sleep(0)
        desk.deliver(Reviewed(table, EMPTY))
        assert await players == [EMPTY] * 3
    assert broker.asked == list("abca")


async def test_kept_reviews_are_served_while_too_many_wait():
    desk = reviews.Reviews(Broker(), "g")
    desk.deliver(Reviewed("kept", EMPTY))
    waiting = asyncio.gather(*(desk.of(record("slow")) for _ in range(reviews.MOST_WAITING)))
    await asyncio.sleep(0)
    with pytest.raises(Refused, match=r"(?i)try again"):
        await desk.of(record("one more"))
    assert await desk.of(record("kept")) == EMPTY
    desk.deliver(Reviewed("slow", EMPTY))
    await waiting


def test_with_no_bot_a_gateway_asks_again_and_then_tells_all_who_wait():
    broker = Broker()

    async def scene():
        desk = reviews.Reviews(broker, "g")
        return await asyncio.gather(desk.of(record(1)), desk.of(record(1)), return_exceptions=True)

    assert [refused.status for refused in in_virtual_time(scene)] == [503, 503]
    assert len(broker.asked) > 3


async def test_a_bot_reviews_a_game_once_for_all_who_asked_and_outlives_a_bad_record():
    broker = Broker()
    bot = SideWork(broker, review_game, most_waiting=16)
    bot.take(replace(record("bad"), cut="3S"), "gateway.a")
    for gateway in "aba":
        bot.take(record("good"), f"gateway.{gateway}")
    running = asyncio.create_task(bot.run())
    await until(lambda: len(broker.answered) >= 2)
    running.cancel()
    assert dict(broker.answered) == dict.fromkeys(
        ["gateway.a", "gateway.b"], Reviewed("good", EMPTY)
    )


def test_a_bot_rests_after_each_review_and_drops_what_it_has_no_room_for(monkeypatch):
    started = []

    def takes_two_seconds(_bot, record):
        started.append(now())
        return Reviewed(record.table, EMPTY), 2

    monkeypatch.setattr(SideWork, "_work_timed", takes_two_seconds)

    async def scene():
        bot = SideWork(Broker(), review_game, most_waiting=16)
        for table in range(16 + 5):
            bot.take(record(table), "gateway.g")
        await asyncio.wait([asyncio.create_task(bot.run())], timeout=100)

    in_virtual_time(scene)
    assert len(started) == 16
    assert started[1] - started[0] == pytest.approx(2, abs=0.1)
