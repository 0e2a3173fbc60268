"""One session and its table's channel, with lists in place of its socket, workers and shard."""

import json

import pytest

from ddz_gateway.sockets.channel import Channel
from ddz_gateway.sockets.client import Client
from ddz_gateway.sockets.command_sender import PendingCommand
from ddz_gateway.sockets.refill import Refill
from ddz_gateway.sockets.session import Session
from ddz_protocol.internal.commands import Terms
from ddz_protocol.internal.deliveries import Answer, Events
from ddz_protocol.messages import to_text
from ddz_protocol.public.errors import Refusal
from ddz_protocol.public.requests import Cancel, Join, Pass, Sync
from ddz_runtime.timing.stopwatch import Stopwatch
from ddz_store.home.accounts import Account
from ddz_store.home.seatings import Seat
from ddz_store.home.sockets import Arrival, Standing
from ddz_store.shard.readings import Reading
from ddz_store.shard.tables import Instant
from ddz_table.config import TableConfig, Timing
from ddz_table.live_table import deal_table

PLAYERS = ["bo", "ann", "cy"]
SEATS = [Seat(player, player, 0, "g", 1) for player in PLAYERS]
CONFIG = TableConfig(Timing(0, 9, 9, 9, 0, 0), "fast")
DEALT = deal_table(Terms((1,), False), SEATS, "key", Instant(0, 0, 0), CONFIG)
STATE = to_text(DEALT)


class Wire:
    def __init__(self):
        self.frames = []

    def send(self, frame):
        self.latest = parsed = json.loads(frame)
        self.frames.append((parsed.get("code", parsed["type"]), parsed.get("re")))

    def close(self, code, _reason):
        self.frames.append(("closed", code))


class Sender(list):
    """The commands that are on their way."""

    gateway = "g"
    stopwatch = Stopwatch()

    def send(self, command):
        self.append(command)
        return PendingCommand(self, command)

    def answered(self, pending):
        self.remove(pending.line)

    withdraw = abandon = answered

    def of_table(self, _table):
        return self

    @property
    def lobby(self):
        return self


def events(*kinds):
    return [f'{{"type":"{kind}"}}' for kind in kinds]


class Bench:
    def __init__(self, table=None):
        self.wire, self.commands, self.wants_reading = Wire(), Sender(), False
        self.client = Client(self.wire, "", 60, lambda _: self.session.end())
        self.client.player = "ann"
        self.channel = Channel("t", lambda _: setattr(self, "wants_reading", True))
        account = Account("ann", "Ann", 0, 0, 0, None)
        arrival = Arrival(
            account, 1, None, table, last_game=None, party=None, watch_code=None, secret="s"
        )
        self.session = Session(self.client, arrival, self.commands, self.join)
        self.session.follow(table)

    def submit(self, *requests):
        self.client.backlog += requests
        self.session.advance()

    def join(self, _table, subscriber):
        self.channel.join(subscriber)

    def answer(self, counter=1, **fields):
        self.session.take_answer(Answer("ann", 1, counter, **fields))

    def ask(self):
        self.wants_reading = False
        return Refill(self.channel, "g", 0)

    def read(self, seq, *kinds, asked=None, state=STATE, settled=False):
        reading = Reading(0, seq, events(*kinds), 0, 0, state, "r", PLAYERS, settled, 1, ["c"] * 3)
        (asked or self.ask()).take(reading)

    def event(self, seq, *kinds):
        self.channel.take_events(Events("t", ["ann"], seq, events(*kinds)))

    def sent(self):
        frames, self.wire.frames = self.wire.frames, []
        return frames


@pytest.fixture
async def idle():
    return Bench()


@pytest.fixture
async def seated():
    bench = Bench("t")
    assert bench.wants_reading
    bench.read(1)
    assert (bench.sent(), bench.wants_reading) == ([("table", None)], False)
    return bench


def standing(epoch):
    return Standing(False, epoch, None, "t")


async def test_a_snapshot_shows_the_players_own_hand(seated):
    assert seated.wire.latest["hand"] == list(DEALT.game.hands[1])


async def test_requests_go_one_at_a_time(idle):
    idle.submit(Join(id="a", room="r"), Cancel(id="b"))
    assert [command.request.id for command in idle.commands] == ["a"]
    idle.answer()
    assert [(command.counter, command.request.id) for command in idle.commands] == [(2, "b")]
    idle.answer(1, refusal=Refusal.BANNED)
    idle.answer(2)
    assert idle.sent() == [("queued", "a"), ("cancelled", "b")]


async def test_a_table_waits_for_the_answer_to_the_join_that_led_to_it(idle):
    idle.submit(Join(id="a", room="r"))
    idle.session.follow("t")
    idle.read(1)
    assert (idle.sent(), idle.wants_reading) == ([], False)
    idle.answer()
    assert idle.wants_reading
    idle.read(1)
    assert idle.sent() == [("queued", "a"), ("table", None)]


async def test_an_answer_rides_on_its_event(seated):
    seated.submit(Pass(id="a", table="t", turn=0))
    seated.answer(seq=3)
    seated.event(3, "passed")
    assert seated.sent() == []
    seated.event(2, "seat")
    assert seated.sent() == [("seat", None), ("passed", "a")]


async def test_an_answer_that_comes_after_its_event_is_ok(seated):
    seated.submit(Pass(id="a", table="t", turn=0))
    seated.event(2, "passed")
    seated.event(2, "passed")
    seated.answer(seq=2)
    assert seated.sent() == [("passed", None), ("ok", "a")]


async def test_events_are_held_for_a_sync_and_dropped_where_it_covers_them(seated):
    seated.submit(Sync(id="a"))
    asked = seated.ask()
    seated.event(3, "seat", "passed")
    seated.read(2, asked=asked)
    assert seated.sent() == [("table", "a"), ("passed", None)]


async def test_giving_up_answers_unavailable_and_starts_the_next_request(idle):
    idle.submit(Join(id="a", room="r"), Sync(id="b"))
    idle.session.requests.give_up(idle.session)
    idle.session.advance()
    assert (idle.sent(), idle.commands) == ([("unavailable", "a"), ("not_seated", "b")], [])


@pytest.mark.parametrize("arrived", [["seat"], []])
async def test_a_gap_is_filled_from_redis(seated, arrived):
    seated.event(3, *arrived)
    assert seated.wants_reading
    seated.read(3, "seat", "seat")
    assert (seated.sent(), seated.wants_reading) == ([("seat", None)] * 2, False)


async def test_a_gap_wider_than_redis_keeps_is_filled_by_a_snapshot(seated):
    seated.read(9, "seat")
    assert (seated.sent(), seated.wants_reading) == ([], True)
    seated.read(9, "seat")
    assert (seated.sent(), seated.session.seq) == ([("table", None)], 9)


async def test_a_settled_table_is_shown_before_its_end():
    bench = Bench("t")
    bench.read(9, "passed", "finished", settled=True)
    assert (bench.sent(), bench.session.channel) == ([("table", None), ("finished", None)], None)


@pytest.mark.parametrize(
    ("happens", "code"),
    [
        (lambda bench: bench.session.reconcile(standing(epoch=2)), 4001),
        (lambda bench: bench.session.reconcile(standing(epoch=0)), 1012),
        (lambda bench: bench.ask().take(None), 1012),
        (lambda bench: bench.read(0), 1012),
        (lambda bench: (bench.submit(Sync()), bench.read(1, state="aborted")), 1012),
    ],
)
async def test_a_socket_that_redis_has_moved_on_from_is_closed(seated, happens, code):
    happens(seated)
    assert seated.sent() == [("closed", code)]


async def test_a_table_that_is_not_dealt_yet_is_waited_for():
    bench = Bench("t")
    bench.ask().take(None)
    assert (bench.sent(), bench.wants_reading) == ([], False)
    bench.event(1)
    assert bench.wants_reading


async def test_a_reading_that_was_asked_for_earlier_gives_no_snapshot(idle):
    asked = idle.ask()
    idle.session.follow("t")
    idle.read(1, asked=asked)
    assert (idle.sent(), idle.wants_reading) == ([], True)


async def test_ending_leaves_nothing_on_its_way(seated):
    seated.submit(Pass(id="a", table="t", turn=0), Sync(id="b"))
    seated.client.closed()
    assert (seated.commands, len(seated.client.backlog)) == ([], 0)
    assert (seated.channel.subscribers, seated.channel.is_watched) == ({}, False)
